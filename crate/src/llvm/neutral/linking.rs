//! What `llvm::link` recorded, in the terms of `liveness`.

use super::{item_id, symbol_item};
use crate::liveness::{
    ApartReason, Extraction, LinkReason, LosingCopy, LosingReferrer, LossReason, MergeReason, MergeTarget,
    ModuleLinking, NeededBy, SymbolLinking, TypeDecision, TypeLinking,
};
use crate::llvm::ir::{self, Difference, KeptApart, Module, StructId, SymbolId, TypeId, TypeMapping};

pub fn of_module(module: &Module, index: usize) -> ModuleLinking {
    let Some(linked) = &module.linked else {
        return ModuleLinking::Always;
    };
    match linked.modules[index] {
        ir::Extraction::NotInArchive => ModuleLinking::Always,
        ir::Extraction::NotExtracted => ModuleLinking::NotExtracted,
        ir::Extraction::Extracted { symbol, by } => ModuleLinking::Extracted(Extraction {
            symbol: symbol_item(symbol),
            module: None,
            needed_by: match by {
                Some(holder) => NeededBy::Symbol(symbol_item(holder)),
                None if module.names.of(module.symbols[symbol].label) == b"main" => NeededBy::Runtime,
                None => NeededBy::User,
            },
        }),
    }
}

pub fn of_symbol(module: &Module, symbol: SymbolId) -> Option<SymbolLinking> {
    let reason = match module.linked.as_ref()?.symbols[symbol].reason {
        ir::LinkReason::Always => LinkReason::Always,
        ir::LinkReason::Expected => LinkReason::Expected,
        ir::LinkReason::MentionedBy(holder) => LinkReason::MentionedBy(symbol_item(holder)),
        ir::LinkReason::Sibling => LinkReason::Sibling,
        ir::LinkReason::TargetOf(alias) => LinkReason::TargetOf(symbol_item(alias)),
        ir::LinkReason::Undeduplicated => LinkReason::Undeduplicated,
        ir::LinkReason::Unmentioned => LinkReason::Unmentioned,
        ir::LinkReason::ComdatLost(name) => LinkReason::ComdatLost(module.names.get(name).to_vec()),
        ir::LinkReason::NotExtracted => LinkReason::NotExtracted,
    };
    let extraction = match of_module(module, module.source_index(module.symbols[symbol].span.start)) {
        ModuleLinking::Extracted(extraction) => Some(extraction),
        _ => None,
    };
    Some(SymbolLinking { reason, extraction })
}

pub fn losing_copies(module: &Module) -> Vec<LosingCopy> {
    let mut copies = Vec::new();
    let Some(linked) = &module.linked else {
        return copies;
    };
    for winner in linked.symbols.ids() {
        for copy in linked.losing_copies.get(winner) {
            copies.push(LosingCopy {
                winner: symbol_item(winner),
                span: copy.span,
                linkage: copy.linkage.name(),
                reason: loss_reason(module, copy.loss),
            });
        }
    }
    copies
}

pub fn losing_referrer(module: &Module, symbol: SymbolId) -> Option<LosingReferrer> {
    let reference = module.linked.as_ref()?.losing_reference_to(symbol)?;
    Some(LosingReferrer {
        winner: symbol_item(reference.winner),
        at: reference.at,
    })
}

pub fn of_type(module: &Module, ty: StructId) -> Option<TypeLinking> {
    let record = module.linked.as_ref()?.types[ty];
    let decision = match (record.mapping, module.types.structs[ty].merged_into) {
        (TypeMapping::Merged(reason), Some(into)) => Some(merged(module, into, reason)),
        (TypeMapping::Completed(donor), _) => {
            Some(TypeDecision::Completed(donor.map(|donor| item_id(module, donor))))
        }
        _ => record.apart.map(|apart| TypeDecision::KeptApart {
            from: item_id(module, apart.from),
            reason: apart_reason(module, ty, apart),
        }),
    };
    let is_used = record.mapping != TypeMapping::Unused;
    Some(TypeLinking { is_used, decision })
}

fn loss_reason(module: &Module, reason: ir::LossReason) -> LossReason {
    match reason {
        ir::LossReason::Weaker => LossReason::Weaker,
        ir::LossReason::Later => LossReason::Later,
        ir::LossReason::Smaller => LossReason::Smaller,
        ir::LossReason::Duplicate => LossReason::Duplicate,
        ir::LossReason::Comdat(name) => LossReason::Comdat(module.names.get(name).to_vec()),
        ir::LossReason::Appended => LossReason::Appended,
        ir::LossReason::Unmentioned => LossReason::Unmentioned,
        ir::LossReason::NotExtracted => LossReason::NotExtracted,
        ir::LossReason::Overridden => LossReason::Overridden,
    }
}

fn merged(module: &Module, into: TypeId, reason: ir::MergeReason) -> TypeDecision {
    TypeDecision::Merged {
        into: match module.types.as_struct(into) {
            Some(named) => MergeTarget::Named(item_id(module, named)),
            None => MergeTarget::Literal(module.type_name(into)),
        },
        reason: match reason {
            ir::MergeReason::Structure => MergeReason::Structure,
            ir::MergeReason::Name(whole) => MergeReason::Name(item_id(module, whole)),
            ir::MergeReason::Symbol(symbol) => MergeReason::Symbol(symbol_item(symbol)),
        },
    }
}

fn apart_reason(module: &Module, ty: StructId, apart: KeptApart) -> ApartReason {
    let types = &module.types;
    let here = types.structs[ty].ty;
    let there = types.structs[apart.from].ty;
    let field_name = |ty: TypeId, index: u32| match types.element(ty, index.into()) {
        Some(field) => module.type_name(field),
        None => String::new(),
    };
    match apart.reason {
        ir::ApartReason::Differs(Difference::Field(index)) => ApartReason::Field {
            index,
            here: field_name(here, index),
            there: field_name(there, index),
        },
        ir::ApartReason::Differs(Difference::FieldCount) => ApartReason::FieldCount {
            here: types.children(here).len(),
            there: types.children(there).len(),
        },
        ir::ApartReason::Differs(Difference::Opaque) if types.packing(here).is_none() => {
            ApartReason::OpaqueHere
        }
        ir::ApartReason::Differs(Difference::Opaque) => ApartReason::OpaqueThere,
        ir::ApartReason::Differs(Difference::Packing) => ApartReason::Packing,
        ir::ApartReason::Differs(Difference::Shape) => ApartReason::Shape,
        ir::ApartReason::Unseen => ApartReason::Unseen,
        ir::ApartReason::Opaque => ApartReason::OpaqueUnpaired,
        ir::ApartReason::Unpaired => ApartReason::Unpaired,
    }
}
