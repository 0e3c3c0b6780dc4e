//! Value ids. A constant is put into the graph only when something needs it.
//!
//! The types of arguments and instructions are not tracked. Every type in a body is written out
//! somewhere or is part of an operand's, so counting the values is enough.

use super::fault::{Fault, Result};
use super::record::lookup;
use crate::base::limits::MAX_NESTING;
use crate::base::{Position, Run};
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
    Constant {
        id: ConstantId,
        depth: u16,
    },
    /// An index into `Values::pending`.
    Pending(u32),
}

/// A constant as its record gave it. Its operands may come later in the file.
#[derive(Clone, Copy)]
struct Pending {
    ty: TypeId,
    form: Form,
    operands: Run,
    at: Position,
    entered: bool,
}

/// The module's values, then those of the body that is being read.
#[derive(Default)]
pub struct Values {
    values: Vec<Value>,
    pending: Vec<Pending>,
    operands: Vec<u64>,
    pub folds: bool,
    stack: Vec<u64>,
    interned: Vec<ConstantId>,
}

/// How much of `Values` is the module's.
#[derive(Clone, Copy)]
pub struct ValuesMark(usize, usize, usize);

impl Values {
    pub fn count(&self) -> usize {
        self.values.len()
    }

    pub fn mark(&self) -> ValuesMark {
        ValuesMark(self.values.len(), self.pending.len(), self.operands.len())
    }

    pub fn rewind(&mut self, ValuesMark(values, pending, operands): ValuesMark) {
        self.values.truncate(values);
        self.pending.truncate(pending);
        self.operands.truncate(operands);
    }

    #[inline]
    pub fn push(&mut self, value: Value) {
        self.values.push(value);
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
        at: Position,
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
            at,
            entered: false,
        });
    }

    #[inline]
    pub fn get(&self, id: u64) -> Value {
        lookup(&self.values, id).copied().unwrap_or(Value::Local)
    }

    /// The constant with this id, unless it is plain that it can keep neither a symbol nor a type.
    #[inline]
    pub fn constant_if_it_matters(
        &mut self,
        graph: &Module,
        id: u64,
        bit: u64,
    ) -> Result<Option<ConstantId>> {
        let is_inert =
            |pending: &Pending| pending.operands.range().is_empty() && !graph.types[pending.ty].holds_struct;
        match self.get(id) {
            Value::Local | Value::Assembly { .. } => Ok(None),
            Value::Pending(index) if is_inert(&self.pending[index as usize]) => Ok(None),
            _ => self.constant(graph, id, bit).map(Some),
        }
    }

    /// The constant with this id, or `None` for a value that is no constant.
    pub fn constant_if_any(&mut self, graph: &Module, id: u64, bit: u64) -> Result<Option<ConstantId>> {
        match self.get(id) {
            Value::Local | Value::Assembly { .. } => Ok(None),
            _ => self.constant(graph, id, bit).map(Some),
        }
    }

    /// Interns a constant after its operands. `bit` is the place that asks for it.
    pub fn constant(&mut self, graph: &Module, id: u64, bit: u64) -> Result<ConstantId> {
        self.stack.clear();
        self.stack.push(id);
        while let Some(&top) = self.stack.last() {
            if let Value::Pending(index) = self.get(top) {
                if self.enter(index)? {
                    continue;
                }
                self.values[top as usize] = self.intern(graph, self.pending[index as usize])?;
            }
            self.stack.pop();
        }
        Ok(self.finished(graph, id, bit)?.0)
    }

    /// Pushes the operands that must be interned first. False if there are none.
    fn enter(&mut self, index: u32) -> Result<bool> {
        let pending = &mut self.pending[index as usize];
        let height = self.stack.len();
        let is_pending = |id: &&u64| matches!(lookup(&self.values, **id), Some(Value::Pending(_)));
        self.stack
            .extend(self.operands[pending.operands.range()].iter().filter(is_pending));
        let waits = self.stack.len() > height;
        if waits && std::mem::replace(&mut pending.entered, true) {
            return Err(Fault::corrupt(
                u64::from(pending.at.0) * 8,
                "a constant contains itself",
            ));
        }
        Ok(waits)
    }

    fn intern(
        &mut self,
        graph: &Module,
        Pending {
            ty,
            form,
            operands,
            at,
            ..
        }: Pending,
    ) -> Result<Value> {
        let (bit, mut depth) = (u64::from(at.0) * 8, 0);
        self.interned.clear();
        for index in operands.range() {
            let (operand, operand_depth) = self.finished(graph, self.operands[index], bit)?;
            self.interned.push(operand);
            depth = depth.max(operand_depth + 1);
        }
        if usize::from(depth) > MAX_NESTING {
            return Err(Fault::TooDeep { bit });
        }
        let id = if self.folds {
            fold(graph, ty, form, &self.interned)
        } else {
            graph.constants.intern(&graph.types, ty, form, &self.interned)
        };
        Ok(Value::Constant { id, depth })
    }

    /// A value that is not pending, as a constant with its depth.
    fn finished(&self, graph: &Module, id: u64, bit: u64) -> Result<(ConstantId, u16)> {
        match self.get(id) {
            Value::Constant { id, depth } => Ok((id, depth)),
            Value::Symbol(symbol) => Ok((address_of(graph, symbol), 0)),
            _ => Err(Fault::corrupt(
                bit,
                "a record names a constant that does not exist",
            )),
        }
    }
}

fn address_of(graph: &Module, id: SymbolId) -> ConstantId {
    let symbol = &graph.symbols[id];
    let pointee = symbol.value_type.filter(|_| graph.pointers == Pointers::Typed);
    let ty = graph
        .types
        .intern(Shape::Pointer(symbol.address_space), pointee.as_slice());
    graph.constants.intern(&graph.types, ty, Form::Global(id), &[])
}
