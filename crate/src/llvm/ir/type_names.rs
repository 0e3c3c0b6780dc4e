//! Types as IR text.

use super::{Module, PRIMITIVES, Shape, TypeId};
use crate::base::quote;

/// Shared parts can make a type's text exponentially long, so it is cut here.
const LONGEST: usize = 1 << 16;

enum Part {
    Type(TypeId),
    Text(String),
}

impl Module {
    /// As LLVM prints it, but for the integer parameters of a target extension type.
    pub fn type_name(&self, ty: TypeId) -> String {
        let mut name = String::new();
        let mut pending = vec![Part::Type(ty)];
        while let Some(part) = pending.pop() {
            match part {
                _ if name.len() > LONGEST => return name + "…",
                Part::Text(text) => name.push_str(&text),
                Part::Type(ty) => pending.extend(self.parts_of(ty).into_iter().rev()),
            }
        }
        name
    }

    fn parts_of(&self, ty: TypeId) -> Vec<Part> {
        let children = self.types.children(ty);
        let in_space = |space| {
            if space == 0 {
                String::new()
            } else {
                format!(" addrspace({space})")
            }
        };
        match self.types[ty].shape {
            Shape::Primitive(primitive) => enclosed(PRIMITIVES[primitive as usize].0, &[], ""),
            Shape::Integer(bits) => enclosed(&format!("i{bits}"), &[], ""),
            Shape::Identified(id) => enclosed(&self.struct_name(id), &[], ""),
            Shape::Pointer(space) if children.is_empty() => enclosed("ptr", &[], &in_space(space)),
            Shape::Pointer(space) => enclosed("", children, &(in_space(space) + "*")),
            Shape::Array(len) => enclosed(&format!("[{len} x "), children, "]"),
            Shape::Vector { len, scalable: false } => enclosed(&format!("<{len} x "), children, ">"),
            Shape::Vector { len, scalable: true } => enclosed(&format!("<vscale x {len} x "), children, ">"),
            Shape::Struct { packed } if children.is_empty() => {
                enclosed(if packed { "<{}>" } else { "{}" }, &[], "")
            }
            Shape::Struct { packed: false } => enclosed("{ ", children, " }"),
            Shape::Struct { packed: true } => enclosed("<{ ", children, " }>"),
            Shape::Target { name, .. } => {
                let separator = if children.is_empty() { "" } else { ", " };
                enclosed(
                    &format!("target({}{separator}", quote(self.names.get(name))),
                    children,
                    ")",
                )
            }
            Shape::Function { variadic } => {
                let (result, parameters) = children.split_at(children.len().min(1));
                let end = match (variadic, parameters) {
                    (false, _) => ")",
                    (true, []) => "...)",
                    (true, _) => ", ...)",
                };
                enclosed("", result, " ")
                    .into_iter()
                    .chain(enclosed("(", parameters, end))
                    .collect()
            }
        }
    }
}

fn enclosed(open: &str, types: &[TypeId], close: &str) -> Vec<Part> {
    let listed = types
        .iter()
        .flat_map(|&ty| [Part::Text(", ".to_owned()), Part::Type(ty)])
        .skip(1);
    [Part::Text(open.to_owned())]
        .into_iter()
        .chain(listed)
        .chain([Part::Text(close.to_owned())])
        .collect()
}
