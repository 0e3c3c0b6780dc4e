//! What exits free. Each becomes a node of a copy of the retention graph, so that one dominator tree tells for all.

use foldhash::HashMap;

use super::{Exit, SharedTarget};
use crate::liveness::{ItemId, Size};
use crate::query::RetentionGraph;
use crate::query::digraph::{Digraph, Dominators};

pub struct Gains {
    pub of_exits: Vec<Size>,
    pub shared: Vec<SharedTarget>,
    /// For each node of the retention graph, whether it stays without any exit.
    pub stays: Vec<bool>,
}

pub fn measure(retention: &RetentionGraph, exits: &[Exit]) -> Gains {
    let digraph = &retention.digraph;
    let is_gone = covered_edges(retention, exits);
    let mut gains = Gains {
        of_exits: Vec::new(),
        shared: Vec::new(),
        stays: digraph.reachable(retention.start, |index| !is_gone[index as usize]),
    };
    if exits.is_empty() {
        return gains;
    }

    let kept = (0..digraph.edge_count() as u32).filter(|&index| !is_gone[index as usize]);
    let mut edges: Vec<(u32, u32)> = kept
        .map(|index| (digraph.source(index), digraph.target(index)))
        .collect();
    // A reference runs from its holder to its exit, on to a gate that all exits to its target share, and to that.
    let first_exit = digraph.node_count();
    let first_gate = first_exit + exits.len();
    let mut gate_of = HashMap::<ItemId, usize>::default();
    for (number, exit) in exits.iter().enumerate() {
        let exit_node = (first_exit + number) as u32;
        for strand in &exit.strands {
            let target = strand.edge.to;
            let gate = *gate_of.entry(target).or_insert(gains.shared.len());
            let gate_node = (first_gate + gate) as u32;
            if gate == gains.shared.len() {
                edges.push((gate_node, target.0));
                gains.shared.push(SharedTarget {
                    target,
                    exits: Vec::new(),
                    frees: Size::default(),
                });
            }
            edges.extend([(strand.edge.from.0, exit_node), (exit_node, gate_node)]);
            if gains.shared[gate].exits.last() != Some(&number) {
                gains.shared[gate].exits.push(number);
            }
        }
    }

    let node_count = first_gate + gains.shared.len();
    let size_at = |node| retention.symbol_at(node).map(|symbol| retention.own(symbol));
    let mut retained: Vec<Size> = (0..node_count as u32)
        .map(|node| size_at(node).unwrap_or_default())
        .collect();
    Dominators::new(&Digraph::new(node_count, edges), retention.start).accumulate(&mut retained);

    gains.of_exits = retained[first_exit..first_gate].to_vec();
    for (shared, &frees) in gains.shared.iter_mut().zip(&retained[first_gate..]) {
        shared.frees = frees;
    }
    gains
        .shared
        .retain(|shared| shared.exits.len() > 1 && shared.frees.symbols > 0);
    gains
}

/// For each edge of the retention graph, whether all the references that it stands for are in exits.
fn covered_edges(retention: &RetentionGraph, exits: &[Exit]) -> Vec<bool> {
    let mut covered = HashMap::<u32, u32>::default();
    for strand in exits.iter().flat_map(|exit| &exit.strands) {
        *covered.entry(strand.index).or_default() += strand.count;
    }
    let mut is_covered = vec![false; retention.digraph.edge_count()];
    for (index, count) in covered {
        is_covered[index as usize] = retention
            .bundle(index)
            .is_some_and(|bundle| bundle.count == count);
    }
    is_covered
}
