//! The graph, a Decl's values, and the order of events.

use std::collections::BTreeMap;

use super::describe::{Describer, size};
use super::{
    Action, CollectionStep, EdgeState, Error, ErrorKind, GraphEdge, GraphGroup, GraphNode, GraphQuery,
    GraphView, GroupKind, LookAhead, Page, ValueNode, Workspace,
};
use crate::diagnostic::Severity;
use crate::explain::links::{Hop, Owner, State};
use crate::explain::names::printable;
use crate::explain::view::{self, Arrow, Fold, Folded, Request, View};
use crate::explain::wording::{grouped, name_text};
use crate::explain::{Subject, demangle};
use crate::llvm::collect::{Event, Mark, Sight, Use};
use crate::llvm::ir::{ComdatId, Flags, Slot, ValueId};

const DEFAULT_NODES: usize = 150;
const LONGEST_DATA: usize = 60;

impl Workspace {
    /// The part of the graph that is worth drawing: all of a small module, else the chains to
    /// [`around`](GraphQuery::around) and its neighbours, else the roots and what they retain most.
    pub fn graph(&mut self, query: &GraphQuery) -> Result<GraphView, Error> {
        self.program.read_all_bodies()?;
        let around = match query.around.as_deref().map(|name| self.find(name)).transpose() {
            // It may have vanished in an earlier stage, and still be worth selecting.
            Err(_) if self.program.stages.shown.is_some() => None,
            around => around?,
        };
        let request = Request {
            around,
            open: query.open.iter().filter_map(|id| self.fold_with_id(id)).collect(),
            nodes: query.nodes.unwrap_or(DEFAULT_NODES),
            types: !query.hide_types,
            removed: !query.hide_removed,
        };
        let errors = self
            .analysis
            .flaws
            .iter()
            .filter(|flaw| flaw.finding.code.severity() == Severity::Error);
        let flawed: Vec<Hop> = errors.filter_map(|flaw| flaw.hop).collect();
        Ok(draw(
            &self.describer(),
            &view::view(self.case(), &request, &flawed),
        ))
    }

    /// The values of a Decl in pre-order, with what the look-ahead makes of each.
    pub fn value(&self, name: &str, offset: usize, limit: usize) -> Result<Page<ValueNode>, Error> {
        let (describer, graph) = (self.describer(), &self.program.graph);
        let Some(decl) = self.find(name)?.symbol().filter(|_| graph.is_value_tree()) else {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "only a Decl of a value tree has values to show",
            ));
        };
        let is_anonymous = graph.symbols[decl].flags.contains(Flags::ANONYMOUS);
        let values = graph
            .values
            .of_decl
            .get(decl.0 as usize)
            .copied()
            .unwrap_or_default()
            .range();
        let first_of_body = values
            .clone()
            .find(|&index| matches!(graph.values.all[ValueId(index as u32)].slot, Slot::Body(_)));
        Ok(Page::of(values, offset, limit, |index| {
            let (id, text) = (ValueId(index as u32), &graph.sources[0].bytes);
            let value = &graph.values.all[id];
            let in_body = first_of_body.is_some_and(|first| index >= first);
            let sight =
                (is_anonymous && !in_body).then(|| match self.analysis.outcome.edges.look_ahead.sight(id) {
                    Sight::Seen => (LookAhead::Seen, None),
                    Sight::Stopped(rule) => (LookAhead::Stopped, Some(rule)),
                    Sight::Unseen(rule) => (LookAhead::Unseen, Some(rule)),
                });
            let data = value.data.and_then(|data| text.get(data.range()));
            ValueNode {
                depth: value.depth.into(),
                field: printable(&value.slot.spell(&graph.names), LONGEST_DATA),
                tag: name_text(graph, value.tag),
                text: data.map(|data| printable(&String::from_utf8_lossy(data), LONGEST_DATA)),
                target: value.decl.map(|target| describer.item(target)),
                look_ahead: sight.map(|(look_ahead, _)| look_ahead),
                rule: sight
                    .and_then(|(_, rule)| rule)
                    .map(|rule| rule.name().to_owned()),
                span: self.program.span(value.span),
            }
        }))
    }

    /// The events of the collection, in order: roots, each mark with its reason, each sweep.
    pub fn steps(&self, offset: usize, limit: usize) -> Page<CollectionStep> {
        let describer = self.describer();
        Page::of(self.analysis.outcome.events.iter(), offset, limit, |&event| {
            collection_step(&describer, event)
        })
    }

    /// `None` if what the fold hung on is gone.
    fn fold_with_id(&self, id: &str) -> Option<Fold> {
        let (kind, at) = id.split_once(' ').unwrap_or((id, ""));
        match kind {
            "+roots" => Some(Fold::Roots),
            "+removed" => Some(Fold::Removed),
            "+targets" => self.program.find_exact(at).map(Fold::Targets),
            "+holders" => self.program.find_exact(at).map(Fold::Holders),
            "+chain" => at.parse().ok().map(Fold::Chain),
            _ => None,
        }
    }
}

