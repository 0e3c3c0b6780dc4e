//! Ways from one node to another, as lists of edges.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{NONE, Network};

/// A route of least total `length`, which is `None` for an edge that may not be taken.
///
/// The search runs backwards, since a node's ancestors are usually few.
pub fn shortest_route(
    network: &Network,
    start: u32,
    goal: u32,
    length: impl Fn(u32) -> Option<u64>,
) -> Option<Vec<u32>> {
    let mut distances = vec![u64::MAX; network.node_count()];
    let mut onward = vec![NONE; network.node_count()];
    let mut heap = BinaryHeap::new();
    let mut nearest = (0, goal);
    // The goal is left without a distance, so that it can be the start too.
    loop {
        let (distance, node) = nearest;
        for &edge in network.entering(node) {
            let source = network.source(edge);
            if let Some(through) = length(edge).map(|length| distance + length)
                && through < distances[source as usize]
            {
                distances[source as usize] = through;
                onward[source as usize] = edge;
                heap.push(Reverse((through, source)));
            }
        }
        nearest = std::iter::from_fn(|| heap.pop())
            .map(|Reverse(entry)| entry)
            .find(|&(distance, node)| distance == distances[node as usize])?;
        if nearest.1 == start {
            let next = |&edge: &u32| {
                Some(network.target(edge))
                    .filter(|&node| node != goal)
                    .map(|node| onward[node as usize])
            };
            return Some(std::iter::successors(Some(onward[start as usize]), next).collect());
        }
    }
}

/// A shortest way from `node` back to itself.
pub fn shortest_cycle(network: &Network, node: u32, length: impl Fn(u32) -> Option<u64>) -> Option<Vec<u32>> {
    shortest_route(network, node, node, length)
}

/// Up to `most` routes with the ends of `first` that share as few edges with the earlier ones as they can.
///
/// A large graph has endless small detours. After the first, one is only worth showing if at least half of it
/// is new.
pub fn other_routes(
    network: &Network,
    first: &[u32],
    most: usize,
    length: impl Fn(u32) -> Option<u64>,
) -> Vec<Vec<u32>> {
    /// More than any route of new edges.
    const REUSE: u64 = 1 << 32;
    let mut routes: Vec<Vec<u32>> = Vec::new();
    let (Some(&outset), Some(&arrival)) = (first.first(), first.last()) else {
        return routes;
    };
    let (start, goal) = (network.source(outset), network.target(arrival));
    let mut used = vec![false; network.edge_count()];
    while routes.len() < most {
        for &edge in routes.last().map_or(first, Vec::as_slice) {
            used[edge as usize] = true;
        }
        let penalised = |edge| length(edge).map(|length| length + u64::from(used[edge as usize]) * REUSE);
        let Some(route) = shortest_route(network, start, goal, penalised) else {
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
