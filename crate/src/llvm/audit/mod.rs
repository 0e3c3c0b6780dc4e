//! The audit: what a survivor still needs, although the collector dropped it.
//!
//! Every report runs it, so each check first rules itself out cheaply, and none reads a dead body.

mod assembler;
mod bounds;
mod dangling;
mod libcalls;
mod metadata;
mod sections;
mod vtables;

use super::ir::{Flags, Linkage, Reference, ReferenceId, SymbolId};
use super::neutral::LlvmCollection;
use crate::liveness::{Collection, Edge, Finding, FindingKind};

/// Each check, in the order in which findings at one position are listed.
const CHECKS: [fn(&LlvmCollection) -> Vec<Finding>; 9] = [
    dangling::lost_types,
    dangling::unfollowed_references,
    metadata::binding_attachments,
    metadata::lost_debug_values,
    assembler::names_in_assembler,
    libcalls::removed_libcalls,
    bounds::removed_between_bounds,
    sections::weakly_used_sections,
    vtables::loads_of_emptied_slots,
];

pub fn audit(collection: &LlvmCollection) -> Vec<Finding> {
    CHECKS.iter().flat_map(|check| check(collection)).collect()
}

fn at_edge(collection: &LlvmCollection, edge: Edge, kind: FindingKind) -> Finding {
    Finding::at(collection.position(edge), kind)
}

fn survivors(collection: &LlvmCollection) -> impl Iterator<Item = SymbolId> {
    collection
        .module
        .symbols
        .ids()
        .filter(|&symbol| collection.outcome.is_alive(symbol))
}

/// Each reference of a survivor, after its holder.
fn live_references(collection: &LlvmCollection) -> impl Iterator<Item = (SymbolId, ReferenceId, &Reference)> {
    survivors(collection).flat_map(|holder| {
        let references = collection.module.references_of(holder);
        references.map(move |(id, reference)| (holder, id, reference))
    })
}

/// The removed definitions that would have been in the object file, had they survived.
fn removed_definitions(collection: &LlvmCollection) -> impl Iterator<Item = SymbolId> {
    collection.module.symbols.ids().filter(|&id| {
        let symbol = &collection.module.symbols[id];
        !collection.outcome.is_alive(id)
            && !symbol.flags.intersects(Flags::DECLARATION | Flags::UNLINKED)
            && symbol.linkage != Linkage::AvailableExternally
    })
}
