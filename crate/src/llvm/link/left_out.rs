//! What linking did not take. LLVM forgets it; here it is listed, so that a user can ask why it is missing.

use std::sync::Arc;

use foldhash::HashMap;

use super::Unit;
use super::archives::{Inclusion, is_shared};
use super::composite::{Composite, Global, VariableData};
use super::translation::Translation;
use crate::base::Position;
use crate::llvm::ir::{
    Flags, Label, LinkReason, Linkage, LinkedSymbol, LosingCopy, LosingDefinitions, LossReason, Module,
    StructBody, SymbolId, TypeMapping,
};

/// The structs that merged or were left out keep their fields, so that they can be shown.
pub fn define_structs(composite: &mut Composite, module: &Module, translation: &mut Translation) {
    translation.catch_up_on_types(module, &composite.output, module.types.count());
    for (id, definition) in module.types.structs.entries() {
        let linked = translation.struct_id(id);
        let has_joined = matches!(
            composite.structs.records[linked].mapping,
            TypeMapping::Joined | TypeMapping::Completed(_)
        );
        if !has_joined && matches!(definition.body, StructBody::Fields { .. }) {
            let fields = translation.children(module, definition.ty);
            composite
                .output
                .types
                .define_struct(linked, definition.body, &fields);
        }
    }
}

/// Gives each symbol that linking did not come to its meaning: the output's of its name, or a new, unlinked one.
pub fn add_symbols(
    composite: &mut Composite,
    units: &[Unit],
    translations: &mut [Translation],
    inclusions: &[Inclusion],
) {
    let mut unlinked = HashMap::<Label, SymbolId>::default();
    // Definitions first, so that a name which nothing linked is listed with one if there is any.
    for declarations in [false, true] {
        for (index, translation) in translations.iter_mut().enumerate() {
            let module = &units[index].module;
            for (id, symbol) in module.symbols.entries() {
                if symbol.is_declaration() != declarations || translation.symbols[id].is_some() {
                    continue;
                }
                let label = translation.labels[id];
                let linked = if !is_shared(symbol) {
                    add_unlinked(composite, module, translation, inclusions[index], id)
                } else if let Some(&known) = unlinked.get(&label) {
                    known
                } else if let Some(visible) = composite.visible(label) {
                    visible
                } else {
                    let linked = add_unlinked(composite, module, translation, inclusions[index], id);
                    unlinked.insert(label, linked);
                    linked
                };
                translation.symbols[id] = Some(linked);
            }
        }
    }
}

fn add_unlinked(
    composite: &mut Composite,
    module: &Module,
    translation: &Translation,
    inclusion: Inclusion,
    id: SymbolId,
) -> SymbolId {
    let mut symbol = translation.prototype(module, &composite.output, id);
    symbol.flags |= Flags::UNLINKED;
    let reason = match loss(composite, translation, inclusion, id) {
        LossReason::NotExtracted => LinkReason::NotExtracted,
        LossReason::Comdat(name) => LinkReason::ComdatLost(name),
        _ => LinkReason::Unmentioned,
    };
    let global = Global {
        module_index: translation.module_index,
        record: LinkedSymbol {
            in_module: id,
            original: symbol.label,
            reason,
        },
        data: VariableData::default(),
    };
    composite.add(symbol, global)
}

/// A module's definitions that are not the output's, each with its id in the module.
pub fn losing_copies(
    composite: &Composite,
    module: &Module,
    translation: &Translation,
    inclusion: Inclusion,
) -> Vec<(SymbolId, LosingCopy)> {
    let mut copies = Vec::new();
    for (id, symbol) in module.symbols.entries() {
        let linked = translation.symbol(id);
        let copy = &composite.output.symbols[linked];
        // A body that lost to machine code may stay for inlining.
        let is_demoted = composite.winners.is_some()
            && copy.linkage == Linkage::AvailableExternally
            && symbol.linkage != Linkage::AvailableExternally;
        let has_won = composite.globals[linked].module_index == translation.module_index
            && !copy.is_declaration()
            && !is_demoted;
        if !symbol.is_declaration() && !has_won {
            let copy = LosingCopy {
                span: translation.span(symbol.span),
                linkage: symbol.linkage,
                loss: loss(composite, translation, inclusion, id),
            };
            copies.push((id, copy));
        }
    }
    copies
}

pub fn losing_definitions(
    module: &Arc<Module>,
    translation: &Translation,
    beaten: Vec<SymbolId>,
) -> LosingDefinitions {
    let start = translation.position(Position(0));
    let linked = module.symbols.ids().map(|id| translation.symbol(id)).collect();
    LosingDefinitions::new(Arc::clone(module), start, beaten, linked)
}

fn loss(composite: &Composite, translation: &Translation, inclusion: Inclusion, id: SymbolId) -> LossReason {
    match composite.losses.get(&(translation.module_index, id)) {
        Some(&loss) => loss,
        None if inclusion.is_linked() => LossReason::Unmentioned,
        None => LossReason::NotExtracted,
    }
}
