//! Edges in LLVM's own ids. `llvm::neutral` turns them into those of `liveness`.

mod parts;
mod slots;

pub use parts::{Part, Parts};
pub use slots::Slots;

use super::collect::{Holder, Outcome, Passage, TypeMark, Use, UseKind};
use super::ir::{Label, Module, NodeId, RefKind, ReferenceId, StructId, SymbolId, TypeId};
use crate::base::Span;

/// The attachments that keep nothing alive, but whose target the verifier insists on.
pub const BINDING_ATTACHMENTS: [&str; 2] = ["associated", "implicit.ref"];

/// What gets a status.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    Symbol(SymbolId),
    Type(StructId),
}

/// What can hold a reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    Subject(Subject),
    /// An index into `Metadata::named`.
    List(u32),
}

/// One step from a holder to what it refers to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hop {
    pub from: Owner,
    pub to: Subject,
    pub via: Via,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Via {
    /// One symbol uses another.
    Use(UseKind, Passage),
    /// A type is used, or metadata mentions a symbol. `node` is the metadata node that has it, if one does.
    Mention {
        reference: ReferenceId,
        node: Option<NodeId>,
    },
    /// The index of the field that has the type in it.
    Field(u32),
}

impl Subject {
    pub fn symbol(self) -> Option<SymbolId> {
        match self {
            Self::Symbol(symbol) => Some(symbol),
            Self::Type(_) => None,
        }
    }

    pub fn ty(self) -> Option<StructId> {
        match self {
            Self::Symbol(_) => None,
            Self::Type(ty) => Some(ty),
        }
    }

    pub fn label(self, module: &Module) -> Label {
        match self {
            Self::Symbol(symbol) => module.symbols[symbol].label,
            Self::Type(ty) => module.types.structs[ty].label,
        }
    }

    pub fn span(self, module: &Module) -> Span {
        match self {
            Self::Symbol(symbol) => module.symbols[symbol].span,
            Self::Type(ty) => module.types.structs[ty].span,
        }
    }
}

impl From<SymbolId> for Subject {
    fn from(symbol: SymbolId) -> Self {
        Self::Symbol(symbol)
    }
}

impl From<StructId> for Subject {
    fn from(ty: StructId) -> Self {
        Self::Type(ty)
    }
}

impl Owner {
    pub fn subject(self) -> Option<Subject> {
        match self {
            Self::Subject(subject) => Some(subject),
            Self::List(_) => None,
        }
    }

    pub fn symbol(self) -> Option<SymbolId> {
        self.subject()?.symbol()
    }
}

impl<T: Into<Subject>> From<T> for Owner {
    fn from(subject: T) -> Self {
        Self::Subject(subject.into())
    }
}

impl From<Holder> for Owner {
    fn from(holder: Holder) -> Self {
        match holder {
            Holder::Symbol(symbol) => symbol.into(),
            Holder::NamedMetadata(list) => Self::List(list),
        }
    }
}

impl Hop {
    pub fn new(edge: Use, passage: Passage) -> Self {
        Self {
            from: edge.from.into(),
            to: edge.to.into(),
            via: Via::Use(edge.cause, passage),
        }
    }

    pub fn followed(edge: Use) -> Self {
        Self::new(edge, Passage::Followed)
    }

    pub fn mention(from: Owner, to: Subject, reference: ReferenceId, node: Option<NodeId>) -> Self {
        let via = Via::Mention { reference, node };
        Self { from, to, via }
    }
}

/// The last step by which the type finder comes, or would have to come, to a type.
pub fn found_through(module: &Module, outcome: &Outcome, ty: StructId) -> Option<Hop> {
    let types = &module.types;
    // Arrays, vectors and pointers have no name, so the walk goes outwards until it leaves them.
    let mut part: TypeId = types.structs[ty].ty;
    loop {
        let (TypeMark::Retained(found) | TypeMark::Lost(found, _)) = outcome.types[part] else {
            return None;
        };
        let Some(parent) = found.parent else {
            return Some(Hop::mention(
                found.holder.into(),
                ty.into(),
                found.reference,
                found.node,
            ));
        };
        if let Some(outer) = types.as_struct(parent) {
            let field = types.children(parent).iter().position(|&field| field == part)?;
            return Some(Hop {
                from: outer.into(),
                to: ty.into(),
                via: Via::Field(field as u32),
            });
        }
        part = parent;
    }
}

/// Whether a reference is one of the `BINDING_ATTACHMENTS`.
pub fn is_binding(module: &Module, reference: ReferenceId) -> bool {
    let reference = &module.references[reference];
    if reference.kind != RefKind::GlobalAttachment {
        return false;
    }
    let Some(kind) = reference.attachment_kind() else {
        return false;
    };
    let kind = module.names.get(kind);
    BINDING_ATTACHMENTS
        .iter()
        .any(|binding| binding.as_bytes() == kind)
}
