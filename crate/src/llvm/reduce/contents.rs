//! A constant whose name the compiler made up is called after its contents: a string by its text, a Rust vtable
//! by its methods, other data by its type. A skeleton keeps enough of those for it to be called the same.

use super::initializers::{DEEPEST, Mention, global_in_field};
use super::skeleton::{LAST_INDEX, Skeleton, Typed};
use crate::base::quote;
use crate::liveness::{Item, ItemFlags, ItemKind, Name};
use crate::llvm::edges::{Hop, Part, Parts, Subject};
use crate::llvm::ir::{ConstantId, Form, Label, Module, RefKind, Shape, SymbolId, SymbolKind};

/// A Rust vtable is called after the functions in this many of its first fields.
const TELLING_FIELDS: usize = 6;

/// The longest type that is copied, in bytes of text.
const LONGEST_TYPE: usize = 1 << 14;

/// The initializer of a variable that is called after it.
fn telling_initializer(module: &Module, id: SymbolId) -> Option<ConstantId> {
    let symbol = &module.symbols[id];
    let item = Item {
        name: match symbol.label {
            Label::Named(name) => Name::Text(module.names.get(name)),
            Label::Numbered(number) => Name::Number(number),
        },
        kind: ItemKind::Variable,
        span: symbol.span,
        flags: ItemFlags::empty(),
    };
    if symbol.kind != SymbolKind::Variable || !item.has_generated_name() {
        return None;
    }
    symbol.value
}

/// The symbols that a variable is called after: the functions of a vtable, or the string that it starts with.
pub fn labelling_symbols(module: &Module, id: SymbolId) -> Vec<SymbolId> {
    let Some(initializer) = telling_initializer(module, id) else {
        return Vec::new();
    };
    let fields = module.constants.operands(initializer);
    // rustc writes a vtable's size and alignment as bytes, in its first or second field.
    let is_text = |&field: &ConstantId| matches!(module.constants[field].form, Form::Text { .. });
    let may_be_vtable = fields.iter().take(2).any(is_text);

    let mut symbols = Vec::new();
    for index in 0..TELLING_FIELDS {
        let Some(target) = global_in_field(module, initializer, index) else {
            continue;
        };
        let is_method = may_be_vtable && module.symbols[target].kind == SymbolKind::Function;
        let is_string = index == 0
            && module.symbols[target]
                .value
                .is_some_and(|value| is_string(module, value));
        if is_method || is_string {
            symbols.push(target);
        }
    }
    symbols
}

/// Whether it is text, which rustc may have wrapped in a struct.
fn is_string(module: &Module, mut value: ConstantId) -> bool {
    if let &[only] = module.constants.operands(value) {
        value = only;
    }
    matches!(module.constants[value].form, Form::Text { .. })
}

impl Skeleton<'_> {
    /// A copy of the initializer, with `null` for each pointer that is not in the slice.
    /// `None` if the variable is called by its name, or if its initializer cannot be copied.
    pub fn contents(&self, id: SymbolId, mention: Mention) -> Option<Typed> {
        let initializer = telling_initializer(self.module, id)?;
        // The offsets of virtual calls count on an initializer of nothing but pointers.
        if self.module.constants[initializer].holds_struct || self.outcome.edges.vtables.is_safe(id) {
            return None;
        }
        let mut copier = Copier {
            module: self.module,
            mention,
            may_shorten: is_string(self.module, initializer),
            unplaced: self.held_as(id, RefKind::Initializer),
            budget: LAST_INDEX,
        };
        let copy = copier.copy(initializer, 0)?;
        if copier.unplaced.is_empty() {
            Some(copy)
        } else {
            None
        }
    }
}

struct Copier<'a> {
    module: &'a Module,
    mention: Mention<'a>,
    /// Whether the initializer is one string, so that its type does not matter to what it is called.
    may_shorten: bool,
    /// The references that the copy is still to get.
    unplaced: Vec<Hop>,
    /// How many more constants may be copied.
    budget: u32,
}

impl Copier<'_> {
    fn copy(&mut self, id: ConstantId, depth: usize) -> Option<Typed> {
        self.budget = self.budget.checked_sub(1)?;
        let module = self.module;
        let constant = &module.constants[id];
        let ty = module.type_name(constant.ty);
        if depth > DEEPEST || ty.len() > LONGEST_TYPE {
            return None;
        }
        match (constant.form, module.types[constant.ty].shape) {
            (Form::Aggregate, shape) => self.copy_aggregate(id, shape, depth),
            (Form::Text { preview, .. }, Shape::Array(length)) => {
                Some(self.copy_text(module.names.get(preview), length))
            }
            (Form::Integer(value), _) => Some(Typed::new(ty, value.to_string())),
            (Form::Undef, _) => Some(Typed::new(ty, "undef")),
            (_, Shape::Pointer(0)) => {
                let pointee = module.types.children(constant.ty).first();
                let pointee = pointee
                    .map(|&pointee| module.type_name(pointee))
                    .unwrap_or_default();
                match self.take_hop(id) {
                    Some(hop) => Some(Typed::new(ty, (self.mention)(hop, &pointee))),
                    None => Some(Typed::new(ty, "null")),
                }
            }
            _ => Some(Typed::zero(ty)),
        }
    }

    fn copy_aggregate(&mut self, id: ConstantId, shape: Shape, depth: usize) -> Option<Typed> {
        let mut elements = Vec::new();
        for &operand in self.module.constants.operands(id) {
            elements.push(self.copy(operand, depth + 1)?);
        }
        match shape {
            Shape::Array(_) => Some(Typed::array(&elements.first()?.ty, &elements)),
            Shape::Struct { packed: false } => Some(Typed::literal_struct(&elements)),
            Shape::Struct { packed: true } => {
                let Typed { ty, value } = Typed::literal_struct(&elements);
                Some(Typed::new(format!("<{ty}>"), format!("<{value}>")))
            }
            _ => None,
        }
    }

    /// The module keeps only the start of a long string.
    fn copy_text(&self, start: &[u8], length: u64) -> Typed {
        let text = if start.len() as u64 == length {
            start.to_vec()
        } else if self.may_shorten && is_prose(start) {
            [start, b"..."].concat()
        } else {
            return Typed::zero(format!("[{length} x i8]"));
        };
        Typed::new(format!("[{} x i8]", text.len()), format!("c{}", quote(&text)))
    }

    /// The reference of the slice that a pointer holds, unless an earlier pointer held it too.
    fn take_hop(&mut self, pointer: ConstantId) -> Option<Hop> {
        if self.unplaced.is_empty() || !self.module.constants[pointer].holds_global {
            return None;
        }
        let constants = &self.module.constants;
        let target = match constants.as_global(constants.strip_pointer_casts(pointer)) {
            Some(symbol) => symbol,
            None => Parts::new(self.module)
                .start(Part::Constant(pointer))
                .find_map(Subject::symbol)?,
        };
        let index = self.unplaced.iter().position(|hop| hop.to == target.into())?;
        Some(self.unplaced.remove(index))
    }
}

/// Whether bytes are quoted when they are shown. A table of numbers is shown by its type.
fn is_prose(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let is_unreadable =
        |c: &char| *c == char::REPLACEMENT_CHARACTER || (c.is_control() && !c.is_whitespace());
    text.chars().filter(is_unreadable).count() * 4 <= text.len()
}
