//! An outcome as a [`Collection`].
//!
//! The first number of an edge's [`Site`] is, by the edge's role, a `ReferenceId`, a `TypeUseId` or the index of
//! a field.

use super::collect::{Cause, Event, Mark, Outcome, TypeMark};
use super::program::Definition;
use super::tree::{DeclId, Part, ReferenceId, TypeId, TypeUseId};
use crate::base::Position;
use crate::diagnostic::Result;
use crate::liveness::{
    self, Collection, Edge, ItemId, NoRootReason, Obstacle, Place, Program, Role, RootReason, Site, Size,
    Status,
};

impl Collection for Outcome {
    fn status(&self, item: ItemId) -> Status {
        match self.tree().definition(item) {
            Definition::Decl(decl) if self.is_alive(decl) => Status::Alive,
            Definition::Decl(_) => Status::Removed,
            Definition::Type(ty) if self.type_marks[ty].is_some() => Status::Retained,
            Definition::Type(_) => Status::Dropped,
        }
    }

    fn root_reason(&self, symbol: ItemId) -> Option<RootReason> {
        match self.marks[self.tree().as_decl(symbol)?]? {
            Mark::Root(reason) => Some(reason),
            Mark::Through(_) => None,
        }
    }

    fn no_root_reason(&self, _symbol: ItemId) -> NoRootReason {
        NoRootReason::NotDeclared
    }

    fn first_edge(&self, item: ItemId) -> Option<Edge> {
        match self.tree().definition(item) {
            Definition::Decl(decl) => match self.marks[decl]? {
                Mark::Root(_) => None,
                Mark::Through(reference) => Some(self.reference_edge(reference)),
            },
            Definition::Type(ty) => Some(match self.type_marks[ty]? {
                TypeMark::Used(type_use) => self.type_use_edge(type_use),
                TypeMark::Field { holder, index } => self.field_edge(holder, index),
            }),
        }
    }

    /// A named Decl may be alive only behind a freed one, which has no first edge.
    fn first_edges_are_shortest(&self) -> bool {
        false
    }

    /// A freed Decl has them too, since the named Decls that it refers to stay alive.
    fn keeping_edges(&self, symbol: ItemId, visit: &mut dyn FnMut(Edge)) {
        let Some(decl) = self.tree().as_decl(symbol) else {
            return;
        };
        for reference in self.graph.uncut(decl) {
            visit(self.reference_edge(reference));
        }
    }

    fn refers_to(&self, holder: ItemId, target: ItemId) -> bool {
        let Some(decl) = self.tree().as_decl(holder) else {
            return false;
        };
        let mut references = self.tree().references_of(decl);
        references.any(|reference| self.reference_edge(reference).to == target)
    }

    fn value_count(&self, item: ItemId) -> Option<usize> {
        let decl = self.tree().as_decl(item)?;
        Some(self.tree().decls[decl].values.range().len())
    }

    fn value(&self, item: ItemId, index: usize) -> Option<crate::liveness::Value<'_>> {
        super::listing::value_at(self, self.tree().as_decl(item)?, index)
    }

    /// Alive holders come first, so that a reader meets them first among an item's referrers.
    fn all_edges(&self, visit: &mut dyn FnMut(Edge)) -> Result<()> {
        let tree = self.tree();
        let alive = tree.decls.ids().filter(|&decl| self.is_alive(decl));
        let freed = tree.decls.ids().filter(|&decl| !self.is_alive(decl));
        for decl in alive.chain(freed) {
            for reference in tree.references_of(decl) {
                visit(self.reference_edge(reference));
            }
            for type_use in tree.type_uses_of(decl) {
                visit(self.type_use_edge(type_use));
            }
        }
        for (holder, ty) in tree.types.entries() {
            for index in 0..ty.field_types.len() {
                visit(self.field_edge(holder, index));
            }
        }
        Ok(())
    }

    fn place(&self, edge: Edge) -> Place {
        let tree = self.tree();
        let Some(reference) = reference_of(edge) else {
            return field_of(edge).map_or(Place::Part(liveness::Part::DeclType), Place::Field);
        };
        let value = tree.references[reference].value;
        let part = match tree.values[value].part {
            Part::Val => liveness::Part::DeclValue,
            Part::Init => liveness::Part::DeclInit,
            Part::Body => liveness::Part::DeclBody,
        };
        Place::Value {
            part,
            tag: tree.tag(value).to_owned(),
            path: tree.path(value),
        }
    }

    fn position(&self, edge: Edge) -> Position {
        let tree = self.tree();
        match edge.role {
            Role::Reference => tree.references[ReferenceId(edge.site.0)].at,
            Role::TypeUse => tree.type_uses[TypeUseId(edge.site.0)].at,
            _ => tree.item(edge.from).span.start,
        }
    }

    fn size(&self, _symbol: ItemId) -> Size {
        Size {
            symbols: 1,
            ..Size::default()
        }
    }

    fn events(&self) -> Vec<liveness::Event> {
        self.events
            .iter()
            .map(|&event| self.neutral_event(event))
            .collect()
    }
}

/// The index of the field that an edge stands for, if it is between types.
pub fn field_of(edge: Edge) -> Option<u32> {
    (edge.role == Role::Field).then_some(edge.site.0)
}

/// The reference that an edge stands for, unless it leads to a type.
pub fn reference_of(edge: Edge) -> Option<ReferenceId> {
    (edge.role == Role::Reference).then_some(ReferenceId(edge.site.0))
}

impl Outcome {
    pub(super) fn reference_edge(&self, id: ReferenceId) -> Edge {
        let reference = self.tree().references[id];
        let obstacle = if self.graph.is_cut(id) {
            Some(Obstacle::Cut)
        } else {
            self.dangling.get(&id).copied().map(Obstacle::FreedTooEarly)
        };
        Edge {
            from: reference.from.item(),
            to: reference.to.item(),
            role: Role::Reference,
            obstacle,
            site: Site(id.0, 0),
        }
    }

    fn type_use_edge(&self, id: TypeUseId) -> Edge {
        let type_use = self.tree().type_uses[id];
        Edge {
            from: type_use.from.item(),
            to: self.tree().type_item(type_use.to),
            role: Role::TypeUse,
            obstacle: None,
            site: Site(id.0, 0),
        }
    }

    fn field_edge(&self, holder: TypeId, index: usize) -> Edge {
        let tree = self.tree();
        let field_type = tree.types[holder].field_types[index];
        Edge {
            from: tree.type_item(holder),
            to: tree.type_item(field_type.ty),
            role: Role::Field,
            obstacle: None,
            site: Site(field_type.field, 0),
        }
    }

    fn neutral_event(&self, event: Event) -> liveness::Event {
        match event {
            Event::AliveFromStart(decl) => self.start_event(decl),
            Event::Marked(reference, Cause::LookAhead) => {
                liveness::Event::MarkedByLookAhead(self.reference_edge(reference))
            }
            Event::Marked(reference, Cause::Lowering) => {
                liveness::Event::MarkedByLowering(self.reference_edge(reference))
            }
            Event::Lowered(decl) => liveness::Event::Lowered(decl.item()),
            Event::Freed(decl) => liveness::Event::Freed(decl.item()),
            Event::Dangled(reference) => liveness::Event::Dangled(self.reference_edge(reference)),
        }
    }

    fn start_event(&self, decl: DeclId) -> liveness::Event {
        match self.first_edge(decl.item()) {
            Some(edge) => liveness::Event::Marked(edge),
            None => liveness::Event::Rooted(decl.item()),
        }
    }
}
