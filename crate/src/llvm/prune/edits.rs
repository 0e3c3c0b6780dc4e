//! Changes to a text, by byte range.

use std::ops::Range;

use crate::base::Span;

#[derive(Debug)]
pub struct Edit {
    pub range: Range<usize>,
    pub replacement: String,
}

impl Edit {
    pub fn new(range: Range<usize>, replacement: impl Into<String>) -> Self {
        Self {
            range,
            replacement: replacement.into(),
        }
    }
}

pub fn apply(text: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut result = Vec::new();
    let mut done = 0;
    for edit in edits {
        result.extend_from_slice(&text[done..edit.range.start.max(done)]);
        result.extend_from_slice(edit.replacement.as_bytes());
        done = edit.range.end.max(done);
    }
    result.extend_from_slice(&text[done..]);
    result
}

/// Deletes from a list the elements that do not stay, each with the comma after it or, past the last one
/// that stays, before it.
pub fn without_elements(list: &[(Span, bool)]) -> Vec<Edit> {
    let last_kept = list.iter().rposition(|&(_, stays)| stays);
    let range = |index: usize| list[index].0.range();
    let with_comma = |index: usize| match last_kept {
        Some(last) if index < last => range(index).start..range(index + 1).start,
        _ if index == 0 => range(0),
        _ => range(index - 1).end..range(index).end,
    };
    (0..list.len())
        .filter(|&index| !list[index].1)
        .map(|index| Edit::new(with_comma(index), ""))
        .collect()
}

/// Deletes definitions, given in order. One that has its lines to itself takes them along, with the
/// comments that compilers put on it and a blank line that would be left doubled.
pub fn deletions(text: &[u8], spans: impl Iterator<Item = Span>) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    for span in spans {
        let mut range = whole_lines(text, span.range()).unwrap_or(span.range());
        if let Some(last) = edits.pop_if(|last| last.range.end >= range.start) {
            range.start = last.range.start;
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
        edits.push(Edit::new(range, ""));
    }
    edits
}

pub fn whole_lines(text: &[u8], range: Range<usize>) -> Option<Range<usize>> {
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t' | b'\r');
    let mut start = range.start - text[..range.start].iter().rev().take_while(is_blank).count();
    let end = range.end + text[range.end..].iter().take_while(is_blank).count();
    if !matches!(text[..start].last(), None | Some(b'\n'))
        || !matches!(text.get(end), None | Some(b'\n' | b';'))
    {
        return None;
    }
    let line_above = |start: usize| line_start(text, start.saturating_sub(1));
    if text[line_above(start)..start].starts_with(b"; Function Attrs:") {
        start = line_above(start);
        // Above that, rustc writes the function's demangled name.
        let name = &text[line_above(start)..start];
        if name.starts_with(b"; ") && text[..line_above(start)].ends_with(b"\n\n") {
            start = line_above(start);
        }
    }
    Some(start..line_end(text, end))
}

pub fn line_start(text: &[u8], at: usize) -> usize {
    memchr::memrchr(b'\n', &text[..at]).map_or(0, |newline| newline + 1)
}

/// Just past the line feed that ends the line.
pub fn line_end(text: &[u8], at: usize) -> usize {
    memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |newline| at + newline + 1)
}
