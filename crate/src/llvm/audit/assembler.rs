//! Removed symbols that assembler text names. To LLVM that is only text, so the assembler or the linker fails.

use foldhash::{HashMap, HashSet};

use super::removed_definitions;
use crate::liveness::{Finding, FindingKind};
use crate::llvm::assembler::operand_words;
use crate::llvm::ir::{Assembly, Label};
use crate::llvm::link::undecorated;
use crate::llvm::neutral::{LlvmCollection, symbol_item};

pub fn names_in_assembler(collection: &LlvmCollection) -> Vec<Finding> {
    let mentions = first_mentions(collection);
    let mut findings = Vec::new();
    if mentions.is_empty() {
        return findings;
    }
    for symbol in removed_definitions(collection) {
        if let Some(assembly) = mentions.get(&collection.module.symbols[symbol].label) {
            let kind = FindingKind::NamedInAsm {
                symbol: symbol_item(symbol),
                holder: assembly.owner.map(symbol_item),
            };
            findings.push(Finding::at(assembly.at, kind));
        }
    }
    findings
}

/// For each name of the module that surviving assembler has, the first text that has it.
fn first_mentions(collection: &LlvmCollection) -> HashMap<Label, Assembly> {
    let module = &*collection.module;
    let mut mentions = HashMap::default();
    let mut searched = HashSet::default();
    for assembly in module.assembly() {
        let survives = assembly
            .owner
            .is_none_or(|owner| collection.outcome.is_alive(owner));
        if !survives || !searched.insert(assembly.text) {
            continue;
        }
        for word in operand_words(module.names.get(assembly.text)) {
            if let Some(name) = undecorated(module, word).and_then(|name| module.names.find(name)) {
                mentions.entry(Label::Named(name)).or_insert(assembly);
            }
        }
    }
    mentions
}
