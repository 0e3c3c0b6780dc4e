//! The items of both sides under one numbering. A name that both have is one item, shown as the side that defines it.
//!
//! The symbols that are shown as IR come first, then those of the linker's side, then the IR's types and anchors.

use foldhash::{HashMap, HashSet};

use super::link::Bitcode;
use crate::base::{Id, Table};
use crate::liveness::{ItemCounts, ItemId, Program};
use crate::llvm::ir::{Flags, Label, LinkReason, Linkage, Module, SymbolId};
use crate::llvm::link::Entry;
use crate::llvm::neutral::{LlvmProgram, symbol_id, symbol_item};
use crate::native::NativeProgram;
use crate::native::model::{Definition, GlobalFlags, GlobalId};

pub struct Items {
    pub counts: ItemCounts,
    /// For each symbol, what it is on each side.
    halves: Table<ItemId, Halves>,
    /// How many symbols are shown as IR.
    ir_symbols: usize,
    of_ir: Table<SymbolId, ItemId>,
    /// `None` for the stand-in of a definition that lost, and for a word of assembler text that names nothing.
    of_native: Table<ItemId, Option<ItemId>>,
    /// The symbols of the IR whose references `--wrap` sends to another item.
    redirects: HashMap<SymbolId, ItemId>,
    /// For the locals of the IR whose name machine code has too.
    new_names: HashMap<ItemId, Vec<u8>>,
}

#[derive(Clone, Copy)]
struct Halves {
    ir: Option<SymbolId>,
    native: Option<ItemId>,
}

impl Items {
    pub fn new(ir: &LlvmProgram, native: &NativeProgram, bitcode: &Bitcode) -> Self {
        let module = &*ir.module;
        let globals: Table<SymbolId, Option<GlobalId>> = module
            .symbols
            .ids()
            .map(|id| global_of(module, native, id))
            .collect();
        let mut partners = stand_ins_of_locals(module, native, bitcode);
        for (id, &global) in globals.entries() {
            partners[id] = global.map_or(partners[id], |global| native.items.of_global(global));
        }

        let mut items = Self {
            counts: ir.counts(),
            halves: Table::default(),
            ir_symbols: 0,
            of_ir: Table::filled(ItemId(0), module.symbols.len()),
            of_native: Table::filled(None, native.counts().symbols),
            redirects: HashMap::default(),
            new_names: HashMap::default(),
        };
        let mut second_halves = HashMap::default();
        for (id, &partner) in partners.entries() {
            match partner {
                Some(partner) if is_shown_as_native(native, bitcode, partner, module.symbols[id].flags) => {
                    second_halves.insert(partner, id);
                }
                _ => items.add(Some(id), partner),
            }
        }
        items.ir_symbols = items.halves.len();
        for item in native.counts().symbols() {
            let ir = second_halves.get(&item).copied();
            if items.of_native[item].is_none() && (ir.is_some() || is_listed(native, bitcode, item)) {
                items.add(ir, Some(item));
            }
        }
        items.counts.symbols = items.halves.len();
        items.add_redirects(native, &globals);
        items.rename_namesakes(module, native);
        items
    }

    fn add(&mut self, ir: Option<SymbolId>, native: Option<ItemId>) {
        let item = self.halves.push(Halves { ir, native });
        if let Some(ir) = ir {
            self.of_ir[ir] = item;
        }
        if let Some(native) = native {
            self.of_native[native] = Some(item);
        }
    }

    fn add_redirects(&mut self, native: &NativeProgram, globals: &Table<SymbolId, Option<GlobalId>>) {
        for (id, &global) in globals.entries() {
            let Some(global) = global else { continue };
            let redirect = native.resolution().globals[global].redirect;
            if redirect != global
                && let Some(target) = self.of_global(native, redirect)
            {
                self.redirects.insert(id, target);
            }
        }
    }

    /// The linker's side has kept its own locals clear of every global.
    fn rename_namesakes(&mut self, module: &Module, native: &NativeProgram) {
        let shown = (*self.halves)[self.ir_symbols..]
            .iter()
            .filter_map(|halves| halves.native);
        let native_names: HashSet<&[u8]> = shown.map(|item| native.name(item)).collect();
        let mut suffix = 0;
        for item in (0..self.ir_symbols).map(ItemId::new) {
            let Some(id) = self.halves[item].ir else { continue };
            let name = module.names.of(module.symbols[id].label);
            if !native_names.contains(name) {
                continue;
            }
            let new_name = loop {
                suffix += 1;
                let candidate = [name, format!(".{suffix}").as_bytes()].concat();
                if !native_names.contains(&candidate[..]) && module.names.find(&candidate).is_none() {
                    break candidate;
                }
            };
            self.new_names.insert(item, new_name);
        }
    }

    /// For any item of the IR.
    #[inline]
    pub fn of_ir(&self, item: ItemId) -> ItemId {
        match item.index().checked_sub(self.of_ir.len()) {
            None => self.of_ir[symbol_id(item)],
            Some(index) => ItemId::new(self.halves.len() + index),
        }
    }

