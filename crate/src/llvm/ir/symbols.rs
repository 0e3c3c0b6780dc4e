//! Globals and comdats. See `GlobalValue` in LLVM's GlobalValue.h, and `Comdat` in Comdat.h.

use super::{Body, Code, ComdatId, ConstantId, Intrinsic, Label, Name, TypeId};
use crate::base::{Run, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SymbolKind {
    Variable,
    Function,
    Alias,
    Ifunc,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Linkage {
    External,
    AvailableExternally,
    LinkOnce,
    LinkOnceOdr,
    Weak,
    WeakOdr,
    Appending,
    Internal,
    Private,
    ExternWeak,
    Common,
}

impl Linkage {
    /// As written in IR.
    pub fn name(self) -> &'static str {
        match self {
            Self::External => "external",
            Self::AvailableExternally => "available_externally",
            Self::LinkOnce => "linkonce",
            Self::LinkOnceOdr => "linkonce_odr",
            Self::Weak => "weak",
            Self::WeakOdr => "weak_odr",
            Self::Appending => "appending",
            Self::Internal => "internal",
            Self::Private => "private",
            Self::ExternWeak => "extern_weak",
            Self::Common => "common",
        }
    }

    pub fn is_local(self) -> bool {
        matches!(self, Self::Internal | Self::Private)
    }

    pub fn is_link_once(self) -> bool {
        matches!(self, Self::LinkOnce | Self::LinkOnceOdr)
    }

    /// Whether no other module can need this copy, so that it may go when unused.
    pub fn is_discardable(self) -> bool {
        self.is_local() || self.is_link_once() || self == Self::AvailableExternally
    }
}

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Flags: u16 {
        /// No body or initializer.
        const DECLARATION = 1 << 0;
        /// Mentioned, but neither defined nor declared. It counts as a declaration.
        const UNDECLARED = 1 << 1;
        const CONSTANT = 1 << 2;
        const DLL_EXPORT = 1 << 3;
        const EXTERNALLY_INITIALIZED = 1 << 4;
        const THREAD_LOCAL = 1 << 5;
        const NAKED = 1 << 6;
        const HIDDEN = 1 << 7;
        const PROTECTED = 1 << 8;
        const UNNAMED_ADDR = 1 << 9;
        const LOCAL_UNNAMED_ADDR = 1 << 10;
        /// Left out by the linker: listed, but no part of the program.
        const UNLINKED = 1 << 11;
        /// `dso_local`, where linkage or visibility does not imply it.
        const DSO_LOCAL = 1 << 12;
        const NO_RECURSE = 1 << 13;
    }
}

#[derive(Debug, Clone)]
pub struct Symbol {
    pub label: Label,
    pub kind: SymbolKind,
    pub linkage: Linkage,
    pub flags: Flags,
    pub intrinsic: Option<Intrinsic>,
    /// In bytes; 0 if not given.
    pub align: u32,
    pub address_space: u32,
    /// A function's signature, or the type of what a variable, alias or ifunc holds.
    pub value_type: Option<TypeId>,
    /// The initializer, aliasee or resolver.
    pub value: Option<ConstantId>,
    /// As written. An alias has none here, though it follows its base object's.
    pub comdat: Option<ComdatId>,
    pub section: Option<Name>,
    /// Its definition in the input. In bitcode, a function's body, or else an empty span at its record.
    pub span: Span,
    /// In bitcode, the bytes of the records of a variable, alias or ifunc and of its value, which lie far apart.
    pub bytes_outside_span: u32,
    /// The references outside its body.
    pub header: Run,
    pub body: Body,
}

impl Symbol {
    /// An external definition with nothing in it yet.
    pub fn new(label: Label, kind: SymbolKind, span: Span) -> Self {
        Self {
            label,
            kind,
            linkage: Linkage::External,
            flags: Flags::empty(),
            intrinsic: None,
            align: 0,
            address_space: 0,
            value_type: None,
            value: None,
            comdat: None,
            section: None,
            span,
            bytes_outside_span: 0,
            header: Run::default(),
            body: Body::None,
        }
    }

    /// One that has only been mentioned so far.
    pub fn undeclared(label: Label, kind: SymbolKind, span: Span) -> Self {
        Self {
            flags: Flags::DECLARATION | Flags::UNDECLARED,
            ..Self::new(label, kind, span)
        }
    }

    pub fn is_declaration(&self) -> bool {
        self.flags.contains(Flags::DECLARATION)
    }

    /// How many bytes of the input define it. It is known without decoding a body.
    pub fn encoded_length(&self) -> u64 {
        self.span.range().len() as u64 + u64::from(self.bytes_outside_span)
    }

    /// The body, once it has been read.
    #[inline]
    pub fn code(&self) -> Option<&Code> {
        match &self.body {
            Body::None => None,
            Body::Read(code) => Some(code),
            Body::Lazy(cell) => cell.get(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Comdat {
    pub name: Name,
    pub selection: Selection,
    pub span: Span,
}

impl Comdat {
    /// Only for a text, in which the span is empty until then.
    pub fn is_defined(&self) -> bool {
        !self.span.range().is_empty()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Selection {
    Any,
    ExactMatch,
    Largest,
    NoDeduplicate,
    SameSize,
}

impl Selection {
    /// As written in IR.
    pub fn name(self) -> &'static str {
        match self {
            Self::Any => "any",
            Self::ExactMatch => "exactmatch",
            Self::Largest => "largest",
            Self::NoDeduplicate => "nodeduplicate",
            Self::SameSize => "samesize",
        }
    }
}
