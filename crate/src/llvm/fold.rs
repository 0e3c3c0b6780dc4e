//! Constant folding, as LLVM's readers do it. It matters where it erases a reference or a type, and
//! where it makes two spellings one constant.

use crate::base::limits::MAX_NESTING;
use crate::llvm::ir::{ConstantId, Flags, Form, Linkage, Module, Opcode, Shape, Symbol, SymbolKind, TypeId};

/// The most elements that an aggregate such as `zeroinitializer` is spelled out to.
const MAX_LANES: u64 = 1024;

/// The `variant` of an `icmp` expression. Other predicates are not folded.
#[derive(Clone, Copy)]
pub enum Predicate {
    Equal = 32,
    NotEqual = 33,
    UnsignedGreater = 34,
}

/// Interns a GEP or another expression, or what it folds to.
pub fn fold(graph: &Module, ty: TypeId, form: Form, operands: &[ConstantId]) -> ConstantId {
    let folder = Folder { graph, ty };
    let folded = match (form, operands) {
        (Form::Gep { inrange, .. }, &[base, ref indices @ ..]) => folder.gep(base, indices, inrange),
        (Form::Expression { opcode, variant }, _) => folder.expression(opcode, variant, operands),
        _ => None,
    };
    folded.unwrap_or_else(|| folder.make(form, operands))
}

