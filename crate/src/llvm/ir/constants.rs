//! Constants. As in LLVM, equal ones are one object, which decides what a sweep does to metadata.
//! See LLVM's Constants.cpp.

use hashbrown::HashTable;

use super::append_only::AppendOnly;
use super::{ConstantId, Name, Opcode, Shape, SymbolId, TypeId, Types};
use crate::base::{Id, Lock, Run, content_digest, digest, digest_of_numbers};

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

impl Form {
    /// Of an array of bytes.
    pub fn of_text(text: &[u8], intern_name: impl FnOnce(&[u8]) -> Name) -> Self {
        if text.iter().all(|&byte| byte == 0) {
            return Self::Zero;
        }
        Self::Text {
            digest: content_digest(text),
            preview: intern_name(&text[..text.len().min(PREVIEW_LEN)]),
        }
    }

    /// Of an array of numbers, given by their bits. Like LLVM's `ConstantDataArray`, it has no operands.
    pub fn of_numbers(numbers: &[u64]) -> Self {
        if numbers.iter().all(|&bits| bits == 0) {
            return Self::Zero;
        }
        Self::Literal(digest_of_numbers(numbers.iter().copied()))
    }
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
#[derive(Default)]
pub struct Constants {
    table: ConstantTable,
    index: Lock<HashTable<ConstantId>>,
}

#[derive(Default)]
struct ConstantTable {
    constants: AppendOnly<Constant>,
    operands: AppendOnly<ConstantId>,
}

/// What makes two constants equal.
#[derive(Clone, Copy, PartialEq, Hash)]
struct Key<'a> {
    form: Form,
    ty: TypeId,
    operands: &'a [ConstantId],
}

impl ConstantTable {
    #[inline]
    fn get(&self, id: ConstantId) -> &Constant {
        self.constants.get(id.index())
    }

    #[inline]
    fn key(&self, id: ConstantId) -> Key<'_> {
        let constant = self.get(id);
        Key {
            form: constant.form,
            ty: constant.ty,
            operands: self.operands.slice(constant.operands),
        }
    }

    /// Gives the spellings of one value one key, as `ConstantInt::get` and `ConstantArray::get` do.
    #[inline]
    fn canonical_key<'a>(
        &self,
        types: &Types,
        ty: TypeId,
        form: Form,
        operands: &'a [ConstantId],
    ) -> Key<'a> {
        let leaf = |form| Key {
            form,
            ty,
            operands: &[],
        };
        match form {
            Form::Integer(value) => match sign_extend(value, types[ty].shape) {
                0 => leaf(Form::Zero),
                value => leaf(Form::Integer(value)),
            },
            Form::Literal(0) => leaf(Form::Zero),
            Form::Aggregate if let Some(form) = self.uniform_form(operands) => leaf(form),
            _ => Key { form, ty, operands },
        }
    }

    /// The form of an aggregate whose elements are all zero, all `undef` or all `poison`.
    fn uniform_form(&self, elements: &[ConstantId]) -> Option<Form> {
        [Form::Zero, Form::Undef, Form::Poison]
            .into_iter()
            .find(|&form| elements.iter().all(|&element| self.get(element).form == form))
    }

    /// A constant whose operands have been stored in `operands`.
    #[inline]
    fn new_constant(&self, types: &Types, key: Key, operands: Run) -> Constant {
        let mut holds_global = matches!(key.form, Form::Global(_));
        let mut holds_struct = types[key.ty].holds_struct;
        if let Form::Gep { source, .. } = key.form {
            holds_struct |= types[source].holds_struct;
        }
        for &operand in key.operands {
            let operand = self.get(operand);
            holds_global |= operand.holds_global;
            holds_struct |= operand.holds_struct;
        }
        Constant {
            form: key.form,
            ty: key.ty,
            operands,
            holds_global,
            holds_struct,
        }
    }
}

fn sign_extend(value: i64, shape: Shape) -> i64 {
    let unused_bits = match shape {
        Shape::Integer(bits @ 1..64) => 64 - bits,
        _ => 0,
    };
    (value << unused_bits) >> unused_bits
}

impl Constants {
    /// Interns a constant in its one canonical form. Readers fold expressions first.
    pub fn intern(&self, types: &Types, ty: TypeId, form: Form, operands: &[ConstantId]) -> ConstantId {
        let table = &self.table;
        let key = table.canonical_key(types, ty, form, operands);
        let hash = digest(key);
        let mut index = self.index.lock();
        if let Some(&id) = index.find(hash, |&id| table.key(id) == key) {
            return id;
        }
        let operands = table.operands.append(key.operands);
        let constant = table.new_constant(types, key, operands);
        let id = ConstantId::new(table.constants.push(constant));
        index.insert_unique(hash, id, |&id| digest(table.key(id)));
        id
    }

    pub(super) fn intern_mut(
        &mut self,
        types: &Types,
        ty: TypeId,
        form: Form,
        operands: &[ConstantId],
    ) -> ConstantId {
        let table = &mut self.table;
        let key = table.canonical_key(types, ty, form, operands);
        let hash = digest(key);
        let index = self.index.get_mut();
        if let Some(&id) = index.find(hash, |&id| table.key(id) == key) {
            return id;
        }
        let operands = Run::append(table.operands.as_vec(), key.operands);
        let constant = table.new_constant(types, key, operands);
        let id = ConstantId::new(table.constants.push_mut(constant));
        index.insert_unique(hash, id, |&id| digest(table.key(id)));
        id
    }

    #[inline]
    pub fn operands(&self, id: ConstantId) -> &[ConstantId] {
        self.table.operands.slice(self[id].operands)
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

    pub fn entries(&self) -> impl Iterator<Item = (ConstantId, &Constant)> {
        (0..).map(ConstantId).zip(self.table.constants.iter())
    }

    pub fn count(&self) -> usize {
        self.table.constants.len()
    }
}

impl std::ops::Index<ConstantId> for Constants {
    type Output = Constant;

    #[inline]
    fn index(&self, id: ConstantId) -> &Constant {
        self.table.get(id)
    }
}
