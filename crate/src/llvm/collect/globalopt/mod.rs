//! GlobalOpt's deletion, which counts uses instead of marking: `optimizeGlobalsInModule` in LLVM's GlobalOpt.cpp.
//!
//! Three of the pass's rewrites are followed too. It has more, such as scalar replacement and the evaluation of
//! constructors, so what is deleted here is a lower bound. Where a fact is missing, the symbol stays.

mod aliases;
mod deletion;
mod global_status;
mod rewrites;

pub(super) use rewrites::Rewrites;

use super::internalize::Roots;
use super::mark::Marker;
use super::{Mark, RootReason, Spared, Uses};
use crate::base::Table;
use crate::diagnostic::Result;
use crate::llvm::ir::{Flags, Module, SymbolId, SymbolKind};
use crate::rules::Rule;
use deletion::Deletion;

/// Marks what the pass leaves, and returns what it deletes, in order.
pub(super) fn run(
    module: &Module,
    edges: &mut Uses,
    roots: &Roots,
    marker: &mut Marker,
) -> Result<Vec<SymbolId>> {
    module.read_all_bodies()?;
    // A block address is a use in every version; only GlobalDCE lets go of it.
    edges.rules = edges.rules.with(Rule::BlockAddress, true);
    if edges.rules.has(Rule::GlobalOptAliases) {
        aliases::resolve(module, edges, roots);
    }
    let deletion = Deletion::run(module, edges, roots);
    let stays = |symbol: SymbolId| !deletion.is_deleted[symbol];
    edges.rewrites.restrict_to(stays);
    edges.comdats = edges.comdats.restricted_to(module, stays);

    marker.spread(module, edges)?;
    let is_spared = |symbol| stays(symbol) && !marker.marks[symbol].is_alive();
    for id in users_first(module, edges, is_spared) {
        let symbol = &module.symbols[id];
        let mark = if symbol.flags.contains(Flags::NAKED) {
            Mark::Root(RootReason::Naked)
        } else if symbol.kind == SymbolKind::Ifunc && !edges.rules.has(Rule::GlobalOptIfuncs) {
            Mark::Spared(Spared::Ifunc)
        } else if deletion.use_counts[id] == 0 {
            Mark::Spared(Spared::Comdat)
        } else {
            Mark::Spared(Spared::Cycle)
        };
        marker.mark(id, mark);
        marker.spread(module, edges)?;
    }
    Ok(deletion.order)
}

/// The chosen symbols in reverse postorder, so that a dead cycle comes before what it holds.
fn users_first(module: &Module, edges: &Uses, is_chosen: impl Fn(SymbolId) -> bool) -> Vec<SymbolId> {
    enum Step {
        Enter(SymbolId),
        Leave(SymbolId),
    }
    let mut is_entered = Table::filled(false, module.symbols.len());
    let mut pending: Vec<Step> = module.symbols.ids().rev().map(Step::Enter).collect();
    let mut order = Vec::new();
    while let Some(step) = pending.pop() {
        match step {
            Step::Enter(symbol) if is_chosen(symbol) && !is_entered[symbol] => {
                is_entered[symbol] = true;
                pending.push(Step::Leave(symbol));
                for edge in edges.followed(module, symbol) {
                    pending.push(Step::Enter(edge.to));
                }
            }
            Step::Enter(_) => {}
            Step::Leave(symbol) => order.push(symbol),
        }
    }
    order.reverse();
    order
}
