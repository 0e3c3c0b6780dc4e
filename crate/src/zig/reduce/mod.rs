//! Reproducers: a small value tree that gives a Decl or a type its status for the same reason.

mod slice;
mod write;

use super::collect::Outcome;
use crate::liveness::{Edge, Finding, ItemId};
use slice::Slice;

pub struct Reproducer {
    pub file: &'static str,
    pub text: String,
    /// The subject's NAME in it.
    pub selection: String,
    /// The NAME in it of each Decl that it has.
    pub names: Vec<(ItemId, String)>,
    /// The pairs of Decls that have a reference in it.
    pub references: Vec<(ItemId, ItemId)>,
}

/// `findings` are those about the subject that are to appear again. `explain` gives the edges that show why an
/// item has its status, outermost first.
pub fn reduce(
    outcome: &Outcome,
    subject: ItemId,
    findings: &[&Finding],
    explain: &dyn Fn(ItemId) -> Vec<Edge>,
) -> Reproducer {
    let tree = outcome.tree();
    let slice = Slice::new(outcome, subject, findings, explain);
    let sigil = if tree.as_decl(subject).is_some() { '@' } else { '%' };
    let names = slice
        .decls
        .iter()
        .map(|&decl| (decl.item(), format!("@{}", tree.decls[decl].name)));
    let references = slice.edges.values().flatten().filter(|edge| edge.is_cuttable());
    Reproducer {
        file: "reduced.json",
        text: write::document(tree, &slice),
        selection: format!("{sigil}{}", tree.name(subject)),
        names: names.collect(),
        references: references.map(|edge| (edge.from, edge.to)).collect(),
    }
}
