//! From the names and numbers in the text to ids. A name gets its id when it is first mentioned.
//!
//! LLVM keeps these tables in `LLParser` itself, as `ForwardRefVals`, `NamedTypes` and `NumberedMetadata`.

use foldhash::HashMap;

use super::parser::Parser;
use super::recent_names::RecentNames;
use super::token::{Kind, Token};
use super::trace::{Entity, Piece};
use crate::base::{Position, Span, Table};
use crate::llvm::ir::{
    Comdat, ComdatId, Flags, Label, Name, NodeHeader, NodeId, Selection, Symbol, SymbolId, SymbolKind, TypeId,
};

#[derive(Default)]
pub struct Scope {
    pub symbols: Labels<SymbolId>,
    pub types: Labels<TypeId>,
    comdats: Table<Name, Option<ComdatId>>,
    pub nodes: Numbered<NodeId>,
    /// The number that the next global without a name takes.
    pub next_global: u32,
    /// The names of the symbols that were last defined, and last used for the first time. See `label_after`.
    last_defined: Option<Name>,
    last_new: Option<Name>,
    pub recent_names: RecentNames,
    /// Where each symbol was last mentioned in a constant.
    pub last_mentions: Table<SymbolId, Position>,
    /// Globals whose address was compared before they were defined.
    pub compared_early: Vec<SymbolId>,
    /// Definitions that a later one of the same name has displaced.
    pub repeated: Vec<(SymbolId, Symbol)>,
    /// The attribute groups of each function, and the groups that say `naked` or `norecurse`.
    pub function_groups: Vec<(SymbolId, u32)>,
    pub group_flags: HashMap<u32, Flags>,
    /// The attribute groups that have come up: with their first use, until they are defined.
    pub awaited_groups: HashMap<u32, Option<Position>>,
    /// Only kept by a helper: see `parts`.
    pub journal: Option<Journal>,
}

/// What a stretch of text has added to the tables, where their lengths do not tell.
#[derive(Default)]
pub struct Journal {
    pub defined_symbols: Vec<SymbolId>,
    pub defined_nodes: Vec<NodeId>,
    pub new_node_numbers: Vec<(NodeId, u32)>,
}

pub struct Labels<T> {
    named: Table<Name, Option<T>>,
    numbered: Numbered<T>,
}

impl<T: Copy> Labels<T> {
    #[inline]
    pub fn slot(&mut self, label: Label) -> &mut Option<T> {
        match label {
            Label::Named(name) => self.named.slot(name),
            Label::Numbered(number) => self.numbered.slot(number, 0),
        }
    }
}

impl<T> Default for Labels<T> {
    fn default() -> Self {
        Self {
            named: Table::default(),
            numbered: Numbered::default(),
        }
    }
}

/// An array for the numbers that compilers write, and a map for those that would make it huge.
pub struct Numbered<T> {
    dense: Vec<Option<T>>,
    sparse: HashMap<u32, Option<T>>,
}

impl<T: Copy> Numbered<T> {
    /// Numbers below `dense_below`, which must not change between calls, go in the array.
    #[inline]
    fn slot(&mut self, number: u32, dense_below: usize) -> &mut Option<T> {
        let index = number as usize;
        if index >= dense_below {
            return self.sparse.entry(number).or_default();
        }
        if index >= self.dense.len() {
            const LEAST_GROWTH: usize = 1024;
            let length = (index + 1).max(self.dense.len() + LEAST_GROWTH);
            self.dense.resize(length.min(dense_below), None);
        }
        &mut self.dense[index]
    }

    pub fn get(&self, number: u32) -> Option<T> {
        match self.dense.get(number as usize) {
            Some(slot) => *slot,
            None => *self.sparse.get(&number)?,
        }
    }
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self {
            dense: Vec::new(),
            sparse: HashMap::default(),
        }
    }
}

fn span_of(token: Token) -> Span {
    Span {
        start: token.position(),
        end: Position(token.end),
    }
}

