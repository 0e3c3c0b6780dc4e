//! What a load or a store does with a global's address. GlobalOpt decides by it.

use super::{Primitive, RefKind, Reference, Shape, Target};

/// Set on the references in the operands of a load or store that is not volatile and whose pointer holds one global.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Access {
    #[default]
    None,
    /// In the pointer of a load, with the loaded type if that is a common one.
    Load(Option<Scalar>),
    /// In the pointer of a store of an argument or of an instruction's result.
    StoreOfLocal,
    /// In the pointer of a store of a constant.
    StoreOfConstant,
    /// In the value of a store, whose pointer comes next.
    StoredValue,
}

/// A few types, named without a `TypeId` so that an `Access` is one byte.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    I1,
    I8,
    I16,
    I32,
    I64,
    I128,
    Float,
    Double,
    /// In address space 0.
    Pointer,
}

impl Scalar {
    pub fn of(shape: Shape) -> Option<Self> {
        match shape {
            Shape::Integer(1) => Some(Self::I1),
            Shape::Integer(8) => Some(Self::I8),
            Shape::Integer(16) => Some(Self::I16),
            Shape::Integer(32) => Some(Self::I32),
            Shape::Integer(64) => Some(Self::I64),
            Shape::Integer(128) => Some(Self::I128),
            Shape::Primitive(Primitive::Float) => Some(Self::Float),
            Shape::Primitive(Primitive::Double) => Some(Self::Double),
            Shape::Pointer(0) => Some(Self::Pointer),
            _ => None,
        }
    }
}

impl Access {
    /// Marks the references of one load or store that is not volatile, once its pointer is recorded.
    pub fn mark(self, references: &mut [Reference]) {
        let pointer_index = if matches!(self, Self::Load(_)) { 0 } else { 1 };
        let is_global_in_pointer =
            |it: &&Reference| it.index() == pointer_index && matches!(it.target(), Target::Symbol(_));
        if references.iter().filter(is_global_in_pointer).count() != 1 {
            return;
        }
        for reference in references {
            if reference.kind == RefKind::Operand {
                let is_in_pointer = reference.index() == pointer_index;
                reference.access = if is_in_pointer { self } else { Self::StoredValue };
            }
        }
    }
}
