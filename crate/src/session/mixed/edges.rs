//! Between the edges of each side and those of the program. The top bits of a site say whose an edge is.

use super::MixedProgram;
use crate::liveness::{Collection, Edge, ItemId, Role, Site};
use crate::llvm::neutral::{LlvmCollection, symbol_id};

const OF_NATIVE: u32 = 1 << 31;
const GENERATED: u32 = 1 << 30;

/// An edge in the ids of its own side.
#[derive(Clone, Copy)]
pub enum Own {
    Ir(Edge),
    Native(Edge),
    /// A call that code generation may add.
    Generated,
}

pub fn native_site(site: Site) -> Site {
    Site(site.0, site.1 | OF_NATIVE)
}

impl MixedProgram {
    #[inline]
    pub(super) fn edge_of_ir(&self, edge: Edge) -> Edge {
        let to = match edge.role {
            Role::Reference if !self.ir.is_alias(edge.from) => self.items.bound(edge.to),
            _ => self.items.of_ir(edge.to),
        };
        let from = self.items.of_ir(edge.from);
        Edge { from, to, ..edge }
    }

    /// `None` if an end is no item of the program.
    #[inline]
    pub(super) fn edge_of_native(&self, edge: Edge) -> Option<Edge> {
        Some(Edge {
            from: self.items.of_native(edge.from)?,
            to: self.items.of_native(edge.to)?,
            site: native_site(edge.site),
            ..edge
        })
    }

    /// `holder` is a symbol of the IR.
    pub(super) fn generated_edges(&self, holder: ItemId) -> impl Iterator<Item = Edge> {
        let from = self.items.of_ir(holder);
        self.generated_calls
            .get(symbol_id(holder))
            .iter()
            .map(move |&to| Edge {
                from,
                to,
                role: Role::Implied,
                obstacle: None,
                site: Site(0, GENERATED),
            })
    }

    pub(super) fn own_edge(&self, edge: Edge, ir: &LlvmCollection) -> Own {
        const HAS_BOTH_ENDS: &str = "an edge joins two items of its side";
        if edge.site.1 & OF_NATIVE != 0 {
            return Own::Native(Edge {
                from: self.items.in_native(edge.from).expect(HAS_BOTH_ENDS),
                to: self.items.in_native(edge.to).expect(HAS_BOTH_ENDS),
                site: Site(edge.site.0, edge.site.1 & !OF_NATIVE),
                ..edge
            });
        }
        if edge.site.1 & GENERATED != 0 {
            return Own::Generated;
        }
        let from = self.items.in_ir(edge.from).expect(HAS_BOTH_ENDS);
        let mut written = None;
        if edge.role == Role::Reference {
            let candidates = self.items.bound_to(edge.to);
            written = match candidates[..] {
                [only] => Some(only),
                _ => candidates.into_iter().find(|&target| ir.refers_to(from, target)),
            };
        }
        let to = written.or(self.items.in_ir(edge.to)).expect(HAS_BOTH_ENDS);
        Own::Ir(Edge { from, to, ..edge })
    }
}