fn draw(describer: &Describer, view: &View) -> GraphView {
    let graph = describer.case.graph;
    let mut owners: Vec<Owner> = view.nodes.iter().copied().collect();
    owners.sort_by_key(|owner| owner.subject().map(|subject| subject.span(graph).start));
    let (groups, membership) = groups(describer, &owners);
    let nodes = owners.iter().map(|owner| GraphNode {
        group: membership.get(owner).cloned(),
        on_chain: view.on_chain.contains(owner),
        ..node(describer, *owner)
    });
    let edges = view.arrows.iter().map(|arrow| edge(describer, arrow));
    let mut picture = GraphView {
        nodes: nodes.collect(),
        edges: edges.collect(),
        groups,
        hidden: Subject::all(graph).count() - owners.iter().filter_map(|owner| owner.subject()).count(),
        hidden_edges: view.hidden_arrows,
    };
    view.folds
        .iter()
        .for_each(|folded| add_fold(describer, folded, &mut picture));
    picture
}

fn node_id(describer: &Describer, owner: Owner) -> String {
    match owner {
        Owner::Subject(subject) => describer.program.id(subject),
        // Linking can leave several lists of one name.
        Owner::List(list) => format!("{} {list}", describer.case.owner_name(owner)),
    }
}

fn bare_node(id: String, label: String) -> GraphNode {
    GraphNode {
        id,
        label,
        item: None,
        folded: None,
        group: None,
        on_chain: false,
        retained: None,
        marked_at: None,
        swept_at: None,
    }
}

fn node(describer: &Describer, owner: Owner) -> GraphNode {
    let case = describer.case;
    let moment = |if_alive| {
        owner
            .symbol()
            .filter(|&it| case.outcome.is_alive(it) == if_alive)
            .and_then(|it| case.moment(it))
    };
    GraphNode {
        item: owner.subject().map(|subject| describer.item(subject)),
        retained: owner
            .symbol()
            .and_then(|symbol| case.keeping().retained(symbol))
            .map(size),
        marked_at: moment(true),
        swept_at: moment(false),
        ..bare_node(node_id(describer, owner), describer.owner_label(owner))
    }
}

fn edge(describer: &Describer, arrow: &Arrow) -> GraphEdge {
    let (hop, words) = (arrow.link.hop, describer.wording.words(arrow.link.hop));
    GraphEdge {
        from: node_id(describer, hop.from),
        to: node_id(describer, hop.to.into()),
        kind: words.kind.to_owned(),
        label: words.short,
        count: arrow.link.count.max(1) as usize,
        state: match arrow.state {
            State::Dangling => EdgeState::Dangling,
            State::Followed => EdgeState::Followed,
            State::Cut => EdgeState::Cut,
            State::Unfollowed => EdgeState::Unfollowed,
            State::Dead => EdgeState::Dead,
        },
        on_chain: arrow.on_chain,
        cuttable: hop.is_cuttable(),
    }
}

fn add_fold(describer: &Describer, folded: &Folded, picture: &mut GraphView) {
    let (id, what) = match folded.fold {
        Fold::Roots => ("+roots".to_owned(), "more roots"),
        Fold::Removed => ("+removed".to_owned(), "removed"),
        Fold::Targets(from) => (format!("+targets {}", describer.program.id(from)), "more"),
        Fold::Holders(to) => (format!("+holders {}", describer.program.id(to)), "more"),
        Fold::Chain(index) => (format!("+chain {index}"), "in between"),
    };
    let (count, on_chain) = (folded.count, matches!(folded.fold, Fold::Chain(_)));
    let is_dead = folded
        .from
        .or(folded.to)
        .and_then(Owner::subject)
        .is_some_and(|at| !describer.case.survives(at));
    let into = folded.from.map(|from| (node_id(describer, from), id.clone()));
    let out_of = folded.to.map(|to| (id.clone(), node_id(describer, to)));
    picture
        .edges
        .extend(into.into_iter().chain(out_of).map(|(from, to)| GraphEdge {
            from,
            to,
            kind: "fold".to_owned(),
            label: String::new(),
            count,
            state: if is_dead {
                EdgeState::Dead
            } else {
                EdgeState::Followed
            },
            on_chain,
            cuttable: false,
        }));
    let label = format!("+{} {what}", grouped(count as u64));
    picture.nodes.push(GraphNode {
        folded: Some(count),
        on_chain,
        ..bare_node(id, label)
    });
}

