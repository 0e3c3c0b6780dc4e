//! A local alias gives way to its target: `OptimizeGlobalAliases` in LLVM's GlobalOpt.cpp.
//!
//! The pass also hands the name of a visible alias to a local target. That frees nothing, so both count as alive.

use foldhash::{HashMap, HashSet};

use super::rewrites::Erasure;
use crate::llvm::collect::internalize::Roots;
use crate::llvm::collect::{Elimination, Use, UseKind, Uses};
use crate::llvm::ir::{Flags, Linkage, Module, SymbolId, SymbolKind};

/// Sends each use of an alias that resolves to its target, which leaves the alias unused.
pub(super) fn resolve(module: &Module, edges: &mut Uses, roots: &Roots) {
    let targets = final_targets(direct_targets(module, edges, roots));
    if targets.is_empty() {
        return;
    }
    for holder in module.symbols.ids() {
        let uses: Vec<Use> = edges.followed(module, holder).collect();
        for edge in uses {
            if let UseKind::Reference(reference) = edge.cause
                && let Some(&target) = targets.get(&edge.to)
            {
                let erasure = Erasure {
                    holder,
                    eliminated: edge.to,
                    elimination: Elimination::AliasResolved(target),
                };
                edges.rewrites.erase(reference, erasure);
                edges.rewrites.replace(holder, reference, target);
            }
        }
    }
    edges.rewrites.alias_targets = targets;
}

/// For each alias that resolves, the symbol that it names.
fn direct_targets(module: &Module, edges: &Uses, roots: &Roots) -> HashMap<SymbolId, SymbolId> {
    let mut listed: HashSet<SymbolId> = module.listed_in("llvm.used").collect();
    listed.extend(module.listed_in("llvm.compiler.used"));
    let mut targets = HashMap::default();
    for (alias, symbol) in module.symbols.entries() {
        if symbol.kind != SymbolKind::Alias || !roots.is_local(module, alias) || listed.contains(&alias) {
            continue;
        }
        let aliasee = symbol
            .value
            .map(|value| module.constants.strip_pointer_casts(value));
        let Some(target) = aliasee.and_then(|aliasee| module.constants.as_global(aliasee)) else {
            continue;
        };
        let is_followed = edges.followed(module, alias).any(|edge| edge.to == target);
        if is_followed && is_module_local(module, roots, target) {
            targets.insert(alias, target);
        }
    }
    targets
}

/// Whether neither the linker nor the loader can put another definition in a symbol's place.
fn is_module_local(module: &Module, roots: &Roots, id: SymbolId) -> bool {
    if roots.is_local(module, id) {
        return true;
    }
    let symbol = &module.symbols[id];
    let is_interposable = matches!(
        symbol.linkage,
        Linkage::Weak | Linkage::LinkOnce | Linkage::Common | Linkage::ExternWeak
    );
    let is_dso_local = symbol
        .flags
        .intersects(Flags::DSO_LOCAL | Flags::HIDDEN | Flags::PROTECTED);
    is_dso_local && !is_interposable
}

/// Follows chains of aliases to their ends. An alias that leads into a cycle, which LLVM refuses, is left out.
fn final_targets(mut direct: HashMap<SymbolId, SymbolId>) -> HashMap<SymbolId, SymbolId> {
    let aliases: HashSet<SymbolId> = direct.keys().copied().collect();
    let mut targets = HashMap::default();
    for &first in &aliases {
        let mut chain = Vec::new();
        let mut end = first;
        while let Some(next) = direct.remove(&end) {
            chain.push(end);
            end = next;
        }
        let target = targets.get(&end).copied().unwrap_or(end);
        if aliases.contains(&target) {
            continue;
        }
        for alias in chain {
            targets.insert(alias, target);
        }
    }
    targets
}
