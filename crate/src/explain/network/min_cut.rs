//! The fewest edges that part a start from a set of nodes, by Dinic's algorithm.

use super::{NONE, Network};

/// A smallest set of `cuttable` edges without which `start` reaches no goal. Of equal sets it is the one
/// nearest the goals. `None` if a goal is reached over edges that cannot be cut.
pub fn min_cut(network: &Network, start: u32, is_goal: &[bool], cuttable: &[bool]) -> Option<Vec<u32>> {
    let held = network.reachable(start, |edge| !cuttable[edge as usize]);
    if held.iter().zip(is_goal).any(|(&held, &goal)| held && goal) {
        return None;
    }
    let mut flow = Flow {
        network,
        cuttable,
        amounts: vec![0; network.edge_count()],
    };
    loop {
        let distances = flow.distances_to(is_goal);
        if distances[start as usize] == NONE {
            let near_goal = |node: u32| distances[node as usize] != NONE;
            let crosses = |&edge: &u32| !near_goal(network.source(edge)) && near_goal(network.target(edge));
            return Some((0..network.edge_count() as u32).filter(crosses).collect());
        }
        flow.fill_shortest_ways(start, &distances);
    }
}

struct Flow<'a> {
    network: &'a Network,
    cuttable: &'a [bool],
    amounts: Vec<u32>,
}

/// A way to move flow: along an edge, or back against it.
#[derive(Clone, Copy)]
enum Move {
    Along(u32),
    Against(u32),
}

impl Flow<'_> {
    fn has_room(&self, step: Move) -> bool {
        match step {
            Move::Along(edge) => !self.cuttable[edge as usize] || self.amounts[edge as usize] == 0,
            Move::Against(edge) => self.amounts[edge as usize] > 0,
        }
    }

    fn ends(&self, step: Move) -> (u32, u32) {
        match step {
            Move::Along(edge) => (self.network.source(edge), self.network.target(edge)),
            Move::Against(edge) => (self.network.target(edge), self.network.source(edge)),
        }
    }

    fn nth_move_from(&self, node: u32, index: usize) -> Option<Move> {
        let leaving = self.network.leaving(node);
        match leaving.get(index) {
            Some(&edge) => Some(Move::Along(edge)),
            None => self
                .network
                .entering(node)
                .get(index - leaving.len())
                .copied()
                .map(Move::Against),
        }
    }

    /// Each node's distance to the nearest goal, over moves that have room.
    fn distances_to(&self, is_goal: &[bool]) -> Vec<u32> {
        let mut distances: Vec<u32> = is_goal.iter().map(|&goal| if goal { 0 } else { NONE }).collect();
        let mut queue: Vec<u32> = (0..is_goal.len() as u32)
            .filter(|&node| is_goal[node as usize])
            .collect();
        let mut next = 0;
        while let Some(&node) = queue.get(next) {
            next += 1;
            let along = self.network.entering(node).iter().copied().map(Move::Along);
            let against = self.network.leaving(node).iter().copied().map(Move::Against);
            for step in along.chain(against).filter(|&step| self.has_room(step)) {
                let (from, _) = self.ends(step);
                if distances[from as usize] == NONE {
                    distances[from as usize] = distances[node as usize] + 1;
                    queue.push(from);
                }
            }
        }
        distances
    }

    /// Sends one unit at a time down `distances` until no such way is left.
    fn fill_shortest_ways(&mut self, start: u32, distances: &[u32]) {
        let mut exhausted = vec![0; distances.len()];
        let mut way: Vec<Move> = Vec::new();
        loop {
            let node = way.last().map_or(start, |&step| self.ends(step).1);
            let distance = distances[node as usize];
            if distance == 0 {
                for step in way.drain(..) {
                    match step {
                        Move::Along(edge) => self.amounts[edge as usize] += 1,
                        Move::Against(edge) => self.amounts[edge as usize] -= 1,
                    }
                }
                continue;
            }
            match self.nth_move_from(node, exhausted[node as usize]) {
                Some(step)
                    if self.has_room(step) && distances[self.ends(step).1 as usize] == distance - 1 =>
                {
                    way.push(step);
                }
                Some(_) => exhausted[node as usize] += 1,
                None => match way.pop() {
                    Some(step) => exhausted[self.ends(step).0 as usize] += 1,
                    None => return,
                },
            }
        }
    }
}
