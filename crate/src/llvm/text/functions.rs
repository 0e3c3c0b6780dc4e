//! Function headers and the blocks of their bodies.

use super::attributes::Before;
use super::instructions::Effect;
use super::parser::Parser;
use super::token::Kind;
use crate::diagnostic::Result;
use crate::llvm::ir::{
    Body, BodyStart, Code, Flags, Linkage, Opcode, RefKind, Shape, Site, Symbol, SymbolKind, TypeId,
};

impl Parser<'_> {
    pub fn function(&mut self) -> Result<()> {
        let start = self.here();
        let is_definition = self.take().kind == Kind::Define;
        self.graph.begin_references();
        if !is_definition {
            self.function_attachments()?;
        }
        let (linkage, attributes) = self.linkage_and_attributes(Before::Type)?;
        let signature_at = self.here();
        let result = self.ty()?;
        let id = self.defined_symbol(SymbolKind::Function)?;
        let signature = self.parameters(result)?;
        self.graph
            .record_type(Site::new(RefKind::Signature, signature_at), signature);

        let mut symbol = Symbol {
            linkage: linkage.unwrap_or(Linkage::External),
            flags: attributes.flags,
            value_type: Some(signature),
            ..self.blank_symbol(id, SymbolKind::Function)
        };
        self.function_properties(&mut symbol)?;
        if is_definition {
            self.function_attachments()?;
        }
        symbol.header = self.graph.end_references();
        if is_definition {
            symbol.body = Body::Read(self.body()?);
        } else {
            symbol.flags |= Flags::DECLARATION;
        }
        self.locals.end_function(start.0);
        self.define_symbol(id, start, symbol);
        Ok(())
    }

    fn function_attachments(&mut self) -> Result<()> {
        while self.kind() == Kind::MetadataName {
            self.attachment(Opcode::None, self.here())?;
        }
        Ok(())
    }

    /// Gives the function's type.
    fn parameters(&mut self, result: TypeId) -> Result<TypeId> {
        self.expect(Kind::OpenParen, "`(`")?;
        let first = self.type_stack.len();
        self.type_stack.push(result);
        let mut variadic = false;
        self.list(Kind::CloseParen, |parser| {
            variadic = parser.eat(Kind::Ellipsis);
            if variadic {
                return Ok(());
            }
            let ty = parser.ty()?;
            parser.type_stack.push(ty);
            parser.attributes(RefKind::Attribute, Opcode::None, Before::Anything)?;
            if matches!(parser.kind(), Kind::Local | Kind::LocalNumber) {
                let name = parser.take();
                parser.locals.define(&parser.lexer, name);
            } else {
                parser.locals.define_unnamed();
            }
            Ok(())
        })?;
        Ok(self.close_type(Shape::Function { variadic }, first))
    }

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

    fn body(&mut self) -> Result<Code> {
        self.expect(Kind::OpenBrace, "`{` and the function's body")?;
        self.graph.begin_references();
        let mut instructions = 0;
        let mut opening = None;
        let mut has_probes = false;
        let mut in_block = false;
        loop {
            let first = self.token();
            match first.kind {
                Kind::Label | Kind::LabelNumber => {
                    self.locals.define(&self.lexer, first);
                    self.advance();
                    in_block = true;
                    continue;
                }
                Kind::UseListOrder => {
                    self.use_list_order()?;
                    continue;
                }
                Kind::DebugRecord => {
                    self.debug_record()?;
                    continue;
                }
                Kind::CloseBrace => break,
                _ if !in_block => self.locals.define_unnamed(),
                _ => {}
            }
            let is_named = matches!(first.kind, Kind::Local | Kind::LocalNumber);
            if is_named {
                self.locals.define(&self.lexer, first);
                self.advance();
                self.expect(Kind::Equal, "`=`")?;
            }
            let (opcode, effect) = self.instruction()?;
            if !is_named && effect == Effect::Value {
                self.locals.define_unnamed();
            }
            in_block = !opcode.is_terminator();
            instructions += u32::from(effect != Effect::Debug);
            if opening.is_none() {
                has_probes |= effect == Effect::Probe;
                opening = match effect {
                    Effect::Debug | Effect::Probe => None,
                    Effect::ReturnsVoid if has_probes => Some(BodyStart::PseudoProbesThenRetVoid),
                    Effect::ReturnsVoid => Some(BodyStart::RetVoid),
                    Effect::Value | Effect::Void => Some(BodyStart::Other),
                };
            }
        }
        self.advance();
        let references = self.graph.end_references();
        Ok(Code {
            references,
            instructions,
            start: opening.unwrap_or(BodyStart::Other),
        })
    }
}
