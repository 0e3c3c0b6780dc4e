//! The skeleton as IR text: names, types, comdats, and the ways to write a reference.

use std::collections::BTreeMap;
use std::fmt::Write as _;

use foldhash::{HashMap, HashSet};

use super::cast::Cast;
use super::metadata::Nodes;
use crate::base::{quote, spell};
use crate::explain::links::{Hop, Via};
use crate::explain::{Case, Subject};
use crate::llvm::collect::UseKind;
use crate::llvm::ir::{
    Flags, Label, Linkage, Module, Reference, Shape, StructBody, StructId, SymbolId, SymbolKind, Target,
    TypeId, Wrapper,
};
use crate::rules::Rule;

pub const FILE: &str = "reduced.ll";
/// A field or slot keeps its index up to this one, with padding before it.
pub const LAST_INDEX: u32 = 64;

pub struct Skeleton<'a> {
    pub case: Case<'a>,
    pub cast: &'a Cast,
    /// Whether pointers are written `T*`.
    pub is_typed: bool,
    /// What stands for any pointer.
    pub ptr: &'static str,
    /// In the order in which they are written.
    symbols: Vec<SymbolId>,
    types: Vec<StructId>,
    numbers: HashMap<Subject, u32>,
    /// The holders of each symbol.
    users: HashMap<SymbolId, Vec<Hop>>,
    /// What the constructs need beside the cast, by name.
    helpers: BTreeMap<String, String>,
    pub nodes: Nodes,
    pub constructor_list: Option<SymbolId>,
    /// Of the lists of constructors and destructors, whose fields the verifier checks.
    entry_types: Vec<TypeId>,
}

impl<'a> Skeleton<'a> {
    pub fn new(case: Case<'a>, cast: &'a Cast) -> Self {
        let (graph, rules) = (case.graph, case.outcome.edges.rules);
        let lists = ["llvm.global_ctors", "llvm.global_dtors"]
            .into_iter()
            .filter_map(|it| graph.special_symbol(it));
        let is_typed = rules.has(Rule::TypedPointers);
        // The parsers that read debug records also allow gaps in numbering.
        let keeps_numbers = rules.has(Rule::DebugIntrinsicUpgrade);
        let mut numbers = HashMap::default();
        let mut users = HashMap::<SymbolId, Vec<Hop>>::default();
        for (hop, to) in cast.hops.iter().filter_map(|&hop| Some((hop, hop.to.symbol()?))) {
            users.entry(to).or_default().push(hop);
        }
        // Older parsers take `dso_local_equivalent` only of a function that they have read.
        let is_wrapped = |hop: &Hop| {
            reference(graph, *hop).is_some_and(|it| it.wrapper == Some(Wrapper::DsoLocalEquivalent))
        };
        let mut symbols = cast.symbols.clone();
        symbols.sort_by_key(|symbol| !users.get(symbol).is_some_and(|hops| hops.iter().any(is_wrapped)));
        Self {
            symbols: numbered_in_order(case, &symbols, keeps_numbers, &mut numbers),
            types: numbered_in_order(case, &cast.types, keeps_numbers, &mut numbers),
            ptr: if is_typed { "i8*" } else { "ptr" },
            helpers: BTreeMap::new(),
            nodes: Nodes::default(),
            entry_types: lists
                .filter_map(|list| graph.types.element(graph.symbols[list].value_type?, 0))
                .collect(),
            constructor_list: case.graph.special_symbol("llvm.global_ctors"),
            case,
            cast,
            is_typed,
            numbers,
            users,
        }
    }

    pub fn write(mut self) -> String {
        let graph = self.case.graph;
        let mut text = String::new();
        if self.cast.needs_triple && !graph.triple.is_empty() {
            _ = writeln!(text, "target triple = {}", quote(graph.triple.as_bytes()));
        }
        if let Some((named, None)) = self.cast.assembly {
            _ = writeln!(text, "module asm {}", self.assembler_naming(named));
        }
        for &ty in self
            .types
            .iter()
            .filter(|&&ty| graph.types.structs[ty].body != StructBody::Undefined)
        {
            _ = writeln!(text, "{} = type {}", self.name(ty.into()), self.body(ty));
        }
        let mut written = HashSet::default();
        let comdats = self
            .symbols
            .iter()
            .filter_map(|&symbol| graph.symbols[symbol].comdat);
        for comdat in comdats
            .filter(|&comdat| written.insert(comdat))
            .map(|comdat| &graph.comdats[comdat])
        {
            _ = writeln!(
                text,
                "{} = comdat {}",
                spell('$', graph.names.get(comdat.name)),
                comdat.selection.name()
            );
        }
        for symbol in self.symbols.clone() {
            if self.is_demoted(symbol) {
                _ = write!(text, "\n; Internal here, because the linker leaves it out.");
            }
            let definition = match graph.symbols[symbol].kind {
                SymbolKind::Function => self.function(symbol),
                SymbolKind::Alias | SymbolKind::Ifunc => self.indirect(symbol),
                SymbolKind::Variable | SymbolKind::Decl => self.variable(symbol),
            };
            _ = writeln!(text, "\n{definition}");
        }
        let lists = self.named_metadata();
        let own: HashSet<String> = self
            .symbols
            .iter()
            .map(|&symbol| self.name(symbol.into()))
            .collect();
        self.helpers
            .iter()
            .filter(|(name, _)| !own.contains(*name))
            .for_each(|(_, it)| _ = writeln!(text, "\n{it}"));
        if !lists.is_empty() {
            _ = write!(text, "\n{lists}");
        }
        text
    }

