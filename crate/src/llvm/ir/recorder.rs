//! How references are recorded, so that every format records the same ones.

use super::{
    ConstantId, Form, Module, NodeId, Opcode, Operand, RefKind, Reference, Site, SymbolId, Target, TypeId,
    Wrapper,
};
use crate::base::Table;

/// Gathers the references of one owner at a time: a header, a body or a named list.
#[derive(Default)]
pub struct Recorder {
    references: Vec<Reference>,
    /// Counts the owners, so that the tables below need no clearing.
    owner: u32,
    /// The kinds of reference that the owner has to each type and node.
    types: Table<TypeId, StampedSet>,
    nodes: Table<NodeId, StampedSet>,
    /// Counts the constants that were searched for globals.
    search: u32,
    /// The wrappers that the current search has met each constant in.
    constants: Table<ConstantId, StampedSet>,
    pending: Vec<(ConstantId, Option<Wrapper>)>,
}

/// A set of numbers below 64, which counts as empty once the stamp changes.
#[derive(Clone, Copy, Default)]
struct StampedSet {
    stamp: u32,
    bits: u64,
}

const _: () = assert!(
    RefKind::COUNT <= u64::BITS as usize,
    "each kind needs a bit of its own"
);

impl StampedSet {
    /// Whether `member` is new under this stamp.
    #[inline]
    fn insert(&mut self, stamp: u32, member: u8) -> bool {
        if self.stamp != stamp {
            *self = Self { stamp, bits: 0 };
        }
        let bit = 1 << member;
        let is_new = self.bits & bit == 0;
        self.bits |= bit;
        is_new
    }

    fn remove(&mut self, member: u8) {
        self.bits &= !(1 << member);
    }
}

impl Recorder {
    /// Starts on the next owner.
    #[inline]
    pub fn begin(&mut self) {
        self.owner += 1;
        self.references.clear();
    }

    #[inline]
    pub fn recorded(&self) -> &[Reference] {
        &self.references
    }

    #[inline]
    pub fn recorded_mut(&mut self) -> &mut [Reference] {
        &mut self.references
    }

    /// Takes back all but the first `len` references, so that they can be recorded again.
    pub fn truncate(&mut self, len: usize) {
        for reference in self.references.drain(len..) {
            match reference.target() {
                Target::Type(ty) => self.types.slot(ty).remove(reference.kind as u8),
                Target::Node(node) => self.nodes.slot(node).remove(reference.kind as u8),
                Target::Symbol(_) | Target::Constant(_) => {}
            }
        }
    }

    #[inline]
    pub fn push(&mut self, reference: Reference) {
        self.references.push(reference);
    }

    #[inline]
    pub fn record_symbol(&mut self, site: Site, symbol: SymbolId) {
        self.push(Reference::new(site, Target::Symbol(symbol), None));
    }

    /// Records a type that holds a struct, once for each owner and kind.
    #[inline(always)]
    pub fn record_type(&mut self, module: &Module, site: Site, ty: TypeId) {
        if module.types[ty].holds_struct {
            self.record_type_once(site, ty);
        }
    }

    fn record_type_once(&mut self, site: Site, ty: TypeId) {
        if self.types.slot(ty).insert(self.owner, site.kind as u8) {
            self.push(Reference::new(site, Target::Type(ty), None));
        }
    }

    /// Records a constant that is really used, and each global in it.
    pub fn record_constant(&mut self, module: &Module, site: Site, constant: ConstantId) {
        if let Some(symbol) = module.constants.as_global(constant) {
            self.record_symbol(site, symbol);
        } else if module.constants[constant].matters() {
            self.push(Reference::new(site, Target::Constant(constant), None));
            self.record_globals_in(module, site, constant);
        }
    }

    /// Records each global once for each wrapper that it is in, in the order of the text.
    fn record_globals_in(&mut self, module: &Module, site: Site, constant: ConstantId) {
        self.search += 1;
        self.pending.push((constant, None));
        while let Some((id, outer_wrapper)) = self.pending.pop() {
            let part = &module.constants[id];
            let wrapper_number = outer_wrapper.map_or(0, |wrapper| wrapper as u8 + 1);
            if !part.holds_global || !self.constants.slot(id).insert(self.search, wrapper_number) {
                continue;
            }
            let wrapper = match part.form {
                Form::Global(symbol) => {
                    self.push(Reference::new(site, Target::Symbol(symbol), outer_wrapper));
                    continue;
                }
                Form::Wrapped { wrapper, .. } => Some(wrapper),
                _ => outer_wrapper,
            };
            for &operand in module.constants.operands(id).iter().rev() {
                self.pending.push((operand, wrapper));
            }
        }
    }

    /// Records a use in metadata. Within instructions, a node counts once for each owner and kind.
    #[inline]
    pub fn record_metadata(&mut self, module: &Module, mut site: Site, operand: Operand) {
        let target = match operand {
            Operand::Node(node) => {
                // Debug records and intrinsics mix values and nodes in one list of operands.
                if site.kind == RefKind::DebugValue {
                    site.kind = RefKind::DebugVariable;
                }
                let in_instruction = site.opcode != Opcode::None;
                if in_instruction && !self.nodes.slot(node).insert(self.owner, site.kind as u8) {
                    return;
                }
                Target::Node(node)
            }
            Operand::Constant(constant) if module.constants[constant].matters() => Target::Constant(constant),
            _ => return,
        };
        self.push(Reference::new(site, target, None));
    }
}
