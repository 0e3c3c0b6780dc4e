//! Roots by linkage, and internalize, which takes most of them away.
//!
//! Mirrors `InternalizePass::shouldPreserveGV` and `internalizeModule` in LLVM's Internalize.cpp, and for a linker
//! `LTO::runRegularLTO` in LTO.cpp.

use foldhash::HashMap;

use super::comdats::Comdats;
use super::{Preserved, RootReason, Settings};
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
    pub fn new(module: &Module, comdats: &Comdats, settings: &Settings) -> Self {
        let count = module.symbols.len();
        let Some(keep) = &settings.keep else {
            return Self {
                reasons: module.symbols.iter().map(root_by_linkage).collect(),
                internalized: Table::filled(false, count),
                kept_without_root: Vec::new(),
            };
        };
        let mut roots = Self {
            reasons: Table::with_capacity(count),
            internalized: Table::with_capacity(count),
            kept_without_root: Vec::new(),
        };
        let mut preserved = Table::with_capacity(count);
        // The symbols do not fit in the processor's cache, so they are walked once.
        for symbol in module.symbols.iter() {
            roots.reasons.push(root_by_linkage(symbol));
            roots.internalized.push(!symbol.linkage.is_local());
            preserved.push(preserved_by_itself(symbol));
        }
        if settings.is_for_linker {
            roots.make_weak(module, keep);
            preserve_for_linker(module, settings.rules, keep, &mut preserved);
        } else {
            preserve(module, comdats, settings.rules, keep, &mut preserved);
        }
        for (symbol, &preserved) in preserved.entries() {
            roots.internalized[symbol] &= preserved.is_none();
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

    /// A `linkonce` definition that the linker counts on becomes `weak`, and so a root.
    fn make_weak(&mut self, module: &Module, keep: &[SymbolId]) {
        for &id in keep {
            let symbol = &module.symbols[id];
            if symbol.linkage.is_link_once() && !symbol.flags.contains(Flags::UNLINKED) {
                self.reasons[id] = Some(RootReason::Linkage);
            }
        }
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

/// `reasons` starts with those of `preserved_by_itself`.
fn preserve(
    module: &Module,
    comdats: &Comdats,
    rules: RuleSet,
    keep: &[SymbolId],
    reasons: &mut Table<SymbolId, Option<Preserved>>,
) {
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
}

/// The linker has the last word, so neither a comdat nor an ifunc is spared.
fn preserve_for_linker(
    module: &Module,
    rules: RuleSet,
    keep: &[SymbolId],
    reasons: &mut Table<SymbolId, Option<Preserved>>,
) {
    for reason in reasons.iter_mut() {
        *reason =
            reason.filter(|reason| matches!(reason, Preserved::DefinedElsewhere | Preserved::DllExport));
    }
    for (symbol, reason) in preserved_by_name(module, rules) {
        reasons[symbol].get_or_insert(reason);
    }
    for &symbol in keep {
        if !module.symbols[symbol].linkage.is_local() {
            reasons[symbol].get_or_insert(Preserved::Kept);
        }
    }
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
