//! Routes from one node to another, as lists of edges.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Digraph, NONE};

/// A route of least total `length`, which is `None` for an edge that may not be taken.
///
/// The search runs backwards, since a node's ancestors are usually few.
pub fn shortest_route(
    digraph: &Digraph,
    start: u32,
    goal: u32,
    length: impl Fn(u32) -> Option<u64>,
) -> Option<Vec<u32>> {
    let mut distances = vec![u64::MAX; digraph.node_count()];
    // For each node, the first edge of its best route to the goal.
    let mut first_edges = vec![NONE; digraph.node_count()];
    let mut heap = BinaryHeap::new();
    // The goal is left without a distance, so that it can be the start too.
    let mut node = goal;
    let mut distance = 0;
    loop {
        for &edge in digraph.entering(node) {
            let Some(length) = length(edge) else {
                continue;
            };
            let source = digraph.source(edge);
            let through = distance + length;
            if through < distances[source as usize] {
                distances[source as usize] = through;
                first_edges[source as usize] = edge;
                heap.push(Reverse((through, source)));
            }
        }
        // An entry is stale if a shorter route from its node has been found since.
        loop {
            Reverse((distance, node)) = heap.pop()?;
            if distance == distances[node as usize] {
                break;
            }
        }
        if node == start {
            return Some(follow(digraph, &first_edges, start, goal));
        }
    }
}

fn follow(digraph: &Digraph, first_edges: &[u32], start: u32, goal: u32) -> Vec<u32> {
    let mut route = Vec::new();
    let mut node = start;
    loop {
        let edge = first_edges[node as usize];
        route.push(edge);
        node = digraph.target(edge);
        if node == goal {
            return route;
        }
    }
}

/// A shortest route from `node` back to itself.
pub fn shortest_cycle(digraph: &Digraph, node: u32, length: impl Fn(u32) -> Option<u64>) -> Option<Vec<u32>> {
    shortest_route(digraph, node, node, length)
}

/// Up to `most` routes with the ends of `first` that share as few edges with the earlier ones as they can.
///
/// A large graph has endless small detours. After the first, one is only worth showing if at least half of it
/// is new.
pub fn other_routes(
    digraph: &Digraph,
    first: &[u32],
    most: usize,
    length: impl Fn(u32) -> Option<u64>,
) -> Vec<Vec<u32>> {
    /// More than any route of new edges.
    const REUSE_PENALTY: u64 = 1 << 32;
    let mut routes: Vec<Vec<u32>> = Vec::new();
    let (Some(&first_edge), Some(&last_edge)) = (first.first(), first.last()) else {
        return routes;
    };
    let start = digraph.source(first_edge);
    let goal = digraph.target(last_edge);
    let mut used = vec![false; digraph.edge_count()];
    while routes.len() < most {
        for &edge in routes.last().map_or(first, Vec::as_slice) {
            used[edge as usize] = true;
        }
        let penalised = |edge: u32| {
            let penalty = if used[edge as usize] { REUSE_PENALTY } else { 0 };
            Some(length(edge)? + penalty)
        };
        let Some(route) = shortest_route(digraph, start, goal, penalised) else {
            break;
        };
        let new = route.iter().filter(|&&edge| !used[edge as usize]).count();
        if new == 0 || (!routes.is_empty() && 2 * new < route.len()) {
            break;
        }
        routes.push(route);
    }
    routes
}
