//! The slice as IR text: the order of its parts, its names, its types and its comdats.

use std::collections::BTreeMap;
use std::fmt::Write as _;

use foldhash::{HashMap, HashSet};

use super::nodes::Nodes;
use super::slice::Slice;
use crate::base::{quote, spell};
use crate::llvm::collect::{Outcome, Pass, UseKind};
use crate::llvm::edges::{Hop, Subject, Via};
use crate::llvm::ir::{
    Flags, Label, Linkage, Module, RefKind, Reference, StructBody, StructId, SymbolId, SymbolKind, TypeId,
    Wrapper,
};
use crate::rules::Rule;

/// A field, an element or an argument keeps its index up to this one, with padding before it.
pub const LAST_INDEX: u32 = 4096;

pub struct Skeleton<'a> {
    pub module: &'a Module,
    pub outcome: &'a Outcome,
    pub slice: &'a Slice,
    pub pass: Pass,
    /// Whether pointers are written `T*`.
    pub is_typed: bool,
    /// What stands for any pointer.
    pub ptr: &'static str,
    pub nodes: Nodes,
    /// `llvm.global_ctors`.
    pub constructor_list: Option<SymbolId>,
    /// In the order in which they are written.
    symbols: Vec<SymbolId>,
    types: Vec<StructId>,
    /// For the unnamed symbols and types that cannot keep their number.
    new_numbers: HashMap<Subject, u32>,
    /// The declarations that the skeleton needs beside the slice, by name.
    helpers: BTreeMap<String, String>,
    /// Of the lists of constructors and destructors, whose fields the verifier checks.
    entry_types: Vec<TypeId>,
}

/// A value with its type, both as text.
#[derive(Clone)]
pub struct Typed {
    pub ty: String,
    pub value: String,
}

impl Typed {
    pub fn new(ty: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            ty: ty.into(),
            value: value.into(),
        }
    }

    pub fn zero(ty: impl Into<String>) -> Self {
        Self::new(ty, "zeroinitializer")
    }

    pub fn array(element_type: &str, elements: &[Self]) -> Self {
        let ty = format!("[{} x {element_type}]", elements.len());
        Self::new(ty, format!("[{}]", comma_list(elements)))
    }

    pub fn literal_struct(fields: &[Self]) -> Self {
        let types: Vec<&str> = fields.iter().map(|field| field.ty.as_str()).collect();
        Self::new(
            format!("{{ {} }}", types.join(", ")),
            format!("{{ {} }}", comma_list(fields)),
        )
    }
}

impl std::fmt::Display for Typed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} {}", self.ty, self.value)
    }
}

fn comma_list(values: &[Typed]) -> String {
    let values: Vec<String> = values.iter().map(Typed::to_string).collect();
    values.join(", ")
}

impl<'a> Skeleton<'a> {
    pub fn new(module: &'a Module, outcome: &'a Outcome, slice: &'a Slice, pass: Pass) -> Self {
        let rules = outcome.edges.rules;
        let is_typed = rules.has(Rule::TypedPointers);
        let mut skeleton = Self {
            module,
            outcome,
            slice,
            pass,
            is_typed,
            ptr: if is_typed { "i8*" } else { "ptr" },
            nodes: Nodes::default(),
            constructor_list: module.special_symbol("llvm.global_ctors"),
            symbols: Vec::new(),
            types: Vec::new(),
            new_numbers: HashMap::default(),
            helpers: BTreeMap::new(),
            entry_types: Vec::new(),
        };

        // Older parsers take `dso_local_equivalent` only of a function that they have read.
        let mut symbols = slice.symbols.clone();
        symbols.sort_by_key(|&symbol| !skeleton.is_wrapped_in(symbol, Wrapper::DsoLocalEquivalent));
        skeleton.symbols = skeleton.order_numbered(symbols);
        skeleton.types = skeleton.order_numbered(slice.types.clone());

        for name in ["llvm.global_ctors", "llvm.global_dtors"] {
            if let Some(list) = module.special_symbol(name)
                && let Some(array) = module.symbols[list].value_type
                && let Some(entry) = module.types.element(array, 0)
            {
                skeleton.entry_types.push(entry);
            }
        }
        skeleton
    }

