//! A module as sorted lines, free of ids and positions, so that two readings of it can be compared.

use std::collections::BTreeSet;

use foldhash::HashSet;

use crate::llvm::ir::{
    ConstantId, Form, Module, Name, Operand, RefKind, SymbolId, SymbolKind, Target, TypeId,
};

pub fn facts(module: &Module) -> BTreeSet<String> {
    let all_bodies = module.read_all_bodies().expect("every body decodes");
    let mut facts = BTreeSet::new();
    facts.insert(format!("target {:?} {:?}", module.triple, module.data_layout));
    for symbol in module.symbols.ids() {
        let name = module.symbol_name(symbol);
        for fact in [header_facts(module, symbol), reference_facts(module, symbol)].concat() {
            facts.insert(format!("{name}: {fact}"));
        }
    }
    for (id, definition) in module.types.structs.entries() {
        let fields = type_names(module, module.types.children(definition.ty));
        facts.insert(format!(
            "{} = {:?} {fields}",
            module.struct_name(id),
            definition.body
        ));
    }
    for list in &module.metadata.named {
        let operands = module
            .references_in(list.references)
            .map(|(_, reference)| reference.target());
        for item in items_reached(module, operands.collect()) {
            facts.insert(format!("!{}: {item}", text(module, list.name)));
        }
    }
    for load in all_bodies.checked_loads() {
        let caller = module.symbol_name(load.caller);
        let type_id = match load.type_id {
            Operand::String(name) => text(module, name),
            _ => "a node".to_owned(),
        };
        facts.insert(format!(
            "{caller}: loads {:?} of {type_id}, {}",
            load.offset, load.relative
        ));
    }
    for assembly in module.assembly() {
        let owner = assembly.owner.map(|owner| module.symbol_name(owner));
        // Bitcode has all module assembler as one string, and text has it line by line.
        for line in text(module, assembly.text).lines() {
            if !line.is_empty() {
                facts.insert(format!("{owner:?}: asm {line}"));
            }
        }
    }
    facts
}

fn header_facts(module: &Module, id: SymbolId) -> Vec<String> {
    let symbol = &module.symbols[id];
    let mut facts = vec![
        format!("{:?} {:?} {:?}", symbol.kind, symbol.linkage, symbol.flags),
        format!("type {}", type_names(module, symbol.value_type.as_slice())),
        format!("align {}", symbol.align),
        format!("defined at {:?}", module.frames(id, None)),
    ];
    // Text does not say the address space of an alias or an ifunc.
    if matches!(symbol.kind, SymbolKind::Variable | SymbolKind::Function) {
        facts.push(format!("address space {}", symbol.address_space));
    }
    if let Some(section) = symbol.section {
        facts.push(format!("section {}", text(module, section)));
    }
    if let Some(comdat) = symbol.comdat {
        let comdat = &module.comdats[comdat];
        facts.push(format!(
            "comdat {} {:?}",
            text(module, comdat.name),
            comdat.selection
        ));
    }
    if let Some(code) = symbol.code() {
        facts.push(format!(
            "{} instructions from {:?}",
            code.instructions, code.start
        ));
    }
    if let Some(value) = symbol.value {
        facts.push(format!("numbers {:?}", numbers(module, value)));
    }
    facts
}

fn reference_facts(module: &Module, id: SymbolId) -> Vec<String> {
    let mut facts = Vec::new();
    let mut uses = 0;
    // Text repeats the type of every operand, where bitcode has it once, so those are compared as a whole.
    let mut needs = Vec::new();
    for (_, reference) in module.references_of(id) {
        let kind = reference.kind;
        let target = reference.target();
        if let Target::Symbol(symbol) = target {
            if let Some(ty) = module.symbols[symbol].value_type {
                needs.push(Target::Type(ty));
            }
            facts.push(format!(
                "use {uses} is {} as {kind:?} {} of {:?} in {:?} at {:?}",
                module.symbol_name(symbol),
                reference.index(),
                reference.opcode,
                reference.wrapper,
                module.frames(id, Some(reference.at)),
            ));
            uses += 1;
            continue;
        }
        if !kind.is_metadata() {
            needs.push(target);
        }
        let is_leaf =
            matches!(target, Target::Constant(constant) if !module.constants[constant].is_compound());
        if kind.is_metadata() || (kind != RefKind::InstructionType && !is_leaf) {
            for item in items_reached(module, vec![target]) {
                facts.push(format!("{kind:?} reaches {item}"));
            }
        }
    }
    for item in items_reached(module, needs) {
        facts.push(format!("needs {item}"));
    }
    facts
}

/// The numbers and strings in a constant, which `exactmatch` comdats and `diff` compare.
fn numbers(module: &Module, constant: ConstantId) -> Vec<u64> {
    match module.constants[constant].form {
        Form::Integer(value) => vec![value as u64],
        Form::Literal(digest) | Form::Text { digest, .. } => vec![digest],
        _ => {
            let operands = module.constants.operands(constant);
            operands
                .iter()
                .flat_map(|&operand| numbers(module, operand))
                .collect()
        }
    }
}

/// The names of the globals and identified structs at any depth.
fn items_reached(module: &Module, mut pending: Vec<Target>) -> Vec<String> {
    let mut seen = HashSet::default();
    let mut items = Vec::new();
    while let Some(target) = pending.pop() {
        if !seen.insert(target) {
            continue;
        }
        match target {
            Target::Symbol(symbol) => items.push(module.symbol_name(symbol)),
            Target::Type(ty) => {
                if let Some(id) = module.types.as_struct(ty) {
                    items.push(module.struct_name(id));
                }
                pending.extend(module.types.children(ty).iter().copied().map(Target::Type));
            }
            Target::Constant(id) => {
                let constant = module.constants[id];
                pending.push(Target::Type(constant.ty));
                pending.extend(
                    module
                        .constants
                        .operands(id)
                        .iter()
                        .copied()
                        .map(Target::Constant),
                );
                match constant.form {
                    Form::Global(symbol) => pending.push(Target::Symbol(symbol)),
                    Form::Gep { source, .. } => pending.push(Target::Type(source)),
                    _ => {}
                }
            }
            Target::Node(node) => {
                for &operand in module.metadata.operands(node) {
                    match operand {
                        Operand::Node(node) => pending.push(Target::Node(node)),
                        Operand::Constant(constant) => pending.push(Target::Constant(constant)),
                        _ => {}
                    }
                }
            }
        }
    }
    items
}

fn type_names(module: &Module, types: &[TypeId]) -> String {
    let names: Vec<String> = types.iter().map(|&ty| module.type_name(ty)).collect();
    names.join(", ")
}

fn text(module: &Module, name: Name) -> String {
    String::from_utf8_lossy(module.names.get(name)).into_owned()
}
