//! What symbols and types are called when people read them.

use std::borrow::Cow;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::Subject;
use super::demangle::{Demangled, demangle, demangle_bare, shorten, split_mangled};
use super::lookup::NameIndex;
use super::search::SearchIndex;
use crate::base::Table;
pub use crate::base::printable;
use crate::llvm::ir::{ConstantId, Form, Label, Module, Shape, StructBody, StructId, SymbolId, SymbolKind};

/// In characters.
const LONGEST_LABEL: usize = 100;
const LONGEST_QUOTE: usize = 32;

/// How clang, rustc, Zig and LLVM start the names that they make up for constants.
const GENERATED_PREFIXES: [&str; 7] = [
    ".str",
    "str.",
    "alloc_",
    "anon.",
    "vtable.",
    "__anon_",
    "__unnamed_",
];

/// A graph's names.
#[derive(Clone, Copy)]
pub struct Naming<'a> {
    pub graph: &'a Module,
    pub(super) cache: &'a NameCache,
}

/// What is worked out from a graph's names when a question first needs it.
#[derive(Default)]
pub struct NameCache {
    demangled: OnceLock<Table<SymbolId, Option<Demangled>>>,
    pub(super) index: OnceLock<NameIndex>,
    pub(super) search: OnceLock<SearchIndex>,
}

impl<'a> Naming<'a> {
    pub fn new(graph: &'a Module, cache: &'a NameCache) -> Self {
        Self { graph, cache }
    }

