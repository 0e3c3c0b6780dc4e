//! Constant expressions, and the constants that wrap a global, such as `blockaddress`.
//!
//! Mirrors the second half of `LLParser::parseValID` (LLParser.cpp).

use super::keywords::WRAPPERS;
use super::parser::{AddressFacts, Parser};
use super::token::Kind;
use crate::base::digest;
use crate::diagnostic::{Expected, OldSyntax, Result, WordRole};
use crate::llvm::fold::{Predicate, has_own_address};
use crate::llvm::ir::{ConstantId, Flags, Form, Opcode, SymbolKind, TypeId, Wrapper};

impl Parser<'_> {
    #[inline(never)]
    pub fn expression(&mut self, mut ty: TypeId) -> Result<ConstantId> {
        let first = self.constant_stack.len();
        let token = self.take();
        let form = match token.kind {
            Kind::Wrapper => {
                let (_, wrapper) = WRAPPERS[token.value as usize];
                self.wrapped(wrapper)?
            }
            Kind::Splat => {
                let shuffle = self.operands(Opcode::ShuffleVector)?;
                // An aggregate of zeros is interned as `zeroinitializer`.
                let is_zero = self.module.constants.are_zero(&self.constant_stack[first..]);
                if is_zero { Form::Aggregate } else { shuffle }
            }
            _ => match Opcode::ALL[token.value as usize] {
                Opcode::GetElementPtr => self.gep()?,
                opcode if opcode.is_cast() => {
                    ty = self.cast()?;
                    Form::Expression { opcode, variant: 0 }
                }
                opcode => self.operands(opcode)?,
            },
        };
        if let Form::Expression {
            opcode: Opcode::ICmp, ..
        } = form
        {
            self.foresee_addresses(first);
        }
        Ok(self.close_constant(ty, form, first))
    }

    fn wrapped(&mut self, wrapper: Wrapper) -> Result<Form> {
        let mut block = 0;
        match wrapper {
            Wrapper::PtrAuth => {
                self.operands(Opcode::None)?;
            }
            Wrapper::BlockAddress => {
                self.expect(Kind::OpenParen)?;
                self.push_function()?;
                self.comma()?;
                if !matches!(self.kind(), Kind::Local | Kind::LocalNumber) {
                    return Err(self.expected(Expected::BlockName));
                }
                let name = self.take();
                block = digest(self.lexer.content(name)) as u32;
                self.expect(Kind::CloseParen)?;
            }
            Wrapper::DsoLocalEquivalent | Wrapper::NoCfi => self.push_function()?,
        }
        Ok(Form::Wrapped { wrapper, block })
    }

    fn push_function(&mut self) -> Result<()> {
        if !matches!(self.kind(), Kind::Global | Kind::GlobalNumber) {
            return Err(self.expected(Expected::FunctionName));
        }
        let function = self.global(self.common.ptr(), SymbolKind::Function);
        self.constant_stack.push(function);
        Ok(())
    }

    /// The words between an opcode and its `(`. Gives the comparison among them, if it is one that folds,
    /// and else a digest of them.
    fn expression_flags(&mut self) -> u32 {
        // Keeps a digest apart from every `Predicate`.
        const IS_DIGEST: u32 = 1 << 31;
        let mut variant = 0;
        while matches!(self.kind(), Kind::Flag | Kind::True | Kind::Zero | Kind::Word) {
            let token = self.take();
            if token.kind == Kind::Word {
                self.note_unknown(token, WordRole::Flag);
            }
            variant = match self.lexer.slice(token) {
                b"eq" => Predicate::Equal as u32,
                b"ne" => Predicate::NotEqual as u32,
                b"ugt" => Predicate::UnsignedGreater as u32,
                word => digest((variant, word)) as u32 | IS_DIGEST,
            };
        }
        variant
    }

    fn operands(&mut self, opcode: Opcode) -> Result<Form> {
        let variant = self.expression_flags();
        self.expect(Kind::OpenParen)?;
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
        self.expect(Kind::OpenParen)?;
        self.push_constant()?;
        self.expect(Kind::To)?;
        let ty = self.ty()?;
        self.expect(Kind::CloseParen)?;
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
        self.expect(Kind::OpenParen)?;
        let source = self.ty()?;
        self.comma_after_explicit_type(OldSyntax::GepWithoutType)?;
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

    /// Whether a comparison folds depends on the linkage of its globals, which may be defined further down.
    fn foresee_addresses(&mut self, first: usize) {
        for &operand in &self.constant_stack[first..] {
            let constants = &self.module.constants;
            let Some(id) = constants.as_global(constants.strip_pointer_casts(operand)) else {
                continue;
            };
            if !self.module.symbols[id].flags.contains(Flags::UNDECLARED) {
                continue;
            }
            self.scope.compared_early.push(id);
            if let Some(facts) = self.learned.unusual_addresses.get(&self.module.symbol_name(id)) {
                let symbol = &mut self.module.symbols[id];
                symbol.kind = facts.kind;
                symbol.linkage = facts.linkage;
                symbol.flags |= facts.flags;
            }
        }
    }

    /// Notes, for another pass, the globals that a comparison assumed too much of.
    pub fn learn_addresses(&mut self) {
        for &id in &self.scope.compared_early {
            let symbol = &self.module.symbols[id];
            if !has_own_address(symbol) {
                let facts = AddressFacts {
                    kind: symbol.kind,
                    linkage: symbol.linkage,
                    flags: symbol.flags & Flags::UNNAMED_ADDR,
                };
                self.learned
                    .unusual_addresses
                    .insert(self.module.symbol_name(id), facts);
            }
        }
    }
}
