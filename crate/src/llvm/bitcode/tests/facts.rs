//! A graph as sorted lines, free of ids and positions, so that two readers' graphs can be compared.

use std::collections::BTreeSet;

use crate::base::Run;
use crate::llvm::ir::{
    ConstantId, Form, Module, Name, NodeId, Operand, RefKind, Reference, Shape, SymbolId, SymbolKind, Target,
    TypeId,
};

pub fn facts(graph: &Module) -> BTreeSet<String> {
    let all_bodies = graph.read_all_bodies().expect("every body decodes");
    let mut facts = BTreeSet::from([format!("target {:?} {:?}", graph.triple, graph.data_layout)]);
    for symbol in graph.symbols.ids() {
        let name = graph.symbol_name(symbol);
        facts.extend(
            symbol_facts(graph, symbol)
                .into_iter()
                .map(|fact| format!("{name}: {fact}")),
        );
    }
    for (id, definition) in graph.types.structs.entries() {
        let fields = spell_all(graph, graph.types.children(definition.ty));
        facts.insert(format!(
            "{} = {:?} {fields}",
            graph.struct_name(id),
            definition.body
        ));
    }
    for list in &graph.metadata.named {
        facts.extend(
            reached_from(graph, list.references)
                .iter()
                .map(|end| format!("!{}: {end}", text(graph, list.name))),
        );
    }
    for load in all_bodies.checked_loads() {
        let id = if let Operand::String(name) = load.type_id {
            text(graph, name)
        } else {
            "a node".to_owned()
        };
        facts.insert(format!(
            "{}: loads {:?} of {id}, {}",
            graph.symbol_name(load.caller),
            load.offset,
            load.relative
        ));
    }
    for assembly in graph.assembly() {
        let owner = assembly.owner.map(|owner| graph.symbol_name(owner));
        facts.extend(
            text(graph, assembly.text)
                .lines()
                .filter(|line| !line.is_empty())
                .map(|line| format!("{owner:?}: asm {line}")),
        );
    }
    facts
}

fn symbol_facts(graph: &Module, id: SymbolId) -> Vec<String> {
    let symbol = &graph.symbols[id];
    let comdat = symbol
        .comdat
        .map(|id| (text(graph, graph.comdats[id].name), graph.comdats[id].selection));
    let mut facts = vec![
        format!(
            "{:?} {:?} {:?} {}",
            symbol.kind,
            symbol.linkage,
            symbol.flags,
            spell_all(graph, symbol.value_type.as_slice())
        ),
        format!(
            "align {} in {} {:?} {comdat:?}",
            symbol.align,
            if symbol.kind <= SymbolKind::Function {
                symbol.address_space
            } else {
                0
            },
            symbol.section.map(|name| text(graph, name))
        ),
        format!(
            "body {:?}",
            symbol.code().map(|code| (code.instructions, code.start))
        ),
        format!("numbers {:?}", symbol.value.map(|value| numbers(graph, value))),
        format!("defined at {:?}", graph.source_line(id, None)),
    ];
    let (mut uses, mut needs) = (0.., Vec::new());
    for (_, reference) in graph.references_of(id) {
        let Reference {
            kind,
            opcode,
            wrapper,
            at,
            ..
        } = *reference;
        let detail = reference.index();
        if let Target::Symbol(to_id) = reference.target() {
            let (to, line) = (graph.symbol_name(to_id), graph.source_line(id, Some(at)));
            needs.extend(graph.symbols[to_id].value_type.map(Target::Type));
            facts.push(format!(
                "use {:?} is {to} as {kind:?} {detail} of {opcode:?} in {wrapper:?} at {line:?}",
                uses.next()
            ));
            continue;
        }
        if !kind.is_metadata() {
            needs.push(reference.target());
        }
        // Text repeats the type of every operand, where bitcode has it once, so those are compared as a whole.
        let is_leaf =
            matches!(reference.target(), Target::Constant(id) if !graph.constants[id].is_compound());
        if kind.is_metadata() || (kind != RefKind::InstructionType && !is_leaf) {
            facts.extend(
                reached(graph, vec![reference.target()])
                    .iter()
                    .map(|end| format!("{kind:?} reaches {end}")),
            );
        }
    }
    facts.extend(reached(graph, needs).iter().map(|end| format!("needs {end}")));
    facts
}

/// The numbers and strings in a constant, which `exactmatch` comdats and `diff` compare.
fn numbers(graph: &Module, constant: ConstantId) -> Vec<u64> {
    match graph.constants[constant].form {
        Form::Integer(value) => vec![value as u64],
        Form::Literal(digest) | Form::Text { digest, .. } => vec![digest],
        _ => graph
            .constants
            .operands(constant)
            .iter()
            .flat_map(|&part| numbers(graph, part))
            .collect(),
    }
}

fn reached_from(graph: &Module, references: Run) -> Vec<String> {
    reached(
        graph,
        graph
            .references_in(references)
            .map(|(_, reference)| reference.target())
            .collect(),
    )
}

/// The globals and identified structs at any depth.
fn reached(graph: &Module, mut pending: Vec<Target>) -> Vec<String> {
    let (mut seen, mut ends) = (foldhash::HashSet::default(), Vec::new());
    while let Some(target) = pending.pop() {
        if !seen.insert(target) {
            continue;
        }
        match target {
            Target::Symbol(symbol) => ends.push(graph.symbol_name(symbol)),
            Target::Type(ty) => {
                ends.extend(graph.types.as_struct(ty).map(|id| graph.struct_name(id)));
                pending.extend(graph.types.children(ty).iter().copied().map(Target::Type));
            }
            Target::Constant(constant) => pending.extend(parts(graph, constant)),
            Target::Node(node) => pending.extend(operands(graph, node)),
        }
    }
    ends
}

fn parts(graph: &Module, id: ConstantId) -> impl Iterator<Item = Target> {
    let own = match graph.constants[id].form {
        Form::Global(symbol) => Some(Target::Symbol(symbol)),
        Form::Gep { source, .. } => Some(Target::Type(source)),
        _ => None,
    };
    let operands = graph.constants.operands(id).iter().copied().map(Target::Constant);
    operands.chain(own).chain([Target::Type(graph.constants[id].ty)])
}

fn operands(graph: &Module, node: NodeId) -> impl Iterator<Item = Target> {
    graph
        .metadata
        .operands(node)
        .iter()
        .filter_map(|&operand| match operand {
            Operand::Node(node) => Some(Target::Node(node)),
            Operand::Constant(constant) => Some(Target::Constant(constant)),
            _ => None,
        })
}

fn spell_all(graph: &Module, types: &[TypeId]) -> String {
    let spell = |&ty: &TypeId| {
        let head = match graph.types[ty].shape {
            Shape::Identified(id) => return graph.struct_name(id),
            Shape::Target { name, integers } => format!(
                "target {} {:?}",
                text(graph, name),
                graph.names.integers(integers)
            ),
            shape => format!("{shape:?}"),
        };
        head + &spell_all(graph, graph.types.children(ty))
    };
    format!("[{}]", types.iter().map(spell).collect::<Vec<_>>().join(", "))
}

fn text(graph: &Module, name: Name) -> String {
    String::from_utf8_lossy(graph.names.get(name)).into_owned()
}
