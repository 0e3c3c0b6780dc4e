//! The short cut through a function's body, from line to line. See `function_body`.

use super::cursor::Cursor;
use crate::llvm::text::instructions::Instruction;
use crate::llvm::text::parser::Parser;
use crate::llvm::text::token::Kind;

impl<'a> Parser<'a> {
    /// Takes labels, instructions and debug records for as long as a short cut fits. `in_block` is false where an
    /// instruction would start a block.
    pub fn printed_statements(&mut self, in_block: &mut bool) {
        let mut cursor = Cursor::new(self.lexer.text, self.token().start);
        let mut last_end = None;
        loop {
            let recorded = self.module.recorded_mut().len();
            let Some(end) = self.printed_statement(&mut cursor, in_block) else {
                self.module.forget_references_from(recorded);
                break;
            };
            last_end = Some(end);
        }
        if let Some(end) = last_end {
            self.lexer = self.lexer.resumed_at(end);
        }
    }

    /// Moves to the start of the next statement, and gives where this one ends.
    #[inline(always)]
    fn printed_statement(&mut self, cursor: &mut Cursor<'a>, in_block: &mut bool) -> Option<u32> {
        let is_named = match cursor.rest().first()? {
            b'%' => true,
            b'#' => {
                *cursor = self.printed_debug_record(*cursor)?;
                return self.move_to_next_statement(cursor);
            }
            b'0'..=b'9' => {
                let label = cursor.label_number()?;
                let end = self.move_to_next_statement(cursor)?;
                self.locals.define(&self.lexer, label);
                *in_block = true;
                return Some(end);
            }
            _ => false,
        };
        // The grammar numbers a block without a label.
        if !*in_block {
            return None;
        }
        if is_named {
            let name = cursor.name(Kind::Local, Kind::LocalNumber)?;
            cursor.expect(b" = ")?;
            self.locals.define(&self.lexer, name);
        }
        let printed = self.printed_instruction(cursor)?;
        let end = self.move_to_next_statement(cursor)?;
        let Instruction { opcode, has_result } = self.count(printed);
        if has_result && !is_named {
            self.locals.define_unnamed();
        }
        *in_block = !opcode.is_terminator();
        Some(end)
    }

    /// A line break means nothing in IR, so a statement is whole only if what follows cannot continue it. Gives
    /// where it ends.
    #[inline(always)]
    fn move_to_next_statement(&self, cursor: &mut Cursor<'a>) -> Option<u32> {
        let end = cursor.offset();
        let mut ahead = *cursor;
        ahead.skip_padded_comment();
        let is_at_statement = if ahead.eat(b"\n  ") {
            is_at_common_instruction(ahead)
        } else {
            ahead.eat(b"\n\n") && is_at_label_number(ahead)
        };
        if is_at_statement {
            *cursor = ahead;
            return Some(end);
        }
        use Kind::{CloseBrace, DebugRecord, Label, LabelNumber, Local, LocalNumber, Opcode, Tail};
        if !matches!(cursor.rest(), [b'\n' | b'\r' | b' ', ..]) {
            return None;
        }
        let next = self.lexer.resumed_at(end).token;
        match next.kind {
            Local | LocalNumber | Opcode | Tail | Label | LabelNumber | DebugRecord | CloseBrace => {
                cursor.skip((next.start - end) as usize)?;
                Some(end)
            }
            _ => None,
        }
    }
}

#[inline(always)]
fn is_at_common_instruction(mut cursor: Cursor) -> bool {
    cursor.rest().starts_with(b"%") || cursor.common_opcode().is_some()
}

#[inline(always)]
fn is_at_label_number(mut cursor: Cursor) -> bool {
    cursor.label_number().is_some()
}
