//! From a NAME to the symbol or type that it means, and back.

use hashbrown::HashTable;

use super::Names;
use super::written::Written;
use crate::base::{digest, nearest};
use crate::diagnostic::{Error, QuestionProblem};
use crate::liveness::{ItemFlags, ItemId, Name};

const MOST_SUGGESTIONS: usize = 8;
/// A longer demangled name is not worth offering in place of the mangled one.
const LONGEST_READABLE_NAME: usize = 120;

/// Why a NAME does not mean one thing. Both have candidates to offer.
pub enum Miss {
    Unknown(Vec<ItemId>),
    Ambiguous(Vec<ItemId>),
}

/// The items, by whether they are types and by name.
pub(super) struct NameIndex(HashTable<(u64, ItemId)>);

/// The items, by module, by whether they are types, and by what that module calls them.
pub(super) struct OriginalIndex(HashTable<(u64, usize, ItemId)>);

impl Names {
    /// The NAME that means an item whatever the options are.
    pub fn id(&self, item: ItemId) -> String {
        let printed = self.printed(item);
        if !self.program.capabilities().has_sigils {
            if self.counts.is_type(item) {
                return format!("%{printed}");
            }
            // These start the ids of other things.
            if printed.starts_with(['@', '%', '!', '+']) {
                return format!("@{printed}");
            }
        }
        // The suffix that linking adds depends on all the other modules.
        match self.printed_before_linking(item) {
            Some(original) if !self.has_flag(item, ItemFlags::EXTRA_COPY) => {
                format!("{}:{original}", self.module_name(self.module_of(item)))
            }
            _ => printed,
        }
    }

    /// The most readable NAME that means an item and nothing else.
    pub fn readable_id(&self, item: ItemId) -> String {
        if let Some(demangled) = self.demangled(item) {
            for name in [&demangled.path, &demangled.full] {
                if name.len() <= LONGEST_READABLE_NAME && self.find(name).is_ok_and(|found| found == item) {
                    return name.clone();
                }
            }
        }
        self.id(item)
    }

    /// A NAME: with or without its sigil, mangled or demangled, or the end of a path if no other ends so.
    pub fn find(&self, name: &str) -> Result<ItemId, Miss> {
        if let Some(item) = self.find_exact(name) {
            return Ok(item);
        }
        let mut best = self.best_fits(&Written::new(name));
        best.truncate(MOST_SUGGESTIONS);
        match best[..] {
            [] => Err(Miss::Unknown(self.suggestions(name))),
            [only] => Ok(only),
            _ => Err(Miss::Ambiguous(best)),
        }
    }

    /// The error for a NAME that `find` missed. `cut` is the index of the cut that has the name, if one has.
    pub fn explain_miss(&self, name: &str, miss: Miss, cut: Option<usize>) -> Error {
        let name = name.to_owned();
        let (Miss::Unknown(items) | Miss::Ambiguous(items)) = &miss;
        let candidates = items.iter().map(|&item| self.readable_id(item)).collect();
        Error::new(match miss {
            Miss::Unknown(_) => QuestionProblem::UnknownName {
                name,
                candidates,
                cut,
            },
            Miss::Ambiguous(_) => QuestionProblem::AmbiguousName {
                name,
                candidates,
                cut,
            },
        })
    }

    /// An id, or a printed name whose sigil and quotes may be left out.
    pub fn find_exact(&self, name: &str) -> Option<ItemId> {
        self.find_qualified(name).or_else(|| self.find_unqualified(name))
    }

    /// A name exactly as the toolchain prints it.
    pub fn find_printed(&self, name: &str) -> Option<ItemId> {
        self.find_unqualified(name)
            .filter(|&item| self.printed(item) == name)
    }

    /// What a module calls by a name, if that is its own copy or one that beat its definition.
    pub fn find_in_module(&self, module: usize, name: &str) -> Option<ItemId> {
        if self.program.sources().len() < 2 {
            return None;
        }
        let index = self.originals.get_or_init(|| self.index_originals());
        let written = Written::new(name);
        for name in written.names() {
            for is_type in sorts_of(&written) {
                let found = index
                    .0
                    .find(digest((module, is_type, name)), |&(_, other_module, item)| {
                        other_module == module
                            && self.counts.is_type(item) == is_type
                            && self.program.original_name(item) == name
                    });
                if let Some(&(_, _, item)) = found {
                    return Some(item);
                }
            }
        }
        None
    }

