//! The work queue, in which each Decl is lowered or freed: the `codegen_decl` job in Zig's `src/Compilation.zig`.

use foldhash::HashMap;

use super::reach::Mark;
use super::{Graph, Sight};
use crate::base::Table;
use crate::rules::Rule;
use crate::zig::tree::{DeclId, ReferenceId, Tree, ValueId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// A root, or a named Decl that a root reaches, is alive before the queue starts.
    AliveFromStart(DeclId),
    /// An anonymous Decl that is no root is marked.
    Marked(ReferenceId, Cause),
    /// A Decl's value and body are emitted.
    Lowered(DeclId),
    Freed(DeclId),
    /// A Decl is marked after it has been freed.
    Dangled(ReferenceId),
}

/// What comes to a reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    LookAhead,
    Lowering,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unmarked,
    Marked {
        /// The rule for want of which only a lowering got to this Decl, or to one on the way to it.
        delayed_by: Option<Rule>,
    },
    Freed,
}

pub struct Queue<'a> {
    tree: &'a Tree,
    graph: &'a Graph,
    sights: &'a Table<ValueId, Sight>,
    states: Table<DeclId, State>,
    /// The references whose targets are about to be marked, the next one last.
    pending: Vec<(ReferenceId, Cause)>,
    pub dangling: HashMap<ReferenceId, Rule>,
    pub events: Vec<Event>,
}

impl<'a> Queue<'a> {
    pub(super) fn new(graph: &'a Graph, sights: &'a Table<ValueId, Sight>) -> Self {
        Self {
            tree: &graph.tree,
            graph,
            sights,
            states: Table::filled(State::Unmarked, graph.tree.decls.len()),
            pending: Vec::new(),
            dangling: HashMap::default(),
            events: Vec::new(),
        }
    }

    /// `reached` is all that the roots reach.
    pub fn run(&mut self, reached: &[(DeclId, Mark)]) {
        let decls = &self.tree.decls;
        let mut anonymous_roots = Vec::new();
        for &(decl, mark) in reached {
            let is_root = matches!(mark, Mark::Root(_));
            if is_root || !decls[decl].is_anonymous {
                self.states[decl] = State::Marked { delayed_by: None };
                self.events.push(Event::AliveFromStart(decl));
            }
            if is_root && decls[decl].is_anonymous {
                anonymous_roots.push(decl);
            }
        }
        for root in anonymous_roots {
            self.look_ahead(root);
            self.mark_pending();
        }

        let named = decls.ids().filter(|&decl| !decls[decl].is_anonymous);
        let anonymous = decls.ids().filter(|&decl| decls[decl].is_anonymous);
        for decl in named.chain(anonymous) {
            if self.is_marked(decl) {
                self.lower(decl);
            } else {
                self.states[decl] = State::Freed;
                self.events.push(Event::Freed(decl));
            }
        }
    }

    pub fn is_marked(&self, decl: DeclId) -> bool {
        matches!(self.states[decl], State::Marked { .. })
    }

    fn lower(&mut self, decl: DeclId) {
        self.events.push(Event::Lowered(decl));
        for reference in self.graph.uncut(decl).rev() {
            self.pending.push((reference, Cause::Lowering));
        }
        self.mark_pending();
    }

    fn look_ahead(&mut self, decl: DeclId) {
        for reference in self.graph.uncut(decl).rev() {
            if self.hidden_by(reference).is_none() {
                self.pending.push((reference, Cause::LookAhead));
            }
        }
    }

    /// Marks the pending targets in order, each followed at once by what the look-ahead finds in it.
    fn mark_pending(&mut self) {
        while let Some((reference, cause)) = self.pending.pop() {
            let target = self.tree.references[reference].to;
            let delayed_by = self.delayed_by(reference);
            match self.states[target] {
                State::Marked { .. } => {}
                State::Unmarked => {
                    self.states[target] = State::Marked { delayed_by };
                    self.events.push(Event::Marked(reference, cause));
                    self.look_ahead(target);
                }
                State::Freed => {
                    let rule = delayed_by.unwrap_or(Rule::NestedValues);
                    let is_new = self.dangling.insert(reference, rule).is_none();
                    if is_new {
                        self.events.push(Event::Dangled(reference));
                    }
                }
            }
        }
    }

    /// The rule for want of which a reference is met no sooner than now.
    fn delayed_by(&self, reference: ReferenceId) -> Option<Rule> {
        if let Some(rule) = self.hidden_by(reference) {
            return Some(rule);
        }
        match self.states[self.tree.references[reference].from] {
            State::Marked { delayed_by } => delayed_by,
            State::Unmarked | State::Freed => None,
        }
    }

    /// The rule for want of which the look-ahead misses a reference of an anonymous Decl.
    fn hidden_by(&self, id: ReferenceId) -> Option<Rule> {
        let reference = self.tree.references[id];
        match self.sights[reference.value] {
            Sight::Unseen(rule) if self.tree.decls[reference.from].is_anonymous => Some(rule),
            _ => None,
        }
    }
}
