//! `prune`: the user's own text without what was removed, and with what referred to it mended.
//!
//! The text is split into its top-level definitions. Each that may stay is mended, and those that the
//! survivors then no longer name are deleted.

mod definitions;
mod deletions;
mod lists;
mod mend;
mod operands;
mod pieces;
mod refusals;
mod repairs;
mod undefined;

pub use repairs::Repair;

use crate::base::edit::Pruned;
use crate::diagnostic::Result;
use crate::llvm::collect::Outcome;
use crate::llvm::ir::Module;
use crate::llvm::text::trace::{Entity, Trace};
use definitions::Definition;
use mend::Mender;

/// What to do where LLVM would print a module that does not assemble.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Make every `Repair`.
    Mended,
    /// Leave the fault in, as it may be the very thing that the user wants to show.
    AsPrinted,
}

pub struct PrunedModule {
    pub pruned: Pruned,
    /// Those that `Style::Mended` makes, whichever style this is.
    pub repairs: Vec<Repair>,
}

/// `trace` must come from the one source of `module`.
pub fn module(module: &Module, outcome: &Outcome, mut trace: Trace, style: Style) -> Result<PrunedModule> {
    refusals::check_is_whole(module)?;
    refusals::check_nothing_is_rewritten(module, outcome)?;
    let text = &module.sources[0].bytes;
    pieces::sort_outermost_first(&mut trace);

    let mender = Mender::new(module, outcome, &trace, style)?;
    let mut repairs = repairs::of_references(&mender);
    let mut definitions = Vec::new();
    for pieces in pieces::outermost(&trace) {
        let mut definition = Definition::new(pieces);
        mender.mend(&mut definition, pieces)?;
        definitions.push(definition);
        if let Some(repair) = repairs::of_attachments(&mender, pieces) {
            repairs.push(repair);
        }
    }

    let mut needed = definitions::needed(&definitions, &mender);
    repairs.extend(repairs::of_types(&mender, &needed));
    repairs.sort();
    repairs.dedup();
    if style == Style::AsPrinted {
        for repair in &repairs {
            if let Some(ty) = repair.subject.ty() {
                needed.remove(&Entity::Struct(ty));
            }
        }
    }

    let stays = |definition: &Definition| definition.entity.is_none_or(|entity| needed.contains(&entity));
    let (kept, deleted): (Vec<_>, Vec<_>) = definitions.into_iter().partition(stays);
    let mut edits = undefined::define_types(module, &trace, &needed);
    edits.extend(definitions::renumber(module, &kept));
    for definition in kept {
        edits.extend(definition.edits);
    }
    let deleted_spans = deleted.iter().map(|definition| definition.span);
    edits.extend(deletions::delete_definitions(text, deleted_spans));
    Ok(PrunedModule {
        pruned: Pruned::new(text, edits),
        repairs,
    })
}
