//! Constants and constant expressions.

use super::keywords::WRAPPERS;
use super::parser::Parser;
use super::token::{Kind, Token};
use super::trace::Piece;
use crate::base::{Position, digest};
use crate::diagnostic::Result;
use crate::llvm::fold::{Predicate, fold, has_own_address};
use crate::llvm::ir::{
    ConstantId, Flags, Form, Module, Opcode, Primitive, Shape, Site, SymbolKind, Target, TypeId, Wrapper,
};
use crate::rules::Rule;

impl Parser<'_> {
    /// Reads the value of a constant that is really used, and records it and the globals in it.
    pub fn used_constant(&mut self, site: Site, ty: TypeId, type_start: Position) -> Result<ConstantId> {
        let constant = self.constant(ty, type_start)?;
        let first = self.graph.recorded_mut().len();
        self.graph.record_constant(site, constant);
        // An interned constant has no position, but each reference should point at its own name.
        for reference in &mut self.graph.recorded_mut()[first..] {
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
            Kind::Opcode | Kind::Wrapper | Kind::Splat => self.nested(|parser| parser.compound(ty))?,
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
    fn leaf(&mut self, ty: TypeId) -> Result<ConstantId> {
        let token = self.token();
        let form = match token.kind {
            Kind::Global | Kind::GlobalNumber => return Ok(self.global(ty, SymbolKind::Variable)),
            Kind::C => {
                self.advance();
                let token = self.expect(Kind::String, "a string")?;
                let form = Form::of_text(&self.graph.names, &self.lexer.content(token));
                return Ok(self.graph.intern_constant(ty, form, &[]));
            }
            Kind::Word => return self.unknown_constant(ty),
            Kind::Integer => Form::Integer(token.value.into()),
            Kind::Number => self.number(token, ty),
            Kind::True => Form::Integer(1),
            Kind::Zero => Form::Zero,
            Kind::Undef => Form::Undef,
            Kind::Poison => Form::Poison,
            _ => return Err(self.expected("a value")),
        };
        self.advance();
        Ok(self.make(ty, form, &[]))
    }

    fn global(&mut self, ty: TypeId, likely_kind: SymbolKind) -> ConstantId {
        let at = self.here();
        let symbol = self.symbol(likely_kind);
        *self.scope.last_mentions.slot(symbol) = at;
        self.make(ty, Form::Global(symbol), &[])
    }

    fn number(&self, token: Token, ty: TypeId) -> Form {
        let spelling = self.lexer.slice(token);
        let text = std::str::from_utf8(spelling).unwrap_or_default();
        let form = match self.graph.types[ty].shape {
            Shape::Integer(..=64) => text.parse::<i128>().ok().map(|value| Form::Integer(value as i64)),
            Shape::Integer(_) => text.parse().ok().map(Form::Integer),
            shape => float_bits(text, shape).map(Form::Literal),
        };
        form.unwrap_or(Form::Literal(digest(spelling)))
    }

    pub fn make(&mut self, ty: TypeId, form: Form, operands: &[ConstantId]) -> ConstantId {
        self.graph.intern_constant(ty, form, operands)
    }

    fn push_constant(&mut self) -> Result<()> {
        let constant = self.typed_constant()?;
        self.constant_stack.push(constant);
        Ok(())
    }

    /// Interns a constant whose operands are on the stack from `first` up.
    fn close_constant(&mut self, ty: TypeId, form: Form, first: usize) -> ConstantId {
        if let Form::Expression {
            opcode: Opcode::ICmp, ..
        } = form
        {
            self.foresee_addresses(first);
        }
        let operands = &self.constant_stack[first..];
        let constant = if self.rules.has(Rule::ConstantFolding) {
            fold(&self.graph, ty, form, operands)
        } else {
            self.graph.intern_constant(ty, form, operands)
        };
        self.constant_stack.truncate(first);
        constant
    }

    /// Whether a comparison folds depends on the linkage of its globals, which may be defined further down.
    fn foresee_addresses(&mut self, first: usize) {
        for &operand in &self.constant_stack[first..] {
            let constants = &self.graph.constants;
            let Some(id) = constants.as_global(constants.strip_pointer_casts(operand)) else {
                continue;
            };
            if !self.graph.symbols[id].flags.contains(Flags::UNDECLARED) {
                continue;
            }
            self.scope.compared_early.push(id);
            if let Some(&(kind, linkage, flags)) =
                self.learned.unusual_addresses.get(&self.graph.symbol_name(id))
            {
                let symbol = &mut self.graph.symbols[id];
                (symbol.kind, symbol.linkage, symbol.flags) = (kind, linkage, symbol.flags | flags);
            }
        }
    }

    pub fn learn_addresses(&mut self) {
        for &id in &self.scope.compared_early {
            let symbol = &self.graph.symbols[id];
            if !has_own_address(symbol) {
                let facts = (symbol.kind, symbol.linkage, symbol.flags & Flags::UNNAMED_ADDR);
                self.learned
                    .unusual_addresses
                    .insert(self.graph.symbol_name(id), facts);
            }
        }
    }

    fn aggregate(&mut self, ty: TypeId) -> Result<ConstantId> {
        let first = self.constant_stack.len();
        match self.take().kind {
            Kind::OpenBracket => self.list(Kind::CloseBracket, Self::push_constant)?,
            Kind::OpenBrace => self.list(Kind::CloseBrace, Self::push_constant)?,
            // `<{` opens a packed struct, since no vector has structs for elements.
            _ if self.eat(Kind::OpenBrace) => {
                self.list(Kind::CloseBrace, Self::push_constant)?;
                self.expect(Kind::Greater, "`>`")?;
            }
            _ => self.list(Kind::Greater, Self::push_constant)?,
        }
        Ok(self
            .close_data(ty, first)
            .unwrap_or_else(|| self.close_constant(ty, Form::Aggregate, first)))
    }

    /// Interns an array of plain numbers as bitcode has it, so that both formats give one constant.
    fn close_data(&mut self, ty: TypeId, first: usize) -> Option<ConstantId> {
        use Primitive::{BFloat, Double, Float, Half};
        let Module {
            constants,
            types,
            names,
            ..
        } = &*self.graph;
        let element = types
            .element(ty, 0)
            .filter(|_| matches!(types[ty].shape, Shape::Array(_)))?;
        let element = types[element].shape;
        if !matches!(
            element,
            Shape::Integer(8 | 16 | 32 | 64) | Shape::Primitive(Half | BFloat | Float | Double)
        ) {
            return None;
        }
        let bits = |&id: &ConstantId| match constants[id].form {
            Form::Zero => Some(0),
            Form::Literal(bits) => Some(bits),
            _ => constants.unsigned(types, id),
        };
        let numbers: Vec<u64> = self.constant_stack[first..]
            .iter()
            .map(bits)
            .collect::<Option<_>>()?;
        self.constant_stack.truncate(first);
        let form = if element == Shape::Integer(8) {
            let bytes: Vec<u8> = numbers.iter().map(|&byte| byte as u8).collect();
            Form::of_text(names, &bytes)
        } else {
            Form::of_numbers(&numbers)
        };
        Some(self.graph.intern_constant(ty, form, &[]))
    }

    #[inline(never)]
    fn compound(&mut self, ty: TypeId) -> Result<ConstantId> {
        let first = self.constant_stack.len();
        let token = self.take();
        let (ty, form) = match token.kind {
            Kind::Wrapper => (ty, self.wrapped(WRAPPERS[token.value as usize].1)?),
            Kind::Splat => (ty, self.operands(Opcode::ShuffleVector)?),
            _ => match Opcode::ALL[token.value as usize] {
                Opcode::GetElementPtr => (ty, self.gep()?),
                opcode if opcode.is_cast() => (self.cast()?, Form::Expression { opcode, variant: 0 }),
                opcode => (ty, self.operands(opcode)?),
            },
        };
        if token.kind == Kind::Splat && self.graph.constants.are_zero(&self.constant_stack[first..]) {
            return Ok(self.close_constant(ty, Form::Aggregate, first));
        }
        Ok(self.close_constant(ty, form, first))
    }

    fn wrapped(&mut self, wrapper: Wrapper) -> Result<Form> {
        let mut block = 0;
        match wrapper {
            Wrapper::PtrAuth => _ = self.operands(Opcode::None)?,
            Wrapper::BlockAddress => {
                self.expect(Kind::OpenParen, "`(`")?;
                self.push_function()?;
                self.comma()?;
                if !matches!(self.kind(), Kind::Local | Kind::LocalNumber) {
                    return Err(self.expected("the name of a block"));
                }
                let name = self.take();
                block = digest(self.lexer.content(name)) as u32;
                self.expect(Kind::CloseParen, "`)`")?;
            }
            Wrapper::DsoLocalEquivalent | Wrapper::NoCfi => self.push_function()?,
        }
        Ok(Form::Wrapped { wrapper, block })
    }

    fn push_function(&mut self) -> Result<()> {
        if !matches!(self.kind(), Kind::Global | Kind::GlobalNumber) {
            return Err(self.expected("the name of a function"));
        }
        let function = self.global(self.common.ptr(), SymbolKind::Function);
        self.constant_stack.push(function);
        Ok(())
    }

    /// The words between an opcode and its `(`. Gives the comparison among them, if it is one that folds.
    fn expression_flags(&mut self) -> u32 {
        let mut variant = 0;
        while matches!(self.kind(), Kind::Flag | Kind::True | Kind::Zero | Kind::Word) {
            let token = self.take();
            if token.kind == Kind::Word {
                self.note_unknown(token, "flag");
            }
            variant = match self.lexer.slice(token) {
                b"eq" => Predicate::Equal as u32,
                b"ne" => Predicate::NotEqual as u32,
                b"ugt" => Predicate::UnsignedGreater as u32,
                word => digest((variant, word)) as u32 | 1 << 31,
            };
        }
        variant
    }

    fn operands(&mut self, opcode: Opcode) -> Result<Form> {
        let variant = self.expression_flags();
        self.expect(Kind::OpenParen, "`(`")?;
        self.list(Kind::CloseParen, |parser| {
            if parser.kind() != Kind::Integer {
                return parser.push_constant();
            }
            // The indices of `extractvalue` and `insertvalue` have no type.
            let index_type = parser.integer_type(32);
            let index = parser.leaf(index_type)?;
            parser.constant_stack.push(index);
            Ok(())
        })?;
        Ok(Form::Expression { opcode, variant })
    }

    /// Gives the type that is cast to.
    fn cast(&mut self) -> Result<TypeId> {
        self.expression_flags();
        self.expect(Kind::OpenParen, "`(`")?;
        self.push_constant()?;
        self.expect(Kind::To, "`to`")?;
        let ty = self.ty()?;
        self.expect(Kind::CloseParen, "`)`")?;
        Ok(ty)
    }

    fn gep(&mut self) -> Result<Form> {
        self.expression_flags();
        let inbounds = self.eat(Kind::InBounds);
        self.expression_flags();
        let mut inrange = self.eat(Kind::InRange);
        if inrange {
            self.skip_brackets()?;
        }
        self.expect(Kind::OpenParen, "`(`")?;
        let source = self.ty()?;
        self.comma()?;
        self.list(Kind::CloseParen, |parser| {
            inrange |= parser.eat(Kind::InRange);
            parser.push_constant()
        })?;
        Ok(Form::Gep {
            source,
            inbounds,
            inrange,
        })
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
    Some(if shape == Shape::Primitive(Primitive::Float) {
        (value as f32).to_bits().into()
    } else {
        value.to_bits()
    })
}
