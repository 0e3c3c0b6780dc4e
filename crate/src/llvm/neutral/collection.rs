//! An outcome as a `Collection`.

use std::sync::{Arc, Mutex, OnceLock};

use foldhash::{HashMap, HashSet};

use super::edges::{comdat_site, shared_slot_site};
use super::{all_edges, owner, places, symbol_id, symbol_item};
use crate::base::Position;
use crate::diagnostic::{InputFinding, Result};
use crate::liveness::{
    Collection, Edge, Event, Frame, Group, GroupKind, ItemId, NoRootReason, Place, RootReason, Size, Status,
    TypeReason,
};
use crate::llvm::collect::{self, Mark, Outcome, Passage, Preserved, Settings, SlotId, Spared, TypeMark};
use crate::llvm::edges::{Hop, Slots, Subject, found_through};
use crate::llvm::ir::{Layout, Linkage, Module, StructId, SymbolId, SymbolKind};
use crate::rules::Rule;

/// A virtual slot with more pairs of caller and callee than this becomes a group, so that edges do not grow
/// with the square of the input.
const MOST_EDGES_OF_A_SLOT: usize = 10_000;

pub struct LlvmCollection {
    pub module: Arc<Module>,
    pub settings: Settings,
    pub outcome: Outcome,
    /// The callers that have a cut. Those get an edge to each callee even in a shared slot.
    cut_holders: HashSet<SymbolId>,
    layout: OnceLock<Layout>,
    /// Of the large initializers, which an answer can come back to for every element.
    pub(super) initializers: Mutex<HashMap<SymbolId, Slots>>,
}

impl LlvmCollection {
    /// Reads the function bodies that the result depends on, which is why it can fail.
    pub fn new(module: Arc<Module>, settings: Settings) -> Result<Self> {
        Ok(Self {
            outcome: collect::collect(&module, &settings)?,
            cut_holders: settings.cuts.iter().map(|&(from, _)| from).collect(),
            module,
            settings,
            layout: OnceLock::new(),
            initializers: Mutex::default(),
        })
    }

    /// What the readers and the linker noticed.
    pub fn input_findings(&self) -> Vec<InputFinding> {
        let in_bodies = self
            .module
            .body_findings(|function| self.outcome.is_alive(function));
        [self.module.findings.clone(), in_bodies].concat()
    }

    pub fn layout(&self) -> &Layout {
        let from_triple = self.settings.rules.has(Rule::LayoutFromTriple);
        self.layout.get_or_init(|| Layout::new(&self.module, from_triple))
    }

    #[inline]
    pub fn type_mark(&self, ty: StructId) -> TypeMark {
        self.outcome.types[self.module.types.structs[ty].ty]
    }

    /// Visits a symbol's references and virtual calls, but not those through a shared slot.
    pub(super) fn visit_uses(&self, holder: SymbolId, visit: &mut dyn FnMut(Edge)) {
        let uses = &self.outcome.edges;
        for (edge, passage) in uses.direct(&self.module, holder) {
            visit(self.edge(Hop::new(edge, passage)));
        }
        for slot in uses.vtables.slots_loaded_by(holder) {
            if self.is_shared(slot) && !self.cut_holders.contains(&holder) {
                continue;
            }
            for entry in &uses.vtables.slots()[slot].entries {
                let passage = if uses.is_cut(holder, entry.callee) {
                    Passage::Cut
                } else {
                    Passage::Followed
                };
                visit(self.edge(Hop::new(entry.called_by(holder), passage)));
            }
        }
    }

    fn is_shared(&self, slot: SlotId) -> bool {
        let slot = &self.outcome.edges.vtables.slots()[slot];
        slot.loads.len() > 1 && slot.loads.len().saturating_mul(slot.entries.len()) > MOST_EDGES_OF_A_SLOT
    }

    fn shared_slot(&self, id: SlotId) -> Group {
        let slot = &self.outcome.edges.vtables.slots()[id];
        let callers = slot.loads.iter().map(|load| load.caller);
        let callers = callers.filter(|caller| !self.cut_holders.contains(caller));
        let mut members: Vec<ItemId> = slot
            .entries
            .iter()
            .map(|entry| symbol_item(entry.callee))
            .collect();
        members.sort_unstable();
        members.dedup();
        Group {
            kind: GroupKind::VirtualSlot,
            name: Vec::new(),
            holders: callers
                .map(|caller| (symbol_item(caller), shared_slot_site(id)))
                .collect(),
            members,
        }
    }

    fn subject(&self, item: ItemId) -> Option<Subject> {
        owner(&self.module, item).subject()
    }
}

impl Collection for LlvmCollection {
    fn status(&self, item: ItemId) -> Status {
        match self.subject(item) {
            Some(Subject::Symbol(symbol)) if !self.outcome.is_alive(symbol) => Status::Removed,
            Some(Subject::Symbol(_)) | None => Status::Alive,
            Some(Subject::Type(ty)) => match self.type_mark(ty) {
                TypeMark::Retained(_) => Status::Retained,
                TypeMark::Lost(..) => Status::Lost,
                TypeMark::Dropped => Status::Dropped,
                TypeMark::Merged(_) => Status::Merged,
            },
        }
    }

    fn root_reason(&self, symbol: ItemId) -> Option<RootReason> {
        let id = symbol_id(symbol);
        Some(match self.outcome.marks[id] {
            Mark::Marked(_) | Mark::Removed => return None,
            Mark::Root(_) if self.module.symbols[id].linkage == Linkage::Appending => RootReason::Appending,
            Mark::Root(reason) => root_reason(reason),
            Mark::Spared(Spared::Cycle) => RootReason::SparedCycle,
            Mark::Spared(Spared::Comdat) => RootReason::SparedComdat,
            Mark::Spared(Spared::Ifunc) => RootReason::SparedIfunc,
        })
    }