    pub fn name(&self, subject: Subject) -> String {
        let sigil = if subject.symbol().is_some() { '@' } else { '%' };
        let label = self
            .numbers
            .get(&subject)
            .map_or(subject.label(self.case.graph), |&it| Label::Numbered(it));
        self.case.graph.names.spell(sigil, label)
    }

    /// Declares an intrinsic or defines a global that a construct needs, and returns its name.
    pub fn helper(&mut self, name: &str, definition: impl FnOnce(&str) -> String) -> String {
        let name = format!("@{name}");
        self.helpers.insert(name.clone(), definition(&name));
        name
    }

    pub fn assembler_naming(&self, symbol: SymbolId) -> String {
        quote(&[b".quad ", self.case.naming.bare(symbol)].concat())
    }

    pub fn reference(&self, hop: Hop) -> Option<&'a Reference> {
        reference(self.case.graph, hop)
    }

    pub fn uses_of(&self, symbol: SymbolId) -> impl Iterator<Item = Hop> {
        self.users.get(&symbol).into_iter().flatten().copied()
    }

    pub fn references_to(&self, symbol: SymbolId) -> impl Iterator<Item = (Hop, &'a Reference)> {
        self.uses_of(symbol)
            .filter_map(|hop| Some((hop, self.reference(hop)?)))
    }

    pub fn references_of(&self, symbol: SymbolId) -> Vec<(Hop, &'a Reference)> {
        self.cast
            .held_by(symbol)
            .filter_map(|hop| Some((hop, self.reference(hop)?)))
            .collect()
    }

    /// Whether it would be a root in a single module, although the linker left it out.
    fn is_demoted(&self, id: SymbolId) -> bool {
        let symbol = &self.case.graph.symbols[id];
        symbol.flags.contains(Flags::UNLINKED) && !symbol.is_declaration() && !symbol.linkage.is_discardable()
    }

    /// The linkage and the other words that decide whether a symbol is a root, each with a space after it.
    pub fn linkage(&self, id: SymbolId) -> String {
        let symbol = &self.case.graph.symbols[id];
        let is_implied = symbol.linkage == Linkage::External
            && !(symbol.is_declaration() && symbol.kind == SymbolKind::Variable);
        let words = [
            (symbol.linkage.name(), !is_implied),
            ("dllexport", symbol.flags.contains(Flags::DLL_EXPORT)),
            ("thread_local", symbol.flags.contains(Flags::THREAD_LOCAL)),
            (
                "externally_initialized",
                symbol.flags.contains(Flags::EXTERNALLY_INITIALIZED),
            ),
        ];
        let words = if self.is_demoted(id) {
            &[("internal", true)]
        } else {
            &words[..]
        };
        words
            .iter()
            .filter(|(_, applies)| *applies)
            .map(|(word, _)| format!("{word} "))
            .collect()
    }

    /// Its section and its comdat, each after `separator`.
    pub fn placement(&self, id: SymbolId, separator: &str) -> String {
        let (graph, symbol) = (self.case.graph, &self.case.graph.symbols[id]);
        let section = symbol
            .section
            .map(|section| format!("section {}", quote(graph.names.get(section))));
        let comdat = symbol.comdat.map(|comdat| match graph.comdats[comdat].name {
            name if symbol.label == Label::Named(name) => "comdat".to_owned(),
            name => format!("comdat({})", spell('$', graph.names.get(name))),
        });
        section
            .into_iter()
            .chain(comdat)
            .map(|words| format!("{separator}{words}"))
            .collect()
    }

    fn body(&self, id: StructId) -> String {
        let types = &self.case.graph.types;
        if !matches!(types.structs[id].body, StructBody::Fields { .. }) {
            return "opaque".to_owned();
        }
        if self.entry_types.contains(&types.structs[id].ty) {
            return self.constructor_type();
        }
        let padding = match self.cast.held_by(id).next().map(|hop| hop.via) {
            Some(Via::Field(index)) => index.min(LAST_INDEX) as usize,
            _ => 1,
        };
        let mut fields = vec!["i8".to_owned(); padding];
        fields.extend(self.cast.held_by(id).map(|hop| self.use_of(hop)));
        format!("{{ {} }}", fields.join(", "))
    }

    /// The type that a hop leads to: behind a typed pointer, unless its holder has it by value.
    pub fn use_of(&self, hop: Hop) -> String {
        let types = &self.case.graph.types;
        let written = match (
            hop.via,
            hop.from.subject(),
            self.reference(hop).map(Reference::target),
        ) {
            (Via::Field(index), Some(Subject::Type(outer)), _) => {
                types.element(types.structs[outer].ty, index.into())
            }
            (_, _, Some(Target::Type(ty))) => Some(ty),
            _ => None,
        };
        let is_by_value = written.is_some_and(|ty| matches!(types[ty].shape, Shape::Identified(_)));
        self.name(hop.to) + if self.is_typed && !is_by_value { "*" } else { "" }
    }

    pub fn pointer_to(&self, pointee: &str) -> String {
        if self.is_typed {
            format!("{pointee}*")
        } else {
            "ptr".to_owned()
        }
    }

    /// A pointer to `from` as one to `to`.
    pub fn cast(&self, value: String, from: &str, to: &str) -> String {
        if self.is_typed && from != to {
            format!("bitcast ({from}* {value} to {to}*)")
        } else {
            value
        }
    }

    /// What a symbol's address points to.
    pub fn pointee(&self, symbol: SymbolId) -> String {
        match self.case.graph.symbols[symbol].kind {
            SymbolKind::Function => self.signature(symbol).ty(),
            SymbolKind::Alias | SymbolKind::Ifunc => self.indirect_type(symbol),
            SymbolKind::Variable | SymbolKind::Decl => self.variable_type(symbol),
        }
    }

    /// Without its type, which is that of a pointer to `pointee`.
    pub fn address(&self, symbol: SymbolId, pointee: &str) -> String {
        let name = self.name(symbol.into());
        if self.is_typed {
            self.cast(name, &self.pointee(symbol), pointee)
        } else {
            name
        }
    }

    /// A constant that mentions a hop's target in the same way, as a pointer to `pointee`.
    pub fn mention(&self, hop: Hop, pointee: &str) -> String {
        let Some(symbol) = hop.to.symbol() else {
            return self.offset_from(hop, "null", pointee);
        };
        let name = self.name(hop.to);
        match self.reference(hop).and_then(|reference| reference.wrapper) {
            Some(Wrapper::BlockAddress) => self.cast(format!("blockaddress({name}, %block)"), "i8", pointee),
            Some(Wrapper::DsoLocalEquivalent) => self.cast(
                format!("dso_local_equivalent {name}"),
                &self.pointee(symbol),
                pointee,
            ),
            Some(Wrapper::NoCfi) => self.cast(format!("no_cfi {name}"), &self.pointee(symbol), pointee),
            Some(Wrapper::PtrAuth) => format!("ptrauth (ptr {name}, i32 0)"),
            None => self.address(symbol, pointee),
        }
    }

    /// An address computed with the type that a hop leads to: the one way for a pointer to hold a type.
    pub fn offset_from(&self, hop: Hop, base: &str, pointee: &str) -> String {
        let ty = self.use_of(hop);
        self.cast(
            format!("getelementptr ({ty}, {} {base}, i32 1)", self.pointer_to(&ty)),
            &ty,
            pointee,
        )
    }
}

