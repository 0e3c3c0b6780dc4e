//! A value tree's own text, without its freed Decls and dropped types.

use super::collect::Outcome;
use super::read::skip_comments;
use crate::base::Span;
use crate::base::edit::{Edit, Pruned, without_elements};
use crate::diagnostic::{Error, Result, ValueTreeProblem};

pub fn prune(outcome: &Outcome) -> Result<Pruned> {
    check_references(outcome)?;
    let tree = outcome.tree();
    let text = &tree.source.bytes;
    let decls: Vec<_> = tree
        .decls
        .entries()
        .map(|(id, decl)| (decl.span, outcome.is_alive(id)))
        .collect();
    let types: Vec<_> = tree
        .types
        .entries()
        .map(|(id, ty)| (ty.span, outcome.type_marks[id].is_some()))
        .collect();
    let mut edits = shorten_list(text, &decls);
    edits.extend(shorten_list(text, &types));
    Ok(Pruned::new(text, edits))
}

/// A reference that dangles or is cut would name a Decl that the pruned tree does not have.
fn check_references(outcome: &Outcome) -> Result<()> {
    let tree = outcome.tree();
    for reference in tree.references.iter() {
        if outcome.is_alive(reference.from) && !outcome.is_alive(reference.to) {
            let problem = ValueTreeProblem::StillReferenced {
                holder: tree.decls[reference.from].name.clone(),
                freed: tree.decls[reference.to].name.clone(),
            };
            return Err(Error::at(reference.at.0 as usize, problem));
        }
    }
    Ok(())
}

/// Each element comes with whether it stays.
fn shorten_list(text: &[u8], elements: &[(Span, bool)]) -> Vec<Edit> {
    let mut edits = without_elements(elements);
    // A comma may follow the last element, but cannot stand alone.
    let becomes_empty = elements.iter().all(|&(_, stays)| !stays);
    if becomes_empty && let Some(last) = edits.last_mut() {
        let rest = skip_comments(&text[last.range.end..]);
        if let Some(after_comma) = rest.strip_prefix(b",") {
            last.range.end = text.len() - after_comma.len();
        }
    }
    edits
}
