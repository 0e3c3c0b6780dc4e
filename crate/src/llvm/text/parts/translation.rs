//! From a helper's ids to those of the main parser.

use super::Part;
use crate::base::{Id, Table};
use crate::llvm::ir::{
    ConstantId, Form, Label, Module, Name, NodeClass, NodeId, Operand, Reference, Shape, SymbolId, Target,
    TypeId,
};
use crate::llvm::text::parser::Parser;

/// Each table starts with the ids of the head, which stay.
pub struct Translation {
    pub names: Table<Name, Name>,
    pub symbols: Table<SymbolId, SymbolId>,
    pub types: Table<TypeId, TypeId>,
    pub nodes: Table<NodeId, NodeId>,
    constants: Table<ConstantId, ConstantId>,
}

fn unchanged<I: Id>(count: usize) -> Table<I, I> {
    (0..count).map(I::new).collect()
}

impl Translation {
    /// Mentions all that the part does, and in its order. So each thing gets the id that reading would give it.
    pub fn new(parser: &mut Parser, part: &Part) -> Self {
        let mut ids = Self {
            names: unchanged(part.head.names),
            symbols: unchanged(part.head.symbols),
            types: unchanged(part.head.types),
            nodes: unchanged(part.head.nodes),
            constants: unchanged(part.head.constants),
        };
        let module = &part.parser.module;
        ids.add_names(parser, module);
        ids.add_symbols(parser, module);
        ids.add_types(parser, module);
        ids.add_constants(parser, module);
        ids.add_nodes(parser, &part.parser);
        ids
    }

    fn add_names(&mut self, parser: &mut Parser, part: &Module) {
        for name in (self.names.len()..part.names.count()).map(Name::new) {
            self.names.push(parser.module.intern_name(part.names.get(name)));
        }
    }

    fn add_symbols(&mut self, parser: &mut Parser, part: &Module) {
        for (_, symbol) in part.symbols.entries().skip(self.symbols.len()) {
            let label = self.label(symbol.label);
            self.symbols
                .push(parser.symbol_labelled(label, symbol.kind, symbol.span));
        }
    }

    fn add_types(&mut self, parser: &mut Parser, part: &Module) {
        let mut children = Vec::new();
        for ty in (self.types.len()..part.types.count()).map(TypeId::new) {
            let shape = match part.types[ty].shape {
                Shape::Target { name, integers } => Shape::Target {
                    name: self.names[name],
                    integers: self.names[integers],
                },
                shape => shape,
            };
            children.clear();
            children.extend(part.types.children(ty).iter().map(|&child| self.types[child]));
            self.types.push(parser.module.intern_type(shape, &children));
        }
    }

    fn add_constants(&mut self, parser: &mut Parser, part: &Module) {
        let mut operands = Vec::new();
        for (id, constant) in part.constants.entries().skip(self.constants.len()) {
            let ty = self.types[constant.ty];
            let form = self.form(constant.form);
            operands.clear();
            operands.extend(
                part.constants
                    .operands(id)
                    .iter()
                    .map(|&operand| self.constants[operand]),
            );
            self.constants
                .push(parser.module.intern_constant(ty, form, &operands));
        }
    }

    fn add_nodes(&mut self, parser: &mut Parser, helper: &Parser) {
        let metadata = &helper.module.metadata;
        let mut numbers = Table::filled(None, metadata.count());
        for (number, node) in helper.scope.nodes.entries() {
            numbers[node] = Some(number);
        }
        for (id, node) in metadata.entries().skip(self.nodes.len()) {
            self.nodes.push(match numbers[id] {
                Some(number) => parser.node_mentioned_at(number, node.at),
                None => parser.module.metadata.reserve(node.at),
            });
        }
    }

    fn form(&self, form: Form) -> Form {
        match form {
            Form::Global(symbol) => Form::Global(self.symbols[symbol]),
            Form::Text { digest, preview } => Form::Text {
                digest,
                preview: self.names[preview],
            },
            Form::Gep {
                source,
                inbounds,
                inrange,
            } => Form::Gep {
                source: self.types[source],
                inbounds,
                inrange,
            },
            Form::Zero
            | Form::Undef
            | Form::Poison
            | Form::Integer(_)
            | Form::Literal(_)
            | Form::Aggregate
            | Form::Expression { .. }
            | Form::Wrapped { .. } => form,
        }
    }

    pub fn label(&self, label: Label) -> Label {
        match label {
            Label::Named(name) => Label::Named(self.names[name]),
            Label::Numbered(_) => label,
        }
    }

    pub fn class(&self, class: NodeClass) -> NodeClass {
        match class {
            NodeClass::Debug(name) => NodeClass::Debug(self.names[name]),
            NodeClass::Missing | NodeClass::Tuple | NodeClass::Location => class,
        }
    }

    pub fn operand(&self, operand: Operand) -> Operand {
        match operand {
            Operand::Null => Operand::Null,
            Operand::Node(node) => Operand::Node(self.nodes[node]),
            Operand::Constant(constant) => Operand::Constant(self.constants[constant]),
            Operand::String(name) => Operand::String(self.names[name]),
        }
    }

    pub fn reference(&self, reference: &Reference) -> Reference {
        let target = match reference.target() {
            Target::Symbol(symbol) => Target::Symbol(self.symbols[symbol]),
            Target::Type(ty) => Target::Type(self.types[ty]),
            Target::Constant(constant) => Target::Constant(self.constants[constant]),
            Target::Node(node) => Target::Node(self.nodes[node]),
        };
        reference.translated(target, reference.at, |kind| self.names[kind])
    }
}
