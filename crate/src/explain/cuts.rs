//! Which references to remove.

use std::cmp::Reverse;

use super::keeping::{Amount, Keeping};
use super::links::{Hop, Link};
use super::{Case, least};
use crate::llvm::ir::SymbolId;
use crate::query::digraph::min_cut;

/// All references from one symbol to another.
pub struct Proposal {
    pub hop: Hop,
    pub references: u32,
    /// By this cut alone.
    pub frees: Amount,
}

pub enum Plan {
    Cut {
        proposals: Vec<Proposal>,
        frees: Amount,
    },
    /// These roots are among the symbols to free, or share a comdat with one.
    Blocked(Vec<SymbolId>),
}

/// The single cuts that free most.
pub fn best(case: Case, limit: usize) -> Vec<Proposal> {
    let keeping = case.keeping();
    let entries = case.graph.symbols.ids().filter_map(|symbol| {
        let entry = keeping.dominators().only_entry(&keeping.network, symbol.0)?;
        keeping.references(entry)?;
        Some((Reverse(keeping.retained(symbol)?), entry))
    });
    least(entries.collect(), limit)
        .into_iter()
        .filter_map(|(_, entry)| propose(keeping, entry))
        .collect()
}

/// The fewest cuts that free all of `symbols`.
pub fn freeing(case: Case, symbols: &[SymbolId]) -> Plan {
    let keeping = case.keeping();
    let network = &keeping.network;
    let mut is_goal = vec![false; network.node_count()];
    symbols
        .iter()
        .for_each(|symbol| is_goal[symbol.0 as usize] = true);
    let cuttable: Vec<bool> = (0..network.edge_count() as u32)
        .map(|edge| keeping.references(edge).is_some())
        .collect();

    let Some(cut) = min_cut(network, keeping.start, &is_goal, &cuttable) else {
        let comdats = &case.outcome.edges.comdats;
        let held: foldhash::HashSet<_> = symbols.iter().filter_map(|&symbol| comdats.of(symbol)).collect();
        let blocks =
            |root: SymbolId| is_goal[root.0 as usize] || comdats.of(root).is_some_and(|c| held.contains(&c));
        return Plan::Blocked(
            case.graph
                .symbols
                .ids()
                .filter(|&root| case.is_root(root) && blocks(root))
                .collect(),
        );
    };
    let left = network.reachable(keeping.start, |edge| cut.binary_search(&edge).is_err());
    let mut proposals: Vec<_> = cut.iter().filter_map(|&edge| propose(keeping, edge)).collect();
    proposals.sort_by_key(|proposal| Reverse(proposal.frees));
    Plan::Cut {
        proposals,
        frees: keeping.outside(&left),
    }
}

fn propose(keeping: &Keeping, entry: u32) -> Option<Proposal> {
    let (Link { hop, count }, to) = (keeping.references(entry)?, keeping.network.target(entry));
    let is_only_entry = keeping.dominators().only_entry(&keeping.network, to) == Some(entry);
    let frees = keeping
        .retained(SymbolId(to))
        .filter(|_| is_only_entry)
        .unwrap_or_default();
    Some(Proposal {
        hop,
        references: count,
        frees,
    })
}
