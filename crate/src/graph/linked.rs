//! What linking decided, and why. The module of a symbol or a type is the source that holds its span.

use super::{Groups, Label, Linkage, Name, Span, StructId, SymbolId, Table};

#[derive(Debug, Default)]
pub struct Linked {
    /// One for each of the graph's sources.
    pub modules: Vec<Admission>,
    pub symbols: Table<SymbolId, LinkedSymbol>,
    /// The other modules' definitions of each symbol.
    pub rivals: Groups<SymbolId, Rival>,
    pub types: Table<StructId, LinkedType>,
}

impl Linked {
    pub fn types_after_linking(&self) -> usize {
        self.types.iter().filter(|ty| matches!(ty.destiny, Destiny::Joined | Destiny::Completed(_))).count()
    }
}

/// Whether a module is part of the program.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Admission {
    /// It is no member of an archive, or there is nothing but archives.
    Given,
    /// A member that defines `symbol`. `by` mentions it; an entry point needs no mention.
    Pulled { symbol: SymbolId, by: Option<SymbolId> },
    /// A member that nothing asked for.
    Unwanted,
}

#[derive(Debug, Clone, Copy)]
pub struct LinkedSymbol {
    /// The symbol in the graph of its module.
    pub in_module: SymbolId,
    /// What its module calls it.
    pub original: Label,
    pub arrival: Arrival,
}

/// Why a module's copy of a symbol is in the program, or is not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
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
    Unwanted,
}

/// A definition that another module's took the place of.
#[derive(Debug, Clone, Copy)]
pub struct Rival {
    pub span: Span,
    pub linkage: Linkage,
    pub loss: Loss,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Loss {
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
    Unwanted,
}

#[derive(Debug, Clone, Copy)]
pub struct LinkedType {
    /// What its module calls it.
    pub original: Label,
    pub destiny: Destiny,
    /// For one that joined although a type of its name already had.
    pub apart: Option<Apart>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Destiny {
    /// Nothing that was linked from its module uses it.
    Unused,
    Joined,
    /// It joined as an opaque type, and later took the fields of another: of this one, unless that is a literal.
    Completed(Option<StructId>),
    /// `StructType::merged_into` says into what.
    Merged(Merger),
}

/// The step that merged a type, perhaps as a part of a larger one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Merger {
    /// Two modules' types for this symbol were paired.
    Symbol(SymbolId),
    /// This type was paired with its namesake.
    Name(StructId),
    Structure,
}

#[derive(Debug, Clone, Copy)]
pub struct Apart {
    pub from: StructId,
    pub reason: Separation,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Separation {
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
