//! Short cuts for instructions. See `instruction`.

use super::cursor::Cursor;
use crate::llvm::ir::{Access, Call, Opcode, Operand, Primitive, RefKind, Scalar, Site};
use crate::llvm::text::instructions::Instruction;
use crate::llvm::text::parser::Parser;
use crate::llvm::text::token::Kind;

/// An instruction that has been read, but counts only once it is known to be whole.
#[derive(Clone, Copy)]
pub(super) enum Printed {
    Plain(Opcode),
    RetVoid,
    Call { call: Call, has_result: bool },
}

impl<'a> Parser<'a> {
    /// An instruction, from its opcode on.
    #[inline(always)]
    pub(super) fn printed_instruction(&mut self, cursor: &mut Cursor<'a>) -> Option<Printed> {
        cursor.eat(b"tail ");
        let at = cursor.here();
        let opcode = match cursor.common_opcode() {
            Some(opcode) => opcode,
            None => self.printed_opcode(cursor)?,
        };
        let mut site = Site::in_instruction(RefKind::Operand, opcode, at);
        let printed = self.printed_required_operands(cursor, &mut site)?;
        self.printed_trailer(cursor, &mut site)?;
        Some(printed)
    }

    #[inline(always)]
    pub(super) fn count(&mut self, printed: Printed) -> Instruction {
        let (opcode, has_result) = match printed {
            Printed::Plain(opcode) => {
                self.body.add_arithmetic(opcode);
                self.body.add_instruction();
                (opcode, opcode.has_result())
            }
            Printed::RetVoid => {
                self.body.add_ret_void();
                (Opcode::Ret, false)
            }
            Printed::Call { call, has_result } => {
                self.body.add_call(call);
                (call.opcode, has_result)
            }
        };
        Instruction { opcode, has_result }
    }

    /// With the space before its operands.
    #[inline(always)]
    fn printed_opcode(&self, cursor: &mut Cursor<'a>) -> Option<Opcode> {
        let word = cursor.peek_word(self.lexer.keywords)?;
        if word.kind != Kind::Opcode {
            return None;
        }
        cursor.take(word)?;
        let opcode = Opcode::ALL[word.value as usize];
        if opcode != Opcode::Unreachable {
            cursor.expect(b" ")?;
        }
        Some(opcode)
    }

    #[inline(always)]
    fn printed_required_operands(&mut self, cursor: &mut Cursor<'a>, site: &mut Site) -> Option<Printed> {
        use Opcode::*;
        let opcode = site.opcode;
        match opcode {
            Load => self.printed_load(cursor, site)?,
            Store => self.printed_store(cursor, site)?,
            Alloca => {
                self.printed_type(cursor, RefKind::Allocated, opcode)?;
            }
            Call | Invoke => {
                let (call, has_result) = cursor.with_copy(|cursor| self.printed_call(cursor, opcode))?;
                return Some(Printed::Call { call, has_result });
            }
            GetElementPtr => {
                self.printed_flags(cursor)?;
                self.printed_type(cursor, RefKind::GepSource, opcode)?;
                cursor.expect(b", ")?;
                self.printed_operand(cursor, site)?;
            }
            Br | ExtractValue | Resume => self.printed_operand(cursor, site)?,
            Ret => {
                let ty = self.printed_type(cursor, RefKind::InstructionType, opcode)?;
                if self.common.is(ty, Primitive::Void) {
                    return Some(Printed::RetVoid);
                }
                cursor.expect(b" ")?;
                self.printed_value(cursor, *site)?;
                site.advance();
            }
            Unreachable => {}
            _ => {
                let mut next_site = *site;
                cursor.with_copy(|cursor| self.printed_rarer_operands(cursor, &mut next_site))?;
                *site = next_site;
            }
        }
        Some(Printed::Plain(opcode))
    }

    #[inline(always)]
    fn printed_load(&mut self, cursor: &mut Cursor<'a>, site: &mut Site) -> Option<()> {
        let ty = self.printed_type(cursor, RefKind::InstructionType, Opcode::Load)?;
        cursor.expect(b", ")?;
        let first = self.module.recorded_mut().len();
        self.printed_operand(cursor, site)?;
        if self.module.recorded_mut().len() > first {
            let access = Access::Load(Scalar::of(self.module.types[ty].shape));
            access.mark(&mut self.module.recorded_mut()[first..]);
        }
        Some(())
    }

