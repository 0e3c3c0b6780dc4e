//! Attributes, calling conventions and flags. Most are skipped; a few hold a type.
//!
//! Mirrors `LLParser::parseFnAttributeValuePairs`, `parseOptionalParamOrReturnAttrs` and
//! `parseUnnamedAttrGrp` (LLParser.cpp).

use super::lexer::Lexer;
use super::parser::Parser;
use super::token::{Kind, Token};
use crate::diagnostic::{Expected, Result, WordRole};
use crate::llvm::ir::{Flags, Opcode, RefKind, Site};
use crate::rules::Syntax;

/// What comes after a run of attributes, which settles whether an unknown word belongs to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Before {
    Type,
    Value,
    /// The next instruction or definition, or a part that a keyword or a mark starts.
    Anything,
}

/// What a run of attributes said that matters.
#[derive(Default)]
pub struct Attributes {
    pub flags: Flags,
    pub align: u32,
    pub address_space: u32,
}

/// What the braces of `attributes #0 = { … }` said that matters.
#[derive(Default)]
struct GroupMembers {
    flags: Flags,
    has_types: bool,
}

impl Parser<'_> {
    /// Reads attributes, recording the types in them under `kind`.
    #[inline(always)]
    pub fn attributes(&mut self, kind: RefKind, opcode: Opcode, before: Before) -> Result<Attributes> {
        let mut found = Attributes::default();
        loop {
            match self.kind() {
                Kind::Attribute => {
                    self.attribute_keyword();
                    if self.kind() == Kind::OpenParen {
                        self.skip_brackets()?;
                    }
                }
                Kind::Align => found.align = self.alignment()?,
                Kind::Flag
                | Kind::TypeAttribute
                | Kind::SymbolFlag
                | Kind::AttributeGroup
                | Kind::String
                | Kind::AddrSpace
                | Kind::Cc => {
                    let site = Site::in_instruction(kind, opcode, self.here());
                    self.rare_attribute(site, &mut found)?;
                }
                Kind::Word if self.is_unknown_modifier(before) => self.unknown_modifier(kind, opcode)?,
                _ => return Ok(found),
            }
        }
    }

    /// Takes the keyword of an attribute, but not its arguments.
    #[inline(always)]
    pub fn attribute_keyword(&mut self) {
        let keyword = self.take_modifier();
        if self.kind() == Kind::OpenParen && self.lexer.slice(keyword) == b"uwtable" {
            self.note_syntax(Syntax::Llvm15);
        }
    }

    fn rare_attribute(&mut self, site: Site, found: &mut Attributes) -> Result<()> {
        if self.kind() == Kind::AddrSpace {
            found.address_space = self.address_space()?;
            return Ok(());
        }
        let token = self.take();
        match token.kind {
            Kind::TypeAttribute if self.kind() == Kind::OpenParen => {
                self.advance();
                let ty = self.ty()?;
                self.module.record_type(site, ty);
                self.expect(Kind::CloseParen)?;
            }
            Kind::SymbolFlag => {
                found.flags |= Flags::from_bits_retain(token.value as u16);
                if self.kind() == Kind::OpenParen {
                    self.skip_brackets()?;
                }
            }
            Kind::AttributeGroup => {
                self.await_group(token);
                self.use_group(token.value, site)?;
            }
            Kind::String if self.kind() == Kind::Equal => {
                self.advance();
                self.expect(Kind::String)?;
            }
            Kind::Cc => {
                self.unsigned()?;
            }
            _ => {}
        }
        Ok(())
    }

    /// `align 8` or `align(8)`.
    #[inline(always)]
    pub fn alignment(&mut self) -> Result<u32> {
        self.advance();
        if self.kind() == Kind::Integer {
            return Ok(self.take().value);
        }
        let parenthesized = self.eat(Kind::OpenParen);
        let bytes = self.unsigned()?;
        if parenthesized {
            self.expect(Kind::CloseParen)?;
        }
        // LLVM allows 2^32, which is one more than fits.
        Ok(u32::try_from(bytes).unwrap_or(1 << 31))
    }

    /// Skips from an opening bracket to its partner, for arguments that can hold no reference.
    pub fn skip_brackets(&mut self) -> Result<()> {
        match self.lexer.skip_brackets() {
            Some(()) => Ok(()),
            None => Err(self.expected(Expected::ClosingBracket)),
        }
    }

    /// Notes the use of `#0`, in case it is never defined.
    #[inline]
    pub fn await_group(&mut self, group: Token) {
        self.scope
            .awaited_groups
            .entry(group.value)
            .or_insert(Some(group.position()));
    }

    /// Records the types of a group at a `site` that uses it, by reading the group's definition again.
    pub fn use_group(&mut self, group: u32, site: Site) -> Result<()> {
        if site.opcode == Opcode::None
            && let Some(owner) = self.owner
        {
            self.scope.function_groups.push((owner, group));
        }
        if self.groups_with_types.is_empty() {
            return Ok(());
        }
        let Some(&start) = self.groups_with_types.get(&group) else {
            return Ok(());
        };
        let saved_lexer = self.lexer;
        let saved_trace = self.trace.take();
        self.lexer = Lexer::new(saved_lexer.text, start);
        self.group_members(Some(site))?;
        self.lexer = saved_lexer;
        self.trace = saved_trace;
        Ok(())
    }

    /// `attributes #0 = { … }`.
    pub fn attribute_group(&mut self) -> Result<()> {
        self.advance();
        let group = self
            .expect_as(Kind::AttributeGroup, Expected::AttributeGroupNumber)?
            .value;
        self.expect(Kind::Equal)?;
        self.scope.awaited_groups.insert(group, None);
        let start = self.token().start;
        let members = self.group_members(None)?;
        let flags = members.flags & (Flags::NAKED | Flags::NO_RECURSE);
        if !flags.is_empty() {
            *self.scope.group_flags.entry(group).or_default() |= flags;
        }
        if members.has_types {
            self.learned.groups_with_types.entry(group).or_insert(start);
        }
        Ok(())
    }

    /// Reads `{ … }`, recording its types at `site`.
    fn group_members(&mut self, site: Option<Site>) -> Result<GroupMembers> {
        self.expect(Kind::OpenBrace)?;
        let mut members = GroupMembers::default();
        while !self.eat(Kind::CloseBrace) {
            let token = self.token();
            match token.kind {
                Kind::Word => self.note_unknown(token, WordRole::Attribute),
                Kind::SymbolFlag => members.flags |= Flags::from_bits_retain(token.value as u16),
                Kind::Attribute | Kind::TypeAttribute | Kind::Align | Kind::String => {}
                _ => return Err(self.expected(Expected::AttributeOrEnd)),
            }
            if token.kind == Kind::Attribute {
                self.attribute_keyword();
            } else {
                self.advance();
            }
            if self.eat(Kind::Equal) {
                self.advance();
            }
            if self.kind() == Kind::OpenParen {
                for ty in self.unparsed_brackets()?.types {
                    members.has_types = true;
                    if let Some(site) = site {
                        self.module.record_type(site, ty);
                    }
                }
            }
        }
        Ok(members)
    }

    pub fn apply_attribute_groups(&mut self) {
        for &(function, group) in &self.scope.function_groups {
            if let Some(&flags) = self.scope.group_flags.get(&group) {
                self.module.symbols[function].flags |= flags;
            }
        }
    }
}
