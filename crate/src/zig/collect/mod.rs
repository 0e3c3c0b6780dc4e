//! Zig's collector: anonymous Decls take their turns in order, and one that is not marked by then is freed.

mod look_ahead;
mod queue;
mod reach;
mod types;

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::tree::{Decl, DeclId, ReferenceId, Tree, TypeId, ValueId};
use crate::base::Table;
use crate::liveness::Sight;
use crate::liveness::{ItemId, RootReason};
use crate::rules::{Rule, RuleSet};
use queue::Queue;
pub(super) use queue::{Cause, Event};
pub(super) use reach::Mark;
use reach::reach;
pub(super) use types::TypeMark;

#[derive(Debug, Clone, Copy)]
pub struct Settings<'a> {
    pub rules: RuleSet,
    /// The Decls that the user chose as the only roots.
    pub keep: Option<&'a [ItemId]>,
    /// Pairs of Decls; every reference from the first to the second is masked.
    pub cuts: &'a [(ItemId, ItemId)],
}

/// A tree, and what the collector made of it.
#[derive(Debug)]
pub struct Outcome {
    pub(super) graph: Graph,
    /// `None` for a Decl that is freed.
    pub(super) marks: Table<DeclId, Option<Mark>>,
    /// `None` for a type that is dropped.
    pub(super) type_marks: Table<TypeId, Option<TypeMark>>,
    pub(super) sights: Table<ValueId, Sight>,
    /// The references that were met after their target had been freed, each with the rule to blame.
    pub(super) dangling: HashMap<ReferenceId, Rule>,
    pub(super) events: Vec<Event>,
}

impl Outcome {
    pub fn tree(&self) -> &Tree {
        &self.graph.tree
    }

    pub(super) fn is_alive(&self, decl: DeclId) -> bool {
        self.marks[decl].is_some()
    }
}

pub fn collect(tree: Arc<Tree>, settings: Settings) -> Outcome {
    let graph = Graph {
        tree,
        cuts: settings.cuts.iter().copied().collect(),
    };
    let tree = &graph.tree;
    let roots = roots(tree, settings.keep);
    let sights = look_ahead::sights(tree, settings.rules);
    let mut queue = Queue::new(&graph, &sights);
    queue.run(&reach(&graph, &roots, |_| true));

    // Decls that are alive only behind a freed one get their mark last, so that such a way is used only if need be.
    let mut reached = reach(&graph, &roots, |decl| queue.is_marked(decl));
    reached.retain(|&(decl, _)| queue.is_marked(decl));
    let mut marks = Table::filled(None, tree.decls.len());
    for &(decl, mark) in &reached {
        marks[decl] = Some(mark);
    }
    let type_marks = types::find(tree, reached.iter().map(|&(decl, _)| decl));

    let Queue { dangling, events, .. } = queue;
    Outcome {
        graph,
        marks,
        type_marks,
        sights,
        dangling,
        events,
    }
}

/// A tree's references, as the cuts leave them.
#[derive(Debug)]
pub(super) struct Graph {
    tree: Arc<Tree>,
    cuts: HashSet<(ItemId, ItemId)>,
}

impl Graph {
    pub fn is_cut(&self, id: ReferenceId) -> bool {
        let reference = self.tree.references[id];
        !self.cuts.is_empty() && self.cuts.contains(&(reference.from.item(), reference.to.item()))
    }

    pub fn uncut(&self, from: DeclId) -> impl DoubleEndedIterator<Item = ReferenceId> {
        self.tree
            .references_of(from)
            .filter(|&reference| !self.is_cut(reference))
    }
}

fn roots(tree: &Tree, keep: Option<&[ItemId]>) -> Vec<(DeclId, RootReason)> {
    if let Some(keep) = keep {
        let decls = keep.iter().filter_map(|&item| tree.as_decl(item));
        return decls.map(|decl| (decl, RootReason::Kept)).collect();
    }
    let has_roots = tree.decls.iter().any(|decl| decl.is_root);
    let mut roots = Vec::new();
    for (
        id,
        &Decl {
            is_root,
            is_anonymous,
            ..
        },
    ) in tree.decls.entries()
    {
        if is_root {
            roots.push((id, RootReason::Declared));
        } else if !has_roots && !is_anonymous {
            roots.push((id, RootReason::NamedWithoutRoots));
        }
    }
    roots
}
