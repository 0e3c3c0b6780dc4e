//! From one module's ids and positions to the output's: the `ValueMap` that LLVM's `IRLinker` keeps, and the
//! copying of ValueMapper.cpp.

use foldhash::HashMap;

use super::composite::Composite;
use super::linker_name;
use crate::base::{Id, Position, Run, Span, Table};
use crate::llvm::ir::{
    Body, Code, ConstantId, Flags, Form, Label, Linkage, Module, ModuleBuilder, Name, NamedMetadata,
    NodeClass, NodeHeader, NodeId, Opcode, Operand, RefKind, Reference, Shape, StructBody, StructId, Symbol,
    SymbolId, SymbolKind, Target, TypeId, Types,
};
use crate::rules::{Pointers, Rule};

pub struct Translation {
    pub module_index: usize,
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
    constants: Table<ConstantId, ConstantCopy>,
    nodes: Table<NodeId, NodeId>,
}

#[derive(Clone, Copy)]
struct ConstantCopy {
    id: ConstantId,
    /// Whether it holds a global that was left out.
    holds_unlinked: bool,
}

impl Translation {
    /// Gives the module's names and structs their place in the output.
    pub fn new(module_index: usize, module: &Module, composite: &mut Composite) -> Self {
        let output = &mut composite.output;
        let mut translation = Self {
            module_index,
            start: output.sources[module_index].start,
            first_struct: output.types.structs.len() as u32,
            strips_debug_info: composite.rules.has(Rule::StripUnversionedDebugInfo)
                && !module.has_debug_info_version(),
            labels: Table::default(),
            symbols: Table::filled(None, module.symbols.len()),
            alias_targets: HashMap::default(),
            types: Table::filled(None, module.types.count()),
            types_done: 0,
            constants: Table::default(),
            nodes: Table::default(),
        };
        for symbol in module.symbols.iter() {
            translation.labels.push(copy_label(module, output, symbol.label));
        }
        for definition in module.types.structs.iter() {
            let original = copy_label(module, output, definition.label);
            let id = output
                .types
                .add_struct(original, translation.span(definition.span));
            if definition.body == StructBody::Opaque {
                output.types.define_struct(id, StructBody::Opaque, &[]);
            }
            composite.structs.add(original);
        }
        translation
    }

    /// Makes two names one if a linker sees them as one.
    pub fn take_linker_names(&mut self, module: &Module, output: &mut ModuleBuilder) {
        for (id, symbol) in module.symbols.entries() {
            let written = module.names.of(symbol.label);
            let name = linker_name(module, written);
            if name.len() != written.len() {
                self.labels[id] = Label::Named(output.intern_name(name));
            }
        }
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
        self.constants[id].id
    }

    pub fn children(&self, module: &Module, ty: TypeId) -> Vec<TypeId> {
        let children = module.types.children(ty);
        children.iter().map(|&child| self.ty(child)).collect()
    }

    /// Maps a type that is no identified struct, once its children are mapped.
    pub fn intern_type(&mut self, module: &Module, output: &Module, ty: TypeId) {
        let mut shape = module.types[ty].shape;
        if let Shape::Target { name, integers } = &mut shape {
            *integers = copy_name(module, output, *integers);
            *name = copy_name(module, output, *name);
        }
        let linked = output.types.intern(shape, &self.children(module, ty));
        self.types.slot(ty).get_or_insert(linked);
    }

    /// Whether LLVM's reader drops a reference with the module's debug information.
    pub fn strips(&self, module: &Module, reference: &Reference) -> bool {
        self.strips_debug_info && module.is_debug_info(reference)
    }

