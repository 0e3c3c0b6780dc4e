//! The parts that a symbol is in, outermost first, for each way to sort symbols.

use foldhash::HashMap;

use super::{By, PartName};
use crate::base::{file_name, printable, split_member};
use crate::liveness::{ItemId, LinkerRoot, RootReason};
use crate::query::Analysis;
use crate::query::names::demangle::{is_rust, is_rust_primitive, shorten, split_mangled, without_arguments};

/// How many levels of namespaces are told apart.
const DEEPEST: usize = 4;
/// In characters.
const LONGEST_NAME: usize = 200;
/// What Zig puts between the name of a generic function and the number of an instance.
const ZIG_INSTANCE: &str = "__anon_";

pub struct Paths<'a> {
    analysis: &'a Analysis,
    by: By,
    /// For each module, its archive if it has one, then itself.
    objects: Vec<Vec<PartName>>,
    /// How many Rust functions have each path. The older mangling tells instances apart only by a hash.
    rust_copies: HashMap<String, usize>,
    /// For each module, by how many its functions with a path of dots outnumber its others. Zig's names are such
    /// paths, but `f.cold` and `f.buffer` of C are not.
    lead_of_dotted: Vec<isize>,
}

impl<'a> Paths<'a> {
    pub fn new(analysis: &'a Analysis, by: By, symbols: &[ItemId]) -> Self {
        let mut paths = Self {
            analysis,
            by,
            objects: objects(analysis),
            rust_copies: HashMap::default(),
            lead_of_dotted: vec![0; analysis.program().sources().len()],
        };
        if by == By::Generic {
            analysis.names.demangle_all();
        }
        if by == By::Crate {
            for &symbol in symbols {
                if analysis.program().is_function_definition(symbol) {
                    let vote = if analysis.names.is_dotted(symbol) { 1 } else { -1 };
                    paths.lead_of_dotted[analysis.names.module_of(symbol)] += vote;
                }
            }
        }
        if by == By::Generic {
            for &symbol in symbols {
                if let Some(path) = paths.rust_path(symbol) {
                    *paths.rust_copies.entry(path).or_default() += 1;
                }
            }
        }
        paths
    }

    pub fn of(&self, symbol: ItemId) -> Vec<PartName> {
        let root_reason = self.analysis.liveness.root_reason(symbol);
        if self.by == By::Symbol || root_reason == Some(RootReason::Linker(LinkerRoot::MadeByLinker)) {
            return vec![PartName::Symbol(symbol)];
        }
        if self.analysis.program().item(symbol).is_declaration() {
            return vec![PartName::Declarations];
        }
        match self.by {
            By::Crate => self.crate_of(symbol),
            By::File => match self.source_file(symbol) {
                Some(file) => vec![other(&file)],
                None => self.object(symbol).to_vec(),
            },
            By::Section => match self.analysis.program().output_section(symbol) {
                Some(section) => vec![other(&String::from_utf8_lossy(&section))],
                None => vec![PartName::NoSection],
            },
            By::Generic => vec![
                self.template(symbol)
                    .as_deref()
                    .map_or(PartName::NotGeneric, other),
            ],
            By::Object | By::Symbol => self.object(symbol).to_vec(),
        }
    }

    /// C has no namespaces, so there a library or a file stands for a crate.
    fn crate_of(&self, symbol: ItemId) -> Vec<PartName> {
        let mut namespaces = self.analysis.names.namespaces(symbol, DEEPEST);
        let module = self.analysis.names.module_of(symbol);
        if self.lead_of_dotted[module] < 0 && self.analysis.names.is_dotted(symbol) {
            namespaces.clear();
        }
        if namespaces.first().is_some_and(|first| is_rust_primitive(first))
            && self.rust_path(symbol).is_some()
        {
            namespaces.insert(0, "core".to_owned());
        }
        if namespaces.is_empty() {
            let module = &self.analysis.program().sources()[module];
            namespaces.extend(crate_of_module(&module.name).map(|name| printable(name, LONGEST_NAME)));
        }
        if !namespaces.is_empty() {
            return namespaces.into_iter().map(PartName::Namespace).collect();
        }
        if self.objects.len() > 1 {
            return self.object(symbol).to_vec();
        }
        match self.source_file(symbol) {
            Some(file) => vec![other(file_name(&file))],
            None => vec![PartName::Global],
        }
    }

