//! Deletes whole definitions so that the text around them stays tidy.

use std::ops::Range;

use crate::base::Span;
use crate::base::edit::{Edit, is_line_start, line_end, line_start};

/// Deletes definitions, given in order. One that has its lines to itself takes them along, with the
/// comments that compilers put on it and a blank line that would be left doubled.
pub fn delete_definitions(text: &[u8], spans: impl Iterator<Item = Span>) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    for span in spans {
        let mut range = whole_lines(text, span.range()).unwrap_or(span.range());
        if let Some(adjacent) = edits.pop_if(|last| last.range.end >= range.start) {
            range.start = adjacent.range.start;
        }
        let before = &text[..range.start];
        let follows_blank_line =
            before.is_empty() || before.ends_with(b"\n\n") || before.ends_with(b"\n\r\n");
        if follows_blank_line && text[..range.end].ends_with(b"\n") {
            range.end += match text[range.end..] {
                [b'\n', ..] => 1,
                [b'\r', b'\n', ..] => 2,
                _ => 0,
            };
        }
        edits.push(Edit::delete(range));
    }
    edits
}

/// The lines of `range` with the compiler's comments on them. `None` if it shares a line with other code.
pub fn whole_lines(text: &[u8], range: Range<usize>) -> Option<Range<usize>> {
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t' | b'\r');
    let blanks_before = text[..range.start].iter().rev().take_while(is_blank).count();
    let blanks_after = text[range.end..].iter().take_while(is_blank).count();
    let start = range.start - blanks_before;
    let end = range.end + blanks_after;
    let ends_line = matches!(text.get(end), None | Some(b'\n' | b';'));
    if !is_line_start(text, start) || !ends_line {
        return None;
    }
    Some(start_of_comments(text, start)..line_end(text, end))
}

/// Where the comments start that a compiler wrote above the line at `start`.
fn start_of_comments(text: &[u8], start: usize) -> usize {
    let attributes = line_start(text, start.saturating_sub(1));
    if !text[attributes..start].starts_with(b"; Function Attrs:") {
        return start;
    }
    // Above the attributes, rustc writes the function's demangled name.
    let name = line_start(text, attributes.saturating_sub(1));
    if text[name..attributes].starts_with(b"; ") && text[..name].ends_with(b"\n\n") {
        name
    } else {
        attributes
    }
}
