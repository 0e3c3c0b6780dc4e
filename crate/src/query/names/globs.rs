//! What a GLOB matches.

use std::cell::LazyCell;

use super::Names;
use super::demangle::{Demangled, demangle, is_identifier};
use super::written::Written;
use crate::base::glob::Glob;
use crate::liveness::ItemId;

impl Names {
    /// What a GLOB matches in either spelling: symbols or, after a `%`, types.
    pub fn matching(&self, glob: &str) -> Vec<ItemId> {
        let written = Written::new(glob);
        let glob = written.to_glob();
        let mut candidates: Vec<ItemId> = if written.may_be_symbol() {
            self.counts.symbols().collect()
        } else {
            self.counts.types().collect()
        };
        if !glob.has_wildcards() {
            // The usual root, `main`, must not cost a demangling of every name.
            let names = written.names();
            let is_exact = |&item: &ItemId| names.contains(&self.program.item(item).name);
            let exact: Vec<ItemId> = candidates.iter().copied().filter(is_exact).collect();
            if !exact.is_empty() {
                return exact;
            }
        }
        self.demangle_all();
        candidates.retain(|&item| {
            glob.matches(self.text(item))
                || self
                    .demangled(item)
                    .is_some_and(|name| matches_demangled(&glob, &name))
        });
        candidates
    }

    /// A GLOB that a person would write for a symbol.
    pub fn glob_for(&self, symbol: ItemId) -> String {
        let text = String::from_utf8_lossy(self.text(symbol));
        let is_plain = !text.is_empty() && text.chars().all(is_identifier);
        if is_plain {
            text.into_owned()
        } else {
            self.printed(symbol)
        }
    }

    /// The matches of each GLOB.
    pub fn matching_each(&self, globs: &[String]) -> Vec<Vec<ItemId>> {
        globs.iter().map(|glob| self.matching(glob)).collect()
    }
}

/// Tests a symbol's name against GLOBs, for when there is no program to look it up in yet.
pub fn name_matcher(globs: &[String]) -> impl Fn(&[u8]) -> bool + use<> {
    let globs: Vec<Glob> = globs.iter().map(|glob| Written::new(glob).to_glob()).collect();
    move |name| {
        let demangled = LazyCell::new(|| demangle(name));
        globs.iter().any(|glob| {
            glob.matches(name)
                || demangled
                    .as_ref()
                    .is_some_and(|name| matches_demangled(glob, name))
        })
    }
}

fn matches_demangled(glob: &Glob, name: &Demangled) -> bool {
    // `<core::fmt::Error as Debug>::fmt` belongs to `core::fmt::*`.
    let of_type = name.path.strip_prefix('<').unwrap_or(&name.path);
    [&name.path, &name.full, of_type]
        .iter()
        .any(|spelling| glob.matches(spelling.as_bytes()))
}
