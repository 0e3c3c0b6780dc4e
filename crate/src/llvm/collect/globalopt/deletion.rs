//! The rounds in which GlobalOpt deletes: `deleteIfDead` and `processInternalGlobal` in LLVM's GlobalOpt.cpp.
//!
//! LLVM visits every global in every round. Here only those whose uses have changed get a turn, in LLVM's order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashSet;

use super::global_status::{
    AccessCounts, AccessKind, GlobalStatus, LoadedValue, Store, StoreFate, VariableAccess,
};
use super::rewrites::Erasure;
use crate::base::{Position, Table};
use crate::llvm::collect::internalize::Roots;
use crate::llvm::collect::{Elimination, Use, Uses};
use crate::llvm::ir::{ComdatId, ConstantId, Flags, Form, Module, Operand, SymbolId, SymbolKind, Target};
use crate::rules::Rule;

pub(super) struct Deletion {
    pub order: Vec<SymbolId>,
    pub is_deleted: Table<SymbolId, bool>,
    /// How many uses each symbol has in those that are not deleted.
    pub use_counts: Table<SymbolId, u32>,
}

impl Deletion {
    pub fn run(module: &Module, edges: &mut Uses, roots: &Roots) -> Self {
        let status = GlobalStatus::new(module, edges, roots);
        let mut rounds = Rounds {
            module,
            edges,
            roots,
            status: &status,
            deletion: Self {
                order: Vec::new(),
                is_deleted: Table::filled(false, module.symbols.len()),
                use_counts: Table::filled(0, module.symbols.len()),
            },
            access_counts: Table::filled(AccessCounts::default(), module.symbols.len()),
            protections: Table::filled(0, module.comdats.len()),
            turns: BinaryHeap::new(),
            now: None,
        };
        rounds.count_uses();
        rounds.count_protections();
        rounds.run();
        rounds.deletion
    }
}

/// When LLVM visits a symbol. The order of the fields is the order in time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    round: u32,
    phase: Phase,
    at: Position,
    symbol: SymbolId,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    /// What linking left out is gone before the pass starts.
    Unlinked,
    Functions,
    Variables,
    Aliases,
    Ifuncs,
}

struct Rounds<'a> {
    module: &'a Module,
    edges: &'a mut Uses,
    roots: &'a Roots,
    status: &'a GlobalStatus,
    deletion: Deletion,
    access_counts: Table<SymbolId, AccessCounts>,
    /// A comdat with any is one of LLVM's `NotDiscardableComdats`.
    protections: Table<ComdatId, u32>,
    turns: BinaryHeap<Reverse<Turn>>,
    now: Option<Turn>,
}

impl<'a> Rounds<'a> {
    fn count_uses(&mut self) {
        for holder in self.module.symbols.ids() {
            let uses: Vec<Use> = self.edges.followed(self.module, holder).collect();
            for edge in uses {
                self.add_use(edge.to);
            }
            for access in self.status.by_function.get(holder) {
                self.access_counts[access.variable].add(&access.kind, 1);
            }
        }
    }

    /// A root protects its comdat for good. So does a member that is part of a constant, since the constant may
    /// outlive its last user. Any other member does so while it is used.
    fn count_protections(&mut self) {
        let constants = &self.module.constants;
        for constant in existing_constants(self.module) {
            for &operand in constants.operands(constant) {
                if let Some(symbol) = constants.as_global(operand) {
                    self.protect_comdat_of(symbol);
                }
            }
        }
        for symbol in self.module.symbols.ids() {
            if self.roots.reasons[symbol].is_some() {
                self.protect_comdat_of(symbol);
            }
        }
    }

    fn protect_comdat_of(&mut self, symbol: SymbolId) {
        if let Some(comdat) = self.edges.comdats.of(symbol) {
            self.protections[comdat] += 1;
        }
    }

