//! Attributes, calling conventions and flags. Most are skipped; a few hold a type.

use super::lexer::Lexer;
use super::parser::Parser;
use super::token::Kind;
use crate::base::Position;
use crate::diagnostic::Result;
use crate::llvm::ir::{Flags, Opcode, RefKind, Site};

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

impl Parser<'_> {
    /// Reads attributes, recording the types in them under `kind`.
    #[inline(always)]
    pub fn attributes(&mut self, kind: RefKind, opcode: Opcode, before: Before) -> Result<Attributes> {
        let mut found = Attributes::default();
        loop {
            match self.kind() {
                Kind::Attribute => {
                    self.advance();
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
                | Kind::Cc => self.rare_attribute(
                    Site {
                        kind,
                        opcode,
                        detail: 0,
                        at: self.here(),
                    },
                    &mut found,
                )?,
                Kind::Word if self.is_unknown_modifier(before) => self.unknown_modifier(kind, opcode)?,
                _ => return Ok(found),
            }
        }
    }

    fn rare_attribute(&mut self, site: Site, found: &mut Attributes) -> Result<()> {
        if self.kind() == Kind::AddrSpace {
            found.address_space = self.address_space()?;
            return Ok(());
        }
        let token = self.take();
        match token.kind {
            Kind::TypeAttribute if self.eat(Kind::OpenParen) => {
                let ty = self.ty()?;
                self.graph.record_type(site, ty);
                self.expect(Kind::CloseParen, "`)`")?;
            }
            Kind::SymbolFlag => {
                found.flags |= Flags::from_bits_retain(token.value as u16);
                if self.kind() == Kind::OpenParen {
                    self.skip_brackets()?;
                }
            }
            Kind::AttributeGroup => {
                self.scope
                    .awaited_groups
                    .entry(token.value)
                    .or_insert(Some(Position(token.start)));
                self.use_group(token.value, site)?;
            }
            Kind::String if self.eat(Kind::Equal) => _ = self.expect(Kind::String, "a string")?,
            Kind::Cc => _ = self.unsigned()?,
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
            self.expect(Kind::CloseParen, "`)`")?;
        }
        Ok(u32::try_from(bytes).unwrap_or(1 << 31))
    }

    /// Skips from an opening bracket to its partner, for arguments that can hold no reference.
    pub fn skip_brackets(&mut self) -> Result<()> {
        let mut depth = 0;
        loop {
            if matches!(
                self.kind(),
                Kind::End | Kind::UnclosedString | Kind::Global | Kind::Define
            ) {
                return Err(self.expected("a closing bracket"));
            }
            depth += self.take().kind.nesting();
            if depth <= 0 {
                return Ok(());
            }
        }
    }

    fn use_group(&mut self, group: u32, site: Site) -> Result<()> {
        if site.opcode == Opcode::None {
            self.scope
                .function_groups
                .extend(self.owner.map(|owner| (owner, group)));
        }
        if self.groups_with_types.is_empty() {
            return Ok(());
        }
        let Some(&start) = self.groups_with_types.get(&group) else {
            return Ok(());
        };
        let resume = self.lexer;
        self.lexer = Lexer::new(resume.text, start);
        let trace = self.trace.take();
        self.group_members(Some(site))?;
        (self.lexer, self.trace) = (resume, trace);
        Ok(())
    }

    /// `attributes #0 = { … }`.
    pub fn attribute_group(&mut self) -> Result<()> {
        self.advance();
        let group = self.expect(Kind::AttributeGroup, "`#` and a number")?.value;
        self.expect(Kind::Equal, "`=`")?;
        self.scope.awaited_groups.insert(group, None);
        let start = self.token().start;
        let (flags, has_types) = self.group_members(None)?;
        if flags.contains(Flags::NAKED) {
            self.scope.naked_groups.push(group);
        }
        if has_types {
            self.learned.groups_with_types.entry(group).or_insert(start);
        }
        Ok(())
    }

    /// Reads `{ … }`, recording its types at `site`. Gives its flags, and whether it names a type.
    fn group_members(&mut self, site: Option<Site>) -> Result<(Flags, bool)> {
        self.expect(Kind::OpenBrace, "`{`")?;
        let (mut flags, mut has_types) = (Flags::empty(), false);
        while !self.eat(Kind::CloseBrace) {
            let token = self.token();
            match token.kind {
                Kind::Word => self.note_unknown(token, "attribute"),
                Kind::SymbolFlag => flags |= Flags::from_bits_retain(token.value as u16),
                Kind::Attribute | Kind::TypeAttribute | Kind::Align | Kind::String => {}
                _ => return Err(self.expected("an attribute or `}`")),
            }
            self.advance();
            if self.eat(Kind::Equal) {
                self.advance();
            }
            if self.kind() == Kind::OpenParen {
                for ty in self.loose_brackets()?.types {
                    has_types = true;
                    site.inspect(|&site| self.graph.record_type(site, ty));
                }
            }
        }
        Ok((flags, has_types))
    }

    pub fn apply_attribute_groups(&mut self) {
        self.scope.naked_groups.sort_unstable();
        for &(function, group) in &self.scope.function_groups {
            if self.scope.naked_groups.binary_search(&group).is_ok() {
                self.graph.symbols[function].flags |= Flags::NAKED;
            }
        }
    }
}
