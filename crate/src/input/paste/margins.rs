//! Marker that stand in front of every line: quotes, a patch's `+`, line numbers, a log's time stamps.

use super::Notes;
use super::lines::{contains, indentation, lines, starts_definition};
use crate::base::MappedText;

/// How many margins are peeled off, as in a quoted patch or a quote of a quote.
const MOST_LAYERS: usize = 8;

struct Margin {
    /// The width of this margin on a line that has it.
    width: fn(&[u8]) -> Option<usize>,
    /// Whether lines without the margin can be prose. Beside a `+` they are a patch's context instead.
    allows_prose: bool,
    note: &'static str,
}

const MARGINS: [Margin; 4] = [
    Margin {
        width: quote,
        allows_prose: true,
        note: "The `>` in front of each quoted line was skipped.",
    },
    Margin {
        width: plus,
        allows_prose: false,
        note: "The `+` in front of each line was skipped.",
    },
    Margin {
        width: time_stamp,
        allows_prose: true,
        note: "The time stamp in front of each line was skipped.",
    },
    Margin {
        width: line_number,
        allows_prose: true,
        note: "The line number in front of each line was skipped.",
    },
];

pub fn strip(mut text: MappedText, notes: &mut Notes) -> MappedText {
    for _ in 0..MOST_LAYERS {
        let Some(margin) = MARGINS.iter().find(|margin| margin.covers(text.bytes())) else {
            break;
        };
        let mut rewrite = text.rewrite();
        for line in lines(text.bytes()) {
            if let Some(width) = (margin.width)(line.text) {
                rewrite.remove(line.start..line.start + width);
            }
        }
        let Some(stripped) = rewrite.finish() else { break };
        notes.repaired(None, margin.note);
        text = stripped;
    }
    text
}

impl Margin {
    /// Whether all the input in `text` lies behind this margin.
    fn covers(&self, text: &[u8]) -> bool {
        let is_input = |line: &[u8]| starts_definition(line) || contains(line, "\"decls\"");
        let (mut has_bare_lines, mut hides_input, mut is_present) = (false, false, false);
        for line in lines(text).filter(|line| !line.trimmed().is_empty()) {
            if (self.width)(line.text).is_some() {
                is_present = true;
                hides_input = hides_input || is_input(without_margins(line.text));
            } else if !self.allows_prose || is_input(line.text) {
                return false;
            } else {
                has_bare_lines = true;
            }
        }
        hides_input || (is_present && !has_bare_lines)
    }
}

fn without_margins(mut line: &[u8]) -> &[u8] {
    for _ in 0..MOST_LAYERS {
        let Some(width) = MARGINS.iter().find_map(|margin| (margin.width)(line)) else {
            break;
        };
        line = &line[width..];
    }
    line
}

fn quote(line: &[u8]) -> Option<usize> {
    let indent = indentation(line);
    (line.get(indent) == Some(&b'>')).then(|| with_space(line, indent + 1))
}

fn plus(line: &[u8]) -> Option<usize> {
    line.starts_with(b"+").then_some(1)
}

/// `2025-01-31T12:00:00.1234567Z `, as hosted CI logs have it.
fn time_stamp(line: &[u8]) -> Option<usize> {
    let length = line
        .iter()
        .take_while(|byte| byte.is_ascii_digit() || b"-T:.".contains(byte))
        .count();
    let is_stamp = length >= 19 && line[4] == b'-' && line[10] == b'T' && line.get(length) == Some(&b'Z');
    is_stamp.then(|| with_space(line, length + 1))
}

/// `  12\t`, `12: `, `12 | ` or `12 `, from `cat -n`, `grep -n`, FileCheck or an editor.
fn line_number(line: &[u8]) -> Option<usize> {
    let indent = indentation(line);
    let end = indent
        + line[indent..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
    let separator = match line[end..] {
        [b' ', b'|', ..] => 2,
        [b':' | b'|', ..] => 1,
        [] | [b' ' | b'\t', ..] => 0,
        _ => return None,
    };
    (end > indent).then(|| with_space(line, end + separator))
}

fn with_space(line: &[u8], width: usize) -> usize {
    width + usize::from(matches!(line.get(width), Some(b' ' | b'\t')))
}
