//! Takes entries out of `llvm.global_ctors` and `llvm.used`, where a `null` would not do.

use super::mend::Mender;
use super::pieces::{Pieces, outermost, split_off_first};
use crate::base::edit::{Edit, without_elements};
use crate::base::{Position, Span};
use crate::diagnostic::{Error, OutputProblem, Result};
use crate::llvm::ir::SymbolId;
use crate::llvm::text::trace::Piece;

const USED_LISTS: [&str; 2] = ["llvm.used", "llvm.compiler.used"];

/// The lists of used globals that lose all their entries.
pub fn emptied(mender: &Mender) -> Vec<SymbolId> {
    let mut emptied = Vec::new();
    for name in USED_LISTS {
        if let Some(list) = mender.module.special_symbol(name)
            && let Some(stays) = entries_that_stay(mender, list)
            && !stays.contains(&true)
        {
            emptied.push(list);
        }
    }
    emptied
}

/// Adds the edits that shorten a list, and gives where each dropped entry starts.
pub fn shorten(
    mender: &Mender,
    list: SymbolId,
    pieces: &Pieces,
    edits: &mut Vec<Edit>,
) -> Result<Vec<Position>> {
    let Some(stays) = entries_that_stay(mender, list) else {
        return Ok(Vec::new());
    };
    let array = match find_array(pieces) {
        Some(array) if array.elements.len() == stays.len() => array,
        _ => {
            let offset = mender.module.symbols[list].span.range().start;
            return Err(Error::at(offset, OutputProblem::ListIsNoPlainArray));
        }
    };

    let new_length = stays.iter().filter(|&&stays| stays).count();
    let entries: Vec<(Span, bool)> = array.elements.into_iter().zip(stays).collect();
    edits.push(Edit::new(array.length.range(), new_length.to_string()));
    if new_length == 0 {
        edits.push(Edit::new(array.value.range(), "zeroinitializer"));
    } else {
        edits.extend(without_elements(&entries));
    }
    let dropped = entries.iter().filter(|(_, stays)| !stays);
    Ok(dropped.map(|(entry, _)| entry.start).collect())
}

/// For a list that loses an entry, whether each stays.
fn entries_that_stay(mender: &Mender, list: SymbolId) -> Option<Vec<bool>> {
    if let Some(constructors) = &mender.outcome.edges.constructors
        && constructors.list == list
    {
        return Some(constructors.entries.iter().map(|&(_, stays)| stays).collect());
    }
    let module = mender.module;
    let name = module.names.of(module.symbols[list].label);
    let is_used_list = USED_LISTS.iter().any(|used| used.as_bytes() == name);
    let array = module.symbols[list].value?;
    if !is_used_list || !mender.holds_removed(array) {
        return None;
    }
    let entries = module.constants.operands(array);
    Some(
        entries
            .iter()
            .map(|&entry| !mender.holds_removed(entry))
            .collect(),
    )
}

/// An initializer such as `[2 x ptr] [ptr @a, ptr @b]`.
struct WrittenArray {
    /// The `2`.
    length: Span,
    /// What follows the type.
    value: Span,
    elements: Vec<Span>,
}

/// `pieces` are those of a variable's definition.
fn find_array(pieces: &Pieces) -> Option<WrittenArray> {
    let is_constant = |(_, piece): &(Span, Piece)| matches!(piece, Piece::Constant { .. });
    let first_constant = pieces.iter().position(is_constant)?;
    let (initializer, _) = split_off_first(&pieces[first_constant..]);
    let (&(span, Piece::Constant { value_start, .. }), inside) = initializer.split_first()? else {
        return None;
    };
    let value = Span {
        start: Position(value_start),
        end: span.end,
    };
    let &(length, Piece::ArrayLength) = inside.first()? else {
        return None;
    };
    if length.end >= value.start {
        return None;
    }
    let children = outermost(inside).map(|child| child[0]);
    Some(WrittenArray {
        length,
        value,
        elements: children.filter(is_constant).map(|(span, _)| span).collect(),
    })
}
