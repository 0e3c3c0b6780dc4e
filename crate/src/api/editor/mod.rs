//! What an editor shows in and beside the text of an input.

mod decorations;
mod hover;
mod listing;
mod objects;
mod spans;

use std::ops::Range;

pub use decorations::decorations;
pub use hover::hover;
pub use listing::{excerpt, excerpt_of_bytes, outline, symbols_of_input};
pub use objects::{objects, place_in_objects};

use crate::base::Position;
use crate::liveness::{ItemFlags, ItemId};
use crate::query::Analysis;

/// Whether the text has a line for an item. The span of one that it has not is its first use.
fn is_written(analysis: &Analysis, item: ItemId) -> bool {
    !analysis.program().item(item).flags.contains(ItemFlags::UNWRITTEN)
}

/// The definitions that reach into a range, in order.
fn definitions_in(analysis: &Analysis, range: Range<Position>) -> impl DoubleEndedIterator<Item = ItemId> {
    let items = analysis.names.in_order();
    let span = |item: ItemId| analysis.program().item(item).span;
    let mut first = items.partition_point(|&item| span(item).start < range.start);
    let end = items
        .partition_point(|&item| span(item).start < range.end)
        .max(first);
    if let Some(before) = items[..first]
        .iter()
        .rposition(|&item| is_written(analysis, item))
        && span(items[before]).end > range.start
    {
        first = before;
    }
    items[first..end]
        .iter()
        .copied()
        .filter(move |&item| is_written(analysis, item))
}
