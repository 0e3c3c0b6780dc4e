//! Short cuts for types and values. See `ty` and `value`.

use super::cursor::Cursor;
use crate::llvm::ir::{Opcode, RefKind, Shape, Site, SymbolKind, TypeId};
use crate::llvm::text::parser::Parser;
use crate::llvm::text::token::Kind;

impl<'a> Parser<'a> {
    /// A type, with its reference. The caller must go on to something that cannot be part of a type.
    #[inline(always)]
    pub(super) fn printed_type(
        &mut self,
        cursor: &mut Cursor<'a>,
        kind: RefKind,
        opcode: Opcode,
    ) -> Option<TypeId> {
        if let Some(ty) = self.printed_scalar_type(cursor) {
            return Some(ty);
        }
        let site = Site::in_instruction(kind, opcode, cursor.here());
        let (ty, end) = self.printed_aggregate_type(*cursor)?;
        *cursor = end;
        self.module.record_type(site, ty);
        Some(ty)
    }

    /// A pointer, an integer or a primitive type that the text has used before.
    #[inline(always)]
    pub(super) fn printed_scalar_type(&self, cursor: &mut Cursor<'a>) -> Option<TypeId> {
        if let Some(b"ptr " | b"ptr,") = cursor.rest().first_chunk()
            && self.common.ptr_seen
        {
            cursor.skip("ptr".len())?;
            return Some(self.common.ptr());
        }
        let word = cursor.peek_type(self.lexer.keywords)?;
        let ty = self.common.cached(word)?;
        cursor.take(word)?;
        Some(ty)
    }

    /// A named type, an array, or a struct of scalars. It takes a copy, so that the caller's cursor stays in
    /// registers.
    pub(super) fn printed_aggregate_type(&mut self, mut cursor: Cursor<'a>) -> Option<(TypeId, Cursor<'a>)> {
        let ty = if cursor.eat(b"[") {
            let len = cursor.number()?;
            cursor.expect(b" x ")?;
            let element = self.printed_element_type(&mut cursor)?;
            cursor.expect(b"]")?;
            self.module.intern_type(Shape::Array(len.into()), &[element])
        } else if cursor.eat(b"{ ") {
            let first = self.printed_scalar_type(&mut cursor)?;
            cursor.expect(b", ")?;
            let second = self.printed_scalar_type(&mut cursor)?;
            cursor.expect(b" }")?;
            self.module
                .intern_type(Shape::Struct { packed: false }, &[first, second])
        } else {
            self.printed_named_type(&mut cursor)?
        };
        let rest = cursor.rest();
        let is_whole = matches!(rest, [b',' | b')', ..] | [b' ', b'%' | b'@', ..])
            || rest.starts_with(b" poison")
            || rest.starts_with(b"\n          c");
        if !is_whole {
            return None;
        }
        Some((ty, cursor))
    }

    fn printed_element_type(&mut self, cursor: &mut Cursor<'a>) -> Option<TypeId> {
        self.printed_scalar_type(cursor)
            .or_else(|| self.printed_named_type(cursor))
    }

    #[inline(always)]
    fn printed_named_type(&mut self, cursor: &mut Cursor<'a>) -> Option<TypeId> {
        if !cursor.rest().starts_with(b"%") {
            return None;
        }
        let name = cursor.name(Kind::Local, Kind::LocalNumber)?;
        Some(self.type_named(name))
    }

    /// A local, a global, an integer or a keyword such as `null`.
    #[inline(always)]
    pub(super) fn printed_value(&mut self, cursor: &mut Cursor<'a>, site: Site) -> Option<()> {
        match cursor.rest() {
            [b'%', b'0'..=b'9', ..] => self.printed_local(cursor),
            [b'0'..=b'9', b',' | b'\n' | b')', ..] => cursor.skip(1),
            _ => cursor.with_copy(|cursor| self.printed_longer_value(cursor, site)),
        }
    }

    #[inline(never)]
    fn printed_longer_value(&mut self, cursor: &mut Cursor<'a>, site: Site) -> Option<()> {
        match cursor.rest().first()? {
            b'%' => self.printed_local(cursor),
            b'0'..=b'9' | b'-' => cursor.skip_integer(),
            b'@' => {
                let site = site.with_position(cursor.here());
                let name = cursor.name(Kind::Global, Kind::GlobalNumber)?;
                let symbol = self.symbol_named(name, SymbolKind::Variable);
                self.module.record_symbol(site, symbol);
                Some(())
            }
            _ => {
                let word = cursor.peek_word(self.lexer.keywords)?;
                match word.kind {
                    Kind::Zero | Kind::True | Kind::Undef | Kind::Poison => cursor.take(word),
                    _ => None,
                }
            }
        }
    }

    /// The use of a value or a block, at its `%`.
    #[inline(always)]
    pub(super) fn printed_local(&mut self, cursor: &mut Cursor<'a>) -> Option<()> {
        let name = cursor.name(Kind::Local, Kind::LocalNumber)?;
        self.locals.note_use(&self.lexer, name);
        Some(())
    }

    /// The next operand: a type and a value.
    #[inline(always)]
    pub(super) fn printed_operand(&mut self, cursor: &mut Cursor<'a>, site: &mut Site) -> Option<()> {
        self.printed_type(cursor, RefKind::InstructionType, site.opcode)?;
        cursor.expect(b" ")?;
        self.printed_value(cursor, *site)?;
        site.advance();
        Some(())
    }
}
