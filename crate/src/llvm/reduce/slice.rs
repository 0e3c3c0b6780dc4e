//! What goes into a reproducer: one chain, and whatever its verdict, its wording and its validity depend on.

use foldhash::{HashMap, HashSet};

use super::initializers::constructor_entry;
use super::metadata::swept_global;
use super::{Evidence, Request, contents};
use crate::diagnostic::FindingCode;
use crate::llvm::collect::{Mark, Outcome, Passage, Preserved, RootReason, UseKind};
use crate::llvm::edges::{Hop, Owner, Subject, Via};
use crate::llvm::ir::{Module, ReferenceId, StructId, SymbolId, SymbolKind};

#[derive(Default)]
pub struct Slice {
    /// In order of appearance, so that a chain reads from its root down.
    pub symbols: Vec<SymbolId>,
    pub types: Vec<StructId>,
    pub hops: Vec<Hop>,
    pub named_in_assembly: Option<NamedInAssembly>,
    pub slot_load: Option<SlotLoad>,
    /// Whether a special name depends on the target.
    pub needs_triple: bool,
    subjects: HashSet<Subject>,
    by_holder: HashMap<Owner, Vec<Hop>>,
    by_target: HashMap<Subject, Vec<Hop>>,
}

#[derive(Clone, Copy)]
pub struct NamedInAssembly {
    pub symbol: SymbolId,
    /// The function with the inline assembler. `None` for `module asm`.
    pub holder: Option<SymbolId>,
}

/// A plain load from a vtable.
#[derive(Clone, Copy)]
pub struct SlotLoad {
    pub hop: Hop,
    /// What the slot held.
    pub function: SymbolId,
}

impl Slice {
    pub fn new(module: &Module, outcome: &Outcome, request: &Request) -> Self {
        let mut builder = Builder {
            module,
            outcome,
            slice: Self::default(),
            first_uses: None,
            counted: HashSet::default(),
        };
        builder.slice.add_hops(&request.chain);
        builder.slice.add(request.subject);
        // A lost type's finding is about the last hop of its chain, so it adds nothing.
        if let Subject::Symbol(symbol) = request.subject {
            for finding in &request.findings {
                builder.add_finding(finding, symbol);
            }
            builder.add_dead_comdat_member(symbol);
        }
        builder.complete();
        builder.slice
    }

    pub fn has(&self, subject: impl Into<Subject>) -> bool {
        self.subjects.contains(&subject.into())
    }

    pub fn held_by(&self, holder: impl Into<Owner>) -> &[Hop] {
        self.by_holder.get(&holder.into()).map_or(&[], Vec::as_slice)
    }

    pub fn toward(&self, target: impl Into<Subject>) -> &[Hop] {
        self.by_target.get(&target.into()).map_or(&[], Vec::as_slice)
    }

    /// The holder and target of each hop that can be cut.
    pub fn references(&self) -> Vec<(SymbolId, SymbolId)> {
        let mut references = Vec::new();
        for hop in &self.hops {
            if let Via::Use(kind, _) = hop.via
                && !matches!(kind, UseKind::Comdat(_))
                && let (Some(from), Some(to)) = (hop.from.symbol(), hop.to.symbol())
            {
                references.push((from, to));
            }
        }
        references
    }

    fn add(&mut self, subject: impl Into<Subject>) {
        let subject = subject.into();
        if !self.subjects.insert(subject) {
            return;
        }
        match subject {
            Subject::Symbol(symbol) => self.symbols.push(symbol),
            Subject::Type(ty) => self.types.push(ty),
        }
    }

    fn add_hops(&mut self, hops: &[Hop]) {
        for &hop in hops {
            self.add_hop(hop);
        }
    }

    fn add_hop(&mut self, hop: Hop) {
        if self.held_by(hop.from).contains(&hop) {
            return;
        }
        if let Some(holder) = hop.from.subject() {
            self.add(holder);
        }
        self.add(hop.to);
        self.by_holder.entry(hop.from).or_default().push(hop);
        self.by_target.entry(hop.to).or_default().push(hop);
        self.hops.push(hop);
    }
}

struct Builder<'a> {
    module: &'a Module,
    outcome: &'a Outcome,
    slice: Slice,
    /// For each symbol, a survivor's reference to it. Only GlobalOpt's leftovers need this.
    first_uses: Option<HashMap<SymbolId, Hop>>,
    /// The symbols for which GlobalOpt has a use in the slice.
    counted: HashSet<SymbolId>,
}

impl<'a> Builder<'a> {
    fn add_finding(&mut self, finding: &Evidence, symbol: SymbolId) {
        self.slice.add_hops(&finding.chains);
        if let Some(witness) = finding.witness {
            self.slice.add(witness);
        }
        if finding.code == FindingCode::NamedInAsm {
            let holder = finding.witness;
            self.slice.named_in_assembly = Some(NamedInAssembly { symbol, holder });
        }
        let Some(hop) = finding.hop else { return };
        self.slice.add_hop(hop);
        if finding.code == FindingCode::EmptiedSlotIsLoaded
            && let Some(vtable) = hop.to.symbol()
        {
            self.add_reference(vtable, symbol);
            self.slice.slot_load = Some(SlotLoad {
                hop,
                function: symbol,
            });
        }
    }

    /// The reason for a removed symbol says so if the rest of its comdat is dead too.
    fn add_dead_comdat_member(&mut self, symbol: SymbolId) {
        let members = self.comdat_members(symbol);
        let is_dead = members.iter().all(|&member| !self.outcome.is_alive(member));
        let has_another = members
            .iter()
            .any(|&member| member != symbol && self.slice.has(member));
        if is_dead
            && !has_another
            && let Some(&other) = members.iter().find(|&&member| member != symbol)
        {
            self.slice.add(other);
        }
    }

