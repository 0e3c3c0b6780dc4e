//! Finds the symbols and identified structs in a type or a constant, without looking into those.

use super::Subject;
use crate::base::Table;
use crate::llvm::ir::{ConstantId, Form, Module, TypeId};

#[derive(Clone, Copy)]
pub enum Part {
    Type(TypeId),
    Constant(ConstantId),
}

/// One of these serves many walks, so that its tables are allocated once.
pub struct Parts<'a> {
    module: &'a Module,
    pending: Vec<Part>,
    /// The number of the present walk. The tables hold the last walk that came to each part.
    walk: u32,
    types: Table<TypeId, u32>,
    constants: Table<ConstantId, u32>,
}

impl<'a> Parts<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            module,
            pending: Vec::new(),
            walk: 0,
            types: Table::default(),
            constants: Table::default(),
        }
    }

    pub fn start(&mut self, whole: Part) -> &mut Self {
        self.walk += 1;
        self.pending.clear();
        self.pending.push(whole);
        self
    }

    fn enter_type(&mut self, ty: TypeId) -> Option<Subject> {
        let types = &self.module.types;
        if !types[ty].holds_struct || *self.types.slot(ty) == self.walk {
            return None;
        }
        self.types[ty] = self.walk;
        if let Some(id) = types.as_struct(ty) {
            return Some(id.into());
        }
        let children = types.children(ty).iter().rev();
        self.pending.extend(children.copied().map(Part::Type));
        None
    }

    fn enter_constant(&mut self, id: ConstantId) -> Option<Subject> {
        let constants = &self.module.constants;
        if !constants[id].matters() || *self.constants.slot(id) == self.walk {
            return None;
        }
        self.constants[id] = self.walk;
        let operands = constants.operands(id).iter().rev();
        self.pending.extend(operands.copied().map(Part::Constant));
        self.pending.push(Part::Type(constants[id].ty));
        if let Form::Gep { source, .. } = constants[id].form {
            self.pending.push(Part::Type(source));
        }
        constants.as_global(id).map(Subject::Symbol)
    }
}

impl Iterator for Parts<'_> {
    type Item = Subject;

    fn next(&mut self) -> Option<Subject> {
        loop {
            let found = match self.pending.pop()? {
                Part::Type(ty) => self.enter_type(ty),
                Part::Constant(constant) => self.enter_constant(constant),
            };
            if found.is_some() {
                return found;
            }
        }
    }
}
