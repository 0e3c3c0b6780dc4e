//! The top level of a module, and the definitions of variables, aliases, ifuncs and comdats.

use super::attributes::{Attributes, Before};
use super::keywords::{LINKAGES, SELECTIONS};
use super::parser::Parser;
use super::token::Kind;
use super::trace::{Entity, Piece};
use crate::base::Position;
use crate::diagnostic::{Error, Result};
use crate::llvm::ir::{Assembly, Flags, Label, Linkage, Opcode, RefKind, Site, Symbol, SymbolId, SymbolKind};

const PROGRESS_STEP: usize = 1 << 20;

impl Parser<'_> {
    pub fn module(&mut self, progress: &mut dyn FnMut(usize)) -> Result<()> {
        let mut reported = 0;
        while self.kind() != Kind::End {
            let complete = self.lexer.previous_end as usize;
            if complete - reported >= PROGRESS_STEP {
                reported = complete;
                progress(complete);
            }
            self.top_level().map_err(|mut error| {
                if self.may_be_cut_off() {
                    error.complete_up_to = Some(complete);
                }
                error
            })?;
        }
        self.learn_addresses();
        Ok(())
    }

    /// Whether the text ends here, or in what could be the start of a longer token.
    fn may_be_cut_off(&self) -> bool {
        let is_stray = self.kind() == Kind::Invalid
            && !matches!(
                self.lexer.slice(self.token()),
                [b'@' | b'%' | b'#' | b'$' | b'^' | b'.' | b'-' | b'+']
            );
        !is_stray && self.lexer.peek().kind == Kind::End
    }

    fn top_level(&mut self) -> Result<()> {
        match self.kind() {
            Kind::MetadataNumber => self.node_definition(),
            Kind::Define | Kind::Declare => self.function(),
            Kind::Global | Kind::GlobalNumber => self.global_definition(),
            Kind::Local | Kind::LocalNumber => self.type_definition(),
            Kind::ComdatName => self.comdat_definition(),
            Kind::MetadataName => self.named_metadata(),
            Kind::Attributes => self.attribute_group(),
            Kind::Target | Kind::SourceFilename | Kind::Module => self.module_property(),
            Kind::UseListOrder | Kind::UseListOrderBlock => self.use_list_order(),
            Kind::SummaryId => self.summary_entry(),
            Kind::Word if self.is_unknown_property() => self.unknown_property(),
            _ => Err(self.expected("a definition, such as `define …`, `@name = …` or `%name = type …`")),
        }
    }

    fn module_property(&mut self) -> Result<()> {
        let (at, keyword) = (self.here(), self.take().kind);
        if keyword == Kind::Module {
            self.expect(Kind::Asm, "`asm`")?;
            let text = self.string()?;
            self.graph.add_assembly(Assembly {
                owner: None,
                text,
                at,
            });
            return Ok(());
        }
        let property = self.kind();
        match (keyword, property) {
            (Kind::SourceFilename, _) => {}
            (_, Kind::Triple | Kind::DataLayout) => self.advance(),
            (_, Kind::Word) if self.is_unknown_property() => return self.unknown_property(),
            _ => return Err(self.expected("`triple` or `datalayout`")),
        }
        self.expect(Kind::Equal, "`=`")?;
        let token = self.expect(Kind::String, "a string")?;
        let value = String::from_utf8_lossy(&self.lexer.content(token)).into_owned();
        match property {
            Kind::Triple => self.graph.triple = value,
            Kind::DataLayout => self.graph.data_layout = value,
            _ => {}
        }
        Ok(())
    }

    /// It names values without using them.
    pub fn use_list_order(&mut self) -> Result<()> {
        let start = self.here();
        if self.take().kind == Kind::UseListOrder {
            let ty = self.ty()?;
            if !self.eat(Kind::Local) && !self.eat(Kind::LocalNumber) {
                self.constant(ty, start)?;
            }
        } else {
            self.advance();
            self.comma()?;
            self.advance();
        }
        self.comma()?;
        self.expect(Kind::OpenBrace, "`{`")?;
        self.list(Kind::CloseBrace, |parser| parser.unsigned().map(drop))?;
        self.trace(start, Piece::Derived);
        Ok(())
    }

    /// `^0 = gv: (…)`. A ThinLTO summary describes the module and is no part of it.
    fn summary_entry(&mut self) -> Result<()> {
        let start = self.here();
        self.advance();
        self.expect(Kind::Equal, "`=`")?;
        self.expect(Kind::Label, "the kind of a summary entry")?;
        if self.kind() == Kind::OpenParen {
            self.skip_brackets()?
        } else {
            self.unsigned().map(drop)?
        }
        self.trace(start, Piece::Derived);
        Ok(())
    }

    fn comdat_definition(&mut self) -> Result<()> {
        let (start, token) = (self.here(), self.take());
        let name = self.intern(token);
        let id = self.comdat(name, start);
        if !self.graph.comdats[id].span.range().is_empty() && !self.merge_repeated {
            return Err(Error::at(
                start.0 as usize,
                format!("the comdat {} is defined twice", self.spelling(token)),
            ));
        }
        self.expect(Kind::Equal, "`=`")?;
        self.expect(Kind::Comdat, "`comdat`")?;
        if self.kind() == Kind::Word {
            let word = self.take();
            self.note_unknown(word, "comdat kind");
        } else {
            let selection = self
                .expect(Kind::Selection, "a selection kind, such as `any`")?
                .value;
            self.graph.comdats[id].selection = SELECTIONS[selection as usize];
        }
        self.graph.comdats[id].span = self.span_from(start);
        self.trace(start, Piece::Defines(Entity::Comdat(id)));
        Ok(())
    }

    /// Takes the name that a definition gives. `@""` stands for the next number.
    pub fn defined_symbol(&mut self, kind: SymbolKind) -> Result<SymbolId> {
        let token = self.token();
        let id = match token.kind {
            Kind::Global if self.lexer.content(token).is_empty() => {
                self.advance();
                let span = self.span_from(Position(token.start));
                self.symbol_labelled(Label::Numbered(self.scope.next_global), kind, span)
            }
            Kind::Global | Kind::GlobalNumber => self.symbol(kind),
            _ => return Err(self.expected("a name that starts with `@`")),
        };
        let symbol = &self.graph.symbols[id];
        if let Label::Numbered(number) = symbol.label {
            self.scope.next_global = number.saturating_add(1);
        }
        if !symbol.flags.contains(Flags::UNDECLARED) && !self.merge_repeated {
            let first = self.graph.sources[0]
                .locate(symbol.span.start.0 as usize)
                .line
                .map_or(0, |line| line.number);
            let message = format!("{} is defined twice, first on line {first}", self.spelling(token));
            return Err(Error::at(token.start as usize, message));
        }
        self.owner = Some(id);
        Ok(id)
    }

    /// Replaces what was assumed of a symbol with its definition, which started at `start`.
    pub fn define_symbol(&mut self, id: SymbolId, start: Position, mut symbol: Symbol) {
        symbol.span = self.span_from(start);
        let assumed = std::mem::replace(&mut self.graph.symbols[id], symbol);
        if !assumed.flags.contains(Flags::UNDECLARED) {
            self.scope.repeated.push((id, assumed));
        }
        self.owner = None;
        self.trace(start, Piece::Defines(Entity::Symbol(id)));
    }

    /// A symbol with the name of `id` and nothing else yet.
    pub fn blank_symbol(&self, id: SymbolId, kind: SymbolKind) -> Symbol {
        let assumed = &self.graph.symbols[id];
        Symbol {
            intrinsic: assumed.intrinsic,
            ..Symbol::new(assumed.label, kind, assumed.span)
        }
    }

    /// The linkage, if one is written, and the attributes around it.
    pub fn linkage_and_attributes(&mut self, before: Before) -> Result<(Option<Linkage>, Attributes)> {
        let mut found = self.attributes(RefKind::Attribute, Opcode::None, before)?;
        if self.kind() != Kind::Linkage {
            return Ok((None, found));
        }
        let linkage = LINKAGES[self.take().value as usize];
        let flags = found.flags;
        found = self.attributes(RefKind::Attribute, Opcode::None, before)?;
        found.flags |= flags;
        Ok((Some(linkage), found))
    }

    fn global_definition(&mut self) -> Result<()> {
        let start = self.here();
        let id = self.defined_symbol(SymbolKind::Variable)?;
        self.expect(Kind::Equal, "`=`")?;
        self.graph.begin_references();
        let (linkage, attributes) = self.linkage_and_attributes(Before::Type)?;
        let (kind, type_kind, value_kind) = match self.kind() {
            Kind::GlobalKeyword | Kind::Constant => {
                (SymbolKind::Variable, RefKind::VariableType, RefKind::Initializer)
            }
            Kind::Alias => (SymbolKind::Alias, RefKind::AliasType, RefKind::Aliasee),
            Kind::Ifunc => (SymbolKind::Ifunc, RefKind::IfuncType, RefKind::Resolver),
            _ => return Err(self.expected("`global`, `constant`, `alias` or `ifunc`")),
        };
        let mut symbol = Symbol {
            linkage: linkage.unwrap_or(Linkage::External),
            flags: attributes.flags,
            address_space: attributes.address_space,
            ..self.blank_symbol(id, kind)
        };
        symbol
            .flags
            .set(Flags::CONSTANT, self.take().kind == Kind::Constant);

        let mut type_start = self.here();
        let mut ty = self.ty()?;
        self.graph.record_type(Site::new(type_kind, type_start), ty);
        symbol.value_type = Some(ty);
        if kind != SymbolKind::Variable {
            self.comma()?;
            type_start = self.here();
            // An expression here is written without its type.
            ty = if self.kind() == Kind::Opcode {
                self.common.ptr()
            } else {
                self.ty()?
            };
        }
        if kind == SymbolKind::Variable && matches!(linkage, Some(Linkage::External | Linkage::ExternWeak)) {
            symbol.flags |= Flags::DECLARATION;
        } else {
            symbol.value = Some(self.used_constant(Site::new(value_kind, self.here()), ty, type_start)?);
        }

        while self.kind() == Kind::Comma {
            let comma = self.take();
            self.variable_property(&mut symbol, Position(comma.start))?;
        }
        self.attributes(RefKind::VariableAttribute, Opcode::None, Before::Anything)?;
        symbol.header = self.graph.end_references();
        self.define_symbol(id, start, symbol);
        Ok(())
    }

    fn variable_property(&mut self, symbol: &mut Symbol, comma: Position) -> Result<()> {
        match self.kind() {
            Kind::MetadataName => self.attachment(Opcode::None, comma)?,
            Kind::Align => symbol.align = self.alignment()?,
            Kind::Attribute => self.advance(),
            Kind::Word => self.unknown_modifier(RefKind::VariableAttribute, Opcode::None)?,
            _ if self.placement(symbol)? => {}
            _ => return Err(self.expected("a property such as `align`, `section` or `comdat`")),
        }
        Ok(())
    }

    /// Reads `section`, `comdat` or the like, if that is what comes next.
    pub fn placement(&mut self, symbol: &mut Symbol) -> Result<bool> {
        let at = self.here();
        if self.eat(Kind::Section) {
            symbol.section = Some(self.string()?);
        } else if self.eat(Kind::StringProperty) {
            self.expect(Kind::String, "a string")?;
        } else if self.eat(Kind::Comdat) {
            let name = match symbol.label {
                Label::Named(name) if self.kind() != Kind::OpenParen => name,
                _ => {
                    self.expect(Kind::OpenParen, "`(` and the name of a comdat")?;
                    let token = self.expect(Kind::ComdatName, "a name that starts with `$`")?;
                    self.expect(Kind::CloseParen, "`)`")?;
                    self.intern(token)
                }
            };
            let comdat = self.comdat(name, at);
            symbol.comdat = Some(comdat);
            self.trace(at, Piece::Names(Entity::Comdat(comdat)));
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}
