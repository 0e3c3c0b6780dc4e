//! The logs of `-print-after-all`, `-print-before-all` and `-print-changed`.
//!
//! LLVM writes their headers in `PrintIRInstrumentation` and `TextChangeReporter`
//! (StandardInstrumentations.cpp).

use std::ops::Range;

use foldhash::HashSet;
use memchr::memmem;

use super::lines::{contains, defined_global, holds_ir, lines, lines_from, starts_with_any};
use super::{Notes, Stage};
use crate::base::MappedText;
use crate::diagnostic::{Omission, Repair, StageKind, VanishedWhen};

/// What the header of a dump says.
#[derive(Clone, Debug)]
pub struct Dump {
    /// Such as `GlobalDCEPass`. Empty for the dump at the start.
    pass: String,
    /// Whether it was made before the pass ran.
    is_before: bool,
    unit: Unit,
    /// Whether a pass that can delete functions, such as the inliner, ran since the last stage without making one.
    follows_unseen_pass: bool,
}

/// What a pass ran on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unit {
    /// Also where the header does not say.
    Module,
    CallGraph,
    /// A function or a loop. Such a pass deletes no global.
    Function,
}

struct LogEntry {
    header: Dump,
    body: Range<usize>,
}

/// Each dump of a whole module. In a log without any, the last dump of each function.
pub fn stages(text: &MappedText, notes: &mut Notes) -> Vec<Stage> {
    let mut entries = log_entries(text.bytes());
    let mut output = None;
    if let Some(last) = entries.last_mut()
        && let Some(start) = start_of_output(text.bytes(), last.body.clone())
    {
        output = Some(Stage::new(
            StageKind::OutputAfterDumps,
            text.slice(start..last.body.end),
        ));
        last.body.end = start;
    }

    let mut stages = Vec::new();
    let mut follows_unseen_pass = false;
    // The first partial dump since the last whole one.
    let mut first_unread = None;
    for entry in &entries {
        let content = &text.bytes()[entry.body.clone()];
        if is_whole_module(content) {
            let mut stage = Stage::new(entry.header.stage_kind(), text.slice(entry.body.clone()));
            stage.dump = Some(Dump {
                follows_unseen_pass,
                ..entry.header.clone()
            });
            stages.push(stage);
            follows_unseen_pass = false;
            first_unread = None;
        } else if !content.trim_ascii().is_empty() {
            follows_unseen_pass |= entry.header.unit == Unit::CallGraph;
            if first_unread.is_none() {
                first_unread = Some(text.given_offset(entry.body.start));
            }
        }
    }

    if !stages.is_empty() && first_unread.is_some() {
        notes.repaired(first_unread, Repair::PartialDumpsSkipped);
    }
    if let Some(output) = output {
        stages.push(output);
    }
    if stages.is_empty()
        && let Some(functions) = last_dump_of_each_function(text, &entries)
    {
        notes.incomplete(None, Omission::OnlyFunctionDumps);
        stages.push(Stage::new(StageKind::LastDumpOfEachFunction, functions));
    }
    stages
}

fn log_entries(text: &[u8]) -> Vec<LogEntry> {
    let mut entries: Vec<LogEntry> = Vec::new();
    for at in memmem::find_iter(text, b"*** IR ") {
        let before = &text[at.saturating_sub(3)..at];
        let margin = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        if !matches!(margin, b"" | b"; " | b"# ") {
            continue;
        }
        let Some(header) = lines_from(text, at).next() else {
            break;
        };
        if let Some(previous) = entries.last_mut() {
            previous.body.end = at - margin.len();
        }
        entries.push(LogEntry {
            header: Dump::parse(header.text),
            body: header.next..text.len(),
        });
    }
    entries
}

/// On a terminal, the module that `opt -S` prints follows the last dump without a header.
fn start_of_output(text: &[u8], last_dump: Range<usize>) -> Option<usize> {
    let dump = &text[last_dump.clone()];
    let length = memmem::rfind(dump, b"\n; ModuleID")? + 1;
    if !holds_ir(&dump[..length]) {
        return None;
    }
    Some(last_dump.start + length)
}

fn is_whole_module(dump: &[u8]) -> bool {
    let first = lines(dump).find(|line| !line.trimmed().is_empty() && !line.text.starts_with(b"(function"));
    first.is_some_and(|line| starts_with_any(line.text, &["; ModuleID", "source_filename", "target "]))
}

fn last_dump_of_each_function(text: &MappedText, entries: &[LogEntry]) -> Option<MappedText> {
    let mut seen = HashSet::default();
    let mut kept = Vec::new();
    for entry in entries.iter().rev() {
        // Where the function starts that these lines are in, if it is to be kept.
        let mut function_start = None;
        for line in lines_from(&text.bytes()[..entry.body.end], entry.body.start) {
            if line.text.starts_with(b"define ") {
                function_start = None;
                if let Some(name) = defined_global(line.text)
                    && seen.insert(name)
                {
                    function_start = Some(line.start);
                }
            } else if line.text == b"}"
                && let Some(start) = function_start
            {
                kept.push(start..line.next);
                function_start = None;
            }
        }
    }
    kept.sort_by_key(|function| function.start);

    let mut rewrite = text.rewrite();
    let mut done = 0;
    for function in kept {
        rewrite.remove(done..function.start);
        done = function.end;
    }
    rewrite.remove(done..text.bytes().len());
    rewrite.finish().filter(|functions| holds_ir(functions.bytes()))
}

impl Dump {
    /// Reads `*** IR Dump After GlobalDCEPass on [module] ***` and its relatives.
    fn parse(header: &[u8]) -> Self {
        let before = header.strip_prefix(b"*** IR Dump Before ");
        let after = header.strip_prefix(b"*** IR Dump After ");
        let rest = before.or(after).unwrap_or_default();
        let mut pass = rest;
        for terminator in [" on ", " ***"] {
            if let Some(end) = memmem::find(rest, terminator.as_bytes()) {
                pass = &pass[..end.min(pass.len())];
            }
        }
        let unit = if contains(rest, " on (") || contains(rest, "(inline)") {
            Unit::CallGraph
        } else if contains(rest, " on ") && !contains(rest, " on [module]") {
            Unit::Function
        } else {
            Unit::Module
        };
        Self {
            pass: String::from_utf8_lossy(pass).into_owned(),
            is_before: before.is_some(),
            unit,
            follows_unseen_pass: false,
        }
    }

    fn stage_kind(&self) -> StageKind {
        let pass = self.pass.clone();
        if pass.is_empty() {
            StageKind::DumpAtStart
        } else if self.is_before {
            StageKind::DumpBefore { pass }
        } else {
            StageKind::DumpAfter { pass }
        }
    }

    /// What ran between this dump and the `next` one.
    pub fn passes_until(&self, next: &Self) -> VanishedWhen {
        let suspect = if !next.is_before {
            next
        } else if self.is_before {
            self
        } else {
            return VanishedWhen::BetweenPasses {
                after: self.pass.clone(),
                before: next.pass.clone(),
            };
        };
        if next.follows_unseen_pass {
            VanishedWhen::InPassOrUnseenPass(suspect.pass.clone())
        } else if self.unit == Unit::CallGraph && suspect.unit == Unit::Function {
            VanishedWhen::AfterCallGraphPasses
        } else {
            VanishedWhen::InPass(suspect.pass.clone())
        }
    }
}
