//! How each local variable is loaded and stored: `GlobalStatus::analyzeGlobal` in LLVM's GlobalStatus.cpp.
//!
//! Only a load or store at a constant address is known. LLVM also looks through `getelementptr` instructions and
//! `memcpy`; here those count as uses that take the address, and so keep the variable.

use crate::base::{Groups, Table};
use crate::llvm::collect::internalize::Roots;
use crate::llvm::collect::{Uses, constant_address};
use crate::llvm::ir::{
    Access, ConstantId, Flags, Form, Layout, Linkage, Module, Reference, ReferenceId, Scalar, Shape,
    SymbolId, SymbolKind, Target, TypeId, Types,
};
use crate::rules::Rule;

/// A load or store of a variable that the pass may rewrite.
#[derive(Debug, Clone)]
pub(super) struct VariableAccess {
    pub function: SymbolId,
    pub variable: SymbolId,
    /// The function's reference to the variable.
    pub reference: ReferenceId,
    pub kind: AccessKind,
}

#[derive(Debug, Clone)]
pub(super) enum AccessKind {
    /// With what it folds to if nothing stores, if that is known.
    Load(Option<LoadedValue>),
    Store(Store),
}

#[derive(Debug, Clone, Copy)]
pub(super) enum LoadedValue {
    /// A constant without a global in it.
    Plain,
    AddressIn(SymbolId),
}

#[derive(Debug, Clone)]
pub(super) struct Store {
    pub is_constant: bool,
    /// The references in the stored value that count as uses, each with the symbol that it keeps.
    pub addresses: Vec<(ReferenceId, SymbolId)>,
    pub if_never_loaded: StoreFate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum StoreFate {
    Erased,
    /// The variable may become an `alloca` of this function, and then the store still keeps its value.
    Localized,
    Stays,
}

/// How many accesses of a variable are in the functions that are not deleted yet.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct AccessCounts {
    pub all: u32,
    pub folding_loads: u32,
    pub removable_stores: u32,
    pub stores_of_addresses: u32,
}

impl AccessCounts {
    /// Counts an access in, or with a `step` of -1 out.
    pub fn add(&mut self, kind: &AccessKind, step: i32) {
        let change = |count: &mut u32| *count = count.wrapping_add_signed(step);
        change(&mut self.all);
        match kind {
            AccessKind::Load(None) => {}
            AccessKind::Load(Some(_)) => change(&mut self.folding_loads),
            AccessKind::Store(store) => {
                if store.if_never_loaded != StoreFate::Stays {
                    change(&mut self.removable_stores);
                }
                if !store.addresses.is_empty() {
                    change(&mut self.stores_of_addresses);
                }
            }
        }
    }
}

pub(super) struct GlobalStatus {
    pub by_variable: Groups<SymbolId, VariableAccess>,
    pub by_function: Groups<SymbolId, VariableAccess>,
}

impl GlobalStatus {
    pub fn new(module: &Module, edges: &Uses, roots: &Roots) -> Self {
        let is_candidate = |variable| is_candidate(module, roots, variable);
        let scanner = Scanner {
            module,
            edges,
            layout: Layout::new(module, edges.rules.has(Rule::LayoutFromTriple)),
            is_candidate: module.symbols.ids().map(is_candidate).collect(),
        };
        let mut by_variable = Vec::new();
        let mut by_function = Vec::new();
        for function in module.symbols.ids() {
            for access in scanner.accesses_in(function) {
                by_variable.push((access.variable, access.clone()));
                by_function.push((function, access));
            }
        }
        Self {
            by_variable: Groups::new(module.symbols.len(), by_variable),
            by_function: Groups::new(module.symbols.len(), by_function),
        }
    }
}

/// Whether `processGlobal` goes on to `processInternalGlobal`. It leaves the loads of a `constant` to other passes.
fn is_candidate(module: &Module, roots: &Roots, id: SymbolId) -> bool {
    let symbol = &module.symbols[id];
    symbol.kind == SymbolKind::Variable
        && roots.is_local(module, id)
        && symbol.value.is_some()
        && !symbol.flags.intersects(Flags::CONSTANT | Flags::UNLINKED)
        && !module.names.of(symbol.label).starts_with(b"llvm.")
}

struct Scanner<'a> {
    module: &'a Module,
    edges: &'a Uses,
    layout: Layout,
    is_candidate: Table<SymbolId, bool>,
}

/// The pointer operand of a load or store.
#[derive(Clone, Copy)]
struct Address {
    variable: SymbolId,
    offset: u64,
    /// `None` if the operand is the variable itself.
    expression: Option<ConstantId>,
}

