//! `prune`: the user's own text without what was removed, and with what referred to it mended.

mod deletions;
mod lists;
mod mend;
mod undefined;
mod value_tree;

use foldhash::{HashMap, HashSet};

pub use value_tree::value_tree;

use crate::base::Span;
use crate::base::edit::{Edit, Pruned};
use crate::diagnostic::FindingCode;
use crate::diagnostic::{Error, Result};
use crate::llvm::collect::Outcome;
use crate::llvm::ir::{Label, Module, SymbolId};
use crate::llvm::text::trace::{Entity, Piece, Trace};
use mend::Mender;

type Pieces = [(Span, Piece)];

/// A top-level stretch of the text, as it will be if it stays.
struct Part {
    /// `None` for one that always stays, such as named metadata.
    defines: Option<Entity>,
    span: Span,
    edits: Vec<Edit>,
    /// The names that are left in it after the edits.
    names: Vec<(Span, Entity)>,
}

/// `trace` must come from the one source of `graph`.
pub fn module(graph: &Module, outcome: &Outcome, mut trace: Trace) -> Result<Pruned> {
    let incomplete = [FindingCode::IncompleteModule, FindingCode::AmbiguousName];
    if let Some(finding) = graph
        .findings
        .iter()
        .find(|finding| incomplete.contains(&finding.code()))
    {
        let words = crate::wording::diagnostics::input_finding(finding);
        let mut error = Error::new(format!("only a whole module can be pruned. {}", words.text))
            .with_help(words.help.unwrap_or_default());
        error.offset = finding.at.map(|at| at.0 as usize);
        return Err(error);
    }
    let text = &graph.sources[0].bytes;
    // Each piece now comes before its parts; of two with one span, the one that ended later is the whole.
    trace.reverse();
    trace.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));

    let mender = Mender::new(graph, outcome, &trace);
    let mut parts = Vec::new();
    let mut rest = trace.as_slice();
    while let Some(&(span, piece)) = rest.first() {
        let (pieces, after) = split_off_first(rest);
        let defines = if let Piece::Defines(entity) = piece {
            Some(entity)
        } else {
            None
        };
        parts.push(Part {
            defines,
            span,
            edits: Vec::new(),
            names: Vec::new(),
        });
        if let Some(part) = parts.last_mut().filter(|_| mender.may_stay(defines)) {
            mender.mend(part, pieces)?;
        }
        rest = after;
    }

    let needed = needed(&parts, &mender);
    let (kept, gone): (Vec<_>, Vec<_>) = parts
        .into_iter()
        .partition(|part| part.defines.is_none_or(|entity| needed.contains(&entity)));
    let mut edits = undefined::definitions(graph, &trace, &needed);
    edits.extend(renumber(graph, &kept));
    edits.extend(kept.into_iter().flat_map(|part| part.edits));
    edits.extend(deletions::delete_definitions(
        text,
        gone.iter().map(|part| part.span),
    ));
    Ok(Pruned::new(text, edits))
}

/// The first piece with its parts, and the pieces after them.
fn split_off_first(pieces: &Pieces) -> (&Pieces, &Pieces) {
    let end = pieces.first().map(|(span, _)| span.end);
    pieces.split_at(
        pieces
            .partition_point(|(span, _)| Some(span.start) < end)
            .max(1)
            .min(pieces.len()),
    )
}

/// What the survivors name, and so on from there. A lost type is named, so it keeps its definition.
fn needed(parts: &[Part], mender: &Mender) -> HashSet<Entity> {
    let definitions: HashMap<Entity, &Part> = parts
        .iter()
        .filter_map(|part| Some((part.defines?, part)))
        .collect();
    let is_root = |part: &&Part| match part.defines {
        Some(Entity::Symbol(symbol)) => mender.stays(symbol),
        other => other.is_none(),
    };
    let mut pending: Vec<&Part> = parts.iter().filter(is_root).collect();
    let mut needed: HashSet<Entity> = pending.iter().filter_map(|part| part.defines).collect();
    while let Some(part) = pending.pop() {
        let new = part.names.iter().filter(|&&(_, entity)| needed.insert(entity));
        pending.extend(new.filter_map(|(_, entity)| definitions.get(entity)));
    }
    needed
}

/// Unnamed globals must count up from `@0` without a gap.
fn renumber(graph: &Module, kept: &[Part]) -> Vec<Edit> {
    let numbered = kept.iter().filter_map(|part| match part.defines? {
        Entity::Symbol(symbol) if let Label::Numbered(number) = graph.symbols[symbol].label => {
            Some((symbol, number))
        }
        _ => None,
    });
    let changed = numbered.zip(0..).filter(|&((_, old), new)| old != new);
    let numbers: HashMap<SymbolId, u32> = changed.map(|((symbol, _), new)| (symbol, new)).collect();
    let rename = |&(span, entity): &(Span, Entity)| match entity {
        Entity::Symbol(symbol) => Some(Edit::new(span.range(), format!("@{}", numbers.get(&symbol)?))),
        _ => None,
    };
    kept.iter()
        .flat_map(|part| &part.names)
        .filter_map(rename)
        .collect()
}
