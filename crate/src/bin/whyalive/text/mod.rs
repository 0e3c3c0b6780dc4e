//! Answers as text for people. Everything passes through [`Text`], which keeps control characters off the terminal.

mod compare;
mod report;
mod rules;
mod size;
mod why;

use std::borrow::Cow;
use std::fmt::{Display, Write as _};
use std::io::Write as _;

use clap::builder::styling::{AnsiColor, Style};
use whyalive::{Finding, Severity, Size, SourceLine, Status, Step, Summary};

pub use compare::{check, diff};
pub use report::{caveats, largest_removed, next_steps, tables, verdict};
pub use rules::rules;
pub use size::{cuts, top};
pub use why::why;

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default().bold();
const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
const HELPFUL: Style = AnsiColor::Cyan.on_default();

/// Lines under construction.
pub struct Text {
    content: String,
    has_colour: bool,
}

impl Text {
    pub fn new(has_colour: bool) -> Self {
        Self {
            content: String::new(),
            has_colour,
        }
    }

    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// Starts a section, after an empty line.
    pub fn heading(&mut self, heading: impl Display) {
        self.gap().put(BOLD, heading).end();
    }

    /// Adds a document with its line breaks and tabs.
    pub fn verbatim(&mut self, document: &str) {
        for line in document.lines() {
            let cells: Vec<_> = line.split('\t').map(printable).collect();
            self.content.push_str(&cells.join("\t"));
            self.end();
        }
    }

    fn put(&mut self, style: Style, part: impl Display) -> &mut Self {
        let style = if self.has_colour { style } else { PLAIN };
        // Writing to a `String` cannot fail.
        let _ = write!(self.content, "{style}{}{style:#}", printable(&part.to_string()));
        self
    }

    fn plain(&mut self, part: impl Display) -> &mut Self {
        self.put(PLAIN, part)
    }

    fn end(&mut self) {
        self.content.push('\n');
    }

    /// One empty line, except at the start.
    fn gap(&mut self) -> &mut Self {
        if !self.content.is_empty() && !self.content.ends_with("\n\n") {
            self.end();
        }
        self
    }

    fn status(&mut self, status: Status, width: usize) -> &mut Self {
        let style = match status {
            Status::Alive | Status::Retained => GOOD,
            Status::Removed | Status::Dropped => DOUBTFUL,
            Status::Lost => BAD,
            Status::Merged => HELPFUL,
        };
        self.put(style, format_args!("{status:width$}"))
    }

    /// Says how much of a list is not shown.
    fn more(&mut self, total: usize, shown: usize, advice: &str) {
        if total > shown {
            self.put(
                FAINT,
                format_args!("  … and {} more{advice}", number(total - shown)),
            )
            .end();
        }
    }

    fn note(&mut self, note: &str) {
        self.gap().put(HELPFUL, "note").plain(": ").plain(note).end();
    }

    fn finding(&mut self, finding: &Finding) {
        let style = match finding.severity {
            Severity::Error => BAD,
            Severity::Warning => DOUBTFUL.bold(),
            Severity::Note => HELPFUL.bold(),
        };
        self.gap()
            .put(style, format_args!("{}[{}]", finding.severity, finding.code));
        self.plain(": ").plain(&finding.message).end();
        if let (Some(file), Some(line)) = (&finding.file, finding.line) {
            let column = finding
                .span
                .map_or(String::new(), |span| format!(":{}", span.column));
            self.put(FAINT, format_args!("  at {file}:{line}{column}")).end();
        }
        if let Some(advice) = &finding.advice {
            self.put(HELPFUL, "  help: ").plain(advice).end();
        }
    }

    /// A reference in words, and where it is.
    fn reference(&mut self, step: &Step, summary: &Summary) -> &mut Self {
        self.plain(&step.text);
        match place(summary, step.module, step.line, step.source.as_ref()) {
            Some(place) => self.put(FAINT, format_args!("  ({place})")),
            None => self,
        }
    }
}

/// `text` with every character that a terminal would act on spelled out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let spell = |c: char| {
        if is_unprintable(c) {
            c.escape_default().to_string()
        } else {
            c.to_string()
        }
    };
    Cow::Owned(text.chars().map(spell).collect())
}

/// Control characters, and those that reorder the text around them.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

pub fn warn_of_long_link(length: usize) {
    // The link itself has been written, so a closed standard error changes nothing.
    let _ = writeln!(
        anstream::stderr(),
        "{HELPFUL}note{HELPFUL:#}: at {} characters, this link is too long for most issue trackers. Attach it as a \
         file, which whyalive opens too, or make a short one with `whyalive reduce --share NAME`.",
        number(length)
    );
}

/// `a.ll:12, from a.cpp:3`, with the parts that are known and not obvious.
fn place(summary: &Summary, module: u32, line: Option<u32>, source: Option<&SourceLine>) -> Option<String> {
    let file = summary
        .modules
        .get(module as usize)
        .map(|module| module.name.as_str());
    let in_input = match line {
        Some(line) => Some(format!("{}:{line}", file.unwrap_or("line"))),
        None => file.filter(|_| summary.modules.len() > 1).map(str::to_owned),
    };
    let in_source = source.map(|source| format!("from {}:{}", tidy_path(&source.file), source.line));
    let parts: Vec<String> = in_input.into_iter().chain(in_source).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// Compilers record their own headers by way of `lib/gcc/x86_64-linux-gnu/12/../../../../include`.
fn tidy_path(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split('/').filter(|&part| part != ".") {
        if part != ".." || parts.pop_if(|last| !matches!(*last, "" | "..")).is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// `3 symbols, 120 instructions, 16 bytes of data`, without the parts that are zero.
fn amount(size: Size) -> String {
    let mut parts = vec![counted(size.symbols, "symbol")];
    parts.extend((size.instructions > 0).then(|| counted(size.instructions, "instruction")));
    parts.extend((size.bytes > 0).then(|| format!("{} of data", counted(size.bytes, "byte"))));
    parts.join(", ")
}

fn counted(count: impl Display, noun: &str) -> String {
    let count = number(count);
    let plural = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// `1,929`.
fn number(count: impl Display) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}
