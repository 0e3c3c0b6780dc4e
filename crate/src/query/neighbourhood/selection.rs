//! Which items are drawn.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::{Fold, FoldNode, Request};
use crate::diagnostic::Severity;
use crate::liveness::{Edge, ItemId, Size};
use crate::query::chains::first_edges;
use crate::query::{Analysis, ReferenceGraph, least};

/// How many nodes a fold lets out when it is opened.
const UNFOLDED: usize = 20;
/// How many children or neighbours a node starts with.
const NEIGHBOURS: usize = 6;
/// How many edges are drawn at each end of a long chain.
const CHAIN_END: usize = 12;
/// How many edges from a root the overview goes into what a symbol retains. Depth is width on a screen.
const OVERVIEW_DEPTH: usize = 7;

/// What a symbol retains and its own size. A type has none, and so comes after every symbol.
type Weight = Option<(Option<Size>, Size)>;

pub struct Selection<'a> {
    pub analysis: &'a Analysis,
    pub references: &'a ReferenceGraph,
    pub request: &'a Request,
    pub nodes: BTreeSet<ItemId>,
    /// The folds to draw, if anything is left in them.
    pub folds: BTreeSet<Fold>,
    pub chain_folds: Vec<FoldNode>,
}

impl<'a> Selection<'a> {
    pub fn new(
        analysis: &'a Analysis,
        references: &'a ReferenceGraph,
        request: &'a Request,
        chains: &[Vec<Edge>],
    ) -> Self {
        let mut selection = Self {
            analysis,
            references,
            request,
            nodes: BTreeSet::new(),
            folds: BTreeSet::new(),
            chain_folds: Vec::new(),
        };
        let mut admitted: Vec<ItemId> = analysis.counts().reported().collect();
        admitted.retain(|&item| selection.admits(item));
        if admitted.len() <= request.most_nodes {
            selection.show_whole(admitted);
        } else {
            match request.around {
                Some(item) => selection.show_around(item, chains),
                None => selection.show_overview(),
            }
            if request.fill {
                selection.fill();
            }
        }
        for &fold in &request.open {
            selection.unfold(fold, UNFOLDED);
        }
        selection
    }

    pub fn has_both_ends(&self, edge: Edge) -> bool {
        self.nodes.contains(&edge.from) && self.nodes.contains(&edge.to)
    }

    /// The items that opening a fold can let out at once.
    pub fn inside(&self, fold: Fold) -> Vec<ItemId> {
        let liveness = &self.analysis.liveness;
        let symbols = self.analysis.counts().symbols();
        let mut inside: Vec<ItemId> = match fold {
            Fold::Roots => symbols
                .filter(|&symbol| liveness.root_reason(symbol).is_some())
                .collect(),
            Fold::Removed => symbols.filter(|&symbol| !liveness.survives(symbol)).collect(),
            Fold::Targets(holder) => self.targets_of(holder),
            Fold::Holders(target) => self.references.entering(target).map(|edge| edge.from).collect(),
            Fold::Chain(_) => Vec::new(),
        };
        inside.retain(|&item| self.is_hidden(item));
        inside.sort_unstable();
        inside.dedup();
        inside
    }

    pub fn is_hidden(&self, item: ItemId) -> bool {
        self.admits(item) && !self.nodes.contains(&item)
    }

    fn targets_of(&self, holder: ItemId) -> Vec<ItemId> {
        let groups = self.analysis.groups();
        let mut targets: Vec<ItemId> = self
            .references
            .leaving(holder)
            .map(|bundle| bundle.edge.to)
            .collect();
        for &(group, _) in groups.held_by(holder) {
            targets.extend(&groups.all[group].members);
        }
        targets
    }

    fn admits(&self, item: ItemId) -> bool {
        if !self.request.types && self.analysis.counts().is_type(item) {
            return false;
        }
        self.request.removed || self.analysis.liveness.is_needed(item)
    }

    fn show_whole(&mut self, items: Vec<ItemId>) {
        self.nodes.extend(items);
        if let Some(item) = self.request.around {
            self.nodes.insert(item);
        }
        for anchor in self.analysis.counts().anchors() {
            if self
                .references
                .leaving(anchor)
                .any(|bundle| self.nodes.contains(&bundle.edge.to))
            {
                self.nodes.insert(anchor);
            }
        }
    }

    /// The roots, the edges that errors are about and, largest first, what the roots retain.
    fn show_overview(&mut self) {
        let counts = self.analysis.counts();
        self.folds.extend([Fold::Roots, Fold::Removed]);
        self.unfold(Fold::Roots, NEIGHBOURS);
        let findings = self.analysis.liveness.findings().iter();
        let errors = findings.filter(|finding| finding.code().severity() == Severity::Error);
        for edge in errors.filter_map(|finding| finding.edge()).take(NEIGHBOURS) {
            if counts.is_symbol(edge.from) {
                self.connect(edge.from);
            }
            self.nodes.extend([edge.from, edge.to]);
        }

        let mut candidates = BinaryHeap::from(self.heaviest_held_by(None));
        for &node in self.nodes.iter().filter(|&&node| counts.is_symbol(node)) {
            candidates.extend(self.heaviest_held_by(Some(node)));
        }
        // Nearly every node will have a fold beside it, and room is left for opening some.
        while self.nodes.len() < self.request.most_nodes / 4
            && let Some((_, Reverse(symbol))) = candidates.pop()
        {
            let is_shallow = first_edges(self.analysis, symbol)
                .nth(OVERVIEW_DEPTH - 1)
                .is_none();
            if self.connect(symbol) && is_shallow {
                candidates.extend(self.heaviest_held_by(Some(symbol)));
            }
        }
        let items = self.nodes.iter().filter(|&&node| !counts.is_anchor(node));
        self.folds.extend(items.copied().map(Fold::Targets));
    }

