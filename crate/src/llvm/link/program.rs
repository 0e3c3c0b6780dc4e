//! The output so far: its globals and their names.

use foldhash::HashMap;

use super::appending::Part;
use super::comdats::LinkedComdat;
use super::types::Structs;
use crate::base::{Position, Table};
use crate::diagnostic::FindingCode;
use crate::llvm::ir::{Label, LinkedSymbol, LossReason, ModuleBuilder, Name, Names, Symbol, SymbolId};
use crate::rules::RuleSet;

pub struct Program {
    /// Its symbols have no value, header or body yet.
    pub graph: ModuleBuilder,
    pub rules: RuleSet,
    pub globals: Table<SymbolId, Global>,
    pub structs: Structs,
    pub comdats: HashMap<Name, LinkedComdat>,
    pub arrays: HashMap<SymbolId, Vec<Part>>,
    /// Why a definition, known by its module and its id there, gave way.
    pub losses: HashMap<(usize, SymbolId), LossReason>,
    /// The first module that has the flag `Virtual Function Elim`, and its value.
    pub elimination_flag: Option<(usize, u64)>,
    names: Namespace<SymbolId>,
}

/// Which module's copy a symbol of the output is.
#[derive(Debug, Clone, Copy)]
pub struct Global {
    pub module: usize,
    pub record: LinkedSymbol,
    pub measure: Measure,
}

/// What a contest between two variables can turn on. Both are zero where none can.
#[derive(Debug, Clone, Copy, Default)]
pub struct Measure {
    pub size: u64,
    pub content: u64,
}

impl Program {
    pub fn new(graph: ModuleBuilder, rules: RuleSet) -> Self {
        Self {
            graph,
            rules,
            globals: Table::default(),
            structs: Structs::default(),
            comdats: HashMap::default(),
            arrays: HashMap::default(),
            losses: HashMap::default(),
            elimination_flag: None,
            names: Namespace::counting_from(1),
        }
    }

    /// The symbol that other modules mean by a name.
    pub fn visible(&self, label: Label) -> Option<SymbolId> {
        self.names
            .holder(label)
            .filter(|&symbol| !self.graph.symbols[symbol].linkage.is_local())
    }

    pub fn name_holder(&self, label: Label) -> Option<SymbolId> {
        self.names.holder(label)
    }

    /// Adds a symbol, with a suffix if its name is taken.
    pub fn add(&mut self, symbol: Symbol, global: Global) -> SymbolId {
        let wish = symbol.label;
        let id = self.graph.add_symbol(symbol);
        self.globals.push(global);
        self.graph.symbols[id].label = self.claim(wish, id);
        id
    }

    /// Adds a symbol under its own name, for which a local gives way.
    pub fn add_visible(&mut self, symbol: Symbol, global: Global) -> SymbolId {
        let label = symbol.label;
        let Some(local) = self.names.holder(label) else {
            return self.add(symbol, global);
        };
        self.names.release(label);
        self.names.next_suffix += 1;
        let id = self.add(symbol, global);
        self.graph.symbols[local].label = self.claim(label, local);
        id
    }

    /// Puts another module's copy in the place of a symbol, so that all its users get the new one.
    pub fn replace(&mut self, id: SymbolId, symbol: Symbol, global: Global) {
        // LLVM makes the new one beside the old and then swaps their names.
        self.names.next_suffix += 2;
        self.graph.symbols[id] = Symbol {
            intrinsic: self.graph.symbols[id].intrinsic,
            ..symbol
        };
        self.globals[id] = global;
    }

    /// For the array that LLVM makes anew whenever it appends to one.
    pub fn skip_suffix(&mut self) {
        self.names.next_suffix += 1;
    }

    fn claim(&mut self, wish: Label, id: SymbolId) -> Label {
        let separator = if self.graph.triple.starts_with("nvptx") {
            ""
        } else {
            "."
        };
        self.names.claim(&mut self.graph.names, wish, separator, id)
    }

    /// Records why the present copy of a symbol is about to give way.
    pub fn lose(&mut self, id: SymbolId, loss: LossReason) {
        let global = self.globals[id];
        self.losses
            .entry((global.module, global.record.in_module))
            .or_insert(loss);
    }

    pub fn module_name(&self, module: usize) -> &str {
        &self.graph.sources[module].name
    }

    /// Reports what makes `llvm-link` give up.
    pub fn conflict(&mut self, subject: String, at: Position, message: String) {
        self.graph.findings.push(
            crate::diagnostic::UntypedFinding {
                code: FindingCode::LinkConflict,
                subject,
                message: format!("{message} llvm-link refuses this; the analysis goes on with the first."),
                help: Some("Build all modules from the same sources with the same options.".to_owned()),
                at: Some(at),
            }
            .done(),
        );
    }
}

/// Who has which name. Symbols and types each have one of these, with one counter for all suffixes.
pub struct Namespace<T> {
    holders: Table<Name, Option<T>>,
    next_suffix: u32,
    next_number: u32,
}

impl<T> Default for Namespace<T> {
    fn default() -> Self {
        Self::counting_from(0)
    }
}

impl<T> Namespace<T> {
    fn counting_from(next_suffix: u32) -> Self {
        Self {
            holders: Table::default(),
            next_suffix,
            next_number: 0,
        }
    }
}

impl<T: Copy> Namespace<T> {
    pub fn holder(&self, label: Label) -> Option<T> {
        let Label::Named(name) = label else { return None };
        *self.holders.get(name.0 as usize)?
    }

    /// The label that `holder` gets: the wish itself if that is free, and for a number the next one.
    pub fn claim(&mut self, names: &mut Names, wish: Label, separator: &str, holder: T) -> Label {
        let Label::Named(stem) = wish else {
            self.next_number += 1;
            return Label::Numbered(self.next_number - 1);
        };
        let mut name = stem;
        while self.holders.slot(name).is_some() {
            let suffix = format!("{separator}{}", self.next_suffix);
            name = names.intern(&[names.get(stem), suffix.as_bytes()].concat());
            self.next_suffix += 1;
        }
        self.holders[name] = Some(holder);
        Label::Named(name)
    }

    pub fn release(&mut self, label: Label) {
        if let Label::Named(name) = label {
            *self.holders.slot(name) = None;
        }
    }
}
