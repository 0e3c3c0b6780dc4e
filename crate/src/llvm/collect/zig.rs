//! Zig's collector: anonymous Decls take their turns in order, and one that is not marked by then is freed.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::{Event, Mark, Outcome, Passage, Preserved, RootReason, Settings, Use, UseKind, Uses, types};
use crate::base::Table;
use crate::llvm::ir::{Flags, Module, Payload, ReferenceId, Slot, SymbolId, ValueId};
use crate::rules::{Rule, RuleSet};

/// How far the look-ahead gets in each value, and what came of that.
#[derive(Debug, Default)]
pub struct LookAhead {
    sights: Table<ValueId, Sight>,
    /// The references that were met after their target had been freed, with the rule to blame.
    too_late: HashMap<ReferenceId, Rule>,
}

/// What the look-ahead does with a value, if its Decl is anonymous. The rule is the one that is off.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Seen,
    /// It arrives at the value, but does not look inside.
    Stopped(Rule),
    /// It does not get this far.
    Unseen(Rule),
}

impl LookAhead {
    fn new(graph: &Module, rules: RuleSet) -> Self {
        let mut sights: Table<ValueId, Sight> = Table::default();
        let mut rules_by_tag = HashMap::default();
        for value in graph.values.all.iter() {
            let hidden_by = match (value.parent, value.slot) {
                (None, Slot::Body(_)) => rules.lacks(Rule::AnonymousBodies),
                (None, _) => None,
                (Some(parent), _) => match sights[parent] {
                    Sight::Stopped(rule) | Sight::Unseen(rule) => Some(rule),
                    Sight::Seen if graph.values.all[parent].payload == Payload::Variable => {
                        rules.lacks(Rule::VariableInit)
                    }
                    Sight::Seen => None,
                },
            };
            let stopped_by = *rules_by_tag.entry(value.tag).or_insert_with(|| {
                let of_tag = Rule::named(&String::from_utf8_lossy(graph.names.get(value.tag)));
                let missing = rules
                    .lacks(Rule::NestedValues)
                    .or(of_tag.and_then(|rule| rules.lacks(rule)));
                missing.filter(|_| value.payload.is_container())
            });
            sights.push(
                hidden_by
                    .map(Sight::Unseen)
                    .or(stopped_by.map(Sight::Stopped))
                    .unwrap_or(Sight::Seen),
            );
        }
        Self {
            sights,
            too_late: HashMap::default(),
        }
    }

    pub fn sight(&self, value: ValueId) -> Sight {
        self.sights[value]
    }

    /// For a dangling reference, the rule that would have had its target marked in time.
    #[inline]
    pub(super) fn blame(&self, reference: ReferenceId) -> Option<Rule> {
        if self.too_late.is_empty() {
            None
        } else {
            self.too_late.get(&reference).copied()
        }
    }
}

pub(super) fn collect(graph: &Module, settings: &Settings) -> Outcome {
    let mut edges = Uses::new(graph, settings.rules, &settings.cuts);
    let roots = roots(graph, settings.keep.as_deref());
    let mut queue = Queue {
        graph,
        edges: &edges,
        look_ahead: LookAhead::new(graph, settings.rules),
        states: Table::filled(State::Unmarked, graph.symbols.len()),
        events: Vec::new(),
    };
    queue.run(&roots);
    let Queue {
        look_ahead,
        states,
        events,
        ..
    } = queue;

    // Decls that are alive only behind a freed one get their reason last, so that it is used only if need be.
    let is_alive = |decl: SymbolId| matches!(states[decl], State::Marked { .. });
    let (mut marks, mut order) = reach(graph, &edges, &roots, is_alive);
    order.retain(|&decl| is_alive(decl));
    graph
        .symbols
        .ids()
        .filter(|&decl| !is_alive(decl))
        .for_each(|decl| marks[decl] = Mark::Removed);

    edges.look_ahead = look_ahead;
    let types = types::find(graph, &edges, &marks, &order);
    Outcome {
        kept_without_root: Vec::new(),
        marks,
        types,
        events,
        edges,
        internalized: Table::filled(false, graph.symbols.len()),
    }
}

fn roots(graph: &Module, keep: Option<&[SymbolId]>) -> Vec<(SymbolId, RootReason)> {
    if let Some(keep) = keep {
        return keep
            .iter()
            .map(|&decl| (decl, RootReason::Preserved(Preserved::Kept)))
            .collect();
    }
    let all = |flag: Flags, is_set: bool, reason: RootReason| -> Vec<_> {
        let chosen = graph
            .symbols
            .entries()
            .filter(|(_, decl)| decl.flags.contains(flag) == is_set);
        chosen.map(|(id, _)| (id, reason)).collect()
    };
    let declared = all(Flags::ROOT, true, RootReason::Declared);
    if declared.is_empty() {
        all(Flags::ANONYMOUS, false, RootReason::NamedWithoutRoots)
    } else {
        declared
    }
}

