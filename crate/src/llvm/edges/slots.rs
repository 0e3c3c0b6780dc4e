//! Where in an initializer each symbol first occurs.

use foldhash::HashMap;

use crate::llvm::ir::{ConstantId, Form, Module, SymbolId};

pub struct Slots {
    parents: HashMap<ConstantId, Parent>,
    symbols: HashMap<SymbolId, ConstantId>,
}

/// The constant that has a part.
#[derive(Clone, Copy)]
struct Parent {
    constant: ConstantId,
    /// The part's index, if the constant is an aggregate.
    index: Option<u32>,
}

impl Slots {
    pub fn new(module: &Module, initializer: ConstantId) -> Self {
        let constants = &module.constants;
        let mut parents = HashMap::default();
        let mut symbols = HashMap::default();
        let mut pending = vec![(initializer, None)];
        while let Some((part, parent)) = pending.pop() {
            if !constants[part].holds_global || parents.contains_key(&part) {
                continue;
            }
            if let Some(parent) = parent {
                parents.insert(part, parent);
            }
            if let Some(symbol) = constants.as_global(part) {
                symbols.entry(symbol).or_insert(part);
            }
            let is_aggregate = constants[part].form == Form::Aggregate;
            for (index, &operand) in constants.operands(part).iter().enumerate().rev() {
                let index = is_aggregate.then_some(index as u32);
                pending.push((
                    operand,
                    Some(Parent {
                        constant: part,
                        index,
                    }),
                ));
            }
        }
        Self { parents, symbols }
    }

    /// How many parts of the initializer hold a symbol.
    pub fn part_count(&self) -> usize {
        self.parents.len()
    }

    /// The indexes that lead to a symbol, outermost first.
    pub fn path_to(&self, symbol: SymbolId) -> Vec<u32> {
        let mut path = Vec::new();
        let Some(&(mut part)) = self.symbols.get(&symbol) else {
            return path;
        };
        while let Some(parent) = self.parents.get(&part) {
            if let Some(index) = parent.index {
                path.push(index);
            }
            part = parent.constant;
        }
        path.reverse();
        path
    }
}