    fn heaviest_held_by(&self, holder: Option<ItemId>) -> Vec<(Size, Reverse<ItemId>)> {
        let retention = self.analysis.retention();
        let mut held = retention.held_by(holder);
        held.retain(|&symbol| self.analysis.liveness.root_reason(symbol).is_none());
        let largest = retention
            .largest(self.analysis.default_measure(), held.into_iter(), NEIGHBOURS)
            .into_iter();
        largest
            .map(|(symbol, retained)| (retained, Reverse(symbol)))
            .collect()
    }

    /// Shows an alive symbol with the edges that lead to it from the picture. Fails if those are many.
    fn connect(&mut self, symbol: ItemId) -> bool {
        let holders = first_edges(self.analysis, symbol).map(|edge| edge.from);
        let way_back = std::iter::once(symbol).chain(holders);
        let missing: Vec<ItemId> = way_back
            .take_while(|node| !self.nodes.contains(node))
            .take(CHAIN_END)
            .collect();
        if missing.len() == CHAIN_END {
            return false;
        }
        self.nodes.extend(missing);
        true
    }

    fn show_around(&mut self, item: ItemId, chains: &[Vec<Edge>]) {
        self.nodes.insert(item);
        for (index, edges) in chains.iter().enumerate() {
            self.show_chain(index, edges);
        }
        for fold in [Fold::Holders(item), Fold::Targets(item)] {
            self.folds.insert(fold);
            let neighbours = self.largest_inside(fold, NEIGHBOURS);
            self.nodes.extend(neighbours);
        }
    }

    fn show_chain(&mut self, index: usize, edges: &[Edge]) {
        let fold = Fold::Chain(index);
        let times_opened = self.request.open.iter().filter(|&&open| open == fold).count();
        let mut hidden = CHAIN_END..edges.len().saturating_sub(CHAIN_END + times_opened * UNFOLDED);
        if hidden.len() > 2 {
            self.chain_folds.push(FoldNode {
                fold,
                count: hidden.len() - 1,
                from: Some(edges[hidden.start].from),
                to: Some(edges[hidden.end].from),
            });
        } else {
            hidden = 0..0;
        }
        for edge in edges[..hidden.start].iter().chain(&edges[hidden.end..]) {
            self.nodes.extend([edge.from, edge.to]);
        }
    }

    /// Lets the heaviest items out of the folds until the picture has as many as were asked for.
    fn fill(&mut self) {
        let mut candidates = BinaryHeap::new();
        let mut unopened: Vec<Fold> = self.folds.iter().copied().collect();
        if self.request.around.is_some() {
            unopened.extend(self.nodes.iter().copied().map(Fold::Targets));
        }
        while self.nodes.len() < self.request.most_nodes {
            for fold in unopened.drain(..) {
                for item in self.inside(fold) {
                    candidates.push((self.weight(item), Reverse(item), fold));
                }
            }
            let Some((_, Reverse(item), fold)) = candidates.pop() else {
                return;
            };
            if !self.nodes.contains(&item) {
                unopened.extend(self.let_out(item, fold));
            }
        }
    }

    fn unfold(&mut self, fold: Fold, count: usize) {
        if let Fold::Targets(node) | Fold::Holders(node) = fold
            && !self.nodes.contains(&node)
        {
            return;
        }
        for item in self.largest_inside(fold, count) {
            self.let_out(item, fold);
        }
    }

    /// The item gets a fold of its own, which leads on in the same direction.
    fn let_out(&mut self, item: ItemId, fold: Fold) -> Option<Fold> {
        self.nodes.insert(item);
        if self.analysis.counts().is_anchor(item) {
            return None;
        }
        let onward = match fold {
            Fold::Holders(_) => Fold::Holders(item),
            _ => Fold::Targets(item),
        };
        self.folds.insert(onward);
        Some(onward)
    }

    fn largest_inside(&self, fold: Fold, count: usize) -> Vec<ItemId> {
        let ranked = self
            .inside(fold)
            .into_iter()
            .map(|item| (Reverse(self.weight(item)), item));
        least(ranked.collect(), count)
            .into_iter()
            .map(|(_, item)| item)
            .collect()
    }

    fn weight(&self, item: ItemId) -> Weight {
        if !self.analysis.counts().is_symbol(item) {
            return None;
        }
        Some((
            self.analysis.retention().retained(item),
            self.references.size(self.analysis, item),
        ))
    }
}
