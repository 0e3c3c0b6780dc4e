//! Types and their definitions.
//!
//! Mirrors `LLParser::parseType`, `parseStructDefinition` and `parseTargetExtType` (LLParser.cpp).

use super::parser::{Parser, error_at};
use super::token::{Kind, Token};
use super::trace::{Entity, Piece};
use crate::base::Position;
use crate::diagnostic::{Error, Expected, Result, TextProblem};
use crate::llvm::ir::{PRIMITIVES, Primitive, Shape, StructBody, StructId, TypeId, Types};
use crate::rules::Pointers;

/// The types that most tokens name, cached so that they need no look-up.
pub struct CommonTypes {
    ptr: TypeId,
    /// Whether the text has said `ptr`.
    pub ptr_seen: bool,
    /// In the order of `PRIMITIVES`, which is that of `Primitive`.
    primitives: [Option<TypeId>; PRIMITIVES.len()],
    /// By width, up to `i128`.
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

    /// The type that a token names, if the text has used it before.
    #[inline(always)]
    pub fn cached(&self, token: Token) -> Option<TypeId> {
        match token.kind {
            Kind::Ptr if self.ptr_seen => Some(self.ptr),
            Kind::IntegerType => *self.integers.get(token.value as usize)?,
            Kind::Primitive => *self.primitives.get(token.value as usize)?,
            _ => None,
        }
    }

    #[inline(always)]
    pub fn is(&self, ty: TypeId, primitive: Primitive) -> bool {
        self.primitives[primitive as usize] == Some(ty)
    }
}

