//! Symbols in a section of their own that only `llvm.compiler.used` keeps. The linker does not see that list.

use memchr::memmem;

use crate::base::Table;
use crate::liveness::{Collection, Finding, FindingKind, ItemId};
use crate::llvm::ir::SymbolId;
use crate::llvm::neutral::{LlvmCollection, symbol_id, symbol_item};

/// Sections that linkers keep by name, or that never reach a linker, or that belong to a compiler's own tools.
#[rustfmt::skip]
const SAFE_SECTION_PREFIXES: &[&str] = &[
    ".init", ".fini", ".preinit", ".ctors", ".dtors", ".jcr", ".note", ".comment", ".debug", ".CRT$", ".drectve",
    "llvm.", ".llvm", ".lprf", ".lcov", ".ASAN$", ".SCOV", "sanmd_", "asan_", "hwasan_",
];

/// The same for any part of a name, since Darwin's start with a segment.
#[rustfmt::skip]
const SAFE_SECTION_MARKS: &[&str] = &[
    "no_dead_strip", "live_support", "_init_func", "_term_func", "__objc_", "__swift", "__llvm", "__LLVM", "__asan",
    "__sancov",
];

pub fn weakly_used_sections(collection: &LlvmCollection) -> Vec<Finding> {
    let module = &*collection.module;
    let mut findings = Vec::new();
    let Some(list) = module.special_symbol("llvm.compiler.used") else {
        return findings;
    };
    let mut at_risk = Vec::new();
    for symbol in module.listed_in("llvm.compiler.used") {
        let Some(section) = module.symbols[symbol].section else {
            continue;
        };
        let section = module.names.get(section);
        // What is `!associated` is meant to go with its partner.
        if linker_may_drop(section) && module.attachments(symbol, "associated").next().is_none() {
            at_risk.push((symbol, section));
        }
    }
    if at_risk.is_empty() {
        return findings;
    }
    at_risk.sort_unstable();
    at_risk.dedup();

    let is_reached = reached_without(collection, list);
    for (symbol, section) in at_risk {
        if collection.outcome.is_alive(symbol) && !is_reached[symbol] {
            let kind = FindingKind::LinkerMayDrop {
                symbol: symbol_item(symbol),
                section: section.to_vec(),
            };
            findings.push(Finding::at(module.symbols[symbol].span.start, kind));
        }
    }
    findings
}

/// The symbols that would be alive if a list were empty.
fn reached_without(collection: &LlvmCollection, list: SymbolId) -> Table<SymbolId, bool> {
    let symbols = &collection.module.symbols;
    let groups = collection.groups();
    let mut groups_held: Table<SymbolId, Vec<usize>> = Table::filled(Vec::new(), symbols.len());
    for (index, group) in groups.iter().enumerate() {
        for &(holder, _) in &group.holders {
            groups_held[symbol_id(holder)].push(index);
        }
    }

    let mut is_reached = Table::filled(false, symbols.len());
    let mut is_group_reached = vec![false; groups.len()];
    let mut pending: Vec<ItemId> = symbols.ids().map(symbol_item).collect();
    pending.retain(|&symbol| collection.root_reason(symbol).is_some());
    while let Some(item) = pending.pop() {
        let symbol = symbol_id(item);
        if symbol == list || is_reached[symbol] {
            continue;
        }
        is_reached[symbol] = true;
        collection.keeping_edges(item, &mut |edge| pending.push(edge.to));
        for &group in &groups_held[symbol] {
            if !is_group_reached[group] {
                is_group_reached[group] = true;
                pending.extend(&groups[group].members);
            }
        }
    }
    is_reached
}

fn linker_may_drop(section: &[u8]) -> bool {
    let has_safe_prefix = SAFE_SECTION_PREFIXES
        .iter()
        .any(|prefix| section.starts_with(prefix.as_bytes()));
    let has_safe_mark = SAFE_SECTION_MARKS
        .iter()
        .any(|mark| memmem::find(section, mark.as_bytes()).is_some());
    !has_safe_prefix && !has_safe_mark
}