    /// What an unknown NAME or GLOB may have been meant to be.
    pub fn suggestions(&self, name: &str) -> Vec<ItemId> {
        let text = Written::new(name).text.trim_matches(['"', '*']);
        let labels = self.search_index().labels();
        let whole_labels = labels.iter().map(|label| label.trim_start_matches('%'));
        let texts = self
            .counts
            .reported()
            .filter_map(|item| std::str::from_utf8(self.text(item)).ok());
        let last_parts = labels.iter().filter_map(|label| Some(label.rsplit_once("::")?.1));

        let mut found = match nearest(text, whole_labels.chain(texts).chain(last_parts)) {
            Some(corrected) => self.search(corrected, MOST_SUGGESTIONS / 2),
            None => Vec::new(),
        };
        let words = text.replace("::", " ").replace('*', " ");
        for item in self.search(&words, MOST_SUGGESTIONS) {
            if !found.contains(&item) && found.len() < MOST_SUGGESTIONS {
                found.push(item);
            }
        }
        found
    }

    /// `module:@name`.
    fn find_qualified(&self, name: &str) -> Option<ItemId> {
        if !name.contains(':') {
            return None;
        }
        (0..self.program.sources().len()).find_map(|module| {
            let unqualified = name.strip_prefix(&self.module_name(module))?.strip_prefix(':')?;
            self.find_in_module(module, unqualified)
        })
    }

    fn find_unqualified(&self, name: &str) -> Option<ItemId> {
        let readings = [Written::new(name), Written::without_sigil(name)];
        let of_readings;
        let index = match self.index.if_worthwhile(|| self.index_every_name()) {
            Some(index) => index,
            None => {
                let wanted: Vec<Name> = readings.iter().flat_map(|written| written.names()).collect();
                let items = self.counts.reported();
                of_readings =
                    self.index_names(items.filter(|&item| wanted.contains(&self.program.name_of(item))));
                &of_readings
            }
        };
        for written in &readings {
            for is_type in sorts_of(written) {
                for name in written.names() {
                    let found = index
                        .0
                        .find(digest((is_type, name)), |&(_, item)| self.is(item, is_type, name));
                    if let Some(&(_, item)) = found {
                        return Some(item);
                    }
                }
            }
        }
        None
    }

    /// Makes `find_exact` a look-up.
    pub fn prepare_index(&self) {
        self.index.now(|| self.index_every_name());
    }

    fn index_every_name(&self) -> NameIndex {
        self.index_names(self.counts.reported())
    }

    /// Of two items with one name, the one that linking kept wins.
    fn index_names(&self, items: impl Iterator<Item = ItemId>) -> NameIndex {
        let mut table = HashTable::with_capacity(items.size_hint().0);
        for item in items {
            let is_type = self.counts.is_type(item);
            let name = self.program.name_of(item);
            let hash = digest((is_type, name));
            let entry = table.entry(
                hash,
                |&(_, other)| self.is(other, is_type, name),
                |&(hash, _)| hash,
            );
            let (_, indexed) = entry.or_insert((hash, item)).into_mut();
            if *indexed != item
                && self.has_flag(*indexed, ItemFlags::SUPERSEDED)
                && !self.has_flag(item, ItemFlags::SUPERSEDED)
            {
                *indexed = item;
            }
        }
        NameIndex(table)
    }

    fn index_originals(&self) -> OriginalIndex {
        let mut table = HashTable::new();
        for item in self.counts.reported() {
            if self.has_flag(item, ItemFlags::EXTRA_COPY) {
                continue;
            }
            let is_type = self.counts.is_type(item);
            let name = self.program.original_name(item);
            let losing_copies = self.losing_copies(item).iter();
            let losing_modules = losing_copies.map(|copy| self.program.source_index(copy.span.start));
            for module in losing_modules.chain([self.module_of(item)]) {
                let hash = digest((module, is_type, name));
                let is_same = |&(other_hash, other_module, other): &(u64, usize, ItemId)| {
                    other_hash == hash && other_module == module && self.program.original_name(other) == name
                };
                table
                    .entry(hash, is_same, |&(hash, _, _)| hash)
                    .insert((hash, module, item));
            }
        }
        OriginalIndex(table)
    }

    fn is(&self, item: ItemId, is_type: bool, name: Name) -> bool {
        self.counts.is_type(item) == is_type && self.program.name_of(item) == name
    }

    pub(super) fn has_flag(&self, item: ItemId, flag: ItemFlags) -> bool {
        self.program.item(item).flags.contains(flag)
    }
}

/// The values of "is a type" that a NAME allows, symbols first.
fn sorts_of(written: &Written) -> Vec<bool> {
    let mut sorts = Vec::new();
    if written.may_be_symbol() {
        sorts.push(false);
    }
    if written.may_be_type() {
        sorts.push(true);
    }
    sorts
}
