//! What keeps what alive: the followed edges as a network, its dominators, and retained sizes.

use std::cmp::Reverse;
use std::ops::AddAssign;
use std::sync::OnceLock;

use super::links::{Hop, Link};
use crate::llvm::collect::{Mark, Outcome, Passage, Use, UseKind};
use crate::llvm::ir::{ComdatId, Layout, Module, SymbolId, SymbolKind};
use crate::query::digraph::{Digraph, Dominators};
use crate::rules::Rule;

/// An amount of IR. Amounts compare by instructions first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Amount {
    pub instructions: u64,
    pub bytes: u64,
    pub symbols: u64,
    pub functions: u64,
}

impl AddAssign for Amount {
    fn add_assign(&mut self, other: Self) {
        self.instructions += other.instructions;
        self.bytes = self.bytes.saturating_add(other.bytes);
        self.symbols += other.symbols;
        self.functions += other.functions;
    }
}

impl std::iter::Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        let mut sum = Self::default();
        amounts.for_each(|amount| sum += amount);
        sum
    }
}

/// What an edge of the network stands for.
#[derive(Debug, Clone, Copy)]
pub enum Tie {
    /// From the start to a root.
    Root,
    /// All followed references from one symbol to another, by the first of them.
    References {
        cause: UseKind,
        passage: Passage,
        count: u32,
    },
    /// From a member to its comdat.
    IntoComdat,
    /// From a comdat to a member.
    OutOfComdat(ComdatId),
}

/// The nodes are the symbols, by their ids, then the comdats, then one start that holds every root.
pub struct Keeping {
    pub network: Digraph,
    pub ties: Vec<Tie>,
    pub start: u32,
    symbols: u32,
    alive: Vec<Amount>,
    layout: Layout,
    retention: OnceLock<(Dominators, Vec<Amount>)>,
}

impl Keeping {
    pub(super) fn new(graph: &Module, outcome: &Outcome) -> Self {
        let symbols = graph.symbols.len() as u32;
        let start = symbols + graph.comdats.len() as u32;
        let (mut ends, mut ties) = (Vec::new(), Vec::new());
        let mut latest_into = vec![usize::MAX; graph.symbols.len()];
        // A named Decl is alive even if the only way to it is through a freed one.
        for from in graph
            .symbols
            .ids()
            .filter(|&symbol| outcome.is_alive(symbol) || graph.is_value_tree())
        {
            if matches!(outcome.marks[from], Mark::Root(_) | Mark::Spared(_)) {
                ends.push((start, from.0));
                ties.push(Tie::Root);
            }
            let first = ties.len();
            let counts = |&(_, passage): &(Use, Passage)| {
                passage == Passage::Followed || (graph.is_value_tree() && passage != Passage::Cut)
            };
            for (Use { to, cause, .. }, passage) in outcome.edges.out_of(graph, from).filter(counts) {
                let latest = &mut latest_into[to.0 as usize];
                if let Some(Tie::References { count, .. }) =
                    ties.get_mut(*latest).filter(|_| *latest >= first)
                {
                    *count += 1;
                } else {
                    *latest = ties.len();
                    ends.push((from.0, to.0));
                    ties.push(Tie::References {
                        cause,
                        passage,
                        count: 1,
                    });
                }
            }
            let comdats = &outcome.edges.comdats;
            if let Some(comdat) = comdats
                .of(from)
                .filter(|&comdat| comdats.members(comdat).len() > 1)
            {
                ends.extend([(from.0, symbols + comdat.0), (symbols + comdat.0, from.0)]);
                ties.extend([Tie::IntoComdat, Tie::OutOfComdat(comdat)]);
            }
        }
        let layout = Layout::new(graph, outcome.edges.rules.has(Rule::LayoutFromTriple));
        let mut alive = vec![Amount::default(); start as usize + 1];
        for symbol in graph.symbols.ids().filter(|&symbol| outcome.is_alive(symbol)) {
            alive[symbol.0 as usize] = own_amount(graph, &layout, symbol);
        }
        let network = Digraph::new(alive.len(), ends);
        Self {
            network,
            ties,
            start,
            symbols,
            alive,
            layout,
            retention: OnceLock::new(),
        }
    }

