//! Virtual function elimination: edges from vtables to functions give way to edges from virtual calls.
//!
//! Mirrors `ScanVTables`, `ScanTypeCheckedLoadIntrinsics` and `ScanVTableLoad` in LLVM's GlobalDCE.cpp, and
//! `getPointerAtOffset` in TypeMetadataUtils.cpp.

use std::collections::hash_map::Entry;

use foldhash::{HashMap, HashSet};

use super::{Use, UseKind};
use crate::base::{Groups, Table, define_ids};
use crate::diagnostic::Result;
use crate::llvm::ir::{
    AllBodies, CheckedLoad, ConstantId, Flags, Form, Layout, Module, NodeClass, Opcode, Operand, SymbolId,
    SymbolKind, Wrapper,
};
use crate::rules::{Rule, RuleSet};

// The values of `!vcall_visibility`.
const LINKAGE_UNIT: u64 = 1;
const TRANSLATION_UNIT: u64 = 2;

define_ids! {
    SlotId,
}

#[derive(Debug, Default)]
pub struct Vtables {
    safe: HashSet<SymbolId>,
    slots: Table<SlotId, Slot>,
    /// For each value of `SlotEntry::call`: its slot, and the entry.
    calls: Vec<(SlotId, SlotEntry)>,
    loads_by_caller: Groups<SymbolId, (SlotId, CheckedLoad)>,
}

/// One offset in all the vtables of one type id. Each of its loads may reach each of its entries.
#[derive(Debug, Default)]
pub struct Slot {
    /// The first in each function that has one.
    pub loads: Vec<CheckedLoad>,
    pub entries: Vec<SlotEntry>,
}

/// What one vtable has in a slot.
#[derive(Debug, Clone, Copy)]
pub struct SlotEntry {
    pub vtable: SymbolId,
    pub callee: SymbolId,
    /// What `UseKind::VirtualCall` holds for an edge through this entry.
    pub call: u32,
}

impl SlotEntry {
    pub fn called_by(self, caller: SymbolId) -> Use {
        Use {
            from: caller,
            to: self.callee,
            cause: UseKind::VirtualCall(self.call),
        }
    }
}

/// A checked load, and the vtable in which it finds a function.
#[derive(Debug, Clone, Copy)]
pub struct VirtualCall {
    pub load: CheckedLoad,
    pub vtable: SymbolId,
}

impl Vtables {
    pub(super) fn new(module: &Module, rules: RuleSet) -> Result<Self> {
        let mut vtables = Self::default();
        if module.module_flag("Virtual Function Elim").unwrap_or(0) == 0 {
            return Ok(vtables);
        }
        let address_points = vtables.scan_vtables(module, rules);
        if !vtables.safe.is_empty() {
            // A load in a dead function can make a vtable unsafe too.
            vtables.scan_loads(module.read_all_bodies()?, rules, &address_points);
        }
        Ok(vtables)
    }

    /// Whether its slots keep no function alive by themselves.
    #[inline]
    pub fn is_safe(&self, vtable: SymbolId) -> bool {
        !self.safe.is_empty() && self.safe.contains(&vtable)
    }

    /// The slots that some function, alive or not, loads.
    pub fn slots(&self) -> &Table<SlotId, Slot> {
        &self.slots
    }

    #[inline]
    pub fn slots_loaded_by(&self, caller: SymbolId) -> impl Iterator<Item = SlotId> {
        self.loads_by_caller.get(caller).iter().map(|&(slot, _)| slot)
    }

    /// The entry that an edge whose cause is `UseKind::VirtualCall(call)` goes through.
    pub fn entry(&self, call: u32) -> SlotEntry {
        self.calls[call as usize].1
    }

    /// The slot of that entry.
    pub fn slot_of(&self, call: u32) -> &Slot {
        &self.slots[self.calls[call as usize].0]
    }

    /// The call behind such an edge from `caller`.
    pub fn call(&self, caller: SymbolId, call: u32) -> VirtualCall {
        let (slot, entry) = self.calls[call as usize];
        let loads = self.loads_by_caller.get(caller);
        let found = loads.iter().find(|&&(loaded, _)| loaded == slot);
        let &(_, load) = found.expect("a virtual call starts at a function that loads its slot");
        VirtualCall {
            load,
            vtable: entry.vtable,
        }
    }

    #[inline]
    pub(super) fn calls_from(&self, caller: SymbolId) -> impl Iterator<Item = Use> {
        self.slots_loaded_by(caller)
            .flat_map(|slot| &self.slots[slot].entries)
            .map(move |entry| entry.called_by(caller))
    }

    /// Finds the vtables whose every use is visible, and returns the address points of all.
    fn scan_vtables(&mut self, module: &Module, rules: RuleSet) -> AddressPoints {
        let has_post_link_flag =
            rules.has(Rule::VfePostLinkFlag) && module.module_flag("LTOPostLink").unwrap_or(0) != 0;
        let is_linked = rules.has(Rule::VfeLinkageUnit) || has_post_link_flag;
        let mut address_points = AddressPoints::default();
        for (vtable, symbol) in module.symbols.entries() {
            let is_defined = !symbol.flags.intersects(Flags::DECLARATION | Flags::UNLINKED);
            if symbol.kind != SymbolKind::Variable || !is_defined {
                continue;
            }
            let visibility = module.attachments(vtable, "vcall_visibility").next();
            let are_all_calls_visible = match visibility.and_then(|node| module.integer_operand(node, 0)) {
                Some(TRANSLATION_UNIT) => true,
                Some(LINKAGE_UNIT) => is_linked,
                _ => false,
            };
            for node in module.attachments(vtable, "type") {
                let Some(offset) = module.integer_operand(node, 0) else {
                    continue;
                };
                let Some(&type_id) = module.metadata.operands(node).get(1) else {
                    continue;
                };
                let of_type = address_points.entry(TypeIdentity::of(module, type_id));
                of_type.or_default().push(AddressPoint { vtable, offset });
                if are_all_calls_visible {
                    self.safe.insert(vtable);
                }
            }
        }
        address_points
    }