    /// The named metadata that LLVM's reader leaves.
    pub fn named_lists<'a>(&self, module: &'a Module) -> Vec<&'a NamedMetadata> {
        let mut lists: Vec<&NamedMetadata> = module.metadata.named.iter().collect();
        if self.strips_debug_info {
            lists.retain(|list| !module.names.get(list.name).starts_with(b"llvm.dbg."));
        }
        lists
    }

    /// A symbol without comdat and contents. Its type must have been mapped.
    pub fn prototype(&self, module: &Module, output: &Module, id: SymbolId) -> Symbol {
        let symbol = &module.symbols[id];
        Symbol {
            label: self.labels[id],
            value_type: symbol.value_type.map(|ty| self.ty(ty)),
            section: symbol.section.map(|section| copy_name(module, output, section)),
            span: self.span(symbol.span),
            value: None,
            comdat: None,
            header: Run::default(),
            body: Body::None,
            ..*symbol
        }
    }

    /// Maps those of the first `count` types that linking did not come to. Such a struct stays itself.
    pub fn catch_up_on_types(&mut self, module: &Module, output: &Module, count: usize) {
        for ty in (self.types_done..count).map(TypeId::new) {
            if self.types.slot(ty).is_some() {
                continue;
            }
            match module.types.as_struct(ty) {
                Some(id) => self.types[ty] = Some(output.types.structs[self.struct_id(id)].ty),
                None => self.intern_type(module, output, ty),
            }
        }
        self.types_done = count;
    }

    /// Copies the types, constants and nodes that the module has gained since the last call.
    pub fn catch_up(&mut self, module: &Module, output: &Module) {
        let lengths = module.table_lengths();
        self.catch_up_on_types(module, output, lengths.types);
        for id in (self.constants.len()..lengths.constants).map(ConstantId::new) {
            let mut operands = Vec::new();
            let mut holds_unlinked = false;
            for &operand in module.constants.operands(id) {
                operands.push(self.constants[operand].id);
                holds_unlinked |= self.constants[operand].holds_unlinked;
            }
            if let Some(symbol) = module.constants.as_global(id) {
                holds_unlinked = output.symbols[self.symbol(symbol)]
                    .flags
                    .contains(Flags::UNLINKED);
            }
            let id = self.copy_constant(module, output, id, &operands, Self::symbol);
            self.constants.push(ConstantCopy { id, holds_unlinked });
        }

        // Nodes refer forwards, so all get their ids before the first is copied.
        let new_nodes = self.nodes.len()..lengths.nodes;
        let first_copy = output.metadata.count();
        for offset in 0..new_nodes.len() {
            self.nodes.push(NodeId::new(first_copy + offset));
        }
        for node in new_nodes {
            self.copy_node(module, output, NodeId::new(node));
        }
    }

    /// `operands` are the output's already.
    fn copy_constant(
        &self,
        module: &Module,
        output: &Module,
        id: ConstantId,
        operands: &[ConstantId],
        map_symbol: impl Fn(&Self, SymbolId) -> SymbolId,
    ) -> ConstantId {
        let ty = self.ty(module.constants[id].ty);
        let mut form = module.constants[id].form;
        match &mut form {
            Form::Global(symbol) => return address(output, map_symbol(self, *symbol), ty),
            Form::Text { preview, .. } => *preview = copy_name(module, output, *preview),
            Form::Gep { source, .. } => *source = self.ty(*source),
            _ => {}
        }
        match (form, operands) {
            (BIT_CAST, &[operand]) => cast(output, operand, ty),
            _ => output.constants.intern(&output.types, ty, form, operands),
        }
    }

    fn copy_node(&self, module: &Module, output: &Module, id: NodeId) {
        let metadata = &module.metadata;
        let node = &metadata[id];
        let mut operands = Vec::new();
        // Debug information is most of a module, and it matters only for the constants that it leads to.
        if node.class == NodeClass::Tuple || metadata.holds_global() || metadata.holds_struct() {
            for &operand in metadata.operands(id) {
                operands.push(self.operand(module, output, operand));
            }
        }
        let class = match node.class {
            NodeClass::Debug(kind) => NodeClass::Debug(copy_name(module, output, kind)),
            class => class,
        };
        let header = NodeHeader {
            class,
            distinct: node.distinct,
            at: self.position(node.at),
        };
        output.metadata.push(&output.constants, header, &operands);
    }

    pub fn operand(&self, module: &Module, output: &Module, operand: Operand) -> Operand {
        match operand {
            Operand::Node(node) => Operand::Node(self.nodes[node]),
            // LLVM puts null for a global that it left out. A bare one can stay, since a sweep does the same to it.
            Operand::Constant(id)
                if self.constants[id].holds_unlinked && module.constants[id].is_compound() =>
            {
                Operand::Null
            }
            Operand::Constant(id) => Operand::Constant(self.constant(id)),
            Operand::String(text) => Operand::String(copy_name(module, output, text)),
            Operand::Null => Operand::Null,
        }
    }

    /// An aliasee or a resolver, in which some globals stand for their internal copies.
    pub fn target(&self, module: &Module, output: &Module, first: ConstantId) -> ConstantId {
        enum Step {
            Enter(ConstantId),
            Leave(ConstantId),
        }
        if self.alias_targets.is_empty() {
            return self.constant(first);
        }
        let mut copies = HashMap::<ConstantId, ConstantId>::default();
        let mut pending = vec![Step::Enter(first)];
        while let Some(step) = pending.pop() {
            match step {
                Step::Enter(id) if copies.contains_key(&id) => {}
                Step::Enter(id) => {
                    pending.push(Step::Leave(id));
                    for &operand in module.constants.operands(id) {
                        pending.push(Step::Enter(operand));
                    }
                }
                Step::Leave(id) => {
                    let operands = module.constants.operands(id);
                    let operands: Vec<ConstantId> = operands.iter().map(|operand| copies[operand]).collect();
                    let copy = self.copy_constant(module, output, id, &operands, Self::target_symbol);
                    copies.insert(id, copy);
                }
            }
        }
        copies[&first]
    }

    fn target_symbol(&self, id: SymbolId) -> SymbolId {
        match self.alias_targets.get(&id) {
            Some(&copy) => copy,
            None => self.symbol(id),
        }
    }

    pub fn references(&self, module: &Module, output: &Module, references: &[Reference]) -> Run {
        let mut copies = Vec::with_capacity(references.len());
        for reference in references {
            if !self.strips(module, reference) {
                copies.push(self.reference(module, output, reference));
            }
        }
        output.references.append(&copies)
    }

    #[inline]
    fn reference(&self, module: &Module, output: &Module, reference: &Reference) -> Reference {
        let is_target = matches!(reference.kind, RefKind::Aliasee | RefKind::Resolver);
        let target = match reference.target() {
            Target::Symbol(id) if is_target => Target::Symbol(self.target_symbol(id)),
            Target::Symbol(id) => Target::Symbol(self.symbol(id)),
            Target::Constant(id) if is_target => Target::Constant(self.target(module, output, id)),
            Target::Constant(id) => Target::Constant(self.constant(id)),
            Target::Type(ty) => Target::Type(self.ty(ty)),
            Target::Node(node) => Target::Node(self.nodes[node]),
        };
        let at = self.position(reference.at);
        reference.translated(target, at, |kind| copy_name(module, output, kind))
    }

    pub fn code(&self, module: &Module, output: &Module, code: &Code) -> Code {
        Code {
            references: self.references(module, output, module.references.slice(code.references)),
            ..*code
        }
    }
}

