//! Takes entries out of `llvm.global_ctors` and `llvm.used`, where a `null` would not do.

use super::mend::Mender;
use super::split_off_first;
use crate::base::edit::{Edit, without_elements};
use crate::base::{Position, Span};
use crate::diagnostic::{Error, Result};
use crate::llvm::ir::SymbolId;
use crate::llvm::text::trace::Piece;

const USED_LISTS: [&str; 2] = ["llvm.used", "llvm.compiler.used"];

pub fn emptied(mender: &Mender) -> Vec<SymbolId> {
    let lists = USED_LISTS
        .iter()
        .filter_map(|name| mender.graph.special_symbol(name));
    lists
        .filter(|&list| entries_that_stay(mender, list).is_some_and(|stay| !stay.contains(&true)))
        .collect()
}

/// For a list that loses an entry, whether each stays.
fn entries_that_stay(mender: &Mender, list: SymbolId) -> Option<Vec<bool>> {
    if let Some(pruned) = mender
        .outcome
        .edges
        .constructors
        .as_ref()
        .filter(|pruned| pruned.list == list)
    {
        return Some(pruned.entries.iter().map(|&(_, stays)| stays).collect());
    }
    let symbol = &mender.graph.symbols[list];
    let is_used_list = USED_LISTS
        .iter()
        .any(|name| name.as_bytes() == mender.graph.names.of(symbol.label));
    let array = symbol
        .value
        .filter(|&array| is_used_list && mender.holds_removed(array))?;
    Some(
        mender
            .graph
            .constants
            .operands(array)
            .iter()
            .map(|&entry| !mender.holds_removed(entry))
            .collect(),
    )
}

/// Adds the edits that shorten a list, and gives where each dropped entry starts.
pub fn shorten(
    mender: &Mender,
    list: SymbolId,
    pieces: &[(Span, Piece)],
    edits: &mut Vec<Edit>,
) -> Result<Vec<Position>> {
    let Some(stay) = entries_that_stay(mender, list) else {
        return Ok(Vec::new());
    };
    let Some((length, value, entries)) =
        find_array(pieces).filter(|(.., entries)| entries.len() == stay.len())
    else {
        let at = mender.graph.symbols[list].span.range().start;
        let error = Error::at(
            at,
            "this list must lose an entry, but is not written as a plain array",
        );
        return Err(error.with_help("Run the module through `opt -S` first."));
    };
    edits.push(Edit::new(
        length.range(),
        stay.iter().filter(|&&stays| stays).count().to_string(),
    ));
    let entries: Vec<(Span, bool)> = entries.into_iter().zip(stay).collect();
    if entries.iter().any(|&(_, stays)| stays) {
        edits.extend(without_elements(&entries));
    } else {
        edits.push(Edit::new(value.range(), "zeroinitializer"));
    }
    Ok(entries
        .iter()
        .filter(|(_, stays)| !stays)
        .map(|(entry, _)| entry.start)
        .collect())
}

/// In a variable's definition: the length in its type, its initializer's value, and the elements of that.
fn find_array(pieces: &[(Span, Piece)]) -> Option<(Span, Span, Vec<Span>)> {
    let first = pieces
        .iter()
        .position(|(_, piece)| matches!(piece, Piece::Constant { .. }))?;
    let (&(array, Piece::Constant { value_start, .. }), mut rest) =
        split_off_first(&pieces[first..]).0.split_first()?
    else {
        return None;
    };
    let value = Span {
        start: Position(value_start),
        end: array.end,
    };
    let &(length, _) = rest
        .first()
        .filter(|&&(span, piece)| piece == Piece::ArrayLength && span.end < value.start)?;
    let mut entries = Vec::new();
    while let Some(&(span, piece)) = rest.first() {
        if matches!(piece, Piece::Constant { .. }) {
            entries.push(span);
        }
        rest = split_off_first(rest).1;
    }
    Some((length, value, entries))
}
