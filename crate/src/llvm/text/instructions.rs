//! Instructions other than calls, and their operands. See `parseInstruction` in LLVM's LLParser.cpp.
//!
//! A `&mut Site` stands for the next operand of the instruction, and moves on with each one that is read.

use super::attributes::Before;
use super::parser::Parser;
use super::token::Kind;
use crate::base::Position;
use crate::diagnostic::{Expected, OldSyntax, Result};
use crate::llvm::ir::{Access, Opcode, Primitive, RefKind, Scalar, Site, SymbolKind, TypeId};

/// What the numbering of a body's values and blocks needs to know about an instruction.
pub struct Instruction {
    pub opcode: Opcode,
    pub has_result: bool,
}

impl Parser<'_> {
    /// An instruction, from its opcode on.
    #[inline(always)]
    pub fn instruction(&mut self) -> Result<Instruction> {
        self.eat(Kind::Tail);
        let opcode = match self.kind() {
            Kind::Opcode => Opcode::ALL[self.token().value as usize],
            Kind::Word => {
                self.unknown_instruction()?;
                self.body.add_instruction();
                return Ok(Instruction {
                    opcode: Opcode::Unknown,
                    has_result: true,
                });
            }
            _ => return Err(self.expected(Expected::InstructionOrEnd)),
        };
        let mut site = Site::in_instruction(RefKind::Operand, opcode, self.here());
        self.advance();
        let has_result = match opcode {
            Opcode::Call | Opcode::Invoke | Opcode::CallBr => self.call(opcode)?,
            _ => {
                self.required_operands(&mut site)?;
                opcode.has_result()
            }
        };
        self.trailer(&mut site)?;
        Ok(Instruction { opcode, has_result })
    }

    /// The operands that an opcode must have. `trailer` takes any further ones.
    #[inline(always)]
    fn required_operands(&mut self, site: &mut Site) -> Result<()> {
        use Opcode::*;
        let opcode = site.opcode;
        let mut is_volatile = false;
        if !self.kind().starts_type() && opcode != Unreachable {
            is_volatile = self.instruction_flags(opcode)?;
        }
        match opcode {
            Ret => return self.return_value(site),
            Unreachable | Fence => {}
            Alloca => {
                self.recorded_type(RefKind::Allocated, opcode)?;
            }
            Load => self.load(site, is_volatile)?,
            Store => self.store(site, is_volatile)?,
            GetElementPtr => {
                self.recorded_type(RefKind::GepSource, opcode)?;
                self.comma_after_explicit_type(OldSyntax::GepWithoutType)?;
                self.operand(site)?;
            }
            Br | Resume | FNeg | Freeze | ExtractValue => {
                self.operand(site)?;
            }
            Select | CmpXchg | AtomicRmw | ExtractElement | InsertElement | ShuffleVector | InsertValue => {
                self.operand_pair(site)?;
            }
            VaArg => {
                self.operand(site)?;
                self.comma()?;
                self.recorded_type(RefKind::InstructionType, opcode)?;
            }
            _ if opcode.is_binary() || matches!(opcode, ICmp | FCmp) => {
                let ty = self.operand(site)?;
                self.comma()?;
                self.untyped_operand(site, ty)?;
                self.body.add_arithmetic(opcode);
            }
            _ if opcode.is_cast() => {
                self.operand(site)?;
                self.expect(Kind::To)?;
                self.recorded_type(RefKind::InstructionType, opcode)?;
            }
            _ => self.control_flow_operands(site)?,
        }
        self.body.add_instruction();
        Ok(())
    }

    #[inline(always)]
    fn return_value(&mut self, site: &mut Site) -> Result<()> {
        let type_start = self.here();
        let ty = self.recorded_type(RefKind::InstructionType, Opcode::Ret)?;
        if self.common.is(ty, Primitive::Void) {
            self.body.add_ret_void();
        } else {
            self.value(*site, ty, type_start)?;
            site.advance();
            self.body.add_instruction();
        }
        Ok(())
    }

    #[inline(always)]
    fn load(&mut self, site: &mut Site, is_volatile: bool) -> Result<()> {
        let ty = self.recorded_type(RefKind::InstructionType, Opcode::Load)?;
        self.comma_after_explicit_type(OldSyntax::LoadWithoutType)?;
        let first = self.module.recorded_mut().len();
        self.operand(site)?;
        if self.module.recorded_mut().len() > first && !is_volatile {
            let access = Access::Load(Scalar::of(self.module.types[ty].shape));
            access.mark(&mut self.module.recorded_mut()[first..]);
        }
        Ok(())
    }

    #[inline(always)]
    fn store(&mut self, site: &mut Site, is_volatile: bool) -> Result<()> {
        let type_start = self.here();
        let ty = self.recorded_type(RefKind::InstructionType, Opcode::Store)?;
        let access = match self.kind() {
            Kind::Local | Kind::LocalNumber => Access::StoreOfLocal,
            _ => Access::StoreOfConstant,
        };
        let first = self.module.recorded_mut().len();
        self.value(*site, ty, type_start)?;
        site.advance();
        self.comma()?;
        self.operand(site)?;
        if self.module.recorded_mut().len() > first && !is_volatile {
            access.mark(&mut self.module.recorded_mut()[first..]);
        }
        Ok(())
    }

    /// Flags, predicates, orderings and the operation of an `atomicrmw`. Some are spelled like other keywords:
    /// `fcmp true`, `atomicrmw add`, `cmpxchg weak`, `alloca inalloca`. Returns whether a load or store is volatile.
    fn instruction_flags(&mut self, opcode: Opcode) -> Result<bool> {
        let mut is_volatile = false;
        loop {
            match (self.kind(), opcode) {
                (Kind::Flag, Opcode::Load | Opcode::Store) => {
                    let flag = self.take();
                    is_volatile |= self.lexer.slice(flag) == b"volatile";
                }
                (Kind::Flag, _) => {
                    self.take_modifier();
                }
                (Kind::InBounds, _)
                | (Kind::True | Kind::Zero, Opcode::FCmp)
                | (Kind::Opcode, Opcode::AtomicRmw)
                | (Kind::Linkage, Opcode::CmpXchg)
                | (Kind::TypeAttribute | Kind::Attribute, Opcode::Alloca) => self.advance(),
                (Kind::SyncScope, _) => self.sync_scope()?,
                (Kind::Word, _) if self.is_unknown_modifier(Before::Type) => {
                    self.unknown_modifier(RefKind::InstructionType, opcode)?;
                }
                _ => return Ok(is_volatile),
            }
        }
    }

    fn sync_scope(&mut self) -> Result<()> {
        self.advance();
        self.skip_brackets()
    }

    #[inline(never)]
    fn control_flow_operands(&mut self, site: &mut Site) -> Result<()> {
        match site.opcode {
            Opcode::Phi => self.incoming_values(site)?,
            Opcode::LandingPad => self.clauses(site)?,
            Opcode::Switch => {
                self.operand_pair(site)?;
                self.expect(Kind::OpenBracket)?;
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
                self.expect(Kind::From)?;
                self.untyped_operand(site, self.common.ptr())?;
                if self.eat(Kind::To) {
                    self.operand(site)?;
                } else {
                    self.unwind_target(site)?;
                }
            }
            // `catchpad`, `cleanuppad` and `catchswitch`.
            _ => {
                self.expect(Kind::Within)?;
                self.untyped_operand(site, self.common.ptr())?;
                self.operand_list(site)?;
                if site.opcode == Opcode::CatchSwitch {
                    self.unwind_target(site)?;
                }
            }
        }
        Ok(())
    }

    fn incoming_values(&mut self, site: &mut Site) -> Result<()> {
        let ty = self.recorded_type(RefKind::InstructionType, Opcode::Phi)?;
        while self.eat(Kind::OpenBracket) {
            self.untyped_operand(site, ty)?;
            self.comma()?;
            // The block does not count as an operand.
            self.value(*site, ty, self.here())?;
            self.expect(Kind::CloseBracket)?;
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
        self.expect(Kind::Unwind)?;
        if self.eat(Kind::To) {
            self.expect(Kind::Caller)?;
        } else {
            self.operand(site)?;
        }
        Ok(())
    }

    /// `[i32 1, label %b]`.
    pub fn operand_list(&mut self, site: &mut Site) -> Result<()> {
        self.expect(Kind::OpenBracket)?;
        self.list(Kind::CloseBracket, |parser| parser.operand(site).map(drop))
    }

    fn operand_pair(&mut self, site: &mut Site) -> Result<()> {
        self.operand(site)?;
        self.comma()?;
        self.operand(site)?;
        Ok(())
    }

    /// What may follow the required operands: more of them, indices, orderings, alignment and attachments.
    #[inline(always)]
    fn trailer(&mut self, site: &mut Site) -> Result<()> {
        loop {
            match self.kind() {
                Kind::Comma if self.lexer.eat_plain_alignment() => {}
                Kind::Comma => self.after_comma(site)?,
                Kind::Flag => self.advance(),
                Kind::SyncScope => self.sync_scope()?,
                _ => return Ok(()),
            }
        }
    }

    #[inline(always)]
    fn after_comma(&mut self, site: &mut Site) -> Result<()> {
        let comma = self.here();
        self.advance();
        match self.kind() {
            Kind::MetadataName => self.attachment(site.opcode, comma)?,
            Kind::Integer => self.advance(),
            Kind::Word => self.unknown_modifier(RefKind::InstructionType, site.opcode)?,
            Kind::Align => {
                self.alignment()?;
            }
            Kind::AddrSpace => {
                self.address_space()?;
            }
            _ => {
                self.operand(site)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn recorded_type(&mut self, kind: RefKind, opcode: Opcode) -> Result<TypeId> {
        let site = Site::in_instruction(kind, opcode, self.here());
        let ty = self.ty()?;
        self.module.record_type(site, ty);
        Ok(ty)
    }

    /// The next operand: a type and a value.
    pub fn operand(&mut self, site: &mut Site) -> Result<TypeId> {
        let ty = self.typed_value(*site)?;
        site.advance();
        Ok(ty)
    }

    /// The next operand, whose type is not written again.
    #[inline(always)]
    fn untyped_operand(&mut self, site: &mut Site, ty: TypeId) -> Result<()> {
        self.value(*site, ty, self.here())?;
        site.advance();
        Ok(())
    }

    #[inline(always)]
    pub fn typed_value(&mut self, site: Site) -> Result<TypeId> {
        let type_start = self.here();
        let ty = self.recorded_type(RefKind::InstructionType, site.opcode)?;
        self.value(site, ty, type_start)?;
        Ok(ty)
    }

    /// Reads a value and records what it refers to. Most are local or plain numbers, which refer to nothing.
    #[inline(always)]
    pub fn value(&mut self, site: Site, ty: TypeId, type_start: Position) -> Result<()> {
        match self.kind() {
            Kind::LocalNumber | Kind::Local => {
                self.locals.note_use(&self.lexer, self.lexer.token);
                self.advance();
            }
            Kind::Integer | Kind::Zero | Kind::Number | Kind::True | Kind::Undef | Kind::Poison => {
                self.advance()
            }
            _ => self.other_value(site.with_position(self.here()), ty, type_start)?,
        }
        Ok(())
    }

    fn other_value(&mut self, site: Site, ty: TypeId, type_start: Position) -> Result<()> {
        match self.kind() {
            Kind::Global | Kind::GlobalNumber => {
                let symbol = self.symbol(SymbolKind::Variable);
                self.module.record_symbol(site, symbol);
            }
            Kind::Asm => self.inline_assembly()?,
            _ if self.common.is(ty, Primitive::Metadata) => {
                self.instruction_metadata(site.with_kind(RefKind::MetadataArgument))?;
            }
            _ => {
                self.used_constant(site, ty, type_start)?;
            }
        }
        Ok(())
    }
}
