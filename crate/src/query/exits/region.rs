//! The goals, and all that leads to one without a reference in own code.

use std::collections::VecDeque;

use super::references::OwnReferences;
use crate::base::Id;
use crate::liveness::{Edge, ItemId};
use crate::query::Analysis;
use crate::query::own::rust;
use crate::query::retained::Retention;

const OUTSIDE: u32 = u32::MAX;

/// Its nodes and edges are those of the retention graph.
pub struct Region {
    /// For each node, the number of references on its way to the nearest goal.
    distances: Vec<u32>,
    /// For each node but a goal, the first edge of that way.
    first_edges: Vec<Option<u32>>,
    /// The edges from the start to the roots in it, nearest to a goal first.
    root_edges: Vec<u32>,
}

impl Region {
    /// Also gives the edges that enter it and stand for references in own code.
    pub(super) fn around(analysis: &Analysis, goals: &[ItemId], own: &mut OwnReferences) -> (Self, Vec<u32>) {
        let retention = analysis.retention();
        let digraph = &retention.digraph;
        let mut region = Self {
            distances: vec![OUTSIDE; digraph.node_count()],
            first_edges: vec![None; digraph.node_count()],
            root_edges: Vec::new(),
        };
        let mut is_goal = vec![false; digraph.node_count()];
        for goal in goals {
            is_goal[goal.index()] = true;
            region.distances[goal.index()] = 0;
        }

        let mut entries = Vec::new();
        let mut is_done = vec![false; digraph.node_count()];
        let mut queue: VecDeque<u32> = goals.iter().map(|goal| goal.0).collect();
        while let Some(node) = queue.pop_front() {
            if std::mem::replace(&mut is_done[node as usize], true) {
                continue;
            }
            let distance = region.distances[node as usize];
            for &index in digraph.entering(node) {
                let source = digraph.source(index);
                if is_goal[source as usize] {
                    continue;
                }
                let is_free = match retention.retention(index) {
                    Retention::Root => {
                        region.root_edges.push(index);
                        continue;
                    }
                    Retention::References(bundle) => {
                        let in_own_code = own.count(bundle);
                        if in_own_code > 0 {
                            entries.push(index);
                        }
                        if in_own_code == bundle.count {
                            continue;
                        }
                        distance == 0 && is_part_of_a_panic(analysis, bundle.edge)
                    }
                    Retention::IntoGroup(_) => true,
                    Retention::OutOfGroup(_) => false,
                };
                let through = distance + u32::from(!is_free);
                if through >= region.distances[source as usize] {
                    continue;
                }
                region.distances[source as usize] = through;
                region.first_edges[source as usize] = Some(index);
                if is_free {
                    queue.push_front(source);
                } else {
                    queue.push_back(source);
                }
            }
        }
        (region, entries)
    }

    pub fn distance(&self, symbol: ItemId) -> u32 {
        self.distances[symbol.index()]
    }

    /// The roots that reach a goal without own code, the nearest first.
    pub fn roots(&self, analysis: &Analysis) -> Vec<ItemId> {
        let digraph = &analysis.retention().digraph;
        let roots = self.root_edges.iter().map(|&index| ItemId(digraph.target(index)));
        roots.collect()
    }

    /// The edges from a symbol in the region to the nearest goal.
    pub fn way_from(&self, analysis: &Analysis, symbol: ItemId) -> Vec<Edge> {
        let retention = analysis.retention();
        let next = |&index: &u32| self.first_edges[retention.digraph.target(index) as usize];
        let route: Vec<u32> = std::iter::successors(self.first_edges[symbol.index()], next).collect();
        let first = route.first().and_then(|&index| retention.bundle(index));
        // `edges_along` expects a route from the start, whose first edge is no reference.
        let first = first.map(|bundle| bundle.edge);
        first.into_iter().chain(retention.edges_along(&route)).collect()
    }
}

/// To a reader, `unwrap_failed` is as near to a panic as the `panic_fmt` that it calls.
fn is_part_of_a_panic(analysis: &Analysis, edge: Edge) -> bool {
    let holder = analysis.names.text(edge.from);
    // Demangling every caller of a goal would take longer than the search.
    let may_be = [&b"_fail"[..], b"panic_"].map(|word| memchr::memmem::find(holder, word).is_some());
    may_be.contains(&true) && rust::only_panics(holder)
}
