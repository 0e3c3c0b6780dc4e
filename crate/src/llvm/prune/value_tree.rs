//! A value tree without its removed Decls and dropped types.

use crate::base::Span;
use crate::base::edit::{Edit, Pruned, without_elements};
use crate::diagnostic::{Error, Result};
use crate::llvm::collect::{Outcome, TypeMark};
use crate::llvm::ir::{Module, Target};

pub fn value_tree(graph: &Module, outcome: &Outcome) -> Result<Pruned> {
    for holder in graph.symbols.ids().filter(|&decl| outcome.is_alive(decl)) {
        for (_, reference) in graph.references_of(holder) {
            if let Target::Symbol(freed) = reference.target()
                && !outcome.is_alive(freed)
            {
                let (holder, freed) = (graph.symbol_name(holder), graph.symbol_name(freed));
                let error = Error::at(
                    reference.at.0 as usize,
                    format!("{holder} stays, but {freed} is freed"),
                );
                return Err(
                    error.with_help("No value tree can say that. Switch the rule back on, or undo the cut.")
                );
            }
        }
    }
    let text = &graph.sources[0].bytes;
    let decls = graph
        .symbols
        .entries()
        .map(|(id, decl)| (decl.span, outcome.is_alive(id)))
        .collect();
    let types = graph
        .types
        .structs
        .iter()
        .map(|ty| (ty.span, outcome.types[ty.ty] != TypeMark::Dropped))
        .collect();
    let edits = [decls, types]
        .into_iter()
        .flat_map(|list| shorten(text, list))
        .collect();
    Ok(Pruned::new(text, edits))
}

fn shorten(text: &[u8], mut list: Vec<(Span, bool)>) -> Vec<Edit> {
    list.sort_by_key(|(span, _)| span.start);
    let mut edits = without_elements(&list);
    // A comma may follow the last element, but cannot stand alone.
    if let Some(last) = edits.last_mut().filter(|_| list.iter().all(|&(_, stays)| !stays)) {
        let rest = text[last.range.end..].trim_ascii_start();
        if rest.starts_with(b",") {
            last.range.end = text.len() - rest.len() + 1;
        }
    }
    edits
}
