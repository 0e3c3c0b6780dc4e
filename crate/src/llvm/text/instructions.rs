//! Instructions other than calls, and their operands.

use super::attributes::Before;
use super::parser::Parser;
use super::token::Kind;
use crate::base::Position;
use crate::diagnostic::Result;
use crate::llvm::ir::{Opcode, Primitive, RefKind, Site, SymbolKind, TypeId};

/// What the rest of a body needs to know about an instruction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// It has a result, and so a number if it has no name.
    Value,
    Void,
    ReturnsVoid,
    /// A call of a debug intrinsic.
    Debug,
    /// A call of `llvm.pseudoprobe`.
    Probe,
}

impl Parser<'_> {
    /// An instruction, from its opcode on.
    #[inline(always)]
    pub fn instruction(&mut self) -> Result<(Opcode, Effect)> {
        self.eat(Kind::Tail);
        let token = self.token();
        let opcode = match token.kind {
            Kind::Opcode => Opcode::ALL[token.value as usize],
            Kind::Word => {
                return self
                    .unknown_instruction()
                    .map(|()| (Opcode::Unknown, Effect::Value));
            }
            _ => return Err(self.expected("an instruction or `}`")),
        };
        self.advance();
        let mut site = Site {
            kind: RefKind::Operand,
            opcode,
            detail: 0,
            at: Position(token.start),
        };
        let effect = match opcode {
            Opcode::Call | Opcode::Invoke | Opcode::CallBr => self.call(opcode)?,
            _ => self.operands_of(&mut site)?,
        };
        self.trailer(&mut site)?;
        Ok((opcode, effect))
    }

    /// The operands that an opcode must have. `trailer` takes any further ones.
    #[inline(always)]
    fn operands_of(&mut self, site: &mut Site) -> Result<Effect> {
        use Opcode::*;
        let opcode = site.opcode;
        if !self.kind().starts_type() && opcode != Unreachable {
            self.instruction_flags(opcode)?;
        }
        match opcode {
            Load => {
                self.recorded_type(RefKind::InstructionType, opcode)?;
                self.comma()?;
                self.operand(site)?;
            }
            Store => return self.operand_pair(site).map(|()| Effect::Void),
            Alloca => _ = self.recorded_type(RefKind::Allocated, opcode)?,
            GetElementPtr => {
                self.recorded_type(RefKind::GepSource, opcode)?;
                self.comma()?;
                self.operand(site)?;
            }
            Ret => {
                let type_start = self.here();
                let ty = self.recorded_type(RefKind::InstructionType, opcode)?;
                if self.common.is(ty, Primitive::Void) {
                    return Ok(Effect::ReturnsVoid);
                }
                return self.value(site, ty, type_start).map(|()| Effect::Void);
            }
            Br | Resume => return self.operand(site).map(|_| Effect::Void),
            Unreachable | Fence => return Ok(Effect::Void),
            FNeg | Freeze | ExtractValue => _ = self.operand(site)?,
            Select | CmpXchg | AtomicRmw | ExtractElement | InsertElement | ShuffleVector | InsertValue => {
                self.operand_pair(site)?;
            }
            _ if opcode.is_binary() || matches!(opcode, ICmp | FCmp) => {
                let ty = self.operand(site)?;
                self.comma()?;
                self.value(site, ty, self.here())?;
            }
            _ if opcode.is_cast() || opcode == VaArg => {
                self.operand(site)?;
                if opcode == VaArg {
                    self.comma()?
                } else {
                    self.expect(Kind::To, "`to`").map(drop)?
                }
                self.recorded_type(RefKind::InstructionType, opcode)?;
            }
            _ => return self.control_flow_operands(site),
        }
        Ok(Effect::Value)
    }

    /// Flags, predicates, orderings and the operation of an `atomicrmw`.
    fn instruction_flags(&mut self, opcode: Opcode) -> Result<()> {
        loop {
            match (self.kind(), opcode) {
                (Kind::Flag | Kind::InBounds, _)
                | (Kind::True | Kind::Zero, Opcode::FCmp)
                | (Kind::Opcode, Opcode::AtomicRmw)
                | (Kind::Linkage, Opcode::CmpXchg)
                | (Kind::TypeAttribute | Kind::Attribute, Opcode::Alloca) => self.advance(),
                (Kind::SyncScope, _) => self.sync_scope()?,
                (Kind::Word, _) if self.is_unknown_modifier(Before::Type) => {
                    self.unknown_modifier(RefKind::InstructionType, opcode)?;
                }
                _ => return Ok(()),
            }
        }
    }

    fn sync_scope(&mut self) -> Result<()> {
        self.advance();
        self.skip_brackets()
    }

    #[inline(never)]
    fn control_flow_operands(&mut self, site: &mut Site) -> Result<Effect> {
        match site.opcode {
            Opcode::Phi => self.incoming_values(site)?,
            Opcode::LandingPad => self.clauses(site)?,
            Opcode::Switch => {
                self.operand_pair(site)?;
                self.expect(Kind::OpenBracket, "`[`")?;
                while !self.eat(Kind::CloseBracket) {
                    self.operand_pair(site)?;
                }
            }
            Opcode::IndirectBr => {
                self.operand(site)?;
                self.comma()?;
                self.operand_list(site)?;
            }
            Opcode::CatchRet | Opcode::CleanupRet => {
                self.expect(Kind::From, "`from`")?;
                self.value(site, self.common.ptr(), self.here())?;
                if self.eat(Kind::To) {
                    self.operand(site).map(drop)?
                } else {
                    self.unwind_target(site)?
                }
            }
            _ => {
                self.expect(Kind::Within, "`within`")?;
                self.value(site, self.common.ptr(), self.here())?;
                self.operand_list(site)?;
                if site.opcode == Opcode::CatchSwitch {
                    self.unwind_target(site)?;
                }
            }
        }
        let has_result = !site.opcode.is_terminator() || site.opcode == Opcode::CatchSwitch;
        Ok(if has_result { Effect::Value } else { Effect::Void })
    }

    fn incoming_values(&mut self, site: &mut Site) -> Result<()> {
        let ty = self.recorded_type(RefKind::InstructionType, Opcode::Phi)?;
        while self.eat(Kind::OpenBracket) {
            self.value(site, ty, self.here())?;
            self.comma()?;
            self.value(&mut site.clone(), ty, self.here())?;
            self.expect(Kind::CloseBracket, "`]`")?;
            if self.kind() == Kind::Comma && self.lexer.peek().kind == Kind::OpenBracket {
                self.advance();
            }
        }
        Ok(())
    }

    fn clauses(&mut self, site: &mut Site) -> Result<()> {
        self.recorded_type(RefKind::InstructionType, Opcode::LandingPad)?;
        self.eat(Kind::Cleanup);
        while self.eat(Kind::Catch) || self.eat(Kind::Filter) {
            self.operand(site)?;
        }
        Ok(())
    }

    pub fn unwind_target(&mut self, site: &mut Site) -> Result<()> {
        self.expect(Kind::Unwind, "`unwind`")?;
        if self.eat(Kind::To) {
            self.expect(Kind::Caller, "`caller`").map(drop)
        } else {
            self.operand(site).map(drop)
        }
    }

    /// `[i32 1, label %b]`.
    pub fn operand_list(&mut self, site: &mut Site) -> Result<()> {
        self.expect(Kind::OpenBracket, "`[`")?;
        self.list(Kind::CloseBracket, |parser| parser.operand(site).map(drop))
    }

    fn operand_pair(&mut self, site: &mut Site) -> Result<()> {
        self.operand(site)?;
        self.comma()?;
        self.operand(site).map(drop)
    }

    /// What may follow the required operands: more of them, indices, orderings, alignment and attachments.
    #[inline(always)]
    fn trailer(&mut self, site: &mut Site) -> Result<()> {
        loop {
            match self.kind() {
                Kind::Comma if self.lexer.eat_plain_alignment() => {}
                Kind::Comma => {
                    let comma = Position(self.take().start);
                    match self.kind() {
                        Kind::Align => _ = self.alignment()?,
                        Kind::MetadataName => self.attachment(site.opcode, comma)?,
                        Kind::Integer => self.advance(),
                        Kind::AddrSpace => _ = self.address_space()?,
                        Kind::Word => self.unknown_modifier(RefKind::InstructionType, site.opcode)?,
                        _ => _ = self.operand(site)?,
                    }
                }
                Kind::Flag => self.advance(),
                Kind::SyncScope => self.sync_scope()?,
                _ => return Ok(()),
            }
        }
    }

    #[inline(always)]
    pub fn recorded_type(&mut self, kind: RefKind, opcode: Opcode) -> Result<TypeId> {
        let at = self.here();
        let ty = self.ty()?;
        self.graph.record_type(
            Site {
                kind,
                opcode,
                detail: 0,
                at,
            },
            ty,
        );
        Ok(ty)
    }

    /// A type and a value.
    pub fn operand(&mut self, site: &mut Site) -> Result<TypeId> {
        let type_start = self.here();
        let ty = self.recorded_type(RefKind::InstructionType, site.opcode)?;
        self.value(site, ty, type_start)?;
        Ok(ty)
    }

    /// Records the value as operand `site.detail`, and counts it.
    #[inline(always)]
    pub fn value(&mut self, site: &mut Site, ty: TypeId, type_start: Position) -> Result<()> {
        match self.kind() {
            Kind::LocalNumber | Kind::Local => {
                self.locals.note_use(&self.lexer, self.lexer.token);
                self.advance();
            }
            Kind::Integer | Kind::Zero | Kind::Number | Kind::True | Kind::Undef | Kind::Poison => {
                self.advance()
            }
            _ => self.other_value(
                Site {
                    at: self.here(),
                    ..*site
                },
                ty,
                type_start,
            )?,
        }
        site.detail += 1;
        Ok(())
    }

    fn other_value(&mut self, site: Site, ty: TypeId, type_start: Position) -> Result<()> {
        match self.kind() {
            Kind::Global | Kind::GlobalNumber => {
                let symbol = self.symbol(SymbolKind::Variable);
                self.graph.record_symbol(site, symbol);
            }
            Kind::Asm => self.inline_assembly()?,
            _ if self.common.is(ty, Primitive::Metadata) => {
                let kind = RefKind::MetadataArgument;
                self.instruction_metadata(Site { kind, ..site }, kind)?;
            }
            _ => _ = self.used_constant(site, ty, type_start)?,
        }
        Ok(())
    }
}
