//! Inputs, and positions in them.

use bytes::Bytes;

use crate::error::{Error, Line, Location};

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
        Self { start: Position(start as u32), end: Position(end as u32) }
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
}

/// The bytes that one module was read from.
#[derive(Debug, Clone)]
pub struct Source {
    pub name: String,
    pub format: Format,
    pub bytes: Bytes,
    /// The position of its first byte.
    pub start: Position,
}

impl Source {
    pub fn new(name: impl Into<String>, format: Format, bytes: impl Into<Bytes>) -> Self {
        Self { name: name.into(), format, bytes: bytes.into(), start: Position(0) }
    }

    /// Line, column and excerpt for an offset into `bytes`. It scans all that comes before.
    pub fn locate(&self, offset: usize) -> Location {
        let offset = offset.min(self.bytes.len());
        let line = (self.format != Format::Bitcode).then(|| line_at(&self.bytes, offset));
        Location { file: self.name.clone(), offset, line }
    }

    pub fn locate_error(&self, mut error: Error) -> Error {
        if error.location.is_none() {
            error.location = error.offset.map(|offset| self.locate(offset));
        }
        error
    }
}

fn line_at(text: &[u8], offset: usize) -> Line {
    let (before, after) = text.split_at(offset);
    let head = &before[memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1)..];
    let tail = &after[..memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len())];
    let mut excerpt =
        String::from_utf8_lossy(&head[head.len().saturating_sub(EXCERPT_MARGIN)..]).into_owned();
    let excerpt_offset = excerpt.len();
    excerpt.push_str(&String::from_utf8_lossy(&tail[..tail.len().min(EXCERPT_MARGIN)]));
    Line {
        number: memchr::memchr_iter(b'\n', before).count() + 1,
        column: String::from_utf8_lossy(head).chars().count() + 1,
        excerpt,
        excerpt_offset,
    }
}
