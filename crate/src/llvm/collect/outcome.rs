//! What a collector returns: statuses, reasons and the order of events.

use super::{Use, Uses};
use crate::base::Table;
use crate::llvm::ir::{NodeId, ReferenceId, SymbolId, TypeId};
use crate::rules::Rule;

#[derive(Debug)]
pub struct Outcome {
    pub marks: Table<SymbolId, Mark>,
    /// Covers every type, so that a chain can pass through arrays and pointers. Only structs are reported.
    pub types: Table<TypeId, TypeMark>,
    pub events: Vec<Event>,
    /// The references between symbols, as the rules and cuts left them.
    pub edges: Uses,
    /// The symbols that were made internal because they are not in `Settings::keep`.
    pub internalized: Table<SymbolId, bool>,
    /// The definitions in `Settings::keep` that are no roots, since their linkage lets them go when unused.
    pub kept_without_root: Vec<SymbolId>,
}

impl Outcome {
    #[inline]
    pub fn is_alive(&self, symbol: SymbolId) -> bool {
        self.marks[symbol].is_alive()
    }

    /// How GlobalOpt removed a symbol although survivors referred to it.
    pub fn elimination(&self, symbol: SymbolId) -> Option<Elimination> {
        self.edges.rewrites.elimination(symbol)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Root(RootReason),
    /// By the edge that reached it first. LLVM's collector works breadth first, so these form shortest chains.
    Marked(Use),
    /// No root reaches it, yet GlobalOpt leaves it. Chains start here as they do at a root.
    Spared(Spared),
    Removed,
}

impl Mark {
    #[inline]
    pub fn is_alive(self) -> bool {
        self != Self::Removed
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RootReason {
    /// Its linkage lets other modules use it.
    Linkage,
    /// It would have been internalized, but for this.
    Preserved(Preserved),
    /// GlobalOpt deletes no naked function.
    Naked,
}

/// Why GlobalOpt leaves a symbol that GlobalDCE would remove.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spared {
    /// It is in a dead cycle, so its count of uses never falls to zero.
    Cycle,
    /// Nothing uses it, but it is not local and its comdat has or had a member in use.
    Comdat,
    /// It is an ifunc, and `Rule::GlobalOptIfuncs` is off.
    Ifunc,
}

/// A rewrite by which GlobalOpt removes a symbol that is in use.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Elimination {
    /// A variable that goes with its stores.
    NeverLoaded,
    /// A variable whose loads are folded to its initializer.
    NeverStored,
    /// An alias whose users get this symbol instead.
    AliasResolved(SymbolId),
}

impl Elimination {
    pub fn rule(self) -> Rule {
        match self {
            Self::NeverLoaded => Rule::GlobalOptNeverLoaded,
            Self::NeverStored => Rule::GlobalOptNeverStored,
            Self::AliasResolved(_) => Rule::GlobalOptAliases,
        }
    }
}

/// Why internalize leaves a symbol visible.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Preserved {
    /// It is in `Settings::keep`.
    Kept,
    /// A declaration or an `available_externally` copy.
    DefinedElsewhere,
    DllExport,
    ExternallyInitialized,
    /// A member of `llvm.used`.
    Used,
    /// A name such as `llvm.global_ctors` or `__stack_chk_guard`.
    SpecialName,
    Ifunc,
    /// This member of its comdat is preserved.
    ComdatWith(SymbolId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// It became alive; its mark says why.
    Marked(SymbolId),
    Freed(SymbolId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TypeMark {
    Retained(TypeUse),
    /// A survivor needs it, in a place that only this rule would search.
    Lost(TypeUse, Rule),
    Dropped,
    Merged(TypeId),
}

/// The first use of a type that the walk came to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TypeUse {
    pub holder: Holder,
    /// The holder's reference that leads to it.
    pub reference: ReferenceId,
    /// The metadata node that has the constant with the type in it, if the way leads through nodes.
    pub node: Option<NodeId>,
    /// Whether it is the type of the `undef` or `poison` left in place of a destroyed constant.
    pub left_behind: bool,
    /// The type that it is a part of, if the reference does not mention it directly.
    pub parent: Option<TypeId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    Symbol(SymbolId),
    /// An index into `Metadata::named`.
    NamedMetadata(u32),
}
