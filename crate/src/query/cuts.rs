//! Which references to remove.

use std::cmp::Reverse;

use foldhash::HashSet;

use super::digraph::min_cut;
use super::{Analysis, Bundle, RetentionGraph, least};
use crate::base::Id;
use crate::liveness::{GroupId, ItemId, Measure, Size};

/// To remove all references from one symbol to another.
pub struct Proposal {
    pub bundle: Bundle,
    /// By this cut alone.
    pub frees: Size,
}

pub enum Plan {
    Cut {
        proposals: Vec<Proposal>,
        frees: Size,
    },
    /// These roots are among the symbols to free, or keep one through a group.
    Blocked(Vec<ItemId>),
}

/// The single cuts that free most.
pub fn best(analysis: &Analysis, limit: usize, measure: Measure) -> Vec<Proposal> {
    let retention = analysis.retention();
    let mut ranked = Vec::new();
    for symbol in analysis.counts().symbols() {
        if let Some(retained) = retention.retained(symbol)
            && let Some(entry) = retention.dominators().only_entry(&retention.digraph, symbol.0)
            && retention.cuttable_bundle(entry).is_some()
        {
            ranked.push((Reverse(retained.rank(measure)), entry));
        }
    }
    let best = least(ranked, limit).into_iter();
    best.filter_map(|(_, entry)| propose(retention, entry)).collect()
}

/// The fewest cuts that free all of `symbols`.
pub fn freeing(analysis: &Analysis, symbols: &[ItemId], measure: Measure) -> Plan {
    let retention = analysis.retention();
    let digraph = &retention.digraph;
    let mut is_goal = vec![false; digraph.node_count()];
    for symbol in symbols {
        is_goal[symbol.index()] = true;
    }
    let indexes = 0..digraph.edge_count() as u32;
    let is_cuttable: Vec<bool> = indexes
        .map(|index| retention.cuttable_bundle(index).is_some())
        .collect();

    let Some(cut) = min_cut(digraph, retention.start, &is_goal, &is_cuttable) else {
        return Plan::Blocked(blocking_roots(analysis, &is_goal));
    };
    let still_reached = digraph.reachable(retention.start, |index| cut.binary_search(&index).is_err());
    let mut proposals: Vec<Proposal> = cut
        .iter()
        .filter_map(|&index| propose(retention, index))
        .collect();
    proposals.sort_by_key(|proposal| Reverse(proposal.frees.rank(measure)));
    Plan::Cut {
        proposals,
        frees: retention.outside(&still_reached),
    }
}

fn blocking_roots(analysis: &Analysis, is_goal: &[bool]) -> Vec<ItemId> {
    let groups = analysis.groups();
    let mut with_goal = HashSet::<GroupId>::default();
    for (id, group) in groups.all.entries() {
        if group.members.iter().any(|member| is_goal[member.index()]) {
            with_goal.insert(id);
        }
    }
    let mut roots = Vec::new();
    for symbol in analysis.counts().symbols() {
        let holds_goal = groups
            .held_by(symbol)
            .iter()
            .any(|(group, _)| with_goal.contains(group));
        if (is_goal[symbol.index()] || holds_goal) && analysis.liveness.root_reason(symbol).is_some() {
            roots.push(symbol);
        }
    }
    roots
}

fn propose(retention: &RetentionGraph, entry: u32) -> Option<Proposal> {
    let bundle = retention.cuttable_bundle(entry)?;
    let target = bundle.edge.to;
    let mut frees = Size::default();
    if retention.dominators().only_entry(&retention.digraph, target.0) == Some(entry) {
        frees = retention.retained(target).unwrap_or_default();
    }
    Some(Proposal { bundle, frees })
}