    fn run(&mut self) {
        for symbol in self.module.symbols.ids() {
            self.schedule(symbol);
        }
        while let Some(Reverse(turn)) = self.turns.pop() {
            self.now = Some(turn);
            let symbol = turn.symbol;
            if self.deletion.is_deleted[symbol] {
                continue;
            }
            if let Some(elimination) = self.elimination(symbol) {
                self.eliminate(symbol, elimination);
            }
            if self.is_dead(symbol) {
                self.delete(symbol);
            }
        }
    }

    /// Gives a symbol its next turn, if there is anything to do in it.
    fn schedule(&mut self, id: SymbolId) {
        if !self.is_dead(id) && self.elimination(id).is_none() {
            return;
        }
        let symbol = &self.module.symbols[id];
        let phase = match symbol.kind {
            _ if symbol.flags.contains(Flags::UNLINKED) => Phase::Unlinked,
            SymbolKind::Function => Phase::Functions,
            SymbolKind::Alias => Phase::Aliases,
            SymbolKind::Ifunc => Phase::Ifuncs,
            _ => Phase::Variables,
        };
        let mut turn = Turn {
            round: self.now.map_or(0, |now| now.round),
            phase,
            at: symbol.span.start,
            symbol: id,
        };
        if Some(turn) <= self.now {
            turn.round += 1;
        }
        self.turns.push(Reverse(turn));
    }

    fn is_dead(&self, id: SymbolId) -> bool {
        let symbol = &self.module.symbols[id];
        if symbol.flags.contains(Flags::UNLINKED) {
            return true;
        }
        if self.deletion.use_counts[id] > 0 || self.roots.reasons[id].is_some() {
            return false;
        }
        let comdat = self.edges.comdats.of(id);
        let is_protected = comdat.is_some_and(|comdat| self.protections[comdat] > 0)
            && !self.roots.is_local(self.module, id);
        let is_exempt = symbol.flags.contains(Flags::NAKED)
            || (symbol.kind == SymbolKind::Ifunc && !self.edges.rules.has(Rule::GlobalOptIfuncs));
        !is_protected && !is_exempt
    }

    /// The rewrite that would take away every use of a variable.
    fn elimination(&self, variable: SymbolId) -> Option<Elimination> {
        let counts = self.access_counts[variable];
        let elimination = match self.deletion.use_counts[variable] {
            0 => return None,
            uses if uses == counts.removable_stores => Elimination::NeverLoaded,
            uses if uses == counts.folding_loads => Elimination::NeverStored,
            _ => return None,
        };
        if self.edges.rules.has(elimination.rule()) {
            Some(elimination)
        } else {
            None
        }
    }

    fn eliminate(&mut self, variable: SymbolId, elimination: Elimination) {
        self.access_counts[variable] = AccessCounts::default();
        for access in self.remaining_accesses(variable) {
            let erasure = Erasure {
                holder: access.function,
                eliminated: variable,
                elimination,
            };
            match &access.kind {
                AccessKind::Load(Some(LoadedValue::AddressIn(target))) => self.replace_load(access, *target),
                AccessKind::Store(store) if store.if_never_loaded == StoreFate::Erased => {
                    for &(reference, stored) in &store.addresses {
                        self.edges.rewrites.erase(reference, erasure);
                        self.release(stored);
                    }
                }
                _ => {}
            }
            self.edges.rewrites.erase(access.reference, erasure);
            self.release(variable);
        }
    }

    fn replace_load(&mut self, load: &VariableAccess, target: SymbolId) {
        self.edges.rewrites.replace(load.function, load.reference, target);
        if !self.edges.is_cut(load.function, target) {
            self.add_use(target);
        }
    }

