//! From what a user types to the symbols and types that it means.

use foldhash::HashMap;

use std::cell::LazyCell;

use super::Subject;
use super::demangle::{Demangled, demangle};

use super::names::Naming;
use crate::base::glob::Glob;
use crate::base::nearest;
use crate::llvm::ir::{Flags, Label, Module};

const MOST_SUGGESTIONS: usize = 8;

/// Why a NAME does not mean one thing. Both have candidates to offer.
pub enum Miss {
    Unknown(Vec<Subject>),
    Ambiguous(Vec<Subject>),
}

pub(super) struct NameIndex {
    symbols: HashMap<Label, Subject>,
    types: HashMap<Label, Subject>,
}

impl NameIndex {
    fn new(graph: &Module) -> Self {
        // Of two with one name, the one that linking kept comes later, and so wins.
        let mut symbols: Vec<_> = graph.symbols.entries().rev().collect();
        symbols.sort_by_key(|(_, symbol)| !symbol.flags.contains(Flags::UNLINKED));
        let mut types: Vec<_> = graph.types.structs.entries().rev().collect();
        types.sort_by_key(|(_, ty)| ty.merged_into.is_none());
        Self {
            symbols: symbols
                .into_iter()
                .map(|(id, symbol)| (symbol.label, id.into()))
                .collect(),
            types: types.into_iter().map(|(id, ty)| (ty.label, id.into())).collect(),
        }
    }
}

/// A NAME or GLOB, taken apart.
pub struct Written<'a> {
    sigil: Option<char>,
    /// What follows the sigil.
    text: &'a str,
}

impl<'a> Written<'a> {
    pub fn new(text: &'a str) -> Self {
        let sigil = text.chars().next().filter(|first| matches!(first, '@' | '%'));
        Self {
            sigil,
            text: &text[usize::from(sigil.is_some())..],
        }
    }

    pub fn allows(&self, subject: Subject) -> bool {
        self.sigil != Some(if subject.symbol().is_some() { '%' } else { '@' })
    }

    /// The labels that it can stand for, likeliest first.
    pub fn labels(&self, graph: &Module) -> impl Iterator<Item = Label> + use<> {
        let named = |name: &[u8]| graph.names.find(name).map(Label::Named);
        let is_number = self.text.bytes().all(|byte| byte.is_ascii_digit());
        let numbered = self.text.parse().ok().filter(|_| is_number).map(Label::Numbered);
        [
            numbered,
            self.unquoted().and_then(|name| named(&name)),
            named(self.text.as_bytes()),
        ]
        .into_iter()
        .flatten()
    }

    fn as_glob(&self) -> Glob {
        Glob::new(&self.unquoted().unwrap_or_else(|| self.text.into()))
    }

    fn unquoted(&self) -> Option<Vec<u8>> {
        let mut rest = self.text.strip_prefix('"')?.strip_suffix('"')?.as_bytes();
        let digit = |byte: &u8| char::from(*byte).to_digit(16);
        let mut name = Vec::new();
        while let [first, after @ ..] = rest {
            let (byte, after) = match (first, after) {
                (b'\\', [b'\\', after @ ..]) => (b'\\', after),
                (b'\\', [high, low, after @ ..]) => ((digit(high)? * 16 + digit(low)?) as u8, after),
                _ => (*first, after),
            };
            name.push(byte);
            rest = after;
        }
        Some(name)
    }
}

