//! From a helper's ids to those of the main parser.

use super::part::{Counts, Mentions, SymbolMention};
use crate::base::{Id, Position, Table};
use crate::llvm::ir::{
    ConstantId, Form, Label, Name, NodeClass, NodeId, Operand, Reference, Shape, Symbol, SymbolId, Target,
    TypeId,
};
use crate::llvm::text::parser::Parser;

/// It covers the head and the helper's parts so far.
#[derive(Clone)]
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
    /// The head's ids are the same for every parser.
    pub fn of_head(head: Counts) -> Self {
        Self {
            names: unchanged(head.names),
            symbols: unchanged(head.symbols),
            types: unchanged(head.types),
            nodes: unchanged(head.nodes),
            constants: unchanged(head.constants),
        }
    }

    /// Mentions all that a part does, and in its order. So each thing gets the id that reading would give it.
    pub fn add(&mut self, parser: &mut Parser, mentions: &Mentions) {
        let texts = mentions.names.iter().map(|text| &**text);
        for name in parser.module.names.intern_each(texts) {
            self.names.push(name);
        }
        self.add_symbols(parser, &mentions.symbols);
        self.add_types(parser, &mentions.types);
        self.add_constants(parser, &mentions.constants);
        self.add_nodes(parser, &mentions.nodes);
    }

    /// Unlike `symbol_labelled`, this need not look at the names, which are not in this core's cache.
    fn add_symbols(&mut self, parser: &mut Parser, symbols: &[SymbolMention]) {
        for symbol in symbols {
            let label = self.label(symbol.label);
            let id = parser.scope.symbols.slot(label).get_or_insert_with(|| {
                parser.module.symbols.push(Symbol {
                    intrinsic: symbol.intrinsic,
                    ..Symbol::undeclared(label, symbol.kind, symbol.span)
                })
            });
            self.symbols.push(*id);
        }
    }

    fn add_types(&mut self, parser: &mut Parser, types: &[(Shape, Vec<TypeId>)]) {
        for (shape, children) in types {
            let shape = match *shape {
                Shape::Target { name, integers } => Shape::Target {
                    name: self.names[name],
                    integers: self.names[integers],
                },
                shape => shape,
            };
            let children: Vec<TypeId> = children.iter().map(|&child| self.types[child]).collect();
            self.types.push(parser.module.intern_type(shape, &children));
        }
    }

    fn add_constants(&mut self, parser: &mut Parser, constants: &[(TypeId, Form, Vec<ConstantId>)]) {
        for (ty, form, operands) in constants {
            let operands: Vec<ConstantId> = operands.iter().map(|&operand| self.constants[operand]).collect();
            let id = parser
                .module
                .intern_constant(self.types[*ty], self.form(*form), &operands);
            self.constants.push(id);
        }
    }

    fn add_nodes(&mut self, parser: &mut Parser, nodes: &[(Option<u32>, Position)]) {
        for &(number, at) in nodes {
            self.nodes.push(match number {
                Some(number) => parser.node_mentioned_at(number, at),
                None => parser.module.metadata.reserve(at),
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
