//! `prune`: the user's own text without what was removed, and with what referred to it mended.
//!
//! The text is split into its top-level definitions. Each that may stay is mended, and those that the
//! survivors then no longer name are deleted.

mod definitions;
mod deletions;
mod lists;
mod mend;
mod pieces;
mod refusals;
mod undefined;
mod value_tree;

pub use value_tree::value_tree;

use crate::base::edit::Pruned;
use crate::diagnostic::Result;
use crate::llvm::collect::Outcome;
use crate::llvm::ir::Module;
use crate::llvm::text::trace::Trace;
use definitions::Definition;
use mend::Mender;

/// `trace` must come from the one source of `module`.
pub fn module(module: &Module, outcome: &Outcome, mut trace: Trace) -> Result<Pruned> {
    refusals::check_is_whole(module)?;
    let text = &module.sources[0].bytes;
    pieces::sort_outermost_first(&mut trace);

    let mender = Mender::new(module, outcome, &trace);
    let mut definitions = Vec::new();
    for pieces in pieces::outermost(&trace) {
        let mut definition = Definition::new(pieces);
        if mender.may_stay(definition.entity) {
            mender.mend(&mut definition, pieces)?;
        }
        definitions.push(definition);
    }

    let needed = definitions::needed(&definitions, &mender);
    let stays = |definition: &Definition| definition.entity.is_none_or(|entity| needed.contains(&entity));
    let (kept, deleted): (Vec<_>, Vec<_>) = definitions.into_iter().partition(stays);

    let mut edits = undefined::define_types(module, &trace, &needed);
    edits.extend(definitions::renumber(module, &kept));
    for definition in kept {
        edits.extend(definition.edits);
    }
    let deleted_spans = deleted.iter().map(|definition| definition.span);
    edits.extend(deletions::delete_definitions(text, deleted_spans));
    Ok(Pruned::new(text, edits))
}
