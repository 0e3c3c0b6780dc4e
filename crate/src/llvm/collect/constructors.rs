//! GlobalDCE's first step: constructors that do nothing leave `llvm.global_ctors`.

use foldhash::HashSet;

use crate::diagnostic::Result;
use crate::llvm::ir::{BodyStart, ConstantId, Flags, Form, Module, SymbolId, SymbolKind};
use crate::rules::{Rule, RuleSet};

const DEFAULT_PRIORITY: u64 = 65_535;

#[derive(Debug)]
pub struct PrunedConstructors {
    /// `llvm.global_ctors`.
    pub list: SymbolId,
    /// Each entry, and whether it stays.
    pub entries: Vec<(ConstantId, bool)>,
    still_mentioned: HashSet<SymbolId>,
}

impl PrunedConstructors {
    /// Whether `to` was mentioned by removed entries alone.
    #[inline]
    pub(super) fn drops(&self, from: SymbolId, to: SymbolId) -> bool {
        from == self.list && !self.still_mentioned.contains(&to)
    }

    pub fn kept(&self) -> impl Iterator<Item = ConstantId> {
        self.entries
            .iter()
            .filter(|(_, stays)| *stays)
            .map(|&(entry, _)| entry)
    }
}

/// `None` if the list stays as it is.
pub(super) fn prune(graph: &Module, rules: RuleSet) -> Result<Option<PrunedConstructors>> {
    let Some(list) = graph.special_symbol("llvm.global_ctors") else {
        return Ok(None);
    };
    let Some(constructors) = constructors(graph, list, rules) else {
        return Ok(None);
    };
    let mut entries = Vec::new();
    for (entry, function) in constructors {
        let is_empty = function.map_or(Ok(false), |function| is_empty(graph, function, rules))?;
        entries.push((entry, !is_empty));
    }
    if entries.iter().all(|&(_, stays)| stays) {
        return Ok(None);
    }
    let mut pruned = PrunedConstructors {
        list,
        entries,
        still_mentioned: HashSet::default(),
    };
    let (mut pending, mut seen): (Vec<_>, HashSet<_>) = (pruned.kept().collect(), HashSet::default());
    while let Some(constant) = pending.pop() {
        pruned.still_mentioned.extend(graph.constants.as_global(constant));
        pending.extend(
            graph
                .constants
                .operands(constant)
                .iter()
                .filter(|&&operand| seen.insert(operand)),
        );
    }
    Ok(Some(pruned))
}

/// Each entry with its function, or `None` if one entry makes LLVM leave the whole list alone.
fn constructors(
    graph: &Module,
    list: SymbolId,
    rules: RuleSet,
) -> Option<Vec<(ConstantId, Option<SymbolId>)>> {
    let list = &graph.symbols[list];
    if list.flags.contains(Flags::EXTERNALLY_INITIALIZED) {
        return None;
    }
    let constants = &graph.constants;
    let constructor = |&entry: &ConstantId| {
        let &[priority, function, ..] = constants.operands(entry) else {
            return Some((entry, None));
        };
        if constants[function].form == Form::Zero {
            return Some((entry, None));
        }
        let function = constants.as_global(function)?;
        let symbol = &graph.symbols[function];
        let takes_nothing = symbol
            .value_type
            .is_none_or(|signature| graph.types.children(signature).len() == 1);
        let priority_is_fine = rules.has(Rule::CtorAnyPriority)
            || constants.unsigned(&graph.types, priority) == Some(DEFAULT_PRIORITY);
        (symbol.kind == SymbolKind::Function && takes_nothing && priority_is_fine)
            .then_some((entry, Some(function)))
    };
    constants.operands(list.value?).iter().map(constructor).collect()
}

fn is_empty(graph: &Module, function: SymbolId, rules: RuleSet) -> Result<bool> {
    graph.read_body(function)?;
    Ok(graph.symbols[function]
        .code()
        .is_some_and(|code| match code.start {
            BodyStart::RetVoid => true,
            BodyStart::PseudoProbesThenRetVoid => rules.has(Rule::CtorPseudoProbes),
            BodyStart::Other => false,
        }))
}
