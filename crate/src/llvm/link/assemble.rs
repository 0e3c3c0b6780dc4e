//! The last step: lists what was left out, copies references, and writes down what was decided.

use foldhash::HashMap;

use super::archives::Ticket;
use super::program::{Global, Measure, Program};
use super::translate::{Translation, is_in_prototype, name};
use super::{Unit, appending, duplicates};
use crate::base::{Format, Groups};
use crate::diagnostic::InputFinding;
use crate::llvm::ir::{
    Assembly, Body, CheckedLoad, Extraction, Flags, Label, LinkReason, Linked, LinkedSymbol, LosingCopy,
    LossReason, Module, ModuleBuilder, NamedMetadata, StructBody, SymbolId, SymbolKind, TypeMapping,
};

pub fn assemble(
    mut program: Program,
    units: &[Unit],
    translations: &mut [Translation],
    tickets: Vec<Option<Ticket>>,
) -> ModuleBuilder {
    for (unit, translation) in units.iter().zip(&mut *translations) {
        define_remaining_structs(&mut program, unit.graph(), translation);
    }
    for id in program.structs.records.ids() {
        if !program.structs.has_name(id) {
            program.name_struct(id);
        }
    }
    duplicates::explain_namesakes(&mut program);

    // Definitions first, so that a name which nothing linked is listed with one if there is any.
    let mut left_out = HashMap::default();
    for declarations in [false, true] {
        for ((unit, translation), ticket) in units.iter().zip(&mut *translations).zip(&tickets) {
            let module = unit.graph();
            for id in module
                .symbols
                .ids()
                .filter(|&id| module.symbols[id].is_declaration() == declarations)
            {
                let place = Place {
                    module,
                    id,
                    is_admitted: ticket.is_some(),
                };
                if translation.symbols[id].is_none() {
                    translation.symbols[id] = Some(place.find(&mut program, translation, &mut left_out));
                }
            }
        }
    }

    let mut owned = vec![Vec::new(); units.len()];
    program
        .globals
        .entries()
        .for_each(|(linked, global)| owned[global.module].push(linked));
    let mut losing_copies = Vec::new();
    for ((unit, translation), ticket) in units.iter().zip(&mut *translations).zip(&tickets) {
        let module = unit.graph();
        translation.catch_up(module, &program.graph);
        let symbols = &owned[translation.module];
        symbols
            .iter()
            .for_each(|&linked| copy_contents(&mut program, module, translation, linked));
        if ticket.is_some() {
            copy_module_facts(&mut program, module, translation, symbols);
        }
        let moved = |it: &InputFinding| InputFinding {
            at: it.at.map(|at| translation.position(at)),
            ..it.clone()
        };
        program.graph.findings.extend(module.findings.iter().map(moved));
        let places = module.symbols.ids().map(|id| Place {
            module,
            id,
            is_admitted: ticket.is_some(),
        });
        losing_copies.extend(places.filter_map(|place| place.as_rival(&program, translation)));
    }
    let mut arrays: Vec<_> = program.arrays.drain().collect();
    arrays.sort_by_key(|&(array, _)| array);
    for (array, parts) in arrays {
        appending::concatenate(&mut program.graph, array, &parts, translations);
    }

    let linked = Linked {
        modules: tickets
            .into_iter()
            .map(|ticket| admission(&program, ticket))
            .collect(),
        symbols: program.globals.iter().map(|global| global.record).collect(),
        losing_copies: Groups::new(program.globals.len(), losing_copies),
        types: program.structs.records,
    };
    program.graph.linked = Some(linked);
    program.graph
}

/// Those that merged or were left out keep their fields, so that they can be shown.
fn define_remaining_structs(program: &mut Program, module: &Module, translation: &mut Translation) {
    translation.catch_up_on_types(module, &program.graph, module.types.count());
    for (id, definition) in module.types.structs.entries() {
        let own = translation.struct_id(id);
        let has_joined = matches!(
            program.structs.records[own].destiny,
            TypeMapping::Joined | TypeMapping::Completed(_)
        );
        if !has_joined && matches!(definition.body, StructBody::Fields { .. }) {
            program.graph.types.define_struct(
                own,
                definition.body,
                &translation.children(module, definition.ty),
            );
        }
    }
}

/// A symbol of a module.
#[derive(Clone, Copy)]
struct Place<'a> {
    module: &'a Module,
    id: SymbolId,
    is_admitted: bool,
}

