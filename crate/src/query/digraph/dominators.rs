//! The dominator tree, by Lengauer and Tarjan's algorithm with path compression.

use std::ops::{AddAssign, Range};

use super::{Buckets, Digraph, NONE};

/// Which nodes every route from the start to a node must pass. Nodes that the start does not reach are left out.
pub struct Dominators {
    parents: Vec<u32>,
    children: Buckets,
    /// Parents come before their children.
    order: Vec<u32>,
    /// Each node's subtree as a range of pre-order numbers.
    subtrees: Vec<Range<u32>>,
}

impl Dominators {
    pub fn new(digraph: &Digraph, start: u32) -> Self {
        let search = DepthFirst::new(digraph, start);
        let mut parents = vec![NONE; digraph.node_count()];
        let dominators = immediate_dominators(digraph, &search);
        for (number, &node) in search.order.iter().enumerate().skip(1) {
            parents[node as usize] = search.order[dominators[number] as usize];
        }
        let children = Buckets::new(parents.len(), parents.iter().copied());
        let mut tree = Self {
            parents,
            children,
            order: search.order,
            subtrees: Vec::new(),
        };
        tree.subtrees = tree.number_subtrees();
        tree
    }

    /// The immediate dominator.
    pub fn parent(&self, node: u32) -> Option<u32> {
        match self.parents[node as usize] {
            NONE => None,
            parent => Some(parent),
        }
    }

    pub fn children(&self, node: u32) -> &[u32] {
        self.children.get(node)
    }

    /// A node dominates itself.
    pub fn dominates(&self, above: u32, below: u32) -> bool {
        self.subtree(above).contains(&self.subtree(below).start)
    }

    /// Where a node and its descendants lie in a pre-order walk of the tree.
    pub fn subtree(&self, node: u32) -> Range<u32> {
        self.subtrees[node as usize].clone()
    }

    /// The one edge that every route to `node` must take, if there is such an edge into it.
    pub fn only_entry(&self, digraph: &Digraph, node: u32) -> Option<u32> {
        let mut entry = None;
        for &edge in digraph.entering(node) {
            let source = digraph.source(edge);
            let is_reached = self.subtree(source).start != NONE;
            if !is_reached || self.dominates(node, source) {
                continue;
            }
            if entry.is_some() {
                return None;
            }
            entry = Some(edge);
        }
        entry
    }

    /// Adds each node's amount to those of all its dominators.
    pub fn accumulate<T: Copy + AddAssign>(&self, amounts: &mut [T]) {
        for &node in self.order.iter().rev() {
            if let Some(parent) = self.parent(node) {
                amounts[parent as usize] += amounts[node as usize];
            }
        }
    }

    fn number_subtrees(&self) -> Vec<Range<u32>> {
        let mut sizes = vec![1; self.parents.len()];
        self.accumulate(&mut sizes);
        let mut subtrees = vec![NONE..NONE; self.parents.len()];
        subtrees[self.order[0] as usize] = 0..self.order.len() as u32;
        for &node in &self.order {
            let mut first = subtrees[node as usize].start + 1;
            for &child in self.children(node) {
                subtrees[child as usize] = first..first + sizes[child as usize];
                first += sizes[child as usize];
            }
        }
        subtrees
    }
}

/// A depth-first search. The algorithm works on its numbers, not on nodes.
struct DepthFirst {
    /// The node with each number.
    order: Vec<u32>,
    /// The number of each node.
    numbers: Vec<u32>,
    /// By number.
    parents: Vec<u32>,
}

impl DepthFirst {
    fn new(digraph: &Digraph, start: u32) -> Self {
        let mut search = Self {
            order: vec![start],
            numbers: vec![NONE; digraph.node_count()],
            parents: vec![0],
        };
        search.numbers[start as usize] = 0;
        let mut stack = vec![(0, digraph.leaving(start).iter())];
        while let Some((parent, edges)) = stack.last_mut() {
            let Some(&edge) = edges.next() else {
                stack.pop();
                continue;
            };
            let node = digraph.target(edge);
            if search.numbers[node as usize] == NONE {
                let number = search.order.len() as u32;
                search.numbers[node as usize] = number;
                search.order.push(node);
                search.parents.push(*parent);
                stack.push((number, digraph.leaving(node).iter()));
            }
        }
        search
    }
}

/// For each number of the search, the number of its immediate dominator.
fn immediate_dominators(digraph: &Digraph, search: &DepthFirst) -> Vec<u32> {
    let count = search.order.len();
    let mut forest = Forest::new(count);
    let mut dominators = vec![0; count];
    // For each semidominator, a linked list of the numbers that wait for it.
    let mut first_waiting = vec![NONE; count];
    let mut next_waiting = vec![NONE; count];

    for number in (1..count).rev() {
        for &edge in digraph.entering(search.order[number]) {
            let predecessor = search.numbers[digraph.source(edge) as usize];
            if predecessor != NONE {
                let least = forest.least_above(predecessor);
                forest.semi[number] = forest.semi[number].min(forest.semi[least as usize]);
            }
        }
        let semi = forest.semi[number] as usize;
        next_waiting[number] = first_waiting[semi];
        first_waiting[semi] = number as u32;

        let parent = search.parents[number];
        forest.ancestors[number] = parent;
        let mut waiting = first_waiting[parent as usize];
        first_waiting[parent as usize] = NONE;
        while waiting != NONE {
            let least = forest.least_above(waiting);
            let deferred = forest.semi[least as usize] < forest.semi[waiting as usize];
            dominators[waiting as usize] = if deferred { least } else { parent };
            waiting = next_waiting[waiting as usize];
        }
    }
    for number in 1..count {
        if dominators[number] != forest.semi[number] {
            dominators[number] = dominators[dominators[number] as usize];
        }
    }
    dominators
}

/// The part of the search tree that has been processed.
struct Forest {
    /// The semidominator of each number.
    semi: Vec<u32>,
    ancestors: Vec<u32>,
    /// The number with the least semidominator on the compressed path above each.
    least: Vec<u32>,
    /// Scratch space for `least_above`.
    path: Vec<u32>,
}

impl Forest {
    fn new(count: usize) -> Self {
        let identity: Vec<u32> = (0..count as u32).collect();
        Self {
            semi: identity.clone(),
            ancestors: vec![NONE; count],
            least: identity,
            path: Vec::new(),
        }
    }

    /// Of `number` and its ancestors below the root of its tree, the one with the least semidominator.
    fn least_above(&mut self, number: u32) -> u32 {
        let mut top = number as usize;
        while self.ancestors[top] != NONE && self.ancestors[self.ancestors[top] as usize] != NONE {
            self.path.push(top as u32);
            top = self.ancestors[top] as usize;
        }
        while let Some(below) = self.path.pop() {
            let below = below as usize;
            let above = self.ancestors[below] as usize;
            if self.semi[self.least[above] as usize] < self.semi[self.least[below] as usize] {
                self.least[below] = self.least[above];
            }
            self.ancestors[below] = self.ancestors[above];
        }
        self.least[number as usize]
    }
}
