//! Items: the symbols and types that get a status, and the anchors that hold references without having one.

use crate::base::{Id, Span, define_ids};

define_ids! {
    /// The symbols come first, then the types, then the anchors.
    ItemId,
}

/// How many items of each sort a program has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ItemCounts {
    pub symbols: usize,
    pub types: usize,
    pub anchors: usize,
}

impl ItemCounts {
    pub fn symbols(self) -> impl DoubleEndedIterator<Item = ItemId> + ExactSizeIterator + Clone {
        (0..self.symbols).map(ItemId::new)
    }

    pub fn types(self) -> impl DoubleEndedIterator<Item = ItemId> + ExactSizeIterator + Clone {
        (self.symbols..self.symbols + self.types).map(ItemId::new)
    }

    pub fn anchors(self) -> impl Iterator<Item = ItemId> + Clone {
        (self.symbols + self.types..self.total()).map(ItemId::new)
    }

    /// The symbols, then the types.
    pub fn reported(self) -> impl DoubleEndedIterator<Item = ItemId> + ExactSizeIterator + Clone {
        (0..self.symbols + self.types).map(ItemId::new)
    }

    pub fn total(self) -> usize {
        self.symbols + self.types + self.anchors
    }

    #[inline]
    pub fn is_symbol(self, item: ItemId) -> bool {
        item.index() < self.symbols
    }

    #[inline]
    pub fn is_type(self, item: ItemId) -> bool {
        !self.is_symbol(item) && !self.is_anchor(item)
    }

    #[inline]
    pub fn is_anchor(self, item: ItemId) -> bool {
        item.index() >= self.symbols + self.types
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Item<'a> {
    pub name: Name<'a>,
    pub kind: ItemKind,
    /// Its definition in the input.
    pub span: Span,
    pub flags: ItemFlags,
}

/// A name without sigil, quotes or escapes. It need not be UTF-8.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Name<'a> {
    Text(&'a [u8]),
    /// `@0` or `%0`, which is not the same as `@"0"`.
    Number(u32),
}

impl<'a> Name<'a> {
    /// Empty for a number.
    #[inline]
    pub fn text(self) -> &'a [u8] {
        match self {
            Self::Text(text) => text,
            Self::Number(_) => &[],
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ItemKind {
    Function,
    Variable,
    Alias,
    Ifunc,
    Decl,
    Type,
    /// What holds references and is never removed, such as named metadata.
    Anchor,
}

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct ItemFlags: u16 {
        /// A symbol without a definition, or a type without fields.
        const DECLARATION = 1 << 0;
        /// Used, but the input has no line for it. Its span is its first use.
        const UNWRITTEN = 1 << 1;
        const READ_ONLY = 1 << 2;
        /// Linking left it out, or put another in its place.
        const SUPERSEDED = 1 << 3;
        /// The linker made it, beside the symbol that has its original name.
        const EXTRA_COPY = 1 << 4;
        /// Its archive member is no part of the program.
        const NOT_EXTRACTED = 1 << 5;
        /// A list that linking appends to, such as `llvm.used`.
        const LIST = 1 << 6;
        /// Its object does not list it as a function or a variable: it is a label, or its name is made up.
        const SYNTHETIC = 1 << 7;
        /// Its name says nothing about it.
        const UNNAMED = 1 << 8;
        /// It is the bytes of a definition that lost to another of its name.
        const LOSING = 1 << 9;
        /// Its name may have been demangled already.
        const DEMANGLED = 1 << 10;
    }
}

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

impl Item<'_> {
    pub fn is_declaration(&self) -> bool {
        self.flags.contains(ItemFlags::DECLARATION)
    }

    pub fn is_function_definition(&self) -> bool {
        self.kind == ItemKind::Function && !self.is_declaration()
    }

    /// Whether it is a symbol whose name the compiler made up, so that the next build may call it something else.
    pub fn has_generated_name(&self) -> bool {
        let Name::Text(name) = self.name else {
            return self.kind != ItemKind::Type;
        };
        if self.kind != ItemKind::Variable {
            return false;
        }
        if self.flags.contains(ItemFlags::UNNAMED) {
            return true;
        }
        // In an ELF object, that is how a private name starts.
        let name = name.strip_prefix(b".L").unwrap_or(name);
        // After the prefix come a counter or a hash, and perhaps `.llvm.123`.
        let is_in_suffix = |byte: &u8| byte.is_ascii_hexdigit() || b"._lvm".contains(byte);
        GENERATED_PREFIXES
            .iter()
            .filter_map(|prefix| name.strip_prefix(prefix.as_bytes()))
            .any(|suffix| suffix.iter().all(is_in_suffix))
    }
}

/// A symbol is alive or removed. A type has one of the other four.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Status {
    Alive,
    Removed,
    Retained,
    Dropped,
    /// A survivor needs the type, but the collector misses it.
    Lost,
    /// Linking replaced the type with another.
    Merged,
}
