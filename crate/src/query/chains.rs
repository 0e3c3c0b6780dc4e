//! Chains of edges from a root to a symbol or a type.

use super::dead_code::dead_chain;
use super::digraph::{other_routes, shortest_route};
use super::retained::Retention;
use super::{Analysis, ReferenceGraph, RetentionGraph, least};
use crate::liveness::{Edge, EdgeState, ItemId, Role};

const MOST_CHAINS: usize = 3;

pub struct Chain {
    /// A root or an anchor.
    pub root: ItemId,
    pub edges: Vec<Edge>,
}

/// A shortest chain, then others that really differ. For what is lost or dangles, the last edge is the one that
/// was not followed.
pub fn chains(analysis: &Analysis, references: &ReferenceGraph, item: ItemId) -> Vec<Chain> {
    let counts = analysis.counts();
    if counts.is_symbol(item) && analysis.liveness.survives(item) {
        return chains_to_symbol(analysis, item);
    }
    let mut chains = Vec::new();
    let mut first_holder = None;
    if counts.is_type(item) {
        let edges = edges_from_outermost_type(analysis, item);
        if let Some(last) = edges.last() {
            first_holder = Some(last.from);
            chains.push(chain_ending_in(analysis, edges));
        }
    }

    let entering: Vec<Edge> = references.entering(item).collect();
    let mut ranked = Vec::new();
    for (index, &edge) in entering.iter().enumerate() {
        let needs_target = matches!(
            analysis.liveness.state(edge),
            EdgeState::Followed | EdgeState::Dangling
        );
        if !needs_target || !counts.is_symbol(edge.from) || Some(edge.from) == first_holder {
            continue;
        }
        if let Some(marked_at) = analysis.timeline().decided_at(edge.from) {
            ranked.push((marked_at, index));
        }
    }
    for (_, index) in least(ranked, MOST_CHAINS - chains.len()) {
        chains.push(chain_ending_in(analysis, vec![entering[index]]));
    }
    chains.sort_by_key(|chain| chain.edges.len());
    chains
}

/// The edges of a shortest chain to an alive symbol.
pub fn first_chain(analysis: &Analysis, symbol: ItemId) -> Vec<Edge> {
    analysis.retention().edges_along(&first_route(analysis, symbol))
}

/// The edges behind the reason for an item's status: from a root if a survivor is at their start.
pub fn explaining_chain(analysis: &Analysis, references: &ReferenceGraph, item: ItemId) -> Vec<Edge> {
    if analysis.counts().is_symbol(item) && analysis.liveness.survives(item) {
        return first_chain(analysis, item);
    }
    // A type's reason names the use that the collector came to first, even if another has a shorter chain.
    let first_use = edges_from_outermost_type(analysis, item);
    if !first_use.is_empty() {
        return chain_ending_in(analysis, first_use).edges;
    }
    if let Some(chain) = chains(analysis, references, item).into_iter().next() {
        return chain.edges;
    }
    let mut dead_chain = dead_chain(analysis, references, item);
    // With no dead code above it, only metadata can mention it.
    if dead_chain.is_empty()
        && let Some(mention) = references.entering(item).find(|edge| edge.from != item)
    {
        dead_chain.push(mention);
    }
    let mut edges = Vec::new();
    if let Some(first) = dead_chain.first()
        && !analysis.counts().is_anchor(first.from)
        && analysis.liveness.survives(first.from)
    {
        edges = explaining_chain(analysis, references, first.from);
    }
    edges.extend(dead_chain);
    edges
}

/// The way by which the collector came to an item, from the item backwards.
pub fn first_edges(analysis: &Analysis, item: ItemId) -> impl Iterator<Item = Edge> {
    let counts = analysis.counts();
    let into = move |item: ItemId| {
        if counts.is_anchor(item) {
            return None;
        }
        analysis.collection().first_edge(item)
    };
    // A Decl can be marked by one that it marks itself, so the way back may go round.
    std::iter::successors(into(item), move |edge| into(edge.from)).take(counts.total())
}

/// From the symbol or anchor that uses a type, through the types that have it in a field.
fn edges_from_outermost_type(analysis: &Analysis, ty: ItemId) -> Vec<Edge> {
    let counts = analysis.counts();
    let inward = first_edges(analysis, ty).take_while(|edge| counts.is_type(edge.to));
    let mut edges: Vec<Edge> = inward.collect();
    edges.reverse();
    edges
}

/// `last` is not empty.
fn chain_ending_in(analysis: &Analysis, last: Vec<Edge>) -> Chain {
    let holder = last[0].from;
    let mut edges = Vec::new();
    if analysis.counts().is_symbol(holder) {
        edges = first_chain(analysis, holder);
    }
    edges.extend(last);
    let root = edges[0].from;
    Chain { root, edges }
}

fn chains_to_symbol(analysis: &Analysis, symbol: ItemId) -> Vec<Chain> {
    let retention = analysis.retention();
    let first = first_route(analysis, symbol);
    let others = other_routes(&retention.digraph, &first, MOST_CHAINS - 1, |index| {
        length(analysis, index)
    });
    let mut chains = Vec::new();
    for route in std::iter::once(first).chain(others) {
        let edges = retention.edges_along(&route);
        let root = edges.first().map_or(symbol, |edge| edge.from);
        chains.push(Chain { root, edges });
    }
    chains
}

/// A shortest route through the retention graph: the one that marking took if that is one, since `reduce` keeps it.
fn first_route(analysis: &Analysis, symbol: ItemId) -> Vec<u32> {
    let retention = analysis.retention();
    if !analysis.collection().first_edges_are_shortest() {
        let length = |index| length(analysis, index);
        return shortest_route(&retention.digraph, retention.start, symbol.0, length).unwrap_or_default();
    }
    let mut route = Vec::new();
    let mut root = symbol;
    for edge in first_edges(analysis, symbol) {
        route.extend(backwards_along(retention, edge));
        root = edge.from;
    }
    route.extend(between(retention, retention.start, root.0));
    route.reverse();
    route
}

/// The edges of the digraph that stand for an edge, last first: one, or two if it leads through a group.
fn backwards_along(retention: &RetentionGraph, edge: Edge) -> Vec<u32> {
    if edge.role != Role::Group
        && let Some(direct) = between(retention, edge.from.0, edge.to.0)
    {
        return vec![direct];
    }
    for &out in retention.digraph.entering(edge.to.0) {
        if matches!(retention.retention(out), Retention::OutOfGroup(_))
            && let Some(into) = between(retention, edge.from.0, retention.digraph.source(out))
        {
            return vec![out, into];
        }
    }
    Vec::new()
}

fn between(retention: &RetentionGraph, from: u32, to: u32) -> Option<u32> {
    let mut entering = retention.digraph.entering(to).iter().copied();
    entering.find(|&index| retention.digraph.source(index) == from)
}

/// The way into a group and out again counts once, and a way through a removed holder is the last resort.
fn length(analysis: &Analysis, index: u32) -> Option<u64> {
    Some(match analysis.retention().retention(index) {
        Retention::IntoGroup(_) => 0,
        Retention::References(bundle) if !analysis.liveness.survives(bundle.edge.from) => {
            analysis.counts().symbols as u64
        }
        _ => 1,
    })
}
