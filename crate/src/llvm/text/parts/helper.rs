//! A parser that reads some parts of a text, in their order, and skips the others.

use std::ops::Range;

use super::part::{Counts, Notes, Part};
use super::{is_in_head, is_in_part};
use crate::llvm::text::parser::Parser;
use crate::llvm::text::scope::Journal;

pub struct Helper<'a> {
    parser: Parser<'a>,
    context: Context,
}

/// What a part must leave as it is, since it changes how later text is read, or depends on earlier text.
#[derive(PartialEq, Eq)]
struct Context {
    structs: usize,
    comdats: usize,
    next_global: u32,
    compared_early: usize,
    unknown_words: usize,
    groups_with_types: usize,
}

impl<'a> Helper<'a> {
    /// `None` if the head has an error.
    pub fn after_head(mut parser: Parser<'a>) -> Option<Self> {
        parser.entities_while(&mut |_| {}, is_in_head).ok()?;
        // The main parser has its own notes of the head.
        drop(Notes::take_from(&mut parser));
        let context = Context::of(&parser);
        Some(Self { parser, context })
    }

    /// Where it stands.
    pub fn offset(&self) -> u32 {
        self.parser.token().start
    }

    /// `None` if the main parser has to read it. This helper is then of no more use.
    pub fn read(&mut self, range: Range<u32>) -> Option<Part<'a>> {
        if self.offset() > range.start {
            return None;
        }
        let parser = &mut self.parser;
        let known = Counts::of(&parser.module);
        parser.scope.journal = Some(Journal::default());
        parser.lexer = parser.lexer.resumed_at(range.start);
        parser
            .entities_while(&mut |_| {}, |token| is_in_part(token, range.end))
            .ok()?;
        let journal = parser.scope.journal.take()?;
        let has_read = parser.token().start > range.start;
        if !has_read || Context::of(parser) != self.context {
            return None;
        }
        Some(Part::take_from(parser, known, &journal))
    }
}

impl Context {
    fn of(parser: &Parser) -> Self {
        Self {
            structs: parser.module.types.structs.len(),
            comdats: parser.module.comdats.len(),
            next_global: parser.scope.next_global,
            compared_early: parser.scope.compared_early.len(),
            unknown_words: parser.unknown_words.count_uses(),
            groups_with_types: parser.learned.groups_with_types.len(),
        }
    }
}