impl Parser<'_> {
    #[inline]
    pub fn label(&mut self, token: Token) -> Label {
        match token.kind {
            Kind::GlobalNumber | Kind::LocalNumber => Label::Numbered(token.value),
            Kind::Local => Label::Named(self.intern_recurring(token)),
            _ => Label::Named(self.intern(token)),
        }
    }

    /// `label`, which first tries the name after `previous`. LLVM prints comdats in the order of their functions, and
    /// that is much the order of their first use. So this mostly spares a search of a table that is not in the cache.
    #[inline]
    fn label_after(&mut self, token: Token, previous: Option<Name>) -> Label {
        if token.kind == Kind::Global
            && let Some(previous) = previous
            && let Some(name) = self
                .module
                .names
                .successor_spelt(previous, &self.lexer.content(token))
        {
            return Label::Named(name);
        }
        self.label(token)
    }

    /// Takes the `@name` of a definition.
    pub fn symbol_to_define(&mut self, kind: SymbolKind) -> SymbolId {
        let token = self.take();
        let label = self.label_after(token, self.scope.last_defined);
        self.scope.last_defined = label.name();
        self.symbol_mentioned(token, label, kind)
    }

    /// Takes `@name`. Until it is defined, the symbol is a declaration of the kind that its use suggests.
    #[inline]
    pub fn symbol(&mut self, likely_kind: SymbolKind) -> SymbolId {
        let token = self.take();
        self.symbol_named(token, likely_kind)
    }

    #[inline]
    pub fn symbol_named(&mut self, token: Token, likely_kind: SymbolKind) -> SymbolId {
        let label = self.label_after(token, self.scope.last_new);
        let known = self.module.symbols.len();
        let symbol = self.symbol_mentioned(token, label, likely_kind);
        if self.module.symbols.len() > known {
            self.scope.last_new = label.name();
        }
        symbol
    }

    #[inline]
    fn symbol_mentioned(&mut self, token: Token, label: Label, likely_kind: SymbolKind) -> SymbolId {
        let symbol = self.symbol_labelled(label, likely_kind, span_of(token));
        self.trace(token.position(), Piece::Names(Entity::Symbol(symbol)));
        symbol
    }

    #[inline]
    pub fn symbol_labelled(&mut self, label: Label, kind: SymbolKind, span: Span) -> SymbolId {
        let slot = self.scope.symbols.slot(label);
        *slot.get_or_insert_with(|| self.module.add_symbol(Symbol::undeclared(label, kind, span)))
    }

    /// Takes `%name` in a type position.
    pub fn named_type(&mut self) -> TypeId {
        let token = self.take();
        self.type_named(token)
    }

    pub fn type_named(&mut self, token: Token) -> TypeId {
        let label = self.label(token);
        let types = &mut self.module.types;
        let ty = *self.scope.types.slot(label).get_or_insert_with(|| {
            let id = types.add_struct(label, span_of(token));
            types.structs[id].ty
        });
        if self.trace.is_some()
            && let Some(id) = self.module.types.as_struct(ty)
        {
            self.trace(token.position(), Piece::Names(Entity::Struct(id)));
        }
        ty
    }

    /// A comdat's span stays empty, at its first use, until it is defined.
    pub fn comdat(&mut self, name: Name, at: Position) -> ComdatId {
        let span = Span { start: at, end: at };
        let comdats = &mut self.module.comdats;
        *self.scope.comdats.slot(name).get_or_insert_with(|| {
            comdats.push(Comdat {
                name,
                selection: Selection::Any,
                span,
            })
        })
    }

    /// Takes `!0`.
    #[inline(always)]
    pub fn numbered_node(&mut self) -> NodeId {
        let token = self.take();
        self.node_numbered(token)
    }

    #[inline(always)]
    pub fn node_numbered(&mut self, token: Token) -> NodeId {
        match self.scope.nodes.dense.get(token.value as usize) {
            Some(&Some(node)) if self.trace.is_none() => node,
            _ => self.new_or_traced_node(token),
        }
    }

    fn new_or_traced_node(&mut self, token: Token) -> NodeId {
        let node = self.node_mentioned_at(token.value, token.position());
        self.trace(token.position(), Piece::Names(Entity::Node(node)));
        node
    }

    #[inline]
    pub fn node_mentioned_at(&mut self, number: u32, at: Position) -> NodeId {
        // The shortest definition, `!0=!{}`, has six bytes.
        let dense_below = self.text_length / 6;
        let slot = self.scope.nodes.slot(number, dense_below);
        *slot.get_or_insert_with(|| {
            let node = self.module.metadata.reserve(at);
            if let Some(journal) = &mut self.scope.journal {
                journal.new_node_numbers.push((node, number));
            }
            node
        })
    }

    /// Its operands are those on the operand stack from `first` on.
    #[inline]
    pub fn define_node(&mut self, node: NodeId, header: NodeHeader, first: usize) {
        self.module
            .define_node(node, header, &self.operand_stack[first..]);
        if let Some(journal) = &mut self.scope.journal {
            journal.defined_nodes.push(node);
        }
    }
}
