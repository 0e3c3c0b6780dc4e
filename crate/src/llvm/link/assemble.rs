//! The last step: copies the contents of every symbol, and writes down what was decided.
//!
//! LLVM copies as it goes, in `IRLinker::linkGlobalValueBody`, and replaces the uses of what loses later.

use super::archives::Inclusion;
use super::composite::Composite;
use super::translation::{Translation, copy_name};
use super::{Unit, appending, duplicates, left_out};
use crate::base::{Format, Groups};
use crate::diagnostic::InputFinding;
use crate::llvm::ir::{
    Assembly, Body, CheckedLoad, Extraction, Flags, Linked, Module, ModuleBuilder, NamedMetadata, SymbolId,
    SymbolKind, Target,
};

pub fn assemble(
    mut composite: Composite,
    units: &[Unit],
    translations: &mut [Translation],
    inclusions: &[Inclusion],
) -> ModuleBuilder {
    for (unit, translation) in units.iter().zip(&mut *translations) {
        left_out::define_structs(&mut composite, &unit.module, translation);
    }
    for id in composite.structs.records.ids() {
        if !composite.structs.has_name(id) {
            composite.name_struct(id);
        }
    }
    duplicates::explain_namesakes(&mut composite);
    left_out::add_symbols(&mut composite, units, translations, inclusions);

    let mut symbols_by_module = vec![Vec::new(); units.len()];
    for (linked, global) in composite.globals.entries() {
        symbols_by_module[global.module_index].push(linked);
    }
    let mut losing_copies = Vec::new();
    let mut losing_definitions = Vec::new();
    for (index, translation) in translations.iter_mut().enumerate() {
        let module = &units[index].module;
        translation.catch_up(module, &composite.output);
        for &linked in &symbols_by_module[index] {
            copy_contents(&mut composite, module, translation, linked);
        }
        if inclusions[index].is_linked() {
            copy_named_metadata(&mut composite.output, module, translation);
            copy_facts_of_bodies(&mut composite, module, translation, &symbols_by_module[index]);
        }
        for finding in &module.findings {
            copy_finding(&mut composite.output, translation, finding.clone());
        }
        let mut beaten = Vec::new();
        for (id, copy) in left_out::losing_copies(&composite, module, translation, inclusions[index]) {
            losing_copies.push((translation.symbol(id), copy));
            if copy.loss.is_defeat() {
                beaten.push(id);
            }
        }
        if !beaten.is_empty() {
            losing_definitions.push(left_out::losing_definitions(module, translation, beaten));
        }
    }

    let mut arrays: Vec<_> = composite.arrays.drain().collect();
    arrays.sort_by_key(|&(array, _)| array);
    for (array, parts) in arrays {
        appending::concatenate(&mut composite.output, array, &parts, translations);
    }

    let extractions = inclusions
        .iter()
        .map(|&inclusion| extraction(&composite, inclusion));
    composite.output.linked = Some(Linked {
        modules: extractions.collect(),
        symbols: composite.globals.iter().map(|global| global.record).collect(),
        losing_copies: Groups::new(composite.globals.len(), losing_copies),
        losing_definitions,
        types: composite.structs.records,
    });
    composite.output
}

fn copy_contents(composite: &mut Composite, module: &Module, translation: &Translation, linked: SymbolId) {
    if composite.arrays.contains_key(&linked) {
        return;
    }
    let output = &mut composite.output;
    let symbol = &module.symbols[composite.globals[linked].record.in_module];
    let header = module.references.slice(symbol.header);
    if output.symbols[linked].is_declaration() && !symbol.is_declaration() {
        // A definition that became a declaration keeps only the types of its prototype.
        let mut types = header.to_vec();
        types.retain(|reference| matches!(reference.target(), Target::Type(_)));
        output.symbols[linked].header = translation.references(module, output, &types);
        return;
    }
    output.symbols[linked].header = translation.references(module, output, header);
    if let Some(value) = symbol.value {
        output.symbols[linked].value = Some(match symbol.kind {
            SymbolKind::Alias | SymbolKind::Ifunc => translation.target(module, output, value),
            _ => translation.constant(value),
        });
    }
    if matches!(symbol.body, Body::None) {
        return;
    }
    // Whether an earlier question had this body decoded must make no difference.
    let stays_unread =
        output.symbols[linked].flags.contains(Flags::UNLINKED) && module.sources[0].format != Format::Text;
    output.symbols[linked].body = match symbol.code() {
        Some(code) if !stays_unread => Body::Read(translation.code(module, output, code)),
        _ => Body::lazy(),
    };
}

fn copy_named_metadata(output: &mut ModuleBuilder, module: &Module, translation: &Translation) {
    for list in translation.named_lists(module) {
        let copy = NamedMetadata {
            references: translation.references(module, output, module.references.slice(list.references)),
            name: copy_name(module, output, list.name),
            at: translation.position(list.at),
        };
        output.metadata.named.push(copy);
    }
}

/// The findings, virtual calls and assembler of the bodies that were linked, and the module's own assembler.
fn copy_facts_of_bodies(
    composite: &mut Composite,
    module: &Module,
    translation: &Translation,
    symbols: &[SymbolId],
) {
    let output = &mut composite.output;
    // A definition can have two copies: itself, and the target of an alias.
    let mut copies = Vec::new();
    for &linked in symbols {
        if !output.symbols[linked]
            .flags
            .intersects(Flags::UNLINKED | Flags::DECLARATION)
        {
            copies.push((composite.globals[linked].record.in_module, linked));
        }
    }
    let copies = Groups::new(module.symbols.len(), copies);

    for finding in module.body_findings(|function| !copies.get(function).is_empty()) {
        copy_finding(output, translation, finding);
    }
    for load in module.checked_loads_read() {
        for &caller in copies.get(load.caller) {
            output.add_checked_load(CheckedLoad {
                caller,
                type_id: translation.operand(module, output, load.type_id),
                at: translation.position(load.at),
                ..load
            });
        }
    }
    for assembly in module.assembly() {
        let mut owner = None;
        if let Some(function) = assembly.owner {
            let Some(&copy) = copies.get(function).first() else {
                continue;
            };
            owner = Some(copy);
        }
        output.add_assembly(Assembly {
            owner,
            text: copy_name(module, output, assembly.text),
            at: translation.position(assembly.at),
        });
    }
}

fn copy_finding(output: &mut ModuleBuilder, translation: &Translation, mut finding: InputFinding) {
    finding.at = finding.at.map(|at| translation.position(at));
    output.findings.push(finding);
}

fn extraction(composite: &Composite, inclusion: Inclusion) -> Extraction {
    match inclusion {
        Inclusion::Always => Extraction::NotInArchive,
        Inclusion::NotExtracted => Extraction::NotExtracted,
        Inclusion::Extracted(request) => match composite.name_holder(request.name) {
            Some(symbol) => Extraction::Extracted {
                symbol,
                by: request.by,
            },
            None => Extraction::NotInArchive,
        },
    }
}