    /// What a reference to an item of the IR binds to.
    #[inline]
    pub fn bound(&self, item: ItemId) -> ItemId {
        match self.redirects.get(&symbol_id(item)) {
            Some(&target) => target,
            None => self.of_ir(item),
        }
    }

    /// The symbols of the IR whose references bind to a symbol.
    pub fn bound_to(&self, target: ItemId) -> Vec<ItemId> {
        let redirected = self.redirects.iter().filter(|&(_, &other)| other == target);
        let mut symbols: Vec<ItemId> = redirected.map(|(&id, _)| symbol_item(id)).collect();
        symbols.sort_unstable();
        symbols.extend(self.in_ir(target).filter(|&own| self.bound(own) == target));
        symbols
    }

    #[inline]
    pub fn of_native(&self, item: ItemId) -> Option<ItemId> {
        self.of_native[item]
    }

    pub fn of_global(&self, native: &NativeProgram, global: GlobalId) -> Option<ItemId> {
        self.of_native(native.items.of_global(global)?)
    }

    /// Even if the IR only declares it.
    #[inline]
    pub fn in_ir(&self, item: ItemId) -> Option<ItemId> {
        match item.index().checked_sub(self.halves.len()) {
            None => self.halves[item].ir.map(symbol_item),
            Some(index) => Some(ItemId::new(self.of_ir.len() + index)),
        }
    }

    /// Even if that is only a stand-in.
    #[inline]
    pub fn in_native(&self, item: ItemId) -> Option<ItemId> {
        self.halves.get(item.index())?.native
    }

    #[inline]
    pub fn shown_as_native(&self, item: ItemId) -> Option<ItemId> {
        self.in_native(item).filter(|_| item.index() >= self.ir_symbols)
    }

    #[inline]
    pub fn side(&self, item: ItemId) -> Side {
        match self.shown_as_native(item) {
            Some(native) => Side::Native(native),
            None => Side::Ir(self.in_ir(item).expect("an item has at least one half")),
        }
    }

    #[inline]
    pub fn new_name(&self, item: ItemId) -> Option<&[u8]> {
        self.new_names.get(&item).map(Vec::as_slice)
    }
}

/// The side that an item is shown as, and its id there.
#[derive(Clone, Copy)]
pub enum Side {
    Ir(ItemId),
    Native(ItemId),
}

fn global_of(module: &Module, native: &NativeProgram, id: SymbolId) -> Option<GlobalId> {
    let symbol = &module.symbols[id];
    let label = module
        .linked
        .as_ref()
        .map_or(symbol.label, |linked| linked.symbols[id].original);
    if symbol.linkage.is_local()
        || symbol.linkage == Linkage::Appending
        || matches!(label, Label::Numbered(_))
    {
        return None;
    }
    native.resolution().find(module.names.of(label))
}

fn stand_ins_of_locals(
    module: &Module,
    native: &NativeProgram,
    bitcode: &Bitcode,
) -> Table<SymbolId, Option<ItemId>> {
    let mut by_definition = HashMap::default();
    for item in native.counts().symbols() {
        if let Some(symbol) = native.atom(item).symbol()
            && native.resolution().files[symbol.file]
                .global(symbol.symbol)
                .is_none()
            && let Some((unit, Entry::Global(id))) = bitcode.entry(symbol)
        {
            by_definition.insert((unit, id), item);
        }
    }
    let stand_in = |id: SymbolId| {
        let in_module = match module.linked.as_ref().map(|linked| linked.symbols[id]) {
            Some(record) if matches!(record.reason, LinkReason::TargetOf(_)) => return None,
            Some(record) => record.in_module,
            None => id,
        };
        let unit = module.source_index(module.symbols[id].span.start);
        by_definition.get(&(unit, in_module)).copied()
    };
    module.symbols.ids().map(stand_in).collect()
}

/// For an item of the linker's side that the IR has too, with these flags.
fn is_shown_as_native(native: &NativeProgram, bitcode: &Bitcode, item: ItemId, flags: Flags) -> bool {
    let is_only_named = native
        .declared_global(item)
        .is_some_and(|global| !is_provided(native, global));
    is_listed(native, bitcode, item) && (!is_only_named || flags.contains(Flags::UNLINKED))
}

/// Whether an item of the linker's side says anything that the IR does not.
fn is_listed(native: &NativeProgram, bitcode: &Bitcode, item: ItemId) -> bool {
    if let Some(global) = native.declared_global(item) {
        let flags = native.resolution().globals[global].flags;
        return is_provided(native, global) || flags.contains(GlobalFlags::IN_MACHINE_CODE);
    }
    let atom = native.atom(item);
    let entry = atom.symbol().and_then(|symbol| bitcode.entry(symbol));
    !bitcode.has(atom.file) || matches!(entry, Some((_, Entry::Assembler)))
}

/// Whether a shared library, a script or the linker defines a name.
fn is_provided(native: &NativeProgram, global: GlobalId) -> bool {
    let definition = native.resolution().globals[global].definition;
    matches!(definition, Definition::Shared(_) | Definition::Assigned)
}
