//! How much each fold hides.

use std::collections::VecDeque;

use super::selection::Selection;
use super::{Fold, FoldNode};
use crate::base::Id;
use crate::liveness::ItemId;

/// The folds that hide something. Each counts the items right inside it, and those further on that it is nearest to.
pub fn fold_nodes(selection: &Selection) -> Vec<FoldNode> {
    let mut nodes: Vec<FoldNode> = selection.chain_folds.clone();
    let mut search = Search {
        selection,
        is_counted: vec![false; selection.analysis.counts().total()],
        is_group_entered: vec![false; selection.analysis.groups().all.len()],
        queue: VecDeque::new(),
    };
    for &fold in &selection.folds {
        let inside = selection.inside(fold);
        if inside.is_empty() {
            continue;
        }
        for &item in &inside {
            search.reach(item, nodes.len());
        }
        let (from, to) = match fold {
            Fold::Targets(holder) => (Some(holder), None),
            Fold::Holders(target) => (None, Some(target)),
            _ => (None, None),
        };
        let count = inside.len();
        nodes.push(FoldNode {
            fold,
            count,
            from,
            to,
        });
    }
    while let Some((item, index)) = search.queue.pop_front() {
        for next in search.beyond(item, nodes[index].fold) {
            if search.reach(next, index) {
                nodes[index].count += 1;
            }
        }
    }
    nodes
}

/// Breadth first from all folds at once.
struct Search<'a> {
    selection: &'a Selection<'a>,
    is_counted: Vec<bool>,
    is_group_entered: Vec<bool>,
    /// Each item with the index of its fold.
    queue: VecDeque<(ItemId, usize)>,
}

impl Search<'_> {
    /// Whether the item is hidden and no fold has come to it before.
    fn reach(&mut self, item: ItemId, fold_index: usize) -> bool {
        if self.is_counted[item.index()] || !self.selection.is_hidden(item) {
            return false;
        }
        self.is_counted[item.index()] = true;
        self.queue.push_back((item, fold_index));
        true
    }

    fn beyond(&mut self, item: ItemId, fold: Fold) -> Vec<ItemId> {
        let references = self.selection.references;
        match fold {
            // These say how many roots or removed symbols they stand for.
            Fold::Roots | Fold::Removed | Fold::Chain(_) => Vec::new(),
            Fold::Holders(_) => references.entering(item).map(|edge| edge.from).collect(),
            Fold::Targets(_) => {
                let groups = self.selection.analysis.groups();
                let mut targets: Vec<ItemId> =
                    references.leaving(item).map(|bundle| bundle.edge.to).collect();
                for &(group, _) in groups.held_by(item) {
                    if !self.is_group_entered[group.index()] {
                        self.is_group_entered[group.index()] = true;
                        targets.extend(&groups.all[group].members);
                    }
                }
                targets
            }
        }
    }
}