    /// Adds what the symbols and hops so far cannot do without, and so on.
    fn complete(&mut self) {
        let mut symbols_done = 0;
        let mut hops_done = 0;
        while symbols_done < self.slice.symbols.len() || hops_done < self.slice.hops.len() {
            while let Some(&symbol) = self.slice.symbols.get(symbols_done) {
                symbols_done += 1;
                self.complete_root(symbol);
                self.complete_target(symbol);
                for target in contents::labelling_symbols(self.module, symbol) {
                    self.add_reference(symbol, target);
                }
            }
            while let Some(&hop) = self.slice.hops.get(hops_done) {
                hops_done += 1;
                self.complete_hop(hop);
            }
        }
    }

    fn complete_root(&mut self, symbol: SymbolId) {
        let reason = match self.outcome.marks[symbol] {
            Mark::Root(reason) => reason,
            Mark::Spared(_) => return self.add_counted_uses(symbol),
            _ => return,
        };
        match reason {
            RootReason::Preserved(Preserved::ComdatWith(member)) => self.slice.add(member),
            RootReason::Preserved(Preserved::Used) => {
                if let Some(list) = self.module.special_symbol("llvm.used") {
                    self.add_reference(list, symbol);
                }
            }
            RootReason::Preserved(Preserved::SpecialName) => self.slice.needs_triple = true,
            _ => {}
        }
    }

    /// GlobalOpt leaves what has a use, so going from user to user ends in a cycle, a root or a protected comdat.
    fn add_counted_uses(&mut self, mut symbol: SymbolId) {
        while self.counted.insert(symbol) {
            let members = self.comdat_members(symbol);
            let mut candidates = [symbol].into_iter().chain(members.iter().copied());
            let Some(hop) = candidates.find_map(|candidate| self.first_use(candidate)) else {
                return;
            };
            self.slice.add_hop(hop);
            let Some(user) = hop.from.symbol() else { return };
            symbol = user;
        }
    }

    fn first_use(&mut self, symbol: SymbolId) -> Option<Hop> {
        if self.first_uses.is_none() {
            let mut first_uses = HashMap::default();
            for user in self
                .module
                .symbols
                .ids()
                .filter(|&user| self.outcome.is_alive(user))
            {
                for hop in self.references_from(user) {
                    if let (Via::Use(_, Passage::Followed), Some(target)) = (hop.via, hop.to.symbol()) {
                        first_uses.entry(target).or_insert(hop);
                    }
                }
            }
            self.first_uses = Some(first_uses);
        }
        self.first_uses.as_ref()?.get(&symbol).copied()
    }

    /// An alias, an ifunc and a list of used globals must each have a target.
    fn complete_target(&mut self, id: SymbolId) {
        let symbol = &self.module.symbols[id];
        let is_indirect = matches!(symbol.kind, SymbolKind::Alias | SymbolKind::Ifunc);
        let is_list = matches!(
            self.module.names.of(symbol.label),
            b"llvm.used" | b"llvm.compiler.used"
        );
        let has_target = self.slice.held_by(id).iter().copied().any(is_reference);
        if (is_indirect || is_list)
            && !has_target
            && let Some(hop) = self.references_from(id).next()
        {
            self.slice.add_hop(hop);
        }
    }

    fn complete_hop(&mut self, hop: Hop) {
        if let Via::Use(UseKind::VirtualCall(call), _) = hop.via {
            let entry = self.outcome.edges.vtables.entry(call);
            self.add_reference(entry.vtable, entry.callee);
        }
        if let Via::Use(UseKind::Replacement(reference), _) = hop.via {
            self.add_replaced(hop, reference);
        }
        if let Some(global) = swept_global(self.module, self.outcome, hop) {
            self.slice.add(global);
        }
        if let Some(entry) = constructor_entry(self.module, hop)
            && let Some(function) = entry.function
        {
            self.slice.add(function);
        }
    }

    /// Adds the reference that GlobalOpt replaces, and the one from which it takes the replacement.
    fn add_replaced(&mut self, replacement: Hop, reference: ReferenceId) {
        let (Some(holder), Some(target)) = (replacement.from.symbol(), replacement.to.symbol()) else {
            return;
        };
        let is_it = |hop: &Hop| matches!(hop.via, Via::Use(UseKind::Reference(id), _) if id == reference);
        if let Some(replaced) = self.references_from(holder).find(is_it)
            && let Some(variable_or_alias) = replaced.to.symbol()
        {
            self.slice.add_hop(replaced);
            self.add_reference(variable_or_alias, target);
        }
    }

    /// Adds the first reference from one symbol to another, unless the slice has one.
    fn add_reference(&mut self, from: SymbolId, to: SymbolId) {
        let is_it = |hop: &Hop| hop.to == to.into() && is_reference(*hop);
        if !self.slice.held_by(from).iter().any(is_it)
            && let Some(hop) = self.references_from(from).find(is_it)
        {
            self.slice.add_hop(hop);
        }
    }

    fn references_from(&self, symbol: SymbolId) -> impl Iterator<Item = Hop> + use<'a> {
        let uses = self.outcome.edges.direct(self.module, symbol);
        let hops = uses.map(|(edge, passage)| Hop::new(edge, passage));
        hops.filter(|&hop| is_reference(hop))
    }

    fn comdat_members(&self, symbol: SymbolId) -> &'a [SymbolId] {
        let comdats = &self.outcome.edges.comdats;
        comdats.of(symbol).map_or(&[], |comdat| comdats.members(comdat))
    }
}

/// Whether a symbol names another outside metadata.
fn is_reference(hop: Hop) -> bool {
    matches!(hop.via, Via::Use(UseKind::Reference(_), _))
}
