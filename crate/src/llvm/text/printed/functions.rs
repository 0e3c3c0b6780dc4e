//! Short cuts for the words around a definition's signature. The grammar goes on where they stop. See `function`.

use super::cursor::Cursor;
use crate::llvm::ir::{Flags, Linkage, RefKind, Site, Symbol};
use crate::llvm::text::parser::Parser;
use crate::llvm::text::token::Kind;

impl Parser<'_> {
    /// Takes `define linkonce_odr dso_local noundef`, of which the last two may be missing.
    #[inline(always)]
    pub fn printed_linkage(&mut self) -> Option<(Linkage, Flags)> {
        let mut cursor = Cursor::new(self.lexer.text, self.token().start);
        cursor.expect(b"define linkonce_odr ")?;
        let mut flags = Flags::empty();
        flags.set(Flags::DSO_LOCAL, cursor.eat(b"dso_local "));
        cursor.eat(b"noundef ");
        // A word follows, and no arguments in parentheses.
        if !matches!(cursor.rest(), [b'a'..=b'z', ..]) {
            return None;
        }
        self.lexer = self.lexer.resumed_at(cursor.offset());
        Some((Linkage::LinkOnceOdr, flags))
    }

    /// Takes `unnamed_addr #0 comdat align 2`, of which the first and the last may be missing.
    #[inline(always)]
    pub fn printed_properties(&mut self, symbol: &mut Symbol) -> Option<()> {
        let name = symbol.label.name()?;
        let mut cursor = Cursor::new(self.lexer.text, self.token().start);
        let is_unnamed = cursor.eat(b"unnamed_addr ");
        if !cursor.rest().starts_with(b"#") || !self.groups_with_types.is_empty() {
            return None;
        }
        let group = cursor.numbered(Kind::AttributeGroup)?;
        cursor.expect(b" ")?;
        let comdat_at = cursor.here();
        cursor.expect(b"comdat ")?;
        let align = if cursor.eat(b"align 2 ") { 2 } else { 0 };
        // A body, a personality or an attachment follows, and not the name of another comdat.
        if !matches!(cursor.rest(), [b'{' | b'p' | b'!', ..]) {
            return None;
        }

        if is_unnamed {
            symbol.flags |= Flags::UNNAMED_ADDR;
        }
        symbol.comdat = Some(self.comdat(name, comdat_at));
        symbol.align = align;
        self.await_group(group);
        let site = Site::new(RefKind::Attribute, group.position());
        self.use_group(group.value, site).ok()?;
        self.lexer = self.lexer.resumed_at(cursor.offset());
        Some(())
    }
}
