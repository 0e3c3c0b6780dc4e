//! Lists every edge among symbols, types and named metadata.

use super::LlvmCollection;
use crate::base::Table;
use crate::liveness::Edge;
use crate::llvm::edges::{Hop, Owner, Part, Parts, Via};
use crate::llvm::ir::{AllBodies, Module, NodeId, Operand, ReferenceId, StructId, SymbolId, Target};

pub fn visit_all(collection: &LlvmCollection, bodies: AllBodies, visit: &mut dyn FnMut(Edge)) {
    let module = bodies.module();
    let mut walk = Walk {
        collection,
        module,
        visit,
        parts: Parts::new(module),
        is_entered: Table::filled(false, module.metadata.count()),
    };
    // A metadata node is credited to its first holder, so survivors go first.
    let is_alive = |&symbol: &SymbolId| collection.outcome.is_alive(symbol);
    for symbol in module.symbols.ids().filter(is_alive) {
        walk.symbol(symbol);
    }
    for (index, list) in (0..).zip(&module.metadata.named) {
        for reference in list.references.ids() {
            walk.mention(Owner::List(index), reference);
        }
    }
    for symbol in module.symbols.ids().filter(|symbol| !is_alive(symbol)) {
        walk.symbol(symbol);
    }
    for ty in module.types.structs.ids() {
        walk.fields(ty);
    }
}

struct Walk<'a> {
    collection: &'a LlvmCollection,
    module: &'a Module,
    visit: &'a mut dyn FnMut(Edge),
    parts: Parts<'a>,
    is_entered: Table<NodeId, bool>,
}

impl Walk<'_> {
    fn symbol(&mut self, symbol: SymbolId) {
        self.collection.visit_uses(symbol, self.visit);
        for (reference, _) in self.module.references_of(symbol) {
            self.mention(symbol.into(), reference);
        }
    }

    fn fields(&mut self, ty: StructId) {
        let types = &self.module.types;
        for (index, &field) in (0..).zip(types.children(types.structs[ty].ty)) {
            self.types_in(ty.into(), Part::Type(field), Via::Field(index));
        }
    }

    fn mention(&mut self, from: Owner, id: ReferenceId) {
        let reference = &self.module.references[id];
        let via = Via::Mention {
            reference: id,
            node: None,
        };
        match reference.target() {
            Target::Type(ty) => self.types_in(from, Part::Type(ty), via),
            Target::Constant(constant) if reference.kind.is_metadata() => {
                self.all_in(from, Part::Constant(constant), via)
            }
            // Outside metadata, each symbol in a constant has a reference of its own.
            Target::Constant(constant) => self.types_in(from, Part::Constant(constant), via),
            Target::Node(node) => self.nodes_under(from, id, node),
            Target::Symbol(_) => {}
        }
    }

    fn nodes_under(&mut self, from: Owner, reference: ReferenceId, top: NodeId) {
        let metadata = &self.module.metadata;
        if self.is_entered[top] || !(metadata.holds_global() || metadata.holds_struct()) {
            return;
        }
        let mut pending = vec![top];
        while let Some(node) = pending.pop() {
            if self.is_entered[node] {
                continue;
            }
            self.is_entered[node] = true;
            let via = Via::Mention {
                reference,
                node: Some(node),
            };
            for &operand in metadata.operands(node) {
                match operand {
                    Operand::Node(child) => pending.push(child),
                    Operand::Constant(constant) => self.all_in(from, Part::Constant(constant), via),
                    _ => {}
                }
            }
        }
    }

    fn types_in(&mut self, from: Owner, whole: Part, via: Via) {
        for to in self.parts.start(whole).filter(|to| to.ty().is_some()) {
            (self.visit)(self.collection.edge(Hop { from, to, via }));
        }
    }

    fn all_in(&mut self, from: Owner, whole: Part, via: Via) {
        for to in self.parts.start(whole) {
            (self.visit)(self.collection.edge(Hop { from, to, via }));
        }
    }
}
