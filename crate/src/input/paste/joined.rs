//! Printed modules, one after the other. Each starts with its `; ModuleID` line.

use std::ops::Range;

use foldhash::HashSet;

use super::lines::{holds_ir, lines};
use super::{Notes, Part, Stage};
use crate::base::MappedText;
use crate::diagnostic::{Repair, StageKind};

struct PrintedModule {
    name: String,
    range: Range<usize>,
}

/// Where a name comes twice, the modules are versions of one, such as before and after a pass.
pub fn versions(text: &MappedText) -> Vec<Stage> {
    let modules = printed_modules(text.bytes());
    let names: HashSet<&String> = modules.iter().map(|module| &module.name).collect();
    if names.len() == modules.len() {
        return Vec::new();
    }
    let mut stages = Vec::new();
    for (index, module) in modules.into_iter().enumerate() {
        stages.push(Stage::new(
            StageKind::ModuleVersion(index + 1),
            text.slice(module.range),
        ));
    }
    stages
}

/// The modules of one program, as `cat *.ll` gives them.
pub fn program(text: &MappedText, notes: &mut Notes) -> Vec<Part> {
    let modules = printed_modules(text.bytes());
    if modules.len() < 2 {
        return Vec::new();
    }
    notes.repaired(None, Repair::ModulesInARow { count: modules.len() });
    let parts = modules.into_iter().map(|module| Part {
        name: Some(module.name),
        text: text.slice(module.range),
    });
    parts.collect()
}

/// The first takes along whatever stands before it.
fn printed_modules(text: &[u8]) -> Vec<PrintedModule> {
    let mut modules: Vec<PrintedModule> = Vec::new();
    for line in lines(text) {
        let Some(name) = line.text.strip_prefix(b"; ModuleID = ") else {
            continue;
        };
        let start = match modules.last_mut() {
            Some(previous) => {
                previous.range.end = line.start;
                line.start
            }
            None if holds_ir(&text[..line.start]) => return Vec::new(),
            None => 0,
        };
        modules.push(PrintedModule {
            name: String::from_utf8_lossy(name).trim().trim_matches('\'').to_owned(),
            range: start..text.len(),
        });
    }
    modules
}
