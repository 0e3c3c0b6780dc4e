//! Own code as the user's GLOBs name it: source paths, objects, crates or namespaces.

use super::by_default::{self, DefaultOwnership};
use crate::base::glob::{Glob, GlobSet};
use crate::base::{file_name, split_member};
use crate::liveness::{Frame, ItemId};
use crate::query::Analysis;
use crate::query::names::demangle::{Demangled, demangle, without_arguments};

pub struct OwnGlobs {
    /// Each GLOB, and the same for all that is inside a folder or namespace which it matches.
    set: GlobSet,
    modules: Vec<NamedModule>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum NamedModule {
    No,
    /// One of the user's, without what the toolchain's headers and generics have put in it.
    Own,
    /// One of the toolchain's or a registry's, with all that it holds.
    ThirdParty,
}

impl OwnGlobs {
    pub fn new(analysis: &Analysis, globs: &[String]) -> Self {
        let mut patterns = Vec::new();
        for glob in globs {
            let glob = glob.trim_start_matches("./").trim_end_matches(['/', ':']);
            for inside in ["", "/*", "::*", ".[a-zA-Z_]*"] {
                patterns.push(Glob::new(format!("{glob}{inside}").as_bytes()));
            }
        }
        let mut own = Self {
            set: GlobSet::new(patterns),
            modules: Vec::new(),
        };
        let sources = analysis.program().sources().iter();
        own.modules = sources.map(|source| own.name_module(&source.name)).collect();
        own
    }

    pub fn names_module(&self, module: usize) -> bool {
        self.modules[module] != NamedModule::No
    }

    pub fn owns_symbol(&self, analysis: &Analysis, by_default: &DefaultOwnership, symbol: ItemId) -> bool {
        let module = analysis.names.module_of(symbol);
        let demangled = analysis.names.demangled(symbol);
        if self.modules[module] == NamedModule::ThirdParty
            || self.matches_name(analysis.names.text(symbol), demangled.as_deref())
        {
            return true;
        }
        if !by_default.owns_module(module) {
            return false;
        }
        match analysis.program().definition_line(symbol) {
            Some(frame) => self.owns_source(&frame, module),
            None => self.names_module(module) && !by_default::is_from_toolchain(analysis, symbol),
        }
    }

    pub fn owns_frame(&self, frame: &Frame, module: usize) -> bool {
        let function = frame.function.as_bytes();
        self.owns_source(frame, module) || self.matches_name(function, demangle(function).as_ref())
    }

    fn owns_source(&self, frame: &Frame, module: usize) -> bool {
        let path = frame.path().replace('\\', "/");
        if by_default::owns_source(frame) {
            return self.names_module(module) || self.matches_end_of(&path);
        }
        // The end of a path would not do here: `src` is a folder of every crate.
        self.modules[module] == NamedModule::ThirdParty || self.matches(path.as_bytes())
    }

    fn name_module(&self, name: &str) -> NamedModule {
        let name = name.replace('\\', "/");
        let (file, member) = split_member(&name);
        let whole_names = [Some(name.as_str()), Some(file), Some(file_name(file)), member];
        let mut whole_names = whole_names.into_iter().flatten();
        // A recorded link holds absolute paths without their first slash.
        let is_named = whole_names.any(|name| self.matches(name.as_bytes()))
            || self.matches(format!("/{file}").as_bytes());
        match crate::base::is_third_party(&name) {
            true if is_named => NamedModule::ThirdParty,
            false if is_named || self.matches_end_of(file) => NamedModule::Own,
            _ => NamedModule::No,
        }
    }

    fn matches_name(&self, name: &[u8], demangled: Option<&Demangled>) -> bool {
        let Some(demangled) = demangled else {
            return self.matches(name);
        };
        let mut paths = demangled.impl_paths();
        if !demangled.path.starts_with('<') {
            paths.push(demangled.path.clone());
        }
        paths
            .iter()
            .any(|path| self.matches(without_arguments(path).as_bytes()))
    }

    /// Whether a GLOB matches a path from any of its folders on.
    fn matches_end_of(&self, path: &str) -> bool {
        let mut ends = path.match_indices('/').map(|(slash, _)| &path[slash + 1..]);
        self.matches(path.as_bytes()) || ends.any(|end| self.matches(end.as_bytes()))
    }

    fn matches(&self, text: &[u8]) -> bool {
        !self.set.matches(text).is_empty()
    }
}
