//! From positions in a program to places in the text as the user gave it.

use std::ops::Range;

use memchr::memmem;

use crate::api::Span;
use crate::api::context::Context;
use crate::base::lines::Lines;
use crate::base::{self, Position, Source, is_in_plain_name};
use crate::liveness::ItemId;

/// How far after a reference's position its name is looked for, in bytes.
const NAME_WINDOW: usize = 2048;
/// How much of a line stands for a position where no name is found.
const FALLBACK_LENGTH: usize = 80;

/// A module that was read from text.
pub struct TextModule<'a> {
    /// Among the program's sources.
    pub index: usize,
    pub input: usize,
    pub source: &'a Source,
    pub lines: &'a Lines,
}

impl Context {
    pub fn text_modules(&self, input: u32) -> impl Iterator<Item = TextModule<'_>> {
        let inputs = &self.loaded.input_of_module;
        let indexes = (0..inputs.len()).filter(move |&index| inputs[index] == input as usize);
        indexes.filter_map(|index| self.text_module(index))
    }

    pub fn span(&self, span: base::Span) -> Option<Span> {
        let module = self.text_module_at(span.start)?;
        Some(module.span(module.offset(span.start)..module.offset(span.end)))
    }

    /// The name of an item where it is first written from `at` on.
    pub fn span_of_reference(&self, at: Position, item: ItemId) -> Option<Span> {
        self.span_of_text(at, &self.analysis().program().written_name(item))
    }

    /// `name` where it is first written from `at` on or, if that is not soon, the text at `at`.
    pub fn span_of_text(&self, at: Position, name: &str) -> Option<Span> {
        let module = self.text_module_at(at)?;
        let text = &module.source.bytes;
        let start = module.offset(at);
        let window = text.get(start..text.len().min(start + NAME_WINDOW + name.len()))?;
        let is_line_based = self.analysis().program().capabilities().is_line_based;
        if let Some(found) = find_name(window, name, is_line_based) {
            return Some(module.span(start + found..start + found + name.len()));
        }
        let start = module.source.given_offset(start);
        Some(module.given_span(start..module.lines.line_end(start, FALLBACK_LENGTH)))
    }

    fn text_module_at(&self, at: Position) -> Option<TextModule<'_>> {
        self.text_module(self.analysis().program().source_index(at))
    }

    fn text_module(&self, index: usize) -> Option<TextModule<'_>> {
        let input = *self.loaded.input_of_module.get(index)?;
        Some(TextModule {
            index,
            input,
            source: &self.analysis().program().sources()[index],
            lines: self.loaded.lines(input)?,
        })
    }
}

/// The offset of a whole name in the first line of a text, or else before its first blank line.
fn find_name(text: &[u8], name: &str, in_first_line: bool) -> Option<usize> {
    if name.is_empty() {
        return None;
    }
    let statement = &text[..memmem::find(text, b"\n\n").unwrap_or(text.len())];
    let is_whole = |&found: &usize| {
        !text
            .get(found + name.len())
            .copied()
            .is_some_and(is_in_plain_name)
    };
    let found = memmem::find_iter(statement, name).find(is_whole)?;
    if in_first_line && text[..found].contains(&b'\n') {
        return None;
    }
    Some(found)
}

impl TextModule<'_> {
    /// Into the bytes that the reader parsed.
    pub fn offset(&self, at: Position) -> usize {
        at.0.saturating_sub(self.source.start.0) as usize
    }

    pub fn position(&self, offset: usize) -> Position {
        Position(self.source.start.0 + offset.min(self.source.bytes.len()) as u32)
    }

    pub fn start_of_line(&self, line: u32) -> Position {
        self.position(self.source.offset_of_given(self.lines.line_start(line)))
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        self.given_span(self.source.given_range(range))
    }

    fn given_span(&self, range: Range<usize>) -> Span {
        let start = self.lines.point(range.start);
        let end = self.lines.point(range.end);
        Span {
            input: self.input as u32,
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
        }
    }
}
