//! Types and their definitions.

use super::parser::Parser;
use super::token::Kind;
use super::trace::{Entity, Piece};
use crate::base::digest;
use crate::diagnostic::{Error, Result};
use crate::llvm::ir::{PRIMITIVES, Primitive, Shape, StructBody, TypeId, Types};
use crate::rules::Pointers;

/// The types that most tokens name, kept at hand so that they need no look-up.
pub struct CommonTypes {
    ptr: TypeId,
    /// Whether the text has said `ptr`.
    pub ptr_seen: bool,
    /// In the order of `PRIMITIVES`, which is that of `Primitive`.
    primitives: [Option<TypeId>; PRIMITIVES.len()],
    integers: [Option<TypeId>; 129],
}

impl CommonTypes {
    pub fn new(types: &mut Types) -> Self {
        Self {
            ptr: types.intern(Shape::Pointer(0), &[]),
            ptr_seen: false,
            primitives: [None; _],
            integers: [None; _],
        }
    }

    /// `ptr`, which also stands in where the text gives a pointer no type.
    pub fn ptr(&self) -> TypeId {
        self.ptr
    }

    #[inline(always)]
    pub fn is(&self, ty: TypeId, primitive: Primitive) -> bool {
        self.primitives[primitive as usize] == Some(ty)
    }
}

