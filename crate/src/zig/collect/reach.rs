//! What the roots reach through any reference at all, as Zig's lazy analysis does.

use std::collections::VecDeque;

use super::Graph;
use crate::base::Table;
use crate::liveness::RootReason;
use crate::zig::tree::{DeclId, ReferenceId};

/// How the search first came to a Decl.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Root(RootReason),
    Through(ReferenceId),
}

/// The Decls in breadth-first order. The search leaves one that is not `preferred` only when it has no other way on.
pub fn reach(
    graph: &Graph,
    roots: &[(DeclId, RootReason)],
    preferred: impl Fn(DeclId) -> bool,
) -> Vec<(DeclId, Mark)> {
    let tree = &graph.tree;
    let mut reached = Vec::new();
    let mut is_reached = Table::filled(false, tree.decls.len());
    let mut arrivals: VecDeque<_> = roots
        .iter()
        .map(|&(decl, reason)| (decl, Mark::Root(reason)))
        .collect();
    let mut postponed = VecDeque::new();
    while let Some((decl, mark)) = arrivals.pop_front().or_else(|| postponed.pop_front()) {
        if is_reached[decl] {
            continue;
        }
        is_reached[decl] = true;
        reached.push((decl, mark));
        let queue = if preferred(decl) {
            &mut arrivals
        } else {
            &mut postponed
        };
        for reference in graph.uncut(decl) {
            queue.push_back((tree.references[reference].to, Mark::Through(reference)));
        }
    }
    reached
}
