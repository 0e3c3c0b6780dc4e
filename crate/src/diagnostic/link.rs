//! What can go wrong in linking modules. Names are as the toolchain prints them.

use super::{FindingCode, Problem};

#[derive(Debug, Clone)]
pub enum LinkProblem {
    /// The modules together have more bytes than a `Position` can count.
    TooLarge,
}

impl From<LinkProblem> for Problem {
    fn from(problem: LinkProblem) -> Self {
        Self::Link(problem)
    }
}

/// Every finding of the linker is about two modules.
#[derive(Debug, Clone)]
pub struct LinkFinding {
    pub first_module: String,
    pub second_module: String,
    pub kind: LinkFindingKind,
}

#[derive(Debug, Clone)]
pub enum LinkFindingKind {
    /// Both have a strong definition of the subject.
    DuplicateSymbol,
    /// The subject joined the program although `first` has its name and its shape.
    DuplicateType {
        first: String,
        cause: DuplicateTypeCause,
    },
    /// `llvm-link` gives up here.
    Conflict(LinkConflict),
}

impl LinkFinding {
    pub fn code(&self) -> FindingCode {
        match self.kind {
            LinkFindingKind::DuplicateSymbol => FindingCode::DuplicateSymbol,
            LinkFindingKind::DuplicateType { .. } => FindingCode::DuplicateType,
            LinkFindingKind::Conflict(_) => FindingCode::LinkConflict,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub enum DuplicateTypeCause {
    /// The linker did not see the type when it paired names.
    Unseen,
    /// It is or holds an opaque type, and those do not pair.
    Opaque,
    /// Pairing failed or was not tried, and structure alone cannot merge it.
    Unpaired,
}

#[derive(Debug, Clone, Copy)]
pub enum LinkConflict {
    /// A module flag that must have one value.
    Flag {
        name: &'static str,
        first: u64,
        second: u64,
    },
    Comdat(ComdatConflict),
    AppendingArray(ArrayProperty),
}

#[derive(Debug, Clone, Copy)]
pub enum ComdatConflict {
    /// The selection kinds, as written in IR.
    Selections {
        first: &'static str,
        second: &'static str,
    },
    /// They are chosen by the variable of their name, and there is none.
    NoKeyVariable,
    Sizes,
    Contents,
}

/// What two appending arrays of one name must agree in.
#[derive(Debug, Clone, Copy)]
pub enum ArrayProperty {
    ElementType,
    /// Constness, visibility and `unnamed_addr`.
    Flags,
    Alignment,
    Section,
    AddressSpace,
}
