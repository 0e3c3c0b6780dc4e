//! Short cuts for metadata nodes and debug records. See `node` and `debug_record`.

use super::cursor::Cursor;
use crate::base::Position;
use crate::llvm::ir::{NodeClass, NodeHeader, NodeId, Opcode, Operand, RefKind, Site};
use crate::llvm::text::parser::Parser;
use crate::llvm::text::token::Kind;
use crate::rules::Syntax;

impl<'a> Parser<'a> {
    /// `!0`.
    #[inline(always)]
    pub(super) fn printed_node_number(&mut self, cursor: &mut Cursor<'a>) -> Option<NodeId> {
        if !cursor.rest().starts_with(b"!") {
            return None;
        }
        let number = cursor.numbered(Kind::MetadataNumber)?;
        Some(self.node_numbered(number))
    }

    /// The definition of the node whose number is the current token.
    #[inline(always)]
    pub fn printed_node_definition(&mut self) -> Option<()> {
        let node = self.node_numbered(self.token());
        if self.module.metadata[node].class != NodeClass::Missing {
            return None;
        }
        let at = self.here();
        let first = self.operand_stack.len();
        let mut cursor = Cursor::new(self.lexer.text, self.token().end);
        let header = self.printed_node(&mut cursor, at);
        if let Some(header) = header {
            self.define_node(node, header, first);
            self.lexer = self.lexer.resumed_at(cursor.offset());
        }
        self.operand_stack.truncate(first);
        header.map(drop)
    }

    /// From ` = ` on. The operands go on the operand stack.
    #[inline(always)]
    fn printed_node(&mut self, cursor: &mut Cursor<'a>, at: Position) -> Option<NodeHeader> {
        cursor.expect(b" = ")?;
        let distinct = cursor.eat(b"distinct ");
        let class = if cursor.eat(b"!DILocation(") {
            self.printed_location(cursor)?;
            NodeClass::Location
        } else if cursor.eat(b"!{") {
            self.printed_tuple(cursor)?;
            NodeClass::Tuple
        } else {
            self.printed_debug_node(cursor)?
        };
        Some(NodeHeader { class, distinct, at })
    }

    #[inline(always)]
    fn printed_location(&mut self, cursor: &mut Cursor<'a>) -> Option<()> {
        cursor.expect(b"line: ")?;
        cursor.skip_number()?;
        if cursor.eat(b", column: ") {
            cursor.skip_number()?;
        }
        cursor.expect(b", scope: ")?;
        self.push_printed_node(cursor)?;
        if cursor.eat(b", inlinedAt: ") {
            self.push_printed_node(cursor)?;
        }
        cursor.expect(b")")
    }

    #[inline(always)]
    fn printed_tuple(&mut self, cursor: &mut Cursor<'a>) -> Option<()> {
        loop {
            if cursor.eat(b"null") {
                self.operand_stack.push(Operand::Null);
            } else {
                self.push_printed_node(cursor)?;
            }
            if !cursor.eat(b", ") {
                return cursor.expect(b"}");
            }
        }
    }

    #[inline(always)]
    fn printed_debug_node(&mut self, cursor: &mut Cursor<'a>) -> Option<NodeClass> {
        cursor.expect(b"!")?;
        let name = cursor.peek_word(self.debug_words)?;
        cursor.take(name)?;
        cursor.expect(b"(")?;
        if name.kind != Kind::MetadataName {
            return None;
        }
        let class = NodeClass::Debug(self.module.intern_name(self.lexer.slice(name)));
        loop {
            let label = cursor.peek_word(self.debug_words)?;
            if label.kind != Kind::Label {
                return None;
            }
            cursor.take(label)?;
            cursor.expect(b": ")?;
            self.printed_field_value(cursor)?;
            if !cursor.eat(b", ") {
                cursor.expect(b")")?;
                return Some(class);
            }
        }
    }

    #[inline(always)]
    fn printed_field_value(&mut self, cursor: &mut Cursor<'a>) -> Option<()> {
        match cursor.rest() {
            [b'!', ..] => self.push_printed_node(cursor),
            [b'"', ..] => cursor.skip_string(),
            // Such as `DW_TAG_member` and `DIFlagPublic | DIFlagVirtual`. No keyword starts with a capital.
            [b'D', ..] => loop {
                cursor.skip_word()?;
                if !cursor.rest().starts_with(b" | D") {
                    return Some(());
                }
                cursor.expect(b" | ")?;
            },
            [b'0'..=b'9' | b'-', ..] => cursor.skip_integer(),
            _ => (cursor.eat(b"true") || cursor.eat(b"false") || cursor.eat(b"null")).then_some(()),
        }
    }

    #[inline(always)]
    fn push_printed_node(&mut self, cursor: &mut Cursor<'a>) -> Option<()> {
        let node = self.printed_node_number(cursor)?;
        self.operand_stack.push(Operand::Node(node));
        Some(())
    }

    /// The debug record here, if it has a local value and a plain expression:
    /// `#dbg_value(ptr %0, !1, !DIExpression(), !2)`. Gives the cursor after it.
    pub(super) fn printed_debug_record(&mut self, mut cursor: Cursor<'a>) -> Option<Cursor<'a>> {
        const VARIABLE: u32 = 1;
        const LOCATION: u32 = 3;
        let cursor = &mut cursor;
        if !cursor.eat(b"#dbg_value(") {
            cursor.expect(b"#dbg_declare(")?;
        }
        self.note_syntax(Syntax::AfterLlvm15);
        self.printed_scalar_type(cursor)?;
        if !cursor.rest().starts_with(b" %") {
            return None;
        }
        cursor.skip(1)?;
        self.printed_local(cursor)?;
        cursor.expect(b", ")?;
        self.printed_debug_operand(cursor, RefKind::DebugValue, VARIABLE)?;
        cursor.expect(b", !DIExpression(), ")?;
        self.module.intern_name(b"DIExpression");
        self.printed_debug_operand(cursor, RefKind::DebugLocation, LOCATION)?;
        cursor.expect(b")")?;
        Some(*cursor)
    }

    #[inline(always)]
    fn printed_debug_operand(&mut self, cursor: &mut Cursor<'a>, kind: RefKind, index: u32) -> Option<()> {
        let site = Site::in_instruction(kind, Opcode::DebugRecord, cursor.here()).with_index(index);
        let node = self.printed_node_number(cursor)?;
        self.module.record_metadata(site, Operand::Node(node));
        Some(())
    }
}
