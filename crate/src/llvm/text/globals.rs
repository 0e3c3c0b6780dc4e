//! The definitions of variables, aliases and ifuncs, and what those of functions share with them.
//!
//! Mirrors `LLParser::parseGlobal`, `parseAliasOrIFunc` and `parseOptionalComdat` (LLParser.cpp).

use super::attributes::{Attributes, Before};
use super::keywords::LINKAGES;
use super::parser::{Parser, error_at};
use super::token::Kind;
use super::trace::{Entity, Piece};
use crate::base::Position;
use crate::diagnostic::{Expected, OldSyntax, Result, TextProblem};
use crate::llvm::ir::{
    ConstantId, Flags, Label, Linkage, Name, Opcode, RefKind, Site, Symbol, SymbolId, SymbolKind,
};

impl Parser<'_> {
    /// Takes the name that a definition gives. `@""` stands for the next number.
    pub fn defined_symbol(&mut self, kind: SymbolKind) -> Result<SymbolId> {
        let token = self.token();
        let id = match token.kind {
            Kind::Global if self.lexer.content(token).is_empty() => {
                self.advance();
                let span = self.span_from(token.position());
                self.symbol_labelled(Label::Numbered(self.scope.next_global), kind, span)
            }
            Kind::Global | Kind::GlobalNumber => self.symbol_to_define(kind),
            _ => return Err(self.expected(Expected::GlobalName)),
        };
        let symbol = &self.module.symbols[id];
        if let Label::Numbered(number) = symbol.label {
            self.scope.next_global = number.saturating_add(1);
        }
        if !symbol.flags.contains(Flags::UNDECLARED) && !self.merge_repeated {
            let name = self.spelling(token);
            let source = &self.module.sources[0];
            let first_line = source.given_line_number(source.given_offset(symbol.span.start.0 as usize));
            return Err(error_at(
                token,
                TextProblem::SymbolDefinedTwice { name, first_line },
            ));
        }
        self.owner = Some(id);
        Ok(id)
    }

    /// Replaces what was assumed of a symbol with its definition, which started at `start`.
    pub fn define_symbol(&mut self, id: SymbolId, start: Position, mut symbol: Symbol) {
        symbol.span = self.span_from(start);
        let assumed = std::mem::replace(&mut self.module.symbols[id], symbol);
        if !assumed.flags.contains(Flags::UNDECLARED) {
            self.scope.repeated.push((id, assumed));
        }
        if let Some(journal) = &mut self.scope.journal {
            journal.defined_symbols.push(id);
        }
        self.owner = None;
        self.trace(start, Piece::Defines(Entity::Symbol(id)));
    }

    /// A symbol with the name of `id` and nothing else yet.
    pub fn blank_symbol(&self, id: SymbolId, kind: SymbolKind) -> Symbol {
        let assumed = &self.module.symbols[id];
        Symbol {
            intrinsic: assumed.intrinsic,
            ..Symbol::new(assumed.label, kind, assumed.span)
        }
    }

    /// The linkage, if one is written, and the attributes around it.
    pub fn linkage_and_attributes(&mut self, before: Before) -> Result<(Option<Linkage>, Attributes)> {
        let leading = self.attributes(RefKind::Attribute, Opcode::None, before)?;
        if self.kind() != Kind::Linkage {
            return Ok((None, leading));
        }
        let linkage = LINKAGES[self.take().value as usize];
        let mut attributes = self.attributes(RefKind::Attribute, Opcode::None, before)?;
        attributes.flags |= leading.flags;
        Ok((Some(linkage), attributes))
    }

    /// `@name = …`.
    pub fn global_definition(&mut self) -> Result<()> {
        let start = self.here();
        let id = self.defined_symbol(SymbolKind::Variable)?;
        self.expect(Kind::Equal)?;
        self.module.begin_references();
        let (linkage, attributes) = self.linkage_and_attributes(Before::Type)?;
        let keyword = self.kind();
        let (kind, type_reference) = match keyword {
            Kind::GlobalKeyword | Kind::Constant => (SymbolKind::Variable, RefKind::VariableType),
            Kind::Alias => (SymbolKind::Alias, RefKind::AliasType),
            Kind::Ifunc => (SymbolKind::Ifunc, RefKind::IfuncType),
            _ => return Err(self.expected(Expected::OneOf(&["global", "constant", "alias", "ifunc"]))),
        };
        self.advance();
        let mut symbol = Symbol {
            linkage: linkage.unwrap_or(Linkage::External),
            flags: attributes.flags,
            address_space: attributes.address_space,
            ..self.blank_symbol(id, kind)
        };
        symbol.flags.set(Flags::CONSTANT, keyword == Kind::Constant);

        let type_start = self.here();
        let ty = self.ty()?;
        self.module.record_type(Site::new(type_reference, type_start), ty);
        symbol.value_type = Some(ty);
        if kind == SymbolKind::Alias {
            symbol.value = Some(self.aliasee_or_resolver(RefKind::Aliasee)?);
        } else if kind == SymbolKind::Ifunc {
            symbol.value = Some(self.aliasee_or_resolver(RefKind::Resolver)?);
        } else if matches!(linkage, Some(Linkage::External | Linkage::ExternWeak)) {
            symbol.flags |= Flags::DECLARATION;
        } else {
            let site = Site::new(RefKind::Initializer, self.here());
            symbol.value = Some(self.used_constant(site, ty, type_start)?);
        }

        while self.kind() == Kind::Comma {
            let comma = self.take();
            self.variable_property(&mut symbol, comma.position())?;
        }
        self.attributes(RefKind::VariableAttribute, Opcode::None, Before::Anything)?;
        symbol.header = self.module.end_references();
        self.define_symbol(id, start, symbol);
        Ok(())
    }

    fn aliasee_or_resolver(&mut self, kind: RefKind) -> Result<ConstantId> {
        self.comma_after_explicit_type(OldSyntax::AliasWithoutType)?;
        let type_start = self.here();
        // An expression here is written without its type.
        let ty = if self.kind() == Kind::Opcode {
            self.common.ptr()
        } else {
            self.ty()?
        };
        self.used_constant(Site::new(kind, self.here()), ty, type_start)
    }

    fn variable_property(&mut self, symbol: &mut Symbol, comma: Position) -> Result<()> {
        match self.kind() {
            Kind::MetadataName => self.attachment(Opcode::None, comma)?,
            Kind::Align => symbol.align = self.alignment()?,
            Kind::Attribute => self.attribute_keyword(),
            Kind::Word => self.unknown_modifier(RefKind::VariableAttribute, Opcode::None)?,
            _ => {
                if !self.placement(symbol)? {
                    return Err(self.expected(Expected::VariableProperty));
                }
            }
        }
        Ok(())
    }

    /// Reads `section`, `comdat` or the like, if that is what comes next.
    pub fn placement(&mut self, symbol: &mut Symbol) -> Result<bool> {
        let at = self.here();
        if self.eat(Kind::Section) {
            symbol.section = Some(self.string()?);
        } else if self.eat(Kind::StringProperty) {
            self.expect(Kind::String)?;
        } else if self.eat(Kind::Comdat) {
            let name = self.comdat_name(symbol.label)?;
            let comdat = self.comdat(name, at);
            symbol.comdat = Some(comdat);
            self.trace(at, Piece::Names(Entity::Comdat(comdat)));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// `($name)`. Without it, the comdat is named after its member.
    fn comdat_name(&mut self, member: Label) -> Result<Name> {
        if let Label::Named(name) = member
            && self.kind() != Kind::OpenParen
        {
            return Ok(name);
        }
        self.expect_as(Kind::OpenParen, Expected::ComdatInParentheses)?;
        let token = self.expect_as(Kind::ComdatName, Expected::ComdatName)?;
        self.expect(Kind::CloseParen)?;
        Ok(self.intern(token))
    }
}
