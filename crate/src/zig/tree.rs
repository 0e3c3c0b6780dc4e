//! A value tree as it was read: Decls, their values, the declared types, and the references among them.

use super::tags::Payload;
use crate::base::{Position, Run, Source, Span, Table, define_ids};
use crate::diagnostic::InputFinding;

define_ids! {
    DeclId,
    TypeId,
    ValueId,
    ReferenceId,
    TypeUseId,
    /// A tag or the name of a field.
    NameId,
}

#[derive(Debug)]
pub struct Tree {
    pub source: Source,
    /// In file order, which is the order in which the compiler created them.
    pub decls: Table<DeclId, Decl>,
    pub types: Table<TypeId, Type>,
    /// In pre-order, so a parent comes before its children.
    pub values: Table<ValueId, Value>,
    pub references: Table<ReferenceId, Reference>,
    pub type_uses: Table<TypeUseId, TypeUse>,
    pub names: Table<NameId, String>,
    pub findings: Vec<InputFinding>,
}

#[derive(Debug)]
pub struct Decl {
    pub name: String,
    pub span: Span,
    pub is_root: bool,
    pub is_anonymous: bool,
    /// Its `val`, then its `body`.
    pub values: Run,
    pub references: Run,
    pub type_uses: Run,
}

#[derive(Debug)]
pub struct Type {
    pub name: String,
    pub span: Span,
    /// The declared types that its fields name, in order.
    pub field_types: Vec<FieldType>,
}

/// A declared type that a field names. A field may name several, or none.
#[derive(Debug, Clone, Copy)]
pub struct FieldType {
    /// The index of the field.
    pub field: u32,
    pub ty: TypeId,
}

#[derive(Debug, Clone, Copy)]
pub struct Value {
    /// For a shorthand, the tag that it stands for.
    pub tag: NameId,
    pub payload: Payload,
    /// `None` for a Decl's `val` and for the values of its `body`.
    pub parent: Option<ValueId>,
    pub slot: Slot,
    pub part: Part,
    /// How many values it is nested in.
    pub depth: u16,
    pub span: Span,
    /// The Decl that it names.
    pub decl: Option<DeclId>,
    /// The JSON of its `data` or `type`.
    pub data: Option<Span>,
}

/// A value's place in its parent, or in its Decl.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    /// Under a key of the format, such as `val`, `ptr` or `init`.
    Key(&'static str),
    /// In `elems`, or in `fields` that are a list.
    Index(u32),
    /// In `fields` that are an object.
    Field(NameId),
    /// In a Decl's `body`.
    Body(u32),
}

/// The part of a Decl that a value is in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Val,
    /// The `init` of a `variable` in the `val`.
    Init,
    Body,
}

/// A value of one Decl that names another.
#[derive(Debug, Clone, Copy)]
pub struct Reference {
    pub from: DeclId,
    pub to: DeclId,
    pub value: ValueId,
    pub at: Position,
}

/// The first type expression of a Decl that names a declared type.
#[derive(Debug, Clone, Copy)]
pub struct TypeUse {
    pub from: DeclId,
    pub to: TypeId,
    pub at: Position,
}

impl Tree {
    pub fn references_of(&self, decl: DeclId) -> impl DoubleEndedIterator<Item = ReferenceId> + use<> {
        self.decls[decl].references.ids()
    }

    pub fn type_uses_of(&self, decl: DeclId) -> impl Iterator<Item = TypeUseId> + use<> {
        self.decls[decl].type_uses.ids()
    }

    pub fn tag(&self, value: ValueId) -> &str {
        &self.names[self.values[value].tag]
    }

    /// A value and those that it is in, innermost first.
    pub fn ancestry(&self, value: ValueId) -> impl Iterator<Item = ValueId> {
        std::iter::successors(Some(value), |&value| self.values[value].parent)
    }

    /// A value's place in its Decl, such as `val[0].ptr`. A very long one loses its middle.
    pub fn path(&self, value: ValueId) -> String {
        const SHOWN_AT_EACH_END: usize = 12;
        let ancestors: Vec<ValueId> = self.ancestry(value).collect();
        let hidden = SHOWN_AT_EACH_END..ancestors.len().saturating_sub(SHOWN_AT_EACH_END);
        let mut path = String::new();
        for (depth, &ancestor) in ancestors.iter().rev().enumerate() {
            if hidden.contains(&depth) {
                if depth == hidden.start {
                    path.push('…');
                }
                continue;
            }
            let slot = self.values[ancestor].slot;
            if depth > 0 && !matches!(slot, Slot::Index(_)) {
                path.push('.');
            }
            path.push_str(&self.slot_name(slot));
        }
        path
    }

    /// `val`, `[0]`, `body[2]`, or a field's name.
    pub fn slot_name(&self, slot: Slot) -> String {
        match slot {
            Slot::Key(key) => key.to_owned(),
            Slot::Index(index) => format!("[{index}]"),
            Slot::Field(name) => self.names[name].clone(),
            Slot::Body(index) => format!("body[{index}]"),
        }
    }
}
