//! Marking: breadth first from the roots, keeping the edge that reached each symbol.
//!
//! Mirrors `GlobalDCEPass::MarkLive` and the work list of `run` in LLVM's GlobalDCE.cpp.

use foldhash::HashMap;

use super::vtables::{SlotEntry, SlotId};
use super::{Mark, Passage, Use, UseKind, Uses};
use crate::base::Table;
use crate::diagnostic::Result;
use crate::llvm::ir::{ComdatId, Module, SymbolId};

pub(super) struct Marker {
    pub marks: Table<SymbolId, Mark>,
    /// Whether `mark` has queued a symbol. Unlike `marks`, this fits in the processor's cache.
    is_queued: Table<SymbolId, bool>,
    /// The marked symbols in order. Those from `scanned` on are the queue.
    pub order: Vec<SymbolId>,
    scanned: usize,
    is_comdat_marked: Table<ComdatId, bool>,
    /// For each slot that a live function loads, the entries that cuts have kept every such function from.
    unreached_entries: HashMap<SlotId, Vec<SlotEntry>>,
}

impl Marker {
    pub fn new(module: &Module) -> Self {
        Self {
            marks: Table::filled(Mark::Removed, module.symbols.len()),
            is_queued: Table::filled(false, module.symbols.len()),
            order: Vec::new(),
            scanned: 0,
            is_comdat_marked: Table::filled(false, module.comdats.len()),
            unreached_entries: HashMap::default(),
        }
    }

    /// Queues a symbol, unless it is alive already.
    #[inline]
    pub fn mark(&mut self, symbol: SymbolId, mark: Mark) {
        if !self.is_queued[symbol] {
            self.is_queued[symbol] = true;
            self.marks[symbol] = mark;
            self.order.push(symbol);
        }
    }

    /// Marks all that the queue reaches, reading bodies as it comes to them.
    pub fn spread(&mut self, module: &Module, edges: &Uses) -> Result<()> {
        while self.scanned < self.order.len() {
            let level = self.order[self.scanned..].to_vec();
            self.scanned = self.order.len();
            module.read_ahead(&level);
            for batch in level.chunks(Module::PREFETCHED) {
                module.prefetch_references(batch);
                for &symbol in batch {
                    self.mark_uses_of(module, edges, symbol)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn mark_uses_of(&mut self, module: &Module, edges: &Uses, from: SymbolId) -> Result<()> {
        module.read_body(from)?;
        // Unlike a loop, this compiles to one plain loop for each chained part.
        edges.direct(module, from).for_each(|(edge, passage)| {
            if passage == Passage::Followed {
                self.mark(edge.to, Mark::Marked(edge));
            }
        });
        for slot in edges.vtables.slots_loaded_by(from) {
            self.mark_callees(edges, from, slot);
        }
        if let Some(comdat) = edges.comdats.shared_by(from) {
            self.mark_members(edges, from, comdat);
        }
        Ok(())
    }

    /// Goes through a slot's entries once, however many functions load it.
    fn mark_callees(&mut self, edges: &Uses, caller: SymbolId, slot: SlotId) {
        let entries = match self.unreached_entries.remove(&slot) {
            Some(entries) => entries,
            None => edges.vtables.slots()[slot].entries.clone(),
        };
        let mut unreached = Vec::new();
        for entry in entries {
            if edges.is_cut(caller, entry.callee) {
                unreached.push(entry);
            } else {
                self.mark(entry.callee, Mark::Marked(entry.called_by(caller)));
            }
        }
        self.unreached_entries.insert(slot, unreached);
    }

    fn mark_members(&mut self, edges: &Uses, from: SymbolId, comdat: ComdatId) {
        if self.is_comdat_marked[comdat] {
            return;
        }
        self.is_comdat_marked[comdat] = true;
        let cause = UseKind::Comdat(comdat);
        for &to in edges.comdats.members(comdat) {
            self.mark(to, Mark::Marked(Use { from, to, cause }));
        }
    }
}
