//! Interned names, and how LLVM spells them.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::Name;
use crate::base::{Run, Table, spell};

/// What a global or a struct type is called.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Label {
    Named(Name),
    /// `@0` or `%0`, which is not the same as `@"0"`.
    Numbered(u32),
}

/// Every name of a graph, unescaped and without its sigil. Names need not be UTF-8.
#[derive(Debug, Default)]
pub struct Names {
    bytes: Vec<u8>,
    runs: Table<Name, Run>,
    /// Holds part of each hash, so that growing does not read the names again.
    index: HashTable<(Name, u32)>,
}

impl Names {
    #[inline]
    pub fn intern(&mut self, text: &[u8]) -> Name {
        let hash = short_hash(text);
        if let Some(name) = self.find_hashed(text, hash) {
            return name;
        }
        let name = self.runs.push(Run::append(&mut self.bytes, text));
        self.index
            .insert_unique(spread(hash), (name, hash), |&(_, hash)| spread(hash));
        name
    }

    pub fn find(&self, text: &[u8]) -> Option<Name> {
        self.find_hashed(text, short_hash(text))
    }

    #[inline]
    fn find_hashed(&self, text: &[u8], hash: u32) -> Option<Name> {
        let found = self.index.find(spread(hash), |&(name, other)| {
            other == hash && self.get(name) == text
        });
        found.map(|&(name, _)| name)
    }

    #[inline]
    pub fn get(&self, name: Name) -> &[u8] {
        &self.bytes[self.runs[name].range()]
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
