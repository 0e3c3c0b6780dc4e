//! Marks that stand in front of every line: quotes, a patch's `+`, line numbers, a log's time stamps.

use super::Notes;
use super::lines::{contains, indentation, lines, starts_definition};
use crate::base::MappedText;
use crate::diagnostic::Repair;

/// How many margins are peeled off, as in a quoted patch or a quote of a quote.
const MOST_LAYERS: usize = 8;

struct Margin {
    /// The width of this margin on a line that has it.
    width: fn(&[u8]) -> Option<usize>,
    /// Whether lines without the margin can be prose. Beside a `+` they are a patch's context instead.
    allows_prose: bool,
    repair: Repair,
}

static MARGINS: [Margin; 4] = [
    Margin {
        width: quote,
        allows_prose: true,
        repair: Repair::QuoteMargin,
    },
    Margin {
        width: plus,
        allows_prose: false,
        repair: Repair::PlusMargin,
    },
    Margin {
        width: time_stamp,
        allows_prose: true,
        repair: Repair::TimeStampMargin,
    },
    Margin {
        width: line_number,
        allows_prose: true,
        repair: Repair::LineNumberMargin,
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
        notes.repaired(None, margin.repair.clone());
        text = stripped;
    }
    text
}

impl Margin {
    /// Whether all the input in `text` lies behind this margin.
    fn covers(&self, text: &[u8]) -> bool {
        let is_input = |line: &[u8]| starts_definition(line) || contains(line, "\"decls\"");
        let mut is_present = false;
        let mut hides_input = false;
        let mut has_bare_lines = false;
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
    match line.get(indent) {
        Some(b'>') => Some(with_space(line, indent + 1)),
        _ => None,
    }
}

fn plus(line: &[u8]) -> Option<usize> {
    match line.first() {
        Some(b'+') => Some(1),
        _ => None,
    }
}

/// `2025-01-31T12:00:00.1234567Z `, as hosted CI logs have it.
fn time_stamp(line: &[u8]) -> Option<usize> {
    const SHORTEST: usize = "2025-01-31T12:00:00".len();
    let length = line
        .iter()
        .take_while(|byte| byte.is_ascii_digit() || b"-T:.".contains(byte))
        .count();
    if length < SHORTEST || line[4] != b'-' || line[10] != b'T' || line.get(length) != Some(&b'Z') {
        return None;
    }
    Some(with_space(line, length + 1))
}

/// `  12\t`, `12: `, `12 | ` or `12 `, from `cat -n`, `grep -n`, FileCheck or an editor.
fn line_number(line: &[u8]) -> Option<usize> {
    let indent = indentation(line);
    let digits = line[indent..]
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    if digits == 0 {
        return None;
    }
    let end = indent + digits;
    let separator = match line[end..] {
        [b' ', b'|', ..] => 2,
        [b':' | b'|', ..] => 1,
        [] | [b' ' | b'\t', ..] => 0,
        _ => return None,
    };
    Some(with_space(line, end + separator))
}

/// `width`, and one more for a blank that follows.
fn with_space(line: &[u8], width: usize) -> usize {
    width + usize::from(matches!(line.get(width), Some(b' ' | b'\t')))
}
