//! Struct types in the output: their names, and merging by structure.
//!
//! Mirrors `TypeMapTy::get` and `IRMover::IdentifiedStructTypeSet` in LLVM's IRMover.cpp.

use foldhash::HashMap;

use super::composite::Composite;
use super::namespace::Namespace;
use super::translation::Translation;
use crate::base::Table;
use crate::llvm::ir::{
    Label, LinkedType, MergeReason, Module, Shape, StructBody, StructId, TypeId, TypeMapping,
};
use crate::rules::{Pointers, Rule};

/// Every module's structs, linked or not. Each has an id in the output from the start.
#[derive(Default)]
pub struct Structs {
    pub records: Table<StructId, LinkedType>,
    states: Table<StructId, StructState>,
    /// Those that joined, in order.
    pub joined: Vec<StructId>,
    /// The first that joined with each body, which is written as a literal struct.
    by_body: HashMap<TypeId, StructId>,
    names: Namespace<StructId>,
}

#[derive(Clone, Copy, Default)]
struct StructState {
    has_name: bool,
    /// Whether the linker saw it when it paired names.
    is_seen: bool,
    /// Whether other types can merge into it.
    is_merge_target: bool,
    /// Whether its fields are being mapped, or have been.
    is_entered: bool,
}

impl Structs {
    pub fn add(&mut self, original: Label) {
        self.records.push(LinkedType {
            original,
            mapping: TypeMapping::Unused,
            apart: None,
        });
        self.states.push(StructState::default());
    }

    pub fn mark_seen(&mut self, id: StructId) {
        self.states[id].is_seen = true;
    }

    pub fn is_seen(&self, id: StructId) -> bool {
        self.states[id].is_seen
    }

    pub fn has_name(&self, id: StructId) -> bool {
        self.states[id].has_name
    }

    /// The linked type of some name, if others can merge into it.
    pub fn merge_target(&self, label: Label) -> Option<StructId> {
        self.names
            .holder(label)
            .filter(|&id| self.states[id].is_merge_target)
    }
}

enum Step {
    Enter(TypeId),
    /// Its children are mapped.
    Leave(TypeId),
}

impl Composite {
    pub fn has_typed_pointers(&self) -> bool {
        self.output.pointers != Pointers::Opaque && self.rules.has(Rule::TypedPointers)
    }

    /// Gives a struct its name, with a suffix if that is taken. A name is held until its type merges away.
    pub fn name_struct(&mut self, id: StructId) {
        let wanted = self.output.types.structs[id].label;
        let label = self.structs.names.claim(&self.output.names, wanted, ".", id);
        self.output.types.structs[id].label = label;
        self.structs.states[id].has_name = true;
    }

    pub fn merge(&mut self, id: StructId, into: TypeId, reason: MergeReason) {
        self.output.types.structs[id].merged_into = Some(into);
        self.structs.records[id].mapping = TypeMapping::Merged(reason);
        if self.structs.states[id].has_name {
            self.structs.states[id].has_name = false;
            self.structs.names.release(self.output.types.structs[id].label);
        }
    }

    /// Gives a struct of the output its fields, and offers it to later types with the same ones.
    pub fn set_body(&mut self, id: StructId, packed: bool, fields: &[TypeId]) {
        self.output
            .types
            .define_struct(id, StructBody::Fields { packed }, fields);
        let body = self.output.intern_type(Shape::Struct { packed }, fields);
        let first_with_body = *self.structs.by_body.entry(body).or_insert(id);
        self.structs.states[id].is_merge_target = first_with_body == id;
    }

    /// The output's type for one of a module's. This is where a struct that no pairing took merges or joins.
    #[inline]
    pub fn map_type(&mut self, module: &Module, translation: &mut Translation, ty: TypeId) -> TypeId {
        match *translation.types.slot(ty) {
            Some(linked) => linked,
            None => self.map_new_type(module, translation, ty),
        }
    }

    fn map_new_type(&mut self, module: &Module, translation: &mut Translation, first: TypeId) -> TypeId {
        let mut pending = vec![Step::Enter(first)];
        while let Some(step) = pending.pop() {
            match step {
                Step::Enter(ty) => {
                    if self.enter_type(module, translation, ty) {
                        pending.push(Step::Leave(ty));
                        for &child in module.types.children(ty).iter().rev() {
                            pending.push(Step::Enter(child));
                        }
                    }
                }
                Step::Leave(ty) => match module.types.as_struct(ty) {
                    Some(id) => self.merge_or_join(module, translation, id),
                    None => translation.intern_type(module, &self.output, ty),
                },
            }
        }
        translation.ty(first)
    }

    /// Returns whether the type's children are still to be mapped.
    fn enter_type(&mut self, module: &Module, translation: &mut Translation, ty: TypeId) -> bool {
        if translation.types.slot(ty).is_some() {
            return false;
        }
        let Some(id) = module.types.as_struct(ty) else {
            return true;
        };
        let linked = translation.struct_id(id);
        if self.structs.states[linked].is_entered {
            // It holds itself. It must be itself before its fields are known, and so cannot merge.
            translation.types[ty] = Some(self.output.types.structs[linked].ty);
            return false;
        }
        self.structs.states[linked].is_entered = true;
        true
    }

    fn merge_or_join(&mut self, module: &Module, translation: &mut Translation, id: StructId) {
        let ty = module.types.structs[id].ty;
        let linked = translation.struct_id(id);
        if let Some(packed) = module.types.packing(ty) {
            let fields = translation.children(module, ty);
            let body = self.output.intern_type(Shape::Struct { packed }, &fields);
            let can_merge = translation.types[ty].is_none() && self.rules.has(Rule::TypesByStructure);
            if can_merge && let Some(&same_body) = self.structs.by_body.get(&body) {
                let into = self.output.types.structs[same_body].ty;
                translation.types[ty] = Some(into);
                self.merge(linked, into, MergeReason::Structure);
                return;
            }
            self.set_body(linked, packed, &fields);
        } else {
            self.structs.states[linked].is_merge_target = true;
        }
        translation.types[ty] = Some(self.output.types.structs[linked].ty);
        self.structs.records[linked].mapping = TypeMapping::Joined;
        self.structs.joined.push(linked);
    }
}
