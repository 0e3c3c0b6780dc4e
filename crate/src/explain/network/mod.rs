//! Algorithms on a bare directed graph. They know nothing of symbols, and none of them recurses.

mod dominators;
mod min_cut;
mod routes;

pub use dominators::Dominators;
pub use min_cut::min_cut;
pub use routes::{other_routes, shortest_cycle, shortest_route};

/// Stands for no node or no edge in arrays of them.
const NONE: u32 = u32::MAX;

/// Nodes and edges are numbered from 0. Edges keep the numbers that they were given in.
pub struct Network {
    edges: Vec<(u32, u32)>,
    leaving: Groups,
    entering: Groups,
}

impl Network {
    pub fn new(nodes: usize, edges: Vec<(u32, u32)>) -> Self {
        let leaving = Groups::new(nodes, edges.iter().map(|&(from, _)| Some(from)));
        let entering = Groups::new(nodes, edges.iter().map(|&(_, to)| Some(to)));
        Self {
            edges,
            leaving,
            entering,
        }
    }

    pub fn node_count(&self) -> usize {
        self.leaving.len()
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub fn source(&self, edge: u32) -> u32 {
        self.edges[edge as usize].0
    }

    pub fn target(&self, edge: u32) -> u32 {
        self.edges[edge as usize].1
    }

    pub fn leaving(&self, node: u32) -> &[u32] {
        self.leaving.get(node)
    }

    pub fn entering(&self, node: u32) -> &[u32] {
        self.entering.get(node)
    }

    /// For each node, whether `start` reaches it over edges that are `open`.
    pub fn reachable(&self, start: u32, open: impl Fn(u32) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.node_count()];
        reached[start as usize] = true;
        let mut pending = vec![start];
        while let Some(node) = pending.pop() {
            for &edge in self.leaving(node) {
                let target = self.target(edge);
                if !reached[target as usize] && open(edge) {
                    reached[target as usize] = true;
                    pending.push(target);
                }
            }
        }
        reached
    }
}

/// The indexes of a list, grouped by a small key and in order within each group.
struct Groups {
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Groups {
    /// An index whose key is `None` is in no group.
    fn new(groups: usize, keys: impl Iterator<Item = Option<u32>> + Clone) -> Self {
        let mut starts = vec![0; groups + 1];
        for key in keys.clone().flatten() {
            starts[key as usize + 1] += 1;
        }
        for group in 0..groups {
            starts[group + 1] += starts[group];
        }
        let mut next = starts.clone();
        let mut members = vec![0; starts[groups] as usize];
        for (index, key) in (0..).zip(keys) {
            if let Some(key) = key {
                members[next[key as usize] as usize] = index;
                next[key as usize] += 1;
            }
        }
        Self { starts, members }
    }

    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    fn get(&self, group: u32) -> &[u32] {
        &self.members[self.starts[group as usize] as usize..self.starts[group as usize + 1] as usize]
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
