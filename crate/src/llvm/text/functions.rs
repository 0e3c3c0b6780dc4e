//! Function headers and the blocks of their bodies. See `parseFunctionHeader`, `parseFunctionBody` and
//! `parseBasicBlock` in LLVM's LLParser.cpp.

use super::attributes::Before;

use super::parser::Parser;
use super::token::Kind;
use crate::diagnostic::{Expected, Result};
use crate::llvm::ir::{
    Body, Code, Flags, Linkage, Opcode, RefKind, Shape, Site, Symbol, SymbolId, SymbolKind, TypeId,
};

impl Parser<'_> {
    pub fn function(&mut self) -> Result<()> {
        let start = self.here();
        let is_definition = self.kind() == Kind::Define;
        self.module.begin_references();
        let (linkage, flags) = self.function_linkage()?;
        let signature_at = self.here();
        let result = self.ty()?;
        let id = self.defined_symbol(SymbolKind::Function)?;
        let signature = self.parameters(result)?;
        self.module
            .record_type(Site::new(RefKind::Signature, signature_at), signature);

        let mut symbol = Symbol {
            linkage,
            flags,
            value_type: Some(signature),
            ..self.blank_symbol(id, SymbolKind::Function)
        };
        if self.takes_short_cuts() {
            self.printed_properties(&mut symbol);
        }
        self.function_properties(&mut symbol)?;
        if is_definition {
            self.function_attachments()?;
        }
        symbol.header = self.module.end_references();
        if is_definition {
            symbol.body = Body::Read(self.function_body(id)?);
        } else {
            symbol.flags |= Flags::DECLARATION;
        }
        self.locals.end_function(start.0);
        self.define_symbol(id, start, symbol);
        Ok(())
    }

    /// From `define` or `declare` up to the result's type.
    fn function_linkage(&mut self) -> Result<(Linkage, Flags)> {
        if self.takes_short_cuts()
            && let Some((linkage, flags)) = self.printed_linkage()
        {
            let attributes = self.attributes(RefKind::Attribute, Opcode::None, Before::Type)?;
            return Ok((linkage, flags | attributes.flags));
        }
        if self.take().kind == Kind::Declare {
            self.function_attachments()?;
        }
        let (linkage, attributes) = self.linkage_and_attributes(Before::Type)?;
        Ok((linkage.unwrap_or(Linkage::External), attributes.flags))
    }

    fn function_attachments(&mut self) -> Result<()> {
        while self.kind() == Kind::MetadataName {
            self.attachment(Opcode::None, self.here())?;
        }
        Ok(())
    }

    /// Gives the function's type.
    fn parameters(&mut self, result: TypeId) -> Result<TypeId> {
        let first = self.type_stack.len();
        self.type_stack.push(result);
        let mut variadic = false;
        let is_read = self.takes_short_cuts() && self.printed_parameters().is_some();
        if !is_read {
            self.expect(Kind::OpenParen)?;
            self.list(Kind::CloseParen, |parser| {
                variadic = parser.eat(Kind::Ellipsis);
                if !variadic {
                    parser.parameter()?;
                }
                Ok(())
            })?;
        }
        Ok(self.close_type(Shape::Function { variadic }, first))
    }

    /// Pushes the parameter's type on the type stack.
    fn parameter(&mut self) -> Result<()> {
        let ty = self.ty()?;
        self.type_stack.push(ty);
        self.attributes(RefKind::Attribute, Opcode::None, Before::Anything)?;
        if matches!(self.kind(), Kind::Local | Kind::LocalNumber) {
            let name = self.take();
            self.locals.define(&self.lexer, name);
        } else {
            self.locals.define_unnamed();
        }
        Ok(())
    }

    /// What follows the parameters: attributes, placement, and the personality, prefix and prologue.
    fn function_properties(&mut self, symbol: &mut Symbol) -> Result<()> {
        loop {
            let attributes = self.attributes(RefKind::Attribute, Opcode::None, Before::Anything)?;
            symbol.flags |= attributes.flags;
            symbol.align = symbol.align.max(attributes.align);
            symbol.address_space = symbol.address_space.max(attributes.address_space);
            let kind = match self.kind() {
                Kind::Personality => RefKind::Personality,
                Kind::Prefix => RefKind::Prefix,
                Kind::Prologue => RefKind::Prologue,
                _ if self.placement(symbol)? => continue,
                _ => return Ok(()),
            };
            self.advance();
            let type_start = self.here();
            let ty = self.ty()?;
            self.used_constant(Site::new(kind, self.here()), ty, type_start)?;
        }
    }

    fn function_body(&mut self, function: SymbolId) -> Result<Code> {
        self.expect_as(Kind::OpenBrace, Expected::FunctionBody)?;
        self.module.begin_references();
        self.body.begin();
        let mut in_block = false;
        loop {
            if self.takes_short_cuts() {
                self.printed_statements(&mut in_block);
            }
            match self.kind() {
                Kind::Label | Kind::LabelNumber => {
                    let label = self.take();
                    self.locals.define(&self.lexer, label);
                    in_block = true;
                }
                Kind::UseListOrder => self.use_list_order()?,
                Kind::DebugRecord => self.debug_record()?,
                Kind::CloseBrace => break,
                // A block without a label takes the next number.
                _ if !in_block => {
                    self.locals.define_unnamed();
                    in_block = true;
                }
                _ => {
                    let opcode = self.instruction_with_name()?;
                    in_block = !opcode.is_terminator();
                }
            }
        }
        self.advance();
        let references = self.module.end_references();
        Ok(self.body.finish(&self.module, function, references))
    }

    /// An instruction and the `%name =` before it. A result without a name takes the next number.
    #[inline(always)]
    fn instruction_with_name(&mut self) -> Result<Opcode> {
        let is_named = matches!(self.kind(), Kind::Local | Kind::LocalNumber);
        if is_named {
            let name = self.take();
            self.locals.define(&self.lexer, name);
            self.expect(Kind::Equal)?;
        }
        let instruction = self.instruction()?;
        if instruction.has_result && !is_named {
            self.locals.define_unnamed();
        }
        Ok(instruction.opcode)
    }
}
