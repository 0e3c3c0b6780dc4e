//! The reader's trace as a tree: a flat list in which each piece is followed by the pieces inside it.

use std::cmp::Reverse;

use crate::base::Span;
use crate::llvm::text::trace::{Piece, Trace};

pub type Pieces = [(Span, Piece)];

pub fn sort_outermost_first(trace: &mut Trace) {
    // Of two pieces with one span, the one that the reader finished later is the outer. The sort is stable.
    trace.reverse();
    trace.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
}

/// The first piece with those inside it, and the pieces after them.
pub fn split_off_first(pieces: &Pieces) -> (&Pieces, &Pieces) {
    let Some(((first, _), rest)) = pieces.split_first() else {
        return (pieces, pieces);
    };
    let inside = rest.partition_point(|(span, _)| span.start < first.end);
    pieces.split_at(1 + inside)
}

/// Each piece that is inside no other, with those inside it.
pub fn outermost(mut pieces: &Pieces) -> impl Iterator<Item = &Pieces> {
    std::iter::from_fn(move || {
        if pieces.is_empty() {
            return None;
        }
        let (first, rest) = split_off_first(pieces);
        pieces = rest;
        Some(first)
    })
}
