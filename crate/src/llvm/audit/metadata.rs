//! Metadata of survivors that points at something removed.

use foldhash::HashSet;

use super::{at_edge, live_references};
use crate::liveness::{Collection, Edge, Finding, FindingKind};
use crate::llvm::edges::{BINDING_ATTACHMENTS, Hop, Part, Parts, Subject, is_binding};
use crate::llvm::ir::{Operand, RefKind, Target};
use crate::llvm::neutral::{LlvmCollection, item_of, owner};

/// Zig's ordinary output has hundreds of anonymous constants that only debug values use.
const MOST_DEBUG_NOTES: usize = 5;

pub fn binding_attachments(collection: &LlvmCollection) -> Vec<Finding> {
    let module = &*collection.module;
    let mut findings = Vec::new();
    let has_such_kind = BINDING_ATTACHMENTS
        .iter()
        .any(|kind| module.names.find(kind.as_bytes()).is_some());
    if !has_such_kind || !module.metadata.holds_global() {
        return findings;
    }
    let mut parts = Parts::new(module);
    for (holder, id, reference) in live_references(collection) {
        if is_binding(module, id)
            && let Target::Node(node) = reference.target()
            && let Some(&Operand::Constant(constant)) = module.metadata.operands(node).first()
            && let Some(removed) = parts
                .start(Part::Constant(constant))
                .find(|&part| is_removed_symbol(collection, part))
        {
            let edge = collection.edge(Hop::mention(holder.into(), removed, id, None));
            findings.push(at_edge(
                collection,
                edge,
                FindingKind::DanglingAttachment { edge },
            ));
        }
    }
    findings
}

pub fn lost_debug_values(collection: &LlvmCollection) -> Vec<Finding> {
    let module = &*collection.module;
    let mut edges = debug_values_of_removed_symbols(collection);
    // Symbols that have a name in the source are listed first.
    edges.sort_by_cached_key(|&edge| {
        let is_generated = item_of(module, owner(module, edge.to)).has_generated_name();
        (is_generated, collection.position(edge))
    });
    let unlisted = edges.len().saturating_sub(MOST_DEBUG_NOTES);
    edges.truncate(MOST_DEBUG_NOTES);
    let last = edges
        .iter()
        .copied()
        .max_by_key(|&edge| collection.position(edge));

    let mut findings = Vec::new();
    for edge in edges {
        let unlisted = if Some(edge) == last { unlisted } else { 0 };
        findings.push(at_edge(
            collection,
            edge,
            FindingKind::DebugValueLost { edge, unlisted },
        ));
    }
    findings
}

/// The first for each symbol.
fn debug_values_of_removed_symbols(collection: &LlvmCollection) -> Vec<Edge> {
    let mut edges = Vec::new();
    if collection.outcome.edges.debug_info_stripped {
        return edges;
    }
    let mut parts = Parts::new(&collection.module);
    let mut seen = HashSet::default();
    for (holder, id, reference) in live_references(collection) {
        let (RefKind::DebugValue | RefKind::ArgList, Target::Constant(constant)) =
            (reference.kind, reference.target())
        else {
            continue;
        };
        for part in parts.start(Part::Constant(constant)) {
            if is_removed_symbol(collection, part) && seen.insert(part) {
                edges.push(collection.edge(Hop::mention(holder.into(), part, id, None)));
            }
        }
    }
    edges
}

fn is_removed_symbol(collection: &LlvmCollection, subject: Subject) -> bool {
    subject
        .symbol()
        .is_some_and(|symbol| !collection.outcome.is_alive(symbol))
}
