//! The symbols that only the earlier dumps of a pass log have, and how to find them by name.

use crate::input::{Stages, Vanished};
use crate::query::names::Words;
use crate::query::names::demangle::{Demangled, demangle};

pub struct VanishedSymbols(Vec<VanishedSymbol>);

pub struct VanishedSymbol {
    pub dumped: Vanished,
    demangled: Option<Demangled>,
    /// Its printed and demangled names in lower case, a line each.
    search_text: String,
}

impl VanishedSymbols {
    pub fn new(stages: &Stages) -> Self {
        Self(stages.vanished().into_iter().map(VanishedSymbol::new).collect())
    }

    /// By its printed or demangled name.
    pub fn find(&self, name: &str) -> Option<&VanishedSymbol> {
        self.0.iter().find(|symbol| symbol.is_called(bare(name)))
    }

    /// Those with every word of `query` in their names, shortest name first.
    pub fn search(&self, query: &str) -> Vec<&VanishedSymbol> {
        let words = Words::new(query);
        let mut found: Vec<_> = self
            .0
            .iter()
            .filter(|symbol| words.are_all_in(&symbol.search_text))
            .collect();
        found.sort_by_key(|symbol| symbol.dumped.name.len());
        found
    }
}

impl VanishedSymbol {
    fn new(dumped: Vanished) -> Self {
        let demangled = demangle(bare(&dumped.name).as_bytes());
        let full = demangled.as_ref().map_or("", |name| &name.full);
        let search_text = format!("{}\n{full}", dumped.name).to_lowercase();
        Self {
            dumped,
            demangled,
            search_text,
        }
    }

    pub fn label(&self) -> String {
        match &self.demangled {
            Some(demangled) => demangled.label(),
            None => bare(&self.dumped.name).to_owned(),
        }
    }

    fn is_called(&self, name: &str) -> bool {
        let is_demangled_name = |demangled: &Demangled| demangled.path == name || demangled.full == name;
        bare(&self.dumped.name) == name || self.demangled.as_ref().is_some_and(is_demangled_name)
    }
}

/// Without its sigil and quotation marks.
fn bare(name: &str) -> &str {
    name.trim_start_matches('@').trim_matches('"')
}
