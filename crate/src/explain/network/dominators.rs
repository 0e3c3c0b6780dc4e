//! The dominator tree, by Lengauer and Tarjan's algorithm with path compression.

use super::{Groups, NONE, Network};

/// Which nodes every way from the start to a node must pass. Nodes that the start does not reach are left out.
pub struct Dominators {
    parents: Vec<u32>,
    children: Groups,
    /// Parents come before their children.
    order: Vec<u32>,
    /// Each node's subtree as a range of pre-order numbers.
    subtrees: Vec<(u32, u32)>,
}

impl Dominators {
    pub fn new(network: &Network, start: u32) -> Self {
        let search = DepthFirst::new(network, start);
        let mut parents = vec![NONE; network.node_count()];
        for (&node, dominator) in search
            .order
            .iter()
            .zip(immediate_dominators(network, &search))
            .skip(1)
        {
            parents[node as usize] = search.order[dominator as usize];
        }
        let children = Groups::new(
            parents.len(),
            parents.iter().map(|&parent| (parent != NONE).then_some(parent)),
        );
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
        Some(self.parents[node as usize]).filter(|&parent| parent != NONE)
    }

    pub fn children(&self, node: u32) -> &[u32] {
        self.children.get(node)
    }

    /// A node dominates itself.
    pub fn dominates(&self, above: u32, below: u32) -> bool {
        let (first, end) = self.subtrees[above as usize];
        (first..end).contains(&self.subtrees[below as usize].0)
    }

    /// Where a node and its descendants lie in a pre-order walk of the tree.
    pub fn subtree(&self, node: u32) -> std::ops::Range<u32> {
        let (first, end) = self.subtrees[node as usize];
        first..end
    }

    /// The one edge that every way to `node` must take, if there is such an edge into it.
    pub fn only_entry(&self, network: &Network, node: u32) -> Option<u32> {
        let from_outside = |&&edge: &&u32| {
            let source = network.source(edge);
            self.subtrees[source as usize].0 != NONE && !self.dominates(node, source)
        };
        let mut entries = network.entering(node).iter().filter(from_outside);
        entries.next().copied().filter(|_| entries.next().is_none())
    }

    /// Adds each node's amount to those of all its dominators.
    pub fn accumulate<T: Copy + std::ops::AddAssign>(&self, amounts: &mut [T]) {
        for &node in self.order.iter().rev() {
            if let Some(parent) = self.parent(node) {
                amounts[parent as usize] += amounts[node as usize];
            }
        }
    }

    fn number_subtrees(&self) -> Vec<(u32, u32)> {
        let mut sizes = vec![1; self.parents.len()];
        self.accumulate(&mut sizes);
        let mut subtrees = vec![(NONE, NONE); self.parents.len()];
        subtrees[self.order[0] as usize] = (0, self.order.len() as u32);
        for &node in &self.order {
            let mut first = subtrees[node as usize].0 + 1;
            for &child in self.children(node) {
                subtrees[child as usize] = (first, first + sizes[child as usize]);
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
    fn new(network: &Network, start: u32) -> Self {
        let mut search = Self {
            order: vec![start],
            numbers: vec![NONE; network.node_count()],
            parents: vec![0],
        };
        search.numbers[start as usize] = 0;
        let mut stack = vec![(0, network.leaving(start).iter())];
        while let Some((parent, edges)) = stack.last_mut() {
            let Some(node) = edges.next().map(|&edge| network.target(edge)) else {
                stack.pop();
                continue;
            };
            if search.numbers[node as usize] == NONE {
                let number = search.order.len() as u32;
                search.numbers[node as usize] = number;
                search.order.push(node);
                search.parents.push(*parent);
                stack.push((number, network.leaving(node).iter()));
            }
        }
        search
    }
}

fn immediate_dominators(network: &Network, search: &DepthFirst) -> Vec<u32> {
    let count = search.order.len();
    let mut forest = Forest::new(count);
    let mut dominators = vec![0; count];
    // For each semidominator, a linked list of the numbers that wait for it.
    let (mut first_waiting, mut next_waiting) = (vec![NONE; count], vec![NONE; count]);

    for number in (1..count).rev() {
        for &edge in network.entering(search.order[number]) {
            let predecessor = search.numbers[network.source(edge) as usize];
            if predecessor != NONE {
                let least = forest.least_above(predecessor);
                forest.semi[number] = forest.semi[number].min(forest.semi[least as usize]);
            }
        }
        let semi = forest.semi[number] as usize;
        next_waiting[number] = std::mem::replace(&mut first_waiting[semi], number as u32);

        let parent = search.parents[number];
        forest.ancestors[number] = parent;
        let mut waiting = std::mem::replace(&mut first_waiting[parent as usize], NONE);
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
    semi: Vec<u32>,
    ancestors: Vec<u32>,
    least: Vec<u32>,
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
            let (below, above) = (below as usize, self.ancestors[below as usize] as usize);
            if self.semi[self.least[above] as usize] < self.semi[self.least[below] as usize] {
                self.least[below] = self.least[above];
            }
            self.ancestors[below] = self.ancestors[above];
        }
        self.least[number as usize]
    }
}
