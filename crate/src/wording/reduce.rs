//! The remarks that a reproducer opens with.

use super::grammar::listed;
use super::status;
use crate::diagnostic::FindingCode;
use crate::liveness::ItemId;
use crate::query::Analysis;

/// The options that LLVM's tools do not have.
pub struct Changes<'a> {
    /// Names of rules.
    pub with: &'a [String],
    pub without: &'a [String],
    pub cuts: &'a [(ItemId, ItemId)],
}

/// Lines without control characters.
pub fn remarks(
    analysis: &Analysis,
    llvm: u8,
    item: ItemId,
    codes: &[FindingCode],
    changes: &Changes,
) -> Vec<String> {
    let name = |item| analysis.names.display_name(item);
    let mut verdict = format!(
        "In LLVM {llvm}, {} is {}",
        name(item),
        status(analysis.liveness.status(item))
    );
    if !codes.is_empty() {
        let codes: Vec<&str> = codes.iter().map(|code| code.name()).collect();
        verdict += &format!(" ({})", codes.join(", "));
    }
    let mut remarks = vec![verdict + "."];

    let mut phrases = Vec::new();
    phrases.extend(changes.with.iter().map(|rule| format!("the rule {rule} on")));
    phrases.extend(changes.without.iter().map(|rule| format!("the rule {rule} off")));
    phrases.extend(
        changes
            .cuts
            .iter()
            .map(|&(from, to)| format!("a cut from {} to {}", name(from), name(to))),
    );
    if !phrases.is_empty() {
        remarks.push(format!(
            "That is with {}, which opt does not know.",
            listed(&phrases, "and")
        ));
    }
    remarks
}

/// Two lines on words that are true of the original, but not of its reproducer.
pub fn difference(original: &str, reduced: &str) -> [String; 2] {
    [
        format!("In the original: {original}"),
        format!("But here: {reduced}"),
    ]
}
