//! Inputs, and positions in them.

use bytes::Bytes;
use memchr::{memchr_iter, memchr2, memrchr};

use super::MappedText;
use super::lines::line_break;

/// How much of a long line an excerpt shows on each side of the position, in bytes.
const EXCERPT_MARGIN: usize = 100;

/// A byte offset. A reader's is into its one source; linking lays the sources end to end.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub u32);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Span {
    pub start: Position,
    pub end: Position,
}

impl Span {
    #[inline]
    pub fn new(start: usize, end: usize) -> Self {
        Self {
            start: Position(start as u32),
            end: Position(end as u32),
        }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start.0 as usize..self.end.0 as usize
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Bitcode,
    ValueTree,
    Elf,
    Wasm,
    SharedLibrary,
    MachO,
    Coff,
    /// A module of any format, as a snapshot recorded it.
    Snapshot,
}

impl Format {
    /// Whether it has lines.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::ValueTree)
    }
}

/// A place in an input, as the user knows it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Location {
    pub file: String,
    pub offset: usize,
    /// Absent in binary input.
    pub line: Option<Line>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    /// From 1.
    pub number: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The line, clipped around the column if it is long.
    pub excerpt: String,
    /// Where the column falls in `excerpt`, in bytes.
    pub excerpt_offset: usize,
}

/// The bytes that one module was read from.
#[derive(Debug, Clone)]
pub struct Source {
    pub name: String,
    pub format: Format,
    /// What the reader parsed, and what positions count in. For a paste it differs from `given`.
    pub bytes: Bytes,
    /// The position of its first byte.
    pub start: Position,
    given: Bytes,
    text: MappedText,
}

impl Source {
    pub fn new(name: impl Into<String>, format: Format, bytes: impl Into<Bytes>) -> Self {
        let bytes = bytes.into();
        Self::repaired(name, format, bytes.clone(), MappedText::unchanged(bytes))
    }

    /// A module whose `text` was taken from `given`.
    pub fn repaired(name: impl Into<String>, format: Format, given: Bytes, text: MappedText) -> Self {
        Self {
            name: name.into(),
            format,
            bytes: text.bytes().clone(),
            start: Position(0),
            given,
            text,
        }
    }

    /// The whole input as the user gave it, in UTF-8 and without a byte-order mark. Lines and columns count in this.
    pub fn given(&self) -> &Bytes {
        &self.given
    }

    /// Where an offset into `bytes` lies in `given`.
    pub fn given_offset(&self, offset: usize) -> usize {
        self.text.given_offset(offset).min(self.given.len())
    }

    /// Where a range of `bytes` lies in `given`.
    pub fn given_range(&self, range: std::ops::Range<usize>) -> std::ops::Range<usize> {
        let start = self.given_offset(range.start);
        let end = if range.is_empty() {
            start
        } else {
            self.given_offset(range.end - 1) + 1
        };
        start..end.min(self.given.len())
    }

    /// The offset into `bytes` that is nearest to one into `given`.
    pub fn offset_of_given(&self, given: usize) -> usize {
        self.text.offset_of_given(given)
    }

    /// The number of the line that an offset into `given` is in. It scans all that comes before.
    pub fn given_line_number(&self, given: usize) -> usize {
        line_number(&self.given, given.min(self.given.len()))
    }

    /// Line, column and excerpt in `given` for an offset into `bytes`. It scans all that comes before.
    pub fn locate(&self, offset: usize) -> Location {
        let offset = self.given_offset(offset);
        let line = self.format.is_text().then(|| line_at(&self.given, offset));
        Location {
            file: self.name.clone(),
            offset,
            line,
        }
    }
}

fn line_number(text: &[u8], offset: usize) -> usize {
    memchr_iter(line_break(text), &text[..offset]).count() + 1
}

fn line_at(text: &[u8], offset: usize) -> Line {
    let start = memrchr(line_break(text), &text[..offset]).map_or(0, |previous_end| previous_end + 1);
    let end = memchr2(b'\n', b'\r', &text[offset..]).map_or(text.len(), |length| offset + length);
    let excerpt_start = start.max(offset.saturating_sub(EXCERPT_MARGIN));
    let excerpt_end = end.min(offset + EXCERPT_MARGIN);
    let before = String::from_utf8_lossy(&text[excerpt_start..offset]);
    let after = String::from_utf8_lossy(&text[offset..excerpt_end]);
    Line {
        number: line_number(text, offset),
        column: String::from_utf8_lossy(&text[start..offset]).chars().count() + 1,
        excerpt: format!("{before}{after}"),
        excerpt_offset: before.len(),
    }
}
