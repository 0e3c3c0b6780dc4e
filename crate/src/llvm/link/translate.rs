//! From one module's ids and positions to the program's.

use foldhash::HashMap;

use super::program::Program;
use crate::base::{Id, Position, Run, Span, Table};
use crate::llvm::ir::{
    Body, Code, ConstantId, Flags, Form, Label, Linkage, Module, ModuleBuilder, Name, NamedMetadata,
    NodeClass, NodeHeader, NodeId, Opcode, Operand, RefKind, Reference, Shape, Site, StructBody, StructId,
    Symbol, SymbolId, SymbolKind, Target, TypeId, Types,
};
use crate::rules::Pointers;
use crate::rules::Rule;

pub struct Translation {
    pub module: usize,
    start: Position,
    first_struct: u32,
    /// Whether LLVM's reader drops the module's debug information.
    strips_debug_info: bool,
    /// Each symbol's name, before any renaming.
    pub labels: Table<SymbolId, Label>,
    pub symbols: Table<SymbolId, Option<SymbolId>>,
    /// What a symbol stands for in an aliasee or a resolver, where that differs.
    pub alias_targets: HashMap<SymbolId, SymbolId>,
    pub types: Table<TypeId, Option<TypeId>>,
    /// The types before this one all have their translation.
    types_done: usize,
    /// Each with whether it holds a global that was left out.
    constants: Table<ConstantId, (ConstantId, bool)>,
    nodes: Table<NodeId, NodeId>,
}

impl Translation {
    /// Gives the module's names and structs their place in the program.
    pub fn new(index: usize, module: &Module, program: &mut Program) -> Self {
        let graph = &mut program.graph;
        let translation = Self {
            module: index,
            start: graph.sources[index].start,
            first_struct: graph.types.structs.len() as u32,
            strips_debug_info: program.rules.has(Rule::StripUnversionedDebugInfo)
                && !module.has_debug_info_version(),
            labels: module
                .symbols
                .iter()
                .map(|symbol| label(module, graph, symbol.label))
                .collect(),
            symbols: Table::filled(None, module.symbols.len()),
            alias_targets: HashMap::default(),
            types: Table::filled(None, module.types.count()),
            types_done: 0,
            constants: Table::default(),
            nodes: Table::default(),
        };
        for definition in module.types.structs.iter() {
            let original = label(module, graph, definition.label);
            let id = graph
                .types
                .add_struct(original, translation.span(definition.span));
            if definition.body == StructBody::Opaque {
                graph.types.define_struct(id, StructBody::Opaque, &[]);
            }
            program.structs.add(original);
        }
        translation
    }

    pub fn position(&self, at: Position) -> Position {
        Position(self.start.0 + at.0)
    }

    pub fn span(&self, span: Span) -> Span {
        Span {
            start: self.position(span.start),
            end: self.position(span.end),
        }
    }

    pub fn struct_id(&self, id: StructId) -> StructId {
        StructId(self.first_struct + id.0)
    }

    pub fn ty(&self, ty: TypeId) -> TypeId {
        self.types[ty].expect("a type is mapped before what is built from it")
    }

    pub fn symbol(&self, id: SymbolId) -> SymbolId {
        self.symbols[id].expect("every symbol has its place before references are copied")
    }

    pub fn constant(&self, id: ConstantId) -> ConstantId {
        self.constants[id].0
    }

    pub fn children(&self, module: &Module, ty: TypeId) -> Vec<TypeId> {
        module
            .types
            .children(ty)
            .iter()
            .map(|&child| self.ty(child))
            .collect()
    }

    /// Maps a type that is no identified struct, once its children are mapped.
    pub fn intern_type(&mut self, module: &Module, graph: &Module, ty: TypeId) -> TypeId {
        let shape = match module.types[ty].shape {
            Shape::Target { name: own, integers } => Shape::Target {
                name: name(module, graph, own),
                integers: name(module, graph, integers),
            },
            shape => shape,
        };
        let mapped = graph.types.intern(shape, &self.children(module, ty));
        *self.types.slot(ty).get_or_insert(mapped)
    }

    pub fn strips(&self, module: &Module, reference: &Reference) -> bool {
        self.strips_debug_info && module.is_debug_info(reference)
    }

