//! Between byte offsets and an editor's lines and columns, at a cost that does not depend on the length of lines.

use bytes::Bytes;
use memchr::{memchr, memchr_iter, memrchr};

/// How many bytes a query scans at most.
const BLOCK: usize = 1024;
/// In bytes of UTF-8.
const LONGEST_CHARACTER: usize = 4;

/// Both count from 1. Columns count UTF-16 units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub line: u32,
    pub column: u32,
}

/// The byte that ends the lines of a text: a line feed, or else the carriage return of classic Mac OS.
pub fn line_break(text: &[u8]) -> u8 {
    if memchr(b'\n', text).is_some() {
        b'\n'
    } else {
        b'\r'
    }
}

pub struct Lines {
    pub text: Bytes,
    pub line_break: u8,
    /// Where each block of the text starts.
    blocks: Vec<Point>,
}

impl Lines {
    pub fn new(text: Bytes) -> Self {
        let line_break = line_break(&text);
        let mut point = Point { line: 1, column: 1 };
        let mut blocks = vec![point];
        for block in text.chunks_exact(BLOCK) {
            point = advance(point, block, line_break);
            blocks.push(point);
        }
        Self {
            text,
            line_break,
            blocks,
        }
    }

    pub fn point(&self, offset: usize) -> Point {
        let offset = offset.min(self.text.len());
        let block = offset / BLOCK;
        advance(
            self.blocks[block],
            &self.text[block * BLOCK..offset],
            self.line_break,
        )
    }

    /// The offset of a point, or else of the end of its line, or else of the text.
    pub fn offset(&self, wanted: Point) -> usize {
        let block = self
            .blocks
            .partition_point(|&start| start < wanted)
            .saturating_sub(1);
        let mut offset = block * BLOCK;
        let mut point = self.blocks[block];
        while let Some(&byte) = self.text.get(offset) {
            let is_reached = point >= wanted && starts_character(byte);
            let is_end_of_line = byte == self.line_break && point.line == wanted.line;
            if is_reached || is_end_of_line {
                break;
            }
            point = advance(point, &[byte], self.line_break);
            offset += 1;
        }
        offset
    }

    pub fn line_start(&self, line: u32) -> usize {
        self.offset(Point { line, column: 1 })
    }

    pub fn count(&self) -> u32 {
        self.point(self.text.len()).line
    }

    /// Where the line that holds `offset` ends, or a character boundary about `most` bytes on if that is sooner.
    pub fn line_end(&self, offset: usize, most: usize) -> usize {
        let rest = self.text.get(offset..).unwrap_or_default();
        let mut length = most.min(rest.len());
        while length < rest.len() && length < most + LONGEST_CHARACTER && !starts_character(rest[length]) {
            length += 1;
        }
        let length = memchr(self.line_break, &rest[..length]).unwrap_or(length);
        let line = &rest[..length];
        offset + line.strip_suffix(b"\r").unwrap_or(line).len()
    }
}

/// The point at the end of `text`, which starts at `from`.
fn advance(from: Point, text: &[u8], line_break: u8) -> Point {
    match memrchr(line_break, text) {
        Some(last) => Point {
            line: from.line + memchr_iter(line_break, text).count() as u32,
            column: 1 + utf16_length(&text[last + 1..]),
        },
        None => Point {
            column: from.column + utf16_length(text),
            ..from
        },
    }
}

fn utf16_length(text: &[u8]) -> u32 {
    let mut length = 0;
    for &byte in text {
        let starts_surrogate_pair = byte >= 0xF0;
        length += u32::from(starts_character(byte)) + u32::from(starts_surrogate_pair);
    }
    length
}

fn starts_character(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_and_offsets_agree_with_counting_in_utf_16() {
        let text = format!("a\n\n{}\r\n{}end", "é😀x".repeat(500), "short\n".repeat(400));
        let lines = Lines::new(text.clone().into());
        for (offset, _) in text.char_indices() {
            let before: Vec<&str> = text[..offset].split('\n').collect();
            let column = before[before.len() - 1].encode_utf16().count() as u32 + 1;
            let point = Point {
                line: before.len() as u32,
                column,
            };
            assert_eq!((lines.point(offset), lines.offset(point)), (point, offset));
        }
        assert_eq!(lines.offset(Point { line: 1, column: 9 }), 1);
        assert_eq!(lines.line_start(9_999), text.len());
        assert_eq!(&text[3..lines.line_end(3, 4)], "é😀");
    }
}