    /// Without sigil and escapes; empty if it has only a number.
    pub fn bare(self, subject: impl Into<Subject>) -> &'a [u8] {
        self.graph.names.of(subject.into().label(self.graph))
    }

    pub fn demangled(self, subject: impl Into<Subject>) -> Option<Cow<'a, Demangled>> {
        let symbol = subject.into().symbol()?;
        match self.cache.demangled.get() {
            Some(all) => all[symbol].as_ref().map(Cow::Borrowed),
            None => demangle(self.bare(symbol)).map(Cow::Owned),
        }
    }

    /// Makes `demangled` a look-up, for questions about every symbol.
    pub fn demangle_all(self) {
        self.cache.demangled.get_or_init(|| {
            // Linking and cloning leave many names that differ only in their suffix.
            let mut stems = HashMap::default();
            let mut demangle = |symbol| match split_mangled(self.bare(symbol))? {
                (mangling, "") => demangle_bare(mangling),
                (mangling, suffix) => {
                    let stem = stems.entry(mangling).or_insert_with(|| demangle_bare(mangling));
                    Some(stem.as_ref()?.with_suffix(suffix))
                }
            };
            self.graph.symbols.ids().map(&mut demangle).collect()
        });
    }

    /// Short, and free of control characters.
    pub fn label(self, subject: impl Into<Subject>) -> String {
        let subject = subject.into();
        let label = self.meaning(subject).unwrap_or_else(|| {
            let bare = String::from_utf8_lossy(self.bare(subject));
            match subject {
                _ if bare.is_empty() => subject.name(self.graph),
                Subject::Type(_) if !self.graph.is_value_tree() => format!("%{}", shorten(&bare)),
                _ => bare.into_owned(),
            }
        });
        printable(&label, LONGEST_LABEL)
    }

    /// What a sentence calls it: its name, unless that says nothing to a reader.
    pub fn called(self, subject: impl Into<Subject>) -> String {
        let subject = subject.into();
        printable(
            &self.meaning(subject).unwrap_or_else(|| subject.name(self.graph)),
            LONGEST_LABEL,
        )
    }

    /// The definition of a type, cut short if it is long.
    pub fn shape(self, id: StructId) -> String {
        const LONGEST: usize = 200;
        let (graph, definition) = (self.graph, &self.graph.types.structs[id]);
        let StructBody::Fields { packed } = definition.body else {
            return if definition.body == StructBody::Opaque {
                "opaque"
            } else {
                "undefined"
            }
            .to_owned();
        };
        let fields = graph
            .types
            .children(definition.ty)
            .iter()
            .take(LONGEST / 2)
            .map(|&field| graph.type_name(field));
        let fields = printable(&fields.collect::<Vec<_>>().join(", "), LONGEST);
        let body = if fields.is_empty() {
            "{}".to_owned()
        } else {
            format!("{{ {fields} }}")
        };
        if packed { format!("<{body}>") } else { body }
    }

    /// Whether the compiler made its name up, so that the next build may call it something else.
    pub fn is_generated(self, id: SymbolId) -> bool {
        let symbol = &self.graph.symbols[id];
        let bare = self.bare(id);
        let has_made_up_name = |prefix: &&str| {
            bare.strip_prefix(prefix.as_bytes()).is_some_and(|rest| {
                rest.iter()
                    .all(|byte| byte.is_ascii_hexdigit() || b"._lvm".contains(byte))
            })
        };
        matches!(symbol.label, Label::Numbered(_))
            || (symbol.kind == SymbolKind::Variable && GENERATED_PREFIXES.iter().any(has_made_up_name))
    }

    fn meaning(self, subject: Subject) -> Option<String> {
        let symbol = subject.symbol()?;
        if self.is_generated(symbol) {
            let value = self.graph.symbols[symbol].value?;
            let content = self
                .quoted(value)
                .or_else(|| self.rust_vtable(value))
                .or_else(|| self.pointer_to_text(value));
            let is_hash = self.bare(symbol).len() > LONGEST_QUOTE;
            return content.or_else(|| {
                is_hash.then(|| format!("data {}", self.graph.type_name(self.graph.constants[value].ty)))
            });
        }
        if let Some(function) = self
            .bare(symbol)
            .strip_prefix(b"switch.table.")
            .and_then(demangle)
        {
            return Some(format!("switch table of {}", function.label()));
        }
        Some(self.demangled(symbol)?.label())
    }

    /// The start of a string, which rustc may have wrapped in a struct.
    fn quoted(self, mut value: ConstantId) -> Option<String> {
        let graph = self.graph;
        if let &[only] = graph.constants.operands(value) {
            value = only;
        }
        let Form::Text { preview, .. } = graph.constants[value].form else {
            return None;
        };
        let preview = graph.names.get(preview);
        let is_whole = graph.types[graph.constants[value].ty].shape == Shape::Array(preview.len() as u64);
        let text = String::from_utf8_lossy(preview.strip_suffix(b"\0").unwrap_or(preview));
        let unreadable = text
            .chars()
            .filter(|&c| c == '\u{FFFD}' || (c.is_control() && !c.is_whitespace()))
            .count();
        let start: String = text.chars().take(LONGEST_QUOTE).collect();
        let ending = if is_whole && start.len() == text.len() {
            ""
        } else {
            "…"
        };
        (unreadable * 4 <= text.len()).then(|| format!("\"{start}{ending}\""))
    }

    /// A Rust vtable has no name, but its methods and its destructor tell its type.
    fn rust_vtable(self, value: ConstantId) -> Option<String> {
        let constants = &self.graph.constants;
        let slots = constants.operands(value);
        let has_size_and_alignment = slots
            .iter()
            .take(2)
            .any(|&slot| matches!(constants[slot].form, Form::Text { .. }));
        let functions = slots
            .iter()
            .take(6)
            .filter_map(|&slot| constants.as_global(constants.strip_pointer_casts(slot)));
        let functions = functions.filter(|&symbol| self.graph.symbols[symbol].kind == SymbolKind::Function);
        let paths: Vec<String> = functions
            .filter_map(|symbol| Some(self.demangled(symbol)?.path.clone()))
            .collect();
        let of_method = paths
            .iter()
            .filter(|path| path.starts_with('<'))
            .find_map(|path| {
                let short = shorten(path);
                Some(short[..=short.rfind(">::")?].to_owned())
            });
        let of_destructor = || {
            let arguments = paths.first()?.strip_prefix("core::ptr::drop_in_place")?;
            Some(shorten(arguments.get(1..arguments.rfind('>')?)?))
        };
        let of_closure = || {
            paths
                .last()
                .filter(|path| path.contains("{closure"))
                .map(|path| shorten(path))
        };
        let owner = of_method
            .or_else(of_destructor)
            .or_else(of_closure)
            .filter(|_| has_size_and_alignment)?;
        Some(format!("vtable for {owner}"))
    }

    /// A string slice, a panic's location or the pieces of a format.
    fn pointer_to_text(self, value: ConstantId) -> Option<String> {
        let constants = &self.graph.constants;
        let first =
            constants.as_global(constants.strip_pointer_casts(*constants.operands(value).first()?))?;
        Some(format!(
            "{{ &{}, … }}",
            self.quoted(self.graph.symbols[first].value?)?
        ))
    }
}
