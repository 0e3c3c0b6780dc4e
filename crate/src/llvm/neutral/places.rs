//! Where in its holder an edge is, and where it is written.

use std::sync::PoisonError;

use super::{LlvmCollection, symbol_item};
use crate::base::Position;
use crate::liveness::{InstructionPart, Part, Place};
use crate::llvm::collect::{UseKind, VirtualCall};
use crate::llvm::edges::{Hop, Slots, Via};
use crate::llvm::ir::{Module, NodeClass, Opcode, Operand, RefKind, Reference, SymbolId, Target, Wrapper};

/// An initializer with more parts than this is indexed only once.
const LARGE_INITIALIZER: usize = 64;

pub fn place(collection: &LlvmCollection, hop: Hop) -> Place {
    let module = &*collection.module;
    match hop.via {
        Via::Field(index) => Place::Field(index),
        Via::Use(UseKind::Comdat(comdat), _) => {
            Place::Comdat(module.names.get(module.comdats[comdat].name).to_vec())
        }
        Via::Use(UseKind::VirtualCall(call), _) => {
            let call = virtual_call(collection, hop, call);
            Place::VirtualCall {
                type_id: match call.load.type_id {
                    Operand::String(id) => Some(module.names.get(id).to_vec()),
                    _ => None,
                },
                offset: call.load.offset.unwrap_or_default(),
                vtable: symbol_item(call.vtable),
            }
        }
        Via::Use(UseKind::Reference(id), _) => {
            place_of_use(collection, hop.from.symbol(), &module.references[id])
        }
        Via::Use(UseKind::Replacement(id), _) => {
            let reference = &module.references[id];
            let outer = place_of_use(collection, hop.from.symbol(), reference);
            match reference.target() {
                Target::Symbol(replaced) => Place::Replacement {
                    replaced: symbol_item(replaced),
                    outer: Box::new(outer),
                },
                _ => outer,
            }
        }
        Via::Mention {
            reference,
            node: None,
        } => place_of_reference(module, &module.references[reference]),
        Via::Mention {
            reference,
            node: Some(node),
        } => Place::Node {
            class: match module.metadata[node].class {
                NodeClass::Debug(class) => Some(module.names.get(class).to_vec()),
                _ => None,
            },
            outer: Box::new(place_of_reference(module, &module.references[reference])),
        },
    }
}

pub fn position(collection: &LlvmCollection, hop: Hop) -> Position {
    let module = &*collection.module;
    match hop.via {
        Via::Use(UseKind::Reference(reference) | UseKind::Replacement(reference), _)
        | Via::Mention {
            reference,
            node: None,
        } => module.references[reference].at,
        Via::Mention { node: Some(node), .. } => module.metadata[node].at,
        Via::Use(UseKind::VirtualCall(call), _) => virtual_call(collection, hop, call).load.at,
        Via::Use(UseKind::Comdat(_), _) => hop.to.span(module).start,
        Via::Field(_) => hop.from.subject().unwrap_or(hop.to).span(module).start,
    }
}

/// Where an edge is, if that is in an instruction.
pub fn instruction_position(collection: &LlvmCollection, hop: Hop) -> Option<Position> {
    match hop.via {
        Via::Use(UseKind::Reference(id) | UseKind::Replacement(id), _)
        | Via::Mention { reference: id, .. } => {
            let reference = &collection.module.references[id];
            (reference.opcode != Opcode::None).then_some(reference.at)
        }
        Via::Use(UseKind::VirtualCall(_), _) => Some(position(collection, hop)),
        Via::Use(UseKind::Comdat(_), _) | Via::Field(_) => None,
    }
}

fn virtual_call(collection: &LlvmCollection, hop: Hop, call: u32) -> VirtualCall {
    let caller = hop.from.symbol().expect("only a function makes a virtual call");
    collection.outcome.edges.vtables.call(caller, call)
}

