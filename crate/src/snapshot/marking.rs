//! Marks a snapshot again after cuts, along the edges that its collector followed.

use std::collections::VecDeque;

use super::SnapshotCollection;
use crate::base::{Groups, Table};
use crate::liveness::{Collection, Edge, GroupKind, ItemId, Obstacle, Program, Role, Status};

#[derive(Clone, Copy, Default)]
pub struct Marks {
    pub is_reached: bool,
    pub first_edge: Option<Edge>,
}

/// Breadth first, so that first edges give shortest chains.
pub fn mark(collection: &SnapshotCollection) -> Table<ItemId, Marks> {
    let snapshot = collection.snapshot();
    let counts = snapshot.counts();
    let groups = collection.groups();
    let mut holdings = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        holdings.extend(
            group
                .holders
                .iter()
                .map(|&(holder, site)| (holder, (index, site))),
        );
    }
    let holdings = Groups::new(counts.symbols, holdings);
    let mut is_entered = vec![false; groups.len()];

    let roots = counts
        .symbols()
        .filter(|&symbol| collection.root_reason(symbol).is_some());
    let mut queue: VecDeque<ItemId> = roots.chain(counts.anchors()).collect();
    let mut marks = Table::<ItemId, Marks>::filled(Marks::default(), counts.total());
    for &root in &queue {
        marks[root].is_reached = true;
    }
    while let Some(holder) = queue.pop_front() {
        let mut edges = Vec::new();
        for (row, edge) in collection.edges_from(holder) {
            let target = snapshot.items[edge.to].status;
            let finds_type =
                target == Status::Lost || (target == Status::Retained && edge.obstacle.is_none());
            if finds_type || (row.keeps && edge.obstacle != Some(Obstacle::Cut)) {
                edges.push(edge);
            }
        }
        for &(index, site) in holdings.get(holder) {
            if std::mem::replace(&mut is_entered[index], true) {
                continue;
            }
            let is_call = groups[index].kind == GroupKind::VirtualSlot;
            edges.extend(groups[index].members.iter().map(|&member| Edge {
                from: holder,
                to: member,
                role: if is_call { Role::Reference } else { Role::Group },
                obstacle: None,
                site,
            }));
        }
        for edge in edges {
            if !std::mem::replace(&mut marks[edge.to].is_reached, true) {
                marks[edge.to].first_edge = Some(edge);
                queue.push_back(edge.to);
            }
        }
    }
    marks
}
