//! Interned names, and how LLVM spells them.

use std::hash::{BuildHasher, Hasher};

use bytes::Bytes;
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use wide::u8x16;

use super::Name;
use super::append_only::AppendOnly;
use crate::base::{Id, Lock, Run, spell};

/// What a global or a struct type is called.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Label {
    Named(Name),
    /// `@0` or `%0`, which is not the same as `@"0"`.
    Numbered(u32),
}

impl Label {
    #[inline]
    pub fn name(self) -> Option<Name> {
        match self {
            Self::Named(name) => Some(name),
            Self::Numbered(_) => None,
        }
    }
}

/// Every name of a module, unescaped and without its sigil. Names need not be UTF-8.
#[derive(Default)]
pub struct Names {
    text: NameText,
    index: Lock<NameIndex>,
}

#[derive(Default)]
struct NameText {
    /// A text, or bitcode's string table. The names in it need no copy.
    input: Bytes,
    copies: AppendOnly<u8>,
    /// By name. They count in `input` and `copies` laid end to end.
    runs: AppendOnly<Run>,
}

/// Holds part of each hash, so that growing does not read the names again.
#[derive(Default)]
struct NameIndex(HashTable<(Name, u32)>);

impl Names {
    /// `input` is where most names will come from.
    pub fn borrowing(input: Bytes, likely_count: usize) -> Self {
        Self {
            text: NameText {
                input,
                ..NameText::default()
            },
            index: Lock::from(NameIndex(HashTable::with_capacity(likely_count))),
        }
    }

    pub fn intern(&self, text: &[u8]) -> Name {
        let hash = short_hash(text);
        let mut index = self.index.lock();
        if let Some(name) = index.find(&self.text, text, hash) {
            return name;
        }
        let run = self.text.copies.append(text);
        let name = Name::new(self.text.runs.push(self.text.after_input(run)));
        index.insert(name, hash);
        name
    }

    #[inline]
    pub(super) fn intern_mut(&mut self, text: &[u8]) -> Name {
        self.intern_hashed(text, short_hash(text))
    }

    /// Quicker than one by one: with the hashes at hand, the look-ups wait for memory side by side.
    pub fn intern_each<'a>(&mut self, texts: impl Iterator<Item = &'a [u8]>) -> Vec<Name> {
        let hashed: Vec<(&[u8], u32)> = texts.map(|text| (text, short_hash(text))).collect();
        let intern = |(text, hash)| self.intern_hashed(text, hash);
        hashed.into_iter().map(intern).collect()
    }

    #[inline(always)]
    fn intern_hashed(&mut self, text: &[u8], hash: u32) -> Name {
        let index = self.index.get_mut();
        if let Some(name) = index.find(&self.text, text, hash) {
            return name;
        }
        let run = self.text.borrow_or_copy(text);
        let name = Name::new(self.text.runs.push_mut(run));
        index.insert(name, hash);
        name
    }

    /// Interns a list of numbers as a name that only `integers` can read.
    pub fn intern_integers(&self, integers: &[u64]) -> Name {
        let bytes: Vec<u8> = integers
            .iter()
            .flat_map(|integer| integer.to_le_bytes())
            .collect();
        self.intern(&bytes)
    }

    pub fn integers(&self, name: Name) -> Vec<u64> {
        let (words, _) = self.get(name).as_chunks();
        words.iter().copied().map(u64::from_le_bytes).collect()
    }

    pub fn find(&self, text: &[u8]) -> Option<Name> {
        self.index.lock().find(&self.text, text, short_hash(text))
    }

    #[inline]
    pub fn get(&self, name: Name) -> &[u8] {
        self.text.get(name)
    }

    /// `get`, which outlives the table. `input` is what the table borrows from.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn get_from<'a>(&self, input: &'a [u8], name: Name) -> std::borrow::Cow<'a, [u8]> {
        let run = self.text.runs.get(name.index());
        match input.get(run.range()) {
            Some(text) => text.into(),
            None => self.get(name).to_vec().into(),
        }
    }

    /// The name that was interned right after `name`, if that is `text`.
    #[inline]
    pub fn successor_spelt(&self, name: Name, text: &[u8]) -> Option<Name> {
        let next = Name(name.0 + 1);
        (next.index() < self.count() && self.is_spelt(next, text)).then_some(next)
    }

    #[inline]
    pub fn is_spelt(&self, name: Name, text: &[u8]) -> bool {
        are_equal(self.get(name), text)
    }

    pub fn count(&self) -> usize {
        self.text.runs.len()
    }

    /// The name's bytes; empty for a numbered label.
    #[inline]
    pub fn of(&self, label: Label) -> &[u8] {
        match label {
            Label::Named(name) => self.get(name),
            Label::Numbered(_) => &[],
        }
    }

    /// The label as LLVM prints it: `@main`, `@"a b"`, `%0`.
    pub fn spell(&self, sigil: char, label: Label) -> String {
        match label {
            Label::Named(name) => spell(sigil, self.get(name)),
            Label::Numbered(number) => format!("{sigil}{number}"),
        }
    }
}

