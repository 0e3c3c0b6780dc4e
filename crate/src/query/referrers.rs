//! Who refers to an item.

use foldhash::HashSet;

use super::{Analysis, ReferenceGraph};
use crate::liveness::{Edge, ItemId, Role};

/// For each symbol or type that refers to an item, its edge that matters most. Those that keep the item come first.
pub fn referrers(analysis: &Analysis, references: &ReferenceGraph, item: ItemId) -> Vec<Edge> {
    let counts = analysis.counts();
    let mut edges: Vec<Edge> = references.entering(item).collect();
    edges.retain(|&edge| !is_mention(analysis, edge));
    edges.sort_by_cached_key(|&edge| {
        let holder_decided_at = match counts.is_symbol(edge.from) {
            true => analysis.timeline().decided_at(edge.from),
            false => None,
        };
        (analysis.liveness.state(edge), holder_decided_at)
    });
    let mut holders = HashSet::default();
    edges.retain(|edge| holders.insert(edge.from));
    edges
}

/// The edges from metadata to an item.
pub fn mentions(
    analysis: &Analysis,
    references: &ReferenceGraph,
    item: ItemId,
) -> impl Iterator<Item = Edge> {
    references
        .entering(item)
        .filter(|&edge| is_mention(analysis, edge))
}

fn is_mention(analysis: &Analysis, edge: Edge) -> bool {
    edge.role == Role::Metadata || analysis.counts().is_anchor(edge.from)
}
