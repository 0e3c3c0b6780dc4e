//! Metadata: nodes, named lists, attachments, and the operands of debug records and intrinsics.
//!
//! Mirrors `LLParser::parseStandaloneMetadata`, `parseNamedMetadata`, `parseMetadataAttachment` and
//! `parseSpecializedMDNode` (LLParser.cpp). Of a debug node, only the fields that can lead to a value are kept.

use super::parser::{Parser, error_at};
use super::token::{Kind, Token};
use super::trace::{Entity, Piece};
use crate::base::Position;
use crate::diagnostic::{Expected, OldSyntax, Result, TextProblem, WordRole};
use crate::llvm::ir::{NamedMetadata, NodeClass, NodeHeader, NodeId, Opcode, Operand, Place, RefKind, Site};

impl Parser<'_> {
    /// `!0 = …`.
    pub fn node_definition(&mut self) -> Result<()> {
        if self.takes_short_cuts() && self.printed_node_definition().is_some() {
            return Ok(());
        }
        let at = self.here();
        let number = self.token();
        let node = self.numbered_node();
        if self.module.metadata[node].class != NodeClass::Missing {
            return Err(error_at(
                number,
                TextProblem::NodeDefinedTwice(self.spelling(number)),
            ));
        }
        self.expect(Kind::Equal)?;
        if self.kind() == Kind::Primitive && self.lexer.slice(self.token()) == b"metadata" {
            return Err(error_at(
                self.token(),
                TextProblem::OldSyntax(OldSyntax::TypedMetadata),
            ));
        }
        self.node(Some(node), at)?;
        self.trace(at, Piece::Defines(Entity::Node(node)));
        Ok(())
    }

    /// `!name = !{…}`.
    pub fn named_metadata(&mut self) -> Result<()> {
        let at = self.here();
        let token = self.take();
        let name = self.intern(token);
        self.expect(Kind::Equal)?;
        self.expect_as(Kind::Exclaim, Expected::Token("!{"))?;
        self.expect(Kind::OpenBrace)?;
        self.module.begin_references();
        let mut index = 0;
        self.list(Kind::CloseBrace, |parser| {
            let site = Site::new(RefKind::NamedMetadata, parser.here()).with_index(index);
            let operand = parser.metadata_operand(Place::PlainNode)?;
            parser.module.record_metadata(site, operand);
            index += 1;
            Ok(())
        })?;
        let references = self.module.end_references();
        self.module
            .metadata
            .named
            .push(NamedMetadata { name, at, references });
        Ok(())
    }

    /// `!kind !0`, on an instruction or, with `Opcode::None`, on a global. `start` is its comma, if it has one.
    #[inline]
    pub fn attachment(&mut self, opcode: Opcode, start: Position) -> Result<()> {
        let token = self.take();
        let at = token.position();
        let operand = self.metadata_operand(Place::PlainNode)?;
        if opcode != Opcode::None && self.lexer.slice(token) == b"!dbg" {
            self.module
                .record_metadata(Site::in_instruction(RefKind::DebugLocation, opcode, at), operand);
            return Ok(());
        }
        let name = self.intern(token);
        self.module
            .record_metadata(Site::attachment(name, opcode, at), operand);
        if let Operand::Node(node) = operand {
            self.trace(start, Piece::Attachment { kind: name, node });
        }
        Ok(())
    }

    /// An operand of a debug record, or what follows `metadata` in a call.
    pub fn instruction_metadata(&mut self, site: Site) -> Result<Operand> {
        if self.kind() == Kind::MetadataName && self.lexer.slice(self.token()) == b"!DIArgList" {
            self.argument_list(site)?;
            return Ok(Operand::Null);
        }
        let operand = self.metadata_operand(Place::of_reference(site.kind))?;
        self.module.record_metadata(site, operand);
        Ok(operand)
    }

    /// `!DIArgList(…)`.
    fn argument_list(&mut self, site: Site) -> Result<()> {
        self.advance();
        self.expect(Kind::OpenParen)?;
        let mut index = 0;
        self.list(Kind::CloseParen, |parser| {
            let site = site
                .with_kind(RefKind::ArgList)
                .with_index(index)
                .with_position(parser.here());
            let operand = parser.value_as_metadata(Place::ArgList)?;
            parser.module.record_metadata(site, operand);
            index += 1;
            Ok(())
        })
    }

    #[inline(always)]
    fn metadata_operand(&mut self, place: Place) -> Result<Operand> {
        match self.kind() {
            Kind::MetadataNumber => Ok(Operand::Node(self.numbered_node())),
            _ => self.inline_operand(place),
        }
    }

    fn inline_operand(&mut self, place: Place) -> Result<Operand> {
        match self.kind() {
            Kind::Zero => {
                self.advance();
                Ok(Operand::Null)
            }
            Kind::Exclaim if self.lexer.peek().kind == Kind::String => {
                self.advance();
                self.string().map(Operand::String)
            }
            Kind::Exclaim | Kind::MetadataName | Kind::Distinct => {
                self.nested(|parser| parser.node(None, parser.here()))
            }
            _ => self.value_as_metadata(place),
        }
    }

    /// A typed value. A local one is of no interest: its type is found where it is defined.
    fn value_as_metadata(&mut self, place: Place) -> Result<Operand> {
        let start = self.here();
        let ty = self.ty()?;
        let value = self.token();
        let allows_locals = !matches!(place, Place::PlainNode | Place::DebugField);
        if allows_locals && matches!(value.kind, Kind::Local | Kind::LocalNumber) {
            self.locals.note_use(&self.lexer, value);
            self.advance();
            return Ok(Operand::Null);
        }
        let constant = self.constant(ty, start)?;
        self.trace(
            start,
            Piece::InMetadata {
                constant,
                value_start: value.start,
                place,
            },
        );
        Ok(Operand::Constant(constant))
    }

    /// `!{…}` or `!DIxxx(…)`, into the node that its number reserved or else a new one.
    fn node(&mut self, reserved: Option<NodeId>, at: Position) -> Result<Operand> {
        let distinct = self.eat(Kind::Distinct);
        let first = self.operand_stack.len();
        let class = if self.kind() == Kind::MetadataName {
            self.debug_node()?
        } else {
            self.tuple()?
        };
        let has_operands = self.operand_stack.len() > first;
        // Most inline nodes are a `!DIExpression`, which leads nowhere.
        if reserved.is_none() && class != NodeClass::Tuple && !has_operands {
            return Ok(Operand::Null);
        }
        let node = reserved.unwrap_or_else(|| self.module.metadata.reserve(at));
        self.define_node(node, NodeHeader { class, distinct, at }, first);
        self.operand_stack.truncate(first);
        Ok(Operand::Node(node))
    }

    fn tuple(&mut self) -> Result<NodeClass> {
        self.expect_as(Kind::Exclaim, Expected::MetadataNode)?;
        self.expect(Kind::OpenBrace)?;
        self.list(Kind::CloseBrace, |parser| parser.push_operand(Place::PlainNode))?;
        Ok(NodeClass::Tuple)
    }

    #[inline]
    fn push_operand(&mut self, place: Place) -> Result<()> {
        let operand = self.metadata_operand(place)?;
        self.operand_stack.push(operand);
        Ok(())
    }

    fn debug_node(&mut self) -> Result<NodeClass> {
        let name = self.take();
        let class = match self.lexer.slice(name) {
            b"!DILocation" => NodeClass::Location,
            _ => {
                self.check_debug_word(name, name.start + 1, name.end, WordRole::MetadataNode);
                NodeClass::Debug(self.intern(name))
            }
        };
        self.expect(Kind::OpenParen)?;
        self.list(Kind::CloseParen, Self::field)?;
        Ok(class)
    }

    /// Notes the word at `start..end` of a token, unless it is a known name of a debug node or field.
    #[inline(always)]
    fn check_debug_word(&mut self, token: Token, start: u32, end: u32, role: WordRole) {
        let entry = self
            .debug_words
            .find(self.lexer.text, start as usize, end as usize);
        if entry.kind != token.kind {
            self.note_unknown(Token { start, end, ..token }, role);
        }
    }

    /// `name: value`, or a bare value as in `!DIExpression`.
    #[inline(always)]
    fn field(&mut self) -> Result<()> {
        if self.kind() == Kind::Label {
            let label = self.take();
            self.check_debug_word(label, label.start, label.end - 1, WordRole::MetadataField);
            // Only in this field of a `GenericDINode` does a brace open a list, and not a struct type.
            if self.kind() == Kind::OpenBrace && self.lexer.slice(label) == b"operands:" {
                self.advance();
                return self.list(Kind::CloseBrace, |parser| parser.push_operand(Place::DebugField));
            }
        }
        match self.kind() {
            Kind::Integer | Kind::String | Kind::Number | Kind::True | Kind::Zero | Kind::Word => {
                self.advance();
                if matches!(self.kind(), Kind::Bar | Kind::OpenParen) {
                    self.rest_of_flags()
                } else {
                    Ok(())
                }
            }
            _ => self.push_operand(Place::DebugField),
        }
    }

    /// `| DIFlagB | DIFlagC`, or the arguments that a fork gives a word.
    fn rest_of_flags(&mut self) -> Result<()> {
        if self.kind() == Kind::OpenParen {
            let mentions = self.unparsed_brackets()?;
            let constants = self.constants_for(&mentions);
            self.operand_stack
                .extend(constants.into_iter().map(Operand::Constant));
            self.operand_stack
                .extend(mentions.nodes.into_iter().map(Operand::Node));
        }
        while self.eat(Kind::Bar) {
            if !matches!(self.kind(), Kind::Word | Kind::Integer) {
                return Err(self.expected(Expected::Flag));
            }
            self.advance();
        }
        Ok(())
    }
}
