//! Types as IR text. See `TypePrinting` in LLVM's AsmWriter.cpp.

use super::{Module, PRIMITIVES, Shape, TypeId};
use crate::base::quote;

/// Shared parts can make a type's text exponentially long, so it is cut here.
const LONGEST: usize = 1 << 16;

enum Part {
    Type(TypeId),
    Text(String),
}

/// The text of one type, with its children still to be spelled.
#[derive(Default)]
struct Parts(Vec<Part>);

impl Parts {
    fn text(mut self, text: impl Into<String>) -> Self {
        self.0.push(Part::Text(text.into()));
        self
    }

    /// With commas between them.
    fn types(mut self, types: &[TypeId]) -> Self {
        for (index, &ty) in types.iter().enumerate() {
            if index > 0 {
                self = self.text(", ");
            }
            self.0.push(Part::Type(ty));
        }
        self
    }
}

impl Module {
    /// As LLVM prints it.
    pub fn type_name(&self, ty: TypeId) -> String {
        let mut name = String::new();
        let mut pending = vec![Part::Type(ty)];
        while let Some(part) = pending.pop() {
            if name.len() > LONGEST {
                return name + "…";
            }
            match part {
                Part::Text(text) => name.push_str(&text),
                Part::Type(ty) => pending.extend(self.parts_of(ty).0.into_iter().rev()),
            }
        }
        name
    }

    fn parts_of(&self, ty: TypeId) -> Parts {
        let children = self.types.children(ty);
        let parts = Parts::default();
        match self.types[ty].shape {
            Shape::Primitive(primitive) => parts.text(PRIMITIVES[primitive as usize].0),
            Shape::Integer(bits) => parts.text(format!("i{bits}")),
            Shape::Identified(id) => parts.text(self.struct_name(id)),
            Shape::Pointer(space) if children.is_empty() => parts.text("ptr").text(address_space(space)),
            Shape::Pointer(space) => parts.types(children).text(address_space(space)).text("*"),
            Shape::Array(len) => parts.text(format!("[{len} x ")).types(children).text("]"),
            Shape::Vector { len, scalable } => {
                let scale = if scalable { "vscale x " } else { "" };
                parts.text(format!("<{scale}{len} x ")).types(children).text(">")
            }
            Shape::Struct { packed: false } if children.is_empty() => parts.text("{}"),
            Shape::Struct { packed: true } if children.is_empty() => parts.text("<{}>"),
            Shape::Struct { packed: false } => parts.text("{ ").types(children).text(" }"),
            Shape::Struct { packed: true } => parts.text("<{ ").types(children).text(" }>"),
            Shape::Target { name, integers } => {
                let mut parts = parts.text("target(").text(quote(self.names.get(name)));
                if !children.is_empty() {
                    parts = parts.text(", ").types(children);
                }
                for integer in self.names.integers(integers) {
                    parts = parts.text(format!(", {integer}"));
                }
                parts.text(")")
            }
            Shape::Function { variadic } => {
                let (result, parameters) = children.split_at(children.len().min(1));
                let end = match (variadic, parameters) {
                    (false, _) => ")",
                    (true, []) => "...)",
                    (true, _) => ", ...)",
                };
                parts.types(result).text(" (").types(parameters).text(end)
            }
        }
    }
}

fn address_space(space: u32) -> String {
    match space {
        0 => String::new(),
        _ => format!(" addrspace({space})"),
    }
}
