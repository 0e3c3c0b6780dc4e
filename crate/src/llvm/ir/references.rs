//! References: what a symbol or a named list mentions, in which role, and where.

use super::append_only::AppendOnly;
use super::{Access, ConstantId, Name, NodeId, Opcode, ReferenceId, SymbolId, TypeId, Wrapper};
use crate::base::{Id, Position, Run};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Reference {
    target: PackedTarget,
    pub at: Position,
    /// What `index` or `attachment_kind` gives.
    detail: u32,
    pub kind: RefKind,
    /// The instruction that it is part of.
    pub opcode: Opcode,
    /// What a symbol is wrapped in, if anything.
    pub wrapper: Option<Wrapper>,
    pub access: Access,
}

const _: () = assert!(size_of::<Reference>() == 16);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Target {
    /// A real use. A global in metadata is a `Constant`, since it keeps nothing alive.
    Symbol(SymbolId),
    Type(TypeId),
    /// Outside metadata, each global in it follows as a `Symbol` reference of the same kind.
    Constant(ConstantId),
    Node(NodeId),
}

/// A `Target` in four bytes. The input limit keeps every id below 2^30.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct PackedTarget(u32);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum RefKind {
    // Values.
    #[default]
    Initializer,
    Aliasee,
    Resolver,
    Personality,
    Prefix,
    Prologue,
    Callee,
    /// `index` is the argument's number.
    Argument,
    /// An input of an operand bundle.
    Bundle,
    /// Of any other instruction; `index` is its place as written.
    Operand,
    /// The callee of an `llvm.dbg.*` call.
    DebugIntrinsic,
    /// The pointer argument of a two-argument `llvm.lifetime.*` call.
    LifetimeMarker,
    /// An argument of an intrinsic that no longer exists, and whose calls LLVM's reader deletes.
    RetiredArgument,

    // Types.
    /// The value type of a variable.
    VariableType,
    AliasType,
    IfuncType,
    Signature,
    /// In `byval`, `sret` and the like, on a function or a call.
    Attribute,
    /// In an attribute of a variable.
    VariableAttribute,
    Allocated,
    GepSource,
    /// Of an instruction's result or operand.
    InstructionType,

    // Metadata.
    /// On a variable, function or ifunc, `!dbg` included.
    GlobalAttachment,
    /// On an instruction, but not `!dbg`.
    InstructionAttachment,
    /// The `!dbg` of an instruction, or the location of a debug record.
    DebugLocation,
    /// Of a call that is no debug intrinsic; `index` is the argument's number.
    MetadataArgument,
    /// The value or address of a debug record or intrinsic.
    DebugValue,
    /// A value in a `DIArgList`; `index` is its place in the list.
    ArgList,
    /// The variable, label or other node of a debug record or intrinsic.
    DebugVariable,
    /// `index` is the operand's number.
    NamedMetadata,
}

impl RefKind {
    /// One more than the last kind.
    pub const COUNT: usize = Self::NamedMetadata as usize + 1;

    pub fn is_metadata(self) -> bool {
        (Self::GlobalAttachment as u8..=Self::NamedMetadata as u8).contains(&(self as u8))
    }
}

/// Everything about a reference but its target.
#[derive(Debug, Clone, Copy)]
pub struct Site {
    pub kind: RefKind,
    pub opcode: Opcode,
    /// The index, or the `Name` of an attachment's kind.
    detail: u32,
    pub at: Position,
}

impl Site {
    /// A site outside any instruction.
    #[inline]
    pub fn new(kind: RefKind, at: Position) -> Self {
        Self::in_instruction(kind, Opcode::None, at)
    }

    #[inline]
    pub fn in_instruction(kind: RefKind, opcode: Opcode, at: Position) -> Self {
        Self {
            kind,
            opcode,
            detail: 0,
            at,
        }
    }

