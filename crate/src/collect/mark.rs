//! Marking: breadth first from the roots, keeping the edge that reached each symbol.

use super::{Cause, Edge, Edges, Fate, RootReason};
use crate::error::Result;
use crate::graph::{ComdatId, Graph, SymbolId, Table};

pub(super) struct Marks {
    pub fates: Table<SymbolId, Fate>,
    /// The marked symbols in order. Those from `scanned` on are the queue.
    pub order: Vec<SymbolId>,
    scanned: usize,
    comdats: Table<ComdatId, bool>,
}

impl Marks {
    pub fn new(graph: &Graph) -> Self {
        Self {
            fates: Table::filled(Fate::Removed, graph.symbols.len()),
            order: Vec::new(),
            scanned: 0,
            comdats: Table::filled(false, graph.comdats.len()),
        }
    }

    pub fn add_root(&mut self, symbol: SymbolId, reason: RootReason) {
        self.mark(symbol, Fate::Root(reason));
    }

    /// Marks all that the queue reaches, reading bodies as it comes to them.
    pub fn spread(&mut self, graph: &mut Graph, edges: &Edges) -> Result<()> {
        while let Some(&from) = self.order.get(self.scanned) {
            self.scanned += 1;
            graph.load_body(from)?;
            edges.followed(graph, from).for_each(|edge| self.mark(edge.to, Fate::Marked(edge)));
            if let Some(comdat) = edges.comdats.of(from)
                && !std::mem::replace(&mut self.comdats[comdat], true)
            {
                for &to in edges.comdats.members(comdat) {
                    self.mark(to, Fate::Marked(Edge { from, to, cause: Cause::Comdat(comdat) }));
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn mark(&mut self, symbol: SymbolId, fate: Fate) {
        if !self.fates[symbol].is_alive() {
            self.fates[symbol] = fate;
            self.order.push(symbol);
        }
    }
}
