//! The structs of a module that the linker knows of before it has linked any body.
//!
//! Mirrors `Module::getIdentifiedStructTypes` in LLVM's Module.cpp, which asks the reader or else a `TypeFinder`.

use crate::base::{Format, Run, Table};
use crate::llvm::ir::{ConstantId, Form, Module, NodeId, Operand, RefKind, StructId, Target, TypeId};
use crate::rules::{Rule, RuleSet};

/// A bitcode reader lists its type table. Otherwise the linker walks the module: with `reader-types` off, as if
/// no body had been read.
pub fn visible_structs(module: &Module, rules: RuleSet) -> Vec<StructId> {
    let sees_bodies = rules.has(Rule::ReaderTypes);
    if module.types.structs.is_empty() || (sees_bodies && module.sources[0].format == Format::Bitcode) {
        return module.types.structs.ids().collect();
    }
    let mut finder = StructFinder {
        module,
        found: Vec::new(),
        pending: Vec::new(),
        seen_types: Table::filled(false, module.types.count()),
        seen_constants: Table::filled(false, module.constants.count()),
        seen_nodes: Table::filled(false, module.metadata.count()),
    };
    for symbol in module.symbols.iter() {
        finder.search(symbol.header);
        if sees_bodies && let Some(code) = symbol.code() {
            finder.search(code.references);
        }
    }
    for list in &module.metadata.named {
        finder.search(list.references);
    }
    finder.found
}

struct StructFinder<'a> {
    module: &'a Module,
    found: Vec<StructId>,
    pending: Vec<Target>,
    seen_types: Table<TypeId, bool>,
    seen_constants: Table<ConstantId, bool>,
    seen_nodes: Table<NodeId, bool>,
}

impl StructFinder<'_> {
    fn search(&mut self, references: Run) {
        for (_, reference) in self.module.references_in(references) {
            if is_searched(reference.kind) {
                self.pending.push(reference.target());
            }
            while let Some(target) = self.pending.pop() {
                match target {
                    Target::Type(ty) => self.enter_type(ty),
                    Target::Constant(constant) => self.enter_constant(constant),
                    Target::Node(node) => self.enter_node(node),
                    Target::Symbol(_) => {}
                }
            }
        }
    }

    fn enter_type(&mut self, ty: TypeId) {
        if self.seen_types[ty] {
            return;
        }
        self.seen_types[ty] = true;
        if let Some(id) = self.module.types.as_struct(ty) {
            self.found.push(id);
        }
        for &child in self.module.types.children(ty).iter().rev() {
            self.pending.push(Target::Type(child));
        }
    }

    fn enter_constant(&mut self, id: ConstantId) {
        if self.seen_constants[id] {
            return;
        }
        self.seen_constants[id] = true;
        let constants = &self.module.constants;
        for &operand in constants.operands(id) {
            self.pending.push(Target::Constant(operand));
        }
        if let Form::Gep { source, .. } = constants[id].form {
            self.pending.push(Target::Type(source));
        }
        self.pending.push(Target::Type(constants[id].ty));
    }

    fn enter_node(&mut self, node: NodeId) {
        let metadata = &self.module.metadata;
        if !metadata.holds_struct() || self.seen_nodes[node] {
            return;
        }
        self.seen_nodes[node] = true;
        for &operand in metadata.operands(node) {
            match operand {
                Operand::Node(child) => self.pending.push(Target::Node(child)),
                Operand::Constant(constant) => self.pending.push(Target::Constant(constant)),
                _ => {}
            }
        }
    }
}

/// No version of LLVM looks for types in the other places.
fn is_searched(kind: RefKind) -> bool {
    !matches!(
        kind,
        RefKind::GlobalAttachment | RefKind::DebugLocation | RefKind::Resolver | RefKind::VariableAttribute
    )
}
