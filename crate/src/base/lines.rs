//! Between byte offsets and an editor's lines and columns, at a cost that does not depend on the length of lines.

use bytes::Bytes;
use memchr::{memchr, memchr_iter, memrchr};

const BLOCK: usize = 1024;

/// Both count from 1. Columns count UTF-16 units.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub line: u32,
    pub column: u32,
}

pub struct Lines {
    pub text: Bytes,
    /// Where each block of the text starts.
    blocks: Vec<Point>,
}

impl Lines {
    pub fn new(text: Bytes) -> Self {
        let mut blocks = vec![Point { line: 1, column: 1 }];
        for block in text.chunks_exact(BLOCK) {
            blocks.push(advance(blocks[blocks.len() - 1], block));
        }
        Self { text, blocks }
    }

    pub fn point(&self, offset: usize) -> Point {
        let offset = offset.min(self.text.len());
        advance(
            self.blocks[offset / BLOCK],
            &self.text[offset - offset % BLOCK..offset],
        )
    }

    /// The offset of a point, or else of the end of its line, or else of the text.
    pub fn offset(&self, wanted: Point) -> usize {
        let block = self
            .blocks
            .partition_point(|&start| start < wanted)
            .saturating_sub(1);
        let (mut offset, mut point) = (block * BLOCK, self.blocks[block]);
        while let Some(&byte) = self.text.get(offset) {
            let starts_character = units(byte) > 0;
            if (point >= wanted && starts_character) || (byte == b'\n' && point.line == wanted.line) {
                break;
            }
            point = advance(point, &[byte]);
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
        let whole_characters = (most..rest.len()).take(4).find(|&end| units(rest[end]) > 0);
        let rest = &rest[..whole_characters.unwrap_or(most + 4).min(rest.len())];
        let line = &rest[..memchr(b'\n', rest).unwrap_or(rest.len())];
        offset + line.strip_suffix(b"\r").unwrap_or(line).len()
    }
}

fn advance(from: Point, text: &[u8]) -> Point {
    let width = |text: &[u8]| text.iter().map(|&byte| units(byte)).sum::<u32>();
    match memrchr(b'\n', text) {
        Some(last) => Point {
            line: from.line + memchr_iter(b'\n', text).count() as u32,
            column: 1 + width(&text[last + 1..]),
        },
        None => Point {
            column: from.column + width(text),
            ..from
        },
    }
}

/// How many UTF-16 units the character that starts with this byte has.
fn units(byte: u8) -> u32 {
    u32::from(byte & 0xC0 != 0x80) + u32::from(byte >= 0xF0)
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
