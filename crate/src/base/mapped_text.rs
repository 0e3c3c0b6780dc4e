//! Text that was cut out of an input or repaired, with the way back to the user's own positions.

use std::ops::Range;
use std::sync::Arc;

use bytes::Bytes;

/// From `at` on, the text runs in step with the given text from `given` on.
#[derive(Clone, Copy, Debug)]
struct Anchor {
    at: usize,
    given: usize,
}

/// Text to parse, which knows where each of its bytes stood in the text as the user gave it.
#[derive(Clone, Debug, Default)]
pub struct MappedText {
    bytes: Bytes,
    /// Sorted by `at`. Before the first one, offsets are unchanged.
    anchors: Arc<[Anchor]>,
}

impl MappedText {
    /// Text that is exactly what the user gave.
    pub fn unchanged(bytes: Bytes) -> Self {
        Self {
            bytes,
            anchors: Arc::default(),
        }
    }

    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    /// Where the byte at `offset` stood in the given text.
    pub fn given_offset(&self, offset: usize) -> usize {
        let later = self.anchors.partition_point(|anchor| anchor.at <= offset);
        match self.anchors[..later].last() {
            Some(anchor) => anchor.given + (offset - anchor.at),
            None => offset,
        }
    }

    /// The offset of the byte that stood at `given` or, if that was dropped, of the next one that was kept.
    pub fn offset_of_given(&self, given: usize) -> usize {
        let later = self.anchors.partition_point(|anchor| anchor.given <= given);
        let offset = match self.anchors[..later].last() {
            Some(anchor) => anchor.at + (given - anchor.given),
            None => given,
        };
        let next_kept = match self.anchors.get(later) {
            Some(anchor) => anchor.at,
            None => self.bytes.len(),
        };
        offset.min(next_kept)
    }

    /// A part of this text, without copying it.
    pub fn slice(&self, range: Range<usize>) -> Self {
        Self {
            anchors: self.anchors_in(range.clone(), 0).collect(),
            bytes: self.bytes.slice(range),
        }
    }

    /// Starts a repaired copy.
    pub fn rewrite(&self) -> Rewrite<'_> {
        Rewrite {
            old: self,
            done: 0,
            first_change: None,
            bytes: Vec::new(),
            anchors: Vec::new(),
        }
    }

    /// The anchors of `range`, were it moved to `new_start`.
    fn anchors_in(&self, range: Range<usize>, new_start: usize) -> impl Iterator<Item = Anchor> {
        let first = Anchor {
            at: new_start,
            given: self.given_offset(range.start),
        };
        let first_later = self.anchors.partition_point(|anchor| anchor.at <= range.start);
        let later = self.anchors[first_later..]
            .iter()
            .take_while(move |anchor| anchor.at < range.end)
            .map(move |anchor| Anchor {
                at: anchor.at - range.start + new_start,
                given: anchor.given,
            });
        std::iter::once(first).chain(later)
    }
}

/// A list of replacements, made from left to right. Nothing is copied until the first one.
pub struct Rewrite<'a> {
    old: &'a MappedText,
    /// How much of `old` has been copied or replaced.
    done: usize,
    first_change: Option<usize>,
    bytes: Vec<u8>,
    anchors: Vec<Anchor>,
}

impl Rewrite<'_> {
    /// Puts `new` in the place of `range`, which must not start before the end of the last one.
    pub fn replace(&mut self, range: Range<usize>, new: &[u8]) {
        if self.first_change.is_none() {
            self.first_change = Some(self.old.given_offset(range.start));
        }
        self.copy_up_to(range.start);
        if !new.is_empty() {
            self.anchors.push(Anchor {
                at: self.bytes.len(),
                given: self.old.given_offset(range.start),
            });
            self.bytes.extend_from_slice(new);
        }
        self.done = range.end;
    }

    pub fn remove(&mut self, range: Range<usize>) {
        self.replace(range, b"");
    }

    /// Where the first replacement so far stood in the given text.
    pub fn first_change(&self) -> Option<usize> {
        self.first_change
    }

    /// The repaired text, or `None` if nothing was replaced.
    pub fn finish(mut self) -> Option<MappedText> {
        if self.anchors.is_empty() {
            return None;
        }
        self.copy_up_to(self.old.bytes.len());
        Some(MappedText {
            bytes: self.bytes.into(),
            anchors: self.anchors.into(),
        })
    }

    fn copy_up_to(&mut self, end: usize) {
        self.anchors
            .extend(self.old.anchors_in(self.done..end, self.bytes.len()));
        self.bytes.extend_from_slice(&self.old.bytes[self.done..end]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_survive_slices_and_several_repairs() {
        let given = b"intro\n> @a b = 1\n> @c = 2\n";
        let block = MappedText::unchanged(Bytes::from_static(given)).slice(6..given.len());
        let mut rewrite = block.rewrite();
        rewrite.remove(0..2);
        rewrite.remove(11..13);
        let unquoted = rewrite.finish().unwrap();
        let mut rewrite = unquoted.rewrite();
        rewrite.replace(1..1, b"\"");
        rewrite.replace(4..4, b"\"");
        let text = rewrite.finish().unwrap();

        assert_eq!(text.bytes().as_ref(), b"@\"a b\" = 1\n@c = 2\n");
        for (offset, &byte) in text.bytes().iter().enumerate().filter(|(_, byte)| **byte != b'"') {
            assert_eq!(given[text.given_offset(offset)], byte, "offset {offset}");
            assert_eq!(text.offset_of_given(text.given_offset(offset)), offset);
        }
        assert_eq!(text.given_offset(text.bytes().len()), given.len());
    }

    #[test]
    fn no_replacement_makes_no_copy() {
        assert!(
            MappedText::unchanged(Bytes::from_static(b"text"))
                .rewrite()
                .finish()
                .is_none()
        );
    }
}
