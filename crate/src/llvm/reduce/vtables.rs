//! The virtual calls of a skeleton, and the `!type` attachments that lead them to their slots.

use super::body::Body;
use super::skeleton::Skeleton;
use crate::base::quote;
use crate::llvm::collect::{Passage, UseKind};
use crate::llvm::edges::{Hop, Via};
use crate::llvm::ir::{Opcode, Operand, SymbolId};
use crate::rules::Rule;

/// A skeleton has the default data layout.
const POINTER_BYTES: u64 = 8;

/// A virtual call, fitted to the skeleton's vtable.
struct FittedCall {
    /// As a metadata string.
    type_id: String,
    /// The offset in the vtable that `offset` counts from.
    address_point: u64,
    offset: u64,
}

impl Skeleton<'_> {
    pub fn write_virtual_call(&mut self, body: &mut Body, index: u32) {
        let FittedCall { type_id, offset, .. } = self.fit_call(index);
        let ptr = self.ptr;
        let result = format!("{{ {ptr}, i1 }}");
        let load = self.declare_intrinsic(&result, "type.checked.load", &format!("{ptr}, i32, metadata"));
        body.push_call(
            Opcode::Call,
            &format!("{load}({ptr} poison, i32 {offset}, metadata {type_id})"),
        );
    }

    /// How many bytes into a variable of the skeleton the address of a symbol is.
    pub fn slot_offset(&self, variable: SymbolId, target: SymbolId) -> u64 {
        let is_target = |pointer: &Option<Hop>| pointer.is_some_and(|hop| hop.to == target.into());
        let index = self.tree(variable).pointers().iter().position(is_target);
        index.unwrap_or(0) as u64 * POINTER_BYTES
    }

    fn fit_call(&self, index: u32) -> FittedCall {
        let vtables = &self.outcome.edges.vtables;
        let entry = vtables.entry(index);
        // The loads of one slot agree in type id and offset.
        let load = vtables.slot_of(index).loads[0];
        let slot = self.slot_offset(entry.vtable, entry.callee);
        let offset = load.offset.map_or(slot, |offset| offset.min(slot));
        let type_id = match load.type_id {
            Operand::String(name) => quote(self.module.names.get(name)),
            _ => format!("\"id{index}\""),
        };
        FittedCall {
            type_id: format!("!{type_id}"),
            address_point: slot - offset,
            offset,
        }
    }

    /// Empty unless virtual function elimination applies to the variable in the slice.
    pub fn vtable_attachments(&mut self, id: SymbolId) -> Vec<String> {
        let slots = self.slice.held_by(id);
        let mut attachments = Vec::new();
        for slot in slots {
            for hop in self.slice.toward(slot.to) {
                if let Via::Use(UseKind::VirtualCall(index), _) = hop.via
                    && self.outcome.edges.vtables.entry(index).vtable == id
                {
                    let call = self.fit_call(index);
                    attachments.push(format!("!type !{{i64 {}, {}}}", call.address_point, call.type_id));
                }
            }
        }
        let is_emptied = |hop: &Hop| matches!(hop.via, Via::Use(_, Passage::Erased(Rule::Vfe)));
        if attachments.is_empty() && slots.iter().any(is_emptied) {
            attachments.push("!type !{i64 0, !\"unused\"}".to_owned());
        }
        if !attachments.is_empty() {
            attachments.push("!vcall_visibility !{i64 2}".to_owned());
            self.nodes.add_flag("Virtual Function Elim", "i32 1");
        }
        attachments
    }
}
