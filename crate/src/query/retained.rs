//! What keeps what alive: the followed edges as a digraph, its dominators, and retained sizes.

use std::cmp::Reverse;

use super::digraph::{Digraph, Dominators};
use super::{Bundle, Groups, least};
use crate::base::{Id, LateIndex, threads};
use crate::liveness::{Edge, GroupKind, ItemId, Liveness, Measure, Role, Site, Size};

/// What an edge of the digraph stands for.
#[derive(Debug, Clone, Copy)]
pub enum Retention {
    /// From the start to a root.
    Root,
    /// All followed references from one symbol to another.
    References(Bundle),
    /// From a holder to its group.
    IntoGroup(Site),
    /// From a group to a member.
    OutOfGroup(GroupKind),
}

/// The nodes are the symbols, by their ids, then the groups, then one start that holds every root.
pub struct RetentionGraph {
    pub digraph: Digraph,
    pub start: u32,
    /// One for each edge of the digraph.
    retentions: Vec<Retention>,
    symbol_count: usize,
    /// For each node. Only an alive symbol has a size.
    sizes: Vec<Size>,
    tree: LateIndex<DominatorTree>,
}

struct DominatorTree {
    dominators: Dominators,
    /// For each node, the sizes of all that it dominates.
    retained: Vec<Size>,
}

impl RetentionGraph {
    pub(super) fn new(liveness: &Liveness, groups: &Groups) -> Self {
        let counts = liveness.program().counts();
        let start = (counts.symbols + groups.all.len()) as u32;
        let mut builder = Builder {
            liveness,
            groups,
            symbol_count: counts.symbols as u32,
            ends: Vec::new(),
            retentions: Vec::new(),
            latest_into: vec![usize::MAX; counts.symbols],
            is_group_entered: vec![false; groups.all.len()],
        };
        let (digraph, sizes) = threads::both(|| builder.digraph(start), || own_sizes(liveness, start));
        Self {
            digraph,
            start,
            retentions: builder.retentions,
            symbol_count: counts.symbols,
            sizes,
            tree: LateIndex::default(),
        }
    }

    pub fn symbol_at(&self, node: u32) -> Option<ItemId> {
        ((node as usize) < self.symbol_count).then_some(ItemId(node))
    }

    pub fn retention(&self, index: u32) -> Retention {
        self.retentions[index as usize]
    }

    /// The references that an edge of the digraph stands for, if it stands for any.
    pub fn bundle(&self, index: u32) -> Option<Bundle> {
        match self.retention(index) {
            Retention::References(bundle) => Some(bundle),
            _ => None,
        }
    }

    /// The followed references of a symbol.
    pub fn bundles_from(&self, holder: ItemId) -> impl Iterator<Item = Bundle> {
        let leaving = self.digraph.leaving(holder.0).iter();
        leaving.filter_map(|&index| self.bundle(index))
    }

    /// The same, if a person could remove them.
    pub fn cuttable_bundle(&self, index: u32) -> Option<Bundle> {
        self.bundle(index).filter(|bundle| bundle.edge.is_cuttable())
    }

    /// The edges along a route through the digraph. The way into a group and out again is one edge.
    pub fn edges_along(&self, route: &[u32]) -> Vec<Edge> {
        let mut edges = Vec::new();
        for pair in route.windows(2) {
            match (self.retention(pair[0]), self.retention(pair[1])) {
                (_, Retention::References(bundle)) => edges.push(bundle.edge),
                (Retention::IntoGroup(site), Retention::OutOfGroup(kind)) => edges.push(Edge {
                    from: ItemId(self.digraph.source(pair[0])),
                    to: ItemId(self.digraph.target(pair[1])),
                    role: match kind {
                        GroupKind::VirtualSlot => Role::Reference,
                        _ => Role::Group,
                    },
                    obstacle: None,
                    site,
                }),
                _ => {}
            }
        }
        edges
    }

    /// The size of an alive symbol alone. Nothing for a removed one.
    pub fn own(&self, symbol: ItemId) -> Size {
        self.sizes[symbol.index()]
    }

    pub fn dominators(&self) -> &Dominators {
        &self.tree().dominators
    }

    /// What an alive symbol alone keeps alive, itself included. `None` for any other item.
    pub fn retained(&self, item: ItemId) -> Option<Size> {
        self.is_alive_symbol(item.0)
            .then(|| self.tree().retained[item.index()])
    }

    /// The same for whoever may ask about this item only. Two searches take less time than the dominator tree.
    pub fn retained_by_one(&self, item: ItemId) -> Option<Size> {
        if self.tree.if_worthwhile(|| self.build_tree()).is_some() || !self.is_alive_symbol(item.0) {
            return self.retained(item);
        }
        let digraph = &self.digraph;
        let kept_anyway = digraph.reachable(self.start, |edge| digraph.target(edge) != item.0);
        let is_kept_anyway = |node: u32| kept_anyway[node as usize];
        let mut entering = digraph.entering(item.0).iter();
        if !entering.any(|&edge| is_kept_anyway(digraph.source(edge))) {
            return Some(self.own(item));
        }
        let below = digraph.reachable(item.0, |edge| !is_kept_anyway(digraph.target(edge)));
        let nodes = self.sizes.iter().zip(below);
        Some(
            nodes
                .filter(|&(_, is_below)| is_below)
                .map(|(&size, _)| size)
                .sum(),
        )
    }

