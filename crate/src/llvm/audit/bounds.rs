//! Removed symbols in a section that live code walks from `__start_X` to `__stop_X`. Only the linker ties those
//! names to the section.

use foldhash::HashMap;

use super::{removed_definitions, survivors};
use crate::liveness::{Finding, FindingKind};
use crate::llvm::neutral::{LlvmCollection, symbol_item};

/// One finding for each section.
pub fn removed_between_bounds(collection: &LlvmCollection) -> Vec<Finding> {
    let module = &*collection.module;
    let mut bounds = HashMap::default();
    for id in survivors(collection).filter(|&id| module.symbols[id].is_declaration()) {
        let name = module.names.of(module.symbols[id].label);
        if let Some(section) = name.strip_prefix(b"__start_").or(name.strip_prefix(b"__stop_")) {
            bounds.entry(section).or_insert(id);
        }
    }
    let mut findings = Vec::new();
    if bounds.is_empty() {
        return findings;
    }
    for id in removed_definitions(collection) {
        let symbol = &module.symbols[id];
        if let Some(bound) = symbol
            .section
            .and_then(|section| bounds.remove(module.names.get(section)))
        {
            let kind = FindingKind::NeededByLinker {
                symbol: symbol_item(id),
                bound: symbol_item(bound),
            };
            findings.push(Finding::at(symbol.span.start, kind));
        }
    }
    findings
}
