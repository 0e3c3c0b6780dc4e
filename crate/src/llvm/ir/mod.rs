//! A module as flat arrays: symbols, types, constants, metadata and every reference between them.
//!
//! Readers and the linker fill a graph and decide nothing about life. Afterwards it only grows, by the
//! function bodies that `load_body` decodes.

mod bases;
mod constants;
mod ids;
mod layout;
mod linked;
mod metadata;
mod names;
mod opcode;
mod record;
mod references;
mod symbols;
mod type_names;
mod types;
mod values;

pub use bases::*;
pub use constants::*;
pub use ids::*;
pub use layout::*;
pub use linked::*;
pub use metadata::*;
pub use names::*;
pub use opcode::*;
pub use references::*;
pub use symbols::*;
pub use types::*;
pub use values::*;

use crate::base::{Format, Position, Run, Source, Table};
use crate::diagnostic::{InputFinding, Result};
use crate::rules::Pointers;

#[derive(Default)]
pub struct Module {
    /// One for a module as it was read; after linking, one for each module, in order of position.
    pub sources: Vec<Source>,
    pub names: Names,
    pub symbols: Table<SymbolId, Symbol>,
    pub comdats: Table<ComdatId, Comdat>,
    pub types: Types,
    pub constants: Constants,
    pub metadata: Metadata,
    /// Empty but in a value tree.
    pub values: Values,
    pub references: Table<ReferenceId, Reference>,
    /// Those in the bodies that have been read.
    pub checked_loads: Vec<CheckedLoad>,
    /// Module assembler, and the inline assembler of the bodies that have been read.
    pub assembly: Vec<Assembly>,
    pub triple: String,
    pub data_layout: String,
    pub pointers: Pointers,
    /// What the reader and the linker noticed.
    pub findings: Vec<InputFinding>,
    /// What linking decided, if several modules were linked.
    pub linked: Option<Linked>,
    pub origin: Option<Box<dyn Origin>>,
    mentions: record::Mentions,
}

/// A call of `llvm.type.checked.load`: a virtual call.
#[derive(Debug, Clone, Copy)]
pub struct CheckedLoad {
    pub caller: SymbolId,
    pub type_id: Operand,
    /// Zero-extended; `None` if it is no constant.
    pub offset: Option<u64>,
    pub relative: bool,
    pub at: Position,
}

#[derive(Debug, Clone, Copy)]
pub struct Assembly {
    /// `None` for `module asm`.
    pub owner: Option<SymbolId>,
    pub text: Name,
    pub at: Position,
}

/// A place in the program's source code, from debug information.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SourceLine {
    pub file: String,
    pub line: u32,
}

/// The way back to the input, for what a graph does not hold. Readers implement it.
pub trait Origin: Send + Sync {
    /// Decodes a body that is `Body::Unread`, recording its references in `graph`.
    fn read_body(&mut self, graph: &mut Module, function: SymbolId) -> Result<Code>;

    /// The source line of the instruction of `symbol` that holds `at` or, without `at`, of its definition.
    fn source_line(&self, graph: &Module, symbol: SymbolId, at: Option<Position>) -> Option<SourceLine>;
}

impl Module {
    pub fn new(source: Source) -> Self {
        Self {
            sources: vec![source],
            ..Self::default()
        }
    }

    #[inline]
    pub fn add_symbol(&mut self, mut symbol: Symbol) -> SymbolId {
        symbol.intrinsic = Intrinsic::named(self.names.of(symbol.label));
        self.symbols.push(symbol)
    }

    pub fn is_value_tree(&self) -> bool {
        self.sources
            .first()
            .is_some_and(|source| source.format == Format::ValueTree)
    }

    /// Decodes a function's body, unless that has been done.
    #[inline]
    pub fn load_body(&mut self, symbol: SymbolId) -> Result<()> {
        if matches!(self.symbols[symbol].body, Body::Unread)
            && let Some(mut origin) = self.origin.take()
        {
            let code = origin.read_body(self, symbol);
            self.origin = Some(origin);
            self.symbols[symbol].body = Body::Read(code?);
        }
        Ok(())
    }

    pub fn load_all_bodies(&mut self) -> Result<()> {
        self.symbols.ids().try_for_each(|symbol| self.load_body(symbol))
    }

    /// A symbol's references; those of its body only once it has been read.
    #[inline]
    pub fn references_of(&self, symbol: SymbolId) -> impl Iterator<Item = (ReferenceId, &Reference)> {
        let symbol = &self.symbols[symbol];
        let body = symbol.code().map(|code| code.references).unwrap_or_default();
        self.references_in(symbol.header).chain(self.references_in(body))
    }

