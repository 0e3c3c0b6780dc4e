//! Short cuts for calls and for the parameters of a definition. See `call`, `attributes` and `parameters`.

use super::cursor::Cursor;
use crate::llvm::ir::{Call, Opcode, Primitive, RefKind, Shape, Site};
use crate::llvm::text::parser::Parser;
use crate::llvm::text::token::{Kind, Token};

impl<'a> Parser<'a> {
    /// A `call` or `invoke` after its opcode, and whether it has a result.
    #[inline(never)]
    pub(super) fn printed_call(&mut self, cursor: &mut Cursor<'a>, opcode: Opcode) -> Option<(Call, bool)> {
        if !cursor.rest().starts_with(b"void ") {
            self.printed_attributes(cursor, opcode)?;
        }
        let result = self.printed_type(cursor, RefKind::InstructionType, opcode)?;
        if let Shape::Function { .. } = self.module.types[result].shape {
            return None;
        }
        cursor.expect(b" ")?;
        let call = self.printed_callee(cursor, opcode)?;
        self.printed_arguments(cursor, call)?;
        if let [b' ', b'#', ..] = cursor.rest() {
            cursor.skip(1)?;
            self.printed_attribute_group(cursor)?;
        }
        if opcode == Opcode::Invoke {
            let mut site = call.site(RefKind::Operand);
            cursor.eat(b"\r");
            cursor.expect(b"\n          to ")?;
            self.printed_operand(cursor, &mut site)?;
            cursor.expect(b" unwind ")?;
            self.printed_operand(cursor, &mut site)?;
        }
        Some((call, !self.common.is(result, Primitive::Void)))
    }

    #[inline(always)]
    fn printed_callee(&mut self, cursor: &mut Cursor<'a>, opcode: Opcode) -> Option<Call> {
        let at = cursor.here();
        match cursor.rest().first()? {
            b'@' => {
                let name = cursor.name(Kind::Global, Kind::GlobalNumber)?;
                let call = self.direct_call(opcode, name);
                (!call.is_checked_load()).then_some(call)
            }
            b'%' => {
                self.printed_local(cursor)?;
                Some(Call {
                    opcode,
                    at,
                    intrinsic: None,
                })
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn printed_arguments(&mut self, cursor: &mut Cursor<'a>, call: Call) -> Option<()> {
        if cursor.eat(b"()") {
            return Some(());
        }
        cursor.expect(b"(")?;
        let mut index = 0;
        loop {
            let ty = self.printed_type(cursor, RefKind::InstructionType, call.opcode)?;
            if self.common.is(ty, Primitive::Metadata) {
                return None;
            }
            cursor.expect(b" ")?;
            self.printed_attributes(cursor, call.opcode)?;
            self.printed_value(cursor, call.argument(index))?;
            if !cursor.eat(b", ") {
                return cursor.expect(b")");
            }
            index += 1;
        }
    }

    /// `#0`, unless a group has types, which the grammar then has to record.
    #[inline(always)]
    fn printed_attribute_group(&mut self, cursor: &mut Cursor<'a>) -> Option<()> {
        if !self.groups_with_types.is_empty() {
            return None;
        }
        let group = cursor.numbered(Kind::AttributeGroup)?;
        self.await_group(group);
        Some(())
    }

    /// Attributes, each with the space after it.
    #[inline(always)]
    fn printed_attributes(&mut self, cursor: &mut Cursor<'a>, opcode: Opcode) -> Option<()> {
        // Clang puts these on most arguments, in this order.
        cursor.eat(b"noundef ");
        cursor.eat(b"nonnull ");
        while let [b'a'..=b'z', ..] = cursor.rest()
            && !cursor.rest().starts_with(b"ptr ")
        {
            if cursor.eat(b"align ") {
                cursor.skip_number()?;
            } else if cursor.eat(b"dereferenceable(") {
                cursor.skip_number()?;
                cursor.expect(b")")?;
            } else {
                let word = cursor.peek_word(self.lexer.keywords)?;
                match word.kind {
                    Kind::Attribute => self.note_modifier(word),
                    Kind::TypeAttribute => {}
                    _ => break,
                }
                cursor.take(word)?;
                if cursor.rest().starts_with(b"(") {
                    let site = Site::in_instruction(RefKind::Attribute, opcode, word.position());
                    *cursor = match word.kind {
                        Kind::Attribute => self.printed_attribute_arguments(*cursor, word)?,
                        _ => self.printed_attribute_type(*cursor, site)?,
                    };
                }
            }
            cursor.expect(b" ")?;
        }
        Some(())
    }

    /// `(none)` of `captures(none)`. Gives the cursor after it.
    fn printed_attribute_arguments(&self, mut cursor: Cursor<'a>, attribute: Token) -> Option<Cursor<'a>> {
        // Its arguments tell of a newer syntax.
        if self.lexer.slice(attribute) == b"uwtable" {
            return None;
        }
        if !cursor.eat(b"(none)") {
            let mut lexer = self.lexer.resumed_at(cursor.offset());
            lexer.skip_brackets()?;
            cursor = Cursor::new(lexer.text, lexer.previous_end);
        }
        Some(cursor)
    }

    /// `(%T)` of `sret(%T)`. Gives the cursor after it.
    fn printed_attribute_type(&mut self, mut cursor: Cursor<'a>, site: Site) -> Option<Cursor<'a>> {
        cursor.expect(b"(")?;
        let (ty, mut cursor) = self.printed_aggregate_type(cursor)?;
        cursor.expect(b")")?;
        self.module.record_type(site, ty);
        Some(cursor)
    }

    /// The parenthesis here and the named parameters in it. Their types go on the type stack.
    pub fn printed_parameters(&mut self) -> Option<()> {
        let height = self.type_stack.len();
        let mut cursor = Cursor::new(self.lexer.text, self.token().start);
        if self.push_printed_parameters(&mut cursor).is_none() {
            self.type_stack.truncate(height);
            return None;
        }
        self.lexer = self.lexer.resumed_at(cursor.offset());
        Some(())
    }

    #[inline(always)]
    fn push_printed_parameters(&mut self, cursor: &mut Cursor<'a>) -> Option<()> {
        cursor.expect(b"(")?;
        loop {
            let ty = self.printed_scalar_type(cursor)?;
            self.type_stack.push(ty);
            cursor.expect(b" ")?;
            self.printed_attributes(cursor, Opcode::None)?;
            if !cursor.rest().starts_with(b"%") {
                return None;
            }
            let name = cursor.name(Kind::Local, Kind::LocalNumber)?;
            self.locals.define(&self.lexer, name);
            if !cursor.eat(b", ") {
                return cursor.expect(b")");
            }
        }
    }
}
