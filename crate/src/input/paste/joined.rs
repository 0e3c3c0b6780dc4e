//! Printed modules, one after the other. Each starts with its `; ModuleID` line.

use std::ops::Range;

use super::lines::{holds_ir, lines};
use super::{Notes, Part, Stage};
use crate::base::MappedText;

/// Where a name comes twice, the modules are versions of one, such as before and after a pass.
pub fn versions(text: &MappedText) -> Vec<Stage> {
    let modules = modules(text.bytes());
    let names: foldhash::HashSet<_> = modules.iter().map(|(name, _)| name).collect();
    if names.len() == modules.len() {
        return Vec::new();
    }
    let stage = |((_, range), number)| Stage::new(format!("module {number}"), text.slice(range));
    modules.into_iter().zip(1..).map(stage).collect()
}

/// The modules of one program, as `cat *.ll` gives them.
pub fn program(text: &MappedText, notes: &mut Notes) -> Vec<Part> {
    let modules = modules(text.bytes());
    if modules.len() < 2 {
        return Vec::new();
    }
    notes.repaired(
        None,
        format!(
            "The input holds {} modules in a row, which were linked.",
            modules.len()
        ),
    );
    modules
        .into_iter()
        .map(|(name, range)| Part {
            name: Some(name),
            text: text.slice(range),
        })
        .collect()
}

/// The name and place of each module. The first takes along whatever stands before it.
fn modules(text: &[u8]) -> Vec<(String, Range<usize>)> {
    let mut modules: Vec<(String, Range<usize>)> = Vec::new();
    for line in lines(text) {
        let Some(name) = line.text.strip_prefix(b"; ModuleID = ") else {
            continue;
        };
        let start = match modules.last_mut() {
            Some((_, last)) => {
                last.end = line.start;
                line.start
            }
            None if holds_ir(&text[..line.start]) => return Vec::new(),
            None => 0,
        };
        modules.push((
            String::from_utf8_lossy(name).trim().trim_matches('\'').to_owned(),
            start..text.len(),
        ));
    }
    modules
}
