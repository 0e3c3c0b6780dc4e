//! Changes to a text by byte range, which is how `prune` keeps the rest of an input as the user wrote it.

mod diff;

use std::ops::Range;

pub use diff::{Change, DiffLine};

use super::Span;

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

    pub fn delete(range: Range<usize>) -> Self {
        Self::new(range, "")
    }
}

/// An input after its edits.
pub struct Pruned {
    pub text: Vec<u8>,
    /// In order of position. Of two that overlap, the later one replaces only what the earlier one left.
    edits: Vec<Edit>,
}

impl Pruned {
    pub fn new(input: &[u8], mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let mut text = Vec::new();
        let mut done = 0;
        for edit in &edits {
            text.extend_from_slice(&input[done..edit.range.start.max(done)]);
            text.extend_from_slice(edit.replacement.as_bytes());
            done = edit.range.end.max(done);
        }
        text.extend_from_slice(&input[done..]);
        Self { text, edits }
    }

    /// False if the edits only insert, or if there are none.
    pub fn removes_anything(&self) -> bool {
        self.edits.iter().any(|edit| !edit.range.is_empty())
    }
}

/// Deletes elements from a list with commas. Each comes with whether it stays.
///
/// An element takes along the comma after it or, past the last one that stays, the comma before it.
pub fn without_elements(list: &[(Span, bool)]) -> Vec<Edit> {
    let last_kept = list.iter().rposition(|&(_, stays)| stays);
    let mut edits = Vec::new();
    for (index, &(span, stays)) in list.iter().enumerate() {
        if stays {
            continue;
        }
        let mut range = span.range();
        if last_kept.is_some_and(|last| index < last) {
            let (next, _) = list[index + 1];
            range.end = next.range().start;
        } else if index > 0 {
            let (previous, _) = list[index - 1];
            range.start = previous.range().end;
        }
        edits.push(Edit::delete(range));
    }
    edits
}

pub fn line_start(text: &[u8], at: usize) -> usize {
    memchr::memrchr(b'\n', &text[..at]).map_or(0, |newline| newline + 1)
}

/// Just past the line feed that ends the line.
pub fn line_end(text: &[u8], at: usize) -> usize {
    memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |newline| at + newline + 1)
}

pub fn is_line_start(text: &[u8], at: usize) -> bool {
    at == 0 || text[at - 1] == b'\n'
}
