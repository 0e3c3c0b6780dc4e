//! Why nothing keeps a removed symbol or a dropped type.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};

use super::digraph::shortest_cycle;
use super::{Analysis, ReferenceGraph};
use crate::base::Id;
use crate::liveness::{Edge, EdgeState, ItemId, Role};

/// What the dead code that refers to an item hangs from.
pub enum DeadEnd {
    /// A survivor refers to it, but the edge does not count.
    Blocked(Edge),
    /// An item that nothing refers to. It may be the one that was asked about.
    Unreferenced(ItemId),
    Cycle,
}

pub fn dead_end(analysis: &Analysis, references: &ReferenceGraph, item: ItemId) -> DeadEnd {
    search_backwards(analysis, references, item, &mut |_| {})
}

/// The edges from the dead end down to the item.
pub fn dead_chain(analysis: &Analysis, references: &ReferenceGraph, item: ItemId) -> Vec<Edge> {
    let mut onward = HashMap::<ItemId, Edge>::default();
    let end = search_backwards(analysis, references, item, &mut |edge| {
        onward.insert(edge.from, edge);
    });
    let first = match end {
        DeadEnd::Blocked(edge) => Some(edge),
        DeadEnd::Unreferenced(top) => onward.get(&top).copied(),
        DeadEnd::Cycle => return chain_from_cycle(references, item),
    };
    std::iter::successors(first, |edge| onward.get(&edge.to).copied()).collect()
}

/// The members of a shortest cycle of dead items through one, itself first.
pub fn dead_cycle(analysis: &Analysis, references: &ReferenceGraph, item: ItemId) -> Vec<ItemId> {
    let length = |index| {
        let state = analysis.liveness.state(references.bundle(index).edge);
        (state == EdgeState::Dead).then_some(1)
    };
    let cycle = shortest_cycle(&references.digraph, item.0, length).unwrap_or_default();
    cycle
        .into_iter()
        .map(|index| references.bundle(index).edge.from)
        .collect()
}

/// Nearest first. A blocked edge tells most, so the search goes on until it has one.
/// `found` is told the edge by which each dead holder was found.
fn search_backwards(
    analysis: &Analysis,
    references: &ReferenceGraph,
    item: ItemId,
    found: &mut dyn FnMut(Edge),
) -> DeadEnd {
    let mut is_seen = vec![false; analysis.counts().total()];
    is_seen[item.index()] = true;
    let mut queue = VecDeque::from([item]);
    let mut unreferenced = None;
    while let Some(dead) = queue.pop_front() {
        let mut is_referenced = false;
        for edge in uses_of(references, dead) {
            if analysis.liveness.survives(edge.from) {
                return DeadEnd::Blocked(edge);
            }
            is_referenced = true;
            if !is_seen[edge.from.index()] {
                is_seen[edge.from.index()] = true;
                found(edge);
                queue.push_back(edge.from);
            }
        }
        if !is_referenced && unreferenced.is_none() {
            unreferenced = Some(dead);
        }
    }
    unreferenced.map_or(DeadEnd::Cycle, DeadEnd::Unreferenced)
}

fn chain_from_cycle(references: &ReferenceGraph, item: ItemId) -> Vec<Edge> {
    let mut edges = Vec::new();
    let mut seen = HashSet::default();
    let mut dead = item;
    while seen.insert(dead)
        && let Some(edge) = uses_of(references, dead).next()
    {
        edges.push(edge);
        dead = edge.from;
    }
    edges.reverse();
    edges
}

/// Without metadata, which could keep nothing even if its holder were alive.
fn uses_of(references: &ReferenceGraph, item: ItemId) -> impl Iterator<Item = Edge> {
    references
        .entering(item)
        .filter(|edge| edge.role != Role::Metadata)
}
