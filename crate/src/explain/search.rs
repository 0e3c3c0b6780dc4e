//! Finding symbols and types by parts of their names, as one types.

use std::sync::OnceLock;

use memchr::memmem::Finder;

use super::Subject;
use super::names::Naming;

/// Everything here is in the order of `Subject::all`.
pub struct SearchIndex {
    labels: Vec<String>,
    /// Each subject's label, mangled name and demangled name, in lower case, a line each.
    text: String,
    /// Where each subject starts in `text`, and then its end.
    starts: Vec<usize>,
    alphabetical: OnceLock<Vec<u32>>,
}

impl SearchIndex {
    fn new(naming: Naming) -> Self {
        naming.demangle_all();
        let mut index = Self {
            labels: Vec::new(),
            text: String::new(),
            starts: vec![0],
            alphabetical: OnceLock::new(),
        };
        for subject in Subject::all(naming.graph) {
            let (label, demangled) = (naming.label(subject), naming.demangled(subject));
            let sigil = if subject.symbol().is_some() { "@" } else { "%" };
            let bare = String::from_utf8_lossy(naming.bare(subject));
            let full = demangled.as_ref().map_or("", |name| &name.full);
            let entry = [&label, "\n", sigil, &bare, "\n", full, "\n"].concat();
            let is_plain =
                bare.is_ascii() && full.is_ascii() && label.chars().all(|it| it.is_ascii() || it == '…');
            index.text.push_str(&if is_plain {
                entry.to_ascii_lowercase()
            } else {
                entry.to_lowercase()
            });
            index.starts.push(index.text.len());
            index.labels.push(label);
        }
        index
    }

    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// Each subject's place when all are sorted by label.
    pub fn alphabetical_ranks(&self) -> &[u32] {
        self.alphabetical.get_or_init(|| {
            let mut order: Vec<_> = (0..self.labels.len())
                .map(|index| (self.lower_case_label(index), index))
                .collect();
            order.sort_unstable();
            let mut ranks = vec![0; order.len()];
            for (rank, (_, index)) in (0..).zip(order) {
                ranks[index] = rank;
            }
            ranks
        })
    }

    /// For each subject, whether every word of `query` is in one of its spellings.
    pub fn matches(&self, query: &str) -> Vec<bool> {
        let query = query.to_lowercase();
        let words: Vec<Finder> = query.split_whitespace().map(Finder::new).collect();
        let has_all = |index| {
            words
                .iter()
                .all(|word| word.find(self.entry(index).as_bytes()).is_some())
        };
        (0..self.labels.len()).map(has_all).collect()
    }

    fn entry(&self, index: usize) -> &str {
        &self.text[self.starts[index]..self.starts[index + 1]]
    }

    fn lower_case_label(&self, index: usize) -> &str {
        self.entry(index).split('\n').next().unwrap_or_default()
    }
}

impl<'a> Naming<'a> {
    pub fn search_index(self) -> &'a SearchIndex {
        self.cache.search.get_or_init(|| SearchIndex::new(self))
    }

    /// The best `limit` matches: those with the words in their label first, and of these the shortest.
    pub fn search(self, query: &str, limit: usize) -> Vec<Subject> {
        let index = self.search_index();
        let lower_case = query.to_lowercase();
        let words: Vec<Finder> = lower_case.split_whitespace().map(Finder::new).collect();
        let found = Subject::all(self.graph)
            .zip(index.matches(query))
            .enumerate()
            .filter(|(_, (_, found))| *found);
        let ranked = found.map(|(position, (subject, _))| {
            let label = index.lower_case_label(position);
            let elsewhere = words.iter().any(|word| word.find(label.as_bytes()).is_none());
            ((elsewhere, label.len()), subject)
        });
        super::least(ranked.collect(), limit)
            .into_iter()
            .map(|(_, subject)| subject)
            .collect()
    }
}
