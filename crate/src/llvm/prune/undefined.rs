//! Definitions for the types that a compiler's printer lost, so that the pruned module assembles.

use std::fmt::Write as _;

use foldhash::{HashMap, HashSet};

use super::pieces::{Pieces, outermost, split_off_first};
use crate::base::edit::{Edit, line_start};
use crate::llvm::ir::{Form, Module, StructBody, StructId};
use crate::llvm::text::trace::{Entity, Piece};

/// The types that the pruned module needs and the input does not define.
fn missing_types(module: &Module, needed: &HashSet<Entity>) -> Vec<StructId> {
    let structs = &module.types.structs;
    let is_missing =
        |&id: &StructId| structs[id].body == StructBody::Undefined && needed.contains(&Entity::Struct(id));
    structs.ids().filter(is_missing).collect()
}

/// A constant of the type shows its fields. Without one, any body serves what is left to mention it.
pub fn define_types(module: &Module, trace: &Pieces, needed: &HashSet<Entity>) -> Vec<Edit> {
    let missing = missing_types(module, needed);
    if missing.is_empty() {
        return Vec::new();
    }
    let bodies = bodies_from_constants(module, trace);
    let mut definitions = String::new();
    for id in missing {
        let body = bodies.get(&id).map_or("{}", String::as_str);
        _ = writeln!(definitions, "{} = type {body}", module.struct_name(id));
    }
    // A struct must be defined before a constant spells it out, and after the target's properties.
    let first_definition = trace.first().map_or(0, |(span, _)| span.range().start);
    let start = line_start(&module.sources[0].bytes, first_definition);
    vec![Edit::new(start..start, definitions)]
}

/// For each undefined struct, the body that its first constant shows.
fn bodies_from_constants(module: &Module, trace: &Pieces) -> HashMap<StructId, String> {
    let mut bodies = HashMap::default();
    for (index, &(_, piece)) in trace.iter().enumerate() {
        let Piece::Constant {
            constant,
            value_start,
        } = piece
        else {
            continue;
        };
        let constant = &module.constants[constant];
        let Some(id) = module.types.as_struct(constant.ty) else {
            continue;
        };
        let is_undefined = module.types.structs[id].body == StructBody::Undefined;
        if !is_undefined || bodies.contains_key(&id) || matches!(constant.form, Form::Expression { .. }) {
            continue;
        }
        let (open, close) = match module.sources[0].bytes[value_start as usize] {
            b'{' => ("{", "}"),
            b'<' => ("<{", "}>"),
            _ => continue,
        };
        let (aggregate, _) = split_off_first(&trace[index..]);
        let fields = field_types(module, &aggregate[1..]).join(", ");
        bodies.insert(id, format!("{open} {fields} {close}"));
    }
    bodies
}

/// The types are taken from the text, since the module keeps no operands for an aggregate of zeros.
fn field_types(module: &Module, inside: &Pieces) -> Vec<String> {
    let mut types = Vec::new();
    for field in outermost(inside) {
        if let (_, Piece::Constant { constant, .. }) = field[0] {
            types.push(module.type_name(module.constants[constant].ty));
        }
    }
    types
}
