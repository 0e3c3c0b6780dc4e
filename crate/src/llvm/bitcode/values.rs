//! Value ids. A constant is put into the module only when something needs it. See
//! `BitcodeReaderValueList` in LLVM's ValueList.h, and `materializeValue` in BitcodeReader.cpp.
//!
//! The types of arguments and instructions are not tracked. Every type in a body is written out
//! somewhere or is part of an operand's, so counting the values is enough.

use super::fault::{Fault, FaultKind, Result};
use super::record::{Record, bit_of, lookup};
use crate::base::limits::MAX_NESTING;
use crate::base::{Id, Position, Run};
use crate::diagnostic::Corruption;
use crate::llvm::fold::fold;
use crate::llvm::ir::{ConstantId, Form, Module, Name, Shape, SymbolId, TypeId};
use crate::rules::Pointers;

#[derive(Clone, Copy)]
pub enum Value {
    /// An argument or the result of an instruction.
    Local,
    Symbol(SymbolId),
    Assembly {
        text: Name,
        constraints: Name,
    },
    Constant(Interned),
    /// An index into `Values::pending`.
    Pending(u32),
}

/// A constant that is in the module.
#[derive(Clone, Copy)]
pub struct Interned {
    pub id: ConstantId,
    /// How many levels of operands it has.
    depth: u16,
    /// The length of its record and of those of its operands. As in text, an operand counts each time it is used.
    pub bits: u32,
}

impl Value {
    /// A constant whose record names no other values.
    pub fn leaf(id: ConstantId, record: &Record) -> Self {
        Self::Constant(Interned {
            id,
            depth: 0,
            bits: record.bit_length(),
        })
    }
}

/// A constant as its record gave it. Its operands may come later in the file.
#[derive(Clone, Copy)]
struct Pending {
    ty: TypeId,
    form: Form,
    operands: Run,
    at: Position,
    bits: u32,
    /// Whether its operands have been put on the stack. If they must be again, it contains itself.
    entered: bool,
}

/// The module's values, then those of the body that is being read.
#[derive(Clone, Default)]
pub struct Values {
    values: Vec<Value>,
    /// So many of the first values are the symbols with the same ids, and need not be looked up.
    leading_symbols: u64,
    pending: Vec<Pending>,
    operands: Vec<u64>,
    /// Whether constant expressions are folded.
    pub folds: bool,
    /// The ids that are being interned, innermost last.
    stack: Vec<u64>,
    operand_buffer: Vec<ConstantId>,
}

/// How much of `Values` is the module's.
#[derive(Clone, Copy)]
pub struct ValuesMark {
    values: usize,
    pending: usize,
    operands: usize,
}

impl Values {
    pub fn count(&self) -> usize {
        self.values.len()
    }

    pub fn mark(&self) -> ValuesMark {
        ValuesMark {
            values: self.values.len(),
            pending: self.pending.len(),
            operands: self.operands.len(),
        }
    }

    pub fn rewind(&mut self, mark: ValuesMark) {
        self.values.truncate(mark.values);
        self.pending.truncate(mark.pending);
        self.operands.truncate(mark.operands);
    }

    #[inline]
    pub fn push(&mut self, value: Value) {
        self.values.push(value);
    }

    pub fn push_symbol(&mut self, symbol: SymbolId) {
        if symbol.index() == self.values.len() {
            self.leading_symbols += 1;
        }
        self.push(Value::Symbol(symbol));
    }

    /// Fills the ids up to `count` with arguments or instructions.
    pub fn skip_to(&mut self, count: usize) {
        self.values.resize(count, Value::Local);
    }

    #[inline]
    pub fn push_pending(
        &mut self,
        ty: TypeId,
        form: Form,
        operands: impl IntoIterator<Item = u64>,
        record: &Record,
    ) {
        let start = self.operands.len() as u32;
        self.operands.extend(operands);
        let operands = Run {
            start,
            end: self.operands.len() as u32,
        };
        self.values.push(Value::Pending(self.pending.len() as u32));
        self.pending.push(Pending {
            ty,
            form,
            operands,
            at: record.at(),
            bits: record.bit_length(),
            entered: false,
        });
    }

    #[inline]
    pub fn get(&self, id: u64) -> Value {
        if id < self.leading_symbols {
            return Value::Symbol(SymbolId(id as u32));
        }
        lookup(&self.values, id).copied().unwrap_or(Value::Local)
    }

