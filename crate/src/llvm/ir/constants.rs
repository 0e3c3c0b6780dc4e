//! Constants. As in LLVM, equal ones are one object, which decides what a sweep does to metadata.

use hashbrown::HashTable;

use super::{ConstantId, Name, Names, Opcode, Shape, SymbolId, TypeId, Types};
use crate::base::{Run, Table, digest};

/// How many bytes of a string are kept, to label it with.
const PREVIEW_LEN: usize = 48;

/// A constant without its type and operands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Global(SymbolId),
    /// `null`, `none`, `zeroinitializer`, and zero of any type.
    Zero,
    Undef,
    Poison,
    /// Sign-extended.
    Integer(i64),
    /// A float of up to 64 bits, by its bits. A wider number or an array of numbers, by a digest.
    Literal(u64),
    /// A `c"…"` string, with its first bytes.
    Text {
        digest: u64,
        preview: Name,
    },
    /// A struct, array or vector: one operand for each element.
    Aggregate,
    /// Operands: the base, then the indices.
    Gep {
        source: TypeId,
        inbounds: bool,
        inrange: bool,
    },
    /// Any other expression. `variant` tells apart its flags, predicate or indices.
    Expression {
        opcode: Opcode,
        variant: u32,
    },
    /// The first operand is the wrapped global. `block` tells a function's block addresses apart.
    Wrapped {
        wrapper: Wrapper,
        block: u32,
    },
}

/// A constant that names a global without being its plain address.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Wrapper {
    BlockAddress,
    DsoLocalEquivalent,
    NoCfi,
    PtrAuth,
}

#[derive(Debug, Clone, Copy)]
pub struct Constant {
    pub form: Form,
    pub ty: TypeId,
    operands: Run,
    pub holds_global: bool,
    pub holds_struct: bool,
}

impl Constant {
    /// Whether it can keep a symbol or a type.
    #[inline]
    pub fn matters(&self) -> bool {
        self.holds_global || self.holds_struct
    }

    pub fn is_compound(&self) -> bool {
        self.operands.start != self.operands.end
    }

    pub fn is_undefined(&self) -> bool {
        matches!(self.form, Form::Undef | Form::Poison)
    }
}

/// A constant's operands always have smaller ids than it has.
#[derive(Debug, Default)]
pub struct Constants {
    constants: Table<ConstantId, Constant>,
    operands: Vec<ConstantId>,
    index: HashTable<ConstantId>,
}

impl Constants {
    /// Interns a constant in its one canonical form. Readers fold expressions first.
    pub fn intern(&mut self, types: &Types, ty: TypeId, form: Form, operands: &[ConstantId]) -> ConstantId {
        let (form, operands) = self.canonical(types, ty, form, operands);
        let hash = digest((form, ty, operands));
        let is_same =
            |&id: &ConstantId| self[id].form == form && self[id].ty == ty && self.operands(id) == operands;
        if let Some(&id) = self.index.find(hash, is_same) {
            return id;
        }
        let is_global = matches!(form, Form::Global(_));
        let holds_global = is_global || operands.iter().any(|&operand| self[operand].holds_global);
        let holds_struct = types[ty].holds_struct
            || matches!(form, Form::Gep { source, .. } if types[source].holds_struct)
            || operands.iter().any(|&operand| self[operand].holds_struct);
        let operands = Run::append(&mut self.operands, operands);
        let id = self.constants.push(Constant {
            form,
            ty,
            operands,
            holds_global,
            holds_struct,
        });
        let Self {
            index,
            constants,
            operands,
        } = self;
        index.insert_unique(hash, id, |&id| {
            let constant = &constants[id];
            digest((constant.form, constant.ty, &operands[constant.operands.range()]))
        });
        id
    }

    fn canonical<'a>(
        &self,
        types: &Types,
        ty: TypeId,
        form: Form,
        operands: &'a [ConstantId],
    ) -> (Form, &'a [ConstantId]) {
        match form {
            Form::Integer(value) => {
                let unused_bits = match types[ty].shape {
                    Shape::Integer(bits @ 1..64) => 64 - bits,
                    _ => 0,
                };
                let value = (value << unused_bits) >> unused_bits;
                (
                    if value == 0 {
                        Form::Zero
                    } else {
                        Form::Integer(value)
                    },
                    &[],
                )
            }
            Form::Literal(0) => (Form::Zero, &[]),
            Form::Aggregate => {
                let is_all = |form: &Form| operands.iter().all(|&operand| self[operand].form == *form);
                let uniform = [Form::Zero, Form::Undef, Form::Poison].into_iter().find(is_all);
                uniform.map_or((form, operands), |form| (form, &[]))
            }
            _ => (form, operands),
        }
    }

    /// Interns an array of bytes.
    pub fn intern_text(&mut self, types: &Types, names: &mut Names, ty: TypeId, text: &[u8]) -> ConstantId {
        let form = if text.iter().all(|&byte| byte == 0) {
            Form::Zero
        } else {
            Form::Text {
                digest: digest(text),
                preview: names.intern(&text[..text.len().min(PREVIEW_LEN)]),
            }
        };
        self.intern(types, ty, form, &[])
    }

    /// Interns an array of numbers, given by their bits. LLVM too keeps it as data, without operands.
    pub fn intern_numbers(&mut self, types: &Types, ty: TypeId, numbers: &[u64]) -> ConstantId {
        let is_zero = numbers.iter().all(|&bits| bits == 0);
        self.intern(
            types,
            ty,
            if is_zero {
                Form::Zero
            } else {
                Form::Literal(digest(numbers))
            },
            &[],
        )
    }

    #[inline]
    pub fn operands(&self, id: ConstantId) -> &[ConstantId] {
        &self.operands[self.constants[id].operands.range()]
    }

    /// The value of an integer constant, sign-extended.
    pub fn signed(&self, types: &Types, id: ConstantId) -> Option<i64> {
        match (self[id].form, types[self[id].ty].shape) {
            (Form::Integer(value), _) => Some(value),
            (Form::Zero, Shape::Integer(_)) => Some(0),
            _ => None,
        }
    }

    /// The value of an integer constant, zero-extended.
    pub fn unsigned(&self, types: &Types, id: ConstantId) -> Option<u64> {
        let value = self.signed(types, id)? as u64;
        Some(match types[self[id].ty].shape {
            Shape::Integer(bits @ 1..64) => value & ((1 << bits) - 1),
            _ => value,
        })
    }

    pub fn as_global(&self, id: ConstantId) -> Option<SymbolId> {
        match self[id].form {
            Form::Global(symbol) => Some(symbol),
            _ => None,
        }
    }

    /// Looks through the casts and all-zero GEPs that leave an address as it is.
    pub fn strip_pointer_casts(&self, mut id: ConstantId) -> ConstantId {
        loop {
            id = match (self[id].form, self.operands(id)) {
                (
                    Form::Expression {
                        opcode: Opcode::BitCast | Opcode::AddrSpaceCast,
                        ..
                    },
                    &[operand],
                ) => operand,
                (Form::Gep { .. }, [base, indices @ ..]) if self.are_zero(indices) => *base,
                _ => return id,
            };
        }
    }

    pub fn are_zero(&self, ids: &[ConstantId]) -> bool {
        ids.iter().all(|&id| self[id].form == Form::Zero)
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (ConstantId, &Constant)> {
        self.constants.entries()
    }

    pub fn count(&self) -> usize {
        self.constants.len()
    }
}

impl std::ops::Index<ConstantId> for Constants {
    type Output = Constant;

    #[inline]
    fn index(&self, id: ConstantId) -> &Constant {
        &self.constants[id]
    }
}
