//! The constant values of a value tree's Decls.

use std::fmt::Write as _;

use super::{Name, Names, SymbolId, ValueId};
use crate::base::{Run, Span, Table};

/// What the values of a tag hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Payload {
    /// `decl`.
    Decl,
    /// `decl`, and perhaps `init`.
    Variable,
    /// `val`.
    Val,
    /// `elems`.
    Elems,
    /// `fields`.
    Fields,
    /// `ptr` and `len`.
    Slice,
    /// `active` and `val`.
    Union,
    /// `array_ptr`, and perhaps `index`.
    ElemPtr,
    /// `container_ptr`, and perhaps `field_index`.
    FieldPtr,
    /// `type`.
    Type,
    /// Perhaps `data`: a leaf.
    Data,
}

/// Every tag, but for the leaves whose names end in `_type`.
#[rustfmt::skip]
pub const TAGS: &[(Payload, &[&str])] = &[
    (Payload::Decl, &["decl_ref", "decl_ref_mut", "extern_fn", "function"]),
    (Payload::Variable, &["variable"]),
    (Payload::Val, &[
        "repeated", "empty_array_sentinel", "eu_payload", "eu_payload_ptr", "opt_payload", "opt_payload_ptr",
    ]),
    (Payload::Elems, &["array", "aggregate"]),
    (Payload::Fields, &["struct"]),
    (Payload::Slice, &["slice"]),
    (Payload::Union, &["union"]),
    (Payload::ElemPtr, &["elem_ptr"]),
    (Payload::FieldPtr, &["field_ptr"]),
    (Payload::Type, &["ty"]),
    (Payload::Data, &[
        "undef", "zero", "one", "void_value", "unreachable_value", "the_only_possible_value", "null_value",
        "bool_true", "bool_false", "generic_poison", "abi_align_default", "empty_struct_value", "empty_array",
        "int_u64", "int_i64", "int_big_positive", "int_big_negative",
        "float_16", "float_32", "float_64", "float_80", "float_128",
        "bytes", "str_lit", "enum_literal", "enum_field_index", "error",
    ]),
];

impl Payload {
    pub fn of_tag(tag: &str) -> Option<Self> {
        let listed = TAGS
            .iter()
            .find(|(_, tags)| tags.contains(&tag))
            .map(|&(payload, _)| payload);
        listed.or(tag.ends_with("_type").then_some(Self::Data))
    }

    /// Whether the value is nothing but a holder of other values.
    pub fn is_container(self) -> bool {
        !matches!(self, Self::Decl | Self::Variable | Self::Type | Self::Data)
    }
}

/// A value's place in its parent, or in its Decl.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    /// Under a key of the format, such as `val`, `ptr` or `init`.
    Key(&'static str),
    /// In `elems`, or in `fields` that are a list.
    Index(u32),
    /// In `fields` that are an object.
    Field(Name),
    /// In a Decl's `body`.
    Body(u32),
}

#[derive(Debug, Clone, Copy)]
pub struct Value {
    /// For a shorthand, the tag that it stands for.
    pub tag: Name,
    pub payload: Payload,
    /// `None` for a Decl's `val` and for the values of its `body`.
    pub parent: Option<ValueId>,
    pub slot: Slot,
    /// How many values it is nested in.
    pub depth: u16,
    pub span: Span,
    /// The Decl that it names.
    pub decl: Option<SymbolId>,
    /// The JSON of its `data` or `type`.
    pub data: Option<Span>,
}

#[derive(Debug, Default)]
pub struct Values {
    /// In pre-order, so a parent comes before its children.
    pub all: Table<ValueId, Value>,
    /// Each Decl's values: its `val`, then its `body`.
    pub of_decl: Table<SymbolId, Run>,
}

impl Values {
    /// A value and those that it is in, innermost first.
    pub fn ancestry(&self, value: ValueId) -> impl Iterator<Item = ValueId> {
        std::iter::successors(Some(value), |&value| self.all[value].parent)
    }

    /// A value's place in its Decl, such as `val[0].ptr`. A very long one loses its middle.
    pub fn path(&self, names: &Names, value: ValueId) -> String {
        const SHOWN_AT_EACH_END: usize = 12;
        let ancestors: Vec<_> = self.ancestry(value).collect();
        let hidden = SHOWN_AT_EACH_END..ancestors.len().saturating_sub(SHOWN_AT_EACH_END);
        let mut path = String::new();
        for (depth, &step) in ancestors.iter().rev().enumerate() {
            let slot = self.all[step].slot;
            if !hidden.contains(&depth) {
                let dot = if depth == 0 || matches!(slot, Slot::Index(_)) {
                    ""
                } else {
                    "."
                };
                _ = write!(path, "{dot}{}", slot.spell(names));
            } else if depth == hidden.start {
                path.push('…');
            }
        }
        path
    }
}

impl Slot {
    /// `val`, `[0]`, `body[2]`, or a field's name.
    pub fn spell(self, names: &Names) -> String {
        match self {
            Self::Key(key) => key.to_owned(),
            Self::Index(index) => format!("[{index}]"),
            Self::Field(name) => String::from_utf8_lossy(names.get(name)).into_owned(),
            Self::Body(index) => format!("body[{index}]"),
        }
    }
}
