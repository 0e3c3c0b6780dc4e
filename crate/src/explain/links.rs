//! Every reference among symbols, types and named metadata, followed or not, in both directions.

use super::{Case, Subject};
use crate::base::Table;
use crate::llvm::collect::{Outcome, Passage, hiding_rule};
pub use crate::llvm::edges::{BINDING_ATTACHMENTS, Hop, Owner, Part, Parts, Via};
use crate::llvm::ir::{Module, NodeId, Operand, RefKind, ReferenceId, StructId, SymbolId, Target};
use crate::query::digraph::Digraph;

impl Owner {
    /// Its node in the network of `Links`.
    pub fn node(self, graph: &Module) -> u32 {
        match self {
            Self::Subject(subject) => subject.index(graph) as u32,
            Self::List(list) => (graph.symbols.len() + graph.types.structs.len()) as u32 + list,
        }
    }
}

/// What became of a hop, in order of importance to a reader.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Dangling,
    Followed,
    Cut,
    Unfollowed,
    Dead,
}

impl Case<'_> {
    pub fn state(self, hop: Hop) -> State {
        let is_there = hop
            .from
            .subject()
            .is_none_or(|from| self.survives(from) || self.is_lost(from));
        let (needed, followed) = match hop.via {
            Via::Use(_, Passage::Cut) => return State::Cut,
            Via::Use(_, Passage::Followed) | Via::Field(_) => (true, true),
            Via::Use(_, Passage::RuleOff(_)) => (true, false),
            Via::Use(_, Passage::Erased(_) | Passage::Weak(_)) => (false, false),
            Via::Mention { reference, .. } if hop.to.symbol().is_some() => {
                (self.is_binding(reference), false)
            }
            Via::Mention { reference, .. } => {
                let rule = hiding_rule(
                    self.graph,
                    self.outcome.edges.rules,
                    &self.graph.references[reference],
                );
                (
                    self.is_lost(hop.to),
                    rule.is_none() && (self.survives(hop.to) || !is_there),
                )
            }
        };
        match (is_there, followed) {
            (true, _) if needed && !self.survives(hop.to) => State::Dangling,
            (true, true) if !hop.from.subject().is_some_and(|from| self.is_lost(from)) => State::Followed,
            (false, true) => State::Dead,
            _ => State::Unfollowed,
        }
    }

    /// Whether it is metadata that keeps nothing alive, but whose target the verifier insists on.
    pub fn is_binding(self, reference: ReferenceId) -> bool {
        let reference = &self.graph.references[reference];
        let Some(kind) = reference.attachment_kind() else {
            return false;
        };
        let kind = self.graph.names.get(kind);
        reference.kind == RefKind::GlobalAttachment
            && BINDING_ATTACHMENTS
                .iter()
                .any(|binding| binding.as_bytes() == kind)
    }
}

/// The hops of one holder to one target that are of one sort: uses with one passage, or mentions.
#[derive(Debug, Clone, Copy)]
pub struct Link {
    pub hop: Hop,
    pub count: u32,
}

pub struct Links {
    pub network: Digraph,
    /// One for each edge of the network.
    links: Vec<Link>,
}

impl Links {
    pub(super) fn new(graph: &Module, outcome: &Outcome) -> Self {
        let nodes = Owner::List(graph.metadata.named.len() as u32).node(graph) as usize;
        let mut builder = Builder {
            graph,
            links: Vec::new(),
            latest_into: vec![usize::MAX; nodes],
            parts: Parts::new(graph),
            entered: Table::filled(false, graph.metadata.count()),
        };
        // A metadata node is credited to its first holder, so survivors go first.
        let (alive, removed): (Vec<_>, Vec<_>) =
            graph.symbols.ids().partition(|&symbol| outcome.is_alive(symbol));
        alive
            .into_iter()
            .for_each(|symbol| builder.add_symbol(outcome, symbol));
        for (list, index) in graph.metadata.named.iter().zip(0..) {
            builder.add_mentions(Owner::List(index), list.references.ids());
        }
        removed
            .into_iter()
            .for_each(|symbol| builder.add_symbol(outcome, symbol));
        graph.types.structs.ids().for_each(|ty| builder.add_fields(ty));

        let links = builder.links;
        let ends = links
            .iter()
            .map(|link| (link.hop.from.node(graph), link.hop.to.index(graph) as u32));
        Self {
            network: Digraph::new(nodes, ends.collect()),
            links,
        }
    }

