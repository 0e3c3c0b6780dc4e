//! Constant folding, as LLVM's readers do it. It matters where it erases a reference or a type, and
//! where it makes two spellings one constant.
//!
//! Mirrors ConstantFold.cpp in llvm/lib/IR. Each function here names its counterpart.

use crate::base::limits::MAX_NESTING;
use crate::llvm::ir::{ConstantId, Flags, Form, Linkage, Module, Opcode, Shape, Symbol, SymbolKind, TypeId};

/// The most elements that an aggregate such as `zeroinitializer` is spelled out to.
const MAX_ELEMENTS: u64 = 1024;

/// The `variant` of an `icmp` expression. Other predicates are not folded.
#[derive(Clone, Copy)]
pub enum Predicate {
    Equal = 32,
    NotEqual = 33,
    UnsignedGreater = 34,
}

/// What a GEP or another expression folds to. With `None`, the reader interns it as it is written.
pub fn fold(module: &Module, ty: TypeId, form: Form, operands: &[ConstantId]) -> Option<ConstantId> {
    let folder = Folder { module, ty };
    match (form, operands) {
        (Form::Gep { inrange, .. }, &[base, ref indices @ ..]) => folder.gep(base, indices, inrange),
        (Form::Expression { opcode, variant }, _) => folder.expression(opcode, variant, operands),
        _ => None,
    }
}

/// Whether no other global can turn out to be at the same address, provided that it takes up space.
/// See `areGlobalsPotentiallyEqual`.
pub fn has_own_address(symbol: &Symbol) -> bool {
    let replaceable = [
        Linkage::ExternWeak,
        Linkage::Weak,
        Linkage::LinkOnce,
        Linkage::Common,
    ];
    symbol.kind != SymbolKind::Alias
        && !replaceable.contains(&symbol.linkage)
        && !symbol.flags.contains(Flags::UNNAMED_ADDR)
}

/// Builds constants of the expression's own type.
struct Folder<'a> {
    module: &'a Module,
    ty: TypeId,
}