impl Parser<'_> {
    /// `%name = type …`.
    pub fn type_definition(&mut self) -> Result<()> {
        let (start, name) = (self.here(), self.token());
        let mut ahead = self.lexer;
        (0..3).for_each(|_| ahead.advance());
        let is_struct = matches!(ahead.token.kind, Kind::Opaque | Kind::OpenBrace)
            || (ahead.token.kind == Kind::Less && ahead.peek().kind == Kind::OpenBrace);
        let label = self.label(name);
        let known = *self.scope.types.slot(label);
        let is_undefined = |id| self.graph.types.structs[id].body == StructBody::Undefined;
        if known.is_some_and(|ty| !(is_struct && self.graph.types.as_struct(ty).is_some_and(is_undefined))) {
            let name = self.spelling(name);
            return Err(Error::at(
                start.0 as usize,
                format!("the type {name} is defined twice, or used too early"),
            ));
        }

        let struct_type = if is_struct { Some(self.named_type()) } else { None };
        if !is_struct {
            self.advance();
        }
        self.expect(Kind::Equal, "`=`")?;
        self.expect(Kind::Type, "`type`")?;
        let Some(id) = struct_type.and_then(|ty| self.graph.types.as_struct(ty)) else {
            // Only structs keep their names. Any other is an abbreviation.
            *self.scope.types.slot(label) = Some(self.ty()?);
            return Ok(());
        };
        let first = self.type_stack.len();
        let body = if self.eat(Kind::Opaque) {
            StructBody::Opaque
        } else {
            StructBody::Fields {
                packed: self.fields()?,
            }
        };
        self.graph
            .types
            .define_struct(id, body, &self.type_stack[first..]);
        self.type_stack.truncate(first);
        self.graph.types.structs[id].span = self.span_from(start);
        self.trace(start, Piece::Defines(Entity::Struct(id)));
        Ok(())
    }

    #[inline(always)]
    pub fn ty(&mut self) -> Result<TypeId> {
        let token = self.token();
        let at_hand = match token.kind {
            Kind::Ptr if self.common.ptr_seen => Some(self.common.ptr),
            Kind::IntegerType => self.common.integers.get(token.value as usize).copied().flatten(),
            Kind::Primitive => self
                .common
                .primitives
                .get(token.value as usize)
                .copied()
                .flatten(),
            _ => None,
        };
        let ty = match at_hand {
            Some(ty) => {
                self.advance();
                ty
            }
            None => self.base_type()?,
        };
        if matches!(self.kind(), Kind::Star | Kind::OpenParen | Kind::AddrSpace) {
            self.suffixes(ty)
        } else {
            Ok(ty)
        }
    }

    #[inline(never)]
    fn base_type(&mut self) -> Result<TypeId> {
        let token = self.token();
        match token.kind {
            Kind::Local | Kind::LocalNumber => Ok(self.named_type()),
            Kind::OpenBrace | Kind::OpenBracket | Kind::Less | Kind::Target => {
                self.nested(Self::compound_type)
            }
            Kind::IntegerType => Ok(self.integer_type(token.value)).inspect(|_| self.advance()),
            Kind::Primitive => {
                let ty = self
                    .graph
                    .intern_type(Shape::Primitive(PRIMITIVES[token.value as usize].1), &[]);
                self.common.primitives[token.value as usize] = Some(ty);
                self.advance();
                Ok(ty)
            }
            Kind::Ptr if self.learned.has_star && !self.learned.also_has_ptr => {
                self.learned.also_has_ptr = true;
                Err(Error::new("the module has opaque pointers after all"))
            }
            Kind::Ptr => {
                self.common.ptr_seen = true;
                self.advance();
                Ok(self.common.ptr)
            }
            Kind::Word => self.unknown_type(),
            _ => Err(self.expected("a type")),
        }
    }

    pub fn integer_type(&mut self, bits: u32) -> TypeId {
        let ty = self.graph.intern_type(Shape::Integer(bits), &[]);
        if let Some(slot) = self.common.integers.get_mut(bits as usize) {
            *slot = Some(ty);
        }
        ty
    }

    fn compound_type(&mut self) -> Result<TypeId> {
        let first = self.type_stack.len();
        let shape = match self.kind() {
            Kind::OpenBracket => self.array_type()?,
            Kind::Less if self.lexer.peek().kind != Kind::OpenBrace => self.vector_type()?,
            Kind::Target => self.target_type()?,
            _ => Shape::Struct {
                packed: self.fields()?,
            },
        };
        Ok(self.close_type(shape, first))
    }

    /// Interns a type whose children are on the stack from `first` up.
    pub fn close_type(&mut self, shape: Shape, first: usize) -> TypeId {
        let ty = self.graph.intern_type(shape, &self.type_stack[first..]);
        self.type_stack.truncate(first);
        ty
    }

    fn push_type(&mut self) -> Result<()> {
        let ty = self.ty()?;
        self.type_stack.push(ty);
        Ok(())
    }

    /// Pushes the fields in `{…}` or `<{…}>`, and says whether they are packed.
    fn fields(&mut self) -> Result<bool> {
        let packed = self.eat(Kind::Less);
        self.expect(Kind::OpenBrace, "`{`")?;
        self.list(Kind::CloseBrace, Self::push_type)?;
        if packed {
            self.expect(Kind::Greater, "`>`")?;
        }
        Ok(packed)
    }

    fn array_type(&mut self) -> Result<Shape> {
        self.advance();
        let start = self.here();
        let len = self.unsigned()?;
        self.trace(start, Piece::ArrayLength);
        self.expect(Kind::X, "`x`")?;
        self.push_type()?;
        self.expect(Kind::CloseBracket, "`]`")?;
        Ok(Shape::Array(len))
    }

    fn vector_type(&mut self) -> Result<Shape> {
        self.advance();
        let scalable = self.eat(Kind::VScale);
        if scalable {
            self.expect(Kind::X, "`x`")?;
        }
        let len = self.expect(Kind::Integer, "the number of elements")?.value;
        self.expect(Kind::X, "`x`")?;
        self.push_type()?;
        self.expect(Kind::Greater, "`>`")?;
        Ok(Shape::Vector { len, scalable })
    }

    fn target_type(&mut self) -> Result<Shape> {
        self.advance();
        self.expect(Kind::OpenParen, "`(`")?;
        let name = self.string()?;
        let mut integers = 0;
        while self.eat(Kind::Comma) {
            match self.kind() {
                Kind::Integer => integers = digest((integers, self.unsigned()?)),
                _ => self.push_type()?,
            }
        }
        self.expect(Kind::CloseParen, "`,` or `)`")?;
        Ok(Shape::Target { name, integers })
    }

    /// `*`, `addrspace(1)` and parameter lists.
    #[inline(never)]
    fn suffixes(&mut self, mut ty: TypeId) -> Result<TypeId> {
        loop {
            ty = match self.kind() {
                Kind::Star => self.pointer_to(ty, 0)?,
                Kind::AddrSpace => match self.address_space()? {
                    space if self.kind() == Kind::Star => self.pointer_to(ty, space)?,
                    space if ty == self.common.ptr => self.graph.intern_type(Shape::Pointer(space), &[]),
                    _ => return Err(self.expected("`*`")),
                },
                Kind::OpenParen => self.nested(|parser| parser.function_type(ty))?,
                _ => return Ok(ty),
            };
        }
    }

    fn pointer_to(&mut self, pointee: TypeId, space: u32) -> Result<TypeId> {
        if !self.learned.has_star && !self.common.ptr_seen {
            self.learned.has_star = true;
            return Err(Error::new("the module has typed pointers after all"));
        }
        self.advance();
        let pointee = (self.graph.pointers == Pointers::Typed).then_some(pointee);
        Ok(self.graph.intern_type(Shape::Pointer(space), pointee.as_slice()))
    }

    /// `addrspace(1)`. A space that the data layout names by a letter counts as the default one.
    pub fn address_space(&mut self) -> Result<u32> {
        self.advance();
        self.expect(Kind::OpenParen, "`(`")?;
        let space = if self.eat(Kind::String) {
            0
        } else {
            self.expect(Kind::Integer, "an address space")?.value
        };
        self.expect(Kind::CloseParen, "`)`")?;
        Ok(space)
    }

    fn function_type(&mut self, result: TypeId) -> Result<TypeId> {
        let first = self.type_stack.len();
        self.type_stack.push(result);
        self.advance();
        let mut variadic = false;
        self.list(Kind::CloseParen, |parser| {
            variadic = parser.eat(Kind::Ellipsis);
            if variadic { Ok(()) } else { parser.push_type() }
        })?;
        Ok(self.close_type(Shape::Function { variadic }, first))
    }
}
