//! The skeleton as a value tree: the Decls of the cast in their order, each with only the values that lead on.

use std::collections::{BTreeMap, BTreeSet};

use super::cast::Cast;
use super::{Reproducer, Roots};
use crate::explain::links::Via;
use crate::explain::{Case, Subject};
use crate::llvm::collect::UseKind;
use crate::llvm::ir::{Flags, Module, Payload, Slot, SymbolId, ValueId};

const LAST_INDEX: u32 = 64;
/// A value that leads nowhere.
const LEAF: &str = "0";

pub fn write(case: Case, cast: &Cast, subject: Subject) -> Reproducer {
    let graph = case.graph;
    let mut decls: BTreeSet<SymbolId> = cast.symbols.iter().copied().collect();
    // Without any root, every named Decl would be one.
    let is_root = |decl: &SymbolId| graph.symbols[*decl].flags.contains(Flags::ROOT);
    if !decls.iter().any(is_root) {
        decls.extend(graph.symbols.ids().find(is_root));
    }
    let types = cast.types.iter().map(|&ty| {
        let fields: Vec<String> = cast.held_by(ty).map(|hop| string(&hop.to.name(graph))).collect();
        format!(
            "{{ \"name\": {}, \"fields\": [{}] }}",
            string(&graph.struct_name(ty)),
            fields.join(", ")
        )
    });
    let lists = [
        ("types", types.collect::<Vec<_>>()),
        ("decls", decls.iter().map(|&it| decl(graph, cast, it)).collect()),
    ];
    let lists = lists
        .into_iter()
        .filter(|(key, entries)| *key == "decls" || !entries.is_empty());
    let lists = lists.map(|(key, entries)| format!("  \"{key}\": [\n    {}\n  ]", entries.join(",\n    ")));
    let sigil = if subject.symbol().is_some() { '@' } else { '%' };
    Reproducer {
        command: String::new(),
        text: format!("{{\n{}\n}}\n", lists.collect::<Vec<_>>().join(",\n")),
        selection: format!("{sigil}{}", subject.name(graph)),
        names: decls
            .iter()
            .map(|&decl| (decl, format!("@{}", graph.symbol_name(decl))))
            .collect(),
        references: cast.references(),
        roots: Roots::AsRequested,
    }
}

fn decl(graph: &Module, cast: &Cast, id: SymbolId) -> String {
    let mut members = vec![("name".to_owned(), string(&graph.symbol_name(id)))];
    for (flag, key) in [(Flags::ROOT, "root"), (Flags::ANONYMOUS, "anonymous")] {
        members.extend(
            graph.symbols[id]
                .flags
                .contains(flag)
                .then(|| (key.to_owned(), "true".to_owned())),
        );
    }
    let types: Vec<String> = cast
        .held_by(id)
        .filter(|hop| hop.to.symbol().is_none())
        .map(|hop| hop.to.name(graph))
        .collect();
    members.extend((!types.is_empty()).then(|| ("ty".to_owned(), string(&types.join(", ")))));

    let ends = cast.held_by(id).filter_map(|hop| match hop.via {
        Via::Use(UseKind::Reference(reference), _) => Some(ValueId(graph.references[reference].index())),
        _ => None,
    });
    let kept: BTreeSet<ValueId> = ends.flat_map(|end| graph.values.ancestry(end)).collect();
    // Children come after their parent, so going backwards finishes them first.
    let mut children = BTreeMap::<Option<ValueId>, Vec<(Slot, String)>>::new();
    for &value in kept.iter().rev() {
        let text = self::value(graph, value, children.remove(&Some(value)).unwrap_or_default());
        children
            .entry(graph.values.all[value].parent)
            .or_default()
            .insert(0, (graph.values.all[value].slot, text));
    }
    members.extend(keyed(graph, children.remove(&None).unwrap_or_default(), "body"));
    object(members)
}

fn value(graph: &Module, id: ValueId, children: Vec<(Slot, String)>) -> String {
    let value = &graph.values.all[id];
    let tag = String::from_utf8_lossy(graph.names.get(value.tag));
    let mut members = vec![("tag".to_owned(), string(&tag))];
    members.extend(
        value
            .decl
            .map(|decl| ("decl".to_owned(), string(&graph.symbol_name(decl)))),
    );
    members.extend(keyed(
        graph,
        children,
        if value.payload == Payload::Fields {
            "fields"
        } else {
            "elems"
        },
    ));
    let required: &[&str] = match value.payload {
        Payload::Slice => &["ptr", "len"],
        Payload::Union => &["active", "val"],
        Payload::ElemPtr => &["array_ptr"],
        Payload::FieldPtr => &["container_ptr"],
        _ => &[],
    };
    for key in required {
        if members.iter().all(|(known, _)| known != key) {
            members.push(((*key).to_owned(), LEAF.to_owned()));
        }
    }
    object(members)
}

/// Values as members of an object. Those that have an index or a field's name go together, under `list`.
fn keyed(graph: &Module, values: Vec<(Slot, String)>, list: &str) -> Vec<(String, String)> {
    let (mut members, mut elements, mut fields) = (Vec::new(), Vec::new(), Vec::new());
    for (slot, text) in values {
        match slot {
            Slot::Key(key) => members.push((key.to_owned(), text)),
            Slot::Field(_) => fields.push((slot.spell(&graph.names), text)),
            Slot::Index(index) | Slot::Body(index) => {
                elements.resize(
                    elements.len().max(index.min(LAST_INDEX) as usize),
                    LEAF.to_owned(),
                );
                elements.push(text);
            }
        }
    }
    members.extend((!elements.is_empty()).then(|| (list.to_owned(), format!("[{}]", elements.join(", ")))));
    members.extend((!fields.is_empty()).then(|| (list.to_owned(), object(fields))));
    members
}

fn object(members: Vec<(String, String)>) -> String {
    let members: Vec<String> = members
        .iter()
        .map(|(key, value)| format!("{}: {value}", string(key)))
        .collect();
    format!("{{ {} }}", members.join(", "))
}

/// A JSON string in which nothing can steer a terminal.
fn string(text: &str) -> String {
    let escaped = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        _ if character.is_control() => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
