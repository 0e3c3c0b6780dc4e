//! Struct types in the program: their names, and merging by structure.

use foldhash::HashMap;

use super::program::{Namespace, Program};
use super::translate::Translation;
use crate::base::Table;
use crate::llvm::ir::{
    Label, LinkedType, MergeReason, Module, Shape, StructBody, StructId, TypeId, TypeMapping,
};
use crate::rules::Pointers;
use crate::rules::Rule;

/// Every module's structs, linked or not. Each has an id in the program from the start.
#[derive(Default)]
pub struct Structs {
    pub records: Table<StructId, LinkedType>,
    states: Table<StructId, State>,
    /// Those that joined, in order.
    pub joined: Vec<StructId>,
    /// The first that joined with each body, which is written as a literal struct.
    by_body: HashMap<TypeId, StructId>,
    names: Namespace<StructId>,
}

#[derive(Clone, Copy, Default)]
struct State {
    has_name: bool,
    /// Whether the linker saw it when it paired names.
    is_seen: bool,
    /// Whether other types can merge into it.
    is_partner: bool,
    /// Whether its fields are being mapped, or have been.
    is_entered: bool,
}

impl Structs {
    pub fn add(&mut self, original: Label) {
        self.records.push(LinkedType {
            original,
            destiny: TypeMapping::Unused,
            apart: None,
        });
        self.states.push(State::default());
    }

    pub fn see(&mut self, id: StructId) {
        self.states[id].is_seen = true;
    }

    pub fn is_seen(&self, id: StructId) -> bool {
        self.states[id].is_seen
    }

    pub fn has_name(&self, id: StructId) -> bool {
        self.states[id].has_name
    }

    /// The linked type of some name that others can merge into.
    pub fn partner(&self, label: Label) -> Option<StructId> {
        self.names.holder(label).filter(|&id| self.states[id].is_partner)
    }
}

impl Program {
    pub fn has_typed_pointers(&self) -> bool {
        self.graph.pointers != Pointers::Opaque && self.rules.has(Rule::TypedPointers)
    }

    /// Gives a struct its name, with a suffix if that is taken. A name is held until its type merges away.
    pub fn name_struct(&mut self, id: StructId) {
        let (graph, structs) = (&mut *self.graph, &mut self.structs);
        let definition = &mut graph.types.structs[id];
        definition.label = structs.names.claim(&mut graph.names, definition.label, ".", id);
        structs.states[id].has_name = true;
    }

    pub fn merge(&mut self, id: StructId, into: TypeId, merger: MergeReason) {
        self.graph.types.structs[id].merged_into = Some(into);
        self.structs.records[id].destiny = TypeMapping::Merged(merger);
        if std::mem::take(&mut self.structs.states[id].has_name) {
            self.structs.names.release(self.graph.types.structs[id].label);
        }
    }

    /// Gives a struct of the program its fields, and offers it to later types with the same ones.
    pub fn fill(&mut self, id: StructId, packed: bool, fields: &[TypeId]) {
        self.graph
            .types
            .define_struct(id, StructBody::Fields { packed }, fields);
        let body = self.graph.types.intern(Shape::Struct { packed }, fields);
        self.structs.states[id].is_partner = *self.structs.by_body.entry(body).or_insert(id) == id;
    }

    /// The program's type for one of a module's. This is where a struct that no pairing took merges or joins.
    #[inline]
    pub fn map_type(&mut self, module: &Module, translation: &mut Translation, ty: TypeId) -> TypeId {
        translation
            .types
            .slot(ty)
            .unwrap_or_else(|| self.map_new_type(module, translation, ty))
    }

    fn map_new_type(&mut self, module: &Module, translation: &mut Translation, first: TypeId) -> TypeId {
        let mut pending = vec![(first, false)];
        while let Some((ty, children_done)) = pending.pop() {
            let own = module.types.as_struct(ty).map(|id| translation.struct_id(id));
            match own {
                Some(own) if children_done => self.merge_or_join(module, translation, ty, own),
                None if children_done => _ = translation.intern_type(module, &mut self.graph, ty),
                _ if translation.types.slot(ty).is_some() => {}
                // It holds itself. It must be itself before its fields are known, and so cannot merge.
                Some(own) if std::mem::replace(&mut self.structs.states[own].is_entered, true) => {
                    translation.types[ty] = Some(self.graph.types.structs[own].ty);
                }
                _ => {
                    pending.push((ty, true));
                    pending.extend(
                        module
                            .types
                            .children(ty)
                            .iter()
                            .rev()
                            .map(|&child| (child, false)),
                    );
                }
            }
        }
        translation.ty(first)
    }

    fn merge_or_join(&mut self, module: &Module, translation: &mut Translation, ty: TypeId, own: StructId) {
        if let Some(packed) = module.types.packing(ty) {
            let fields = translation.children(module, ty);
            let body = self.graph.types.intern(Shape::Struct { packed }, &fields);
            let can_merge = translation.types[ty].is_none() && self.rules.has(Rule::TypesByStructure);
            if let Some(&twin) = self.structs.by_body.get(&body).filter(|_| can_merge) {
                let into = self.graph.types.structs[twin].ty;
                translation.types[ty] = Some(into);
                return self.merge(own, into, MergeReason::Structure);
            }
            self.fill(own, packed, &fields);
        } else {
            self.structs.states[own].is_partner = true;
        }
        translation.types[ty] = Some(self.graph.types.structs[own].ty);
        self.structs.records[own].destiny = TypeMapping::Joined;
        self.structs.joined.push(own);
    }
}