impl Naming<'_> {
    /// A NAME: with or without its sigil, mangled or demangled, or the end of a path if no other ends so.
    pub fn find(self, name: &str) -> Result<Subject, Miss> {
        if let Some(subject) = self.find_exact(name) {
            return Ok(subject);
        }
        let written = Written::new(name);
        self.demangle_all();
        let candidates = Subject::all(self.graph).filter(|&subject| written.allows(subject));
        let mut fits: Vec<_> = candidates
            .filter_map(|subject| Some((self.fit(subject, &written)?, subject)))
            .collect();
        fits.sort_unstable();
        let best = fits.iter().take_while(|(fit, _)| *fit == fits[0].0);
        match best
            .map(|&(_, subject)| subject)
            .take(MOST_SUGGESTIONS)
            .collect::<Vec<_>>()
        {
            none if none.is_empty() => Err(Miss::Unknown(self.suggestions(name))),
            one if one.len() == 1 => Ok(one[0]),
            several => Err(Miss::Ambiguous(several)),
        }
    }

    /// A name as LLVM prints it, though sigil and quotes may be left out.
    pub fn find_exact(self, name: &str) -> Option<Subject> {
        let index = self.cache.index.get_or_init(|| NameIndex::new(self.graph));
        [
            Written::new(name),
            Written {
                sigil: None,
                text: name,
            },
        ]
        .iter()
        .find_map(|written| {
            let in_table = |table: &HashMap<Label, Subject>| {
                let found = written
                    .labels(self.graph)
                    .find_map(|label| table.get(&label).copied());
                found.filter(|&subject| written.allows(subject))
            };
            in_table(&index.symbols).or_else(|| in_table(&index.types))
        })
    }

    /// How well a name that is not exact describes a subject. Less is better.
    fn fit(self, subject: Subject, written: &Written) -> Option<(u8, bool)> {
        let text = written
            .text
            .strip_prefix('"')
            .and_then(|text| text.strip_suffix('"'))
            .unwrap_or(written.text);
        let ends_path = |path: &str, separator| {
            path.strip_suffix(text)
                .is_some_and(|rest| rest.ends_with(separator))
        };
        let rank = match self.demangled(subject) {
            Some(name) if name.full == text => 0,
            Some(name) if name.path == text => 1,
            Some(name)
                if ends_path(&name.path, "::")
                    || ends_path(&name.full, "::")
                    || ends_path(&name.full, " ") =>
            {
                3
            }
            Some(name) if text.contains('<') && name.label() == text => 2,
            // `S` for `%struct.S`, and `print` for Zig's `debug.print`.
            None if ends_path(&String::from_utf8_lossy(self.bare(subject)), ".")
                && !text.starts_with(char::is_numeric) =>
            {
                4
            }
            None if subject.symbol().is_some_and(|id| self.is_generated(id))
                && self.label(subject) == written.text =>
            {
                5
            }
            _ => return None,
        };
        let is_unlinked = |symbol| self.graph.symbols[symbol].flags.contains(Flags::UNLINKED);
        Some((rank, subject.symbol().is_some_and(is_unlinked)))
    }

    /// What an unknown NAME or GLOB may have been meant to be.
    pub fn suggestions(self, name: &str) -> Vec<Subject> {
        let written = Written::new(name);
        let text = written.text.trim_matches(['"', '*']);
        let labels = self.search_index().labels();
        let spellings = labels.iter().map(|label| label.trim_start_matches('%'));
        let bare =
            Subject::all(self.graph).filter_map(|subject| std::str::from_utf8(self.bare(subject)).ok());
        let last_parts = labels.iter().filter_map(|label| Some(label.rsplit_once("::")?.1));
        let corrected = nearest(text, spellings.chain(bare).chain(last_parts));
        let mut found = corrected
            .map(|corrected| self.search(corrected, MOST_SUGGESTIONS / 2))
            .unwrap_or_default();
        for subject in self.search(&text.replace("::", " ").replace('*', " "), MOST_SUGGESTIONS) {
            if !found.contains(&subject) && found.len() < MOST_SUGGESTIONS {
                found.push(subject);
            }
        }
        found
    }

    /// What a GLOB matches in either spelling: symbols or, after a `%`, types.
    pub fn matching(self, glob: &str) -> Vec<Subject> {
        let graph = self.graph;
        let mut written = Written::new(glob);
        written.sigil.get_or_insert('@');
        let glob = written.as_glob();
        let candidates = Subject::all(graph).filter(|&subject| written.allows(subject));
        if !glob.has_wildcards() {
            // The usual `--keep main` must not cost a demangling of every name.
            let labels: Vec<Label> = written.labels(graph).collect();
            let exact: Vec<_> = candidates
                .clone()
                .filter(|subject| labels.contains(&subject.label(graph)))
                .collect();
            if !exact.is_empty() {
                return exact;
            }
        }
        self.demangle_all();
        let matches = |&subject: &Subject| {
            glob.matches(self.bare(subject))
                || self
                    .demangled(subject)
                    .is_some_and(|name| matches_demangled(&glob, &name))
        };
        candidates.filter(matches).collect()
    }
}

/// Tests a symbol's bare name against GLOBs, for when there is no graph to look it up in yet.
pub fn name_matcher(globs: &[String]) -> impl Fn(&[u8]) -> bool {
    let globs: Vec<Glob> = globs.iter().map(|glob| Written::new(glob).as_glob()).collect();
    move |name| {
        let demangled = LazyCell::new(|| demangle(name));
        globs.iter().any(|glob| {
            glob.matches(name)
                || demangled
                    .as_ref()
                    .is_some_and(|name| matches_demangled(glob, name))
        })
    }
}

fn matches_demangled(glob: &Glob, name: &Demangled) -> bool {
    // `<core::fmt::Error as Debug>::fmt` belongs to `core::fmt::*`.
    let of_type = name.path.strip_prefix('<').unwrap_or(&name.path);
    [&name.path, &name.full, of_type]
        .iter()
        .any(|spelling| glob.matches(spelling.as_bytes()))
}