    fn delete(&mut self, symbol: SymbolId) {
        self.deletion.is_deleted[symbol] = true;
        self.deletion.order.push(symbol);
        let mut accesses: Vec<&VariableAccess> = self.status.by_function.get(symbol).iter().collect();
        accesses.retain(|access| !self.deletion.is_deleted[access.variable]);
        for access in &accesses {
            self.access_counts[access.variable].add(&access.kind, -1);
        }
        let uses: Vec<Use> = self.edges.followed(self.module, symbol).collect();
        for edge in uses {
            self.release(edge.to);
        }
        let mut stored_to = HashSet::default();
        for access in accesses {
            if let AccessKind::Store(store) = &access.kind
                && !store.addresses.is_empty()
                && stored_to.insert(access.variable)
            {
                self.forward_if_stored_once(access.variable, store);
            }
        }
    }

    /// Called for a store that went with its function. If a variable starts as null or undefined and an earlier
    /// round saw just one address stored there, LLVM may have put that address in the place of the loads
    /// (`optimizeOnceStoredGlobal`), which then keep it.
    fn forward_if_stored_once(&mut self, variable: SymbolId, store: &Store) {
        let counts = self.access_counts[variable];
        let was_visited = self.now.is_some_and(|now| now.round > 0);
        let was_last = counts.stores_of_addresses == 0;
        let is_only_accessed = self.deletion.use_counts[variable] == counts.all;
        let initializer = self.module.symbols[variable].value;
        let starts_empty = initializer.is_some_and(|value| {
            let value = &self.module.constants[value];
            value.form == Form::Zero || value.is_undefined()
        });
        if !was_visited || !was_last || !is_only_accessed || !starts_empty {
            return;
        }
        let accesses = self.remaining_accesses(variable);
        let stores_a_local =
            |access: &&VariableAccess| matches!(&access.kind, AccessKind::Store(store) if !store.is_constant);
        if accesses.iter().any(stores_a_local) {
            return;
        }
        for access in accesses {
            if let AccessKind::Load(_) = access.kind {
                for &(_, stored) in &store.addresses {
                    self.replace_load(access, stored);
                }
            }
        }
    }

    fn add_use(&mut self, symbol: SymbolId) {
        if self.deletion.use_counts[symbol] == 0 {
            self.protect_comdat_of(symbol);
        }
        self.deletion.use_counts[symbol] += 1;
    }

    /// Takes away one use.
    fn release(&mut self, symbol: SymbolId) {
        self.deletion.use_counts[symbol] -= 1;
        self.schedule(symbol);
        if self.deletion.use_counts[symbol] == 0
            && let Some(comdat) = self.edges.comdats.of(symbol)
        {
            self.protections[comdat] -= 1;
            if self.protections[comdat] == 0 {
                let members = self.edges.comdats.members(comdat).to_vec();
                for member in members {
                    self.schedule(member);
                }
            }
        }
    }

    fn remaining_accesses(&self, variable: SymbolId) -> Vec<&'a VariableAccess> {
        let accesses = self.status.by_variable.get(variable).iter();
        accesses
            .filter(|access| !self.deletion.is_deleted[access.function])
            .collect()
    }
}

/// The constants that LLVM has when the pass starts. A linked module also holds some of the copies that lost.
fn existing_constants(module: &Module) -> Vec<ConstantId> {
    if module.linked.is_none() {
        return module.constants.entries().map(|(id, _)| id).collect();
    }
    let mut pending = Vec::new();
    for symbol in module.symbols.ids() {
        for (_, reference) in module.references_of(symbol) {
            if let Target::Constant(constant) = reference.target() {
                pending.push(constant);
            }
        }
    }
    for (node, _) in module.metadata.entries() {
        for &operand in module.metadata.operands(node) {
            if let Operand::Constant(constant) = operand {
                pending.push(constant);
            }
        }
    }
    let mut exists = Table::filled(false, module.constants.count());
    while let Some(constant) = pending.pop() {
        if !exists[constant] {
            exists[constant] = true;
            pending.extend(module.constants.operands(constant));
        }
    }
    exists.ids().filter(|&constant| exists[constant]).collect()
}