    /// What some alive symbols each keep alive, with nothing counted twice.
    pub fn retained_by(&self, mut symbols: Vec<ItemId>) -> Size {
        // In the dominator tree's pre-order, what a symbol retains follows it at once.
        symbols.sort_unstable_by_key(|symbol| self.dominators().subtree(symbol.0).start);
        let mut retained = Size::default();
        let mut counted_up_to = 0;
        for symbol in symbols {
            let subtree = self.dominators().subtree(symbol.0);
            if subtree.start >= counted_up_to {
                retained += self.retained(symbol).unwrap_or_default();
                counted_up_to = subtree.end;
            }
        }
        retained
    }

    /// Everything that is alive.
    pub fn total(&self) -> Size {
        self.sizes.iter().copied().sum()
    }

    /// What is alive now, but not `reached`.
    pub fn outside(&self, reached: &[bool]) -> Size {
        let nodes = self.sizes.iter().zip(reached);
        nodes
            .filter(|&(_, &is_reached)| !is_reached)
            .map(|(&size, _)| size)
            .sum()
    }

    /// Those of `symbols` that are alive and retain most.
    pub fn largest(
        &self,
        measure: Measure,
        symbols: impl Iterator<Item = ItemId>,
        limit: usize,
    ) -> Vec<(ItemId, Size)> {
        let mut ranked = Vec::new();
        for symbol in symbols {
            if let Some(retained) = self.retained(symbol) {
                ranked.push((Reverse(retained.rank(measure)), symbol));
            }
        }
        let largest = least(ranked, limit).into_iter();
        largest
            .map(|(Reverse((_, retained)), symbol)| (symbol, retained))
            .collect()
    }

    /// The alive symbols right below a symbol, or below the start, in the dominator tree.
    pub fn held_by(&self, holder: Option<ItemId>) -> Vec<ItemId> {
        let node = holder.map_or(self.start, |symbol| symbol.0);
        let mut pending = self.dominators().children(node).to_vec();
        let mut held = Vec::new();
        while let Some(node) = pending.pop() {
            if self.is_alive_symbol(node) {
                held.push(ItemId(node));
            } else {
                pending.extend(self.dominators().children(node));
            }
        }
        held
    }

    /// The symbols that dominate one, nearest first.
    pub fn holders(&self, symbol: ItemId) -> impl Iterator<Item = ItemId> {
        let dominators = self.dominators();
        let above = std::iter::successors(dominators.parent(symbol.0), |&node| dominators.parent(node));
        above.filter_map(|node| self.symbol_at(node))
    }

    fn is_alive_symbol(&self, node: u32) -> bool {
        self.symbol_at(node).is_some() && self.sizes[node as usize].symbols > 0
    }

    fn tree(&self) -> &DominatorTree {
        self.tree.now(|| self.build_tree())
    }

    fn build_tree(&self) -> DominatorTree {
        let dominators = Dominators::new(&self.digraph, self.start);
        let mut retained = self.sizes.clone();
        dominators.accumulate(&mut retained);
        DominatorTree { dominators, retained }
    }
}

/// For each node up to the start.
fn own_sizes(liveness: &Liveness, start: u32) -> Vec<Size> {
    let mut sizes = vec![Size::default(); start as usize + 1];
    for symbol in liveness.program().counts().symbols() {
        if liveness.survives(symbol) {
            sizes[symbol.index()] = liveness.collection().size(symbol);
        }
    }
    sizes
}

struct Builder<'a> {
    liveness: &'a Liveness,
    groups: &'a Groups,
    symbol_count: u32,
    ends: Vec<(u32, u32)>,
    retentions: Vec<Retention>,
    /// For each symbol, the index of the last references to it.
    latest_into: Vec<usize>,
    is_group_entered: Vec<bool>,
}

impl Builder<'_> {
    fn digraph(&mut self, start: u32) -> Digraph {
        for symbol in (0..self.symbol_count).map(ItemId) {
            if self.liveness.root_reason(symbol).is_some() {
                self.add(start, symbol.0, Retention::Root);
            }
            self.add_references(symbol);
            if self.liveness.survives(symbol) {
                self.add_groups(symbol);
            }
        }
        Digraph::new(start as usize + 1, std::mem::take(&mut self.ends))
    }

    fn add(&mut self, from: u32, to: u32, retention: Retention) {
        self.ends.push((from, to));
        self.retentions.push(retention);
    }

    fn add_references(&mut self, holder: ItemId) {
        self.liveness.collection().keeping_edges(holder, &mut |edge| {
            let latest = self.latest_into[edge.to.index()];
            match self.retentions.get_mut(latest) {
                Some(Retention::References(bundle))
                    if bundle.edge.from == holder && bundle.edge.role == edge.role =>
                {
                    bundle.count += 1
                }
                _ => {
                    self.latest_into[edge.to.index()] = self.retentions.len();
                    self.add(
                        holder.0,
                        edge.to.0,
                        Retention::References(Bundle { edge, count: 1 }),
                    );
                }
            }
        });
    }

    fn add_groups(&mut self, holder: ItemId) {
        for &(id, site) in self.groups.held_by(holder) {
            let group = &self.groups.all[id];
            let node = self.symbol_count + id.0;
            self.add(holder.0, node, Retention::IntoGroup(site));
            if group.kind.is_mutual() {
                // Each member adds its own way out, so that one which was removed gets none.
                self.add(node, holder.0, Retention::OutOfGroup(group.kind));
            } else if !self.is_group_entered[id.index()] {
                self.is_group_entered[id.index()] = true;
                for member in &group.members {
                    self.add(node, member.0, Retention::OutOfGroup(group.kind));
                }
            }
        }
    }
}
