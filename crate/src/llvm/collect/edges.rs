//! The edges between symbols, and which of them marking follows.

use foldhash::HashSet;

use super::comdats::Comdats;
use super::constructors::PrunedConstructors;
use super::vtables::Vtables;
use super::zig::LookAhead;
use crate::llvm::ir::{
    ComdatId, Module, RefKind, Reference, ReferenceId, SymbolId, SymbolKind, Target, Wrapper,
};
use crate::rules::{Rule, RuleSet};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Use {
    pub from: SymbolId,
    pub to: SymbolId,
    pub cause: UseKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum UseKind {
    Reference(ReferenceId),
    /// An index into `Vtables::calls`.
    VirtualCall(u32),
    Comdat(ComdatId),
}

/// Whether marking follows an edge and, if not, why.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Passage {
    Followed,
    /// The reference stays in the module, so it dangles if its target goes.
    RuleOff(Rule),
    /// This rule takes the reference out of the module: an emptied slot, an empty constructor, an upgrade.
    Erased(Rule),
    /// A `blockaddress` that LLVM replaces if its function goes.
    Weak(Rule),
    Cut,
}

#[derive(Debug)]
pub struct Uses {
    pub rules: RuleSet,
    pub comdats: Comdats,
    pub vtables: Vtables,
    pub constructors: Option<PrunedConstructors>,
    pub look_ahead: LookAhead,
    /// Whether LLVM's reader drops the debug information.
    pub debug_info_stripped: bool,
    cuts: HashSet<(SymbolId, SymbolId)>,
}

impl Uses {
    /// The recorded references alone, before any step has added or erased an edge.
    pub(super) fn new(graph: &Module, rules: RuleSet, cuts: &[(SymbolId, SymbolId)]) -> Self {
        Self {
            rules,
            comdats: Comdats::default(),
            vtables: Vtables::default(),
            constructors: None,
            look_ahead: LookAhead::default(),
            debug_info_stripped: rules.has(Rule::StripUnversionedDebugInfo)
                && !graph.has_debug_info_version(),
            cuts: cuts.iter().copied().collect(),
        }
    }

    /// Every edge out of a symbol whose body has been read, but for comdat membership: see `comdats`.
    #[inline]
    pub fn out_of<'a>(
        &'a self,
        graph: &'a Module,
        from: SymbolId,
    ) -> impl Iterator<Item = (Use, Passage)> + 'a {
        let recorded = graph.references_of(from).filter_map(move |(id, reference)| {
            let Target::Symbol(to) = reference.target() else {
                return None;
            };
            let dangling = self.look_ahead.blame(id).map(Passage::RuleOff);
            let passage = dangling.unwrap_or_else(|| self.passage(graph, from, to, reference));
            Some((
                Use {
                    from,
                    to,
                    cause: UseKind::Reference(id),
                },
                passage,
            ))
        });
        let virtual_calls = self.vtables.calls_from(from).map(move |(index, call)| {
            let passage = if self.is_cut(from, call.callee) {
                Passage::Cut
            } else {
                Passage::Followed
            };
            (
                Use {
                    from,
                    to: call.callee,
                    cause: UseKind::VirtualCall(index),
                },
                passage,
            )
        });
        recorded.chain(virtual_calls)
    }

    #[inline]
    pub fn followed<'a>(&'a self, graph: &'a Module, from: SymbolId) -> impl Iterator<Item = Use> + 'a {
        self.out_of(graph, from)
            .filter_map(|(edge, passage)| (passage == Passage::Followed).then_some(edge))
    }

    #[inline]
    fn is_cut(&self, from: SymbolId, to: SymbolId) -> bool {
        !self.cuts.is_empty() && self.cuts.contains(&(from, to))
    }

    #[inline]
    fn passage(&self, graph: &Module, from: SymbolId, to: SymbolId, reference: &Reference) -> Passage {
        if let Some(rule) = self.erased_by(graph, from, to, reference.kind) {
            return Passage::Erased(rule);
        }
        if self.is_cut(from, to) {
            return Passage::Cut;
        }
        match reference.wrapper {
            Some(Wrapper::BlockAddress) if !self.rules.has(Rule::BlockAddress) => {
                Passage::Weak(Rule::BlockAddress)
            }
            Some(Wrapper::PtrAuth) if !self.rules.has(Rule::PtrAuth) => Passage::RuleOff(Rule::PtrAuth),
            _ => marking_rule(reference.kind)
                .and_then(|rule| self.rules.lacks(rule))
                .map_or(Passage::Followed, Passage::RuleOff),
        }
    }

    #[inline]
    fn erased_by(&self, graph: &Module, from: SymbolId, to: SymbolId, kind: RefKind) -> Option<Rule> {
        let if_on = |rule| self.rules.has(rule).then_some(rule);
        match kind {
            RefKind::DebugIntrinsic if self.debug_info_stripped => Some(Rule::StripUnversionedDebugInfo),
            RefKind::DebugIntrinsic => if_on(Rule::DebugIntrinsicUpgrade),
            RefKind::RetiredArgument => if_on(Rule::RetiredIntrinsics),
            RefKind::LifetimeMarker => if_on(Rule::LifetimeUpgrade),
            RefKind::Initializer
                if self
                    .constructors
                    .as_ref()
                    .is_some_and(|pruned| pruned.drops(from, to)) =>
            {
                Some(Rule::EmptyCtors)
            }
            RefKind::Initializer
                if self.vtables.is_safe(from) && graph.symbols[to].kind == SymbolKind::Function =>
            {
                Some(Rule::Vfe)
            }
            _ => None,
        }
    }
}

/// The rule under which a reference of this kind keeps a symbol alive.
#[inline]
fn marking_rule(kind: RefKind) -> Option<Rule> {
    Some(match kind {
        RefKind::Initializer => Rule::Initializers,
        RefKind::Aliasee => Rule::Aliases,
        RefKind::Resolver => Rule::Ifuncs,
        RefKind::Personality | RefKind::Prefix | RefKind::Prologue => Rule::FunctionHeaders,
        RefKind::Bundle => Rule::OperandBundles,
        RefKind::Callee
        | RefKind::Argument
        | RefKind::Operand
        | RefKind::DebugIntrinsic
        | RefKind::RetiredArgument
        | RefKind::LifetimeMarker => Rule::Bodies,
        _ => return None,
    })
}
