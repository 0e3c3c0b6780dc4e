//! A slice as JSON: its Decls in their order, each with only the values that lead on.

use std::collections::{BTreeMap, BTreeSet};

use super::slice::Slice;
use crate::liveness::Role;
use crate::zig::collection::{field_of, reference_of};
use crate::zig::read::keys_of;
use crate::zig::tags::Payload;
use crate::zig::tree::{DeclId, Slot, Tree, TypeId, ValueId};

/// A value that leads nowhere.
const LEAF: &str = "0";

/// The type of a field that leads nowhere.
const LEAF_TYPE: &str = "void";

pub fn document(tree: &Tree, slice: &Slice) -> String {
    let list =
        |key: &str, entries: Vec<String>| format!("  \"{key}\": [\n    {}\n  ]", entries.join(",\n    "));
    let mut lists = Vec::new();
    if !slice.types.is_empty() {
        lists.push(list(
            "types",
            slice.types.iter().map(|&id| ty(tree, slice, id)).collect(),
        ));
    }
    lists.push(list(
        "decls",
        slice.decls.iter().map(|&id| decl(tree, slice, id)).collect(),
    ));
    format!("{{\n{}\n}}\n", lists.join(",\n"))
}

fn ty(tree: &Tree, slice: &Slice, id: TypeId) -> String {
    let edges = slice.edges_from(tree.type_item(id));
    let mut types_by_field: Vec<Vec<&str>> = Vec::new();
    for &edge in edges {
        let field = field_of(edge).unwrap_or_default() as usize;
        if types_by_field.len() <= field {
            types_by_field.resize(field + 1, Vec::new());
        }
        types_by_field[field].push(tree.name(edge.to));
    }
    let expression = |types: &Vec<&str>| {
        if types.is_empty() {
            string(LEAF_TYPE)
        } else {
            string(&types.join(", "))
        }
    };
    let fields: Vec<String> = types_by_field.iter().map(expression).collect();
    let mut object = Object::default();
    object.add("name", string(&tree.types[id].name));
    object.add("fields", array(&fields));
    object.finish()
}

fn decl(tree: &Tree, slice: &Slice, id: DeclId) -> String {
    let decl = &tree.decls[id];
    let edges = slice.edges_from(id.item());
    let mut object = Object::default();
    object.add("name", string(&decl.name));
    if decl.is_root {
        object.add("root", "true");
    }
    if decl.is_anonymous {
        object.add("anonymous", "true");
    }
    let type_uses = edges.iter().filter(|edge| edge.role == Role::TypeUse);
    let types: Vec<&str> = type_uses.map(|edge| tree.name(edge.to)).collect();
    if !types.is_empty() {
        object.add("ty", string(&types.join(", ")));
    }

    let mut kept = BTreeSet::new();
    for reference in edges.iter().copied().filter_map(reference_of) {
        kept.extend(tree.ancestry(tree.references[reference].value));
    }
    // Children come after their parent, so going backwards finishes them first.
    let mut written: BTreeMap<Option<ValueId>, Vec<Child>> = BTreeMap::new();
    for &id in kept.iter().rev() {
        let children = written.remove(&Some(id)).unwrap_or_default();
        let child = Child {
            slot: tree.values[id].slot,
            text: value(tree, id, children),
        };
        written
            .entry(tree.values[id].parent)
            .or_default()
            .insert(0, child);
    }
    let outermost = written.remove(&None).unwrap_or_default();
    add_children(&mut object, tree, outermost, "body");
    object.finish()
}

/// A value that has been written, and its place in its parent.
struct Child {
    slot: Slot,
    text: String,
}

fn value(tree: &Tree, id: ValueId, children: Vec<Child>) -> String {
    let value = &tree.values[id];
    let mut object = Object::default();
    object.add("tag", string(tree.tag(id)));
    if let Some(decl) = value.decl {
        object.add("decl", string(&tree.decls[decl].name));
    }
    let list_key = if value.payload == Payload::Fields {
        "fields"
    } else {
        "elems"
    };
    add_children(&mut object, tree, children, list_key);
    for key in keys_of(value.payload) {
        if key.is_required && !object.has(key.name) {
            object.add(key.name, LEAF);
        }
    }
    object.finish()
}

/// Children that have an index or a field's name go together, under `list_key`.
fn add_children(object: &mut Object, tree: &Tree, children: Vec<Child>, list_key: &str) {
    let mut elements = Vec::new();
    let mut fields = Object::default();
    for Child { slot, text } in children {
        match slot {
            Slot::Key(key) => object.add(key, text),
            Slot::Field(name) => fields.add(&tree.names[name], text),
            Slot::Index(index) | Slot::Body(index) => {
                while elements.len() < index as usize {
                    elements.push(LEAF.to_owned());
                }
                elements.push(text);
            }
        }
    }
    if !elements.is_empty() {
        object.add(list_key, array(&elements));
    }
    if !fields.members.is_empty() {
        object.add(list_key, fields.finish());
    }
}

/// A JSON object on one line, with its keys in the order in which they were added.
#[derive(Default)]
struct Object {
    members: Vec<(String, String)>,
}

impl Object {
    fn add(&mut self, key: &str, json: impl Into<String>) {
        self.members.push((key.to_owned(), json.into()));
    }

    fn has(&self, wanted: &str) -> bool {
        self.members.iter().any(|(key, _)| key == wanted)
    }

    fn finish(self) -> String {
        let members: Vec<String> = self
            .members
            .iter()
            .map(|(key, json)| format!("{}: {json}", string(key)))
            .collect();
        format!("{{ {} }}", members.join(", "))
    }
}

fn array(elements: &[String]) -> String {
    format!("[{}]", elements.join(", "))
}

/// A JSON string in which nothing can steer a terminal. `serde_json` leaves U+007F to U+009F as they are.
fn string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        if character.is_control() {
            quoted.push_str(&format!("\\u{:04x}", u32::from(character)));
            continue;
        }
        if matches!(character, '"' | '\\') {
            quoted.push('\\');
        }
        quoted.push(character);
    }
    quoted.push('"');
    quoted
}
