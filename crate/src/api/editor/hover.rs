//! The symbol or type at a position.

use std::ops::Range;

use super::spans::TextModule;
use super::{definitions_in, is_written};
use crate::api::context::Context;
use crate::api::{Error, Hover};
use crate::base::Position;
use crate::base::lines::Point;
use crate::liveness::ItemId;
use crate::query::{Analysis, ReferenceGraph};
use crate::wording;

pub fn hover(context: &Context, input: u32, line: u32, column: u32) -> Result<Option<Hover>, Error> {
    let references = context.references()?;
    let mut modules = context.text_modules(input);
    Ok(modules.find_map(|module| hover_in(context, references, &module, Point { line, column })))
}

fn hover_in(
    context: &Context,
    references: &ReferenceGraph,
    module: &TextModule,
    point: Point,
) -> Option<Hover> {
    let analysis = context.analysis();
    let given_offset = module.lines.offset(point);
    let offset = module.source.offset_of_given(given_offset);
    // The point may be in another module of the file, or in text that a repair took out.
    if module.source.given_offset(offset) != given_offset {
        return None;
    }
    let at = module.position(offset);
    let enclosing = definitions_in(analysis, at..Position(at.0 + 1)).next_back();
    let (item, name_span) = match named_item(analysis, module, offset, enclosing) {
        Some((item, range)) => (item, Some(module.span(range))),
        None => (enclosing?, None),
    };
    let definition = if is_written(analysis, item) {
        context.span(analysis.program().item(item).span)
    } else {
        None
    };
    Some(Hover {
        item: context.item(item),
        name_span,
        definition,
        demangled: context.demangled(item),
        reason: wording::reasons::verdict(analysis, references, item),
    })
}

fn named_item(
    analysis: &Analysis,
    module: &TextModule,
    offset: usize,
    enclosing: Option<ItemId>,
) -> Option<(ItemId, Range<usize>)> {
    let names = &analysis.names;
    let written = analysis.program().name_at(module.index, offset, enclosing)?;
    let find = |name: &String| {
        names
            .find_in_module(module.index, name)
            .or_else(|| names.find_exact(name))
    };
    Some((written.candidates.iter().find_map(find)?, written.range))
}