const BIT_CAST: Form = Form::Expression {
    opcode: Opcode::BitCast,
    variant: 0,
};

/// A symbol's address as a module sees it: a cast, if pointers are typed and the copy that won has another type.
fn address(output: &Module, linked: SymbolId, seen_as: TypeId) -> ConstantId {
    let mut ty = seen_as;
    if output.pointers == Pointers::Typed
        && let Shape::Pointer(address_space) = output.types[seen_as].shape
        && let Some(pointee) = output.symbols[linked].value_type
    {
        ty = output.types.intern(Shape::Pointer(address_space), &[pointee]);
    }
    let address = output
        .constants
        .intern(&output.types, ty, Form::Global(linked), &[]);
    cast(output, address, seen_as)
}

/// A cast of a cast is one cast, or none.
fn cast(output: &Module, mut value: ConstantId, ty: TypeId) -> ConstantId {
    if let (BIT_CAST, &[inner]) = (output.constants[value].form, output.constants.operands(value)) {
        value = inner;
    }
    if output.constants[value].ty == ty {
        value
    } else {
        output.constants.intern(&output.types, ty, BIT_CAST, &[value])
    }
}

pub fn copy_name(module: &Module, output: &Module, name: Name) -> Name {
    output.names.intern(module.names.get(name))
}

fn copy_label(module: &Module, output: &mut ModuleBuilder, label: Label) -> Label {
    match label {
        Label::Named(name) => Label::Named(output.intern_name(module.names.get(name))),
        Label::Numbered(_) => label,
    }
}

/// Turns a symbol into a declaration. An alias becomes one of a function or a variable.
pub fn make_declaration(types: &Types, symbol: &mut Symbol) {
    symbol.flags |= Flags::DECLARATION;
    symbol.comdat = None;
    if symbol.linkage != Linkage::ExternWeak {
        symbol.linkage = Linkage::External;
    }
    if matches!(symbol.kind, SymbolKind::Alias | SymbolKind::Ifunc) {
        symbol.kind = match symbol.value_type.map(|ty| types[ty].shape) {
            Some(Shape::Function { .. }) => SymbolKind::Function,
            _ => SymbolKind::Variable,
        };
    }
}
