//! Which symbols live and die together.

use crate::base::{Groups, Table};
use crate::llvm::ir::{Bases, ComdatId, Flags, Module, SymbolId, SymbolKind};
use crate::rules::{Rule, RuleSet};

#[derive(Debug, Default)]
pub struct Comdats {
    of: Table<SymbolId, Option<ComdatId>>,
    members: Groups<ComdatId, SymbolId>,
}

impl Comdats {
    pub(super) fn new(graph: &Module, rules: RuleSet) -> Self {
        if graph.comdats.is_empty() {
            return Self::default();
        }
        let mut bases = Bases::new(graph);
        let of = graph.symbols.entries().map(|(_, symbol)| match symbol.kind {
            _ if symbol.flags.contains(Flags::UNLINKED) => None,
            SymbolKind::Alias if rules.has(Rule::ComdatAliases) => {
                graph.symbols[bases.of(symbol.value?)?].comdat
            }
            _ => symbol.comdat,
        });
        Self::from_membership(graph, of.collect())
    }

    fn from_membership(graph: &Module, of: Table<SymbolId, Option<ComdatId>>) -> Self {
        let pairs = of
            .entries()
            .filter_map(|(symbol, comdat)| Some(((*comdat)?, symbol)));
        Self {
            members: Groups::new(graph.comdats.len(), pairs.collect()),
            of,
        }
    }

    /// The same groups with only some of their members.
    pub(super) fn restricted_to(&self, graph: &Module, stays: impl Fn(SymbolId) -> bool) -> Self {
        let of = self
            .of
            .entries()
            .map(|(symbol, comdat)| comdat.filter(|_| stays(symbol)));
        Self::from_membership(graph, of.collect())
    }

    #[inline]
    pub fn of(&self, symbol: SymbolId) -> Option<ComdatId> {
        *self.of.get(symbol.0 as usize)?
    }

    #[inline]
    pub fn members(&self, comdat: ComdatId) -> &[SymbolId] {
        self.members.get(comdat)
    }
}
