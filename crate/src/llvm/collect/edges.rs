//! The edges between symbols, and which of them marking follows.
//!
//! LLVM's counterpart is `GVDependencies`, which `UpdateGVDependencies` fills in GlobalDCE.cpp.

use foldhash::HashSet;

use super::comdats::Comdats;
use super::constructors::PrunedConstructors;
use super::globalopt::Rewrites;
use super::vtables::Vtables;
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
    /// What GlobalOpt puts in this reference's place: the target of an alias, or the address that a load gives.
    Replacement(ReferenceId),
    /// `Vtables::call` says which.
    VirtualCall(u32),
    Comdat(ComdatId),
}

/// Whether marking follows an edge and, if not, why.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Passage {
    Followed,
    /// The reference stays in the module, so it dangles if its target goes.
    RuleOff(Rule),
    /// This rule takes the reference out of the module: an emptied slot, an empty constructor, an upgrade,
    /// or a rewrite of GlobalOpt.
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
    /// Whether LLVM's reader drops the debug information.
    pub debug_info_stripped: bool,
    pub(super) rewrites: Rewrites,
    cuts: HashSet<(SymbolId, SymbolId)>,
}

impl Uses {
    /// The recorded references alone, before any step has added or erased an edge.
    pub(super) fn new(module: &Module, rules: RuleSet, cuts: &[(SymbolId, SymbolId)]) -> Self {
        Self {
            rules,
            comdats: Comdats::default(),
            vtables: Vtables::default(),
            constructors: None,
            debug_info_stripped: rules.has(Rule::StripUnversionedDebugInfo)
                && !module.has_debug_info_version(),
            rewrites: Rewrites::default(),
            cuts: cuts.iter().copied().collect(),
        }
    }

    /// Every edge out of a symbol whose body has been read, but for comdat membership: see `comdats`.
    ///
    /// There is one for each virtual call and each function that it may reach. A walk over all symbols would be
    /// quadratic, and takes `direct` and `Vtables::slots` instead.
    #[inline]
    pub fn out_of<'a>(
        &'a self,
        module: &'a Module,
        from: SymbolId,
    ) -> impl Iterator<Item = (Use, Passage)> + 'a {
        let virtual_calls = self.vtables.calls_from(from).map(|edge| self.unless_cut(edge));
        self.direct(module, from).chain(virtual_calls)
    }

    /// The edges of `out_of` that are no virtual calls.
    #[inline]
    pub fn direct<'a>(
        &'a self,
        module: &'a Module,
        from: SymbolId,
    ) -> impl Iterator<Item = (Use, Passage)> + 'a {
        let recorded = module.references_of(from).filter_map(move |(id, reference)| {
            let Target::Symbol(to) = reference.target() else {
                return None;
            };
            let cause = UseKind::Reference(id);
            let edge = Use { from, to, cause };
            Some((edge, self.passage(module, edge, id, reference)))
        });
        let replacements = self.rewrites.replacements_in(from);
        recorded.chain(replacements.map(|edge| self.unless_cut(edge)))
    }

    /// The edges of `direct` that count as uses.
    pub(super) fn followed<'a>(
        &'a self,
        module: &'a Module,
        from: SymbolId,
    ) -> impl Iterator<Item = Use> + 'a {
        self.direct(module, from)
            .filter(|&(_, passage)| passage == Passage::Followed)
            .map(|(edge, _)| edge)
    }

    /// The symbol for which a reference counts as a use, once aliases are resolved.
    pub(super) fn kept_by(&self, module: &Module, from: SymbolId, id: ReferenceId) -> Option<SymbolId> {
        let reference = &module.references[id];
        let Target::Symbol(to) = reference.target() else {
            return None;
        };
        let cause = UseKind::Reference(id);
        match self.passage(module, Use { from, to, cause }, id, reference) {
            Passage::Followed => Some(to),
            Passage::Erased(Rule::GlobalOptAliases) => {
                let target = self.rewrites.resolved(to);
                if self.is_cut(from, target) {
                    None
                } else {
                    Some(target)
                }
            }
            _ => None,
        }
    }

    #[inline]
    pub fn is_cut(&self, from: SymbolId, to: SymbolId) -> bool {
        !self.cuts.is_empty() && self.cuts.contains(&(from, to))
    }

    fn unless_cut(&self, edge: Use) -> (Use, Passage) {
        if self.is_cut(edge.from, edge.to) {
            (edge, Passage::Cut)
        } else {
            (edge, Passage::Followed)
        }
    }

    #[inline]
    fn passage(&self, module: &Module, edge: Use, id: ReferenceId, reference: &Reference) -> Passage {
        if let Some(rule) = self.rewrites.erased_by(id) {
            return Passage::Erased(rule);
        }
        if let Some(rule) = self.erased_by(module, edge, reference.kind) {
            return Passage::Erased(rule);
        }
        if self.is_cut(edge.from, edge.to) {
            return Passage::Cut;
        }
        match reference.wrapper {
            Some(Wrapper::BlockAddress) if !self.rules.has(Rule::BlockAddress) => {
                Passage::Weak(Rule::BlockAddress)
            }
            Some(Wrapper::PtrAuth) if !self.rules.has(Rule::PtrAuth) => Passage::RuleOff(Rule::PtrAuth),
            _ => match marking_rule(reference.kind) {
                Some(rule) if !self.rules.has(rule) => Passage::RuleOff(rule),
                _ => Passage::Followed,
            },
        }
    }

    /// The rule by which LLVM's reader, or a first step of GlobalDCE, takes a reference out.
    #[inline]
    fn erased_by(&self, module: &Module, edge: Use, kind: RefKind) -> Option<Rule> {
        let rule = match kind {
            RefKind::DebugIntrinsic if self.debug_info_stripped => Rule::StripUnversionedDebugInfo,
            RefKind::DebugIntrinsic => Rule::DebugIntrinsicUpgrade,
            RefKind::RetiredArgument => Rule::RetiredIntrinsics,
            RefKind::LifetimeMarker => Rule::LifetimeUpgrade,
            RefKind::Initializer if self.is_in_dropped_constructor(edge) => Rule::EmptyCtors,
            RefKind::Initializer if self.is_in_safe_vtable(module, edge) => Rule::Vfe,
            _ => return None,
        };
        if self.rules.has(rule) { Some(rule) } else { None }
    }

    #[inline]
    fn is_in_dropped_constructor(&self, edge: Use) -> bool {
        let pruned = self.constructors.as_ref();
        pruned.is_some_and(|pruned| pruned.drops(edge.from, edge.to))
    }

    #[inline]
    fn is_in_safe_vtable(&self, module: &Module, edge: Use) -> bool {
        self.vtables.is_safe(edge.from) && module.symbols[edge.to].kind == SymbolKind::Function
    }
}

/// The rule under which a reference of this kind keeps a symbol alive.
#[inline]
fn marking_rule(kind: RefKind) -> Option<Rule> {
    match kind {
        RefKind::Initializer => Some(Rule::Initializers),
        RefKind::Aliasee => Some(Rule::Aliases),
        RefKind::Resolver => Some(Rule::Ifuncs),
        RefKind::Personality | RefKind::Prefix | RefKind::Prologue => Some(Rule::FunctionHeaders),
        RefKind::Bundle => Some(Rule::OperandBundles),
        RefKind::Callee
        | RefKind::Argument
        | RefKind::Operand
        | RefKind::DebugIntrinsic
        | RefKind::RetiredArgument
        | RefKind::LifetimeMarker => Some(Rule::Bodies),
        _ => None,
    }
}
