//! What stands in for an editor: some lines of a large text, or the symbols of a binary file.

use bytes::Bytes;
use memchr::memchr_iter;

use crate::api::context::Context;
use crate::api::{Error, Excerpt, OutlineRow, Page};
use crate::base::lines::Lines;
use crate::diagnostic::QuestionProblem;
use crate::input;
use crate::liveness::ItemId;
use crate::wording;

/// In bytes. An editor becomes slow on longer lines.
const LONGEST_LINE: usize = 4_000;

pub fn excerpt(context: &Context, input: u32, first_line: u32, count: u32) -> Result<Excerpt, Error> {
    let input = input as usize;
    if input >= context.inputs.len() {
        return Err(QuestionProblem::NoSuchInput(input).into());
    }
    let lines = context.loaded.lines(input).ok_or(QuestionProblem::NotText)?;
    Ok(excerpt_of_lines(lines, first_line, count))
}

/// Lines count as they do in an error's place.
pub fn excerpt_of_bytes(bytes: Bytes, first_line: u32, count: u32) -> Excerpt {
    let lines = Lines::new(input::decode(bytes).text);
    excerpt_of_lines(&lines, first_line, count)
}

pub fn outline(context: &Context, input: u32, offset: usize, limit: usize) -> Page<OutlineRow> {
    Page::of(
        symbols_of_input(context, input).into_iter(),
        offset,
        limit,
        |symbol| {
            let item = context.item(symbol);
            OutlineRow {
                text: wording::summary::outline_row(context.analysis(), symbol),
                module: item.module,
                item: Some(item),
            }
        },
    )
}

/// By position.
pub fn symbols_of_input(context: &Context, input: u32) -> Vec<ItemId> {
    let names = &context.analysis().names;
    let mut symbols = names.in_order().to_vec();
    symbols.retain(|&item| {
        names.counts().is_symbol(item)
            && context.loaded.input_of_module[names.module_of(item)] == input as usize
    });
    symbols
}

fn excerpt_of_lines(lines: &Lines, first_line: u32, count: u32) -> Excerpt {
    let total_lines = lines.count();
    let first_line = first_line.clamp(1, total_lines);
    let first = lines.line_start(first_line);
    let later = memchr_iter(lines.line_break, &lines.text[first..]).map(|newline| first + newline + 1);
    let starts = std::iter::once(first).chain(later).take(count as usize);
    let shown: Vec<String> = starts.map(|start| line_at(lines, start)).collect();
    Excerpt {
        first_line,
        total_lines,
        text: shown.join("\n"),
    }
}

fn line_at(lines: &Lines, start: usize) -> String {
    let end = lines.line_end(start, LONGEST_LINE);
    let mut line = String::from_utf8_lossy(&lines.text[start..end]).into_owned();
    if lines.text.get(end).is_some_and(|byte| !b"\r\n".contains(byte)) {
        line.push('…');
    }
    line
}