impl Folder<'_> {
    fn expression(&self, opcode: Opcode, variant: u32, operands: &[ConstantId]) -> Option<ConstantId> {
        match (opcode, operands) {
            (_, &[operand]) if opcode.is_cast() => self.cast(opcode, operand),
            (_, &[left, right]) if opcode.is_binary() => self.binary(opcode, left, right),
            (Opcode::ICmp, &[left, right]) => self.compare(variant, left, right),
            (Opcode::Select, &[condition, then, otherwise]) => self.select(condition, then, otherwise),
            (Opcode::ExtractElement, &[vector, index]) => self.extract(vector, &[index]),
            (Opcode::ExtractValue, &[aggregate, ref indices @ ..]) => self.extract(aggregate, indices),
            (Opcode::InsertElement | Opcode::InsertValue, &[aggregate, element, index]) => {
                self.insert(aggregate, element, index)
            }
            (Opcode::ShuffleVector, &[left, right, mask]) => self.shuffle(left, right, mask),
            _ => None,
        }
    }

    /// `ConstantFoldGetElementPtr`.
    fn gep(&self, base: ConstantId, indices: &[ConstantId], inrange: bool) -> Option<ConstantId> {
        let constants = &self.module.constants;
        if constants[base].is_undefined() {
            return Some(self.make(self.form(base), &[]));
        }
        let adds_nothing =
            |&index: &ConstantId| self.form(index) == Form::Zero || constants[index].is_undefined();
        if !indices.iter().all(adds_nothing) {
            return None;
        }
        if self.form(base) == Form::Zero {
            return Some(self.make(Form::Zero, &[]));
        }
        if inrange && !indices.is_empty() {
            return None;
        }
        // With typed pointers, stepping into the first field changes the type, and the GEP stays.
        let base_type = constants[base].ty;
        if base_type == self.ty {
            return Some(base);
        }
        // With vectors for indices, the result is the base in every element.
        match self.module.types[self.ty].shape {
            Shape::Vector { len, scalable: false }
                if u64::from(len) <= MAX_ELEMENTS
                    && self.module.types.element(self.ty, 0) == Some(base_type) =>
            {
                Some(self.make(Form::Aggregate, &vec![base; len as usize]))
            }
            _ => None,
        }
    }

    /// `ConstantFoldCastInstruction`.
    fn cast(&self, opcode: Opcode, operand: ConstantId) -> Option<ConstantId> {
        use Opcode::{AddrSpaceCast, BitCast, PtrToInt, SExt, Trunc, ZExt};
        let (opcode, operand) = self.merge_casts(opcode, operand);
        if matches!(opcode, BitCast | PtrToInt)
            && let Some(base) = self.base_of_zero_gep(operand)
        {
            return self.cast(opcode, base);
        }
        let form = match (opcode, self.form(operand)) {
            (BitCast, _) if self.module.constants[operand].ty == self.ty => return Some(operand),
            (ZExt | SExt, Form::Undef) => Form::Zero,
            (_, form @ (Form::Undef | Form::Poison)) => form,
            (_, Form::Zero) if opcode != AddrSpaceCast => Form::Zero,
            (Trunc | SExt, form @ Form::Integer(_)) => form,
            (ZExt, Form::Integer(_)) => Form::Integer(i64::try_from(self.unsigned(operand)?).ok()?),
            (BitCast, _) if let Some(gep) = self.address_of_first_element(operand) => return Some(gep),
            _ => return Some(self.make(Form::Expression { opcode, variant: 0 }, &[operand])),
        };
        Some(self.make(form, &[]))
    }

    /// A cast of a cast becomes one, and the type between them goes. See `foldConstantCastPair`.
    fn merge_casts(&self, mut opcode: Opcode, mut operand: ConstantId) -> (Opcode, ConstantId) {
        use Opcode::{AddrSpaceCast, BitCast, IntToPtr, PtrToInt};
        let constants = &self.module.constants;
        while let Form::Expression { opcode: inner, .. } = self.form(operand)
            && let &[source] = constants.operands(operand)
        {
            opcode = match (inner, opcode) {
                (BitCast, BitCast) => BitCast,
                (BitCast, PtrToInt | AddrSpaceCast) if self.is_pointer(constants[source].ty) => opcode,
                (IntToPtr | AddrSpaceCast, BitCast) if self.is_pointer(self.ty) => inner,
                _ => break,
            };
            operand = source;
        }
        (opcode, operand)
    }

    /// The base of a GEP that changes only the type of a pointer.
    fn base_of_zero_gep(&self, gep: ConstantId) -> Option<ConstantId> {
        let constants = &self.module.constants;
        let Form::Gep { inrange: false, .. } = self.form(gep) else {
            return None;
        };
        let (&base, indices) = constants.operands(gep).split_first()?;
        let is_base_a_gep = matches!(self.form(base), Form::Gep { .. });
        if is_base_a_gep || !constants.are_zero(indices) || !self.is_pointer(constants[gep].ty) {
            return None;
        }
        Some(base)
    }

    /// With typed pointers, a cast to the type of a first field or element becomes a GEP. See `FoldBitCast`.
    fn address_of_first_element(&self, pointer: ConstantId) -> Option<ConstantId> {
        let types = &self.module.types;
        let source = self.pointee(self.module.constants[pointer].ty)?;
        let wanted = self.pointee(self.ty)?;
        let first_elements = std::iter::successors(Some(source), |&ty| types.element(ty, 0));
        let depth = first_elements.take(MAX_NESTING).position(|ty| ty == wanted)?;

        let index_type = types.intern(Shape::Integer(32), &[]);
        let zero = self.make_of_type(index_type, Form::Zero);
        // One index steps over the pointer, and one into each level.
        let mut operands = vec![pointer, zero];
        operands.extend(std::iter::repeat_n(zero, depth));
        let gep = Form::Gep {
            source,
            inbounds: true,
            inrange: false,
        };
        Some(self.make(gep, &operands))
    }

    /// `ConstantFoldBinaryInstruction`.
    fn binary(&self, opcode: Opcode, mut left: ConstantId, mut right: ConstantId) -> Option<ConstantId> {
        use Opcode::{AShr, Add, And, LShr, Mul, Or, SDiv, SRem, Shl, Sub, UDiv, URem, Xor};
        let forms = [self.form(left), self.form(right)];
        if forms.contains(&Form::Poison) {
            return Some(self.make(Form::Poison, &[]));
        }
        if forms.contains(&Form::Undef) {
            let form = match opcode {
                And | Mul => Form::Zero,
                Or => Form::Integer(-1),
                _ => Form::Undef,
            };
            return Some(self.make(form, &[]));
        }
        let commutes = matches!(opcode, Add | Mul | And | Or | Xor);
        if commutes && self.signed(left).is_some() {
            std::mem::swap(&mut left, &mut right);
        }
        let value = match (opcode, self.signed(left), self.signed(right)?) {
            (Add | Sub | Or | Xor | Shl | LShr | AShr, _, 0) | (Mul | UDiv | SDiv, _, 1) | (And, _, -1) => {
                return Some(left);
            }
            (UDiv | SDiv | URem | SRem, _, 0) => return Some(self.make(Form::Poison, &[])),
            (Mul | And, _, 0) | (URem | SRem, _, 1) => 0,
            (Or, _, -1) => -1,
            (And, None, mask) if (0..self.alignment_of_address(left)).contains(&mask) => 0,
            (Add, Some(left), right) => left.checked_add(right)?,
            (Sub, Some(left), right) => left.checked_sub(right)?,
            (Mul, Some(left), right) => left.checked_mul(right)?,
            (And, Some(left), right) => left & right,
            (Or, Some(left), right) => left | right,
            (Xor, Some(left), right) => left ^ right,
            _ => return None,
        };
        Some(self.make(Form::Integer(value), &[]))
    }

    /// The alignment of the variable in `ptrtoint @variable`, else 1.
    fn alignment_of_address(&self, integer: ConstantId) -> i64 {
        let Form::Expression {
            opcode: Opcode::PtrToInt,
            ..
        } = self.form(integer)
        else {
            return 1;
        };
        let &[address] = self.module.constants.operands(integer) else {
            return 1;
        };
        match self.global(address) {
            Some(symbol) if symbol.kind == SymbolKind::Variable => symbol.align.max(1).into(),
            _ => 1,
        }
    }

    /// `ConstantFoldCompareInstruction` and `evaluateICmpRelation`.
    fn compare(&self, predicate: u32, left: ConstantId, right: ConstantId) -> Option<ConstantId> {
        const EQUAL: u32 = Predicate::Equal as u32;
        const NOT_EQUAL: u32 = Predicate::NotEqual as u32;
        const GREATER: u32 = Predicate::UnsignedGreater as u32;
        let left = self.module.constants.strip_pointer_casts(left);
        let right = self.module.constants.strip_pointer_casts(right);
        let holds = match predicate {
            EQUAL => self.are_equal(left, right)?,
            NOT_EQUAL => !self.are_equal(left, right)?,
            GREATER if self.is_global_and_null(left, right) => true,
            _ => return None,
        };
        Some(self.make(Form::Integer(holds.into()), &[]))
    }

    /// `None` if only the linker can tell.
    fn are_equal(&self, left: ConstantId, right: ConstantId) -> Option<bool> {
        if left == right {
            return Some(true);
        }
        let differ = self.is_global_and_null(left, right)
            || self.is_global_and_null(right, left)
            || (self.is_at_unique_address(left) && self.is_at_unique_address(right))
            || (self.signed(left).is_some() && self.signed(right).is_some());
        if differ { Some(false) } else { None }
    }

    /// Whether `global` is a global that cannot be at address zero, and `null` is that address.
    fn is_global_and_null(&self, global: ConstantId, null: ConstantId) -> bool {
        let Some(symbol) = self.global(global) else {
            return false;
        };
        let may_be_null = symbol.linkage == Linkage::ExternWeak
            || symbol.kind == SymbolKind::Alias
            || symbol.address_space != 0;
        !may_be_null && self.form(null) == Form::Zero
    }

    fn is_at_unique_address(&self, constant: ConstantId) -> bool {
        self.global(constant)
            .is_some_and(|symbol| has_own_address(symbol) && !self.may_be_empty(symbol))
    }

    /// See `Type::isEmptyTy`. A type that is too large to search may be empty.
    fn may_be_empty(&self, symbol: &Symbol) -> bool {
        let Some(value_type) = symbol.value_type else {
            return false;
        };
        let types = &self.module.types;
        let mut pending = vec![value_type];
        for _ in 0..MAX_ELEMENTS {
            let Some(ty) = pending.pop() else { break };
            match types[ty].shape {
                Shape::Array(0) => {}
                Shape::Array(_) | Shape::Struct { .. } | Shape::Identified(_) => {
                    pending.extend(types.children(ty).iter().take(MAX_ELEMENTS as usize))
                }
                _ => return false,
            }
        }
        true
    }

    /// `ConstantFoldSelectInstruction`.
    fn select(&self, condition: ConstantId, if_true: ConstantId, if_false: ConstantId) -> Option<ConstantId> {
        match self.form(condition) {
            Form::Poison => Some(self.make(Form::Poison, &[])),
            Form::Undef if self.module.constants[if_true].is_undefined() => Some(if_true),
            Form::Zero | Form::Undef => Some(if_false),
            Form::Integer(_) => Some(if_true),
            _ if if_true == if_false => Some(if_true),
            _ => None,
        }
    }

    /// `ConstantFoldExtractElementInstruction` and `ConstantFoldExtractValueInstruction`.
    fn extract(&self, aggregate: ConstantId, indices: &[ConstantId]) -> Option<ConstantId> {
        let constants = &self.module.constants;
        if indices.iter().any(|&index| constants[index].is_undefined()) {
            return Some(self.make(Form::Poison, &[]));
        }
        let mut part = aggregate;
        for &index in indices {
            part = self.element(part, self.unsigned(index)?)?;
        }
        Some(part)
    }

    /// `ConstantFoldInsertElementInstruction` and `ConstantFoldInsertValueInstruction`.
    fn insert(&self, aggregate: ConstantId, element: ConstantId, index: ConstantId) -> Option<ConstantId> {
        let mut elements = self.elements(aggregate)?;
        let index = usize::try_from(self.unsigned(index)?).ok()?;
        *elements.get_mut(index)? = element;
        Some(self.make(Form::Aggregate, &elements))
    }

    /// `ConstantFoldShuffleVectorInstruction`.
    fn shuffle(&self, left: ConstantId, right: ConstantId, mask: ConstantId) -> Option<ConstantId> {
        let mut available = self.elements(left)?;
        available.extend(self.elements(right)?);
        let element_type = self.module.types.element(self.ty, 0)?;
        let undef = self.make_of_type(element_type, Form::Undef);
        let mut chosen = Vec::new();
        for index in self.elements(mask)? {
            if self.module.constants[index].is_undefined() {
                chosen.push(undef);
            } else {
                let index = usize::try_from(self.unsigned(index)?).ok()?;
                chosen.push(*available.get(index)?);
            }
        }
        Some(self.make(Form::Aggregate, &chosen))
    }

    fn elements(&self, aggregate: ConstantId) -> Option<Vec<ConstantId>> {
        let ty = self.module.constants[aggregate].ty;
        let len = match self.module.types[ty].shape {
            Shape::Vector { len, scalable: false } => len.into(),
            Shape::Array(len) => len,
            Shape::Struct { .. } | Shape::Identified(_) => self.module.types.children(ty).len() as u64,
            _ => return None,
        };
        if len > MAX_ELEMENTS {
            return None;
        }
        (0..len).map(|index| self.element(aggregate, index)).collect()
    }

    /// `Constant::getAggregateElement`.
    fn element(&self, aggregate: ConstantId, index: u64) -> Option<ConstantId> {
        let Module { constants, types, .. } = self.module;
        match constants[aggregate].form {
            Form::Aggregate => constants
                .operands(aggregate)
                .get(usize::try_from(index).ok()?)
                .copied(),
            form @ (Form::Zero | Form::Undef | Form::Poison) => {
                let element_type = types.element(constants[aggregate].ty, index)?;
                Some(self.make_of_type(element_type, form))
            }
            _ => None,
        }
    }

    fn make(&self, form: Form, operands: &[ConstantId]) -> ConstantId {
        self.module
            .constants
            .intern(&self.module.types, self.ty, form, operands)
    }

    fn make_of_type(&self, ty: TypeId, form: Form) -> ConstantId {
        self.module.constants.intern(&self.module.types, ty, form, &[])
    }

    fn is_pointer(&self, ty: TypeId) -> bool {
        matches!(self.module.types[ty].shape, Shape::Pointer(_))
    }

    fn pointee(&self, ty: TypeId) -> Option<TypeId> {
        if !self.is_pointer(ty) {
            return None;
        }
        self.module.types.children(ty).first().copied()
    }

    fn form(&self, constant: ConstantId) -> Form {
        self.module.constants[constant].form
    }

    fn signed(&self, constant: ConstantId) -> Option<i64> {
        self.module.constants.signed(&self.module.types, constant)
    }

    fn unsigned(&self, constant: ConstantId) -> Option<u64> {
        self.module.constants.unsigned(&self.module.types, constant)
    }

    fn global(&self, constant: ConstantId) -> Option<&Symbol> {
        Some(&self.module.symbols[self.module.constants.as_global(constant)?])
    }
}
