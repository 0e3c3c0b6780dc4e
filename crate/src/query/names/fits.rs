//! The items that a NAME describes although it is not the exact name of any.

use super::Names;
use super::spellings::{LooseFit, LooseName, without_instance_number};
use super::written::Written;
use crate::liveness::{ItemFlags, ItemId};

/// How a NAME that is not exact describes an item, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    WholeSignature,
    WholePath,
    EndOfPath,
    /// `S` for `%struct.S`, and `print` for Zig's `debug.print`.
    EndOfDottedName,
    Contents,
}

impl Names {
    /// The items that a NAME describes best.
    pub(super) fn best_fits(&self, written: &Written) -> Vec<ItemId> {
        // Demangling every name of a large program takes longer than all the rest of an answer.
        if let Some(word) = word_in_any_mangling(written.without_quotes()) {
            let finder = memchr::memmem::Finder::new(word);
            let has_word = |item| finder.find(self.text(item)).is_some();
            let best = self.best_by(written, |item| has_word(item).then(|| self.fit(item, written))?);
            if !best.is_empty() {
                return best;
            }
        }
        self.demangle_all();
        let best = self.best_by(written, |item| self.fit(item, written));
        if !best.is_empty() {
            return best;
        }
        let loose_name = LooseName::new(written.without_quotes());
        self.best_by(written, |item| self.loose_fit(item, written, &loose_name))
    }

    /// Of equal fits, a symbol that linking kept beats one that it left out.
    fn best_by<F: Copy + Ord>(&self, written: &Written, fit: impl Fn(ItemId) -> Option<F>) -> Vec<ItemId> {
        let mut ranked = Vec::new();
        for item in self.counts.reported() {
            let is_symbol = self.counts.is_symbol(item);
            let is_allowed = if is_symbol {
                written.may_be_symbol()
            } else {
                written.may_be_type()
            };
            if is_allowed && let Some(fit) = fit(item) {
                let is_left_out = is_symbol && self.has_flag(item, ItemFlags::SUPERSEDED);
                ranked.push(((fit, is_left_out), item));
            }
        }
        let best_rank = ranked.iter().map(|&(rank, _)| rank).min();
        let best = ranked.into_iter().filter(|&(rank, _)| Some(rank) == best_rank);
        best.map(|(_, item)| item).collect()
    }

    fn fit(&self, item: ItemId, written: &Written) -> Option<Fit> {
        let text = written.without_quotes();
        let Some(name) = self.demangled(item) else {
            if ends_dotted_name(&String::from_utf8_lossy(self.text(item)), text) {
                return Some(Fit::EndOfDottedName);
            }
            return (self.is_generated(item) && self.label(item) == written.text).then_some(Fit::Contents);
        };
        if name.full == text {
            Some(Fit::WholeSignature)
        } else if name.path == text {
            Some(Fit::WholePath)
        } else if ends_after(&name.path, "::", text)
            || ends_after(&name.full, "::", text)
            || ends_after(&name.full, " ", text)
        {
            Some(Fit::EndOfPath)
        } else {
            None
        }
    }

    fn loose_fit(&self, item: ItemId, written: &Written, loose_name: &LooseName) -> Option<LooseFit> {
        if let Some(demangled) = self.demangled(item) {
            return loose_name.fit(self.text(item), &demangled);
        }
        let generic = without_instance_number(self.text(item))?;
        let text = written.without_quotes();
        if generic == text {
            return Some(LooseFit::WholePlainPath);
        }
        ends_dotted_name(&generic, text).then_some(LooseFit::EndOfPlainPath)
    }
}

/// The longest identifier of a NAME that no demangler would have made up, as they do `const` or `basic_string`.
fn word_in_any_mangling(name: &str) -> Option<&str> {
    const MADE_UP_STARTS: [&str; 5] = ["_", "basic_", "char", "wchar_t", "nullptr_t"];
    let words = name.split(|character: char| !character.is_alphanumeric() && character != '_');
    let is_written_out = |word: &&str| {
        word.len() > "TLS".len()
            && word.is_ascii()
            && word.contains(|character: char| character.is_ascii_uppercase() || character == '_')
            && !word.starts_with(char::is_numeric)
            && !MADE_UP_STARTS.iter().any(|start| word.starts_with(start))
    };
    words.filter(is_written_out).max_by_key(|word| word.len())
}

/// A number after a dot is a suffix that LLVM added, not a name.
fn ends_dotted_name(name: &str, end: &str) -> bool {
    ends_after(name, ".", end) && !end.starts_with(char::is_numeric)
}

fn ends_after(name: &str, separator: &str, end: &str) -> bool {
    name.strip_suffix(end)
        .is_some_and(|rest| rest.ends_with(separator))
}