    #[inline(always)]
    fn printed_store(&mut self, cursor: &mut Cursor<'a>, site: &mut Site) -> Option<()> {
        self.printed_type(cursor, RefKind::InstructionType, Opcode::Store)?;
        cursor.expect(b" ")?;
        let access = match cursor.rest() {
            [b'%', ..] => Access::StoreOfLocal,
            _ => Access::StoreOfConstant,
        };
        let first = self.module.recorded_mut().len();
        self.printed_value(cursor, *site)?;
        site.advance();
        cursor.expect(b", ")?;
        self.printed_operand(cursor, site)?;
        if self.module.recorded_mut().len() > first {
            access.mark(&mut self.module.recorded_mut()[first..]);
        }
        Some(())
    }

    /// Of arithmetic, a comparison, a cast, a `select`, an `insertvalue`, a `phi` or a `landingpad`.
    #[inline(never)]
    fn printed_rarer_operands(&mut self, cursor: &mut Cursor<'a>, site: &mut Site) -> Option<()> {
        let opcode = site.opcode;
        match opcode {
            Opcode::Phi => return self.printed_incoming_values(cursor, site),
            Opcode::LandingPad => return self.printed_clauses(cursor, site),
            _ => {}
        }
        let has_two_operands = opcode.is_binary() || matches!(opcode, Opcode::ICmp | Opcode::FCmp);
        if !has_two_operands && !opcode.is_cast() && !matches!(opcode, Opcode::Select | Opcode::InsertValue) {
            return None;
        }
        self.printed_flags(cursor)?;
        self.printed_operand(cursor, site)?;
        if has_two_operands {
            cursor.expect(b", ")?;
            self.printed_value(cursor, *site)?;
            site.advance();
        } else if opcode.is_cast() {
            cursor.expect(b" to ")?;
            self.printed_type(cursor, RefKind::InstructionType, opcode)?;
        } else {
            cursor.expect(b", ")?;
            self.printed_operand(cursor, site)?;
        }
        Some(())
    }

    #[inline(always)]
    fn printed_incoming_values(&mut self, cursor: &mut Cursor<'a>, site: &mut Site) -> Option<()> {
        self.printed_type(cursor, RefKind::InstructionType, Opcode::Phi)?;
        cursor.expect(b" [ ")?;
        loop {
            self.printed_value(cursor, *site)?;
            site.advance();
            cursor.expect(b", ")?;
            self.printed_value(cursor, *site)?;
            cursor.expect(b" ]")?;
            if !cursor.eat(b", [ ") {
                return Some(());
            }
        }
    }

    #[inline(always)]
    fn printed_clauses(&mut self, cursor: &mut Cursor<'a>, site: &mut Site) -> Option<()> {
        self.printed_type(cursor, RefKind::InstructionType, Opcode::LandingPad)?;
        cursor.eat(b"\n          cleanup");
        while cursor.eat(b"\n          catch ") {
            self.printed_operand(cursor, site)?;
        }
        Some(())
    }

    #[inline(always)]
    fn printed_flags(&mut self, cursor: &mut Cursor<'a>) -> Option<()> {
        cursor.eat(b"inbounds ");
        cursor.eat(b"nuw ");
        // No flag starts with `i`, as most types do.
        while let [b'a'..=b'h' | b'j'..=b'z', ..] = cursor.rest() {
            let word = cursor.peek_word(self.lexer.keywords)?;
            if word.kind != Kind::Flag {
                break;
            }
            cursor.take(word)?;
            cursor.expect(b" ")?;
            self.note_modifier(word);
        }
        Some(())
    }

    /// Further operands, indices, the alignment and attachments.
    #[inline(always)]
    fn printed_trailer(&mut self, cursor: &mut Cursor<'a>, site: &mut Site) -> Option<()> {
        while cursor.eat(b", ") {
            if cursor.eat(b"align ") {
                cursor.skip_number()?;
                continue;
            }
            match cursor.rest().first()? {
                b'!' => self.printed_attachment(cursor, site.opcode)?,
                b'0'..=b'9' => cursor.skip_number()?,
                _ => self.printed_operand(cursor, site)?,
            }
        }
        Some(())
    }

    /// `!kind !0`.
    #[inline(always)]
    fn printed_attachment(&mut self, cursor: &mut Cursor<'a>, opcode: Opcode) -> Option<()> {
        let at = cursor.here();
        if cursor.eat(b"!dbg ") {
            let node = self.printed_node_number(cursor)?;
            let site = Site::in_instruction(RefKind::DebugLocation, opcode, at);
            self.module.record_metadata(site, Operand::Node(node));
            return Some(());
        }
        if !matches!(cursor.rest(), [_, b'a'..=b'z', ..]) {
            return None;
        }
        let kind = cursor.name(Kind::MetadataName, Kind::MetadataNumber)?;
        cursor.expect(b" ")?;
        let node = self.printed_node_number(cursor)?;
        let site = Site::attachment(self.intern_recurring(kind), opcode, at);
        self.module.record_metadata(site, Operand::Node(node));
        Some(())
    }
}
