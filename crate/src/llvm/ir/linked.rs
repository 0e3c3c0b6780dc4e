//! What linking decided, and why. The module of a symbol or a type is the source that holds its span.

use super::{Label, Linkage, LosingDefinitions, LosingReference, Name, StructId, SymbolId};
use crate::base::{Groups, Span, Table};

pub struct Linked {
    /// One for each of the module's sources.
    pub modules: Vec<Extraction>,
    pub symbols: Table<SymbolId, LinkedSymbol>,
    /// The other modules' definitions of each symbol.
    pub losing_copies: Groups<SymbolId, LosingCopy>,
    /// One for each module that has any.
    pub losing_definitions: Vec<LosingDefinitions>,
    pub types: Table<StructId, LinkedType>,
}

impl Linked {
    /// The first reference to a symbol from a definition that lost to another module's.
    pub fn losing_reference_to(&self, target: SymbolId) -> Option<LosingReference> {
        let mut modules = self.losing_definitions.iter();
        modules.find_map(|module| module.first_reference_to(target))
    }

    pub fn types_after_linking(&self) -> usize {
        self.types
            .iter()
            .filter(|ty| matches!(ty.mapping, TypeMapping::Joined | TypeMapping::Completed(_)))
            .count()
    }
}

/// Whether a module is part of the program.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extraction {
    /// It is no member of an archive, or there is nothing but archives.
    NotInArchive,
    /// A member that defines `symbol`. `by` mentions it; an entry point needs no mention.
    Extracted { symbol: SymbolId, by: Option<SymbolId> },
    /// A member that nothing asked for.
    NotExtracted,
}

#[derive(Debug, Clone, Copy)]
pub struct LinkedSymbol {
    /// Its id in the module that it came from.
    pub in_module: SymbolId,
    /// What its module calls it.
    pub original: Label,
    pub reason: LinkReason,
}

/// Why a module's copy of a symbol is in the program, or is not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LinkReason {
    /// Its linkage has it linked whether it is used or not.
    Always,
    /// An earlier module has a symbol of its name, which it completes or beats.
    Expected,
    MentionedBy(SymbolId),
    /// A `linkonce` member of a comdat, brought along by another.
    Sibling,
    /// An internal copy of a definition that lost, for this alias or ifunc.
    TargetOf(SymbolId),
    /// A private copy of a variable that lost in a `nodeduplicate` comdat.
    Undeduplicated,
    /// Left out, since nothing that was linked from its module mentions it.
    Unmentioned,
    /// Left out with its comdat, which has this name.
    ComdatLost(Name),
    /// Left out with its archive member.
    NotExtracted,
}

/// A definition that another module's took the place of.
#[derive(Debug, Clone, Copy)]
pub struct LosingCopy {
    pub span: Span,
    pub linkage: Linkage,
    pub loss: LossReason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LossReason {
    /// Its linkage gives way to the other's.
    Weaker,
    /// The other is as strong, and came first.
    Later,
    /// Both are `common`.
    Smaller,
    /// Both are strong, which is an error.
    Duplicate,
    /// Another module's comdat of this name won.
    Comdat(Name),
    /// It did not lose: the arrays were concatenated.
    Appended,
    /// Nothing that was linked from its module mentions it.
    Unmentioned,
    /// Its archive member was not linked.
    NotExtracted,
    /// A linker script gives the name a value.
    Overridden,
}

impl LossReason {
    /// Whether another definition beat this one, which was not just left out or added to.
    pub fn is_defeat(self) -> bool {
        !matches!(self, Self::Appended | Self::Unmentioned | Self::NotExtracted)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct LinkedType {
    /// What its module calls it.
    pub original: Label,
    pub mapping: TypeMapping,
    /// For one that joined although a type of its name already had.
    pub apart: Option<KeptApart>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TypeMapping {
    /// Nothing that was linked from its module uses it.
    Unused,
    Joined,
    /// It joined as an opaque type, and later took the fields of another: of this one, unless that is a literal.
    Completed(Option<StructId>),
    /// `StructType::merged_into` says into what.
    Merged(MergeReason),
}

/// The step that merged a type, perhaps as a part of a larger one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MergeReason {
    /// Two modules' types for this symbol were paired.
    Symbol(SymbolId),
    /// This type was paired with its namesake.
    Name(StructId),
    Structure,
}

#[derive(Debug, Clone, Copy)]
pub struct KeptApart {
    pub from: StructId,
    pub reason: ApartReason,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ApartReason {
    Differs(Difference),
    /// One shape, but the linker did not see it when it paired names.
    Unseen,
    /// One shape, but it is or holds an opaque type, and those do not pair.
    Opaque,
    /// One shape, but pairing failed or was not tried, and structure alone cannot merge it.
    Unpaired,
}

/// The first thing that tells two types apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Difference {
    /// Only one of them is opaque.
    Opaque,
    Packing,
    FieldCount,
    Field(u32),
    /// Their kind, width, length or address space.
    Shape,
}