    fn no_root_reason(&self, symbol: ItemId) -> NoRootReason {
        let id = symbol_id(symbol);
        let symbol = &self.module.symbols[id];
        if symbol.is_declaration() {
            NoRootReason::OnlyDeclared
        } else if self.outcome.internalized[id] && !symbol.linkage.is_discardable() {
            NoRootReason::Internalized
        } else {
            NoRootReason::Linkage
        }
    }

    fn type_reason(&self, ty: ItemId) -> Option<TypeReason> {
        match self.type_mark(self.subject(ty)?.ty()?) {
            TypeMark::Retained(found) if found.left_behind && found.parent.is_none() => {
                Some(TypeReason::LeftBehind)
            }
            TypeMark::Lost(_, rule) => Some(TypeReason::NotSearched(rule)),
            _ => None,
        }
    }

    fn first_edge(&self, item: ItemId) -> Option<Edge> {
        let hop = match self.subject(item)? {
            Subject::Symbol(symbol) => match self.outcome.marks[symbol] {
                Mark::Marked(edge) => Hop::followed(edge),
                _ => return None,
            },
            Subject::Type(ty) => found_through(&self.module, &self.outcome, ty)?,
        };
        Some(self.edge(hop))
    }

    fn first_edges_are_shortest(&self) -> bool {
        true
    }

    fn keeping_edges(&self, symbol: ItemId, visit: &mut dyn FnMut(Edge)) {
        if !self.outcome.is_alive(symbol_id(symbol)) {
            return;
        }
        self.visit_uses(symbol_id(symbol), &mut |edge| {
            if edge.obstacle.is_none() {
                visit(edge);
            }
        });
    }

    fn refers_to(&self, holder: ItemId, target: ItemId) -> bool {
        let mut uses = self.outcome.edges.out_of(&self.module, symbol_id(holder));
        uses.any(|(edge, _)| edge.to == symbol_id(target))
    }

    fn all_edges(&self, visit: &mut dyn FnMut(Edge)) -> Result<()> {
        all_edges::visit_all(self, self.module.read_all_bodies()?, visit);
        Ok(())
    }

    fn groups(&self) -> Vec<Group> {
        let uses = &self.outcome.edges;
        let mut groups = Vec::new();
        for (id, comdat) in self.module.comdats.entries() {
            let members = uses.comdats.members(id);
            if members.len() < 2 {
                continue;
            }
            let members: Vec<ItemId> = members.iter().copied().map(symbol_item).collect();
            groups.push(Group {
                kind: GroupKind::Comdat,
                name: self.module.names.get(comdat.name).to_vec(),
                holders: members.iter().map(|&member| (member, comdat_site(id))).collect(),
                members,
            });
        }
        let shared_slots = uses.vtables.slots().ids().filter(|&slot| self.is_shared(slot));
        groups.extend(shared_slots.map(|slot| self.shared_slot(slot)));
        groups
    }

    fn place(&self, edge: Edge) -> Place {
        places::place(self, self.hop(edge))
    }

    fn position(&self, edge: Edge) -> Position {
        places::position(self, self.hop(edge))
    }

    fn frames(&self, edge: Edge) -> Vec<Frame> {
        let hop = self.hop(edge);
        let Some(holder) = hop.from.symbol() else {
            return Vec::new();
        };
        self.module
            .frames(holder, places::instruction_position(self, hop))
    }

    fn size(&self, symbol: ItemId) -> Size {
        let symbol = &self.module.symbols[symbol_id(symbol)];
        let mut size = Size {
            symbols: 1,
            ..Size::default()
        };
        match (symbol.kind, symbol.value_type) {
            _ if symbol.is_declaration() => {}
            (SymbolKind::Function, _) => {
                size.functions = 1;
                size.instructions = symbol.code().map_or(0, |code| code.instructions.into());
            }
            (SymbolKind::Variable, Some(ty)) => size.bytes = self.layout().size(ty).unwrap_or(0),
            _ => {}
        }
        size
    }

    fn events(&self) -> Vec<Event> {
        let mut events = Vec::with_capacity(self.outcome.events.len());
        for &event in &self.outcome.events {
            match event {
                collect::Event::Marked(symbol) => events.push(match self.first_edge(symbol_item(symbol)) {
                    Some(edge) => Event::Marked(edge),
                    None => Event::Rooted(symbol_item(symbol)),
                }),
                collect::Event::Freed(symbol) => events.push(Event::Swept(symbol_item(symbol))),
            }
        }
        events
    }
}

fn root_reason(reason: collect::RootReason) -> RootReason {
    match reason {
        collect::RootReason::Linkage => RootReason::Linkage,
        collect::RootReason::Naked => RootReason::Naked,
        collect::RootReason::Preserved(preserved) => match preserved {
            Preserved::Kept => RootReason::Kept,
            Preserved::DefinedElsewhere => RootReason::DefinedElsewhere,
            Preserved::DllExport => RootReason::DllExport,
            Preserved::ExternallyInitialized => RootReason::ExternallyInitialized,
            Preserved::Used => RootReason::Used,
            Preserved::SpecialName => RootReason::SpecialName,
            Preserved::Ifunc => RootReason::VisibleIfunc,
            Preserved::ComdatWith(member) => RootReason::ComdatWith(symbol_item(member)),
        },
    }
}
