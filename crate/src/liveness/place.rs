//! Where in its holder an edge is, in enough detail to say so.

use super::{ItemId, RelocationKind, TieKind};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Place {
    Recorded(Box<super::RecordedPlace>),
    /// `offset` counts from the holder's start.
    Relocation {
        kind: RelocationKind,
        offset: u32,
        is_in_code: bool,
    },
    Tie(TieKind),
    /// The name of the section that holder and target share.
    SharedSection(Vec<u8>),
    /// Holder and target are names for one address.
    SameAddress,
    /// One of the two lies inside the other.
    Overlap,
    /// The index of a type's field.
    Field(u32),
    /// The name of the comdat that holder and target share.
    Comdat(Vec<u8>),
    VirtualCall {
        /// `None` if it is a node, not a string.
        type_id: Option<Vec<u8>>,
        offset: u64,
        vtable: ItemId,
    },
    /// The indexes that lead to it in an aggregate initializer, outermost first. Never empty.
    Element(Vec<u32>),
    /// A value inside a Decl, such as the `slice` at `val.ptr`.
    Value {
        part: Part,
        tag: String,
        path: String,
    },
    Part(Part),
    Instruction {
        opcode: String,
        part: InstructionPart,
    },
    /// An attachment of the symbol itself. `kind` has no `!`.
    Attachment {
        kind: Vec<u8>,
    },
    /// The index of an anchor's operand.
    AnchorOperand(u32),
    /// Inside a constant such as `blockaddress`.
    Wrapped {
        wrapper: String,
        outer: Box<Place>,
    },
    /// Where the collector put the target in place of another symbol.
    Replacement {
        replaced: ItemId,
        outer: Box<Place>,
    },
    /// In a metadata node, which has this class unless it is a plain one.
    Node {
        class: Option<Vec<u8>>,
        outer: Box<Place>,
    },
}

impl Place {
    /// For a program that numbers the items of another anew.
    pub fn renumber(&mut self, new_id: &dyn Fn(ItemId) -> ItemId) {
        match self {
            Self::VirtualCall { vtable, .. } => *vtable = new_id(*vtable),
            Self::Replacement { replaced, outer } => {
                *replaced = new_id(*replaced);
                outer.renumber(new_id);
            }
            Self::Wrapped { outer, .. } | Self::Node { outer, .. } => outer.renumber(new_id),
            _ => {}
        }
    }
}

/// A part of a symbol's definition, outside any instruction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Initializer,
    Aliasee,
    Resolver,
    Personality,
    Prefix,
    Prologue,
    ValueType,
    Signature,
    Attribute,
    DeclValue,
    /// Under the `init` of a `variable`.
    DeclInit,
    DeclBody,
    DeclType,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum InstructionPart {
    Callee,
    Argument(u32),
    Bundle,
    Operand,
    AllocatedType,
    GepSourceType,
    /// The type of its result or of an operand.
    Type,
    /// `kind` has no `!`.
    Attachment {
        kind: Vec<u8>,
    },
    DebugLocation,
    MetadataArgument(u32),
    DebugValue,
    /// The index of a value in a `DIArgList`.
    DebugArgument(u32),
    DebugVariable {
        is_record: bool,
    },
}
