//! Types. Equal ones share an id, except identified structs, which are equal only to themselves.
//! See `Type` in LLVM's Type.h, and the uniquing tables in LLVMContextImpl.h.

use hashbrown::HashTable;

use super::append_only::AppendOnly;
use super::{Label, Name, StructId, TypeId};
use crate::base::{Id, Lock, Run, Span, Table, digest};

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
    /// `target("name", …)`, or a type of a newer LLVM. Its children are its type parameters.
    Target {
        name: Name,
        /// Its integer parameters, for `Names::integers`.
        integers: Name,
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

#[derive(Default)]
pub struct Types {
    table: TypeTable,
    /// Every type but the identified structs.
    index: Lock<HashTable<TypeId>>,
    pub structs: Table<StructId, StructType>,
}

#[derive(Default)]
struct TypeTable {
    types: AppendOnly<Type>,
    children: AppendOnly<TypeId>,
}

impl TypeTable {
    #[inline]
    fn get(&self, ty: TypeId) -> &Type {
        self.types.get(ty.index())
    }

    #[inline]
    fn children(&self, ty: TypeId) -> &[TypeId] {
        self.children.slice(self.get(ty).children)
    }

    /// What makes two types equal.
    #[inline]
    fn key(&self, ty: TypeId) -> (Shape, &[TypeId]) {
        (self.get(ty).shape, self.children(ty))
    }

    fn any_holds_struct(&self, types: &[TypeId]) -> bool {
        types.iter().any(|&ty| self.get(ty).holds_struct)
    }
}

impl Types {
    pub fn intern(&self, shape: Shape, children: &[TypeId]) -> TypeId {
        let table = &self.table;
        let hash = digest((shape, children));
        let mut index = self.index.lock();
        if let Some(&ty) = index.find(hash, |&ty| table.key(ty) == (shape, children)) {
            return ty;
        }
        let new_type = Type {
            shape,
            children: table.children.append(children),
            holds_struct: table.any_holds_struct(children),
        };
        let ty = TypeId::new(table.types.push(new_type));
        index.insert_unique(hash, ty, |&ty| digest(table.key(ty)));
        ty
    }

    pub(super) fn intern_mut(&mut self, shape: Shape, children: &[TypeId]) -> TypeId {
        let table = &mut self.table;
        let hash = digest((shape, children));
        let index = self.index.get_mut();
        if let Some(&ty) = index.find(hash, |&ty| table.key(ty) == (shape, children)) {
            return ty;
        }
        let new_type = Type {
            shape,
            children: Run::append(table.children.as_vec(), children),
            holds_struct: table.any_holds_struct(children),
        };
        let ty = TypeId::new(table.types.push_mut(new_type));
        index.insert_unique(hash, ty, |&ty| digest(table.key(ty)));
        ty
    }

    /// A new identified struct, undefined until `define_struct` is called.
    pub fn add_struct(&mut self, label: Label, span: Span) -> StructId {
        let new_type = Type {
            shape: Shape::Identified(StructId::new(self.structs.len())),
            children: Run::default(),
            holds_struct: true,
        };
        self.structs.push(StructType {
            label,
            ty: TypeId::new(self.table.types.push_mut(new_type)),
            body: StructBody::Undefined,
            span,
            merged_into: None,
        })
    }

    pub fn define_struct(&mut self, id: StructId, body: StructBody, fields: &[TypeId]) {
        self.structs[id].body = body;
        let ty = self.structs[id].ty;
        let fields = Run::append(self.table.children.as_vec(), fields);
        self.table.types.as_vec()[ty.index()].children = fields;
    }

    /// Fields, the element, the pointee, the return type and parameters, or type parameters.
    #[inline]
    pub fn children(&self, ty: TypeId) -> &[TypeId] {
        self.table.children(ty)
    }

    pub fn as_struct(&self, ty: TypeId) -> Option<StructId> {
        match self[ty].shape {
            Shape::Identified(id) => Some(id),
            _ => None,
        }
    }

    /// Whether a struct of either kind is packed; `None` for any type without fields.
    pub fn packing(&self, ty: TypeId) -> Option<bool> {
        match self[ty].shape {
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
        match self[ty].shape {
            Shape::Array(_) | Shape::Vector { .. } => self.children(ty).first().copied(),
            Shape::Struct { .. } | Shape::Identified(_) => {
                self.children(ty).get(usize::try_from(index).ok()?).copied()
            }
            _ => None,
        }
    }

    pub fn count(&self) -> usize {
        self.table.types.len()
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    #[inline]
    fn index(&self, ty: TypeId) -> &Type {
        self.table.get(ty)
    }
}
