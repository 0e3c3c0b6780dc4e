//! The base object of an alias, whose comdat it shares.

use super::{ConstantId, Form, Module, Opcode, SymbolId, SymbolKind};
use crate::base::Table;

/// Finds the variable or function that an aliasee is an address in.
pub struct Bases<'a> {
    graph: &'a Module,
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

impl<'a> Bases<'a> {
    pub fn new(graph: &'a Module) -> Self {
        Self {
            graph,
            known: Table::default(),
        }
    }

    pub fn of(&mut self, aliasee: ConstantId) -> Option<SymbolId> {
        let mut pending = vec![(aliasee, false)];
        while let Some((constant, parts_done)) = pending.pop() {
            if parts_done {
                self.known[constant] = self.combine(constant).map_or(Base::None, Base::Object);
            } else if *self.known.slot(constant) == Base::Unknown {
                self.known[constant] = Base::None;
                pending.push((constant, true));
                pending.extend(self.parts(constant).iter().map(|&part| (part, false)));
            }
        }
        self.get(aliasee)
    }

    fn parts(&self, constant: ConstantId) -> &[ConstantId] {
        match self
            .graph
            .constants
            .as_global(constant)
            .map(|symbol| &self.graph.symbols[symbol])
        {
            Some(symbol) if symbol.kind == SymbolKind::Alias => symbol.value.as_slice(),
            _ => self.graph.constants.operands(constant),
        }
    }

    fn combine(&self, constant: ConstantId) -> Option<SymbolId> {
        let part = |index| self.get(*self.parts(constant).get(index)?);
        match self.graph.constants[constant].form {
            Form::Global(symbol) if self.graph.symbols[symbol].kind == SymbolKind::Alias => part(0),
            Form::Global(symbol) => Some(symbol),
            Form::Gep { .. } => part(0),
            Form::Expression { opcode, .. } => match opcode {
                Opcode::Add => part(0).xor(part(1)),
                Opcode::Sub => part(0).filter(|_| part(1).is_none()),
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
