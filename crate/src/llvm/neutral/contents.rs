//! What an initializer holds, for labelling and recognising constants that have no telling name.

use foldhash::HashSet;

use super::symbol_item;
use crate::liveness::{Contents, Field, Leaf};
use crate::llvm::ir::{ConstantId, Form, Module, Shape};

/// Enough for the destructor, size, alignment and first methods of a Rust vtable.
const MOST_FIELDS: usize = 6;

pub fn start_of(module: &Module, value: ConstantId) -> Contents<'_> {
    let constants = &module.constants;
    let operands = constants.operands(value);
    let mut contents = Contents {
        text: None,
        is_whole: false,
        fields: operands
            .iter()
            .take(MOST_FIELDS)
            .map(|&operand| field(module, operand))
            .collect(),
    };
    // rustc wraps a string in a struct.
    let string = match operands {
        &[only] => &constants[only],
        _ => &constants[value],
    };
    if let Form::Text { preview, .. } = string.form {
        let preview = module.names.get(preview);
        contents.text = Some(preview);
        contents.is_whole = module.types[string.ty].shape == Shape::Array(preview.len() as u64);
    }
    contents
}

/// Each part counts only once, so that shared parts cannot make the list exponential.
pub fn leaves_of(module: &Module, value: ConstantId) -> Vec<Leaf> {
    let constants = &module.constants;
    let mut leaves = Vec::new();
    let mut pending = vec![value];
    let mut seen = HashSet::default();
    while let Some(part) = pending.pop() {
        leaves.push(match constants[part].form {
            Form::Global(symbol) => Leaf::Pointer(symbol_item(symbol)),
            Form::Text { digest, .. } | Form::Literal(digest) => Leaf::Data(digest),
            Form::Integer(value) => Leaf::Data(value as u64),
            _ => Leaf::Data(0),
        });
        for &operand in constants.operands(part) {
            if seen.insert(operand) {
                pending.push(operand);
            }
        }
    }
    leaves
}

fn field(module: &Module, value: ConstantId) -> Field {
    let constants = &module.constants;
    if matches!(constants[value].form, Form::Text { .. }) {
        return Field::Bytes;
    }
    match constants.as_global(constants.strip_pointer_casts(value)) {
        Some(symbol) => Field::Pointer(symbol_item(symbol)),
        None => Field::Other,
    }
}
