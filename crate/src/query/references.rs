//! Every edge among the items, followed or not, in both directions.

use super::digraph::Digraph;
use super::{Analysis, Groups};
use crate::base::{self, Id, Table};
use crate::diagnostic::Result;
use crate::liveness::{Edge, GroupKind, ItemId, Liveness, Role, Site, Size};

/// The edges from one holder to one target that the collector treats alike, by the first of them.
#[derive(Debug, Clone, Copy)]
pub struct Bundle {
    pub edge: Edge,
    pub count: u32,
}

/// To have one is the proof that every function body has been read.
pub struct ReferenceGraph {
    /// Its nodes are the items.
    pub digraph: Digraph,
    /// One for each edge of the digraph.
    bundles: Vec<Bundle>,
    /// The holders of each shared virtual slot, whose edges are too many to store.
    slot_holders: Vec<Vec<(ItemId, Site)>>,
    /// For each symbol, the indexes into `slot_holders` of the slots that it is in.
    slots_of: base::Groups<ItemId, usize>,
}

impl ReferenceGraph {
    /// It has only the edges into the items that are `wanted`, if that is given.
    pub(super) fn new(
        liveness: &Liveness,
        groups: &Groups,
        wanted: Option<&Table<ItemId, bool>>,
    ) -> Result<Self> {
        let counts = liveness.program().counts();
        let collection = liveness.collection();
        let mut bundles: Vec<Bundle> = Vec::new();
        // Edges come holder by holder, so only the latest bundle into a target can take another.
        let mut latest_into = vec![usize::MAX; counts.total()];
        let mut add = |edge: Edge| {
            let latest = &mut latest_into[edge.to.index()];
            match bundles.get_mut(*latest) {
                Some(bundle) if are_alike(bundle.edge, edge) => bundle.count += 1,
                _ => {
                    *latest = bundles.len();
                    bundles.push(Bundle { edge, count: 1 });
                }
            }
        };
        match wanted {
            Some(wanted) => collection.edges_into(wanted, &mut add)?,
            None => collection.all_edges(&mut add)?,
        }

        let mut slot_holders = Vec::new();
        let mut memberships = Vec::new();
        for group in groups
            .all
            .iter()
            .filter(|group| group.kind == GroupKind::VirtualSlot)
        {
            memberships.extend(group.members.iter().map(|&member| (member, slot_holders.len())));
            slot_holders.push(group.holders.clone());
        }
        let ends = bundles
            .iter()
            .map(|bundle| (bundle.edge.from.0, bundle.edge.to.0));
        Ok(Self {
            digraph: Digraph::new(counts.total(), ends.collect()),
            bundles,
            slot_holders,
            slots_of: base::Groups::new(counts.symbols, memberships),
        })
    }

    /// The bundle that an edge of the digraph stands for.
    pub fn bundle(&self, index: u32) -> Bundle {
        self.bundles[index as usize]
    }

    pub fn leaving(&self, holder: ItemId) -> impl Iterator<Item = Bundle> + Clone {
        self.digraph
            .leaving(holder.0)
            .iter()
            .map(|&index| self.bundle(index))
    }

    /// The first edge of each bundle into an item, then those through shared slots.
    pub fn entering(&self, target: ItemId) -> impl Iterator<Item = Edge> + Clone {
        let direct = self
            .digraph
            .entering(target.0)
            .iter()
            .map(|&index| self.bundle(index).edge);
        let callers = self
            .slots_of
            .get(target)
            .iter()
            .flat_map(|&slot| &self.slot_holders[slot]);
        direct.chain(callers.map(move |&(caller, site)| Edge {
            from: caller,
            to: target,
            role: Role::Reference,
            obstacle: None,
            site,
        }))
    }

    /// A symbol's own size, whether it is alive or not.
    pub fn size(&self, analysis: &Analysis, symbol: ItemId) -> Size {
        if analysis.liveness.survives(symbol) {
            analysis.retention().own(symbol)
        } else {
            analysis.collection().size(symbol)
        }
    }
}

fn are_alike(first: Edge, second: Edge) -> bool {
    if first.from != second.from || first.role != second.role {
        return false;
    }
    first.role != Role::Reference || first.obstacle == second.obstacle
}
