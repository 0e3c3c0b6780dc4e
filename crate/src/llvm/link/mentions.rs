//! The search through linked code for the globals and types that it mentions. In LLVM that is a side effect of
//! `Mapper::mapValue` in ValueMapper.cpp, which calls back to `IRLinker::materialize`.

use super::mover::{Contents, Mover};
use crate::base::{Run, Table};
use crate::diagnostic::Result;
use crate::llvm::ir::{ConstantId, Form, NodeId, Operand, RefKind, SymbolId, Target};
use crate::rules::Rule;

/// What each constant and node has been searched for.
#[derive(Default)]
pub struct Searched {
    constants: Table<ConstantId, SearchedFor>,
    nodes: Table<NodeId, SearchedFor>,
}

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum SearchedFor {
    #[default]
    Nothing,
    Types,
    TypesAndGlobals,
}

impl Mover<'_> {
    pub fn search_new_contents(&mut self) -> Result<()> {
        while let Some((contents, linked)) = self.unsearched.pop() {
            match contents {
                Contents::Definition(id) => {
                    let module = self.module;
                    let code = module.read_body(id)?;
                    self.search_references(module.symbols[id].header, Some(linked));
                    if let Some(code) = code {
                        self.search_references(code.references, Some(linked));
                    }
                }
                Contents::Entries(entries) => {
                    for entry in entries {
                        self.search_operand(Operand::Constant(entry), Some(linked));
                    }
                }
            }
        }
        Ok(())
    }

    /// Named metadata and the attachments of declarations come last, when they can no longer link a global.
    pub fn map_remaining_metadata(&mut self) {
        let module = self.module;
        for list in self.translation.named_lists(module) {
            self.search_references(list.references, None);
        }
        for (id, symbol) in module.symbols.entries() {
            if symbol.is_declaration()
                && let Some(linked) = self.translation.symbols[id]
                && self.composite.globals[linked].module_index == self.translation.module_index
            {
                self.search_references(symbol.header, None);
            }
        }
    }

    /// Maps the types of some references and, if they are those of a linked symbol, links their globals.
    fn search_references(&mut self, references: Run, by: Option<SymbolId>) {
        let module = self.module;
        let by_metadata = if self.composite.rules.has(Rule::MetadataPulls) {
            by
        } else {
            None
        };
        for (_, reference) in module.references_in(references) {
            if self.translation.strips(module, reference) {
                continue;
            }
            match reference.target() {
                Target::Type(ty) => {
                    self.map_type(ty);
                }
                Target::Symbol(id) => match (reference.kind, by) {
                    (RefKind::Aliasee | RefKind::Resolver, Some(by)) => self.mention_as_target(id, by),
                    _ => self.mention(id, by),
                },
                Target::Constant(constant) if reference.kind.is_metadata() => {
                    self.search_operand(Operand::Constant(constant), by_metadata);
                }
                // Its globals follow as references of their own.
                Target::Constant(constant) => self.search_operand(Operand::Constant(constant), None),
                Target::Node(node) => self.search_operand(Operand::Node(node), by_metadata),
            }
        }
    }

    /// Without `by`, it looks for types alone.
    fn search_operand(&mut self, first: Operand, by: Option<SymbolId>) {
        let module = self.module;
        let nodes_matter = module.metadata.holds_global() || module.metadata.holds_struct();
        if matches!(first, Operand::Node(_)) && !nodes_matter {
            return;
        }
        let wanted = match by {
            Some(_) => SearchedFor::TypesAndGlobals,
            None => SearchedFor::Types,
        };
        let mut pending = vec![first];
        while let Some(operand) = pending.pop() {
            match operand {
                Operand::Node(node) if *self.searched.nodes.slot(node) < wanted => {
                    self.searched.nodes[node] = wanted;
                    pending.extend(module.metadata.operands(node).iter().rev());
                }
                Operand::Constant(id)
                    if module.constants[id].matters() && *self.searched.constants.slot(id) < wanted =>
                {
                    self.searched.constants[id] = wanted;
                    self.visit_constant(id, by);
                    for &operand in module.constants.operands(id).iter().rev() {
                        pending.push(Operand::Constant(operand));
                    }
                }
                _ => {}
            }
        }
    }

    fn visit_constant(&mut self, id: ConstantId, by: Option<SymbolId>) {
        let constant = self.module.constants[id];
        match constant.form {
            Form::Global(_) if by.is_none() => return,
            Form::Global(symbol) => self.mention(symbol, by),
            Form::Gep { source, .. } => {
                self.map_type(source);
            }
            _ => {}
        }
        self.map_type(constant.ty);
    }
}