/// Puts those that have only a number in ascending order, as LLVM demands, and gives them their numbers.
fn numbered_in_order<T: Copy + Into<Subject>>(
    case: Case,
    all: &[T],
    keeps_numbers: bool,
    numbers: &mut HashMap<Subject, u32>,
) -> Vec<T> {
    let number = |&it: &T| match it.into().label(case.graph) {
        Label::Numbered(number) => Some((number, it)),
        Label::Named(_) => None,
    };
    let mut numbered: Vec<(u32, T)> = all.iter().filter_map(number).collect();
    numbered.sort_by_key(|&(number, _)| number);
    if !keeps_numbers {
        numbers.extend(numbered.iter().map(|&(_, it)| it.into()).zip(0..));
    }
    let mut ascending = numbered.into_iter();
    all.iter()
        .map(|it| {
            number(it)
                .and_then(|_| ascending.next())
                .map_or(*it, |(_, next)| next)
        })
        .collect()
}

/// The recorded reference of a hop. A field, a comdat and a virtual call have none.
fn reference(graph: &Module, hop: Hop) -> Option<&Reference> {
    match hop.via {
        Via::Use(UseKind::Reference(id), _) | Via::Mention { reference: id, .. } => {
            Some(&graph.references[id])
        }
        _ => None,
    }
}