/// All that the roots reach through any reference, breadth first, passing through `preferred` Decls while it can.
fn reach(
    graph: &Module,
    edges: &Uses,
    roots: &[(SymbolId, RootReason)],
    preferred: impl Fn(SymbolId) -> bool,
) -> (Table<SymbolId, Mark>, Vec<SymbolId>) {
    let mut marks = Table::filled(Mark::Removed, graph.symbols.len());
    let mut order = Vec::new();
    let mut arrivals: VecDeque<_> = roots
        .iter()
        .map(|&(decl, reason)| (decl, Mark::Root(reason)))
        .collect();
    let mut put_off = VecDeque::new();
    while let Some((decl, fate)) = arrivals.pop_front().or_else(|| put_off.pop_front()) {
        if marks[decl].is_alive() {
            continue;
        }
        marks[decl] = fate;
        order.push(decl);
        let next = if preferred(decl) {
            &mut arrivals
        } else {
            &mut put_off
        };
        next.extend(uncut(graph, edges, decl).map(|edge| (edge.to, Mark::Marked(edge))));
    }
    (marks, order)
}

fn uncut<'a>(graph: &'a Module, edges: &'a Uses, from: SymbolId) -> impl Iterator<Item = Use> + 'a {
    edges
        .out_of(graph, from)
        .filter(|&(_, passage)| passage != Passage::Cut)
        .map(|(edge, _)| edge)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unmarked,
    /// `delayed_by` is the rule for want of which only a lowering got to it, or to a Decl before it.
    Marked {
        delayed_by: Option<Rule>,
    },
    Freed,
}

struct Queue<'a> {
    graph: &'a Module,
    edges: &'a Uses,
    look_ahead: LookAhead,
    states: Table<SymbolId, State>,
    events: Vec<Event>,
}

impl Queue<'_> {
    fn run(&mut self, roots: &[(SymbolId, RootReason)]) {
        let graph = self.graph;
        let is_anonymous = |decl: &SymbolId| graph.symbols[*decl].flags.contains(Flags::ANONYMOUS);
        let (marks, order) = reach(graph, self.edges, roots, |_| true);
        let is_root = |decl: &SymbolId| matches!(marks[*decl], Mark::Root(_));
        for &decl in order.iter().filter(|decl| is_root(decl) || !is_anonymous(decl)) {
            self.states[decl] = State::Marked { delayed_by: None };
            self.events.push(Event::Marked(decl));
        }
        for &root in order.iter().filter(|decl| is_root(decl) && is_anonymous(decl)) {
            self.mark_all(self.seen_in(root).into_iter().map(|edge| (edge, true)).collect());
        }

        let (anonymous, named): (Vec<_>, Vec<_>) = graph.symbols.ids().partition(is_anonymous);
        for decl in named.into_iter().chain(anonymous) {
            if self.states[decl] == State::Unmarked {
                self.states[decl] = State::Freed;
                self.events.push(Event::Freed(decl));
            } else {
                self.events.push(Event::Lowered(decl));
                self.mark_all(uncut(graph, self.edges, decl).map(|edge| (edge, false)).collect());
            }
        }
    }

    /// Marker the targets in order, each followed at once by what the look-ahead finds in it.
    fn mark_all(&mut self, mut stack: Vec<(Use, bool)>) {
        stack.reverse();
        while let Some((edge, by_look_ahead)) = stack.pop() {
            let UseKind::Reference(reference) = edge.cause else {
                continue;
            };
            let delayed_by = self.hidden_by(edge).or(match self.states[edge.from] {
                State::Marked { delayed_by } => delayed_by,
                _ => None,
            });
            match self.states[edge.to] {
                State::Marked { .. } => {}
                State::Unmarked => {
                    self.states[edge.to] = State::Marked { delayed_by };
                    self.events.push(Event::DeclMarked { edge, by_look_ahead });
                    stack.extend(self.seen_in(edge.to).into_iter().rev().map(|edge| (edge, true)));
                }
                State::Freed => {
                    let rule = delayed_by.unwrap_or(Rule::NestedValues);
                    if self.look_ahead.too_late.insert(reference, rule).is_none() {
                        self.events.push(Event::Dangled(edge));
                    }
                }
            }
        }
    }

    fn seen_in(&self, decl: SymbolId) -> Vec<Use> {
        uncut(self.graph, self.edges, decl)
            .filter(|&edge| self.hidden_by(edge).is_none())
            .collect()
    }

    /// The rule for want of which the look-ahead misses a reference of an anonymous Decl.
    fn hidden_by(&self, edge: Use) -> Option<Rule> {
        let UseKind::Reference(reference) = edge.cause else {
            return None;
        };
        match self
            .look_ahead
            .sight(ValueId(self.graph.references[reference].index()))
        {
            Sight::Unseen(rule) if self.graph.symbols[edge.from].flags.contains(Flags::ANONYMOUS) => {
                Some(rule)
            }
            _ => None,
        }
    }
}
