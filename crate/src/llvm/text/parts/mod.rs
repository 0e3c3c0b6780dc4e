//! Reads a large text on several threads, and gives the module that one thread would.
//!
//! LLVM prints types, comdats and variables first: the *head*. Functions and metadata follow, and need only the
//! head to be understood. So each helper reads the head, and then a part of the rest. A line break means nothing in
//! IR, so the start of a part is a guess. A part counts only if the main parser arrives at exactly that token.
//! Whatever does not fit this plan is left to the main parser, errors included.

mod absorb;
#[cfg(test)]
mod tests;
mod translation;

use std::ops::Range;
use std::thread;

use memchr::{memchr_iter, memmem};

use super::parser::Parser;
use super::token::{Kind, Token};
use super::{Settings, parse};
use crate::base::{Position, Source, threads};
use crate::diagnostic::Result;
use crate::llvm::ir::ModuleBuilder;

/// A smaller part is not worth a thread.
const LEAST_PART_BYTES: usize = 2 << 20;

/// What a helper has read.
struct Part<'a> {
    /// It holds the head and the part, and stands after the part.
    parser: Parser<'a>,
    start: Position,
    head: Head,
}

/// How many of each thing the head has. Their ids are the same for every parser.
#[derive(Clone, Copy)]
struct Head {
    names: usize,
    symbols: usize,
    types: usize,
    constants: usize,
    nodes: usize,
    function_groups: usize,
}

/// What a part must leave as it is, since it changes how later text is read, or depends on earlier text.
#[derive(PartialEq, Eq)]
struct Context {
    structs: usize,
    comdats: usize,
    next_global: u32,
    compared_early: usize,
    unknown_words: usize,
}

/// Where the helpers start, in order. None does if the text is small, or mostly its head.
pub fn guess_starts(text: &[u8]) -> Vec<u32> {
    let count = threads::count_for_one_file().min(text.len() / LEAST_PART_BYTES);
    if count < 2 {
        return Vec::new();
    }
    let Some(head_end) = memmem::find(&text[..text.len() / 2], b"\ndefine ") else {
        return Vec::new();
    };
    let part_bytes = (text.len() - head_end) / count;
    let mut starts: Vec<u32> = (1..count)
        .filter_map(|index| next_start(text, head_end + index * part_bytes))
        .collect();
    starts.dedup();
    starts
}

/// The first line after `offset` that seems to define a function or a node.
fn next_start(text: &[u8], offset: usize) -> Option<u32> {
    let mut lines = memchr_iter(b'\n', &text[offset..]).map(|index| offset + index + 1);
    let start = lines.find(|&start| {
        let line = &text[start..];
        line.starts_with(b"define ") || matches!(line, [b'!', b'0'..=b'9', ..])
    })?;
    Some(start as u32)
}

/// The module does not depend on `starts`.
pub fn read(
    source: &Source,
    settings: Settings,
    starts: &[u32],
    progress: &mut dyn FnMut(usize),
) -> Result<ModuleBuilder> {
    let (module, _) = parse(source, settings, None, |parser| {
        read_with_helpers(parser, source, settings, starts, progress)?;
        parser.top_level_entities(progress)
    })?;
    Ok(module)
}

/// Gives how many of the parts counted.
fn read_with_helpers<'a>(
    parser: &mut Parser<'a>,
    source: &'a Source,
    settings: Settings,
    starts: &[u32],
    progress: &mut dyn FnMut(usize),
) -> Result<usize> {
    thread::scope(|scope| {
        let mut helpers = Vec::new();
        for (index, &start) in starts.iter().enumerate() {
            let end = starts.get(index + 1).copied().unwrap_or(u32::MAX);
            let own_parser = Parser::new(source, settings, parser.learned.clone(), None);
            helpers.push(threads::spawn(scope, move || Part::read(own_parser, start..end)));
        }

        parser.entities_while(progress, is_in_head)?;
        let mut absorbed = 0;
        for (&start, helper) in starts.iter().zip(helpers) {
            parser.entities_while(progress, |token| token.start < start && fits_a_part(token))?;
            if parser.token().start == start
                && let Some(part) = helper.and_then(threads::join)
                && parser.absorb(part)
            {
                absorbed += 1;
            }
        }
        Ok(absorbed)
    })
}

fn is_in_head(first: Token) -> bool {
    first.kind != Kind::Define
}

/// Whether an entity leaves the meaning of later text as it is. A type's definition does not.
fn fits_a_part(first: Token) -> bool {
    matches!(
        first.kind,
        Kind::Define | Kind::Declare | Kind::Attributes | Kind::MetadataNumber | Kind::MetadataName
    )
}

impl<'a> Part<'a> {
    /// `None` if the main parser has to read it.
    fn read(mut parser: Parser<'a>, range: Range<u32>) -> Option<Self> {
        let learned = parser.learned.clone();
        parser.entities_while(&mut |_| {}, is_in_head).ok()?;
        if parser.token().start > range.start {
            return None;
        }
        let head = Head::of(&parser);
        let context = Context::of(&parser);

        parser.lexer = parser.lexer.resumed_at(range.start);
        let is_wanted = |token: Token| token.start < range.end && fits_a_part(token);
        parser.entities_while(&mut |_| {}, is_wanted).ok()?;
        let is_self_contained = Context::of(&parser) == context && parser.learned == learned;
        let has_read = parser.token().start > range.start;
        (is_self_contained && has_read).then_some(Self {
            parser,
            start: Position(range.start),
            head,
        })
    }
}

impl Head {
    fn of(parser: &Parser) -> Self {
        let module = &parser.module;
        Self {
            names: module.names.count(),
            symbols: module.symbols.len(),
            types: module.types.count(),
            constants: module.constants.count(),
            nodes: module.metadata.count(),
            function_groups: parser.scope.function_groups.len(),
        }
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
        }
    }
}
