//! How readers record references, so that every format records the same ones.

use super::{ConstantId, Form, Module, NodeId, Operand, Reference, Site, SymbolId, Target, TypeId, Wrapper};
use crate::base::{Run, Table};

/// What the current owner has already mentioned, and in which roles.
#[derive(Debug, Default)]
pub(super) struct Mentions {
    owner: u32,
    walk: u32,
    types: Table<TypeId, Roles>,
    nodes: Table<NodeId, Roles>,
    constants: Table<ConstantId, Roles>,
    pending: Vec<(ConstantId, Option<Wrapper>)>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Roles {
    stamp: u32,
    seen: u32,
}

impl Roles {
    /// True the first time that `role` comes up under this stamp.
    #[inline]
    fn insert(&mut self, stamp: u32, role: u32) -> bool {
        if self.stamp != stamp {
            *self = Self { stamp, seen: 0 };
        }
        let bit = 1 << (role % 32);
        let is_new = self.seen & bit == 0;
        self.seen |= bit;
        is_new
    }
}

impl Module {
    /// Starts the references of a header, a body or a named list. `end_references` closes the run.
    #[inline]
    pub fn begin_references(&mut self) -> u32 {
        self.mentions.owner += 1;
        self.references.len() as u32
    }

    #[inline]
    pub fn end_references(&self, start: u32) -> Run {
        Run {
            start,
            end: self.references.len() as u32,
        }
    }

    #[inline]
    pub fn record_symbol(&mut self, site: Site, symbol: SymbolId) {
        self.references
            .push(Reference::new(site, Target::Symbol(symbol), None));
    }

    /// Records a type that holds a struct, once for each owner and kind.
    #[inline(always)]
    pub fn record_type(&mut self, site: Site, ty: TypeId) {
        if self.types[ty].holds_struct {
            self.record_type_once(site, ty);
        }
    }

    fn record_type_once(&mut self, site: Site, ty: TypeId) {
        if self
            .mentions
            .types
            .slot(ty)
            .insert(self.mentions.owner, site.kind as u32)
        {
            self.references.push(Reference::new(site, Target::Type(ty), None));
        }
    }

    /// Records a constant that is really used, and each global in it.
    pub fn record_constant(&mut self, site: Site, constant: ConstantId) {
        if let Some(symbol) = self.constants.as_global(constant) {
            return self.record_symbol(site, symbol);
        }
        if !self.constants[constant].matters() {
            return;
        }
        self.references
            .push(Reference::new(site, Target::Constant(constant), None));
        let Self {
            mentions,
            constants,
            references,
            ..
        } = self;
        mentions.walk += 1;
        mentions.pending.push((constant, None));
        while let Some((part, wrapper)) = mentions.pending.pop() {
            let role = wrapper.map_or(0, |wrapper| wrapper as u32 + 1);
            if !constants[part].holds_global || !mentions.constants.slot(part).insert(mentions.walk, role) {
                continue;
            }
            let wrapper = match constants[part].form {
                Form::Global(symbol) => {
                    references.push(Reference::new(site, Target::Symbol(symbol), wrapper));
                    continue;
                }
                Form::Wrapped { wrapper, .. } => Some(wrapper),
                _ => wrapper,
            };
            mentions.pending.extend(
                constants
                    .operands(part)
                    .iter()
                    .rev()
                    .map(|&operand| (operand, wrapper)),
            );
        }
    }

    /// Records a use in metadata. Within an instruction, a node counts once for each owner and kind.
    #[inline]
    pub fn record_metadata(&mut self, site: Site, operand: Operand) {
        let target = match operand {
            Operand::Node(node) => {
                let in_instruction = site.opcode != super::Opcode::None;
                if in_instruction
                    && !self
                        .mentions
                        .nodes
                        .slot(node)
                        .insert(self.mentions.owner, site.kind as u32)
                {
                    return;
                }
                Target::Node(node)
            }
            Operand::Constant(constant) if self.constants[constant].matters() => Target::Constant(constant),
            _ => return,
        };
        self.references.push(Reference::new(site, target, None));
    }
}