    /// Puts the items that have only a number in ascending order, as LLVM demands, and leaves the others in place.
    fn order_numbered<T: Copy + Into<Subject>>(&mut self, mut items: Vec<T>) -> Vec<T> {
        let mut places = Vec::new();
        let mut numbered = Vec::new();
        for (place, &item) in items.iter().enumerate() {
            if let Label::Numbered(number) = item.into().label(self.module) {
                places.push(place);
                numbered.push((number, item));
            }
        }
        numbered.sort_by_key(|&(number, _)| number);

        // The parsers that read debug records also allow gaps in numbering.
        let allows_gaps = self.outcome.edges.rules.has(Rule::DebugIntrinsicUpgrade);
        for (rank, (_, item)) in numbered.into_iter().enumerate() {
            items[places[rank]] = item;
            if !allows_gaps {
                self.new_numbers.insert(item.into(), rank as u32);
            }
        }
        items
    }

    pub fn write(mut self) -> String {
        let mut text = self.preamble();
        for symbol in self.symbols.clone() {
            if self.is_demoted(symbol) {
                text += "\n; Internal here, because the linker leaves it out.";
            }
            let definition = match self.module.symbols[symbol].kind {
                SymbolKind::Function => self.function(symbol),
                SymbolKind::Alias | SymbolKind::Ifunc => self.alias_or_ifunc(symbol),
                _ => self.variable(symbol),
            };
            _ = writeln!(text, "\n{definition}");
        }
        let metadata = self.named_metadata();
        for &symbol in &self.symbols {
            self.helpers.remove(&self.name(symbol));
        }
        for declaration in self.helpers.values() {
            _ = writeln!(text, "\n{declaration}");
        }
        if !metadata.is_empty() {
            _ = write!(text, "\n{metadata}");
        }
        text
    }

    /// What comes before the globals.
    fn preamble(&self) -> String {
        let module = self.module;
        let mut text = String::new();
        if self.slice.needs_triple && !module.triple.is_empty() {
            _ = writeln!(text, "target triple = {}", quote(module.triple.as_bytes()));
        }
        if let Some(named) = self.slice.named_in_assembly
            && named.holder.is_none()
        {
            _ = writeln!(text, "module asm {}", self.assembly_naming(named.symbol));
        }
        for &ty in &self.types {
            if module.types.structs[ty].body != StructBody::Undefined {
                _ = writeln!(text, "{} = type {}", self.name(ty), self.struct_body(ty));
            }
        }
        let mut written = HashSet::default();
        for &symbol in &self.symbols {
            if let Some(id) = module.symbols[symbol].comdat
                && written.insert(id)
            {
                let comdat = &module.comdats[id];
                let name = spell('$', module.names.get(comdat.name));
                _ = writeln!(text, "{name} = comdat {}", comdat.selection.name());
            }
        }
        text
    }

    /// Each type of the slice is in the field that it was in, and the other fields are `i8`.
    fn struct_body(&self, id: StructId) -> String {
        let definition = &self.module.types.structs[id];
        if !matches!(definition.body, StructBody::Fields { .. }) {
            return "opaque".to_owned();
        }
        if self.entry_types.contains(&definition.ty) {
            return self.constructor_type();
        }
        let mut held = Vec::new();
        for &hop in self.slice.held_by(id) {
            if let Via::Field(index) = hop.via {
                held.push((index.min(LAST_INDEX) as usize, self.used_type(hop)));
            }
        }
        held.sort();
        let mut fields = Vec::new();
        for (index, ty) in held {
            fields.resize(fields.len().max(index), "i8".to_owned());
            fields.push(ty);
        }
        if fields.is_empty() {
            fields.push("i8".to_owned());
        }
        format!("{{ {} }}", fields.join(", "))
    }