/// Whether no other global can turn out to be at the same address, provided that it takes up space.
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
    graph: &'a Module,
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

    fn gep(&self, base: ConstantId, indices: &[ConstantId], inrange: bool) -> Option<ConstantId> {
        let constants = &self.graph.constants;
        if constants[base].is_undefined() {
            return Some(self.make(self.form(base), &[]));
        }
        if !indices
            .iter()
            .all(|&index| self.form(index) == Form::Zero || constants[index].is_undefined())
        {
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
        match self.graph.types[self.ty].shape {
            _ if base_type == self.ty => Some(base),
            Shape::Vector { len, scalable: false }
                if u64::from(len) <= MAX_LANES && self.graph.types.element(self.ty, 0) == Some(base_type) =>
            {
                Some(self.make(Form::Aggregate, &vec![base; len as usize]))
            }
            _ => None,
        }
    }

    fn cast(&self, mut opcode: Opcode, mut operand: ConstantId) -> Option<ConstantId> {
        use Opcode::{AddrSpaceCast, BitCast, IntToPtr, PtrToInt, SExt, Trunc, ZExt};
        // Two casts become one, and the type between them goes.
        while let (Form::Expression { opcode: inner, .. }, &[source]) =
            (self.form(operand), self.graph.constants.operands(operand))
        {
            let is_pointer = |ty| matches!(self.graph.types[ty].shape, Shape::Pointer(_));
            opcode = match (inner, opcode) {
                (BitCast, BitCast) => BitCast,
                (BitCast, PtrToInt | AddrSpaceCast) if is_pointer(self.graph.constants[source].ty) => opcode,
                (IntToPtr | AddrSpaceCast, BitCast) if is_pointer(self.ty) => inner,
                _ => break,
            };
            operand = source;
        }
        let constants = &self.graph.constants;
        if let (Form::Gep { inrange: false, .. }, &[base, ref indices @ ..]) =
            (self.form(operand), constants.operands(operand))
            && matches!(opcode, BitCast | PtrToInt)
            && constants.are_zero(indices)
            && matches!(self.graph.types[constants[operand].ty].shape, Shape::Pointer(_))
            && !matches!(self.form(base), Form::Gep { .. })
        {
            return self.cast(opcode, base);
        }
        let form = match (opcode, self.form(operand)) {
            (BitCast, _) if self.graph.constants[operand].ty == self.ty => return Some(operand),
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

    /// With typed pointers, a cast to the type of a first field or element becomes a GEP.
    fn address_of_first_element(&self, pointer: ConstantId) -> Option<ConstantId> {
        let types = &self.graph.types;
        let pointee = |ty: TypeId| match types[ty].shape {
            Shape::Pointer(_) => types.children(ty).first().copied(),
            _ => None,
        };
        let (source, wanted) = (pointee(self.graph.constants[pointer].ty)?, pointee(self.ty)?);
        let mut first_elements =
            std::iter::successors(Some(source), |&ty| types.element(ty, 0)).take(MAX_NESTING);
        let depth = first_elements.position(|ty| ty == wanted)?;
        let index_type = self.graph.types.intern(Shape::Integer(32), &[]);
        let zero = self
            .graph
            .constants
            .intern(&self.graph.types, index_type, Form::Zero, &[]);
        let operands: Vec<_> = std::iter::once(pointer)
            .chain(std::iter::repeat_n(zero, depth + 1))
            .collect();
        Some(self.make(
            Form::Gep {
                source,
                inbounds: true,
                inrange: false,
            },
            &operands,
        ))
    }

    fn binary(&self, opcode: Opcode, left: ConstantId, right: ConstantId) -> Option<ConstantId> {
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
        let (left, right) = if commutes && self.signed(left).is_some() {
            (right, left)
        } else {
            (left, right)
        };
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
        let (
            Form::Expression {
                opcode: Opcode::PtrToInt,
                ..
            },
            &[address],
        ) = (self.form(integer), self.graph.constants.operands(integer))
        else {
            return 1;
        };
        let variable = self
            .global(address)
            .filter(|symbol| symbol.kind == SymbolKind::Variable);
        variable.map_or(1, |symbol| symbol.align.max(1).into())
    }

    fn compare(&self, predicate: u32, left: ConstantId, right: ConstantId) -> Option<ConstantId> {
        const EQUAL: u32 = Predicate::Equal as u32;
        const NOT_EQUAL: u32 = Predicate::NotEqual as u32;
        const GREATER: u32 = Predicate::UnsignedGreater as u32;
        let [left, right] = [left, right].map(|side| self.graph.constants.strip_pointer_casts(side));
        let is_null = |side| self.form(side) == Form::Zero;
        let is_never_null = |side| {
            self.global(side).is_some_and(|symbol| {
                symbol.linkage != Linkage::ExternWeak
                    && symbol.kind != SymbolKind::Alias
                    && symbol.address_space == 0
            })
        };
        let is_distinct = |side| {
            self.global(side)
                .is_some_and(|symbol| has_own_address(symbol) && !self.may_be_empty(symbol))
        };
        let above_null = is_never_null(left) && is_null(right);
        let differ = above_null
            || (is_null(left) && is_never_null(right))
            || (is_distinct(left) && is_distinct(right))
            || (self.signed(left).is_some() && self.signed(right).is_some());
        let holds = match predicate {
            EQUAL | NOT_EQUAL if left == right || differ => (left == right) == (predicate == EQUAL),
            GREATER if above_null => true,
            _ => return None,
        };
        Some(self.make(Form::Integer(holds.into()), &[]))
    }

    fn may_be_empty(&self, symbol: &Symbol) -> bool {
        let types = &self.graph.types;
        let mut pending = Vec::from_iter(symbol.value_type);
        for _ in 0..MAX_LANES {
            let Some(ty) = pending.pop() else { break };
            match types[ty].shape {
                Shape::Array(0) => {}
                Shape::Array(_) | Shape::Struct { .. } | Shape::Identified(_) => {
                    pending.extend(types.children(ty).iter().take(MAX_LANES as usize))
                }
                _ => return false,
            }
        }
        symbol.value_type.is_some()
    }

    fn select(&self, condition: ConstantId, then: ConstantId, otherwise: ConstantId) -> Option<ConstantId> {
        match self.form(condition) {
            Form::Poison => Some(self.make(Form::Poison, &[])),
            Form::Undef if self.graph.constants[then].is_undefined() => Some(then),
            Form::Zero | Form::Undef => Some(otherwise),
            Form::Integer(_) => Some(then),
            _ => (then == otherwise).then_some(then),
        }
    }

    fn extract(&self, aggregate: ConstantId, indices: &[ConstantId]) -> Option<ConstantId> {
        if indices
            .iter()
            .any(|&index| self.graph.constants[index].is_undefined())
        {
            return Some(self.make(Form::Poison, &[]));
        }
        indices.iter().try_fold(aggregate, |aggregate, &index| {
            self.element(aggregate, self.unsigned(index)?)
        })
    }

    fn insert(&self, aggregate: ConstantId, element: ConstantId, index: ConstantId) -> Option<ConstantId> {
        let mut elements = self.elements(aggregate)?;
        *elements.get_mut(usize::try_from(self.unsigned(index)?).ok()?)? = element;
        Some(self.make(Form::Aggregate, &elements))
    }

    fn shuffle(&self, left: ConstantId, right: ConstantId, mask: ConstantId) -> Option<ConstantId> {
        let mut lanes = self.elements(left)?;
        lanes.extend(self.elements(right)?);
        let lane_type = self.graph.types.element(self.ty, 0)?;
        let undefined = self
            .graph
            .constants
            .intern(&self.graph.types, lane_type, Form::Undef, &[]);
        let choose = |folder: &Self, index: ConstantId| match folder.unsigned(index) {
            Some(lane) => lanes.get(usize::try_from(lane).ok()?).copied(),
            None => folder.graph.constants[index].is_undefined().then_some(undefined),
        };
        let chosen = self
            .elements(mask)?
            .into_iter()
            .map(|index| choose(self, index))
            .collect::<Option<Vec<_>>>()?;
        Some(self.make(Form::Aggregate, &chosen))
    }

    fn elements(&self, aggregate: ConstantId) -> Option<Vec<ConstantId>> {
        let ty = self.graph.constants[aggregate].ty;
        let len = match self.graph.types[ty].shape {
            Shape::Vector { len, scalable: false } => len.into(),
            Shape::Array(len) => len,
            Shape::Struct { .. } | Shape::Identified(_) => self.graph.types.children(ty).len() as u64,
            _ => return None,
        };
        (len <= MAX_LANES).then(|| (0..len).map(|index| self.element(aggregate, index)).collect())?
    }

    fn element(&self, aggregate: ConstantId, index: u64) -> Option<ConstantId> {
        let Module { constants, types, .. } = self.graph;
        match constants[aggregate].form {
            Form::Aggregate => constants
                .operands(aggregate)
                .get(usize::try_from(index).ok()?)
                .copied(),
            form @ (Form::Zero | Form::Undef | Form::Poison) => {
                Some(constants.intern(types, types.element(constants[aggregate].ty, index)?, form, &[]))
            }
            _ => None,
        }
    }

    fn make(&self, form: Form, operands: &[ConstantId]) -> ConstantId {
        self.graph
            .constants
            .intern(&self.graph.types, self.ty, form, operands)
    }

    fn form(&self, constant: ConstantId) -> Form {
        self.graph.constants[constant].form
    }

    fn signed(&self, constant: ConstantId) -> Option<i64> {
        self.graph.constants.signed(&self.graph.types, constant)
    }

    fn unsigned(&self, constant: ConstantId) -> Option<u64> {
        self.graph.constants.unsigned(&self.graph.types, constant)
    }

    fn global(&self, constant: ConstantId) -> Option<&Symbol> {
        Some(&self.graph.symbols[self.graph.constants.as_global(constant)?])
    }
}
