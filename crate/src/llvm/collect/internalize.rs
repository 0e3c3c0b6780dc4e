//! Roots by linkage, and internalize, which takes most of them away.
//!
//! Mirrors `InternalizePass::shouldPreserveGV` and `internalizeModule` in LLVM's Internalize.cpp.

use foldhash::HashMap;

use super::comdats::Comdats;
use super::{Preserved, RootReason};
use crate::base::Table;
use crate::llvm::ir::{ComdatId, Flags, Linkage, Module, Symbol, SymbolId, SymbolKind};
use crate::rules::{Rule, RuleSet};

const LISTS: [&str; 5] = [
    "llvm.used",
    "llvm.compiler.used",
    "llvm.global_ctors",
    "llvm.global_dtors",
    "llvm.global.annotations",
];

pub(super) struct Roots {
    pub reasons: Table<SymbolId, Option<RootReason>>,
    pub internalized: Table<SymbolId, bool>,
    pub kept_without_root: Vec<SymbolId>,
}

impl Roots {
    /// Without `keep`, nothing is internalized.
    pub fn new(module: &Module, comdats: &Comdats, rules: RuleSet, keep: Option<&[SymbolId]>) -> Self {
        let mut roots = Self {
            reasons: module.symbols.iter().map(root_by_linkage).collect(),
            internalized: Table::filled(false, module.symbols.len()),
            kept_without_root: Vec::new(),
        };
        let Some(keep) = keep else { return roots };
        for (symbol, &preserved) in preserved(module, comdats, rules, keep).entries() {
            roots.internalized[symbol] = preserved.is_none() && !module.symbols[symbol].linkage.is_local();
            // Preserving makes no root: it only lets a root stay one.
            if roots.reasons[symbol].is_some() {
                roots.reasons[symbol] = preserved.map(RootReason::Preserved);
            }
        }
        for &symbol in keep {
            if roots.reasons[symbol].is_none() && !module.symbols[symbol].is_declaration() {
                roots.kept_without_root.push(symbol);
            }
        }
        roots.kept_without_root.sort_unstable();
        roots.kept_without_root.dedup();
        roots
    }

    /// Whether a symbol is local by the time that the pass runs.
    pub fn is_local(&self, module: &Module, symbol: SymbolId) -> bool {
        module.symbols[symbol].linkage.is_local() || self.internalized[symbol]
    }
}

fn root_by_linkage(symbol: &Symbol) -> Option<RootReason> {
    if symbol.flags.intersects(Flags::DECLARATION | Flags::UNLINKED) || symbol.linkage.is_discardable() {
        return None;
    }
    Some(RootReason::Linkage)
}

fn preserved(
    module: &Module,
    comdats: &Comdats,
    rules: RuleSet,
    keep: &[SymbolId],
) -> Table<SymbolId, Option<Preserved>> {
    let mut reasons: Table<SymbolId, _> = module.symbols.iter().map(preserved_by_itself).collect();
    for &symbol in keep {
        if !module.symbols[symbol].linkage.is_local() {
            reasons[symbol] = Some(Preserved::Kept);
        }
    }

    let mut first_preserved = HashMap::<ComdatId, SymbolId>::default();
    for (symbol, reason) in reasons.entries() {
        if reason.is_some()
            && let Some(comdat) = comdats.of(symbol)
        {
            first_preserved.entry(comdat).or_insert(symbol);
        }
    }
    for (&comdat, &first) in &first_preserved {
        for &member in comdats.members(comdat) {
            reasons[member].get_or_insert(Preserved::ComdatWith(first));
        }
    }

    // LLVM settles comdats before it looks at these names, so they protect no member.
    for (symbol, reason) in preserved_by_name(module, rules) {
        if comdats.of(symbol).is_none() {
            reasons[symbol].get_or_insert(reason);
        }
    }
    reasons
}

fn preserved_by_itself(symbol: &Symbol) -> Option<Preserved> {
    if symbol.is_declaration() || symbol.linkage == Linkage::AvailableExternally {
        Some(Preserved::DefinedElsewhere)
    } else if symbol.flags.contains(Flags::DLL_EXPORT) {
        Some(Preserved::DllExport)
    } else if symbol.flags.contains(Flags::EXTERNALLY_INITIALIZED) {
        Some(Preserved::ExternallyInitialized)
    } else if symbol.kind == SymbolKind::Ifunc {
        Some(Preserved::Ifunc)
    } else {
        None
    }
}

/// What LLVM has in its set `AlwaysPreserved`.
fn preserved_by_name(module: &Module, rules: RuleSet) -> Vec<(SymbolId, Preserved)> {
    let mut preserved = Vec::new();
    if rules.has(Rule::PreserveUsed) {
        for symbol in module.listed_in("llvm.used") {
            preserved.push((symbol, Preserved::Used));
        }
    }
    for name in special_names(module, rules) {
        if let Some(symbol) = module.special_symbol(name) {
            preserved.push((symbol, Preserved::SpecialName));
        }
    }
    preserved
}

fn special_names(module: &Module, rules: RuleSet) -> Vec<&'static str> {
    let mut names = LISTS.to_vec();
    if rules.has(Rule::PreserveStackGuard) {
        if module.triple.contains("-aix") {
            names.push("__ssp_canary_word");
        } else {
            names.push("__stack_chk_guard");
        }
    }
    if rules.has(Rule::PreserveStackCheckFail) {
        names.push("__stack_chk_fail");
    }
    if rules.has(Rule::PreserveRpcClient) && module.triple.starts_with("nvptx") {
        names.push("__llvm_rpc_client");
    }
    names
}
