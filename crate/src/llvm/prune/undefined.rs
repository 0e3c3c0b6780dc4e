//! Definitions for the types that a compiler's printer lost, so that the pruned module assembles.

use foldhash::{HashMap, HashSet};

use crate::base::Span;
use crate::base::edit::{Edit, line_start};
use crate::llvm::ir::{Form, Module, StructBody, StructId};
use crate::llvm::text::trace::{Entity, Piece};

/// A constant of the type shows its fields. Without one, any body serves what is left to mention it.
pub fn definitions(graph: &Module, trace: &[(Span, Piece)], needed: &HashSet<Entity>) -> Vec<Edit> {
    let is_missing = |id: StructId| {
        graph.types.structs[id].body == StructBody::Undefined && needed.contains(&Entity::Struct(id))
    };
    let missing: Vec<StructId> = graph.types.structs.ids().filter(|&id| is_missing(id)).collect();
    if missing.is_empty() {
        return Vec::new();
    }
    let mut bodies = HashMap::<StructId, String>::default();
    for (index, &(span, piece)) in trace.iter().enumerate() {
        let Piece::Constant {
            constant,
            value_start,
        } = piece
        else {
            continue;
        };
        let constant = &graph.constants[constant];
        let brackets = match graph.sources[0].bytes[value_start as usize] {
            _ if matches!(constant.form, Form::Expression { .. }) => continue,
            b'{' => ("{", "}"),
            b'<' => ("<{", "}>"),
            _ => continue,
        };
        if let Some(id) = graph.types.as_struct(constant.ty).filter(|&id| is_missing(id)) {
            let fields = || field_types(graph, span, &trace[index + 1..]).join(", ");
            bodies
                .entry(id)
                .or_insert_with(|| format!("{} {} {}", brackets.0, fields(), brackets.1));
        }
    }
    let define = |id: &StructId| {
        format!(
            "{} = type {}\n",
            graph.struct_name(*id),
            bodies.get(id).map_or("{}", String::as_str)
        )
    };
    // A struct must be defined before a constant spells it out, and after the target's properties.
    let start = trace.first().map_or(0, |(span, _)| span.range().start);
    let start = line_start(&graph.sources[0].bytes, start);
    vec![Edit::new(
        start..start,
        missing.iter().map(define).collect::<String>(),
    )]
}

/// As the text spells them out, since an aggregate of zeros has no operands in the graph.
fn field_types(graph: &Module, aggregate: Span, following: &[(Span, Piece)]) -> Vec<String> {
    let mut done = aggregate.start;
    let inside = following
        .iter()
        .take_while(|(span, _)| span.start < aggregate.end);
    let field = |&(span, piece): &(Span, Piece)| match piece {
        Piece::Constant { constant, .. } if span.start >= done => {
            done = span.end;
            Some(graph.type_name(graph.constants[constant].ty))
        }
        _ => None,
    };
    inside.filter_map(field).collect()
}