    #[inline]
    pub fn references_in(&self, run: Run) -> impl Iterator<Item = (ReferenceId, &Reference)> {
        let all: &[Reference] = &self.references;
        run.ids().zip(&all[run.range()])
    }

    /// The nodes attached to a global under `kind`, such as `type`.
    pub fn attachments(&self, symbol: SymbolId, kind: &str) -> impl Iterator<Item = NodeId> {
        let kind = self.names.find(kind.as_bytes());
        self.references_of(symbol).filter_map(move |(_, reference)| {
            match (reference.kind, reference.target()) {
                (RefKind::GlobalAttachment, Target::Node(node)) if Some(Name(reference.detail)) == kind => {
                    Some(node)
                }
                _ => None,
            }
        })
    }

    /// The value of an integer operand of a node.
    pub fn integer_operand(&self, node: NodeId, index: usize) -> Option<u64> {
        match *self.metadata.operands(node).get(index)? {
            Operand::Constant(constant) => self.constants.unsigned(&self.types, constant),
            _ => None,
        }
    }

    /// The value of an integer module flag.
    pub fn module_flag(&self, key: &str) -> Option<u64> {
        let key = Operand::String(self.names.find(key.as_bytes())?);
        let lists = self
            .metadata
            .named
            .iter()
            .filter(|list| self.names.get(list.name) == b"llvm.module.flags");
        lists
            .flat_map(|list| self.references_in(list.references))
            .find_map(|(_, flag)| match flag.target() {
                Target::Node(node) if self.metadata.operands(node).get(1) == Some(&key) => {
                    self.integer_operand(node, 2)
                }
                _ => None,
            })
    }

    /// Whether the module has the flag without which LLVM's reader drops its debug information.
    pub fn has_debug_info_version(&self) -> bool {
        const DEBUG_INFO_VERSION: u64 = 3;
        self.module_flag("Debug Info Version") == Some(DEBUG_INFO_VERSION)
    }

    /// Whether a reference goes when debug information is dropped.
    pub fn is_debug_info(&self, reference: &Reference) -> bool {
        match reference.kind {
            RefKind::DebugLocation | RefKind::DebugValue | RefKind::ArgList | RefKind::DebugVariable => true,
            RefKind::GlobalAttachment | RefKind::InstructionAttachment => {
                matches!(self.names.get(Name(reference.detail)), b"dbg" | b"heapallocsite")
            }
            _ => false,
        }
    }

    /// Finds a symbol that is part of the program by scanning: for the few names that LLVM treats specially.
    pub fn special_symbol(&self, name: &str) -> Option<SymbolId> {
        let label = Label::Named(self.names.find(name.as_bytes())?);
        let is_it = |symbol: &Symbol| symbol.label == label && !symbol.flags.contains(Flags::UNLINKED);
        self.symbols
            .entries()
            .find(|(_, symbol)| is_it(symbol))
            .map(|(id, _)| id)
    }

    /// The globals in a list such as `llvm.used`.
    pub fn listed_in(&self, list: &str) -> impl Iterator<Item = SymbolId> {
        let array = self
            .special_symbol(list)
            .and_then(|list| self.symbols[list].value);
        let entries = array
            .map(|array| self.constants.operands(array))
            .unwrap_or_default();
        entries.iter().filter_map(|&entry| {
            self.constants
                .as_global(self.constants.strip_pointer_casts(entry))
        })
    }

    /// As LLVM prints it; in a value tree, as written.
    pub fn symbol_name(&self, symbol: SymbolId) -> String {
        self.spell('@', self.symbols[symbol].label)
    }

    pub fn struct_name(&self, id: StructId) -> String {
        self.spell('%', self.types.structs[id].label)
    }

    fn spell(&self, sigil: char, label: Label) -> String {
        if self.is_value_tree() {
            String::from_utf8_lossy(self.names.of(label)).into_owned()
        } else {
            self.names.spell(sigil, label)
        }
    }

    /// The index in `sources` of the one that holds a position.
    pub fn source_index(&self, at: Position) -> usize {
        self.sources
            .partition_point(|source| source.start <= at)
            .saturating_sub(1)
    }

    pub fn source_line(&self, symbol: SymbolId, at: Option<Position>) -> Option<SourceLine> {
        self.origin.as_ref()?.source_line(self, symbol, at)
    }
}
