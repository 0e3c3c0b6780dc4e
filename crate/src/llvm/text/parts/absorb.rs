//! Takes over a part from its helper, as if the main parser had read it.

use super::part::{Notes, Part};
use super::translation::Translation;
use crate::base::Run;
use crate::llvm::ir::{
    Assembly, Body, CheckedLoad, Code, Flags, NamedMetadata, NodeClass, NodeHeader, Symbol,
};
use crate::llvm::text::parser::Parser;

impl<'a> Parser<'a> {
    /// False if the part defines something again. Reading it then gives the error.
    pub(super) fn absorb(&mut self, mut part: Part<'a>, ids: &mut Translation) -> bool {
        ids.add(self, &part.mentions);
        if self.has_a_definition_of(&part, ids) {
            return false;
        }
        for reference in &mut part.notes.references {
            *reference = ids.reference(reference);
        }
        let references = self.module.references.append_mut(&part.notes.references);
        self.absorb_functions(&part, ids, references);
        self.absorb_metadata(&mut part, ids, references);
        self.absorb_special_calls(&part.notes, ids);
        self.absorb_attribute_groups(&part.notes, ids);
        self.note_syntax(part.notes.syntax);
        self.common.ptr_seen |= part.notes.ptr_seen;
        self.locals.undefined.extend(part.notes.undefined_locals);
        self.lexer = part.lexer;
        true
    }

    fn has_a_definition_of(&self, part: &Part, ids: &Translation) -> bool {
        let module = &self.module;
        let is_declared = |id| !module.symbols[ids.symbols[id]].flags.contains(Flags::UNDECLARED);
        let is_defined = |id| module.metadata[ids.nodes[id]].class != NodeClass::Missing;
        part.functions.iter().any(|&(id, _)| is_declared(id))
            || part.nodes.iter().any(|&(id, ..)| is_defined(id))
    }

    /// `references` is where those of the part went.
    fn absorb_functions(&mut self, part: &Part, ids: &Translation, references: Run) {
        for (id, function) in &part.functions {
            let body = match function.code() {
                Some(&code) => Body::Read(Code {
                    references: code.references.within(references),
                    ..code
                }),
                None => Body::None,
            };
            self.module.symbols[ids.symbols[*id]] = Symbol {
                label: ids.label(function.label),
                value_type: function.value_type.map(|ty| ids.types[ty]),
                section: function.section.map(|name| ids.names[name]),
                header: function.header.within(references),
                body,
                ..*function
            };
        }
    }

    fn absorb_metadata(&mut self, part: &mut Part, ids: &Translation, references: Run) {
        for operand in &mut part.operands {
            *operand = ids.operand(*operand);
        }
        for &(id, header, operands) in &part.nodes {
            let header = NodeHeader {
                class: ids.class(header.class),
                ..header
            };
            self.module
                .define_node(ids.nodes[id], header, &part.operands[operands.range()]);
        }
        for list in &part.notes.named_lists {
            self.module.metadata.named.push(NamedMetadata {
                name: ids.names[list.name],
                at: list.at,
                references: list.references.within(references),
            });
        }
    }

    /// Virtual calls and inline assembler.
    fn absorb_special_calls(&mut self, notes: &Notes, ids: &Translation) {
        for &load in &notes.checked_loads {
            self.module.add_checked_load(CheckedLoad {
                caller: ids.symbols[load.caller],
                type_id: ids.operand(load.type_id),
                ..load
            });
        }
        for assembly in &notes.assembly {
            self.module.add_assembly(Assembly {
                owner: assembly.owner.map(|owner| ids.symbols[owner]),
                text: ids.names[assembly.text],
                at: assembly.at,
            });
        }
    }

    fn absorb_attribute_groups(&mut self, notes: &Notes, ids: &Translation) {
        for &(function, group) in &notes.function_groups {
            self.scope.function_groups.push((ids.symbols[function], group));
        }
        for (&group, &flags) in &notes.group_flags {
            *self.scope.group_flags.entry(group).or_default() |= flags;
        }
        for (&group, &first_use) in &notes.awaited_groups {
            let awaited = self.scope.awaited_groups.entry(group).or_insert(first_use);
            if first_use.is_none() {
                *awaited = None;
            }
        }
    }
}
