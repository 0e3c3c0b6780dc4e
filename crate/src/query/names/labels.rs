//! What items are called when people read them.

use super::Names;
use super::demangle::{demangle, shorten, without_middle};
use crate::base::{file_name, printable};
use crate::liveness::{Contents, Field, ItemFlags, ItemId, ItemKind};

/// In characters.
pub const LONGEST_LABEL: usize = 100;
const LONGEST_QUOTE: usize = 32;

impl Names {
    /// Short, without a sigil, and free of control characters.
    pub fn label(&self, item: ItemId) -> String {
        let label = self.meaning(item).unwrap_or_else(|| self.plain_label(item));
        printable(&without_middle(label), LONGEST_LABEL)
    }

    /// What a sentence calls an item: its printed name, unless that says nothing to a reader.
    pub fn display_name(&self, item: ItemId) -> String {
        let name = self.meaning(item).unwrap_or_else(|| self.printed(item));
        printable(&without_middle(name), LONGEST_LABEL)
    }

    pub fn is_generated(&self, item: ItemId) -> bool {
        self.program.item(item).has_generated_name()
    }

    /// Whether a symbol is a vtable of C++ or Rust.
    pub fn is_vtable(&self, symbol: ItemId) -> bool {
        if !self.is_generated(symbol) {
            // These are the Itanium manglings of a vtable and of a construction vtable.
            let name = self.text(symbol);
            let name = name.strip_prefix(b"__").or_else(|| name.strip_prefix(b"_"));
            return name.is_some_and(|name| name.starts_with(b"ZTV") || name.starts_with(b"ZTC"));
        }
        if let Some(recorded) = self.program.recorded(symbol) {
            return recorded.is_vtable;
        }
        let contents = self.program.contents(symbol);
        contents.is_some_and(|contents| self.rust_vtable_owner(&contents).is_some())
    }

    fn plain_label(&self, item: ItemId) -> String {
        let text = String::from_utf8_lossy(self.text(item));
        if text.is_empty() || self.counts.is_anchor(item) {
            return self.printed(item);
        }
        if self.counts.is_type(item) && self.program.capabilities().has_sigils {
            return format!("%{}", shorten(&text));
        }
        text.into_owned()
    }

    /// What a symbol is, where its name does not say so plainly.
    fn meaning(&self, item: ItemId) -> Option<String> {
        if !self.counts.is_symbol(item) {
            return None;
        }
        if self.is_generated(item) {
            let is_unnamed = self.has_flag(item, ItemFlags::UNNAMED);
            return self
                .content_label(item)
                .or_else(|| is_unnamed.then(|| self.synthetic_label(item))?);
        }
        if self.has_flag(item, ItemFlags::SYNTHETIC)
            && let Some(label) = self.synthetic_label(item)
        {
            return Some(label);
        }
        if let Some(function) = self.text(item).strip_prefix(b"switch.table.").and_then(demangle) {
            return Some(format!("switch table of {}", function.label()));
        }
        Some(self.demangled(item)?.label())
    }

    /// For bytes of machine code that are named after their section, or after the definition that they lost to.
    fn synthetic_label(&self, item: ItemId) -> Option<String> {
        let module = self.module_name(self.module_of(item));
        let module = file_name(&module);
        let readable = |name: &[u8]| {
            demangle(name).map_or_else(|| String::from_utf8_lossy(name).into_owned(), |name| name.label())
        };
        let name = self.text(item);
        if self.has_flag(item, ItemFlags::LOSING) {
            let stem = name.rsplitn(2, |&byte| byte == b'.').last()?;
            return Some(format!("the losing {} of {module}", readable(stem)));
        }
        let Some(section) = self.program.machine_symbol(item)?.section else {
            // Such a name describes what the linker adds.
            return name.starts_with(b"(").then(|| readable(name));
        };
        if !name.starts_with(section) && !self.has_flag(item, ItemFlags::UNNAMED) {
            return None;
        }
        let mangled = [&b"._Z"[..], b"._R"]
            .iter()
            .find_map(|start| memchr::memmem::find(section, start));
        Some(match mangled {
            Some(dot) => format!(
                "{} of {}",
                String::from_utf8_lossy(&section[..dot]),
                readable(&section[dot + 1..])
            ),
            None if self.program.sources().len() == 1 => String::from_utf8_lossy(section).into_owned(),
            None => format!("{} of {module}", String::from_utf8_lossy(section)),
        })
    }

    /// What a constant with a generated name holds.
    pub fn content_label(&self, symbol: ItemId) -> Option<String> {
        if let Some(recorded) = self.program.recorded(symbol) {
            return recorded.meaning.map(str::to_owned);
        }
        let contents = self.program.contents(symbol)?;
        if let Some(text) = quoted(&contents) {
            return Some(text);
        }
        if let Some(owner) = self.rust_vtable_owner(&contents) {
            return Some(format!("vtable for {owner}"));
        }
        if let Some(text) = self.text_behind_first_field(&contents) {
            return Some(format!("{{ &{text}, … }}"));
        }
        let is_hash = self.text(symbol).len() > LONGEST_QUOTE;
        is_hash.then(|| format!("data {}", self.program.shape(symbol)))
    }

    /// A Rust vtable has no name, but its methods and its destructor tell its type.
    fn rust_vtable_owner(&self, contents: &Contents) -> Option<String> {
        let has_size_and_alignment = contents.fields.iter().take(2).any(|&field| field == Field::Bytes);
        if !has_size_and_alignment {
            return None;
        }
        let mut paths = Vec::new();
        for &field in &contents.fields {
            if let Field::Pointer(target) = field
                && self.program.item(target).kind == ItemKind::Function
                && let Some(demangled) = self.demangled(target)
            {
                paths.push(demangled.path.clone());
            }
        }
        let of_method = paths.iter().find_map(|path| impl_of_method(path));
        of_method
            .or_else(|| type_of_destructor(paths.first()?))
            .or_else(|| closure(paths.last()?))
    }

    /// For a string slice, a panic's location or the pieces of a format.
    fn text_behind_first_field(&self, contents: &Contents) -> Option<String> {
        let Field::Pointer(target) = *contents.fields.first()? else {
            return None;
        };
        quoted(&self.program.contents(target)?)
    }
}

/// The start of a string, unless it is mostly not text.
fn quoted(contents: &Contents) -> Option<String> {
    let bytes = contents.text?;
    let text = String::from_utf8_lossy(bytes.strip_suffix(b"\0").unwrap_or(bytes));
    let is_unreadable = |&character: &char| {
        character == char::REPLACEMENT_CHARACTER || (character.is_control() && !character.is_whitespace())
    };
    if text.chars().filter(is_unreadable).count() * 4 > text.len() {
        return None;
    }
    let start: String = text.chars().take(LONGEST_QUOTE).collect();
    let is_whole = contents.is_whole && start.len() == text.len();
    let ending = if is_whole { "" } else { "…" };
    Some(format!("\"{start}{ending}\""))
}

/// `<Square as Shape>` for `<Square as Shape>::area`.
fn impl_of_method(path: &str) -> Option<String> {
    if !path.starts_with('<') {
        return None;
    }
    let short = shorten(path);
    let end = short.rfind(">::")?;
    Some(short[..=end].to_owned())
}

fn type_of_destructor(path: &str) -> Option<String> {
    let arguments = path.strip_prefix("core::ptr::drop_in_place")?;
    let end = arguments.rfind('>')?;
    Some(shorten(arguments.get(1..end)?))
}

fn closure(path: &str) -> Option<String> {
    path.contains("{closure").then(|| shorten(path))
}