/// For a reference whose target is a symbol.
fn place_of_use(collection: &LlvmCollection, holder: Option<SymbolId>, reference: &Reference) -> Place {
    let mut place = place_of_reference(&collection.module, reference);
    if let (Some(holder), RefKind::Initializer, Target::Symbol(target)) =
        (holder, reference.kind, reference.target())
    {
        let path = path_in_initializer(collection, holder, target);
        if !path.is_empty() {
            place = Place::Element(path);
        }
    }
    match reference.wrapper {
        Some(wrapper) => Place::Wrapped {
            wrapper: wrapper_keyword(wrapper).to_owned(),
            outer: Box::new(place),
        },
        None => place,
    }
}

fn path_in_initializer(collection: &LlvmCollection, holder: SymbolId, target: SymbolId) -> Vec<u32> {
    let mut large = collection
        .initializers
        .lock()
        .unwrap_or_else(PoisonError::into_inner);
    if let Some(slots) = large.get(&holder) {
        return slots.path_to(target);
    }
    let Some(initializer) = collection.module.symbols[holder].value else {
        return Vec::new();
    };
    let slots = Slots::new(&collection.module, initializer);
    let path = slots.path_to(target);
    if slots.part_count() > LARGE_INITIALIZER {
        large.insert(holder, slots);
    }
    path
}

fn place_of_reference(module: &Module, reference: &Reference) -> Place {
    let index = reference.index();
    let attachment_kind = || match reference.attachment_kind() {
        Some(kind) => module.names.get(kind).to_vec(),
        None => Vec::new(),
    };
    let in_instruction = |part| Place::Instruction {
        opcode: reference.opcode.name().to_owned(),
        part,
    };
    match reference.kind {
        RefKind::Initializer => Place::Part(Part::Initializer),
        RefKind::Aliasee => Place::Part(Part::Aliasee),
        RefKind::Resolver => Place::Part(Part::Resolver),
        RefKind::Personality => Place::Part(Part::Personality),
        RefKind::Prefix => Place::Part(Part::Prefix),
        RefKind::Prologue => Place::Part(Part::Prologue),
        RefKind::VariableType | RefKind::AliasType | RefKind::IfuncType => Place::Part(Part::ValueType),
        RefKind::Signature => Place::Part(Part::Signature),
        RefKind::Attribute | RefKind::VariableAttribute => Place::Part(Part::Attribute),
        RefKind::GlobalAttachment => Place::Attachment {
            kind: attachment_kind(),
        },
        RefKind::NamedMetadata => Place::AnchorOperand(index),
        RefKind::Callee | RefKind::DebugIntrinsic => in_instruction(InstructionPart::Callee),
        RefKind::Argument | RefKind::LifetimeMarker | RefKind::RetiredArgument => {
            in_instruction(InstructionPart::Argument(index))
        }
        RefKind::Bundle => in_instruction(InstructionPart::Bundle),
        RefKind::Operand => in_instruction(InstructionPart::Operand),
        RefKind::Allocated => in_instruction(InstructionPart::AllocatedType),
        RefKind::GepSource => in_instruction(InstructionPart::GepSourceType),
        RefKind::InstructionType => in_instruction(InstructionPart::Type),
        RefKind::InstructionAttachment => in_instruction(InstructionPart::Attachment {
            kind: attachment_kind(),
        }),
        RefKind::DebugLocation => in_instruction(InstructionPart::DebugLocation),
        RefKind::MetadataArgument => in_instruction(InstructionPart::MetadataArgument(index)),
        RefKind::DebugValue => in_instruction(InstructionPart::DebugValue),
        RefKind::ArgList => in_instruction(InstructionPart::DebugArgument(index)),
        RefKind::DebugVariable => in_instruction(InstructionPart::DebugVariable {
            is_record: reference.opcode == Opcode::DebugRecord,
        }),
    }
}

fn wrapper_keyword(wrapper: Wrapper) -> &'static str {
    match wrapper {
        Wrapper::BlockAddress => "blockaddress",
        Wrapper::DsoLocalEquivalent => "dso_local_equivalent",
        Wrapper::NoCfi => "no_cfi",
        Wrapper::PtrAuth => "ptrauth",
    }
}