/// A box for each module, if there are several, and for each comdat that has several nodes; and each node's box.
fn groups(describer: &Describer, owners: &[Owner]) -> (Vec<GraphGroup>, BTreeMap<Owner, String>) {
    let (program, graph) = (describer.program, describer.case.graph);
    let (mut modules, mut comdats) = (
        BTreeMap::<u32, Vec<Owner>>::new(),
        BTreeMap::<(ComdatId, u32), Vec<Owner>>::new(),
    );
    for subject in owners.iter().filter_map(|owner| owner.subject()) {
        let module = program.module_of(subject);
        modules.entry(module).or_default().push(subject.into());
        if let Some(comdat) = subject
            .symbol()
            .and_then(|symbol| describer.case.outcome.edges.comdats.of(symbol))
        {
            comdats.entry((comdat, module)).or_default().push(subject.into());
        }
    }
    let module_id = |module: u32| (program.modules.len() > 1).then(|| format!("module {module}"));
    let of_modules = modules.into_iter().filter_map(|(module, members)| {
        let label = program.modules[module as usize].name.clone();
        Some((
            GraphGroup {
                id: module_id(module)?,
                kind: GroupKind::Module,
                label,
                parent: None,
            },
            members,
        ))
    });
    let of_comdats =
        comdats
            .into_iter()
            .filter(|(_, members)| members.len() > 1)
            .map(|((comdat, module), members)| {
                let name = graph.comdats[comdat].name;
                let short = demangle::demangle(graph.names.get(name))
                    .map(|name| printable(&name.label(), LONGEST_DATA));
                let label = format!("comdat {}", short.unwrap_or_else(|| name_text(graph, name)));
                let id = format!(
                    "comdat {module} {}",
                    String::from_utf8_lossy(graph.names.get(name))
                );
                (
                    GraphGroup {
                        id,
                        kind: GroupKind::Comdat,
                        label,
                        parent: module_id(module),
                    },
                    members,
                )
            });
    let mut membership = BTreeMap::new();
    let groups = of_modules.chain(of_comdats).map(|(group, members)| {
        membership.extend(members.into_iter().map(|member| (member, group.id.clone())));
        group
    });
    (groups.collect(), membership)
}

fn collection_step(describer: &Describer, event: Event) -> CollectionStep {
    let case = describer.case;
    let place = |edge: Use| describer.wording.words(Hop::followed(edge)).text;
    let (action, symbol, edge, predicate) = match event {
        Event::Marked(symbol) => match case.outcome.marks[symbol] {
            Mark::Marked(edge) => (
                Action::Mark,
                symbol,
                Some(edge),
                format!("is marked through {}", place(edge)),
            ),
            _ => (
                Action::Root,
                symbol,
                None,
                format!("is a root: {}", case.root_reason(symbol.into())),
            ),
        },
        Event::DeclMarked { edge, by_look_ahead } => {
            let means = if by_look_ahead {
                "the look-ahead"
            } else {
                "lowering"
            };
            (
                Action::Mark,
                edge.to,
                Some(edge),
                format!("is marked, as {means} comes to {}", place(edge)),
            )
        }
        Event::Lowered(decl) => (
            Action::Lower,
            decl,
            None,
            "is lowered, which marks every Decl that it mentions".to_owned(),
        ),
        Event::Freed(symbol) => {
            let predicate = if case.graph.is_value_tree() {
                "is freed: its turn has come, and it is not marked"
            } else {
                "is swept, since nothing alive keeps it"
            };
            (Action::Sweep, symbol, None, predicate.to_owned())
        }
        Event::Dangled(edge) => (
            Action::Dangle,
            edge.to,
            Some(edge),
            format!("is needed by {}, but has been freed", place(edge)),
        ),
    };
    CollectionStep {
        action,
        item: describer.item(symbol),
        by: edge.map(|edge| describer.item(edge.from)),
        text: format!("{} {predicate}.", case.naming.called(symbol)),
        span: match edge {
            Some(edge) => describer.hop_span(Hop::followed(edge)),
            None => describer.name_span(case.graph.symbols[symbol].span.start, symbol.into()),
        },
    }
}
