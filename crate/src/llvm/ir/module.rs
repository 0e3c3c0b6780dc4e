//! The frozen module, and the questions about it that several passes share. See `Module` in LLVM's Module.h.

use super::bodies::Bodies;
use super::{
    Comdat, ComdatId, Constants, Flags, Label, Linked, Metadata, Names, NodeId, Operand, RefKind, Reference,
    ReferenceId, References, StructId, Symbol, SymbolId, Target, Types,
};
use crate::base::{Position, Run, Source, Table};
use crate::diagnostic::InputFinding;
use crate::rules::{Pointers, Syntax};

/// What `ModuleBuilder::finish` gives, always in an `Arc`.
///
/// Decoding a body appends references, and can append names, constants, nodes and types other than identified
/// structs. Their ids depend on the order of decoding, so no answer may sort by them or show them.
pub struct Module {
    /// One for a module as it was read; after linking, one for each module, in order of position.
    pub sources: Vec<Source>,
    pub names: Names,
    pub symbols: Table<SymbolId, Symbol>,
    pub comdats: Table<ComdatId, Comdat>,
    pub types: Types,
    pub constants: Constants,
    pub metadata: Metadata,
    pub references: References,
    pub triple: String,
    pub data_layout: String,
    pub pointers: Pointers,
    /// As its reader found it. Linking does not pass it on.
    pub syntax: Syntax,
    /// Whether its bitcode has a summary for link-time optimisation. Linking does not pass it on.
    pub has_summary: bool,
    /// What the reader and the linker noticed. See also `body_findings`.
    pub findings: Vec<InputFinding>,
    /// What linking decided, if several modules were linked.
    pub linked: Option<Linked>,
    pub(super) bodies: Bodies,
}

impl Module {
    /// How many symbols `prefetch_references` should be given at a time.
    pub const PREFETCHED: usize = 128;

    pub(super) fn empty(sources: Vec<Source>) -> Self {
        Self {
            sources,
            names: Names::default(),
            symbols: Table::default(),
            comdats: Table::default(),
            types: Types::default(),
            constants: Constants::default(),
            metadata: Metadata::default(),
            references: References::default(),
            triple: String::new(),
            data_layout: String::new(),
            pointers: Pointers::default(),
            syntax: Syntax::default(),
            has_summary: false,
            findings: Vec::new(),
            linked: None,
            bodies: Bodies::default(),
        }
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
        run.ids().zip(self.references.slice(run))
    }

    /// Brings the references of some symbols into the processor's cache. Here the loads overlap, where a walk would
    /// wait for each in turn.
    pub fn prefetch_references(&self, symbols: &[SymbolId]) {
        const IN_A_CACHE_LINE: usize = 4;
        let mut runs = Vec::with_capacity(2 * symbols.len());
        for &symbol in symbols {
            let symbol = &self.symbols[symbol];
            runs.push(symbol.header);
            runs.extend(symbol.code().map(|code| code.references));
        }
        for run in runs {
            for reference in self.references.slice(run).iter().step_by(IN_A_CACHE_LINE) {
                std::hint::black_box(reference.at);
            }
        }
    }

    /// The nodes attached to a global under `kind`, such as `type`.
    pub fn attachments(&self, symbol: SymbolId, kind: &str) -> impl Iterator<Item = NodeId> {
        self.references_of(symbol).filter_map(move |(_, reference)| {
            let (RefKind::GlobalAttachment, Target::Node(node)) = (reference.kind, reference.target()) else {
                return None;
            };
            if self.names.get(reference.attachment_kind()?) != kind.as_bytes() {
                return None;
            }
            Some(node)
        })
    }

    /// The value of an integer operand of a node.
    pub fn integer_operand(&self, node: NodeId, index: usize) -> Option<u64> {
        match *self.metadata.operands(node).get(index)? {
            Operand::Constant(constant) => self.constants.unsigned(&self.types, constant),
            _ => None,
        }
    }

    /// The value of an integer module flag. A flag is a node of three operands: behaviour, key and value.
    pub fn module_flag(&self, key: &str) -> Option<u64> {
        let key = Operand::String(self.names.find(key.as_bytes())?);
        for list in &self.metadata.named {
            if self.names.get(list.name) != b"llvm.module.flags" {
                continue;
            }
            for (_, flag) in self.references_in(list.references) {
                if let Target::Node(node) = flag.target()
                    && self.metadata.operands(node).get(1) == Some(&key)
                    && let Some(value) = self.integer_operand(node, 2)
                {
                    return Some(value);
                }
            }
        }
        None
    }

    /// Whether the module has the flag without which LLVM's reader drops its debug information: see
    /// `UpgradeDebugInfo` in AutoUpgrade.cpp.
    pub fn has_debug_info_version(&self) -> bool {
        const DEBUG_INFO_VERSION: u64 = 3;
        self.module_flag("Debug Info Version") == Some(DEBUG_INFO_VERSION)
    }

    /// Whether a reference goes when debug information is dropped: see `StripDebugInfo` in DebugInfo.cpp.
    pub fn is_debug_info(&self, reference: &Reference) -> bool {
        if let Some(kind) = reference.attachment_kind() {
            return matches!(self.names.get(kind), b"dbg" | b"heapallocsite");
        }
        matches!(
            reference.kind,
            RefKind::DebugLocation | RefKind::DebugValue | RefKind::ArgList | RefKind::DebugVariable
        )
    }

    /// Finds a symbol that is part of the program by scanning: for the few names that LLVM treats specially.
    pub fn special_symbol(&self, name: &str) -> Option<SymbolId> {
        let label = Label::Named(self.names.find(name.as_bytes())?);
        self.symbols.ids().find(|&id| {
            let symbol = &self.symbols[id];
            symbol.label == label && !symbol.flags.contains(Flags::UNLINKED)
        })
    }

    /// The globals in a list such as `llvm.used`: see `collectUsedGlobalVariables` in Module.cpp.
    pub fn listed_in(&self, list: &str) -> impl Iterator<Item = SymbolId> {
        let array = self
            .special_symbol(list)
            .and_then(|list| self.symbols[list].value);
        let entries = match array {
            Some(array) => self.constants.operands(array),
            None => &[],
        };
        entries.iter().filter_map(|&entry| {
            let address = self.constants.strip_pointer_casts(entry);
            self.constants.as_global(address)
        })
    }

    /// As LLVM prints it.
    pub fn symbol_name(&self, symbol: SymbolId) -> String {
        self.names.spell('@', self.symbols[symbol].label)
    }

    pub fn struct_name(&self, id: StructId) -> String {
        self.names.spell('%', self.types.structs[id].label)
    }

    /// The index in `sources` of the one that holds a position.
    pub fn source_index(&self, at: Position) -> usize {
        self.sources
            .partition_point(|source| source.start <= at)
            .saturating_sub(1)
    }
}
