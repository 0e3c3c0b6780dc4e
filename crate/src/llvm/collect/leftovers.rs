//! What a sweep does to the constants in metadata.

use super::Mark;
use crate::base::{Id, Table};
use crate::llvm::ir::{ConstantId, Flags, Form, Module, Operand, Place, SymbolId, SymbolKind, Target};
use crate::rules::{Rule, RuleSet};

/// What is in a constant's place after the sweep.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Leftover {
    Itself,
    /// `undef` or `poison` of the constant's type.
    ItsType,
    Nothing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Destiny {
    Survives,
    /// Deleted outright, like a global.
    Deleted,
    /// Dropped as a dead user of a global, which newer versions salvage.
    Unused,
}

#[derive(Debug)]
pub struct Leftovers {
    destinies: Table<ConstantId, Destiny>,
    rules: RuleSet,
}

impl Leftovers {
    /// Whether the answer can depend on function bodies that marking did not reach.
    pub(super) fn need_all_bodies(graph: &Module, marks: &Table<SymbolId, Mark>) -> bool {
        let is_fragile = |constant: ConstantId| {
            graph.constants[constant].is_compound() && graph.constants[constant].holds_struct
        };
        let nodes = graph
            .metadata
            .entries()
            .take_while(|_| graph.metadata.holds_struct());
        let mut in_nodes = nodes.flat_map(|(node, _)| graph.metadata.operands(node));
        let mut in_live_code = marks
            .ids()
            .filter(|&s| marks[s].is_alive())
            .flat_map(|s| graph.references_of(s));
        in_nodes.any(|&operand| matches!(operand, Operand::Constant(constant) if is_fragile(constant)))
            || in_live_code.any(|(_, reference)| {
                reference.kind.is_metadata()
                    && matches!(reference.target(), Target::Constant(constant) if is_fragile(constant))
            })
    }

    pub fn new(graph: &Module, marks: &Table<SymbolId, Mark>, rules: RuleSet) -> Self {
        let constants = &graph.constants;
        let sweeps = rules.has(Rule::SweepMetadataConstants);
        let is_removed_variable =
            |s: SymbolId| graph.symbols[s].kind == SymbolKind::Variable && !marks[s].is_alive();
        let used = used_by(graph, |_| true);
        // Initializers go first, while the bodies of dead functions still hold their constants.
        let still_used = used_by(graph, |symbol| !is_removed_variable(symbol));

        let mut destinies = Table::filled(Destiny::Survives, constants.count());
        let initializers = graph
            .symbols
            .ids()
            .filter(|&s| is_removed_variable(s))
            .filter_map(|s| graph.symbols[s].value);
        for initializer in initializers.filter(|&constant| sweeps && constants[constant].is_compound()) {
            if !still_used[initializer] {
                destinies[initializer] = Destiny::Deleted;
            }
        }
        for id in destinies.ids() {
            let constant = &constants[id];
            let parts = constants
                .operands(id)
                .iter()
                .map(|&part| match constants[part].form {
                    Form::Global(symbol) if !marks[symbol].is_alive() => Destiny::Unused,
                    _ => destinies[part],
                });
            destinies[id] = match constant.form {
                Form::Global(symbol) if !marks[symbol].is_alive() => Destiny::Deleted,
                _ if sweeps
                    && constant.is_compound()
                    && constant.holds_global
                    && used.get(id.index()) != Some(&true) =>
                {
                    Destiny::Unused
                }
                _ if destinies[id] == Destiny::Deleted => Destiny::Deleted,
                _ => parts.max().unwrap_or(Destiny::Survives),
            };
        }
        Self { destinies, rules }
    }

    pub fn get(&self, constant: ConstantId, place: Place) -> Leftover {
        let has = |rule| self.rules.has(rule);
        let keeps_type = match (self.destinies[constant], place) {
            (Destiny::Survives, _) => return Leftover::Itself,
            (_, Place::ArgList) => true,
            (Destiny::Unused, _) if has(Rule::SalvageEverywhere) => true,
            (_, Place::DebugValue) => has(Rule::SalvageDebugValues),
            (Destiny::Unused, Place::DebugField) => has(Rule::SalvageDebugFields),
            (Destiny::Unused, Place::Argument) => has(Rule::SalvageMetadataArguments),
            _ => false,
        };
        if keeps_type {
            Leftover::ItsType
        } else {
            Leftover::Nothing
        }
    }
}

/// The constants that the chosen symbols use outside metadata, directly or as part of a larger one.
fn used_by(graph: &Module, is_chosen: impl Fn(SymbolId) -> bool) -> Table<ConstantId, bool> {
    let mut used = Table::filled(false, graph.constants.count());
    let counts = |&s: &SymbolId| is_chosen(s) && !graph.symbols[s].flags.contains(Flags::UNLINKED);
    for (_, reference) in graph
        .symbols
        .ids()
        .filter(counts)
        .flat_map(|s| graph.references_of(s))
    {
        if let Target::Constant(constant) = reference.target() {
            *used.slot(constant) |= !reference.kind.is_metadata();
        }
    }
    for constant in used.ids().rev() {
        if used[constant] {
            graph
                .constants
                .operands(constant)
                .iter()
                .for_each(|&operand| used[operand] = true);
        }
    }
    used
}
