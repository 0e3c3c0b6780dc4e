//! GlobalOpt's deletion, which counts uses instead of marking. The real pass also rewrites code and
//! may remove more, so this is a lower bound.

use super::mark::Marker;
use super::roots::Roots;
use super::{RootReason, Uses};
use crate::base::Table;
use crate::diagnostic::Result;
use crate::llvm::ir::{ComdatId, Flags, Module, SymbolId, SymbolKind};
use crate::rules::Rule;

/// Marker what the pass leaves, and returns what it deletes, in order.
pub(super) fn run(
    graph: &Module,
    edges: &mut Uses,
    roots: &Roots,
    marks: &mut Marker,
) -> Result<Vec<SymbolId>> {
    graph.read_all_bodies()?;
    // A block address is a use in every version; only GlobalDCE lets go of it.
    edges.rules = edges.rules.with(Rule::BlockAddress, true);
    let deleted = delete_unused(graph, edges, roots);
    let mut stays = Table::filled(true, graph.symbols.len());
    deleted.iter().for_each(|&symbol| stays[symbol] = false);
    edges.comdats = edges.comdats.restricted_to(graph, |symbol| stays[symbol]);

    marks.spread(graph, edges)?;
    for symbol in users_first(graph, edges, |symbol| {
        stays[symbol] && !marks.marks[symbol].is_alive()
    }) {
        let is_naked = graph.symbols[symbol].flags.contains(Flags::NAKED);
        marks.add_root(
            symbol,
            if is_naked {
                RootReason::Naked
            } else {
                RootReason::StillCounted
            },
        );
        marks.spread(graph, edges)?;
    }
    Ok(deleted)
}

fn delete_unused(graph: &Module, edges: &Uses, roots: &Roots) -> Vec<SymbolId> {
    let mut uses = Table::<SymbolId, u32>::filled(0, graph.symbols.len());
    graph
        .symbols
        .ids()
        .flat_map(|from| edges.followed(graph, from))
        .for_each(|edge| uses[edge.to] += 1);

    // What protects a comdat: each member that is used, and for good, a root or a leftover constant.
    let mut protections = Table::<ComdatId, u32>::filled(0, graph.comdats.len());
    let in_constants = graph
        .constants
        .entries()
        .flat_map(|(constant, _)| graph.constants.operands(constant));
    let in_constants = in_constants.filter_map(|&operand| graph.constants.as_global(operand));
    let used = graph.symbols.ids().filter(|&symbol| uses[symbol] > 0);
    let rooted = graph
        .symbols
        .ids()
        .filter(|&symbol| roots.reasons[symbol].is_some());
    for comdat in in_constants
        .chain(used)
        .chain(rooted)
        .filter_map(|symbol| edges.comdats.of(symbol))
    {
        protections[comdat] += 1;
    }

    let mut deleted = Vec::new();
    let mut is_deleted = Table::filled(false, graph.symbols.len());
    let mut candidates: Vec<SymbolId> = graph.symbols.ids().rev().collect();
    while let Some(id) = candidates.pop() {
        let symbol = &graph.symbols[id];
        let is_local = symbol.linkage.is_local() || roots.internalized[id];
        let is_protected = !is_local && edges.comdats.of(id).is_some_and(|comdat| protections[comdat] > 0);
        let is_exempt = symbol.flags.contains(Flags::NAKED)
            || (symbol.kind == SymbolKind::Ifunc && !edges.rules.has(Rule::GlobalOptIfuncs));
        let stays = uses[id] > 0 || roots.reasons[id].is_some() || is_protected || is_exempt;
        if is_deleted[id] || (stays && !symbol.flags.contains(Flags::UNLINKED)) {
            continue;
        }
        is_deleted[id] = true;
        deleted.push(id);
        for edge in edges.followed(graph, id) {
            uses[edge.to] -= 1;
            if uses[edge.to] > 0 {
                continue;
            }
            candidates.push(edge.to);
            if let Some(comdat) = edges.comdats.of(edge.to) {
                protections[comdat] -= 1;
                if protections[comdat] == 0 {
                    candidates.extend(edges.comdats.members(comdat));
                }
            }
        }
    }
    deleted
}

/// The chosen symbols in reverse postorder, so that a dead cycle comes before what it holds.
fn users_first(graph: &Module, edges: &Uses, is_chosen: impl Fn(SymbolId) -> bool) -> Vec<SymbolId> {
    let mut entered = Table::filled(false, graph.symbols.len());
    let mut pending: Vec<_> = graph.symbols.ids().rev().map(|symbol| (symbol, false)).collect();
    let mut order = Vec::new();
    while let Some((symbol, is_finished)) = pending.pop() {
        if is_finished {
            order.push(symbol);
        } else if is_chosen(symbol) && !std::mem::replace(&mut entered[symbol], true) {
            pending.push((symbol, true));
            pending.extend(edges.followed(graph, symbol).map(|edge| (edge.to, false)));
        }
    }
    order.reverse();
    order
}
