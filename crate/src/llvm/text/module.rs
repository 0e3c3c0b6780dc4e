//! The top level of a module: its properties, comdats, use-list orders and summary.
//!
//! Mirrors `LLParser::parseTopLevelEntities`, `parseTargetDefinition` and `parseComdat` (LLParser.cpp).

use super::keywords::SELECTIONS;
use super::parser::{Parser, error_at};
use super::token::{Kind, Token};
use super::trace::{Entity, Piece};
use crate::diagnostic::{Expected, Result, TextProblem, WordRole};
use crate::llvm::ir::Assembly;

/// How many bytes are read between two reports of progress.
const PROGRESS_STEP: usize = 1 << 20;

/// A guess, since a line break means nothing in IR. `line` runs on to the end of the text.
pub fn seems_to_start_function_or_node(line: &[u8]) -> bool {
    line.starts_with(b"define ") || matches!(line, [b'!', b'0'..=b'9', ..])
}

impl Parser<'_> {
    pub fn top_level_entities(&mut self, progress: &mut dyn FnMut(usize)) -> Result<()> {
        self.entities_while(progress, |_| true)?;
        self.learn_addresses();
        Ok(())
    }

    /// Reads entities for as long as `is_wanted` holds for their first token.
    pub fn entities_while(
        &mut self,
        progress: &mut dyn FnMut(usize),
        is_wanted: impl Fn(Token) -> bool,
    ) -> Result<()> {
        while self.kind() != Kind::End && is_wanted(self.token()) {
            let complete = self.lexer.previous_end as usize;
            if complete - self.reported >= PROGRESS_STEP {
                self.reported = complete;
                progress(complete);
            }
            if let Err(mut error) = self.top_level_entity() {
                if self.may_be_cut_off() {
                    error.complete_up_to = Some(complete);
                }
                return Err(error);
            }
        }
        Ok(())
    }

    /// Whether the text ends here, or in what could be the start of a longer token.
    fn may_be_cut_off(&self) -> bool {
        let spelling = self.lexer.slice(self.token());
        let starts_token = matches!(spelling, [b'@' | b'%' | b'#' | b'$' | b'^' | b'.' | b'-' | b'+']);
        let is_stray = self.kind() == Kind::Invalid && !starts_token;
        !is_stray && self.lexer.peek().kind == Kind::End
    }

    fn top_level_entity(&mut self) -> Result<()> {
        match self.kind() {
            Kind::MetadataNumber => self.node_definition(),
            Kind::Define | Kind::Declare => self.function(),
            Kind::Global | Kind::GlobalNumber => self.global_definition(),
            Kind::Local | Kind::LocalNumber => self.type_definition(),
            Kind::ComdatName => self.comdat_definition(),
            Kind::MetadataName => self.named_metadata(),
            Kind::Attributes => self.attribute_group(),
            Kind::Target => self.target_definition(),
            Kind::SourceFilename => self.source_filename(),
            Kind::Module => self.module_assembly(),
            Kind::UseListOrder | Kind::UseListOrderBlock => self.use_list_order(),
            Kind::SummaryId => self.summary_entry(),
            Kind::Word if self.is_unknown_property() => self.unknown_property(),
            _ => Err(self.expected(Expected::Definition)),
        }
    }

    fn target_definition(&mut self) -> Result<()> {
        self.advance();
        match self.kind() {
            Kind::Triple => self.module.triple = self.property_value()?,
            Kind::DataLayout => self.module.data_layout = self.property_value()?,
            Kind::Word if self.is_unknown_property() => self.unknown_property()?,
            _ => return Err(self.expected(Expected::OneOf(&["triple", "datalayout"]))),
        }
        Ok(())
    }

    fn source_filename(&mut self) -> Result<()> {
        self.property_value()?;
        Ok(())
    }

    /// Takes `keyword = "value"`.
    fn property_value(&mut self) -> Result<String> {
        self.advance();
        self.expect(Kind::Equal)?;
        let token = self.expect(Kind::String)?;
        Ok(String::from_utf8_lossy(&self.lexer.content(token)).into_owned())
    }

    /// `module asm "…"`.
    fn module_assembly(&mut self) -> Result<()> {
        let at = self.here();
        self.advance();
        self.expect(Kind::Asm)?;
        let text = self.string()?;
        self.module.add_assembly(Assembly {
            owner: None,
            text,
            at,
        });
        Ok(())
    }

    /// A `uselistorder` directive names values without using them.
    pub fn use_list_order(&mut self) -> Result<()> {
        let start = self.here();
        if self.take().kind == Kind::UseListOrder {
            let ty = self.ty()?;
            if !self.eat(Kind::Local) && !self.eat(Kind::LocalNumber) {
                self.constant(ty, start)?;
            }
        } else {
            // `uselistorder_bb @function, %block`.
            self.advance();
            self.comma()?;
            self.advance();
        }
        self.comma()?;
        self.expect(Kind::OpenBrace)?;
        self.list(Kind::CloseBrace, |parser| parser.unsigned().map(drop))?;
        self.trace(start, Piece::Derived);
        Ok(())
    }

    /// `^0 = gv: (…)`. A ThinLTO summary describes the module and is no part of it.
    fn summary_entry(&mut self) -> Result<()> {
        let start = self.here();
        self.advance();
        self.expect(Kind::Equal)?;
        self.expect_as(Kind::Label, Expected::SummaryKind)?;
        if self.kind() == Kind::OpenParen {
            self.skip_brackets()?;
        } else {
            self.unsigned()?;
        }
        self.trace(start, Piece::Derived);
        Ok(())
    }

    /// `$name = comdat any`.
    fn comdat_definition(&mut self) -> Result<()> {
        if self.takes_short_cuts() && self.printed_comdats().is_some() {
            return Ok(());
        }
        let start = self.here();
        let token = self.take();
        let name = self.intern(token);
        let id = self.comdat(name, start);
        if self.module.comdats[id].is_defined() && !self.merge_repeated {
            return Err(error_at(
                token,
                TextProblem::ComdatDefinedTwice(self.spelling(token)),
            ));
        }
        self.expect(Kind::Equal)?;
        self.expect(Kind::Comdat)?;
        if self.kind() == Kind::Word {
            let word = self.take();
            self.note_unknown(word, WordRole::ComdatKind);
        } else {
            let selection = self.expect_as(Kind::Selection, Expected::SelectionKind)?;
            self.module.comdats[id].selection = SELECTIONS[selection.value as usize];
        }
        self.module.comdats[id].span = self.span_from(start);
        self.trace(start, Piece::Defines(Entity::Comdat(id)));
        Ok(())
    }
}
