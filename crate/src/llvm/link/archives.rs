//! The order of modules. A member of an archive is linked when something needs a symbol that it defines,
//! wherever the archive stands among the inputs, as in lld.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::Unit;
use super::program::Program;
use super::translate::Translation;
use crate::llvm::ir::{Label, Linkage, Symbol, SymbolId};

/// A symbol that linked code needs from elsewhere.
#[derive(Debug, Clone, Copy)]
pub struct Want {
    pub label: Label,
    /// `None` for an entry point: `main`, or a symbol that the user keeps.
    pub by: Option<SymbolId>,
}

#[derive(Debug, Clone, Copy)]
pub enum Ticket {
    Given,
    Pulled(Want),
}

pub struct Archives<'a> {
    units: &'a [Unit],
    is_kept: &'a dyn Fn(&[u8]) -> bool,
    /// With no IR outside archives, nothing would ask for a member.
    links_all: bool,
    next_unit: usize,
    /// For each name, the first member so far that defines it.
    offers: HashMap<Label, usize>,
    wanted: VecDeque<Want>,
    /// What no member so far offers.
    unmet: HashMap<Label, Want>,
    /// By module; `None` for a member that is not linked.
    pub admissions: Vec<Option<Ticket>>,
}

impl<'a> Archives<'a> {
    pub fn new(units: &'a [Unit], is_kept: &'a dyn Fn(&[u8]) -> bool) -> Self {
        Self {
            units,
            is_kept,
            links_all: units.iter().all(|unit| unit.on_demand || unit.has_no_bitcode()),
            next_unit: 0,
            offers: HashMap::default(),
            wanted: VecDeque::new(),
            unmet: HashMap::default(),
            admissions: vec![None; units.len()],
        }
    }

    pub fn want(&mut self, wanted: Vec<Want>) {
        self.wanted.extend(wanted);
    }

    /// The module to link next.
    pub fn next(&mut self, translations: &[Translation], program: &mut Program) -> Option<usize> {
        loop {
            if let Some(member) = self.pull(program) {
                return Some(member);
            }
            let module = self.next_unit;
            self.next_unit += 1;
            match self.units.get(module) {
                Some(unit) if unit.on_demand && !self.links_all => self.offer(module, &translations[module]),
                Some(_) => {
                    self.admissions[module] = Some(Ticket::Given);
                    return Some(module);
                }
                None if module == self.units.len() => self.want_entry_points(program),
                None => return None,
            }
        }
    }

    fn want_entry_points(&mut self, program: &Program) {
        let is_entry_point = |name: &[u8]| name == b"main" || (self.is_kept)(name);
        let mut offers: Vec<_> = self
            .offers
            .iter()
            .filter(|(label, _)| is_entry_point(program.graph.names.of(**label)))
            .collect();
        offers.sort_by_key(|&(&label, &member)| (member, program.graph.names.of(label)));
        self.wanted
            .extend(offers.into_iter().map(|(&label, _)| Want { label, by: None }));
    }

    fn pull(&mut self, program: &Program) -> Option<usize> {
        while let Some(want) = self.wanted.pop_front() {
            if program
                .visible(want.label)
                .is_some_and(|symbol| defines(&program.graph.symbols[symbol]))
            {
                continue;
            }
            match self.offers.get(&want.label) {
                Some(&member) if self.admissions[member].is_none() => {
                    self.admissions[member] = Some(Ticket::Pulled(want));
                    return Some(member);
                }
                Some(_) => {}
                None => _ = self.unmet.entry(want.label).or_insert(want),
            }
        }
        None
    }

    fn offer(&mut self, member: usize, translation: &Translation) {
        for (id, symbol) in self.units[member].graph().symbols.entries() {
            let label = translation.labels[id];
            let is_shared = !symbol.linkage.is_local() && matches!(label, Label::Named(_));
            if is_shared && defines(symbol) && symbol.linkage != Linkage::Appending {
                self.offers.entry(label).or_insert(member);
                self.wanted.extend(self.unmet.remove(&label));
            }
        }
    }
}

/// Whether it is a definition to a linker, for which an `available_externally` body is none.
pub fn defines(symbol: &Symbol) -> bool {
    !symbol.is_declaration() && symbol.linkage != Linkage::AvailableExternally
}
