//! Marking: breadth first from the roots, keeping the edge that reached each symbol.

use super::{Mark, RootReason, Use, UseKind, Uses};
use crate::base::Table;
use crate::diagnostic::Result;
use crate::llvm::ir::{ComdatId, Module, SymbolId};

pub(super) struct Marker {
    pub marks: Table<SymbolId, Mark>,
    /// The marked symbols in order. Those from `scanned` on are the queue.
    pub order: Vec<SymbolId>,
    scanned: usize,
    comdats: Table<ComdatId, bool>,
}

impl Marker {
    pub fn new(graph: &Module) -> Self {
        Self {
            marks: Table::filled(Mark::Removed, graph.symbols.len()),
            order: Vec::new(),
            scanned: 0,
            comdats: Table::filled(false, graph.comdats.len()),
        }
    }

    pub fn add_root(&mut self, symbol: SymbolId, reason: RootReason) {
        self.mark(symbol, Mark::Root(reason));
    }

    /// Marks all that the queue reaches, reading bodies as it comes to them.
    pub fn spread(&mut self, graph: &Module, edges: &Uses) -> Result<()> {
        while let Some(&from) = self.order.get(self.scanned) {
            self.scanned += 1;
            graph.read_body(from)?;
            edges
                .followed(graph, from)
                .for_each(|edge| self.mark(edge.to, Mark::Marked(edge)));
            if let Some(comdat) = edges.comdats.of(from)
                && !std::mem::replace(&mut self.comdats[comdat], true)
            {
                for &to in edges.comdats.members(comdat) {
                    self.mark(
                        to,
                        Mark::Marked(Use {
                            from,
                            to,
                            cause: UseKind::Comdat(comdat),
                        }),
                    );
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn mark(&mut self, symbol: SymbolId, fate: Mark) {
        if !self.marks[symbol].is_alive() {
            self.marks[symbol] = fate;
            self.order.push(symbol);
        }
    }
}
