//! The events of a collection in order: first those of the symbols, then those of the types.

use crate::base::{Groups, Id};
use crate::liveness::{Edge, Event, ItemId, Liveness, Status, TypeDecision};

pub struct Timeline {
    pub events: Vec<Event>,
    /// For each symbol and type, the index of the event that decides its status.
    decided_at: Vec<Option<u32>>,
}

impl Timeline {
    pub(super) fn new(liveness: &Liveness) -> Self {
        let counts = liveness.program().counts();
        let mut timeline = Self {
            events: liveness.collection().events(),
            decided_at: vec![None; counts.reported().len()],
        };
        for index in 0..timeline.events.len() {
            timeline.note_decision(index);
        }
        timeline.add_linked_types(liveness);
        timeline.add_found_types(liveness);
        for ty in counts.types() {
            if liveness.status(ty) == Status::Dropped {
                timeline.add(Event::TypeDropped(ty));
            }
        }
        timeline
    }

    /// The index of the event that marks or deletes a symbol, or gives a type its status.
    pub fn decided_at(&self, item: ItemId) -> Option<usize> {
        let index = (*self.decided_at.get(item.index())?)?;
        Some(index as usize)
    }

    fn add(&mut self, event: Event) {
        self.events.push(event);
        self.note_decision(self.events.len() - 1);
    }

    fn note_decision(&mut self, index: usize) {
        let event = self.events[index];
        if event.is_decisive() {
            self.decided_at[event.item().index()] = Some(index as u32);
        }
    }

    fn add_linked_types(&mut self, liveness: &Liveness) {
        let program = liveness.program();
        for ty in program.counts().types() {
            let decision = program.type_linking(ty).and_then(|linking| linking.decision);
            if liveness.status(ty) == Status::Merged {
                self.add(Event::TypeMerged(ty));
            } else if matches!(decision, Some(TypeDecision::KeptApart { .. })) {
                self.add(Event::TypeKeptApart(ty));
            }
        }
    }

    /// Holder by holder, in the order in which those were marked, and each type before its fields.
    fn add_found_types(&mut self, liveness: &Liveness) {
        let counts = liveness.program().counts();
        let first_edges = counts
            .types()
            .filter_map(|ty| liveness.collection().first_edge(ty));
        let pairs: Vec<(ItemId, Edge)> = first_edges.map(|edge| (edge.from, edge)).collect();
        let mut holders: Vec<ItemId> = pairs.iter().map(|&(holder, _)| holder).collect();
        holders.retain(|&holder| !counts.is_type(holder));
        holders.sort_unstable_by_key(|&holder| (self.decided_at(holder).unwrap_or(usize::MAX), holder));
        holders.dedup();

        let by_holder = Groups::new(counts.total(), pairs);
        let mut pending: Vec<Edge> = Vec::new();
        for holder in holders {
            pending.extend(by_holder.get(holder).iter().rev());
            while let Some(edge) = pending.pop() {
                if liveness.is_lost(edge.to) {
                    self.add(Event::TypeLost(edge));
                } else {
                    self.add(Event::TypeFound(edge));
                }
                pending.extend(by_holder.get(edge.to).iter().rev());
            }
        }
    }
}
