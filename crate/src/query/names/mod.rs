//! What items are called: as the toolchain prints them, as people read them, and as people type them.

mod fits;
mod functions;
mod globs;
mod labels;
mod lookup;
mod namespace;
mod search;
mod sieve;
mod spellings;
mod written;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

pub use functions::{called_name, function_label};
pub use globs::name_matcher;
pub use labels::LONGEST_LABEL;
pub use search::Words;

pub use crate::base::demangle;
use crate::base::{Groups, LateIndex, Table, printable, threads};
use crate::liveness::{ItemCounts, ItemFlags, ItemId, LosingCopy, Program};
use demangle::{Demangled, demangle, demangle_bare, read_printed, split_mangled};
use lookup::{NameIndex, OriginalIndex};
use search::SearchIndex;

/// The names of a program, with the indexes that are built when a question first needs them.
pub struct Names {
    program: Arc<dyn Program>,
    counts: ItemCounts,
    demangled: OnceLock<Table<ItemId, Option<Demangled>>>,
    index: LateIndex<NameIndex>,
    originals: OnceLock<OriginalIndex>,
    search: OnceLock<SearchIndex>,
    in_order: OnceLock<Vec<ItemId>>,
    losing_copies: LateIndex<Groups<ItemId, LosingCopy>>,
}

impl Names {
    pub fn new(program: Arc<dyn Program>) -> Self {
        Self {
            counts: program.counts(),
            program,
            demangled: OnceLock::new(),
            index: LateIndex::default(),
            originals: OnceLock::new(),
            search: OnceLock::new(),
            in_order: OnceLock::new(),
            losing_copies: LateIndex::default(),
        }
    }

    pub fn counts(&self) -> ItemCounts {
        self.counts
    }

    /// Without sigil and escapes. Empty if the item has only a number.
    pub fn text(&self, item: ItemId) -> &[u8] {
        self.program.name_of(item).text()
    }

    /// As the toolchain prints it.
    pub fn printed(&self, item: ItemId) -> String {
        self.program.spell(item, self.program.name_of(item))
    }

    /// As the item's own module prints it, if linking renamed it.
    pub fn printed_before_linking(&self, item: ItemId) -> Option<String> {
        let original = self.program.original_name(item);
        (original != self.program.name_of(item)).then(|| self.program.spell(item, original))
    }

    pub fn demangled(&self, item: ItemId) -> Option<Cow<'_, Demangled>> {
        if !self.counts.is_symbol(item) {
            return None;
        }
        match self.demangled.get() {
            Some(all) => all[item].as_ref().map(Cow::Borrowed),
            None => demangle(self.text(item))
                .or_else(|| self.as_printed(item))
                .map(Cow::Owned),
        }
    }

    /// The path of `demangled`, as far as it tells a symbol's namespaces. For C++ that takes half as long.
    fn path_for_namespaces(&self, symbol: ItemId) -> Option<Cow<'_, str>> {
        if self.demangled.get().is_none()
            && let Some(path) = demangle::cpp_path(self.text(symbol))
        {
            return Some(Cow::Owned(path));
        }
        Some(match self.demangled(symbol)? {
            Cow::Borrowed(demangled) => Cow::Borrowed(&demangled.path),
            Cow::Owned(demangled) => Cow::Owned(demangled.path),
        })
    }

    /// The parts of a name that the toolchain has demangled itself.
    fn as_printed(&self, symbol: ItemId) -> Option<Demangled> {
        let item = self.program.item(symbol);
        item.flags
            .contains(ItemFlags::DEMANGLED)
            .then(|| read_printed(item.name.text()))?
    }

    /// Makes `demangled` a look-up, for questions about every symbol.
    pub fn demangle_all(&self) {
        self.demangled.get_or_init(|| {
            let symbols: Vec<ItemId> = self.counts.symbols().collect();
            let mut all = threads::map_many(&symbols, |&symbol| match split_mangled(self.text(symbol)) {
                Some((mangling, "")) => demangle_bare(mangling),
                Some(_) => None,
                None => self.as_printed(symbol),
            });
            // Linking and cloning leave many names that differ only in their suffix.
            let mut stems = HashMap::<&str, Option<Demangled>>::default();
            for (&symbol, demangled) in symbols.iter().zip(&mut all) {
                if demangled.is_none()
                    && let Some((mangling, suffix)) = split_mangled(self.text(symbol))
                    && !suffix.is_empty()
                {
                    let stem = stems.entry(mangling).or_insert_with(|| demangle_bare(mangling));
                    *demangled = stem.as_ref().map(|stem| stem.with_suffix(suffix));
                }
            }
            all.into_iter().collect()
        });
    }

    /// The index of the module that defines an item.
    pub fn module_of(&self, item: ItemId) -> usize {
        self.program.module_of(item)
    }

    pub fn module_name(&self, module: usize) -> String {
        printable(&self.program.sources()[module].name, usize::MAX)
    }

    /// Every symbol and type, by its position.
    pub fn in_order(&self) -> &[ItemId] {
        self.in_order.get_or_init(|| {
            let mut items: Vec<ItemId> = self.counts.reported().collect();
            items.sort_by_cached_key(|&item| self.program.item(item).span.start);
            items
        })
    }

    /// The other modules' definitions of a symbol's name.
    pub fn losing_copies(&self, symbol: ItemId) -> &[LosingCopy] {
        self.losing_copies.now(|| self.index_losing_copies()).get(symbol)
    }

    /// The same, for whoever may ask about this symbol only.
    pub fn losing_copies_of_one(&self, symbol: ItemId) -> Cow<'_, [LosingCopy]> {
        match self.losing_copies.if_worthwhile(|| self.index_losing_copies()) {
            Some(by_winner) => Cow::Borrowed(by_winner.get(symbol)),
            None => Cow::Owned(self.program.losing_copies_of(symbol)),
        }
    }

    fn index_losing_copies(&self) -> Groups<ItemId, LosingCopy> {
        let copies = self.program.losing_copies().into_iter();
        Groups::new(
            self.counts.symbols,
            copies.map(|copy| (copy.winner, copy)).collect(),
        )
    }
}