    /// The constant with this id, unless it is plain that it can keep neither a symbol nor a type.
    #[inline]
    pub fn constant_if_it_matters(
        &mut self,
        module: &Module,
        id: u64,
        bit: u64,
    ) -> Result<Option<ConstantId>> {
        let is_inert =
            |pending: &Pending| pending.operands.range().is_empty() && !module.types[pending.ty].holds_struct;
        match self.get(id) {
            Value::Local | Value::Assembly { .. } => Ok(None),
            Value::Pending(index) if is_inert(&self.pending[index as usize]) => Ok(None),
            _ => Ok(Some(self.constant(module, id, bit)?.id)),
        }
    }

    /// The constant with this id, or `None` for a value that is no constant.
    pub fn constant_if_any(&mut self, module: &Module, id: u64, bit: u64) -> Result<Option<ConstantId>> {
        match self.get(id) {
            Value::Local | Value::Assembly { .. } => Ok(None),
            _ => Ok(Some(self.constant(module, id, bit)?.id)),
        }
    }

    /// Interns a constant after its operands. `bit` is the place that asks for it.
    pub fn constant(&mut self, module: &Module, id: u64, bit: u64) -> Result<Interned> {
        self.stack.clear();
        self.stack.push(id);
        if let Err(fault) = self.intern_stack(module) {
            self.abandon_stack();
            return Err(fault);
        }
        self.interned(module, id, bit)
    }

    fn intern_stack(&mut self, module: &Module) -> Result<()> {
        while let Some(&top) = self.stack.last() {
            if let Value::Pending(index) = self.get(top) {
                if self.enter(index)? {
                    continue;
                }
                self.values[top as usize] = self.intern(module, self.pending[index as usize])?;
            }
            self.stack.pop();
        }
        Ok(())
    }

    /// After a fault, so that the next body that uses these constants meets the same fault and no false cycle.
    #[cold]
    fn abandon_stack(&mut self) {
        while let Some(id) = self.stack.pop() {
            if let Value::Pending(index) = self.get(id) {
                self.pending[index as usize].entered = false;
            }
        }
    }

    /// Pushes the operands that must be interned first. False if there are none.
    fn enter(&mut self, index: u32) -> Result<bool> {
        let pending = &mut self.pending[index as usize];
        let height = self.stack.len();
        for &operand in &self.operands[pending.operands.range()] {
            if matches!(lookup(&self.values, operand), Some(Value::Pending(_))) {
                self.stack.push(operand);
            }
        }
        if self.stack.len() == height {
            return Ok(false);
        }
        if pending.entered {
            return Err(Fault::corrupt(bit_of(pending.at), Corruption::ConstantCycle));
        }
        pending.entered = true;
        Ok(true)
    }

    fn intern(&mut self, module: &Module, pending: Pending) -> Result<Value> {
        let Pending {
            ty, form, operands, ..
        } = pending;
        let bit = bit_of(pending.at);
        let mut depth = 0;
        let mut bits = pending.bits;
        self.operand_buffer.clear();
        for index in operands.range() {
            let operand = self.interned(module, self.operands[index], bit)?;
            self.operand_buffer.push(operand.id);
            depth = depth.max(operand.depth + 1);
            bits = bits.saturating_add(operand.bits);
        }
        if usize::from(depth) > MAX_NESTING {
            return Err(Fault::new(bit, FaultKind::TooDeep));
        }
        let id = if self.folds
            && let Some(folded) = fold(module, ty, form, &self.operand_buffer)
        {
            folded
        } else {
            module
                .constants
                .intern(&module.types, ty, form, &self.operand_buffer)
        };
        Ok(Value::Constant(Interned { id, depth, bits }))
    }

    /// A value that is not pending, as a constant.
    fn interned(&self, module: &Module, id: u64, bit: u64) -> Result<Interned> {
        match self.get(id) {
            Value::Constant(constant) => Ok(constant),
            Value::Symbol(symbol) => Ok(Interned {
                id: address_of(module, symbol),
                depth: 0,
                bits: 0,
            }),
            _ => Err(Fault::corrupt(bit, Corruption::UndefinedConstant)),
        }
    }
}

fn address_of(module: &Module, id: SymbolId) -> ConstantId {
    let symbol = &module.symbols[id];
    let pointee = match module.pointers {
        Pointers::Typed => symbol.value_type,
        _ => None,
    };
    let ty = module
        .types
        .intern(Shape::Pointer(symbol.address_space), pointee.as_slice());
    module.constants.intern(&module.types, ty, Form::Global(id), &[])
}
