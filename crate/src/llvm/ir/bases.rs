//! The base object of an alias, whose comdat it shares. See `findBaseObject` in LLVM's Globals.cpp.

use super::{ConstantId, Form, Module, Opcode, SymbolId, SymbolKind};
use crate::base::Table;

/// Finds the variable or function that an aliasee is an address in.
pub struct Bases<'a> {
    module: &'a Module,
    known: Table<ConstantId, Base>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Base {
    #[default]
    Unknown,
    /// Also the answer while a constant is being worked on, which ends a cycle of aliases.
    None,
    Object(SymbolId),
}

/// A step of the walk that finds the bases of a constant's parts before its own.
enum Visit {
    Enter(ConstantId),
    Leave(ConstantId),
}

impl<'a> Bases<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            known: Table::default(),
        }
    }

    pub fn of(&mut self, aliasee: ConstantId) -> Option<SymbolId> {
        let mut pending = vec![Visit::Enter(aliasee)];
        while let Some(visit) = pending.pop() {
            match visit {
                Visit::Enter(constant) if *self.known.slot(constant) != Base::Unknown => {}
                Visit::Enter(constant) => {
                    self.known[constant] = Base::None;
                    pending.push(Visit::Leave(constant));
                    pending.extend(self.parts(constant).iter().copied().map(Visit::Enter));
                }
                Visit::Leave(constant) => {
                    if let Some(object) = self.combine(constant) {
                        self.known[constant] = Base::Object(object);
                    }
                }
            }
        }
        self.get(aliasee)
    }

    /// The aliasee of an alias, or else the operands.
    fn parts(&self, constant: ConstantId) -> &[ConstantId] {
        if let Some(global) = self.module.constants.as_global(constant)
            && self.module.symbols[global].kind == SymbolKind::Alias
        {
            return self.module.symbols[global].value.as_slice();
        }
        self.module.constants.operands(constant)
    }

    /// The base of a constant, from those of its parts.
    fn combine(&self, constant: ConstantId) -> Option<SymbolId> {
        let part = |index| self.get(*self.parts(constant).get(index)?);
        match self.module.constants[constant].form {
            Form::Global(symbol) if self.module.symbols[symbol].kind == SymbolKind::Alias => part(0),
            Form::Global(symbol) => Some(symbol),
            Form::Gep { .. } => part(0),
            Form::Expression { opcode, .. } => match opcode {
                Opcode::Add => part(0).xor(part(1)),
                // The difference of two addresses is in neither object.
                Opcode::Sub if part(1).is_none() => part(0),
                Opcode::IntToPtr | Opcode::PtrToInt | Opcode::PtrToAddr | Opcode::BitCast => part(0),
                _ => None,
            },
            _ => None,
        }
    }

    fn get(&self, constant: ConstantId) -> Option<SymbolId> {
        match self.known[constant] {
            Base::Object(symbol) => Some(symbol),
            _ => None,
        }
    }
}
