//! The fewest edges that part a start from a set of nodes: a maximum flow, by Dinic's algorithm.
//!
//! An edge that can be cut carries one unit of flow, and any other edge as much as is needed.

use std::collections::VecDeque;

use super::{Digraph, NONE};

/// A smallest set of `cuttable` edges without which `start` reaches no goal. Of equal sets it is the one
/// nearest the goals. `None` if a goal is reached over edges that cannot be cut.
pub fn min_cut(digraph: &Digraph, start: u32, is_goal: &[bool], cuttable: &[bool]) -> Option<Vec<u32>> {
    let held = digraph.reachable(start, |edge| !cuttable[edge as usize]);
    if held.iter().zip(is_goal).any(|(&held, &goal)| held && goal) {
        return None;
    }
    let mut flow = Flow::new(digraph, start, is_goal, cuttable);
    flow.maximise();

    let distances = flow.distances_to_goals();
    let reaches_goal = |node: u32| distances[node as usize] != NONE;
    let mut cut = Vec::new();
    for edge in 0..digraph.edge_count() as u32 {
        if !reaches_goal(digraph.source(edge)) && reaches_goal(digraph.target(edge)) {
            cut.push(edge);
        }
    }
    Some(cut)
}

pub(super) struct Flow<'a> {
    digraph: &'a Digraph,
    start: u32,
    is_goal: &'a [bool],
    cuttable: &'a [bool],
    /// The flow on each edge.
    amounts: Vec<u32>,
}

/// An edge of the residual graph: flow is sent along an edge, or taken back from it.
#[derive(Clone, Copy)]
enum Residual {
    Forward(u32),
    Backward(u32),
}

impl<'a> Flow<'a> {
    pub(super) fn new(digraph: &'a Digraph, start: u32, is_goal: &'a [bool], cuttable: &'a [bool]) -> Self {
        Self {
            digraph,
            start,
            is_goal,
            cuttable,
            amounts: vec![0; digraph.edge_count()],
        }
    }

    /// Sends as much flow as fits. Gives the number of phases, each of which is a walk over the graph.
    pub(super) fn maximise(&mut self) -> usize {
        let mut phases = 0;
        loop {
            let distances = self.distances_to_goals();
            if distances[self.start as usize] == NONE {
                return phases;
            }
            if phases == 0 {
                // Dinic's algorithm needs a phase for each length of route. Taking routes of any length
                // first leaves it only those that must displace another.
                self.augment(|_, to| distances[to as usize] != NONE);
            } else {
                self.augment(|from, to| distances[to as usize] == distances[from as usize] - 1);
            }
            phases += 1;
        }
    }

    /// Each node's distance to the nearest goal, over residual edges that have room.
    fn distances_to_goals(&self) -> Vec<u32> {
        let mut distances = vec![NONE; self.digraph.node_count()];
        let mut queue = VecDeque::new();
        for (node, &is_goal) in self.is_goal.iter().enumerate() {
            if is_goal {
                distances[node] = 0;
                queue.push_back(node as u32);
            }
        }
        while let Some(node) = queue.pop_front() {
            let forward = self.digraph.entering(node).iter().copied().map(Residual::Forward);
            let backward = self.digraph.leaving(node).iter().copied().map(Residual::Backward);
            for residual in forward.chain(backward) {
                let source = self.source(residual);
                if self.has_room(residual) && distances[source as usize] == NONE {
                    distances[source as usize] = distances[node as usize] + 1;
                    queue.push_back(source);
                }
            }
        }
        distances
    }

    /// Sends one unit at a time to a goal, by a depth-first search that steps only where `may_step` allows.
    /// A residual edge that has led nowhere is not tried again.
    fn augment(&mut self, may_step: impl Fn(u32, u32) -> bool) {
        // For each node, how many of its residual edges have been given up.
        let mut given_up = vec![0; self.digraph.node_count()];
        let mut is_on_route = vec![false; self.digraph.node_count()];
        is_on_route[self.start as usize] = true;
        let mut route: Vec<Residual> = Vec::new();
        loop {
            let node = route.last().map_or(self.start, |&last| self.target(last));
            if self.is_goal[node as usize] {
                for residual in route.drain(..) {
                    is_on_route[self.target(residual) as usize] = false;
                    self.send_unit(residual);
                }
            } else if let Some(residual) = self.nth_residual_from(node, given_up[node as usize]) {
                let target = self.target(residual);
                if self.has_room(residual) && !is_on_route[target as usize] && may_step(node, target) {
                    is_on_route[target as usize] = true;
                    route.push(residual);
                } else {
                    given_up[node as usize] += 1;
                }
            } else if let Some(dead_end) = route.pop() {
                is_on_route[node as usize] = false;
                given_up[self.source(dead_end) as usize] += 1;
            } else {
                return;
            }
        }
    }

    fn nth_residual_from(&self, node: u32, index: usize) -> Option<Residual> {
        let leaving = self.digraph.leaving(node);
        if let Some(&edge) = leaving.get(index) {
            return Some(Residual::Forward(edge));
        }
        let &edge = self.digraph.entering(node).get(index - leaving.len())?;
        Some(Residual::Backward(edge))
    }

    fn has_room(&self, residual: Residual) -> bool {
        match residual {
            Residual::Forward(edge) => !self.cuttable[edge as usize] || self.amounts[edge as usize] == 0,
            Residual::Backward(edge) => self.amounts[edge as usize] > 0,
        }
    }

    fn send_unit(&mut self, residual: Residual) {
        match residual {
            Residual::Forward(edge) => self.amounts[edge as usize] += 1,
            Residual::Backward(edge) => self.amounts[edge as usize] -= 1,
        }
    }

    fn source(&self, residual: Residual) -> u32 {
        match residual {
            Residual::Forward(edge) => self.digraph.source(edge),
            Residual::Backward(edge) => self.digraph.target(edge),
        }
    }

    fn target(&self, residual: Residual) -> u32 {
        match residual {
            Residual::Forward(edge) => self.digraph.target(edge),
            Residual::Backward(edge) => self.digraph.source(edge),
        }
    }
}