    pub fn named_lists<'a>(&self, module: &'a Module) -> impl Iterator<Item = &'a NamedMetadata> + use<'a> {
        let strips = self.strips_debug_info;
        let is_stripped =
            move |list: &NamedMetadata| strips && module.names.get(list.name).starts_with(b"llvm.dbg.");
        module
            .metadata
            .named
            .iter()
            .filter(move |list| !is_stripped(list))
    }

    /// A symbol without comdat and contents. Its type must have been mapped.
    pub fn prototype(&self, module: &Module, graph: &Module, id: SymbolId) -> Symbol {
        let symbol = &module.symbols[id];
        Symbol {
            label: self.labels[id],
            value_type: symbol.value_type.map(|ty| self.ty(ty)),
            section: symbol.section.map(|section| name(module, graph, section)),
            span: self.span(symbol.span),
            value: None,
            comdat: None,
            header: Run::default(),
            body: Body::None,
            ..*symbol
        }
    }

    /// Maps the types that linking did not come to. Such a struct stays itself.
    pub fn catch_up_on_types(&mut self, module: &Module, graph: &Module, count: usize) {
        for ty in (self.types_done..count).map(TypeId::new) {
            match (*self.types.slot(ty), module.types.as_struct(ty)) {
                (Some(_), _) => {}
                (None, Some(id)) => self.types[ty] = Some(graph.types.structs[self.struct_id(id)].ty),
                (None, None) => _ = self.intern_type(module, graph, ty),
            }
        }
        self.types_done = count;
    }

    /// Copies the types, constants and nodes that the module has gained since the last call.
    pub fn catch_up(&mut self, module: &Module, graph: &Module) {
        let lengths = module.table_lengths();
        self.catch_up_on_types(module, graph, lengths.types);
        for id in (self.constants.len()..lengths.constants).map(ConstantId::new) {
            let operands = module.constants.operands(id);
            let copies: Vec<ConstantId> = operands.iter().map(|&operand| self.constant(operand)).collect();
            let symbol = module.constants.as_global(id).map(|symbol| self.symbol(symbol));
            let is_left_out = symbol
                .is_some_and(|symbol| graph.symbols[symbol].flags.contains(Flags::UNLINKED))
                || operands.iter().any(|&operand| self.constants[operand].1);
            let copy = self.copy_constant(module, graph, id, &copies, Self::symbol);
            self.constants.push((copy, is_left_out));
        }

        // Nodes refer forwards, so all get their ids before the first is copied.
        let new_nodes = self.nodes.len()..lengths.nodes;
        let first_copy = graph.metadata.count();
        for offset in 0..new_nodes.len() {
            self.nodes.push(NodeId::new(first_copy + offset));
        }
        for node in new_nodes {
            self.copy_node(module, graph, NodeId::new(node));
        }
    }

    fn copy_constant(
        &self,
        module: &Module,
        graph: &Module,
        id: ConstantId,
        operands: &[ConstantId],
        symbol: impl Fn(&Self, SymbolId) -> SymbolId,
    ) -> ConstantId {
        let (constant, ty) = (module.constants[id], self.ty(module.constants[id].ty));
        let form = match constant.form {
            Form::Global(id) => return address(graph, symbol(self, id), ty),
            Form::Text { digest, preview } => Form::Text {
                digest,
                preview: name(module, graph, preview),
            },
            Form::Gep {
                source,
                inbounds,
                inrange,
            } => Form::Gep {
                source: self.ty(source),
                inbounds,
                inrange,
            },
            form => form,
        };
        match (form, operands) {
            (BIT_CAST, &[operand]) => cast(graph, operand, ty),
            _ => graph.constants.intern(&graph.types, ty, form, operands),
        }
    }

    fn copy_node(&self, module: &Module, graph: &Module, id: NodeId) {
        let (metadata, node) = (&module.metadata, &module.metadata[id]);
        // Debug information is most of a module, and it matters only for the constants that it leads to.
        let matters = node.class == NodeClass::Tuple || metadata.holds_global() || metadata.holds_struct();
        let operands = if matters { metadata.operands(id) } else { &[] };
        let operands: Vec<Operand> = operands
            .iter()
            .map(|&operand| self.operand(module, graph, operand))
            .collect();
        let class = match node.class {
            NodeClass::Debug(kind) => NodeClass::Debug(name(module, graph, kind)),
            class => class,
        };
        let header = NodeHeader {
            class,
            distinct: node.distinct,
            at: self.position(node.at),
        };
        graph.metadata.push(&graph.constants, header, &operands);
    }

    pub fn operand(&self, module: &Module, graph: &Module, operand: Operand) -> Operand {
        match operand {
            Operand::Node(node) => Operand::Node(self.nodes[node]),
            // LLVM puts null for a global that it left out. A bare one can stay, since a sweep does the same to it.
            Operand::Constant(id) if self.constants[id].1 && module.constants[id].is_compound() => {
                Operand::Null
            }
            Operand::Constant(id) => Operand::Constant(self.constant(id)),
            Operand::String(text) => Operand::String(name(module, graph, text)),
            Operand::Null => Operand::Null,
        }
    }

    /// An aliasee or a resolver, in which some globals stand for their internal copies.
    pub fn target(&self, module: &Module, graph: &Module, first: ConstantId) -> ConstantId {
        if self.alias_targets.is_empty() {
            return self.constant(first);
        }
        let (mut pending, mut copies) = (vec![(first, false)], HashMap::<ConstantId, ConstantId>::default());
        while let Some((id, operands_done)) = pending.pop() {
            let operands = module.constants.operands(id);
            if operands_done {
                let operands: Vec<ConstantId> = operands.iter().map(|operand| copies[operand]).collect();
                copies.insert(
                    id,
                    self.copy_constant(module, graph, id, &operands, Self::target_symbol),
                );
            } else if !copies.contains_key(&id) {
                pending.push((id, true));
                pending.extend(operands.iter().map(|&operand| (operand, false)));
            }
        }
        copies[&first]
    }

    fn target_symbol(&self, id: SymbolId) -> SymbolId {
        self.alias_targets
            .get(&id)
            .copied()
            .unwrap_or_else(|| self.symbol(id))
    }

    /// Copies those references of a run that `stays` accepts.
    pub fn references(
        &self,
        module: &Module,
        graph: &Module,
        run: Run,
        stays: impl Fn(&Reference) -> bool,
    ) -> Run {
        let mut copies = Vec::with_capacity(run.range().len());
        for (_, reference) in module
            .references_in(run)
            .filter(|(_, it)| stays(it) && !self.strips(module, it))
        {
            let is_target = matches!(reference.kind, RefKind::Aliasee | RefKind::Resolver);
            let target = match reference.target() {
                Target::Symbol(id) if is_target => Target::Symbol(self.target_symbol(id)),
                Target::Symbol(id) => Target::Symbol(self.symbol(id)),
                Target::Constant(id) if is_target => Target::Constant(self.target(module, graph, id)),
                Target::Constant(id) => Target::Constant(self.constant(id)),
                Target::Type(ty) => Target::Type(self.ty(ty)),
                Target::Node(node) => Target::Node(self.nodes[node]),
            };
            let mut site = Site {
                at: self.position(reference.at),
                ..reference.site()
            };
            if let Some(kind) = reference.attachment_kind() {
                site.detail = name(module, graph, kind).0;
            }
            let mut copy = Reference::new(site, target, reference.wrapper);
            copy.access = reference.access;
            copies.push(copy);
        }
        graph.references.append(&copies)
    }

    pub fn code(&self, module: &Module, graph: &Module, code: &Code) -> Code {
        Code {
            references: self.references(module, graph, code.references, |_| true),
            ..*code
        }
    }
}

