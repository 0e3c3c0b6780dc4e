//! Takes over a part from its helper, as if the main parser had read it.

use super::Part;
use super::translation::Translation;
use crate::base::Run;
use crate::llvm::ir::{
    Assembly, Body, CheckedLoad, Code, Flags, NamedMetadata, Node, NodeClass, NodeHeader, NodeId, Symbol,
    SymbolId,
};
use crate::llvm::text::parser::Parser;

impl Part<'_> {
    /// Those that it defines or declares.
    fn functions(&self) -> impl Iterator<Item = (SymbolId, &Symbol)> {
        let symbols = self.parser.module.symbols.entries();
        symbols.filter(|(_, symbol)| symbol.span.start >= self.start && is_declared(symbol))
    }

    /// Those that it defines.
    fn nodes(&self) -> impl Iterator<Item = (NodeId, &Node)> {
        let nodes = self.parser.module.metadata.entries();
        nodes.filter(|(_, node)| node.at >= self.start && is_defined(node))
    }
}

fn is_declared(symbol: &Symbol) -> bool {
    !symbol.flags.contains(Flags::UNDECLARED)
}

fn is_defined(node: &Node) -> bool {
    node.class != NodeClass::Missing
}

impl<'a> Parser<'a> {
    /// False if the part defines something again. Reading it then gives the error.
    pub(super) fn absorb(&mut self, part: Part<'a>) -> bool {
        let ids = Translation::new(self, &part);
        let module = &self.module;
        let repeats_a_function = part
            .functions()
            .any(|(id, _)| is_declared(&module.symbols[ids.symbols[id]]));
        let repeats_a_node = part
            .nodes()
            .any(|(id, _)| is_defined(&module.metadata[ids.nodes[id]]));
        if repeats_a_function || repeats_a_node {
            return false;
        }

        self.absorb_functions(&part, &ids);
        self.absorb_special_calls(&part, &ids);
        self.absorb_metadata(&part, &ids);
        self.absorb_attribute_groups(&part, &ids);
        let helper = part.parser;
        self.note_syntax(helper.module.syntax);
        self.common.ptr_seen |= helper.common.ptr_seen;
        let undefined_locals = helper.locals.undefined.into_iter();
        let is_in_part = undefined_locals.filter(|local| local.function_start >= part.start.0);
        self.locals.undefined.extend(is_in_part);
        self.lexer = helper.lexer;
        true
    }

    fn absorb_functions(&mut self, part: &Part, ids: &Translation) {
        for (id, function) in part.functions() {
            let header = self.absorb_references(part, ids, function.header);
            let body = match function.code() {
                Some(&code) => Body::Read(Code {
                    references: self.absorb_references(part, ids, code.references),
                    ..code
                }),
                None => Body::None,
            };
            self.module.symbols[ids.symbols[id]] = Symbol {
                label: ids.label(function.label),
                value_type: function.value_type.map(|ty| ids.types[ty]),
                section: function.section.map(|name| ids.names[name]),
                header,
                body,
                ..*function
            };
        }
    }

    fn absorb_references(&mut self, part: &Part, ids: &Translation, references: Run) -> Run {
        self.module.begin_references();
        for reference in part.parser.module.references.slice(references) {
            self.module.push_reference(ids.reference(reference));
        }
        self.module.end_references()
    }

    /// Virtual calls and inline assembler.
    fn absorb_special_calls(&mut self, part: &Part, ids: &Translation) {
        for load in part.parser.module.checked_loads_read() {
            self.module.add_checked_load(CheckedLoad {
                caller: ids.symbols[load.caller],
                type_id: ids.operand(load.type_id),
                ..load
            });
        }
        for assembly in part.parser.module.assembly() {
            // The head's is `module asm`, which has no owner.
            let Some(owner) = assembly.owner else { continue };
            self.module.add_assembly(Assembly {
                owner: Some(ids.symbols[owner]),
                text: ids.names[assembly.text],
                at: assembly.at,
            });
        }
    }

    fn absorb_metadata(&mut self, part: &Part, ids: &Translation) {
        let metadata = &part.parser.module.metadata;
        let mut operands = Vec::new();
        for (id, node) in part.nodes() {
            let header = NodeHeader {
                class: ids.class(node.class),
                distinct: node.distinct,
                at: node.at,
            };
            operands.clear();
            operands.extend(metadata.operands(id).iter().map(|&operand| ids.operand(operand)));
            self.module.define_node(ids.nodes[id], header, &operands);
        }
        for list in metadata.named.iter().filter(|list| list.at >= part.start) {
            let references = self.absorb_references(part, ids, list.references);
            self.module.metadata.named.push(NamedMetadata {
                name: ids.names[list.name],
                at: list.at,
                references,
            });
        }
    }

    fn absorb_attribute_groups(&mut self, part: &Part, ids: &Translation) {
        let theirs = &part.parser.scope;
        for &(function, group) in &theirs.function_groups[part.head.function_groups..] {
            self.scope.function_groups.push((ids.symbols[function], group));
        }
        for (&group, &flags) in &theirs.group_flags {
            *self.scope.group_flags.entry(group).or_default() |= flags;
        }
        for (&group, &first_use) in &theirs.awaited_groups {
            let awaited = self.scope.awaited_groups.entry(group).or_insert(first_use);
            if first_use.is_none() {
                *awaited = None;
            }
        }
    }
}
