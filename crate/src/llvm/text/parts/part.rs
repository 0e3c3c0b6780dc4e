//! What a helper has read of one part, in its own ids. It is a copy, so that the helper can read on.

use std::borrow::Cow;
use std::mem::take;

use foldhash::HashMap;

use crate::base::{Id, Position, Run, Span};
use crate::llvm::ir::{
    Assembly, CheckedLoad, ConstantId, Flags, Form, Intrinsic, Label, Module, Name, NamedMetadata,
    NodeHeader, NodeId, Operand, Reference, Shape, Symbol, SymbolId, SymbolKind, TypeId,
};
use crate::llvm::text::lexer::Lexer;
use crate::llvm::text::locals::UndefinedLocal;
use crate::llvm::text::parser::Parser;
use crate::llvm::text::scope::Journal;
use crate::rules::Syntax;

pub struct Part<'a> {
    pub mentions: Mentions<'a>,
    /// Those that it defines or declares.
    pub functions: Vec<(SymbolId, Symbol)>,
    /// Those that it defines, each with its run of `operands`.
    pub nodes: Vec<(NodeId, NodeHeader, Run)>,
    pub operands: Vec<Operand>,
    pub notes: Notes,
    /// It stands after the part.
    pub lexer: Lexer<'a>,
}

/// What the helper met for the first time. Each list is in the order of its ids.
pub struct Mentions<'a> {
    pub names: Vec<Cow<'a, [u8]>>,
    pub symbols: Vec<SymbolMention>,
    pub types: Vec<(Shape, Vec<TypeId>)>,
    pub constants: Vec<(TypeId, Form, Vec<ConstantId>)>,
    /// With its number, if it has one.
    pub nodes: Vec<(Option<u32>, Position)>,
}

pub struct SymbolMention {
    pub label: Label,
    pub kind: SymbolKind,
    pub intrinsic: Option<Intrinsic>,
    pub span: Span,
}

/// What a parser gathers, and does not look at again before the end of the text.
pub struct Notes {
    /// The runs of the part's functions and named lists count in these.
    pub references: Vec<Reference>,
    pub named_lists: Vec<NamedMetadata>,
    pub checked_loads: Vec<CheckedLoad>,
    pub assembly: Vec<Assembly>,
    pub function_groups: Vec<(SymbolId, u32)>,
    pub group_flags: HashMap<u32, Flags>,
    pub awaited_groups: HashMap<u32, Option<Position>>,
    pub undefined_locals: Vec<UndefinedLocal>,
    pub syntax: Syntax,
    pub ptr_seen: bool,
}

/// How many ids of each kind a parser has given.
#[derive(Clone, Copy)]
pub struct Counts {
    pub names: usize,
    pub symbols: usize,
    pub types: usize,
    pub constants: usize,
    pub nodes: usize,
}

impl<'a> Part<'a> {
    /// `known` is from before the part.
    pub fn take_from(parser: &mut Parser<'a>, known: Counts, journal: &Journal) -> Self {
        let module = &parser.module;
        let function = |&id: &SymbolId| (id, module.symbols[id].clone());
        let mut nodes = Vec::with_capacity(journal.defined_nodes.len());
        let mut operands = Vec::new();
        for &id in &journal.defined_nodes {
            let run = Run::append(&mut operands, module.metadata.operands(id));
            nodes.push((id, module.metadata[id].header(), run));
        }
        Self {
            mentions: Mentions::since(known, parser, journal),
            functions: journal.defined_symbols.iter().map(function).collect(),
            nodes,
            operands,
            notes: Notes::take_from(parser),
            lexer: parser.lexer,
        }
    }
}

impl<'a> Mentions<'a> {
    fn since(known: Counts, parser: &Parser<'a>, journal: &Journal) -> Self {
        let module = &parser.module;
        let now = Counts::of(module);
        let name = |id: Name| module.names.get_from(parser.lexer.text, id);
        let symbol = |symbol: &Symbol| SymbolMention {
            label: symbol.label,
            kind: symbol.kind,
            intrinsic: symbol.intrinsic,
            span: symbol.span,
        };
        let ty = |id: TypeId| (module.types[id].shape, module.types.children(id).to_vec());
        let constant = |id: ConstantId| {
            let constant = &module.constants[id];
            (constant.ty, constant.form, module.constants.operands(id).to_vec())
        };
        let node = |id: NodeId| (None, module.metadata[id].at);

        let mut nodes: Vec<_> = ids_between(known.nodes, now.nodes).map(node).collect();
        for &(id, number) in &journal.new_node_numbers {
            nodes[id.index() - known.nodes].0 = Some(number);
        }
        Self {
            names: ids_between(known.names, now.names).map(name).collect(),
            symbols: module.symbols.iter().skip(known.symbols).map(symbol).collect(),
            types: ids_between(known.types, now.types).map(ty).collect(),
            constants: ids_between(known.constants, now.constants)
                .map(constant)
                .collect(),
            nodes,
        }
    }
}

fn ids_between<I: Id>(start: usize, end: usize) -> impl Iterator<Item = I> {
    (start..end).map(I::new)
}

impl Notes {
    pub fn take_from(parser: &mut Parser) -> Self {
        Self {
            references: parser.module.references.take(),
            named_lists: take(&mut parser.module.metadata.named),
            checked_loads: parser.module.take_checked_loads(),
            assembly: parser.module.take_assembly(),
            function_groups: take(&mut parser.scope.function_groups),
            group_flags: take(&mut parser.scope.group_flags),
            awaited_groups: take(&mut parser.scope.awaited_groups),
            undefined_locals: take(&mut parser.locals.undefined),
            syntax: parser.module.syntax,
            ptr_seen: parser.common.ptr_seen,
        }
    }
}

impl Counts {
    pub fn of(module: &Module) -> Self {
        Self {
            names: module.names.count(),
            symbols: module.symbols.len(),
            types: module.types.count(),
            constants: module.constants.count(),
            nodes: module.metadata.count(),
        }
    }
}
