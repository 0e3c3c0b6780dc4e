//! The part of the linker's marking that goes through the IR. lld sees relocations there, once the IR is compiled.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::MixedProgram;
use crate::base::Table;
use crate::liveness::{
    Collection, Edge, Group, GroupKind, ItemId, LinkerRoot, Program, Role, RootReason, Site, Status,
};
use crate::llvm::neutral::LlvmCollection;
use crate::native::Companion;

/// Why a symbol is marked.
#[derive(Clone, Copy)]
pub enum Mark {
    /// The linker's side says why.
    ByLinker,
    Root(RootReason),
    Through(Edge),
}

pub struct Marks {
    pub of: Table<ItemId, Option<Mark>>,
    pub order: Vec<ItemId>,
}

pub struct Marker<'a> {
    program: &'a MixedProgram,
    /// What link-time optimisation leaves.
    ir: &'a LlvmCollection,
    pub marks: Marks,
    /// How many of the marked symbols have had their edges followed.
    scanned: usize,
    /// The items of the linker's side that it has not been told of yet.
    reached: Vec<ItemId>,
    /// Roots only if no chain explains them better.
    late_roots: VecDeque<(ItemId, LinkerRoot)>,
    /// The callees of each shared slot, until a caller is marked.
    slots: Vec<Vec<ItemId>>,
    slots_of_callers: HashMap<ItemId, Vec<(usize, Site)>>,
}

impl<'a> Marker<'a> {
    pub fn new(
        program: &'a MixedProgram,
        ir: &'a LlvmCollection,
        late_roots: Vec<(ItemId, LinkerRoot)>,
    ) -> Self {
        let mut marker = Self {
            program,
            ir,
            marks: Marks {
                of: Table::filled(None, program.items.counts.symbols),
                order: Vec::new(),
            },
            scanned: 0,
            reached: Vec::new(),
            late_roots: late_roots.into(),
            slots: Vec::new(),
            slots_of_callers: HashMap::default(),
        };
        for group in virtual_slots(ir) {
            for (caller, site) in group.holders {
                marker
                    .slots_of_callers
                    .entry(caller)
                    .or_default()
                    .push((marker.slots.len(), site));
            }
            marker.slots.push(group.members);
        }
        marker
    }

    /// `holder` is a symbol of the IR.
    fn scan(&mut self, holder: ItemId) {
        let (program, ir) = (self.program, self.ir);
        if ir.status(holder) != Status::Alive {
            return;
        }
        ir.keeping_edges(holder, &mut |edge| self.follow(program.edge_of_ir(edge)));
        for edge in program.generated_edges(holder) {
            self.follow(edge);
        }
        for (slot, site) in self.slots_of_callers.remove(&holder).unwrap_or_default() {
            for callee in std::mem::take(&mut self.slots[slot]) {
                self.follow(program.edge_of_ir(Edge {
                    from: holder,
                    to: callee,
                    role: Role::Reference,
                    obstacle: None,
                    site,
                }));
            }
        }
    }

    fn follow(&mut self, edge: Edge) {
        self.mark(edge.to, Mark::Through(edge));
    }

    fn mark(&mut self, item: ItemId, mark: Mark) {
        if self.marks.of[item].is_some() || !self.program.is_compiled(item, self.ir) {
            return;
        }
        self.marks.of[item] = Some(mark);
        self.marks.order.push(item);
        if !matches!(mark, Mark::ByLinker) {
            self.reached.extend(self.program.items.in_native(item));
        }
    }
}

impl MixedProgram {
    /// False for a symbol of the IR that the pass has removed. A declaration needs no compiling.
    pub(super) fn is_compiled(&self, item: ItemId, ir: &LlvmCollection) -> bool {
        let is_declared = |item| self.native.declared_global(item).is_some();
        match self.ir_item(item) {
            Some(symbol) => {
                ir.status(symbol) == Status::Alive || self.items.in_native(item).is_some_and(is_declared)
            }
            None => true,
        }
    }
}

/// A comdat is also a group on the linker's side.
pub fn virtual_slots(ir: &LlvmCollection) -> impl Iterator<Item = Group> {
    ir.groups()
        .into_iter()
        .filter(|group| group.kind == GroupKind::VirtualSlot)
}

impl Companion for Marker<'_> {
    /// Those that are roots whatever the linker says. What is only visible is none.
    fn add_roots(&mut self) {
        for symbol in self.program.ir.counts().symbols() {
            if let Some(reason) = self
                .ir
                .root_reason(symbol)
                .filter(|&reason| reason != RootReason::Kept)
            {
                self.mark(self.program.items.of_ir(symbol), Mark::Root(reason));
            }
        }
    }

    fn enter(&mut self, item: ItemId) -> bool {
        self.program.items.of_native(item).is_some_and(|item| {
            self.mark(item, Mark::ByLinker);
            self.marks.of[item].is_some()
        })
    }

    fn advance(&mut self) -> bool {
        let level = self.scanned..self.marks.order.len();
        self.scanned = level.end;
        for index in level.clone() {
            if let Some(holder) = self.program.items.in_ir(self.marks.order[index]) {
                self.scan(holder);
            }
        }
        !level.is_empty()
    }

    fn add_late_root(&mut self) -> bool {
        let Some((item, reason)) = self.late_roots.pop_front() else {
            return false;
        };
        self.mark(item, Mark::Root(RootReason::Linker(reason)));
        true
    }

    fn take_reached(&mut self) -> Vec<ItemId> {
        std::mem::take(&mut self.reached)
    }
}
