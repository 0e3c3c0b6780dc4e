//! Collecting: which symbols and types survive under a set of rules. It never sees the input's format.

mod comdats;
mod constructors;
mod edges;
mod globalopt;
mod leftovers;
mod mark;
mod outcome;
mod roots;
mod types;
mod vtables;
mod zig;

pub use edges::{Passage, Use, UseKind, Uses};
pub use leftovers::{Leftover, Leftovers};
pub use outcome::*;
pub use types::hiding_rule;
pub use vtables::{VirtualCall, function_in_slot};
pub use zig::Sight;

use crate::diagnostic::Result;
use crate::llvm::ir::{Module, SymbolId};
use crate::rules::{Rule, RuleSet};
use comdats::Comdats;
use mark::Marker;
use vtables::Vtables;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    pub rules: RuleSet,
    pub pass: Pass,
    /// For the whole-program view: the symbols that internalize leaves visible.
    pub keep: Option<Vec<SymbolId>>,
    /// Pairs of symbols; every reference from the first to the second is masked.
    pub cuts: Vec<(SymbolId, SymbolId)>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Pass {
    #[default]
    GlobalDce,
    GlobalOpt,
}

/// Reads the function bodies that the answer depends on, which is why it can fail.
pub fn collect(graph: &Module, settings: &Settings) -> Result<Outcome> {
    if graph.is_value_tree() {
        return Ok(zig::collect(graph, settings));
    }
    let rules = settings.rules;
    let mut edges = Uses::new(graph, rules, &settings.cuts);
    let comdats = Comdats::new(graph, rules);
    let roots = roots::find(graph, &comdats, rules, settings.keep.as_deref());
    if rules.has(Rule::Comdat) {
        edges.comdats = comdats;
    }

    let mut marks = Marker::new(graph);
    for (symbol, reason) in roots.reasons.entries() {
        if let Some(reason) = *reason {
            marks.add_root(symbol, reason);
        }
    }
    let removed = match settings.pass {
        Pass::GlobalDce => global_dce(graph, &mut edges, &mut marks)?,
        Pass::GlobalOpt => globalopt::run(graph, &mut edges, &roots, &mut marks)?,
    };

    let Marker { marks, order, .. } = marks;
    if Leftovers::need_all_bodies(graph, &marks) {
        graph.read_all_bodies()?;
    }
    let types = types::find(graph, &edges, &marks, &order);
    let events = order
        .into_iter()
        .map(Event::Marked)
        .chain(removed.into_iter().map(Event::Freed))
        .collect();
    Ok(Outcome {
        marks,
        types,
        events,
        edges,
        internalized: roots.internalized,
    })
}

/// Marks from the roots, and returns what is swept.
fn global_dce(graph: &Module, edges: &mut Uses, marks: &mut Marker) -> Result<Vec<SymbolId>> {
    if edges.rules.has(Rule::EmptyCtors) {
        edges.constructors = constructors::prune(graph, edges.rules)?;
    }
    if edges.rules.has(Rule::Vfe) {
        edges.vtables = Vtables::new(graph, edges.rules)?;
    }
    marks.spread(graph, edges)?;
    Ok(graph
        .symbols
        .ids()
        .filter(|&symbol| !marks.marks[symbol].is_alive())
        .collect())
}
