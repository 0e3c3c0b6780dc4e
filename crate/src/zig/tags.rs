//! The tags of values. They are those of `Value.Tag` in Zig's `src/value.zig`, before the intern pool.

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
        for &(payload, tags) in TAGS {
            if tags.contains(&tag) {
                return Some(payload);
            }
        }
        tag.ends_with("_type").then_some(Self::Data)
    }

    /// Whether the value is nothing but a holder of other values.
    pub fn is_container(self) -> bool {
        !matches!(self, Self::Decl | Self::Variable | Self::Type | Self::Data)
    }
}
