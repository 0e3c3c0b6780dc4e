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
pub struct Digraph {
    edges: Vec<(u32, u32)>,
    leaving: Buckets,
    entering: Buckets,
}

impl Digraph {
    pub fn new(nodes: usize, edges: Vec<(u32, u32)>) -> Self {
        let leaving = Buckets::new(nodes, edges.iter().map(|&(from, _)| from));
        let entering = Buckets::new(nodes, edges.iter().map(|&(_, to)| to));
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

/// The indexes of a list, sorted into buckets by a small key and in order within each.
struct Buckets {
    starts: Vec<u32>,
    members: Vec<u32>,
}

impl Buckets {
    /// An index whose key is `NONE` is in no bucket.
    fn new(count: usize, keys: impl Iterator<Item = u32> + Clone) -> Self {
        let mut starts = vec![0; count + 1];
        for key in keys.clone() {
            if key != NONE {
                starts[key as usize + 1] += 1;
            }
        }
        for bucket in 0..count {
            starts[bucket + 1] += starts[bucket];
        }
        let mut next = starts.clone();
        let mut members = vec![0; starts[count] as usize];
        for (index, key) in keys.enumerate() {
            if key != NONE {
                members[next[key as usize] as usize] = index as u32;
                next[key as usize] += 1;
            }
        }
        Self { starts, members }
    }

    fn len(&self) -> usize {
        self.starts.len() - 1
    }

    fn get(&self, key: u32) -> &[u32] {
        let start = self.starts[key as usize] as usize;
        let end = self.starts[key as usize + 1] as usize;
        &self.members[start..end]
    }
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