impl Scanner<'_> {
    fn accesses_in(&self, function: SymbolId) -> Vec<VariableAccess> {
        let mut accesses = Vec::new();
        if !self.edges.rules.has(Rule::Bodies) {
            return accesses;
        }
        // A store's value comes before its pointer, and a constant before the global in it.
        let mut stored = Vec::new();
        let mut expression = None;
        for (id, reference) in self.module.references_of(function) {
            match (reference.access, reference.target()) {
                (Access::StoredValue, Target::Symbol(_)) => stored.push((id, reference)),
                (Access::None | Access::StoredValue, _) => {}
                (_, Target::Constant(constant)) => expression = Some(constant),
                (access, Target::Symbol(variable)) => {
                    if let Some(address) = self.address(function, variable, expression) {
                        let kind = match access {
                            Access::Load(scalar) => AccessKind::Load(self.loaded_value(address, scalar)),
                            _ => AccessKind::Store(self.store(function, address, access, &stored)),
                        };
                        accesses.push(VariableAccess {
                            function,
                            variable,
                            reference: id,
                            kind,
                        });
                    }
                    stored.clear();
                    expression = None;
                }
                _ => {}
            }
        }
        accesses
    }

    fn address(
        &self,
        function: SymbolId,
        variable: SymbolId,
        expression: Option<ConstantId>,
    ) -> Option<Address> {
        if !self.is_candidate[variable] || self.edges.is_cut(function, variable) {
            return None;
        }
        let offset = match expression {
            Some(expression) => constant_address(self.module, &self.layout, expression)?.1,
            None => 0,
        };
        Some(Address {
            variable,
            offset,
            expression,
        })
    }

    /// Mirrors `ConstantFoldLoadFromConst`, for a load of exactly one element.
    fn loaded_value(&self, address: Address, scalar: Option<Scalar>) -> Option<LoadedValue> {
        let Module { constants, types, .. } = self.module;
        let variable = &self.module.symbols[address.variable];
        if variable.flags.contains(Flags::EXTERNALLY_INITIALIZED) || self.has_cast(address) {
            return None;
        }
        let mut value = variable.value?;
        let mut ty = constants[value].ty;
        let mut offset = address.offset;
        while is_aggregate(types[ty].shape) {
            let (index, offset_in_element) = self.layout.element_at(types, ty, offset)?;
            ty = types.element(ty, index as u64)?;
            offset = offset_in_element;
            // Zeros, strings and arrays of numbers have no operands, and stand for each of their elements.
            if constants[value].form == Form::Aggregate {
                value = *constants.operands(value).get(index)?;
            }
        }
        if offset != 0 || Scalar::of(types[ty].shape)? != scalar? {
            return None;
        }
        if !constants[value].holds_global {
            return Some(LoadedValue::Plain);
        }
        let (target, _) = constant_address(self.module, &self.layout, value)?;
        let is_followed =
            self.edges.rules.has(Rule::Initializers) && !self.edges.is_cut(address.variable, target);
        if is_followed {
            Some(LoadedValue::AddressIn(self.edges.rewrites.resolved(target)))
        } else {
            None
        }
    }

    /// The oldest versions fold no load through a cast.
    fn has_cast(&self, address: Address) -> bool {
        let constants = &self.module.constants;
        let mut next = address.expression;
        while let Some(pointer) = next {
            if let Form::Expression { .. } = constants[pointer].form {
                return true;
            }
            next = constants.operands(pointer).first().copied();
        }
        false
    }

    fn store(
        &self,
        function: SymbolId,
        address: Address,
        access: Access,
        stored: &[(ReferenceId, &Reference)],
    ) -> Store {
        let mut store = Store {
            is_constant: access == Access::StoreOfConstant,
            addresses: Vec::new(),
            if_never_loaded: self.store_fate(function, address, access),
        };
        for &(id, reference) in stored {
            let Target::Symbol(symbol) = reference.target() else {
                continue;
            };
            // GlobalStatus gives up on a value that differs between threads.
            if self.module.symbols[symbol].flags.contains(Flags::THREAD_LOCAL) {
                store.if_never_loaded = StoreFate::Stays;
            }
            if let Some(kept) = self.edges.kept_by(self.module, function, id) {
                store.addresses.push((id, kept));
            }
        }
        store
    }

    /// Mirrors the first two steps of `processInternalGlobal`.
    fn store_fate(&self, function: SymbolId, address: Address, access: Access) -> StoreFate {
        let module = self.module;
        let variable = &module.symbols[address.variable];
        let Some(initializer) = variable.value else {
            return StoreFate::Stays;
        };
        let ty = module.constants[initializer].ty;
        if variable.linkage != Linkage::Private && is_leak_checker_root(&module.types, ty) {
            // Newer versions look through a `getelementptr` here, but not all do.
            let is_direct = address.expression.is_none();
            if access != Access::StoreOfConstant || !is_direct {
                return StoreFate::Stays;
            }
        }
        let may_be_localized = module.symbols[function].flags.contains(Flags::NO_RECURSE)
            && !is_aggregate(module.types[ty].shape);
        if !may_be_localized {
            StoreFate::Erased
        } else if module.constants[initializer].holds_global {
            // The function would get a store of the initializer, and so keep what the variable keeps now.
            StoreFate::Stays
        } else {
            StoreFate::Localized
        }
    }
}

fn is_aggregate(shape: Shape) -> bool {
    matches!(
        shape,
        Shape::Array(_) | Shape::Struct { .. } | Shape::Identified(_)
    )
}

/// Whether a variable of this type may hold a pointer: LLVM's `isLeakCheckerRoot`. What was allocated and stored
/// there must stay reachable, or a leak checker would report it.
fn is_leak_checker_root(types: &Types, ty: TypeId) -> bool {
    /// LLVM assumes a pointer once it has looked at this many types.
    const MOST_TYPES: usize = 20;
    let mut pending = vec![ty];
    let mut visited = 0;
    while let Some(ty) = pending.pop() {
        let is_opaque = types.as_struct(ty).is_some() && types.packing(ty).is_none();
        visited += 1;
        if is_opaque || visited == MOST_TYPES || matches!(types[ty].shape, Shape::Pointer(_)) {
            return true;
        }
        for &child in types.children(ty) {
            let shape = types[child].shape;
            if matches!(shape, Shape::Pointer(_)) {
                return true;
            }
            let is_in_array = matches!(types[ty].shape, Shape::Array(_));
            if is_in_array || is_aggregate(shape) || matches!(shape, Shape::Vector { .. }) {
                pending.push(child);
            }
        }
    }
    false
}
