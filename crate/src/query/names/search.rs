//! Finding symbols and types by parts of their names, as one types.

use std::sync::OnceLock;

use memchr::memmem::Finder;

use super::Names;
use crate::base::{Id, Table};
use crate::liveness::ItemId;
use crate::query::least;

pub struct SearchIndex {
    labels: Table<ItemId, String>,
    /// Each item's label, mangled name and demangled name, in lower case, a line each.
    text: String,
    /// Where each item starts in `text`, and then its end.
    starts: Vec<usize>,
    alphabetical_ranks: OnceLock<Table<ItemId, u32>>,
}

/// The words of a search.
pub struct Words(Vec<Finder<'static>>);

impl Words {
    pub fn new(query: &str) -> Self {
        let query = query.to_lowercase();
        Self(
            query
                .split_whitespace()
                .map(|word| Finder::new(word).into_owned())
                .collect(),
        )
    }

    pub fn are_all_in(&self, lower_case_text: &str) -> bool {
        self.0
            .iter()
            .all(|word| word.find(lower_case_text.as_bytes()).is_some())
    }
}

impl SearchIndex {
    fn new(names: &Names) -> Self {
        names.demangle_all();
        let mut index = Self {
            labels: Table::default(),
            text: String::new(),
            starts: vec![0],
            alphabetical_ranks: OnceLock::new(),
        };
        for item in names.counts.reported() {
            let label = names.label(item);
            let sigil = if names.counts.is_symbol(item) { "@" } else { "%" };
            let mangled = String::from_utf8_lossy(names.text(item));
            let demangled = names.demangled(item);
            let demangled = demangled.as_ref().map_or("", |name| &name.full);
            let mut entry = [&label, "\n", sigil, &mangled, "\n", demangled, "\n"].concat();
            // Most labels have an ellipsis, and lowering those character by character takes several times as long.
            if mangled.is_ascii() && demangled.is_ascii() && label.split('…').all(str::is_ascii) {
                entry.make_ascii_lowercase();
            } else {
                entry = entry.to_lowercase();
            }
            index.text.push_str(&entry);
            index.starts.push(index.text.len());
            index.labels.push(label);
        }
        index
    }

    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// Each item's place when all are sorted by label.
    pub fn alphabetical_ranks(&self) -> &Table<ItemId, u32> {
        self.alphabetical_ranks.get_or_init(|| {
            let mut order: Vec<ItemId> = self.labels.ids().collect();
            order.sort_by_cached_key(|&item| self.lower_case_label(item));
            let mut ranks = Table::filled(0, order.len());
            for (rank, item) in (0..).zip(order) {
                ranks[item] = rank;
            }
            ranks
        })
    }

    /// Whether every word is in one of an item's spellings.
    pub fn matches(&self, item: ItemId, words: &Words) -> bool {
        words.are_all_in(self.entry(item))
    }

    fn entry(&self, item: ItemId) -> &str {
        &self.text[self.starts[item.index()]..self.starts[item.index() + 1]]
    }

    fn lower_case_label(&self, item: ItemId) -> &str {
        self.entry(item).split('\n').next().unwrap_or_default()
    }
}

impl Names {
    pub fn search_index(&self) -> &SearchIndex {
        self.search.get_or_init(|| SearchIndex::new(self))
    }

    /// The best `limit` matches: those with the words in their label first, and of these the shortest.
    pub fn search(&self, query: &str, limit: usize) -> Vec<ItemId> {
        let index = self.search_index();
        let words = Words::new(query);
        let mut ranked = Vec::new();
        for item in self.counts.reported() {
            if index.matches(item, &words) {
                let label = index.lower_case_label(item);
                ranked.push((!words.are_all_in(label), label.len(), item));
            }
        }
        least(ranked, limit)
            .into_iter()
            .map(|(_, _, item)| item)
            .collect()
    }
}