impl NameText {
    #[inline]
    fn get(&self, name: Name) -> &[u8] {
        let run = *self.runs.get(name.index());
        if let Some(text) = self.input.get(run.range()) {
            return text;
        }
        let input_length = self.input.len() as u32;
        self.copies.slice(Run {
            start: run.start - input_length,
            end: run.end - input_length,
        })
    }

    #[inline]
    fn borrow_or_copy(&mut self, text: &[u8]) -> Run {
        if let Some(start) = text.first().and_then(|first| self.input.element_offset(first))
            && start + text.len() <= self.input.len()
        {
            return Run {
                start: start as u32,
                end: (start + text.len()) as u32,
            };
        }
        let run = Run::append(self.copies.as_vec(), text);
        self.after_input(run)
    }

    #[inline]
    fn after_input(&self, in_copies: Run) -> Run {
        let input_length = self.input.len() as u32;
        Run {
            start: in_copies.start + input_length,
            end: in_copies.end + input_length,
        }
    }
}

impl NameIndex {
    #[inline(always)]
    fn find(&self, names: &NameText, text: &[u8], hash: u32) -> Option<Name> {
        let is_same =
            |&(name, other_hash): &(Name, u32)| other_hash == hash && are_equal(names.get(name), text);
        let &(name, _) = self.0.find(spread(hash), is_same)?;
        Some(name)
    }

    #[inline]
    fn insert(&mut self, name: Name, hash: u32) {
        self.0
            .insert_unique(spread(hash), (name, hash), |&(_, hash)| spread(hash));
    }
}

/// In WebAssembly, `==` compares one byte at a time, and mangled names are long.
#[inline]
fn are_equal(one: &[u8], other: &[u8]) -> bool {
    if cfg!(target_arch = "wasm32")
        && one.len() == other.len()
        && let (Some(one_end), Some(other_end)) = (one.last_chunk(), other.last_chunk())
    {
        let are_same = |(&one, &other): (&[u8; 16], &[u8; 16])| u8x16::from(one) == u8x16::from(other);
        let mut chunks = one.as_chunks().0.iter().zip(other.as_chunks().0);
        return chunks.all(are_same) && are_same((one_end, other_end));
    }
    one == other
}

#[inline]
fn short_hash(text: &[u8]) -> u32 {
    let mut hasher = FixedState::default().build_hasher();
    hasher.write(text);
    let hash = hasher.finish();
    (hash ^ (hash >> 32)) as u32
}

/// The table takes its tag from the top bits and its bucket from the bottom ones.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_the_same_whether_it_was_borrowed_or_copied() {
        let input = Bytes::from_static(b"first second");
        let mut names = Names::borrowing(input.clone(), 0);
        let borrowed = names.intern_mut(&input[6..]);
        let copied = names.intern_mut(b"first");
        let shared = names.intern(b"third");
        let empty = names.intern(b"");
        assert!(std::ptr::eq(names.get(borrowed), &input[6..]));
        assert_eq!(names.intern(b"second"), borrowed);
        assert_eq!(names.intern_mut(&input[..5]), copied);
        assert_eq!(names.intern_mut(&input[..0]), empty);
        let texts = [borrowed, copied, shared, empty].map(|name| names.get(name));
        assert_eq!(texts, ["second", "first", "third", ""].map(str::as_bytes));
    }
}
