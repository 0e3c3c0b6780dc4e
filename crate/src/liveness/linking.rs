//! What linking decided about a symbol or a type, and why.

use super::{ItemId, ScriptLine};
use crate::base::{Position, Span};
use crate::rules::Rule;

/// Whether a module is part of the program.
#[derive(Debug, Clone, Copy)]
pub enum ModuleLinking {
    Always,
    Extracted(Extraction),
    /// An archive member that nothing asked for.
    NotExtracted,
}

#[derive(Debug, Clone)]
pub struct SymbolLinking {
    pub reason: LinkReason,
    /// Why its module is linked, if that is an archive member.
    pub extraction: Option<Extraction>,
}

/// Why a module's copy of a symbol is in the program, or is not.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LinkReason {
    /// Its linkage has it linked whether it is used or not.
    Always,
    /// An earlier module uses the name.
    Expected,
    MentionedBy(ItemId),
    /// Another member of its comdat brought it along.
    Sibling,
    /// An internal copy of a definition that lost, for this alias.
    TargetOf(ItemId),
    /// A private copy of a variable that lost in a `nodeduplicate` comdat.
    Undeduplicated,
    /// Left out, since nothing that was linked from its module mentions it.
    Unmentioned,
    /// Left out with the comdat of this name.
    ComdatLost(Vec<u8>),
    /// Left out with its archive member.
    NotExtracted,
    /// It is an alias of this symbol or lies inside it, so that one is charged for the bytes.
    SharesBytes(ItemId),
    /// The linker sends its uses to this symbol.
    WrappedBy(ItemId),
    /// The linker sends the uses of this symbol to it.
    Wraps(ItemId),
    /// Its module is a shared library, which defines it.
    Shared,
    /// A script gives it its value there, or else the linker itself does.
    Assigned(Option<ScriptLine>),
}

#[derive(Debug, Clone, Copy)]
pub struct Extraction {
    /// What the member was linked for.
    pub symbol: ItemId,
    /// The member, if that need not be the module of `symbol`.
    pub module: Option<usize>,
    pub needed_by: NeededBy,
}

#[derive(Debug, Clone, Copy)]
pub enum NeededBy {
    Symbol(ItemId),
    Runtime,
    /// The user named it as a root.
    User,
    /// The code that is generated from bitcode may call it.
    CodeGeneration,
    /// An object that rustc writes for the link would.
    Rustc,
    /// The module with this index uses the name.
    Module(usize),
    /// An option of the linker, a script or the user has the name.
    Option,
}

/// A definition that another module's took the place of.
#[derive(Debug, Clone)]
pub struct LosingCopy {
    pub winner: ItemId,
    pub span: Span,
    pub linkage: &'static str,
    pub reason: LossReason,
}

/// A reference in a losing copy, which is therefore no edge.
#[derive(Debug, Clone, Copy)]
pub struct LosingReferrer {
    /// The symbol that took the copy's place.
    pub winner: ItemId,
    pub at: Position,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LossReason {
    Weaker,
    /// The other is as strong, and came first.
    Later,
    /// Both are `common`.
    Smaller,
    /// Both are strong, which is an error.
    Duplicate,
    /// Another module's comdat of this name won.
    Comdat(Vec<u8>),
    /// It did not lose: the arrays were concatenated.
    Appended,
    Unmentioned,
    NotExtracted,
    /// A script gives the name a value.
    Overridden,
}

#[derive(Debug, Clone)]
pub struct TypeLinking {
    /// Whether anything that is linked from its module uses it.
    pub is_used: bool,
    pub decision: Option<TypeDecision>,
}

#[derive(Debug, Clone)]
pub enum TypeDecision {
    Merged {
        into: MergeTarget,
        reason: MergeReason,
    },
    /// It was opaque, and took the fields of this type, or else of a literal struct.
    Completed(Option<ItemId>),
    /// It stays beside another type of its name.
    KeptApart {
        from: ItemId,
        reason: ApartReason,
    },
}

#[derive(Debug, Clone)]
pub enum MergeTarget {
    Named(ItemId),
    /// As the toolchain prints it.
    Literal(String),
}

#[derive(Debug, Clone, Copy)]
pub enum MergeReason {
    Structure,
    /// This type, of which the merged one may be a part, was paired with its namesake.
    Name(ItemId),
    /// Two modules' types for this symbol were paired.
    Symbol(ItemId),
}

#[derive(Debug, Clone)]
pub enum ApartReason {
    Field {
        index: u32,
        here: String,
        there: String,
    },
    FieldCount {
        here: usize,
        there: usize,
    },
    OpaqueHere,
    OpaqueThere,
    Packing,
    Shape,
    /// One shape, but the linker did not see it when it paired names.
    Unseen,
    /// One shape, but it is or holds an opaque type.
    OpaqueUnpaired,
    /// One shape, but not paired by name, and structure alone cannot merge it.
    Unpaired,
}

impl ApartReason {
    /// The rule that would merge the two types.
    pub fn merging_rule(&self) -> Option<Rule> {
        match self {
            Self::Unseen => Some(Rule::ReaderTypes),
            Self::OpaqueUnpaired => Some(Rule::PairOpaqueTypes),
            Self::Unpaired => Some(Rule::TypesByName),
            _ => None,
        }
    }
}
