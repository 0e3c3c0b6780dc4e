//! From positions in the graph to places in the text as the user gave it.

use std::ops::Range;

use memchr::memmem;

use super::Span;
use super::program::Program;
use crate::base::lines::Lines;
use crate::base::{Position, Source};

/// How far after a reference's position its name is looked for, in bytes.
const NAME_WINDOW: usize = 2048;
/// How much of a line stands for a position where no name is found.
const FALLBACK_LENGTH: usize = 80;

/// A module that was read from text.
pub struct TextModule<'a> {
    pub input: u32,
    pub source: &'a Source,
    pub lines: &'a Lines,
}

impl Program {
    pub fn text_module(&self, module: usize) -> Option<TextModule<'_>> {
        let input = self.modules.get(module)?.input;
        Some(TextModule {
            input,
            source: &self.graph.sources[module],
            lines: self.lines(input)?,
        })
    }

    pub fn span(&self, span: crate::base::Span) -> Option<Span> {
        let module = self.text_module(self.graph.source_index(span.start))?;
        Some(module.span(module.offset(span.start)..module.offset(span.end)))
    }

    /// `name` where it is first written from `at` on or, if that is not soon, the text at `at`.
    pub fn span_of_name(&self, at: Position, name: &str) -> Option<Span> {
        let module = self.text_module(self.graph.source_index(at))?;
        let (text, start) = (&module.source.bytes, module.offset(at));
        let window = text.get(start..(start + NAME_WINDOW + name.len()).min(text.len()))?;
        let statement = &window[..memmem::find(window, b"\n\n").unwrap_or(window.len())];
        let is_whole = |&found: &usize| !window.get(found + name.len()).copied().is_some_and(is_in_name);
        let reaches = |&found: &usize| !statement[..found].contains(&b'\n') || self.graph.is_value_tree();
        Some(
            match memmem::find_iter(statement, name)
                .find(is_whole)
                .filter(reaches)
                .filter(|_| !name.is_empty())
            {
                Some(found) => module.span(start + found..start + found + name.len()),
                None => {
                    let start = module.source.given_offset(start);
                    module.given_span(start..module.lines.line_end(start, FALLBACK_LENGTH))
                }
            },
        )
    }
}

impl TextModule<'_> {
    /// Into the bytes that the reader parsed.
    pub fn offset(&self, at: Position) -> usize {
        at.0.saturating_sub(self.source.start.0) as usize
    }

    pub fn position(&self, offset: usize) -> Position {
        Position(self.source.start.0 + offset.min(self.source.bytes.len()) as u32)
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        self.given_span(self.source.given_range(range))
    }

    fn given_span(&self, range: Range<usize>) -> Span {
        let (start, end) = (self.lines.point(range.start), self.lines.point(range.end));
        Span {
            input: self.input,
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
        }
    }
}

/// Whether a name of LLVM IR can have this byte without quotes.
pub fn is_in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-$._".contains(&byte)
}