impl Place<'_> {
    /// What a symbol that linking did not come to stands for: the program's of its name, or a new, unlinked one.
    fn find(
        self,
        program: &mut Program,
        translation: &Translation,
        left_out: &mut HashMap<Label, SymbolId>,
    ) -> SymbolId {
        let label = translation.labels[self.id];
        let is_shared = matches!(label, Label::Named(_)) && !self.module.symbols[self.id].linkage.is_local();
        let known = left_out.get(&label).copied().or_else(|| program.visible(label));
        if let Some(known) = known.filter(|_| is_shared) {
            return known;
        }
        let mut symbol = translation.prototype(self.module, &program.graph, self.id);
        symbol.flags |= Flags::UNLINKED;
        let arrival = match self.loss(program, translation) {
            LossReason::NotExtracted => LinkReason::NotExtracted,
            LossReason::Comdat(name) => LinkReason::ComdatLost(name),
            _ => LinkReason::Unmentioned,
        };
        let record = LinkedSymbol {
            in_module: self.id,
            original: label,
            arrival,
        };
        let linked = program.add(
            symbol,
            Global {
                module: translation.module,
                record,
                measure: Measure::default(),
            },
        );
        if is_shared {
            left_out.insert(label, linked);
        }
        linked
    }

    fn loss(self, program: &Program, translation: &Translation) -> LossReason {
        let otherwise = if self.is_admitted {
            LossReason::Unmentioned
        } else {
            LossReason::NotExtracted
        };
        program
            .losses
            .get(&(translation.module, self.id))
            .copied()
            .unwrap_or(otherwise)
    }

    /// For a definition that is not the program's: the symbol that stands in its place, and why.
    fn as_rival(self, program: &Program, translation: &Translation) -> Option<(SymbolId, LosingCopy)> {
        let (symbol, linked) = (&self.module.symbols[self.id], translation.symbol(self.id));
        let has_won = program.globals[linked].module == translation.module
            && !program.graph.symbols[linked].is_declaration();
        (!symbol.is_declaration() && !has_won).then(|| {
            let loss = self.loss(program, translation);
            (
                linked,
                LosingCopy {
                    span: translation.span(symbol.span),
                    linkage: symbol.linkage,
                    loss,
                },
            )
        })
    }
}

fn copy_contents(program: &mut Program, module: &Module, translation: &Translation, linked: SymbolId) {
    if program.arrays.contains_key(&linked) {
        return;
    }
    let graph = &mut program.graph;
    let symbol = &module.symbols[program.globals[linked].record.in_module];
    if graph.symbols[linked].is_declaration() && !symbol.is_declaration() {
        graph.symbols[linked].header = translation.references(module, graph, symbol.header, is_in_prototype);
        return;
    }
    graph.symbols[linked].header = translation.references(module, graph, symbol.header, |_| true);
    graph.symbols[linked].value = symbol.value.map(|value| match symbol.kind {
        SymbolKind::Alias | SymbolKind::Ifunc => translation.target(module, graph, value),
        _ => translation.constant(value),
    });
    // Whether an earlier question had this body decoded must make no difference.
    let stays_unread =
        graph.symbols[linked].flags.contains(Flags::UNLINKED) && module.sources[0].format != Format::Text;
    graph.symbols[linked].body = match symbol.code() {
        _ if matches!(symbol.body, Body::None) => Body::None,
        Some(code) if !stays_unread => Body::Read(translation.code(module, graph, code)),
        _ => Body::lazy(),
    };
}

/// Named metadata, and the assembler and virtual calls of the bodies that were linked.
fn copy_module_facts(
    program: &mut Program,
    module: &Module,
    translation: &Translation,
    symbols: &[SymbolId],
) {
    let graph = &mut program.graph;
    for list in translation.named_lists(module) {
        let references = translation.references(module, graph, list.references, |_| true);
        let (name, at) = (name(module, graph, list.name), translation.position(list.at));
        graph.metadata.named.push(NamedMetadata { name, at, references });
    }
    let defined = symbols.iter().filter(|&&it| {
        !graph.symbols[it]
            .flags
            .intersects(Flags::UNLINKED | Flags::DECLARATION)
    });
    let copies = defined.map(|&linked| (program.globals[linked].record.in_module, linked));
    let copies = Groups::new(module.symbols.len(), copies.collect());
    for finding in module.body_findings(|function| !copies.get(function).is_empty()) {
        let at = finding.at.map(|at| translation.position(at));
        graph.findings.push(InputFinding { at, ..finding });
    }
    for load in module.checked_loads_read() {
        for &caller in copies.get(load.caller) {
            let (type_id, at) = (
                translation.operand(module, graph, load.type_id),
                translation.position(load.at),
            );
            graph.add_checked_load(CheckedLoad {
                caller,
                type_id,
                at,
                ..load
            });
        }
    }
    for assembly in module.assembly() {
        let owner = assembly.owner.map(|owner| copies.get(owner).first().copied());
        if owner != Some(None) {
            let (text, at) = (
                name(module, graph, assembly.text),
                translation.position(assembly.at),
            );
            graph.add_assembly(Assembly {
                owner: owner.flatten(),
                text,
                at,
            });
        }
    }
}

fn admission(program: &Program, ticket: Option<Ticket>) -> Extraction {
    match ticket {
        None => Extraction::NotExtracted,
        Some(Ticket::Given) => Extraction::NotInArchive,
        Some(Ticket::Pulled(want)) => {
            program
                .name_holder(want.label)
                .map_or(Extraction::NotInArchive, |symbol| Extraction::Extracted {
                    symbol,
                    by: want.by,
                })
        }
    }
}
