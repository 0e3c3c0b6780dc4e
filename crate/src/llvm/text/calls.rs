//! Calls, inline assembler and debug records. See `parseCall`, `parseInvoke`, `parseCallBr` and
//! `parseDebugRecord` in LLVM's LLParser.cpp.

use super::attributes::Before;
use super::keywords::DEBUG_RECORDS;
use super::parser::Parser;
use super::token::{Kind, Token};
use crate::diagnostic::{Expected, Result, WordRole};
use crate::llvm::ir::{Call, ConstantId, Opcode, Primitive, RefKind, Shape, Site, SymbolKind};
use crate::rules::Syntax;

impl Parser<'_> {
    /// `call`, `invoke` or `callbr`, after the opcode. Says whether it has a result.
    pub fn call(&mut self, opcode: Opcode) -> Result<bool> {
        self.attributes(RefKind::Attribute, opcode, Before::Type)?;
        let mut result = self.recorded_type(RefKind::InstructionType, opcode)?;
        if let Shape::Function { .. } = self.module.types[result].shape {
            result = self.module.types.children(result)[0];
        }
        let call = self.callee(opcode)?;
        self.arguments(call)?;
        self.attributes(RefKind::Attribute, opcode, Before::Anything)?;
        if self.eat(Kind::OpenBracket) {
            self.list(Kind::CloseBracket, |parser| parser.bundle(call))?;
        }
        if opcode != Opcode::Call {
            self.destinations(call)?;
        }
        self.body.add_call(call);
        Ok(!self.common.is(result, Primitive::Void))
    }

    #[inline(always)]
    fn callee(&mut self, opcode: Opcode) -> Result<Call> {
        if matches!(self.kind(), Kind::Global | Kind::GlobalNumber) {
            let name = self.take();
            return Ok(self.direct_call(opcode, name));
        }
        let call = Call {
            opcode,
            at: self.here(),
            intrinsic: None,
        };
        self.value(call.callee(), self.common.ptr(), call.at)?;
        Ok(call)
    }

    /// Records the callee that a token names.
    #[inline(always)]
    pub fn direct_call(&mut self, opcode: Opcode, name: Token) -> Call {
        let symbol = self.symbol_named(name, SymbolKind::Function);
        // The first letter spares most calls a look at a symbol that is far away in memory.
        let intrinsic = match self.lexer.slice(name) {
            [_, b'l' | b'"', ..] => self.module.symbols[symbol].intrinsic,
            _ => None,
        };
        let call = Call {
            opcode,
            at: name.position(),
            intrinsic,
        };
        self.module.record_symbol(call.callee(), symbol);
        call
    }

    #[inline(always)]
    fn arguments(&mut self, call: Call) -> Result<()> {
        self.expect_as(Kind::OpenParen, Expected::Arguments)?;
        let mut index = 0;
        let mut load_offset = None;
        self.list(Kind::CloseParen, |parser| {
            // A `musttail` call passes on its caller's variable arguments as `...`.
            if !parser.eat(Kind::Ellipsis) {
                parser.argument(call, index, &mut load_offset)?;
                index += 1;
            }
            Ok(())
        })
    }

    /// `load_offset` carries the offset of a checked load from its argument to that of the type id.
    #[inline(always)]
    fn argument(&mut self, call: Call, index: u32, load_offset: &mut Option<ConstantId>) -> Result<()> {
        let type_start = self.here();
        let ty = self.recorded_type(RefKind::InstructionType, call.opcode)?;
        if self.common.is(ty, Primitive::Metadata) {
            let site = call.metadata_argument(index).with_position(self.here());
            let operand = self.instruction_metadata(site)?;
            if call.is_checked_load() && index == Call::CHECKED_LOAD_TYPE_ID {
                self.body.add_checked_load(call, *load_offset, operand);
            }
            return Ok(());
        }
        self.attributes(RefKind::Attribute, call.opcode, Before::Value)?;
        let is_load_offset = call.is_checked_load() && index == Call::CHECKED_LOAD_OFFSET;
        if is_load_offset && !matches!(self.kind(), Kind::Local | Kind::LocalNumber) {
            let site = call.argument(index).with_position(self.here());
            *load_offset = Some(self.used_constant(site, ty, type_start)?);
            return Ok(());
        }
        self.value(call.argument(index), ty, type_start)
    }

    /// `"tag"(inputs)`.
    fn bundle(&mut self, call: Call) -> Result<()> {
        self.expect_as(Kind::String, Expected::BundleTag)?;
        self.expect(Kind::OpenParen)?;
        let mut index = 0;
        self.list(Kind::CloseParen, |parser| {
            let is_metadata = parser.lexer.slice(parser.token()) == b"metadata";
            let site = call.bundle_input(index, is_metadata);
            if is_metadata {
                parser.advance();
                parser.instruction_metadata(site.with_position(parser.here()))?;
            } else {
                parser.typed_value(site)?;
                index += 1;
            }
            Ok(())
        })
    }

    /// `to label %a unwind label %b` of an `invoke`, or `to label %a [label %b]` of a `callbr`.
    fn destinations(&mut self, call: Call) -> Result<()> {
        let mut site = call.site(RefKind::Operand);
        self.expect(Kind::To)?;
        self.operand(&mut site)?;
        if call.opcode == Opcode::Invoke {
            self.unwind_target(&mut site)
        } else {
            self.operand_list(&mut site)
        }
    }

    /// `asm sideeffect "text", "constraints"`.
    pub fn inline_assembly(&mut self) -> Result<()> {
        self.advance();
        while self.kind().is_word() {
            let word = self.take();
            if word.kind == Kind::Word {
                self.note_unknown(word, WordRole::Flag);
            }
        }
        let at = self.here();
        let text = self.string()?;
        self.body.add_inline_assembly(text, at);
        self.comma()?;
        self.expect_as(Kind::String, Expected::Constraints)?;
        Ok(())
    }

    /// `#dbg_value(value, variable, expression, location)` and its kin.
    pub fn debug_record(&mut self) -> Result<()> {
        self.note_syntax(Syntax::AfterLlvm15);
        let token = self.take();
        let name = self.lexer.content(token);
        if !DEBUG_RECORDS.iter().any(|known| known.as_bytes() == &*name) {
            self.note_unknown(token, WordRole::DebugRecord);
        }
        let location_index = match &*name {
            b"dbg_label" => 1,
            b"dbg_assign" => 6,
            _ => 3,
        };
        self.expect(Kind::OpenParen)?;
        let mut index = 0;
        self.list(Kind::CloseParen, |parser| {
            let kind = if index == location_index {
                RefKind::DebugLocation
            } else {
                RefKind::DebugValue
            };
            let site = Site::in_instruction(kind, Opcode::DebugRecord, parser.here());
            parser.instruction_metadata(site.with_index(index))?;
            index += 1;
            Ok(())
        })
    }
}
