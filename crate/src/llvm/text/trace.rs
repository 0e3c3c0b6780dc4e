//! The finer spans that rewriting a module's text needs. Only `prune` pays for them.

use crate::base::Span;
use crate::llvm::ir::{ComdatId, ConstantId, Name, NodeId, Place, StructId, SymbolId};

/// Pieces in the order in which they end, so each comes after its parts.
pub type Trace = Vec<(Span, Piece)>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    /// A whole top-level definition.
    Defines(Entity),
    /// A name, where it is used or defined.
    Names(Entity),
    /// A constant; the span has its type too, and `value_start` is where the type ends.
    Constant { constant: ConstantId, value_start: u32 },
    /// A typed constant that is a metadata operand.
    InMetadata {
        constant: ConstantId,
        value_start: u32,
        place: Place,
    },
    /// `!kind !node` on a global or an instruction, with the comma before it.
    Attachment { kind: Name, node: NodeId },
    /// The length in an array type.
    ArrayLength,
    /// A `uselistorder` directive or a ThinLTO summary entry: true only of the whole module.
    Derived,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Entity {
    Symbol(SymbolId),
    Struct(StructId),
    Comdat(ComdatId),
    Node(NodeId),
}
