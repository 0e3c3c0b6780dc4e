//! Which symbols live and die together: `ComdatMembers` in LLVM's GlobalDCE.h.

use crate::base::{Groups, Table};
use crate::llvm::ir::{Bases, ComdatId, Flags, Module, SymbolId, SymbolKind};
use crate::rules::{Rule, RuleSet};

#[derive(Debug, Default)]
pub struct Comdats {
    of: Table<SymbolId, Option<ComdatId>>,
    members: Groups<ComdatId, SymbolId>,
    /// Most comdats have one member, and marking need not look at those.
    has_siblings: Table<SymbolId, bool>,
}

impl Comdats {
    pub(super) fn new(module: &Module, rules: RuleSet) -> Self {
        if module.comdats.is_empty() {
            return Self::default();
        }
        let mut bases = Bases::new(module);
        let mut of = Table::filled(None, module.symbols.len());
        for (id, symbol) in module.symbols.entries() {
            if symbol.flags.contains(Flags::UNLINKED) {
                continue;
            }
            of[id] = if symbol.kind == SymbolKind::Alias && rules.has(Rule::ComdatAliases) {
                let base = symbol.value.and_then(|aliasee| bases.of(aliasee));
                base.and_then(|base| module.symbols[base].comdat)
            } else {
                symbol.comdat
            };
        }
        Self::from_membership(module, of)
    }

    fn from_membership(module: &Module, of: Table<SymbolId, Option<ComdatId>>) -> Self {
        let mut members = Vec::new();
        for (symbol, &comdat) in of.entries() {
            if let Some(comdat) = comdat {
                members.push((comdat, symbol));
            }
        }
        let members = Groups::new(module.comdats.len(), members);
        let is_shared = |comdat| members.get(comdat).len() > 1;
        Self {
            has_siblings: of.iter().map(|comdat| comdat.is_some_and(is_shared)).collect(),
            of,
            members,
        }
    }

    /// The same groups with only some of their members.
    pub(super) fn restricted_to(&self, module: &Module, stays: impl Fn(SymbolId) -> bool) -> Self {
        let mut of = self.of.clone();
        for symbol in of.ids() {
            if !stays(symbol) {
                of[symbol] = None;
            }
        }
        Self::from_membership(module, of)
    }

    #[inline]
    pub fn of(&self, symbol: SymbolId) -> Option<ComdatId> {
        *self.of.get(symbol.0 as usize)?
    }

    /// The symbol's comdat, if that has other members too.
    #[inline]
    pub(super) fn shared_by(&self, symbol: SymbolId) -> Option<ComdatId> {
        let has_siblings = *self.has_siblings.get(symbol.0 as usize)?;
        if has_siblings { self.of[symbol] } else { None }
    }

    #[inline]
    pub fn members(&self, comdat: ComdatId) -> &[SymbolId] {
        self.members.get(comdat)
    }
}
