//! Collecting: which symbols and types survive under a set of rules. It never sees the input's format.
//!
//! `global_dce` follows `GlobalDCEPass::run` in LLVM's GlobalDCE.cpp. `globalopt` is the other pass.

mod address;
mod comdats;
mod constructors;
mod edges;
mod globalopt;
mod internalize;
mod leftovers;
mod mark;
mod outcome;
mod type_finder;
mod vtables;

pub use address::constant_address;
pub use edges::{Passage, Use, UseKind, Uses};
pub use leftovers::{Leftover, Leftovers};
pub use outcome::*;
pub use type_finder::hiding_rule;
pub use vtables::{SlotId, VirtualCall, function_in_slot};

use crate::diagnostic::Result;
use crate::llvm::ir::{Module, SymbolId};
use crate::rules::{Rule, RuleSet};
use comdats::Comdats;
use internalize::Roots;
use mark::Marker;
use vtables::Vtables;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    pub rules: RuleSet,
    pub pass: Pass,
    /// For the whole-program view: the symbols that internalize leaves visible.
    pub keep: Option<Vec<SymbolId>>,
    /// Whether `keep` is a linker's, so that internalizing is that of link-time optimisation.
    pub is_for_linker: bool,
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
pub fn collect(module: &Module, settings: &Settings) -> Result<Outcome> {
    let rules = settings.rules;
    let mut edges = Uses::new(module, rules, &settings.cuts);
    let comdats = Comdats::new(module, rules);
    let roots = Roots::new(module, &comdats, settings);
    if rules.has(Rule::Comdat) {
        edges.comdats = comdats;
    }

    let mut marker = Marker::new(module);
    for (symbol, &reason) in roots.reasons.entries() {
        if let Some(reason) = reason {
            marker.mark(symbol, Mark::Root(reason));
        }
    }
    let removed = match settings.pass {
        Pass::GlobalDce => global_dce(module, &mut edges, &mut marker)?,
        Pass::GlobalOpt => globalopt::run(module, &mut edges, &roots, &mut marker)?,
    };

    let Marker { marks, order, .. } = marker;
    if Leftovers::need_all_bodies(module, &marks) {
        module.read_all_bodies()?;
    }
    let types = type_finder::find(module, &edges, &marks, &order);
    let mut events: Vec<Event> = order.into_iter().map(Event::Marked).collect();
    events.extend(removed.into_iter().map(Event::Freed));
    Ok(Outcome {
        marks,
        types,
        events,
        edges,
        internalized: roots.internalized,
        kept_without_root: roots.kept_without_root,
    })
}

/// Removes the survivors that a linker removes after the pass, and finds the types of what is left.
pub fn sweep_further(module: &Module, outcome: &mut Outcome, stays: impl Fn(SymbolId) -> bool) -> Result<()> {
    let mut order = Vec::new();
    let mut has_removed = false;
    for &event in &outcome.events {
        match event {
            Event::Marked(symbol) if stays(symbol) => order.push(symbol),
            Event::Marked(symbol) => {
                outcome.marks[symbol] = Mark::Removed;
                has_removed = true;
            }
            Event::Freed(_) => {}
        }
    }
    if !has_removed {
        return Ok(());
    }
    if Leftovers::need_all_bodies(module, &outcome.marks) {
        module.read_all_bodies()?;
    }
    outcome.types = type_finder::find(module, &outcome.edges, &outcome.marks, &order);
    Ok(())
}

/// Marks from the roots, and returns what is swept.
fn global_dce(module: &Module, edges: &mut Uses, marker: &mut Marker) -> Result<Vec<SymbolId>> {
    if edges.rules.has(Rule::EmptyCtors) {
        edges.constructors = constructors::prune(module, edges.rules)?;
    }
    if edges.rules.has(Rule::Vfe) {
        edges.vtables = Vtables::new(module, edges.rules)?;
    }
    marker.spread(module, edges)?;
    let is_swept = |&symbol: &SymbolId| !marker.marks[symbol].is_alive();
    Ok(module.symbols.ids().filter(is_swept).collect())
}