    pub fn get(&self, edge: u32) -> Link {
        self.links[edge as usize]
    }

    pub fn all(&self) -> &[Link] {
        &self.links
    }

    pub fn out_of(&self, graph: &Module, owner: Owner) -> impl Iterator<Item = Link> + Clone + use<'_> {
        self.network
            .leaving(owner.node(graph))
            .iter()
            .map(|&edge| self.get(edge))
    }

    pub fn toward(&self, graph: &Module, subject: Subject) -> impl Iterator<Item = Link> + Clone + use<'_> {
        self.network
            .entering(subject.index(graph) as u32)
            .iter()
            .map(|&edge| self.get(edge))
    }
}

struct Builder<'a> {
    graph: &'a Module,
    links: Vec<Link>,
    /// For each target, the index of the last link to it.
    latest_into: Vec<usize>,
    parts: Parts<'a>,
    entered: Table<NodeId, bool>,
}

impl Builder<'_> {
    fn add_symbol(&mut self, outcome: &Outcome, symbol: SymbolId) {
        let graph = self.graph;
        outcome
            .edges
            .out_of(graph, symbol)
            .for_each(|(edge, passage)| self.add(Hop::new(edge, passage)));
        self.add_mentions(symbol.into(), graph.references_of(symbol).map(|(id, _)| id));
    }

    fn add_mentions(&mut self, from: Owner, references: impl Iterator<Item = ReferenceId>) {
        let graph = self.graph;
        let nodes_matter = graph.metadata.holds_global() || graph.metadata.holds_struct();
        let mut pending = Vec::new();
        for reference in references {
            let mention = |node| Via::Mention { reference, node };
            match graph.references[reference].target() {
                Target::Type(ty) => self.add_parts(from, Part::Type(ty), mention(None), false),
                Target::Constant(constant) => {
                    let in_metadata = graph.references[reference].kind.is_metadata();
                    self.add_parts(from, Part::Constant(constant), mention(None), in_metadata);
                }
                Target::Node(node) if nodes_matter => pending.push(node),
                _ => {}
            }
            while let Some(node) = pending.pop() {
                if std::mem::replace(&mut self.entered[node], true) {
                    continue;
                }
                for &operand in graph.metadata.operands(node) {
                    match operand {
                        Operand::Node(child) => pending.push(child),
                        Operand::Constant(part) => {
                            self.add_parts(from, Part::Constant(part), mention(Some(node)), true)
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    fn add_fields(&mut self, ty: StructId) {
        let types = &self.graph.types;
        for (&field, index) in types.children(types.structs[ty].ty).iter().zip(0..) {
            self.add_parts(ty.into(), Part::Type(field), Via::Field(index), false);
        }
    }

    fn add_parts(&mut self, from: Owner, whole: Part, via: Via, with_symbols: bool) {
        self.parts.start(whole);
        while let Some(to) = self.parts.next() {
            if with_symbols || to.symbol().is_none() {
                self.add(Hop { from, to, via });
            }
        }
    }

    fn add(&mut self, hop: Hop) {
        let passage = |via| {
            if let Via::Use(_, passage) = via {
                Some(passage)
            } else {
                None
            }
        };
        let latest = &mut self.latest_into[hop.to.index(self.graph)];
        match self.links.get_mut(*latest) {
            Some(link) if link.hop.from == hop.from && passage(link.hop.via) == passage(hop.via) => {
                link.count += 1
            }
            _ => {
                *latest = self.links.len();
                self.links.push(Link { hop, count: 1 });
            }
        }
    }
}
