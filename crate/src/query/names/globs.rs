//! What GLOBs match. However many there are, they cost at most three passes over the items.

use foldhash::HashMap;

use super::Names;
use super::demangle::{Demangled, canonical, demangle, is_identifier};
use super::sieve::Sieve;
use super::spellings::{looks_pasted, spellings};
use super::written::Written;
use crate::base::glob::{Glob, GlobSet};
use crate::base::threads;
use crate::liveness::{ItemId, Name};

/// With more GLOBs than this, sifting the names for each takes longer than demangling them once.
const MOST_SIEVES: usize = 8;

impl Names {
    /// What a GLOB matches: symbols or, after a `%`, types.
    pub fn matching(&self, glob: &str) -> Vec<ItemId> {
        self.matching_each(&[glob.to_owned()]).remove(0)
    }

    /// The matches of each GLOB, in order of their ids.
    ///
    /// A GLOB is tried as an exact name, then as a pattern for a whole name, then as one for the end of a path.
    /// The first of these that matches anything counts.
    pub fn matching_each(&self, globs: &[String]) -> Vec<Vec<ItemId>> {
        let globs: Vec<Written> = globs.iter().map(|glob| Written::new(glob)).collect();
        let mut matches = self.exact_matches(&globs);
        for reading in [Reading::WholeName, Reading::EndOfPath] {
            let mut for_symbols = Vec::new();
            let mut for_types = Vec::new();
            let mut sieves = Vec::new();
            for (index, glob) in globs.iter().enumerate() {
                if matches[index].is_empty() {
                    let patterns = if glob.may_be_symbol() {
                        &mut for_symbols
                    } else {
                        &mut for_types
                    };
                    add_patterns(patterns, index, glob, reading);
                    if glob.may_be_symbol() {
                        sieves.push(Sieve::new(glob.without_quotes()));
                    }
                }
            }
            let sieves: Option<Vec<Sieve>> = sieves.into_iter().collect();
            let sieves = sieves.filter(|sieves| sieves.len() <= MOST_SIEVES);
            // The usual root, `main`, must not cost a demangling of every name.
            if !for_symbols.is_empty() && sieves.is_none() {
                self.demangle_all();
            }
            let may_match = |&symbol: &ItemId| {
                let passes = |sieve: &Sieve| sieve.lets_through(self.text(symbol));
                sieves.as_ref().is_none_or(|sieves| sieves.iter().any(passes))
            };
            self.add_matches(for_symbols, self.counts.symbols().filter(may_match), &mut matches);
            self.add_matches(for_types, self.counts.types(), &mut matches);
        }
        matches
    }

    /// A GLOB that a person would write for a symbol.
    pub fn glob_for(&self, symbol: ItemId) -> String {
        let text = String::from_utf8_lossy(self.text(symbol));
        let is_plain = !text.is_empty() && text.chars().all(is_identifier);
        if is_plain {
            text.into_owned()
        } else {
            self.printed(symbol)
        }
    }

    /// For each GLOB without wildcards, the items that have just that name.
    fn exact_matches(&self, globs: &[Written]) -> Vec<Vec<ItemId>> {
        let mut by_name = HashMap::<Name, Vec<usize>>::default();
        for (index, glob) in globs.iter().enumerate() {
            if !glob.to_glob().has_wildcards() {
                for name in glob.names() {
                    by_name.entry(name).or_default().push(index);
                }
            }
        }
        let mut matches = vec![Vec::new(); globs.len()];
        if by_name.is_empty() {
            return matches;
        }
        for item in self.counts.reported() {
            let Some(indexes) = by_name.get(&self.program.name_of(item)) else {
                continue;
            };
            for &index in indexes {
                if globs[index].may_be_symbol() == self.counts.is_symbol(item) {
                    matches[index].push(item);
                }
            }
        }
        matches
    }

    fn add_matches(
        &self,
        patterns: Vec<Pattern>,
        items: impl Iterator<Item = ItemId>,
        matches: &mut [Vec<ItemId>],
    ) {
        if patterns.is_empty() {
            return;
        }
        let matcher = Matcher::new(patterns);
        let items: Vec<ItemId> = items.collect();
        let indexes = threads::map_many(&items, |&item| {
            matcher.matches(self.text(item), self.demangled(item).as_deref())
        });
        for (item, indexes) in items.into_iter().zip(indexes) {
            for index in indexes {
                matches[index].push(item);
            }
        }
    }
}

/// Tests a symbol's name against GLOBs, for when there is no program to look it up in yet.
pub fn name_matcher(globs: &[String]) -> impl Fn(&[u8]) -> bool + use<> {
    let mut patterns = Vec::new();
    for (index, glob) in globs.iter().enumerate() {
        for reading in [Reading::WholeName, Reading::EndOfPath] {
            add_patterns(&mut patterns, index, &Written::new(glob), reading);
        }
    }
    let is_empty = patterns.is_empty();
    let matcher = Matcher::new(patterns);
    move |name| !is_empty && !matcher.matches(name, demangle(name).as_ref()).is_empty()
}

#[derive(Clone, Copy)]
enum Reading {
    WholeName,
    /// `vector::push_back` for `std::vector::push_back`. Only a GLOB with `::` in it is read so.
    EndOfPath,
}

/// One way to read a GLOB.
struct Pattern {
    glob: Glob,
    /// The index of the GLOB.
    owner: usize,
    /// Whether it is in the form that `canonical` gives, and meant for names in that form.
    is_canonical: bool,
}

fn add_patterns(patterns: &mut Vec<Pattern>, owner: usize, written: &Written, reading: Reading) {
    let mut add = |glob, is_canonical| {
        patterns.push(Pattern {
            glob,
            owner,
            is_canonical,
        })
    };
    let text = written.without_quotes();
    let start = match reading {
        Reading::WholeName => {
            add(written.to_glob(), false);
            ""
        }
        Reading::EndOfPath if text.contains("::") && !text.starts_with('*') => {
            add(Glob::new(format!("*::{text}").as_bytes()), false);
            "*::"
        }
        Reading::EndOfPath => return,
    };
    if looks_pasted(text) {
        add(Glob::new(format!("{start}{}", canonical(text)).as_bytes()), true);
    }
}

struct Matcher {
    set: GlobSet,
    /// For each pattern, the index of its GLOB.
    owners: Vec<usize>,
    has_canonical_patterns: bool,
}

impl Matcher {
    fn new(patterns: Vec<Pattern>) -> Self {
        Self {
            owners: patterns.iter().map(|pattern| pattern.owner).collect(),
            has_canonical_patterns: patterns.iter().any(|pattern| pattern.is_canonical),
            set: GlobSet::new(patterns.into_iter().map(|pattern| pattern.glob).collect()),
        }
    }

    /// The indexes of the GLOBs that match any spelling of a name.
    fn matches(&self, name: &[u8], demangled: Option<&Demangled>) -> Vec<usize> {
        let mut indexes = self.set.matches(name);
        for spelling in spellings(name, demangled) {
            indexes.extend(self.set.matches(spelling.as_bytes()));
        }
        if self.has_canonical_patterns
            && let Some(demangled) = demangled
        {
            for spelling in [&demangled.full, &demangled.path] {
                indexes.extend(self.set.matches(canonical(spelling).as_bytes()));
            }
        }
        let mut owners: Vec<usize> = indexes.into_iter().map(|index| self.owners[index]).collect();
        owners.sort_unstable();
        owners.dedup();
        owners
    }
}
