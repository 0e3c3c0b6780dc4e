//! Chains of references from a root to a symbol or a type.

use super::keeping::Tie;
use super::links::{Hop, Owner, State, Via};
use super::{Case, Subject, least};
use crate::llvm::collect::{Mark, TypeMark, TypeUse, Use, UseKind};
use crate::llvm::ir::{StructId, SymbolId, TypeId};
use crate::query::digraph::{other_routes, shortest_cycle, shortest_route};

const MOST_CHAINS: usize = 3;

pub struct Chain {
    pub root: Owner,
    pub hops: Vec<Hop>,
}

impl Case<'_> {
    /// A shortest chain, then others that really differ. For what is lost or dangles, the last hop is the one
    /// that was not followed. Every function body must have been read.
    pub fn chains(self, subject: Subject) -> Vec<Chain> {
        let mut chains = match subject {
            Subject::Symbol(symbol) if self.outcome.is_alive(symbol) => return self.chains_to_symbol(symbol),
            Subject::Symbol(_) => Vec::new(),
            Subject::Type(ty) => self.first_chain_to_type(ty).into_iter().collect(),
        };
        let first_holder = chains
            .first()
            .and_then(|chain| chain.hops.last())
            .map(|hop| hop.from);
        let hops: Vec<Hop> = self
            .links()
            .toward(self.graph, subject)
            .map(|link| link.hop)
            .collect();
        let others = hops.iter().enumerate().filter_map(|(index, &hop)| {
            let holds = matches!(self.state(hop), State::Followed | State::Dangling)
                && Some(hop.from) != first_holder;
            Some((self.moment(hop.from.symbol().filter(|_| holds)?), index))
        });
        for (_, index) in least(others.collect(), MOST_CHAINS - chains.len()) {
            chains.push(self.chain_ending_in(vec![hops[index]]));
        }
        chains.sort_by_key(|chain| chain.hops.len());
        chains
    }

    /// The hops of a shortest chain to an alive symbol.
    pub fn first_chain(self, symbol: SymbolId) -> Vec<Hop> {
        self.hops_of(&self.first_route(symbol))
    }

    /// The way by which marking came to an alive symbol, from the symbol backwards.
    pub fn marked_through(self, symbol: SymbolId) -> impl Iterator<Item = Use> {
        let into = move |symbol: SymbolId| match self.outcome.marks[symbol] {
            Mark::Marked(edge) => Some(edge),
            _ => None,
        };
        std::iter::successors(into(symbol), move |edge| into(edge.from)).take(self.graph.symbols.len())
    }

    /// The last hop by which the printer comes, or would have to come, to a type.
    pub fn found_through(self, ty: StructId) -> Option<Hop> {
        let types = &self.graph.types;
        let use_of = |ty: TypeId| match self.outcome.types[ty] {
            TypeMark::Retained(found) | TypeMark::Lost(found, _) => Some(found),
            _ => None,
        };
        let mut part = types.structs[ty].ty;
        loop {
            let TypeUse {
                holder,
                reference,
                node,
                parent,
                ..
            } = use_of(part)?;
            let Some(parent) = parent else {
                return Some(Hop {
                    from: holder.into(),
                    to: ty.into(),
                    via: Via::Mention { reference, node },
                });
            };
            if let Some(outer) = types.as_struct(parent) {
                let field = types.children(parent).iter().position(|&field| field == part)?;
                return Some(Hop {
                    from: outer.into(),
                    to: ty.into(),
                    via: Via::Field(field as u32),
                });
            }
            part = parent;
        }
    }

    /// The members of a shortest cycle of removed symbols or dropped types through one, itself first.
    pub fn dead_cycle(self, subject: Subject) -> Vec<Subject> {
        let links = self.links();
        let length = |edge| (self.state(links.get(edge).hop) == State::Dead).then_some(1);
        let cycle =
            shortest_cycle(&links.network, subject.index(self.graph) as u32, length).unwrap_or_default();
        cycle
            .into_iter()
            .filter_map(|edge| links.get(edge).hop.from.subject())
            .collect()
    }

    fn first_chain_to_type(self, ty: StructId) -> Option<Chain> {
        let outward = std::iter::successors(self.found_through(ty), |hop| match hop.from {
            Owner::Subject(Subject::Type(outer)) => self.found_through(outer),
            _ => None,
        });
        let mut hops: Vec<Hop> = outward.collect();
        hops.reverse();
        (!hops.is_empty()).then(|| self.chain_ending_in(hops))
    }

    /// `last` is not empty.
    fn chain_ending_in(self, last: Vec<Hop>) -> Chain {
        let holder = last[0].from;
        let mut hops = holder
            .symbol()
            .map_or_else(Vec::new, |symbol| self.first_chain(symbol));
        hops.extend(last);
        Chain {
            root: hops[0].from,
            hops,
        }
    }

    fn chains_to_symbol(self, symbol: SymbolId) -> Vec<Chain> {
        let first = self.first_route(symbol);
        let others = other_routes(&self.keeping().network, &first, MOST_CHAINS - 1, |edge| {
            self.length(edge)
        });
        let chain = |route: Vec<u32>| {
            let hops = self.hops_of(&route);
            Chain {
                root: hops.first().map_or(symbol.into(), |hop| hop.from),
                hops,
            }
        };
        std::iter::once(first).chain(others).map(chain).collect()
    }

    /// A shortest route through `Keeping`. For LLVM it is the one that marking took, which `reduce` keeps.
    fn first_route(self, symbol: SymbolId) -> Vec<u32> {
        let keeping = self.keeping();
        let network = &keeping.network;
        if self.graph.is_value_tree() {
            return shortest_route(network, keeping.start, symbol.0, |edge| self.length(edge))
                .unwrap_or_default();
        }
        let mut route = Vec::new();
        let mut step_back = |to: u32, is_it: &dyn Fn(u32) -> bool| {
            let edge = network.entering(to).iter().copied().find(|&edge| is_it(edge));
            route.extend(edge);
            edge.map_or(to, |edge| network.source(edge))
        };
        let mut node = symbol.0;
        for edge in self.marked_through(symbol) {
            if matches!(edge.cause, UseKind::Comdat(_)) {
                node = step_back(node, &|tie| {
                    matches!(keeping.ties[tie as usize], Tie::OutOfComdat(_))
                });
            }
            node = step_back(node, &|tie| network.source(tie) == edge.from.0);
        }
        step_back(node, &|tie| network.source(tie) == keeping.start);
        route.reverse();
        route
    }

    /// The way into a comdat and out again is one hop, and a way through a freed Decl is the last resort.
    fn length(self, edge: u32) -> Option<u64> {
        let keeping = self.keeping();
        let from = keeping.symbol_at(keeping.network.source(edge));
        Some(match keeping.ties[edge as usize] {
            Tie::IntoComdat => 0,
            _ if from.is_some_and(|from| !self.outcome.is_alive(from)) => self.graph.symbols.len() as u64,
            _ => 1,
        })
    }

    fn hops_of(self, route: &[u32]) -> Vec<Hop> {
        let keeping = self.keeping();
        let hop = |pair: &[u32]| match keeping.ties[pair[1] as usize] {
            Tie::OutOfComdat(comdat) => Some(Hop::followed(Use {
                from: SymbolId(keeping.network.source(pair[0])),
                to: SymbolId(keeping.network.target(pair[1])),
                cause: UseKind::Comdat(comdat),
            })),
            _ => keeping.references(pair[1]).map(|link| link.hop),
        };
        route.windows(2).filter_map(hop).collect()
    }
}