    pub fn name(&self, subject: impl Into<Subject>) -> String {
        let subject = subject.into();
        let sigil = match subject {
            Subject::Symbol(_) => '@',
            Subject::Type(_) => '%',
        };
        let label = match self.new_numbers.get(&subject) {
            Some(&number) => Label::Numbered(number),
            None => subject.label(self.module),
        };
        self.module.names.spell(sigil, label)
    }

    /// Without sigil and escapes.
    pub fn bare_name(&self, symbol: SymbolId) -> &'a [u8] {
        self.module.names.of(self.module.symbols[symbol].label)
    }

    /// Declares a global that a construct needs, unless the slice has it.
    pub fn add_helper(&mut self, name: &str, declaration: String) {
        self.helpers.insert(name.to_owned(), declaration);
    }

    /// A string of assembler that names a symbol.
    pub fn assembly_naming(&self, symbol: SymbolId) -> String {
        quote(&[b".quad ", self.bare_name(symbol)].concat())
    }

    /// The recorded reference of a hop. A field, a comdat and a virtual call have none.
    pub fn reference(&self, hop: Hop) -> Option<&'a Reference> {
        match hop.via {
            Via::Use(UseKind::Reference(id), _) | Via::Mention { reference: id, .. } => {
                Some(&self.module.references[id])
            }
            _ => None,
        }
    }

    pub fn has_kind(&self, hop: Hop, kind: RefKind) -> bool {
        self.reference(hop)
            .is_some_and(|reference| reference.kind == kind)
    }

    /// The hops of one kind out of a symbol.
    pub fn held_as(&self, holder: SymbolId, kind: RefKind) -> Vec<Hop> {
        let hops = self.slice.held_by(holder).iter().copied();
        hops.filter(|&hop| self.has_kind(hop, kind)).collect()
    }

    pub fn is_wrapped_in(&self, symbol: SymbolId, wrapper: Wrapper) -> bool {
        let mut references = self
            .slice
            .toward(symbol)
            .iter()
            .filter_map(|&hop| self.reference(hop));
        references.any(|reference| reference.wrapper == Some(wrapper))
    }

    /// Whether it would be a root in a single module, although the linker left it out.
    fn is_demoted(&self, id: SymbolId) -> bool {
        let symbol = &self.module.symbols[id];
        symbol.flags.contains(Flags::UNLINKED) && !symbol.is_declaration() && !symbol.linkage.is_discardable()
    }

    /// The linkage and the other words that decide whether a symbol is a root, each with a space after it.
    pub fn linkage(&self, id: SymbolId) -> String {
        if self.is_demoted(id) {
            return "internal ".to_owned();
        }
        let symbol = &self.module.symbols[id];
        let mut words = String::new();
        let declares_variable = symbol.is_declaration() && symbol.kind == SymbolKind::Variable;
        if symbol.linkage != Linkage::External || declares_variable {
            words = format!("{} ", symbol.linkage.name());
        }
        if self.needs_dso_local(id) {
            words += "dso_local ";
        }
        for (flag, word) in [
            (Flags::DLL_EXPORT, "dllexport "),
            (Flags::THREAD_LOCAL, "thread_local "),
            (Flags::EXTERNALLY_INITIALIZED, "externally_initialized "),
        ] {
            if symbol.flags.contains(flag) {
                words += word;
            }
        }
        words
    }

    /// A symbol's section and its comdat, each after `separator`.
    pub fn placement(&self, id: SymbolId, separator: &str) -> String {
        let module = self.module;
        let symbol = &module.symbols[id];
        let mut text = String::new();
        if let Some(section) = symbol.section {
            _ = write!(text, "{separator}section {}", quote(module.names.get(section)));
        }
        if let Some(comdat) = symbol.comdat {
            let name = module.comdats[comdat].name;
            _ = write!(text, "{separator}comdat");
            if symbol.label != Label::Named(name) {
                _ = write!(text, "({})", spell('$', module.names.get(name)));
            }
        }
        text
    }
}