    pub fn symbol_at(&self, node: u32) -> Option<SymbolId> {
        (node < self.symbols).then_some(SymbolId(node))
    }

    /// The references that an edge of the network stands for, and how many they are.
    pub fn references(&self, edge: u32) -> Option<Link> {
        let Tie::References {
            cause,
            passage,
            count,
        } = self.ties[edge as usize]
        else {
            return None;
        };
        let (from, to) = (
            SymbolId(self.network.source(edge)),
            SymbolId(self.network.target(edge)),
        );
        Some(Link {
            hop: Hop::new(Use { from, to, cause }, passage),
            count,
        })
    }

    /// A function's instructions count once its body has been read.
    pub fn own(&self, graph: &Module, symbol: SymbolId) -> Amount {
        own_amount(graph, &self.layout, symbol)
    }

    pub fn dominators(&self) -> &Dominators {
        &self.retention().0
    }

    /// What an alive symbol alone keeps alive, itself included.
    pub fn retained(&self, symbol: SymbolId) -> Option<Amount> {
        (self.alive[symbol.0 as usize].symbols > 0).then(|| self.retention().1[symbol.0 as usize])
    }

    /// Everything that is alive.
    pub fn total(&self) -> Amount {
        self.alive.iter().copied().sum()
    }

    /// What is alive now, but not `reached`.
    pub fn outside(&self, reached: &[bool]) -> Amount {
        self.alive
            .iter()
            .zip(reached)
            .filter(|(_, reached)| !**reached)
            .map(|(&amount, _)| amount)
            .sum()
    }

    /// The alive symbols that retain most.
    pub fn top(&self, limit: usize) -> Vec<(SymbolId, Amount)> {
        self.largest((0..self.symbols).map(SymbolId), limit)
    }

    /// Those of `symbols` that are alive and retain most.
    pub fn largest(&self, symbols: impl Iterator<Item = SymbolId>, limit: usize) -> Vec<(SymbolId, Amount)> {
        let ranked = symbols.filter_map(|symbol| Some((Reverse(self.retained(symbol)?), symbol)));
        super::least(ranked.collect(), limit)
            .into_iter()
            .map(|(amount, symbol)| (symbol, amount.0))
            .collect()
    }

    /// The alive symbols right below a symbol, or below the start, in the dominator tree.
    pub fn held_by(&self, holder: Option<SymbolId>) -> Vec<SymbolId> {
        let mut pending = self
            .dominators()
            .children(holder.map_or(self.start, |symbol| symbol.0))
            .to_vec();
        let mut held = Vec::new();
        while let Some(node) = pending.pop() {
            match self
                .symbol_at(node)
                .filter(|_| self.alive[node as usize].symbols > 0)
            {
                Some(symbol) => held.push(symbol),
                None => pending.extend(self.dominators().children(node)),
            }
        }
        held
    }

    /// The symbols that dominate one, nearest first.
    pub fn holders(&self, symbol: SymbolId) -> impl Iterator<Item = SymbolId> {
        let tree = self.dominators();
        std::iter::successors(tree.parent(symbol.0), |&node| tree.parent(node))
            .filter_map(|node| self.symbol_at(node))
    }

    fn retention(&self) -> &(Dominators, Vec<Amount>) {
        self.retention.get_or_init(|| {
            let dominators = Dominators::new(&self.network, self.start);
            let mut retained = self.alive.clone();
            dominators.accumulate(&mut retained);
            (dominators, retained)
        })
    }
}

fn own_amount(graph: &Module, layout: &Layout, id: SymbolId) -> Amount {
    let symbol = &graph.symbols[id];
    let defines = |kind| symbol.kind == kind && !symbol.is_declaration();
    let data = symbol.value_type.filter(|_| defines(SymbolKind::Variable));
    Amount {
        instructions: symbol.code().map_or(0, |code| code.instructions.into()),
        bytes: data.and_then(|ty| layout.size(ty)).unwrap_or(0),
        symbols: 1,
        functions: defines(SymbolKind::Function).into(),
    }
}
