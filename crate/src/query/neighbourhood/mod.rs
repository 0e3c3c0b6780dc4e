//! Chooses the part of the graph that is worth drawing, and folds the rest into counted nodes.

mod arrows;
mod folds;
mod selection;

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::chains::chains;
use super::{Analysis, Bundle, ReferenceGraph};
use crate::liveness::{Edge, EdgeState, ItemId};
use selection::Selection;

pub struct Request {
    pub around: Option<ItemId>,
    /// The folds that were opened, in order.
    pub open: Vec<Fold>,
    /// A program with no more items than this is drawn whole.
    pub most_nodes: usize,
    /// Whether to draw as many as `most_nodes`, and not only those that explain most.
    pub fill: bool,
    pub types: bool,
    pub removed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fold {
    Roots,
    Removed,
    /// What a node refers to.
    Targets(ItemId),
    /// What refers to a node.
    Holders(ItemId),
    /// The middle of the long chain with this index.
    Chain(usize),
}

#[derive(Clone, Copy)]
pub struct FoldNode {
    pub fold: Fold,
    /// How many items it hides.
    pub count: usize,
    /// The nodes that lead into it and out of it.
    pub from: Option<ItemId>,
    pub to: Option<ItemId>,
}

pub struct Arrow {
    pub bundle: Bundle,
    pub state: EdgeState,
    pub on_chain: bool,
}

pub struct Neighbourhood {
    pub nodes: BTreeSet<ItemId>,
    pub on_chain: HashSet<ItemId>,
    pub folds: Vec<FoldNode>,
    pub arrows: Vec<Arrow>,
    pub hidden_arrows: usize,
}

pub fn neighbourhood(analysis: &Analysis, references: &ReferenceGraph, request: &Request) -> Neighbourhood {
    let mut chain_edges: Vec<Vec<Edge>> = Vec::new();
    if let Some(item) = request.around {
        chain_edges.extend(
            chains(analysis, references, item)
                .into_iter()
                .map(|chain| chain.edges),
        );
    }
    let selection = Selection::new(analysis, references, request, &chain_edges);
    let folds = folds::fold_nodes(&selection);

    let mut drawn_chain_edges = chain_edges.concat();
    drawn_chain_edges.retain(|&edge| selection.has_both_ends(edge));
    let mut on_chain: HashSet<ItemId> = request.around.into_iter().collect();
    for edge in &drawn_chain_edges {
        on_chain.extend([edge.from, edge.to]);
    }

    let mut arrows = arrows::between_nodes(&selection, &drawn_chain_edges);
    let arrow_count = arrows.len();
    if !folds.is_empty() {
        arrows::thin_out_hubs(&selection, &mut arrows);
    }
    arrows::keep_the_most_telling(&selection, &mut arrows);
    Neighbourhood {
        nodes: selection.nodes,
        on_chain,
        folds,
        hidden_arrows: arrow_count - arrows.len(),
        arrows,
    }
}
