//! A set of words, found by their first sixteen bytes, which the lexer already holds in two registers.

use super::scan::{self, Window};
use super::token::Kind;

const SLOT_BITS: u32 = 11;
const SLOTS: usize = 1 << SLOT_BITS;
const CAPACITY: usize = 512;

/// An open-addressed hash table of fixed size, so that a search checks no bounds.
pub struct Vocabulary {
    /// An index into `entries`; 0, the empty word, ends a search.
    slots: [u16; SLOTS],
    entries: [Entry; CAPACITY],
    spellings: Vec<&'static str>,
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// The first sixteen bytes of the word, padded with zeros.
    head: u128,
    pub kind: Kind,
    pub value: u16,
}

const UNKNOWN: Entry = Entry {
    head: 0,
    kind: Kind::Word,
    value: 0,
};

impl Default for Vocabulary {
    fn default() -> Self {
        Self {
            slots: [0; _],
            entries: [UNKNOWN; _],
            spellings: vec![""],
        }
    }
}

impl Vocabulary {
    /// Each word's value is its place among `words`.
    pub fn add_class(&mut self, kind: Kind, words: impl IntoIterator<Item = &'static str>) {
        for (place, word) in words.into_iter().enumerate() {
            self.add(word, kind, place as u16);
        }
    }

    pub fn add(&mut self, word: &'static str, kind: Kind, value: u16) {
        let head = u128::from_le_bytes(scan::window(word.as_bytes(), 0));
        let mut slot = slot_of(head);
        while self.slots[slot] != 0 {
            slot = (slot + 1) % SLOTS;
        }
        self.slots[slot] = self.spellings.len() as u16;
        self.entries[self.spellings.len()] = Entry { head, kind, value };
        self.spellings.push(word);
    }

    /// The entry for the word in the first `len` bytes of a window, of which there are fewer than sixteen.
    #[inline(always)]
    pub fn find_short(&self, window: &Window, len: usize) -> &Entry {
        self.search(scan::head(window, len), |_| true)
    }

    /// The entry for the word in `text[start..end]`; of kind `Word` if there is none.
    #[inline(always)]
    pub fn find(&self, text: &[u8], start: usize, end: usize) -> &Entry {
        let head = scan::head(&scan::window(text, start), end - start);
        self.search(head, |index| {
            end - start < 16 || self.spellings[index].as_bytes() == &text[start..end]
        })
    }

    #[inline(always)]
    fn search(&self, head: u128, has_same_rest: impl Fn(usize) -> bool) -> &Entry {
        let mut slot = slot_of(head);
        loop {
            let index = usize::from(self.slots[slot]) % CAPACITY;
            if (self.entries[index].head == head && has_same_rest(index)) || index == 0 {
                return &self.entries[index];
            }
            slot = (slot + 1) % SLOTS;
        }
    }

    pub fn words(&self) -> impl Iterator<Item = &'static str> {
        self.spellings.iter().skip(1).copied()
    }
}

#[inline(always)]
fn slot_of(head: u128) -> usize {
    let folded = (head as u64).wrapping_add((head >> 64) as u64);
    (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize
}
