//! Has GlobalOpt rewrite in a skeleton what it rewrites in the original, and nothing else.
//!
//! A skeleton has so few uses that GlobalOpt would find nearly every variable never loaded or never stored, and
//! would resolve nearly every alias.

use super::skeleton::Skeleton;
use crate::llvm::collect::{Pass, Passage, UseKind};
use crate::llvm::edges::{Hop, Via};
use crate::llvm::ir::{Flags, SymbolId};

impl Skeleton<'_> {
    /// `"volatile "` for a load or a store whose variable must stay, and otherwise nothing.
    pub fn volatile(&self, hop: Hop) -> &'static str {
        if self.pass == Pass::GlobalOpt && is_followed(hop) {
            "volatile "
        } else {
            ""
        }
    }

    /// For a load that GlobalOpt folds to the address of a symbol: where in the variable that address is.
    pub fn folded_offset(&self, load: Hop) -> Option<u64> {
        let Via::Use(UseKind::Reference(reference), _) = load.via else {
            return None;
        };
        let is_replacement =
            |hop: &&Hop| matches!(hop.via, Via::Use(UseKind::Replacement(id), _) if id == reference);
        let replacement = self.slice.held_by(load.from).iter().find(is_replacement)?;
        Some(self.slot_offset(load.to.symbol()?, replacement.to.symbol()?))
    }

    /// GlobalOpt resolves an alias only if the loader cannot put another definition in its target's place.
    pub fn needs_dso_local(&self, id: SymbolId) -> bool {
        let symbol = &self.module.symbols[id];
        let is_dso_local = symbol
            .flags
            .intersects(Flags::DSO_LOCAL | Flags::HIDDEN | Flags::PROTECTED);
        self.pass == Pass::GlobalOpt && is_dso_local && !symbol.linkage.is_local()
    }

    /// Whether an alias must keep its users. GlobalOpt resolves no alias that has an offset.
    pub fn must_not_resolve(&self, alias: SymbolId) -> bool {
        self.pass == Pass::GlobalOpt && self.slice.toward(alias).iter().copied().any(is_followed)
    }
}

fn is_followed(hop: Hop) -> bool {
    matches!(
        hop.via,
        Via::Use(UseKind::Reference(_) | UseKind::Replacement(_), Passage::Followed)
    )
}