    /// Of `!kind !0` on an instruction or, with `Opcode::None`, on a global.
    #[inline]
    pub fn attachment(kind: Name, opcode: Opcode, at: Position) -> Self {
        let reference_kind = match opcode {
            Opcode::None => RefKind::GlobalAttachment,
            _ => RefKind::InstructionAttachment,
        };
        Self {
            kind: reference_kind,
            opcode,
            detail: kind.0,
            at,
        }
    }

    #[inline]
    pub fn with_kind(self, kind: RefKind) -> Self {
        Self { kind, ..self }
    }

    #[inline]
    pub fn with_index(self, index: u32) -> Self {
        Self {
            detail: index,
            ..self
        }
    }

    #[inline]
    pub fn with_position(self, at: Position) -> Self {
        Self { at, ..self }
    }

    /// Moves on to the next operand.
    #[inline]
    pub fn advance(&mut self) {
        self.detail += 1;
    }
}

impl Reference {
    #[inline]
    pub fn new(site: Site, target: Target, wrapper: Option<Wrapper>) -> Self {
        let Site {
            kind,
            opcode,
            detail,
            at,
        } = site;
        let packed = match target {
            Target::Symbol(id) => id.0 << 2,
            Target::Type(id) => id.0 << 2 | 1,
            Target::Constant(id) => id.0 << 2 | 2,
            Target::Node(id) => id.0 << 2 | 3,
        };
        Self {
            target: PackedTarget(packed),
            at,
            detail,
            kind,
            opcode,
            wrapper,
            access: Access::None,
        }
    }

    /// The same use, in the ids and positions of another module.
    #[inline]
    pub fn translated(&self, target: Target, at: Position, rename: impl FnOnce(Name) -> Name) -> Self {
        let site = match self.attachment_kind() {
            Some(kind) => Site::attachment(rename(kind), self.opcode, at),
            None => self.site().with_position(at),
        };
        Self {
            access: self.access,
            ..Self::new(site, target, self.wrapper)
        }
    }

    #[inline]
    pub fn target(&self) -> Target {
        let index = self.target.0 >> 2;
        match self.target.0 & 3 {
            0 => Target::Symbol(SymbolId(index)),
            1 => Target::Type(TypeId(index)),
            2 => Target::Constant(ConstantId(index)),
            _ => Target::Node(NodeId(index)),
        }
    }

    /// Which argument, operand or element it is; see each `RefKind`. 0 for a kind that has no index.
    pub fn index(&self) -> u32 {
        if self.attachment_kind().is_some() {
            0
        } else {
            self.detail
        }
    }

    /// For an attachment, the `type` of `!type !0`.
    #[inline]
    pub fn attachment_kind(&self) -> Option<Name> {
        match self.kind {
            RefKind::GlobalAttachment | RefKind::InstructionAttachment => Some(Name(self.detail)),
            _ => None,
        }
    }

    pub fn site(&self) -> Site {
        Site {
            kind: self.kind,
            opcode: self.opcode,
            detail: self.detail,
            at: self.at,
        }
    }
}

/// Every reference of a module. Those of one header, body or named list are a `Run`.
#[derive(Default)]
pub struct References(AppendOnly<Reference>);

impl References {
    /// For an origin that has decoded a body.
    pub fn append(&self, references: &[Reference]) -> Run {
        self.0.append(references)
    }

    #[inline]
    pub fn append_mut(&mut self, references: &[Reference]) -> Run {
        Run::append(self.0.as_vec(), references)
    }

    /// Removes them all. The runs given so far then count in the result.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn take(&mut self) -> Vec<Reference> {
        std::mem::take(self.0.as_vec())
    }

    #[inline]
    pub fn slice(&self, run: Run) -> &[Reference] {
        self.0.slice(run)
    }
}

impl std::ops::Index<ReferenceId> for References {
    type Output = Reference;

    #[inline]
    fn index(&self, id: ReferenceId) -> &Reference {
        self.0.get(id.index())
    }
}
