//! Which edges are drawn between the nodes.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::selection::Selection;
use super::{Arrow, Fold};
use crate::liveness::{Edge, EdgeState, ItemId};
use crate::query::Bundle;
use crate::query::chains::first_edges;

/// A node with more arrows than this, such as a personality function, keeps only those that explain something.
const HUB: usize = 4;
/// Beyond this a layout takes seconds and shows nothing more.
const MOST_ARROWS: usize = 450;

/// One arrow for each ordered pair of nodes, by the edge that matters most.
pub fn between_nodes(selection: &Selection, chain_edges: &[Edge]) -> Vec<Arrow> {
    let mut bundles: Vec<Bundle> = Vec::new();
    for &node in &selection.nodes {
        bundles.extend(selection.references.leaving(node));
    }
    // The reference graph has no edges through groups. Those that explain something are added without a count.
    let first = selection
        .nodes
        .iter()
        .filter_map(|&node| first_edges(selection.analysis, node).next());
    let explaining = first.chain(chain_edges.iter().copied());
    bundles.extend(explaining.map(|edge| Bundle { edge, count: 0 }));

    let mut arrows = BTreeMap::<(ItemId, ItemId), Arrow>::new();
    for Bundle { edge, count } in bundles {
        if edge.from == edge.to || !selection.has_both_ends(edge) {
            continue;
        }
        let state = selection.analysis.liveness.state(edge);
        let arrow = arrows.entry((edge.from, edge.to)).or_insert(Arrow {
            bundle: Bundle { edge, count: 0 },
            state,
            on_chain: false,
        });
        arrow.bundle.count += count;
        if state < arrow.state {
            arrow.bundle.edge = edge;
            arrow.state = state;
        }
    }
    for edge in chain_edges {
        if let Some(arrow) = arrows.get_mut(&(edge.from, edge.to)) {
            arrow.on_chain = true;
        }
    }
    arrows.into_values().collect()
}

pub fn thin_out_hubs(selection: &Selection, arrows: &mut Vec<Arrow>) {
    let mut entering = HashMap::<ItemId, usize>::default();
    for arrow in arrows.iter() {
        *entering.entry(arrow.bundle.edge.to).or_default() += 1;
    }
    arrows.retain(|arrow| {
        let edge = arrow.bundle.edge;
        entering[&edge.to] <= HUB
            || arrow.on_chain
            || arrow.state != EdgeState::Followed
            || is_first_edge(selection, edge)
            || is_asked_for(selection, edge)
    });
}

pub fn keep_the_most_telling(selection: &Selection, arrows: &mut Vec<Arrow>) {
    let most = MOST_ARROWS.max(3 * selection.nodes.len());
    if arrows.len() <= most {
        return;
    }
    arrows.sort_by_cached_key(|arrow| {
        (
            !arrow.on_chain,
            !is_first_edge(selection, arrow.bundle.edge),
            arrow.state,
        )
    });
    arrows.truncate(most);
}

fn is_first_edge(selection: &Selection, edge: Edge) -> bool {
    let first = selection.analysis.collection().first_edge(edge.to);
    first.is_some_and(|first| first.from == edge.from)
}

/// Whether the user selected one of the edge's ends, or opened the fold that has the other.
fn is_asked_for(selection: &Selection, edge: Edge) -> bool {
    let request = selection.request;
    request.around == Some(edge.from)
        || request.around == Some(edge.to)
        || request.open.contains(&Fold::Targets(edge.from))
        || request.open.contains(&Fold::Holders(edge.to))
}
