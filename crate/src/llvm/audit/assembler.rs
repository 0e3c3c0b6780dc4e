//! Removed symbols that assembler text names. To LLVM that is only text, so the assembler or the linker fails.

use foldhash::{HashMap, HashSet};

use super::removed_definitions;
use crate::liveness::{Finding, FindingKind};
use crate::llvm::ir::{Assembly, Label};
use crate::llvm::neutral::{LlvmCollection, symbol_item};

/// Parts of the triples for which a symbol's name gets a `_` in front.
const PREFIXING_TARGETS: [&str; 4] = ["apple", "darwin", "i686-pc-windows", "i686-w64"];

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
    let has_prefix = PREFIXING_TARGETS
        .iter()
        .any(|target| module.triple.contains(target));
    let prefix: &[u8] = if has_prefix { b"_" } else { b"" };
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
            if let Some(name) = word.strip_prefix(prefix).and_then(|name| module.names.find(name)) {
                mentions.entry(Label::Named(name)).or_insert(assembly);
            }
        }
    }
    mentions
}

/// The words of assembler text that can be symbols: no comments, labels, mnemonics or registers.
fn operand_words(text: &[u8]) -> Vec<&[u8]> {
    let mut operands = Vec::new();
    for line in text.split(|&byte| byte == b'\n') {
        for statement in without_comment(line).split(|&byte| byte == b';') {
            let statement = statement.trim_ascii_start();
            let has_label = statement.iter().find(|&&byte| !is_in_word(byte)) == Some(&b':');
            let words = statement
                .split(|&byte| !is_in_word(byte))
                .filter(|word| !word.is_empty());
            let before_operands = if has_label { 2 } else { 1 };
            operands.extend(words.skip(before_operands).map(without_dollars));
        }
    }
    operands
}

fn without_comment(line: &[u8]) -> &[u8] {
    let comment = line
        .windows(2)
        .position(|pair| matches!(pair, b"//" | b"/*" | b"# "));
    &line[..comment.unwrap_or(line.len())]
}

/// `$$` is a dollar sign in inline assembler, and one of those marks an address in AT&T syntax.
fn without_dollars(word: &[u8]) -> &[u8] {
    let dollars = word.iter().take_while(|&&byte| byte == b'$').count();
    &word[dollars..]
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.$%".contains(&byte)
}

#[cfg(test)]
mod tests {
    use super::operand_words;

    #[test]
    fn only_operands_can_be_symbols() {
        let text = b"hop: add $$table, %eax # not this\n call f@PLT; ret // nor this";
        let words: Vec<_> = operand_words(text)
            .into_iter()
            .map(String::from_utf8_lossy)
            .collect();
        assert_eq!(words, ["table", "%eax", "f", "PLT"]);
    }
}
