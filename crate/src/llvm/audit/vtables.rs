//! Plain loads from a slot that virtual function elimination has emptied.

use super::live_references;
use crate::liveness::{Finding, FindingKind};
use crate::llvm::collect::{Use, UseKind, constant_address, function_in_slot};
use crate::llvm::edges::Hop;
use crate::llvm::ir::{Opcode, RefKind, Target};
use crate::llvm::neutral::{LlvmCollection, symbol_item};

pub fn loads_of_emptied_slots(collection: &LlvmCollection) -> Vec<Finding> {
    let module = &*collection.module;
    let uses = &collection.outcome.edges;
    let mut findings = Vec::new();
    if !module.symbols.ids().any(|symbol| uses.vtables.is_safe(symbol)) {
        return findings;
    }
    let layout = collection.layout();
    // The global in a constant address follows it as a reference of its own, which is no load at offset 0.
    let mut base_of_last_address = None;
    for (holder, id, load) in live_references(collection) {
        if load.kind != RefKind::Operand || load.opcode != Opcode::Load || base_of_last_address == Some(id.0)
        {
            continue;
        }
        let address = match load.target() {
            Target::Symbol(symbol) => Some((symbol, 0)),
            Target::Constant(constant) if module.constants[constant].holds_global => {
                base_of_last_address = Some(id.0 + 1);
                constant_address(module, layout, constant)
            }
            _ => None,
        };
        if let Some((vtable, offset)) = address
            && uses.vtables.is_safe(vtable)
            && let Some(function) = function_in_slot(module, layout, uses.rules, vtable, offset)
            && !collection.outcome.is_alive(function)
        {
            let hop = Hop::followed(Use {
                from: holder,
                to: vtable,
                cause: UseKind::Reference(id),
            });
            let kind = FindingKind::EmptiedSlotIsLoaded {
                function: symbol_item(function),
                load: collection.edge(hop),
                offset,
            };
            findings.push(Finding::at(load.at, kind));
        }
    }
    findings
}
