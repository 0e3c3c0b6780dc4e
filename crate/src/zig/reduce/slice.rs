//! What goes into a reproducer: one chain, and whatever its verdict and its validity depend on.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use foldhash::{HashMap, HashSet};

use crate::liveness::{Edge, Finding, ItemId};
use crate::zig::collect::{Event, Outcome};
use crate::zig::collection::reference_of;
use crate::zig::program::Definition;
use crate::zig::tree::{DeclId, ReferenceId, TypeId};

#[derive(Default)]
pub struct Slice {
    /// In the order of the input, on which the verdict depends.
    pub decls: BTreeSet<DeclId>,
    /// In order of appearance, so that a chain reads from its root down.
    pub types: Vec<TypeId>,
    /// By holder.
    pub edges: BTreeMap<ItemId, Vec<Edge>>,
}

impl Slice {
    pub fn new(
        outcome: &Outcome,
        subject: ItemId,
        findings: &[&Finding],
        explain: &dyn Fn(ItemId) -> Vec<Edge>,
    ) -> Self {
        let mut builder = Builder {
            outcome,
            explain,
            slice: Self::default(),
            items: HashSet::default(),
            new_decls: VecDeque::new(),
            new_references: Vec::new(),
        };
        builder.add_with_reason(subject);
        for edge in findings.iter().filter_map(|finding| finding.edge()) {
            builder.add_with_reason(edge.from);
            builder.add_edge(edge);
        }
        builder.complete();
        builder.keep_a_root();
        builder.slice
    }

    pub fn edges_from(&self, holder: ItemId) -> &[Edge] {
        self.edges.get(&holder).map_or(&[], Vec::as_slice)
    }
}

struct Builder<'a> {
    outcome: &'a Outcome,
    explain: &'a dyn Fn(ItemId) -> Vec<Edge>,
    slice: Slice,
    items: HashSet<ItemId>,
    /// What `complete` has yet to look at.
    new_decls: VecDeque<DeclId>,
    new_references: Vec<ReferenceId>,
}

impl Builder<'_> {
    fn add(&mut self, item: ItemId) {
        if !self.items.insert(item) {
            return;
        }
        match self.outcome.tree().definition(item) {
            Definition::Decl(decl) => {
                self.slice.decls.insert(decl);
                self.new_decls.push_back(decl);
            }
            Definition::Type(ty) => self.slice.types.push(ty),
        }
    }

    fn add_with_reason(&mut self, item: ItemId) {
        for edge in (self.explain)(item) {
            self.add_edge(edge);
        }
        self.add(item);
    }

    fn add_edge(&mut self, edge: Edge) {
        if self.slice.edges_from(edge.from).contains(&edge) {
            return;
        }
        self.add(edge.from);
        self.add(edge.to);
        self.slice.edges.entry(edge.from).or_default().push(edge);
        if let Some(reference) = reference_of(edge) {
            self.new_references.push(reference);
        }
    }

    /// Adds what the Decls and references so far cannot do without, and so on.
    fn complete(&mut self) {
        let tree = self.outcome.tree();
        let mut marked_through = HashMap::default();
        for &event in &self.outcome.events {
            if let Event::Marked(reference, _) = event {
                marked_through.insert(tree.references[reference].to, reference);
            }
        }
        while !self.new_decls.is_empty() {
            while let Some(decl) = self.new_decls.pop_front() {
                // An anonymous Decl must be marked as early as it was, or it is freed.
                if let Some(&reference) = marked_through.get(&decl) {
                    self.add_mark(reference);
                }
            }
            for reference in std::mem::take(&mut self.new_references) {
                // A `variable` on the way to the reference names its owner.
                let way = tree.ancestry(tree.references[reference].value);
                for owner in way.filter_map(|value| tree.values[value].decl) {
                    self.add(owner.item());
                }
            }
        }
    }

    fn add_mark(&mut self, reference: ReferenceId) {
        let edge = self.outcome.reference_edge(reference);
        if !self.items.contains(&edge.from) {
            self.add_with_reason(edge.from);
        }
        self.add_edge(edge);
    }

    /// Without any root, every named Decl would be one.
    fn keep_a_root(&mut self) {
        let decls = &self.outcome.tree().decls;
        if self.slice.decls.iter().any(|&decl| decls[decl].is_root) {
            return;
        }
        if let Some(root) = decls.ids().find(|&decl| decls[decl].is_root) {
            self.slice.decls.insert(root);
        }
    }
}
