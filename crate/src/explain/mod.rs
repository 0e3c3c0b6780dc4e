//! Answers about a collection: chains, sizes, cuts, findings and differences.

pub mod audit;
pub mod chains;
pub mod cuts;
pub use crate::query::names::demangle;
pub mod diff;
pub mod keeping;
mod linking;
pub mod links;
pub mod lookup;
pub mod names;
pub mod namespaces;
pub mod reasons;
pub mod search;

pub mod view;
pub mod wording;

use std::sync::OnceLock;

use crate::base::Table;
use crate::llvm::collect::{Event, Mark, Outcome, TypeMark, Use};
pub use crate::llvm::edges::Subject;
use crate::llvm::ir::{Flags, Module, StructId, SymbolId};
use keeping::Keeping;
use links::Links;
use names::Naming;

impl Subject {
    pub fn all(graph: &Module) -> impl Iterator<Item = Self> + Clone + use<> {
        graph
            .symbols
            .ids()
            .map(Self::Symbol)
            .chain(graph.types.structs.ids().map(Self::Type))
    }

    /// Its place in `all`.
    pub fn index(self, graph: &Module) -> usize {
        match self {
            Self::Symbol(symbol) => symbol.0 as usize,
            Self::Type(ty) => graph.symbols.len() + ty.0 as usize,
        }
    }
}

/// A graph and one collection of it: what every question is asked of.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub graph: &'a Module,
    pub outcome: &'a Outcome,
    pub naming: Naming<'a>,
    derived: &'a Derived,
}

/// What is worked out from an outcome when a question first needs it.
#[derive(Default)]
pub struct Derived {
    keeping: OnceLock<Keeping>,
    links: OnceLock<Links>,
    moments: OnceLock<Table<SymbolId, Option<u32>>>,
}

impl<'a> Case<'a> {
    pub fn new(naming: Naming<'a>, outcome: &'a Outcome, derived: &'a Derived) -> Self {
        Self {
            graph: naming.graph,
            outcome,
            naming,
            derived,
        }
    }

    pub fn keeping(self) -> &'a Keeping {
        self.derived
            .keeping
            .get_or_init(|| Keeping::new(self.graph, self.outcome))
    }

    /// Every function body must have been read.
    pub fn links(self) -> &'a Links {
        self.derived
            .links
            .get_or_init(|| Links::new(self.graph, self.outcome))
    }

    /// The index of the event that marks an alive symbol, or frees a removed one.
    pub fn moment(self, symbol: SymbolId) -> Option<usize> {
        let moments = self.derived.moments.get_or_init(|| {
            let mut moments = Table::filled(None, self.graph.symbols.len());
            for (index, event) in (0..).zip(&self.outcome.events) {
                if let Event::Marked(symbol)
                | Event::Freed(symbol)
                | Event::DeclMarked {
                    edge: Use { to: symbol, .. },
                    ..
                } = *event
                {
                    moments[symbol] = Some(index);
                }
            }
            moments
        });
        moments[symbol].map(|index| index as usize)
    }

    pub fn type_fate(self, ty: StructId) -> TypeMark {
        self.outcome.types[self.graph.types.structs[ty].ty]
    }

    pub fn is_root(self, symbol: SymbolId) -> bool {
        matches!(self.outcome.marks[symbol], Mark::Root(_))
    }

    /// Whether it is alive or retained.
    pub fn survives(self, subject: Subject) -> bool {
        match subject {
            Subject::Symbol(symbol) => self.outcome.is_alive(symbol),
            Subject::Type(ty) => matches!(self.type_fate(ty), TypeMark::Retained(_)),
        }
    }

    /// Whether linking put another copy in its place.
    pub fn is_superseded(self, subject: Subject) -> bool {
        match subject {
            Subject::Symbol(symbol) => self.graph.symbols[symbol].flags.contains(Flags::UNLINKED),
            Subject::Type(ty) => matches!(self.type_fate(ty), TypeMark::Merged(_)),
        }
    }

    pub fn is_lost(self, subject: Subject) -> bool {
        matches!(subject, Subject::Type(ty) if matches!(self.type_fate(ty), TypeMark::Lost(..)))
    }
}

/// The `limit` least items, in order, without sorting the others.
pub fn least<T: Ord>(mut items: Vec<T>, limit: usize) -> Vec<T> {
    if limit < items.len() {
        items.select_nth_unstable(limit);
        items.truncate(limit);
    }
    items.sort_unstable();
    items
}