const BIT_CAST: Form = Form::Expression {
    opcode: Opcode::BitCast,
    variant: 0,
};

/// A symbol's address as a module sees it: a cast, if pointers are typed and the copy that won has another type.
fn address(graph: &Module, symbol: SymbolId, seen_as: TypeId) -> ConstantId {
    let own = match (graph.types[seen_as].shape, graph.symbols[symbol].value_type) {
        (shape @ Shape::Pointer(_), Some(pointee)) if graph.pointers == Pointers::Typed => {
            graph.types.intern(shape, &[pointee])
        }
        _ => seen_as,
    };
    let address = graph
        .constants
        .intern(&graph.types, own, Form::Global(symbol), &[]);
    cast(graph, address, seen_as)
}

/// A cast of a cast is one cast, or none.
fn cast(graph: &Module, mut value: ConstantId, ty: TypeId) -> ConstantId {
    if let (BIT_CAST, &[inner]) = (graph.constants[value].form, graph.constants.operands(value)) {
        value = inner;
    }
    if graph.constants[value].ty == ty {
        value
    } else {
        graph.constants.intern(&graph.types, ty, BIT_CAST, &[value])
    }
}

pub fn name(module: &Module, graph: &Module, name: Name) -> Name {
    graph.names.intern(module.names.get(name))
}

fn label(module: &Module, graph: &mut ModuleBuilder, label: Label) -> Label {
    match label {
        Label::Named(own) => Label::Named(graph.intern_name(module.names.get(own))),
        numbered => numbered,
    }
}

/// Turns a symbol into a declaration. An alias becomes one of a function or a variable.
pub fn declare(types: &Types, symbol: &mut Symbol) {
    symbol.flags |= Flags::DECLARATION;
    symbol.comdat = None;
    if symbol.linkage != Linkage::ExternWeak {
        symbol.linkage = Linkage::External;
    }
    if matches!(symbol.kind, SymbolKind::Alias | SymbolKind::Ifunc) {
        let is_function = symbol
            .value_type
            .is_some_and(|ty| matches!(types[ty].shape, Shape::Function { .. }));
        symbol.kind = if is_function {
            SymbolKind::Function
        } else {
            SymbolKind::Variable
        };
    }
}

/// Whether a definition keeps a reference when it becomes a declaration.
pub fn is_in_prototype(reference: &Reference) -> bool {
    matches!(reference.target(), Target::Type(_))
}
