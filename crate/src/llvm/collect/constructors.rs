//! GlobalDCE's first step: constructors that do nothing leave `llvm.global_ctors`.
//!
//! Mirrors `optimizeGlobalCtorsList` in LLVM's CtorUtils.cpp, and `isEmptyFunction` in GlobalDCE.cpp.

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

struct Constructor {
    entry: ConstantId,
    /// `None` for a null entry.
    function: Option<SymbolId>,
}

/// `None` if the list stays as it is.
pub(super) fn prune(module: &Module, rules: RuleSet) -> Result<Option<PrunedConstructors>> {
    let Some(list) = module.special_symbol("llvm.global_ctors") else {
        return Ok(None);
    };
    let Some(constructors) = constructors(module, list, rules) else {
        return Ok(None);
    };
    let mut entries = Vec::new();
    for constructor in constructors {
        let stays = match constructor.function {
            Some(function) => !is_empty(module, function, rules)?,
            None => true,
        };
        entries.push((constructor.entry, stays));
    }
    if entries.iter().all(|&(_, stays)| stays) {
        return Ok(None);
    }
    let mut pruned = PrunedConstructors {
        list,
        entries,
        still_mentioned: HashSet::default(),
    };
    pruned.still_mentioned = globals_in(module, pruned.kept().collect());
    Ok(Some(pruned))
}

/// `None` if LLVM's `findGlobalCtors` refuses the list, for which one odd entry is enough.
fn constructors(module: &Module, list: SymbolId, rules: RuleSet) -> Option<Vec<Constructor>> {
    let list = &module.symbols[list];
    if list.flags.contains(Flags::EXTERNALLY_INITIALIZED) {
        return None;
    }
    let entries = module.constants.operands(list.value?);
    entries
        .iter()
        .map(|&entry| constructor(module, entry, rules))
        .collect()
}

fn constructor(module: &Module, entry: ConstantId, rules: RuleSet) -> Option<Constructor> {
    let constants = &module.constants;
    let (priority, function) = match *constants.operands(entry) {
        [priority, function, ..] if constants[function].form != Form::Zero => (priority, function),
        _ => {
            return Some(Constructor {
                entry,
                function: None,
            });
        }
    };
    let function = constants.as_global(function)?;
    let symbol = &module.symbols[function];
    // A signature's first child is its return type.
    let has_parameters = symbol
        .value_type
        .is_some_and(|signature| module.types.children(signature).len() != 1);
    if symbol.kind != SymbolKind::Function || has_parameters {
        return None;
    }
    let has_default_priority = constants.unsigned(&module.types, priority) == Some(DEFAULT_PRIORITY);
    if !has_default_priority && !rules.has(Rule::CtorAnyPriority) {
        return None;
    }
    Some(Constructor {
        entry,
        function: Some(function),
    })
}

fn is_empty(module: &Module, function: SymbolId, rules: RuleSet) -> Result<bool> {
    let Some(code) = module.read_body(function)? else {
        return Ok(false);
    };
    Ok(match code.start {
        BodyStart::RetVoid => true,
        BodyStart::PseudoProbesThenRetVoid => rules.has(Rule::CtorPseudoProbes),
        BodyStart::Other => false,
    })
}

fn globals_in(module: &Module, mut pending: Vec<ConstantId>) -> HashSet<SymbolId> {
    let mut globals = HashSet::default();
    let mut seen = HashSet::default();
    while let Some(constant) = pending.pop() {
        if let Some(symbol) = module.constants.as_global(constant) {
            globals.insert(symbol);
        } else if seen.insert(constant) {
            pending.extend(module.constants.operands(constant));
        }
    }
    globals
}
