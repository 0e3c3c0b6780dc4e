//! The output so far: its globals and their names. LLVM's `IRMover` calls it the composite module.

use foldhash::HashMap;

use super::appending::ArrayPart;
use super::comdats::LinkedComdat;
use super::namespace::Namespace;
use super::types::Structs;
use crate::base::{Position, Table};
use crate::diagnostic::{InputFinding, InputFindingKind, LinkFinding, LinkFindingKind};
use crate::llvm::ir::{Label, LinkedSymbol, LossReason, ModuleBuilder, Name, Symbol, SymbolId};
use crate::rules::RuleSet;

pub struct Composite {
    /// Its symbols have no value, header or body yet.
    pub output: ModuleBuilder,
    pub rules: RuleSet,
    pub globals: Table<SymbolId, Global>,
    pub structs: Structs,
    pub comdats: HashMap<Name, LinkedComdat>,
    pub arrays: HashMap<SymbolId, Vec<ArrayPart>>,
    /// Why a definition, known by its module's index and its id there, gave way.
    pub losses: HashMap<(usize, SymbolId), LossReason>,
    /// The index of the first module that has the flag `Virtual Function Elim`, and the flag's value.
    pub elimination_flag: Option<(usize, u64)>,
    /// If a linker has chosen the definitions: for each name whose winner is IR, the index of its module.
    pub winners: Option<HashMap<Label, usize>>,
    names: Namespace<SymbolId>,
}

/// Which module's copy a symbol of the output is.
#[derive(Debug, Clone, Copy)]
pub struct Global {
    pub module_index: usize,
    pub record: LinkedSymbol,
    pub data: VariableData,
}

/// What can decide between two variables that are `common` or in a comdat. For other symbols both are zero.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct VariableData {
    pub size: u64,
    /// Of the initializer, in an `exactmatch` comdat.
    pub digest: u64,
}

impl Composite {
    pub fn new(output: ModuleBuilder, rules: RuleSet) -> Self {
        Self {
            output,
            rules,
            globals: Table::default(),
            structs: Structs::default(),
            comdats: HashMap::default(),
            arrays: HashMap::default(),
            losses: HashMap::default(),
            elimination_flag: None,
            winners: None,
            names: Namespace::counting_from(1),
        }
    }

    /// The symbol that other modules mean by a name.
    pub fn visible(&self, label: Label) -> Option<SymbolId> {
        let holder = self.names.holder(label);
        holder.filter(|&linked| !self.output.symbols[linked].linkage.is_local())
    }

    pub fn name_holder(&self, label: Label) -> Option<SymbolId> {
        self.names.holder(label)
    }

    /// Adds a symbol, with a suffix if its name is taken.
    pub fn add(&mut self, symbol: Symbol, global: Global) -> SymbolId {
        let label = symbol.label;
        let linked = self.output.add_symbol(symbol);
        self.globals.push(global);
        self.set_name(linked, label);
        linked
    }

    /// Adds a symbol under its own name, for which a local gives way: LLVM's `forceRenaming`.
    pub fn add_visible(&mut self, symbol: Symbol, global: Global) -> SymbolId {
        let label = symbol.label;
        let Some(local) = self.names.holder(label) else {
            return self.add(symbol, global);
        };
        self.names.release(label);
        self.names.skip_suffixes(1);
        let linked = self.add(symbol, global);
        self.set_name(local, label);
        linked
    }

    /// Puts another module's copy in the place of a symbol, so that all its users get the new one.
    pub fn replace(&mut self, linked: SymbolId, symbol: Symbol, global: Global) {
        // LLVM makes the new one beside the old and then swaps their names.
        self.names.skip_suffixes(2);
        self.output.symbols[linked] = Symbol {
            intrinsic: self.output.symbols[linked].intrinsic,
            ..symbol
        };
        self.globals[linked] = global;
    }

    /// For the array that LLVM makes anew whenever it appends to one.
    pub fn skip_suffix(&mut self) {
        self.names.skip_suffixes(1);
    }

    fn set_name(&mut self, linked: SymbolId, wanted: Label) {
        let separator = if self.output.triple.starts_with("nvptx") {
            ""
        } else {
            "."
        };
        self.output.symbols[linked].label = self.names.claim(&self.output.names, wanted, separator, linked);
    }

    /// Records why the present copy of a symbol is about to give way.
    pub fn record_loss(&mut self, linked: SymbolId, loss: LossReason) {
        let global = self.globals[linked];
        let definition = (global.module_index, global.record.in_module);
        self.losses.entry(definition).or_insert(loss);
    }

    /// Adds a finding about two modules: the one with the index `first`, and the one that holds `at`.
    pub fn report(&mut self, kind: LinkFindingKind, subject: String, first: usize, at: Position) {
        let second = self.output.source_index(at);
        let finding = LinkFinding {
            first_module: self.output.sources[first].name.clone(),
            second_module: self.output.sources[second].name.clone(),
            kind,
        };
        self.output.findings.push(InputFinding {
            kind: InputFindingKind::Link(finding),
            subject,
            at: Some(at),
        });
    }
}