    fn scan_loads(&mut self, bodies: AllBodies, rules: RuleSet, address_points: &AddressPoints) {
        let module = bodies.module();
        let layout = Layout::new(module, rules.has(Rule::LayoutFromTriple));
        let mut slot_ids = HashMap::default();
        let mut seen = HashSet::default();
        let mut loads = Vec::new();
        for load in bodies.checked_loads() {
            if load.relative && !rules.has(Rule::VfeRelativeLoads) {
                continue;
            }
            let type_id = TypeIdentity::of(module, load.type_id);
            let Some(points) = address_points.get(&type_id) else {
                continue;
            };
            let slot = match slot_ids.entry((type_id, load.offset)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => *new.insert(self.add_slot(module, &layout, rules, points, load.offset)),
            };
            if seen.insert((load.caller, slot)) {
                self.slots[slot].loads.push(load);
                loads.push((load.caller, (slot, load)));
            }
        }
        self.loads_by_caller = Groups::new(module.symbols.len(), loads);
    }

    /// A vtable in which the load finds no function, or whose offset is no constant, stops being safe.
    fn add_slot(
        &mut self,
        module: &Module,
        layout: &Layout,
        rules: RuleSet,
        points: &[AddressPoint],
        offset: Option<u64>,
    ) -> SlotId {
        let slot = self.slots.push(Slot::default());
        for point in points {
            let vtable = point.vtable;
            let in_vtable = offset.map(|offset| point.offset.wrapping_add(offset));
            let callee = in_vtable.and_then(|offset| function_in_slot(module, layout, rules, vtable, offset));
            let Some(callee) = callee else {
                self.safe.remove(&vtable);
                continue;
            };
            let call = self.calls.len() as u32;
            let entry = SlotEntry { vtable, callee, call };
            self.calls.push((slot, entry));
            self.slots[slot].entries.push(entry);
        }
        slot
    }
}

/// A type id. Strings and plain nodes compare by content, distinct nodes by identity.
#[derive(PartialEq, Eq, Hash)]
enum TypeIdentity {
    Itself(Operand),
    Content(Vec<Operand>),
}

impl TypeIdentity {
    fn of(module: &Module, id: Operand) -> Self {
        if let Operand::Node(node) = id
            && module.metadata[node].class == NodeClass::Tuple
            && !module.metadata[node].distinct
        {
            return Self::Content(module.metadata.operands(node).to_vec());
        }
        Self::Itself(id)
    }
}

/// Where in a vtable the objects of some type point.
struct AddressPoint {
    vtable: SymbolId,
    offset: u64,
}

type AddressPoints = HashMap<TypeIdentity, Vec<AddressPoint>>;

/// The function in the slot that starts exactly `offset` bytes into a vtable.
pub fn function_in_slot(
    module: &Module,
    layout: &Layout,
    rules: RuleSet,
    vtable: SymbolId,
    mut offset: u64,
) -> Option<SymbolId> {
    let constants = &module.constants;
    let mut slot = module.symbols[vtable].value?;
    while constants[slot].form == Form::Aggregate {
        let (index, offset_in_element) = layout.element_at(&module.types, constants[slot].ty, offset)?;
        slot = *constants.operands(slot).get(index)?;
        offset = offset_in_element;
    }
    if offset != 0 {
        return None;
    }
    let pointer = pointer_in(module, rules, vtable, slot)?;
    let symbol = constants.as_global(constants.strip_pointer_casts(pointer));
    symbol.filter(|&symbol| module.symbols[symbol].kind == SymbolKind::Function)
}

/// The pointer that a slot holds, directly or as its distance from the vtable.
fn pointer_in(module: &Module, rules: RuleSet, vtable: SymbolId, mut slot: ConstantId) -> Option<ConstantId> {
    let constants = &module.constants;
    loop {
        match (constants[slot].form, constants.operands(slot)) {
            (Form::Wrapped { wrapper, .. }, &[function])
                if wrapper == Wrapper::DsoLocalEquivalent && rules.has(Rule::VfeDsoLocalEquivalent) =>
            {
                slot = function;
            }
            _ if !rules.has(Rule::VfeRelativeSlots) => return Some(slot),
            (form, &[operand]) if is_cast_to_integer(form) => slot = operand,
            (
                Form::Expression {
                    opcode: Opcode::Sub, ..
                },
                &[target, base],
            ) => {
                if !is_address_in(module, vtable, base) {
                    return None;
                }
                slot = target;
            }
            _ => return Some(slot),
        }
    }
}

fn is_address_in(module: &Module, vtable: SymbolId, mut address: ConstantId) -> bool {
    let constants = &module.constants;
    while is_cast_to_integer(constants[address].form)
        && let &[operand] = constants.operands(address)
    {
        address = operand;
    }
    if let Form::Gep { .. } = constants[address].form
        && let Some(&base) = constants.operands(address).first()
    {
        address = base;
    }
    constants.as_global(address) == Some(vtable)
}

fn is_cast_to_integer(form: Form) -> bool {
    let Form::Expression { opcode, .. } = form else {
        return false;
    };
    matches!(opcode, Opcode::Trunc | Opcode::PtrToInt)
}
