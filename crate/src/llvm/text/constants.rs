//! Constants: numbers, globals, strings and aggregates.
//!
//! Mirrors the first half of `LLParser::parseValID`, and `convertValIDToValue` (LLParser.cpp).

use super::parser::Parser;
use super::token::{Kind, Token};
use super::trace::Piece;
use crate::base::{Position, content_digest};
use crate::diagnostic::{Expected, Result};
use crate::llvm::fold::fold;
use crate::llvm::ir::{ConstantId, Form, Primitive, Shape, Site, SymbolKind, Target, TypeId};
use crate::rules::Rule;

impl Parser<'_> {
    /// Reads the value of a constant that is really used, and records it and the globals in it.
    pub fn used_constant(&mut self, site: Site, ty: TypeId, type_start: Position) -> Result<ConstantId> {
        let constant = self.constant(ty, type_start)?;
        let first = self.module.recorded_mut().len();
        self.module.record_constant(site, constant);
        // An interned constant has no position, but each reference should point at its own name.
        for reference in &mut self.module.recorded_mut()[first..] {
            if let Target::Symbol(symbol) = reference.target() {
                reference.at = site.at.max(*self.scope.last_mentions.slot(symbol));
            }
        }
        Ok(constant)
    }

    pub fn typed_constant(&mut self) -> Result<ConstantId> {
        let start = self.here();
        let ty = self.ty()?;
        self.constant(ty, start)
    }

    /// The value of a constant whose type, if it is written, starts at `type_start`.
    pub fn constant(&mut self, ty: TypeId, type_start: Position) -> Result<ConstantId> {
        let token = self.token();
        let constant = match token.kind {
            Kind::OpenBrace | Kind::OpenBracket | Kind::Less => self.nested(|parser| parser.aggregate(ty))?,
            Kind::Opcode | Kind::Wrapper | Kind::Splat => self.nested(|parser| parser.expression(ty))?,
            _ => self.leaf(ty)?,
        };
        self.trace(
            type_start,
            Piece::Constant {
                constant,
                value_start: token.start,
            },
        );
        Ok(constant)
    }

    #[inline(never)]
    pub fn leaf(&mut self, ty: TypeId) -> Result<ConstantId> {
        let token = self.token();
        let form = match token.kind {
            Kind::Global | Kind::GlobalNumber => return Ok(self.global(ty, SymbolKind::Variable)),
            Kind::C => {
                self.advance();
                let token = self.expect(Kind::String)?;
                let form = Form::of_text(&self.lexer.content(token), |preview| {
                    self.module.intern_name(preview)
                });
                return Ok(self.module.intern_constant(ty, form, &[]));
            }
            Kind::Word => return self.unknown_constant(ty),
            Kind::Integer => Form::Integer(token.value.into()),
            Kind::Number => self.number(token, ty),
            Kind::True => Form::Integer(1),
            Kind::Zero => Form::Zero,
            Kind::Undef => Form::Undef,
            Kind::Poison => Form::Poison,
            _ => return Err(self.expected(Expected::Value)),
        };
        self.advance();
        Ok(self.module.intern_constant(ty, form, &[]))
    }

    pub fn global(&mut self, ty: TypeId, likely_kind: SymbolKind) -> ConstantId {
        let at = self.here();
        let symbol = self.symbol(likely_kind);
        *self.scope.last_mentions.slot(symbol) = at;
        self.module.intern_constant(ty, Form::Global(symbol), &[])
    }

    fn number(&self, token: Token, ty: TypeId) -> Form {
        let spelling = self.lexer.slice(token);
        let text = std::str::from_utf8(spelling).unwrap_or_default();
        let form = match self.module.types[ty].shape {
            Shape::Integer(..=64) => text.parse::<i128>().ok().map(|value| Form::Integer(value as i64)),
            Shape::Integer(_) => text.parse().ok().map(Form::Integer),
            shape => float_bits(text, shape).map(Form::Literal),
        };
        // A number that does not fit is only ever compared, for which a digest will do.
        form.unwrap_or(Form::Literal(content_digest(spelling)))
    }

    pub fn push_constant(&mut self) -> Result<()> {
        let constant = self.typed_constant()?;
        self.constant_stack.push(constant);
        Ok(())
    }

    /// Interns a constant whose operands are on the stack from `first` up.
    pub fn close_constant(&mut self, ty: TypeId, form: Form, first: usize) -> ConstantId {
        let operands = &self.constant_stack[first..];
        let constant = if self.rules.has(Rule::ConstantFolding)
            && let Some(folded) = fold(&self.module, ty, form, operands)
        {
            folded
        } else {
            self.module.intern_constant(ty, form, operands)
        };
        self.constant_stack.truncate(first);
        constant
    }

    fn aggregate(&mut self, ty: TypeId) -> Result<ConstantId> {
        let first = self.constant_stack.len();
        match self.take().kind {
            Kind::OpenBracket => self.list(Kind::CloseBracket, Self::push_constant)?,
            Kind::OpenBrace => self.list(Kind::CloseBrace, Self::push_constant)?,
            // `<{` opens a packed struct, since no vector has structs for elements.
            _ if self.eat(Kind::OpenBrace) => {
                self.list(Kind::CloseBrace, Self::push_constant)?;
                self.expect(Kind::Greater)?;
            }
            _ => self.list(Kind::Greater, Self::push_constant)?,
        }
        let Some(form) = self.data_array(ty, &self.constant_stack[first..]) else {
            return Ok(self.close_constant(ty, Form::Aggregate, first));
        };
        self.constant_stack.truncate(first);
        Ok(self.module.intern_constant(ty, form, &[]))
    }

    /// An array of plain numbers as bitcode has it, so that both formats give one constant. LLVM calls it a
    /// `ConstantDataArray`.
    fn data_array(&self, ty: TypeId, elements: &[ConstantId]) -> Option<Form> {
        use Primitive::{BFloat, Double, Float, Half};
        let types = &self.module.types;
        let constants = &self.module.constants;
        if !matches!(types[ty].shape, Shape::Array(_)) {
            return None;
        }
        let element_shape = types[types.element(ty, 0)?].shape;
        let is_plain = matches!(
            element_shape,
            Shape::Integer(8 | 16 | 32 | 64) | Shape::Primitive(Half | BFloat | Float | Double)
        );
        if !is_plain {
            return None;
        }
        let mut numbers = Vec::with_capacity(elements.len());
        for &element in elements {
            numbers.push(match constants[element].form {
                Form::Zero => 0,
                Form::Literal(bits) => bits,
                _ => constants.unsigned(types, element)?,
            });
        }
        if element_shape != Shape::Integer(8) {
            return Some(Form::of_numbers(&numbers));
        }
        let bytes: Vec<u8> = numbers.iter().map(|&byte| byte as u8).collect();
        Some(Form::of_text(&bytes, |preview| self.module.names.intern(preview)))
    }
}

/// The bits of a float of up to 64 bits. Text writes a `float` as the `double` of the same value.
fn float_bits(text: &str, shape: Shape) -> Option<u64> {
    if let Some(digits) = text.strip_prefix("0xH").or(text.strip_prefix("0xR")) {
        return u64::from_str_radix(digits, 16).ok();
    }
    let value = match text.strip_prefix("0x") {
        Some(digits) => f64::from_bits(u64::from_str_radix(digits, 16).ok()?),
        None => text.parse().ok()?,
    };
    if shape == Shape::Primitive(Primitive::Float) {
        return Some((value as f32).to_bits().into());
    }
    Some(value.to_bits())
}
