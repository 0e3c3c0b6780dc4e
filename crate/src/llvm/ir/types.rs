//! Types. Equal ones share an id, except identified structs, which are equal only to themselves.

use hashbrown::HashTable;

use super::{Label, Name, StructId, TypeId};
use crate::base::{Run, Span, Table, digest};

/// A type without its children.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    Primitive(Primitive),
    Integer(u32),
    /// In this address space. A typed pointer has its pointee as the one child.
    Pointer(u32),
    Array(u64),
    Vector {
        len: u32,
        scalable: bool,
    },
    /// Children: the return type, then the parameters.
    Function {
        variadic: bool,
    },
    /// A literal struct.
    Struct {
        packed: bool,
    },
    Identified(StructId),
    /// `target("name", …)`, with a digest of its integer parameters; also a type of a newer LLVM.
    Target {
        name: Name,
        integers: u64,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Primitive {
    Void,
    Label,
    Metadata,
    Token,
    Half,
    BFloat,
    Float,
    Double,
    X86Fp80,
    Fp128,
    PpcFp128,
    X86Mmx,
    X86Amx,
}

/// With their keywords, in the order of `Primitive`.
pub const PRIMITIVES: [(&str, Primitive); 13] = [
    ("void", Primitive::Void),
    ("label", Primitive::Label),
    ("metadata", Primitive::Metadata),
    ("token", Primitive::Token),
    ("half", Primitive::Half),
    ("bfloat", Primitive::BFloat),
    ("float", Primitive::Float),
    ("double", Primitive::Double),
    ("x86_fp80", Primitive::X86Fp80),
    ("fp128", Primitive::Fp128),
    ("ppc_fp128", Primitive::PpcFp128),
    ("x86_mmx", Primitive::X86Mmx),
    ("x86_amx", Primitive::X86Amx),
];

#[derive(Debug, Clone, Copy)]
pub struct Type {
    pub shape: Shape,
    children: Run,
    /// Whether it is, or is built from, an identified struct. Other types decide nothing.
    pub holds_struct: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StructBody {
    /// Used, but defined nowhere in the input.
    Undefined,
    Opaque,
    Fields {
        packed: bool,
    },
}

#[derive(Debug, Clone)]
pub struct StructType {
    pub label: Label,
    pub ty: TypeId,
    pub body: StructBody,
    /// Its definition or, if it has none, its first use.
    pub span: Span,
    /// The type that linking replaced it with.
    pub merged_into: Option<TypeId>,
}

#[derive(Debug, Default)]
pub struct Types {
    types: Table<TypeId, Type>,
    children: Vec<TypeId>,
    index: HashTable<TypeId>,
    pub structs: Table<StructId, StructType>,
}

impl Types {
    pub fn intern(&mut self, shape: Shape, children: &[TypeId]) -> TypeId {
        let hash = digest((shape, children));
        let is_same = |&ty: &TypeId| self.types[ty].shape == shape && self.children(ty) == children;
        if let Some(&ty) = self.index.find(hash, is_same) {
            return ty;
        }
        let holds_struct = children.iter().any(|&child| self.types[child].holds_struct);
        let ty = self.types.push(Type {
            shape,
            children: Run::append(&mut self.children, children),
            holds_struct,
        });
        let Self {
            index,
            types,
            children,
            ..
        } = self;
        index.insert_unique(hash, ty, |&ty| {
            digest((types[ty].shape, &children[types[ty].children.range()]))
        });
        ty
    }

    /// A new identified struct, undefined until `define_struct` is called.
    pub fn add_struct(&mut self, label: Label, span: Span) -> StructId {
        let shape = Shape::Identified(StructId(self.structs.len() as u32));
        let ty = self.types.push(Type {
            shape,
            children: Run::default(),
            holds_struct: true,
        });
        self.structs.push(StructType {
            label,
            ty,
            body: StructBody::Undefined,
            span,
            merged_into: None,
        })
    }

    pub fn define_struct(&mut self, id: StructId, body: StructBody, fields: &[TypeId]) {
        self.structs[id].body = body;
        self.types[self.structs[id].ty].children = Run::append(&mut self.children, fields);
    }

    /// Fields, the element, the pointee, the return type and parameters, or type parameters.
    #[inline]
    pub fn children(&self, ty: TypeId) -> &[TypeId] {
        &self.children[self.types[ty].children.range()]
    }

    pub fn as_struct(&self, ty: TypeId) -> Option<StructId> {
        match self.types[ty].shape {
            Shape::Identified(id) => Some(id),
            _ => None,
        }
    }

    /// Whether a struct of either kind is packed; `None` for any type without fields.
    pub fn packing(&self, ty: TypeId) -> Option<bool> {
        match self.types[ty].shape {
            Shape::Struct { packed } => Some(packed),
            Shape::Identified(id) => match self.structs[id].body {
                StructBody::Fields { packed } => Some(packed),
                _ => None,
            },
            _ => None,
        }
    }

    /// The type of element `index` of a struct, an array or a vector.
    pub fn element(&self, ty: TypeId, index: u64) -> Option<TypeId> {
        match self.types[ty].shape {
            Shape::Array(_) | Shape::Vector { .. } => self.children(ty).first().copied(),
            Shape::Struct { .. } | Shape::Identified(_) => {
                self.children(ty).get(usize::try_from(index).ok()?).copied()
            }
            _ => None,
        }
    }

    pub fn count(&self) -> usize {
        self.types.len()
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    #[inline]
    fn index(&self, ty: TypeId) -> &Type {
        &self.types[ty]
    }
}
