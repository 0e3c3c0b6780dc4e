//! The only way to make or change a module.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::{
    ConstantId, Form, Intrinsic, Module, Name, NodeHeader, NodeId, Operand, Origin, Recorder, Reference,
    Shape, Site, Symbol, SymbolId, TypeId,
};
use crate::base::{Run, Source};

/// A module that a reader or the linker is still filling. It dereferences to the `Module`, whose fields can be set
/// directly until `finish`.
pub struct ModuleBuilder {
    module: Module,
    recorder: Recorder,
}

impl ModuleBuilder {
    pub fn new(source: Source) -> Self {
        Self::with_sources(vec![source])
    }

    pub fn with_sources(sources: Vec<Source>) -> Self {
        Self {
            module: Module::empty(sources),
            recorder: Recorder::default(),
        }
    }

    /// Freezes the module.
    pub fn finish(self) -> Arc<Module> {
        Arc::new(self.module)
    }

    /// Says where lazy bodies and source lines come from.
    pub fn set_origin(&mut self, origin: impl Origin + 'static) {
        *self.module.bodies.origin.get_mut() = Some(Box::new(origin));
    }

    /// Says that no body is lazy.
    pub fn set_all_bodies_read(&mut self) {
        *self.module.bodies.all_are_read.get_mut() = true;
    }

    #[inline]
    pub fn add_symbol(&mut self, mut symbol: Symbol) -> SymbolId {
        symbol.intrinsic = Intrinsic::named(self.names.of(symbol.label));
        self.symbols.push(symbol)
    }

    /// `Names::intern` without its lock.
    #[inline]
    pub fn intern_name(&mut self, text: &[u8]) -> Name {
        self.module.names.intern_mut(text)
    }

    /// `Types::intern` without its lock.
    #[inline]
    pub fn intern_type(&mut self, shape: Shape, children: &[TypeId]) -> TypeId {
        self.module.types.intern_mut(shape, children)
    }

    /// `Constants::intern` without its lock.
    #[inline]
    pub fn intern_constant(&mut self, ty: TypeId, form: Form, operands: &[ConstantId]) -> ConstantId {
        let module = &mut self.module;
        module.constants.intern_mut(&module.types, ty, form, operands)
    }

    /// Fills in a node that `Metadata::reserve` gave.
    #[inline]
    pub fn define_node(&mut self, id: NodeId, header: NodeHeader, operands: &[Operand]) {
        let module = &mut self.module;
        module.metadata.define(&module.constants, id, header, operands);
    }

    /// Starts the references of a header, a body or a named list.
    #[inline]
    pub fn begin_references(&mut self) {
        self.recorder.begin();
    }

    /// Adds what was recorded since `begin_references` to the module.
    #[inline]
    pub fn end_references(&mut self) -> Run {
        self.module.references.append_mut(self.recorder.recorded())
    }

    /// What was recorded since `begin_references`.
    #[inline]
    pub fn recorded_mut(&mut self) -> &mut [Reference] {
        self.recorder.recorded_mut()
    }

    /// Takes back all but the first `len` references since `begin_references`.
    pub fn forget_references_from(&mut self, len: usize) {
        self.recorder.truncate(len);
    }

    /// Records a reference as it is.
    #[inline]
    pub fn push_reference(&mut self, reference: Reference) {
        self.recorder.push(reference);
    }

    #[inline]
    pub fn record_symbol(&mut self, site: Site, symbol: SymbolId) {
        self.recorder.record_symbol(site, symbol);
    }

    #[inline(always)]
    pub fn record_type(&mut self, site: Site, ty: TypeId) {
        self.recorder.record_type(&self.module, site, ty);
    }

    #[inline]
    pub fn record_constant(&mut self, site: Site, constant: ConstantId) {
        self.recorder.record_constant(&self.module, site, constant);
    }

    #[inline]
    pub fn record_metadata(&mut self, site: Site, operand: Operand) {
        self.recorder.record_metadata(&self.module, site, operand);
    }
}

impl Default for ModuleBuilder {
    fn default() -> Self {
        Self::with_sources(Vec::new())
    }
}

impl Deref for ModuleBuilder {
    type Target = Module;

    #[inline(always)]
    fn deref(&self) -> &Module {
        &self.module
    }
}

impl DerefMut for ModuleBuilder {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Module {
        &mut self.module
    }
}
