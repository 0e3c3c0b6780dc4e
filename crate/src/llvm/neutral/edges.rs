//! Between LLVM's edges and those of `liveness`.

use super::{LlvmCollection, item_id, owner, symbol_id};
use crate::liveness::{Edge, Obstacle, Role, Site};
use crate::llvm::collect::{Passage, SlotId, TypeMark, UseKind, hiding_rule};
use crate::llvm::edges::{Hop, Owner, Subject, Via, is_binding};
use crate::llvm::ir::{ComdatId, NodeId, ReferenceId, StructId};
use crate::rules::Rule;

// What the first number of a reference's `Site` is, by its second.
const REFERENCE: u32 = 0;
const VIRTUAL_CALL: u32 = 1;
const REPLACEMENT: u32 = 2;
const SHARED_SLOT: u32 = 3;

/// The site of the edges from a caller to all the functions in a slot.
pub fn shared_slot_site(slot: SlotId) -> Site {
    Site(slot.0, SHARED_SLOT)
}

pub fn comdat_site(comdat: ComdatId) -> Site {
    Site(comdat.0, 0)
}

impl LlvmCollection {
    #[inline]
    pub fn edge(&self, hop: Hop) -> Edge {
        let (role, site) = match hop.via {
            Via::Use(UseKind::Reference(id), _) => (Role::Reference, Site(id.0, REFERENCE)),
            Via::Use(UseKind::VirtualCall(call), _) => (Role::Reference, Site(call, VIRTUAL_CALL)),
            Via::Use(UseKind::Replacement(id), _) => (Role::Reference, Site(id.0, REPLACEMENT)),
            Via::Use(UseKind::Comdat(comdat), _) => (Role::Group, comdat_site(comdat)),
            Via::Field(index) => (Role::Field, Site(index, 0)),
            Via::Mention { reference, node } => {
                let site = Site(reference.0, node.map_or(0, |node| node.0 + 1));
                match hop.to {
                    Subject::Symbol(_) => (Role::Metadata, site),
                    Subject::Type(_) => (Role::TypeUse, site),
                }
            }
        };
        Edge {
            from: item_id(&self.module, hop.from),
            to: item_id(&self.module, hop.to),
            role,
            obstacle: self.obstacle(hop),
            site,
        }
    }

    pub fn hop(&self, edge: Edge) -> Hop {
        let Site(first, second) = edge.site;
        let via = match edge.role {
            Role::Reference => Via::Use(self.use_kind(edge), passage(edge.obstacle)),
            Role::Group | Role::Implied => Via::Use(UseKind::Comdat(ComdatId(first)), Passage::Followed),
            Role::Field => Via::Field(first),
            Role::Metadata | Role::TypeUse => Via::Mention {
                reference: ReferenceId(first),
                node: second.checked_sub(1).map(NodeId),
            },
        };
        Hop {
            from: owner(&self.module, edge.from),
            to: owner(&self.module, edge.to)
                .subject()
                .expect("no edge leads to an anchor"),
            via,
        }
    }

    fn use_kind(&self, edge: Edge) -> UseKind {
        match edge.site {
            Site(id, REFERENCE) => UseKind::Reference(ReferenceId(id)),
            Site(id, REPLACEMENT) => UseKind::Replacement(ReferenceId(id)),
            Site(call, VIRTUAL_CALL) => UseKind::VirtualCall(call),
            Site(slot, _) => {
                let entries = &self.outcome.edges.vtables.slots()[SlotId(slot)].entries;
                let entry = entries.iter().find(|entry| entry.callee == symbol_id(edge.to));
                UseKind::VirtualCall(entry.expect("a slot's members are its callees").call)
            }
        }
    }

    #[inline]
    fn obstacle(&self, hop: Hop) -> Option<Obstacle> {
        match (hop.via, hop.to) {
            (Via::Use(_, passage), _) => obstacle_of_use(passage),
            (Via::Field(_), _) => None,
            (Via::Mention { reference, .. }, Subject::Type(ty)) => {
                self.obstacle_of_type_use(hop.from, reference, ty)
            }
            (Via::Mention { reference, .. }, _) if is_binding(&self.module, reference) => {
                Some(Obstacle::BindingMetadata)
            }
            (Via::Mention { .. }, _) => Some(Obstacle::Metadata),
        }
    }

    fn obstacle_of_type_use(&self, holder: Owner, reference: ReferenceId, ty: StructId) -> Option<Obstacle> {
        let module = &*self.module;
        if let Some(rule) = hiding_rule(module, self.outcome.edges.rules, &module.references[reference]) {
            return Some(Obstacle::NotSearched(rule));
        }
        let is_searched = holder.symbol().is_none_or(|holder| self.outcome.is_alive(holder));
        let is_found = matches!(self.type_mark(ty), TypeMark::Retained(_));
        (is_searched && !is_found).then_some(Obstacle::ConstantDestroyed)
    }
}

#[inline]
fn obstacle_of_use(passage: Passage) -> Option<Obstacle> {
    Some(match passage {
        Passage::Followed => return None,
        Passage::Cut => Obstacle::Cut,
        Passage::RuleOff(rule) => Obstacle::RuleOff(rule),
        Passage::Weak(rule) => Obstacle::BlockAddress(rule),
        Passage::Erased(rule @ Rule::Vfe) => Obstacle::VirtualSlot(rule),
        Passage::Erased(rule @ Rule::EmptyCtors) => Obstacle::EmptyConstructor(rule),
        Passage::Erased(rule @ Rule::GlobalOptNeverLoaded) => Obstacle::NeverLoaded(rule),
        Passage::Erased(rule @ Rule::GlobalOptNeverStored) => Obstacle::NeverStored(rule),
        Passage::Erased(rule @ Rule::GlobalOptAliases) => Obstacle::AliasResolved(rule),
        Passage::Erased(rule) => Obstacle::ErasedByReader(rule),
    })
}

fn passage(obstacle: Option<Obstacle>) -> Passage {
    match obstacle {
        None => Passage::Followed,
        Some(Obstacle::RuleOff(rule)) => Passage::RuleOff(rule),
        Some(Obstacle::BlockAddress(rule)) => Passage::Weak(rule),
        Some(other) => other.rule().map_or(Passage::Cut, Passage::Erased),
    }
}
