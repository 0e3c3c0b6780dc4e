//! What a sweep does to the constants in metadata.
//!
//! Follows the end of `GlobalDCEPass::run`, `Constant::removeDeadConstantUsers` in LLVM's Constants.cpp, and
//! `ValueAsMetadata::handleDeletion` and `ReplaceableMetadataImpl::SalvageDebugInfo` in Metadata.cpp.

use super::Mark;
use crate::base::Table;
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

/// A constant has the last of the states that its parts give it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ConstantState {
    Survives,
    /// Deleted outright, like a global.
    Deleted,
    /// Dropped as a dead user of a global, which newer versions salvage.
    Unused,
}

#[derive(Debug)]
pub struct Leftovers {
    states: Table<ConstantId, ConstantState>,
    rules: RuleSet,
}

impl Leftovers {
    /// Whether the answer can depend on function bodies that have not been read.
    pub(super) fn need_all_bodies(module: &Module, marks: &Table<SymbolId, Mark>) -> bool {
        if module.all_bodies().is_some() {
            return false;
        }
        let can_lose_a_type = |id: ConstantId| {
            let constant = &module.constants[id];
            constant.is_compound() && constant.holds_struct
        };
        if module.metadata.holds_struct() {
            for (node, _) in module.metadata.entries() {
                for &operand in module.metadata.operands(node) {
                    if let Operand::Constant(constant) = operand
                        && can_lose_a_type(constant)
                    {
                        return true;
                    }
                }
            }
        }
        for (symbol, mark) in marks.entries() {
            if !mark.is_alive() {
                continue;
            }
            for (_, reference) in module.references_of(symbol) {
                if reference.kind.is_metadata()
                    && let Target::Constant(constant) = reference.target()
                    && can_lose_a_type(constant)
                {
                    return true;
                }
            }
        }
        false
    }

    pub fn new(module: &Module, marks: &Table<SymbolId, Mark>, rules: RuleSet) -> Self {
        let constants = &module.constants;
        let sweeps = rules.has(Rule::SweepMetadataConstants);
        let mut states = Table::filled(ConstantState::Survives, constants.count());
        // Another thread may decode a body meanwhile, so this comes second and covers at least those constants.
        let is_used = used_by(module, |_| true);
        if sweeps {
            for initializer in deleted_initializers(module, marks) {
                states[initializer] = ConstantState::Deleted;
            }
        }
        let is_removed_global = |id: ConstantId| match constants[id].form {
            Form::Global(symbol) => !marks[symbol].is_alive(),
            _ => false,
        };
        // A constant's operands come before it.
        for id in states.ids() {
            let constant = &constants[id];
            if is_removed_global(id) {
                states[id] = ConstantState::Deleted;
            } else if sweeps && constant.is_compound() && constant.holds_global && !is_used[id] {
                states[id] = ConstantState::Unused;
            } else if states[id] == ConstantState::Survives {
                for &part in constants.operands(id) {
                    let by_part = if is_removed_global(part) {
                        ConstantState::Unused
                    } else {
                        states[part]
                    };
                    states[id] = states[id].max(by_part);
                }
            }
        }
        Self { states, rules }
    }

    pub fn get(&self, constant: ConstantId, place: Place) -> Leftover {
        let has = |rule| self.rules.has(rule);
        let keeps_type = match (self.states[constant], place) {
            (ConstantState::Survives, _) => return Leftover::Itself,
            (_, Place::ArgList) => true,
            (ConstantState::Unused, _) if has(Rule::SalvageEverywhere) => true,
            (_, Place::DebugValue) => has(Rule::SalvageDebugValues),
            (ConstantState::Unused, Place::DebugField) => has(Rule::SalvageDebugFields),
            (ConstantState::Unused, Place::Argument) => has(Rule::SalvageMetadataArguments),
            _ => false,
        };
        if keeps_type {
            Leftover::ItsType
        } else {
            Leftover::Nothing
        }
    }
}

/// The initializers that go with their variables. That is the sweep's first step, when the bodies of dead functions
/// still hold their constants.
fn deleted_initializers(module: &Module, marks: &Table<SymbolId, Mark>) -> Vec<ConstantId> {
    let is_removed_variable =
        |symbol: SymbolId| module.symbols[symbol].kind == SymbolKind::Variable && !marks[symbol].is_alive();
    let is_still_used = used_by(module, |symbol| !is_removed_variable(symbol));
    let mut deleted = Vec::new();
    for (id, symbol) in module.symbols.entries() {
        if is_removed_variable(id)
            && let Some(initializer) = symbol.value
            && module.constants[initializer].is_compound()
            && !is_still_used[initializer]
        {
            deleted.push(initializer);
        }
    }
    deleted
}

/// The constants that the chosen symbols use outside metadata, directly or as part of a larger one.
fn used_by(module: &Module, is_chosen: impl Fn(SymbolId) -> bool) -> Table<ConstantId, bool> {
    let mut is_used = Table::filled(false, module.constants.count());
    for (id, symbol) in module.symbols.entries() {
        if !is_chosen(id) || symbol.flags.contains(Flags::UNLINKED) {
            continue;
        }
        for (_, reference) in module.references_of(id) {
            if let Target::Constant(constant) = reference.target()
                && !reference.kind.is_metadata()
            {
                *is_used.slot(constant) = true;
            }
        }
    }
    for constant in is_used.ids().rev() {
        if is_used[constant] {
            for &operand in module.constants.operands(constant) {
                is_used[operand] = true;
            }
        }
    }
    is_used
}