    fn object(&self, symbol: ItemId) -> &[PartName] {
        &self.objects[self.analysis.names.module_of(symbol)]
    }

    fn source_file(&self, symbol: ItemId) -> Option<String> {
        let file = self.analysis.program().source_file(symbol)?;
        // One header is reached by several paths, such as `bin/../include`.
        Some(path_clean::clean(file).to_string_lossy().into_owned())
    }

    /// The name of the template that a symbol is an instance of.
    fn template(&self, symbol: ItemId) -> Option<String> {
        let Some(demangled) = self.analysis.names.demangled(symbol) else {
            let name = String::from_utf8_lossy(self.analysis.names.text(symbol));
            return Some(name.split_once(ZIG_INSTANCE)?.0.to_owned());
        };
        let template = without_arguments(&demangled.path);
        let has_arguments = template.matches('<').count() < demangled.path.matches('<').count();
        let copies = self
            .rust_path(symbol)
            .and_then(|path| self.rust_copies.get(&path));
        let is_generic_impl = template.starts_with('<') && template.matches('<').count() > 1;
        if is_generic_impl {
            return Some(shorten(&template));
        }
        (has_arguments || copies.is_some_and(|&copies| copies > 1)).then_some(template)
    }

    fn rust_path(&self, symbol: ItemId) -> Option<String> {
        let (mangling, _) = split_mangled(self.analysis.names.text(symbol))?;
        let demangled = self.analysis.names.demangled(symbol)?;
        is_rust(mangling).then(|| without_arguments(&demangled.path))
    }
}

/// Files are called by their own name, unless that needs its folder to tell it from another.
fn objects(analysis: &Analysis) -> Vec<Vec<PartName>> {
    let sources = analysis.program().sources();
    let mut is_ambiguous = HashMap::<&str, (&str, bool)>::default();
    for source in sources {
        let (path, _) = split_member(&source.name);
        let (first, differs) = is_ambiguous.entry(file_name(path)).or_insert((path, false));
        *differs |= *first != path;
    }
    let mut objects = Vec::new();
    for source in sources {
        let (path, member) = split_member(&source.name);
        let name = if is_ambiguous[file_name(path)].1 {
            path
        } else {
            file_name(path)
        };
        objects.push([name].into_iter().chain(member).map(other).collect());
    }
    objects
}

/// rustc calls a library `libNAME-HASH.rlib`, and an object `OUTPUT.NAME.HASH-cgu.N.rcgu.o` or `NAME-HASH.ID.rcgu.o`.
fn crate_of_module(module: &str) -> Option<&str> {
    let file = file_name(split_member(module).0);
    if let Some(library) = file.strip_suffix(".rlib") {
        return library.strip_prefix("lib")?.split('-').next();
    }
    let stem = file.strip_suffix(".rcgu.o")?;
    match stem.rsplit_once("-cgu.") {
        Some((unit, _)) => unit.rsplit('.').nth(1),
        None => stem.split(['-', '.']).next(),
    }
}

fn other(name: &str) -> PartName {
    PartName::Other(printable(name, LONGEST_NAME))
}

#[cfg(test)]
mod tests {
    #[test]
    fn rustc_names_its_files_after_their_crate() {
        for (module, name) in [
            (
                "lib/libstd-d1237ef7.rlib(std-d1237ef7.std.e28293b1-cgu.0.rcgu.o)",
                Some("std"),
            ),
            ("out.words.8708d329-cgu.1.rcgu.o", Some("words")),
            ("deps/app-51c3.4x8zq.rcgu.o", Some("app")),
            ("libc.a(puts.o)", None),
        ] {
            assert_eq!(super::crate_of_module(module), name);
        }
    }
}