impl Parser<'_> {
    /// `%name = type …`.
    pub fn type_definition(&mut self) -> Result<()> {
        let start = self.here();
        let name = self.token();
        let is_struct = self.defines_struct();
        let label = self.label(name);
        if let Some(known) = *self.scope.types.slot(label) {
            // Only a struct may be used before it is defined.
            if !is_struct || !self.is_undefined_struct(known) {
                return Err(error_at(name, TextProblem::TypeDefinedTwice(self.spelling(name))));
            }
        }

        let mut defined_struct = None;
        if is_struct {
            let ty = self.named_type();
            defined_struct = self.module.types.as_struct(ty);
        } else {
            self.advance();
        }
        self.expect(Kind::Equal)?;
        self.expect(Kind::Type)?;
        match defined_struct {
            Some(id) => self.struct_body(id, start)?,
            // Only structs keep their names. Any other is an abbreviation.
            None => *self.scope.types.slot(label) = Some(self.ty()?),
        }
        Ok(())
    }

    /// Whether the `%name = type` here goes on with `opaque`, `{` or `<{`.
    fn defines_struct(&self) -> bool {
        let mut ahead = self.lexer;
        for _ in 0..3 {
            ahead.advance();
        }
        match ahead.token.kind {
            Kind::Opaque | Kind::OpenBrace => true,
            Kind::Less => ahead.peek().kind == Kind::OpenBrace,
            _ => false,
        }
    }

    fn is_undefined_struct(&self, ty: TypeId) -> bool {
        let types = &self.module.types;
        types
            .as_struct(ty)
            .is_some_and(|id| types.structs[id].body == StructBody::Undefined)
    }

    /// The rest of a definition that began at `start`.
    fn struct_body(&mut self, id: StructId, start: Position) -> Result<()> {
        let first = self.type_stack.len();
        let body = if self.eat(Kind::Opaque) {
            StructBody::Opaque
        } else {
            StructBody::Fields {
                packed: self.fields()?,
            }
        };
        self.module
            .types
            .define_struct(id, body, &self.type_stack[first..]);
        self.type_stack.truncate(first);
        self.module.types.structs[id].span = self.span_from(start);
        self.trace(start, Piece::Defines(Entity::Struct(id)));
        Ok(())
    }

    #[inline(always)]
    pub fn ty(&mut self) -> Result<TypeId> {
        let ty = match self.common.cached(self.token()) {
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
            Kind::IntegerType => {
                self.advance();
                Ok(self.integer_type(token.value))
            }
            Kind::Primitive => {
                let (_, primitive) = PRIMITIVES[token.value as usize];
                let ty = self.module.intern_type(Shape::Primitive(primitive), &[]);
                self.common.primitives[token.value as usize] = Some(ty);
                self.advance();
                Ok(ty)
            }
            Kind::Ptr if self.learned.has_star && !self.learned.also_has_ptr => {
                self.learned.also_has_ptr = true;
                Err(self.abandon_pass())
            }
            Kind::Ptr => {
                self.common.ptr_seen = true;
                self.advance();
                Ok(self.common.ptr)
            }
            Kind::Word => self.unknown_type(),
            _ => Err(self.expected(Expected::Type)),
        }
    }

    /// Ends this pass at once. Nobody sees the error: `learned` has changed, so another pass follows.
    fn abandon_pass(&self) -> Error {
        self.expected(Expected::Type)
    }

    pub fn integer_type(&mut self, bits: u32) -> TypeId {
        let ty = self.module.intern_type(Shape::Integer(bits), &[]);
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
        let ty = self.module.intern_type(shape, &self.type_stack[first..]);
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
        self.expect(Kind::OpenBrace)?;
        self.list(Kind::CloseBrace, Self::push_type)?;
        if packed {
            self.expect(Kind::Greater)?;
        }
        Ok(packed)
    }

    fn array_type(&mut self) -> Result<Shape> {
        self.advance();
        let start = self.here();
        let len = self.unsigned()?;
        self.trace(start, Piece::ArrayLength);
        self.expect(Kind::X)?;
        self.push_type()?;
        self.expect(Kind::CloseBracket)?;
        Ok(Shape::Array(len))
    }

    fn vector_type(&mut self) -> Result<Shape> {
        self.advance();
        let scalable = self.eat(Kind::VScale);
        if scalable {
            self.expect(Kind::X)?;
        }
        let len = self.expect_as(Kind::Integer, Expected::VectorLength)?.value;
        self.expect(Kind::X)?;
        self.push_type()?;
        self.expect(Kind::Greater)?;
        Ok(Shape::Vector { len, scalable })
    }

    fn target_type(&mut self) -> Result<Shape> {
        self.advance();
        self.expect(Kind::OpenParen)?;
        let name = self.string()?;
        let mut integers = Vec::new();
        while self.eat(Kind::Comma) {
            match self.kind() {
                Kind::Integer => integers.push(self.unsigned()?),
                _ => self.push_type()?,
            }
        }
        self.expect_as(Kind::CloseParen, Expected::CommaOr(")"))?;
        let integers = self.module.names.intern_integers(&integers);
        Ok(Shape::Target { name, integers })
    }

    /// `*`, `addrspace(1)` and parameter lists.
    #[inline(never)]
    fn suffixes(&mut self, mut ty: TypeId) -> Result<TypeId> {
        loop {
            ty = match self.kind() {
                Kind::Star => self.pointer_to(ty, 0)?,
                Kind::AddrSpace => self.pointer_in_address_space(ty)?,
                Kind::OpenParen => self.nested(|parser| parser.function_type(ty))?,
                _ => return Ok(ty),
            };
        }
    }

    /// The rest of `ptr addrspace(1)` or `i8 addrspace(1)*`.
    fn pointer_in_address_space(&mut self, base: TypeId) -> Result<TypeId> {
        let space = self.address_space()?;
        if self.kind() == Kind::Star {
            return self.pointer_to(base, space);
        }
        if base != self.common.ptr {
            return Err(self.expected(Expected::Token("*")));
        }
        Ok(self.module.intern_type(Shape::Pointer(space), &[]))
    }

    /// Takes `*`.
    fn pointer_to(&mut self, pointee: TypeId, space: u32) -> Result<TypeId> {
        if !self.learned.has_star && !self.common.ptr_seen {
            self.learned.has_star = true;
            return Err(self.abandon_pass());
        }
        self.advance();
        let keeps_pointee = self.module.pointers == Pointers::Typed;
        let children: &[TypeId] = if keeps_pointee { &[pointee] } else { &[] };
        Ok(self.module.intern_type(Shape::Pointer(space), children))
    }

    /// `addrspace(1)`. A space that the data layout names by a letter counts as the default one.
    pub fn address_space(&mut self) -> Result<u32> {
        self.advance();
        self.expect(Kind::OpenParen)?;
        let space = if self.eat(Kind::String) {
            0
        } else {
            self.expect_as(Kind::Integer, Expected::AddressSpace)?.value
        };
        self.expect(Kind::CloseParen)?;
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
