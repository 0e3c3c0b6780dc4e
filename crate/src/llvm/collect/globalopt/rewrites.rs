//! What GlobalOpt changes in the symbols that it leaves: the references that it erases, and what it puts there.

use foldhash::HashMap;

use crate::llvm::collect::{Elimination, Use, UseKind};
use crate::llvm::ir::{ReferenceId, SymbolId};
use crate::rules::Rule;

#[derive(Debug, Default)]
pub struct Rewrites {
    erased: HashMap<ReferenceId, Erasure>,
    /// By holder: a reference, and the symbol that takes its place.
    replacements: HashMap<SymbolId, Vec<(ReferenceId, SymbolId)>>,
    /// Where each alias that resolves ends up.
    pub(super) alias_targets: HashMap<SymbolId, SymbolId>,
    eliminations: HashMap<SymbolId, Elimination>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Erasure {
    pub holder: SymbolId,
    /// The variable or alias that the pass gets rid of in this way. An erased store has two references.
    pub eliminated: SymbolId,
    pub elimination: Elimination,
}

impl Rewrites {
    #[inline]
    pub fn erased_by(&self, reference: ReferenceId) -> Option<Rule> {
        if self.erased.is_empty() {
            return None;
        }
        Some(self.erased.get(&reference)?.elimination.rule())
    }

    #[inline]
    pub fn replacements_in(&self, holder: SymbolId) -> impl Iterator<Item = Use> {
        let replacements = self.replacements.get(&holder).map_or(&[][..], Vec::as_slice);
        replacements
            .iter()
            // An erased store takes along what an alias in it had resolved to.
            .filter(|&&(reference, _)| self.erased_by(reference) != Some(Rule::GlobalOptNeverLoaded))
            .map(move |&(reference, to)| Use {
                from: holder,
                to,
                cause: UseKind::Replacement(reference),
            })
    }

    /// What takes the place of an alias that resolves; any other symbol itself.
    pub fn resolved(&self, symbol: SymbolId) -> SymbolId {
        self.alias_targets.get(&symbol).copied().unwrap_or(symbol)
    }

    pub fn elimination(&self, symbol: SymbolId) -> Option<Elimination> {
        self.eliminations.get(&symbol).copied()
    }

    pub(super) fn erase(&mut self, reference: ReferenceId, erasure: Erasure) {
        self.erased.insert(reference, erasure);
    }

    pub(super) fn replace(&mut self, holder: SymbolId, reference: ReferenceId, replacement: SymbolId) {
        let replacements = self.replacements.entry(holder).or_default();
        replacements.push((reference, replacement));
    }

    /// Forgets what was done to deleted symbols, so that they are shown as they were written.
    /// What only those used is then plainly unused, and has no `Elimination`.
    pub(super) fn restrict_to(&mut self, stays: impl Fn(SymbolId) -> bool) {
        self.erased.retain(|_, erasure| stays(erasure.holder));
        self.replacements.retain(|&holder, _| stays(holder));
        for erasure in self.erased.values() {
            self.eliminations.insert(erasure.eliminated, erasure.elimination);
        }
    }
}
