//! The logs of `-print-after-all`, `-print-before-all` and `-print-changed`.

use std::ops::Range;

use foldhash::{HashSet, HashSetExt};
use memchr::memmem;

use super::lines::{Line, contains, defined_global, holds_ir, lines, starts_with_any};
use super::{Notes, Stage};
use crate::base::MappedText;

const ADVICE: &str =
    "Run again with `-print-after-all -print-module-scope` to get the whole module after every pass.";

/// What a stage's header says.
#[derive(Clone, Debug)]
pub struct Dump {
    /// Such as `GlobalDCEPass`. Empty for the dump at the start.
    pub pass: String,
    /// Whether it was made before the pass ran.
    pub is_before: bool,
    pub unit: Unit,
    /// Whether a pass that can delete functions, such as the inliner, ran since the last stage without making one.
    pub follows_unseen_pass: bool,
}

/// What a pass ran on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Also where the header does not say.
    Module,
    CallGraph,
    /// A function or a loop. Such a pass deletes no global.
    Function,
}

struct Section<'a> {
    header: Header<'a>,
    body: Range<usize>,
}

/// Each dump of a whole module. In a log without any, the last dump of each function.
pub fn stages(text: &MappedText, notes: &mut Notes) -> Vec<Stage> {
    let mut sections = sections(text.bytes());
    let output = sections
        .last_mut()
        .and_then(|last| split_off_output(text.bytes(), &mut last.body));
    let output =
        output.map(|range| Stage::new("the output after the last dump".to_owned(), text.slice(range)));
    let mut stages = Vec::new();
    let (mut follows_unseen_pass, mut first_unread) = (false, None);
    for Section { header, body } in &sections {
        let content = &text.bytes()[body.clone()];
        if is_whole_module(content) {
            let pass = String::from_utf8_lossy(header.pass).into_owned();
            let dump = Dump {
                pass,
                is_before: header.is_before,
                unit: header.unit,
                follows_unseen_pass,
            };
            let stage = Stage::new(dump.title(), text.slice(body.clone()));
            stages.push(Stage {
                dump: Some(dump),
                ..stage
            });
            (follows_unseen_pass, first_unread) = (false, None);
        } else if !content.trim_ascii().is_empty() {
            follows_unseen_pass |= header.unit == Unit::CallGraph;
            first_unread.get_or_insert(text.given_offset(body.start));
        }
    }
    if stages.is_empty() {
        return output
            .or_else(|| last_of_each_function(text, &sections, notes))
            .into_iter()
            .collect();
    }
    stages.extend(output);
    if first_unread.is_some() {
        let message = "The last dumps show only changes or single functions, and were not read.";
        notes.repaired(first_unread, format!("{message} {ADVICE}"));
    }
    stages
}

fn sections(text: &[u8]) -> Vec<Section<'_>> {
    let mut sections: Vec<Section> = Vec::new();
    for at in memmem::find_iter(text, b"*** IR ") {
        let before = &text[at.saturating_sub(3)..at];
        let margin = before.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        if !matches!(margin, b"" | b"; " | b"# ") {
            continue;
        }
        let Some(line) = lines(&text[at..]).next() else {
            break;
        };
        if let Some(last) = sections.last_mut() {
            last.body.end = at - margin.len();
        }
        sections.push(Section {
            header: Header::parse(&line),
            body: at + line.next..text.len(),
        });
    }
    sections
}

/// On a terminal, the module that `opt -S` prints follows the last dump without a header.
fn split_off_output(text: &[u8], last_dump: &mut Range<usize>) -> Option<Range<usize>> {
    let start = last_dump.start + memmem::rfind(&text[last_dump.clone()], b"\n; ModuleID")? + 1;
    holds_ir(&text[last_dump.start..start]).then(|| start..std::mem::replace(&mut last_dump.end, start))
}

fn is_whole_module(dump: &[u8]) -> bool {
    let first = lines(dump).find(|line| !line.trimmed().is_empty() && !line.text.starts_with(b"(function"));
    first.is_some_and(|line| starts_with_any(line.text, &["; ModuleID", "source_filename", "target "]))
}

fn last_of_each_function(text: &MappedText, sections: &[Section], notes: &mut Notes) -> Option<Stage> {
    let mut seen = HashSet::new();
    let mut kept = Vec::new();
    for section in sections.iter().rev() {
        let dump = &text.bytes()[section.body.clone()];
        let (mut start, in_later_dumps) = (None, kept.len());
        for line in lines(dump) {
            if line.text.starts_with(b"define ") {
                start = defined_global(line.text)
                    .filter(|&name| seen.insert(name))
                    .map(|_| line.start);
            } else if let Some(start) = start.take_if(|_| line.text == b"}") {
                kept.push(section.body.start + start..section.body.start + line.next);
            }
        }
        kept[in_later_dumps..].reverse();
    }
    let mut rewrite = text.rewrite();
    let mut done = 0;
    for function in kept.into_iter().rev() {
        rewrite.remove(done..function.start);
        done = function.end;
    }
    rewrite.remove(done..text.bytes().len());
    let functions = rewrite.finish().filter(|functions| holds_ir(functions.bytes()))?;
    let message = "The log has no dump of a whole module, so the last dump of each function was read.";
    notes.incomplete(None, format!("{message} {ADVICE}"));
    Some(Stage::new("the last dump of each function".to_owned(), functions))
}

struct Header<'a> {
    pass: &'a [u8],
    is_before: bool,
    unit: Unit,
}

impl<'a> Header<'a> {
    /// Reads `*** IR Dump After GlobalDCEPass on [module] ***` and its relatives.
    fn parse(line: &Line<'a>) -> Self {
        let before = line.text.strip_prefix(b"*** IR Dump Before ");
        let rest = before
            .or_else(|| line.text.strip_prefix(b"*** IR Dump After "))
            .unwrap_or_default();
        let end = [" on ", " ***"]
            .iter()
            .filter_map(|end| memmem::find(rest, end.as_bytes()))
            .min();
        let pass = &rest[..end.unwrap_or(rest.len())];
        let unit = if contains(rest, " on (") || contains(rest, "(inline)") {
            Unit::CallGraph
        } else if contains(rest, " on ") && !contains(rest, " on [module]") {
            Unit::Function
        } else {
            Unit::Module
        };
        Self {
            pass,
            is_before: before.is_some(),
            unit,
        }
    }
}

impl Dump {
    fn title(&self) -> String {
        match (self.pass.as_str(), self.is_before) {
            ("", _) => "the dump at the start".to_owned(),
            (pass, true) => format!("the dump before {pass}"),
            (pass, false) => format!("the dump after {pass}"),
        }
    }
}
