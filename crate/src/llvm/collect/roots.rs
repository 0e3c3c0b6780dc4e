//! Roots by linkage, and internalize, which takes most of them away.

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
}

pub(super) fn find(graph: &Module, comdats: &Comdats, rules: RuleSet, keep: Option<&[SymbolId]>) -> Roots {
    let by_linkage = |symbol: &Symbol| {
        let is_defined = !symbol.flags.intersects(Flags::DECLARATION | Flags::UNLINKED);
        (is_defined && !symbol.linkage.is_discardable()).then_some(RootReason::Linkage)
    };
    let mut roots = Roots {
        reasons: graph.symbols.iter().map(by_linkage).collect(),
        internalized: Table::filled(false, graph.symbols.len()),
    };
    let Some(keep) = keep else { return roots };
    for (symbol, preserved) in preserved(graph, comdats, rules, keep).entries() {
        roots.internalized[symbol] = preserved.is_none() && !graph.symbols[symbol].linkage.is_local();
        // Preserving is not rooting: a kept `linkonce_odr` symbol still goes if nothing uses it.
        roots.reasons[symbol] = roots.reasons[symbol].and(preserved.map(RootReason::Preserved));
    }
    roots
}

fn preserved(
    graph: &Module,
    comdats: &Comdats,
    rules: RuleSet,
    keep: &[SymbolId],
) -> Table<SymbolId, Option<Preserved>> {
    let mut reasons: Table<SymbolId, _> = graph.symbols.iter().map(preserved_by_itself).collect();
    for &symbol in keep
        .iter()
        .filter(|&&symbol| !graph.symbols[symbol].linkage.is_local())
    {
        reasons[symbol] = Some(Preserved::Kept);
    }

    let mut protectors = HashMap::<ComdatId, SymbolId>::default();
    for (symbol, _) in reasons.entries().filter(|(_, reason)| reason.is_some()) {
        if let Some(comdat) = comdats.of(symbol) {
            protectors.entry(comdat).or_insert(symbol);
        }
    }
    for (&comdat, &protector) in &protectors {
        for &member in comdats.members(comdat) {
            reasons[member].get_or_insert(Preserved::ComdatWith(protector));
        }
    }

    // LLVM settles comdats before it looks at these names, so they protect no member.
    let used = graph
        .listed_in("llvm.used")
        .filter(|_| rules.has(Rule::PreserveUsed));
    let special = special_names(graph, rules).filter_map(|name| graph.special_symbol(name));
    let by_name = used
        .map(|symbol| (symbol, Preserved::Used))
        .chain(special.map(|s| (s, Preserved::SpecialName)));
    for (symbol, reason) in by_name.filter(|&(symbol, _)| comdats.of(symbol).is_none()) {
        reasons[symbol].get_or_insert(reason);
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
    } else {
        (symbol.kind == SymbolKind::Ifunc).then_some(Preserved::Ifunc)
    }
}

fn special_names(graph: &Module, rules: RuleSet) -> impl Iterator<Item = &'static str> {
    let guard = if graph.triple.contains("-aix") {
        "__ssp_canary_word"
    } else {
        "__stack_chk_guard"
    };
    let runtime = [
        (guard, rules.has(Rule::PreserveStackGuard)),
        ("__stack_chk_fail", rules.has(Rule::PreserveStackCheckFail)),
        (
            "__llvm_rpc_client",
            rules.has(Rule::PreserveRpcClient) && graph.triple.starts_with("nvptx"),
        ),
    ];
    LISTS.into_iter().chain(
        runtime
            .into_iter()
            .filter(|&(_, applies)| applies)
            .map(|(name, _)| name),
    )
}
