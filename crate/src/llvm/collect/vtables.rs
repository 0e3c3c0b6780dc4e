//! Virtual function elimination: edges from vtables to functions give way to edges from virtual calls.

use foldhash::{HashMap, HashSet};

use crate::base::Groups;
use crate::diagnostic::Result;
use crate::llvm::ir::{
    CheckedLoad, ConstantId, Flags, Form, Layout, Module, NodeClass, NodeId, Opcode, Operand, SymbolId,
    SymbolKind, Wrapper,
};
use crate::rules::{Rule, RuleSet};

const LINKAGE_UNIT: u64 = 1;
const TRANSLATION_UNIT: u64 = 2;

#[derive(Debug, Default)]
pub struct Vtables {
    safe: HashSet<SymbolId>,
    pub calls: Vec<VirtualCall>,
    by_caller: Groups<SymbolId, u32>,
}

/// A checked load, and the function that it finds in one vtable.
#[derive(Debug, Clone, Copy)]
pub struct VirtualCall {
    pub load: CheckedLoad,
    pub vtable: SymbolId,
    pub callee: SymbolId,
}

impl Vtables {
    pub(super) fn new(graph: &Module, rules: RuleSet) -> Result<Self> {
        if graph.module_flag("Virtual Function Elim").unwrap_or(0) == 0 {
            return Ok(Self::default());
        }
        let (mut safe, address_points) = scan(graph, rules);
        if safe.is_empty() {
            return Ok(Self::default());
        }
        // A load in a dead function can make a vtable unsafe too.
        let loads = graph.read_all_bodies()?.checked_loads();
        let layout = Layout::new(graph, rules.has(Rule::LayoutFromTriple));
        let (mut calls, mut seen) = (Vec::new(), HashSet::default());
        for &load in loads
            .iter()
            .filter(|load| !load.relative || rules.has(Rule::VfeRelativeLoads))
        {
            let id = TypeIdentity::of(graph, load.type_id);
            if !seen.insert((load.caller, id.clone(), load.offset)) {
                continue;
            }
            for &(vtable, address_point) in address_points.get(&id).into_iter().flatten() {
                let offset = load.offset.map(|offset| address_point.wrapping_add(offset));
                match offset.and_then(|offset| function_in_slot(graph, &layout, rules, vtable, offset)) {
                    Some(callee) => calls.push(VirtualCall { load, vtable, callee }),
                    None => _ = safe.remove(&vtable),
                }
            }
        }
        let callers = calls
            .iter()
            .zip(0..)
            .map(|(call, index)| (call.load.caller, index));
        Ok(Self {
            safe,
            by_caller: Groups::new(graph.symbols.len(), callers.collect()),
            calls,
        })
    }

    /// Whether its slots keep no function alive by themselves.
    #[inline]
    pub fn is_safe(&self, vtable: SymbolId) -> bool {
        !self.safe.is_empty() && self.safe.contains(&vtable)
    }

    #[inline]
    pub(super) fn calls_from(&self, caller: SymbolId) -> impl Iterator<Item = (u32, &VirtualCall)> {
        self.by_caller
            .get(caller)
            .iter()
            .map(|&index| (index, &self.calls[index as usize]))
    }
}

/// A type id. Strings and plain nodes compare by content, distinct nodes by identity.
#[derive(Clone, PartialEq, Eq, Hash)]
enum TypeIdentity {
    Itself(Operand),
    Content(Vec<Operand>),
}

impl TypeIdentity {
    fn of(graph: &Module, id: Operand) -> Self {
        let is_plain =
            |node: NodeId| graph.metadata[node].class == NodeClass::Tuple && !graph.metadata[node].distinct;
        match id {
            Operand::Node(node) if is_plain(node) => Self::Content(graph.metadata.operands(node).to_vec()),
            _ => Self::Itself(id),
        }
    }
}

type AddressPoints = HashMap<TypeIdentity, Vec<(SymbolId, u64)>>;

/// The vtables whose every use is visible, and for each type id the vtables and offsets that have it.
fn scan(graph: &Module, rules: RuleSet) -> (HashSet<SymbolId>, AddressPoints) {
    let post_link = rules.has(Rule::VfeLinkageUnit)
        || (rules.has(Rule::VfePostLinkFlag) && graph.module_flag("LTOPostLink").unwrap_or(0) != 0);
    let (mut safe, mut address_points) = (HashSet::default(), AddressPoints::default());
    for (vtable, symbol) in graph.symbols.entries() {
        if symbol.kind != SymbolKind::Variable
            || symbol.flags.intersects(Flags::DECLARATION | Flags::UNLINKED)
        {
            continue;
        }
        let visibility = graph
            .attachments(vtable, "vcall_visibility")
            .next()
            .and_then(|v| graph.integer_operand(v, 0));
        for entry in graph.attachments(vtable, "type") {
            let (Some(offset), Some(&id)) = (
                graph.integer_operand(entry, 0),
                graph.metadata.operands(entry).get(1),
            ) else {
                continue;
            };
            address_points
                .entry(TypeIdentity::of(graph, id))
                .or_default()
                .push((vtable, offset));
            if visibility == Some(TRANSLATION_UNIT) || (post_link && visibility == Some(LINKAGE_UNIT)) {
                safe.insert(vtable);
            }
        }
    }
    (safe, address_points)
}

/// The function in the slot that starts exactly `offset` bytes into a vtable.
pub fn function_in_slot(
    graph: &Module,
    layout: &Layout,
    rules: RuleSet,
    vtable: SymbolId,
    mut offset: u64,
) -> Option<SymbolId> {
    let constants = &graph.constants;
    let mut slot = graph.symbols[vtable].value?;
    while constants[slot].form == Form::Aggregate {
        let (index, rest) = layout.element_at(&graph.types, constants[slot].ty, offset)?;
        (slot, offset) = (*constants.operands(slot).get(index)?, rest);
    }
    if offset != 0 {
        return None;
    }
    let pointer = constants.strip_pointer_casts(pointer_in(graph, rules, vtable, slot)?);
    constants
        .as_global(pointer)
        .filter(|&symbol| graph.symbols[symbol].kind == SymbolKind::Function)
}

/// The pointer that a slot holds, directly or as its distance from the vtable.
fn pointer_in(graph: &Module, rules: RuleSet, vtable: SymbolId, mut slot: ConstantId) -> Option<ConstantId> {
    let constants = &graph.constants;
    let relative = rules.has(Rule::VfeRelativeSlots);
    loop {
        slot = match (constants[slot].form, constants.operands(slot)) {
            (
                Form::Wrapped {
                    wrapper: Wrapper::DsoLocalEquivalent,
                    ..
                },
                &[function],
            ) if rules.has(Rule::VfeDsoLocalEquivalent) => function,
            (
                Form::Expression {
                    opcode: Opcode::Trunc | Opcode::PtrToInt,
                    ..
                },
                &[wide],
            ) if relative => wide,
            (
                Form::Expression {
                    opcode: Opcode::Sub, ..
                },
                &[target, base],
            ) if relative => is_address_in(graph, vtable, base).then_some(target)?,
            _ => return Some(slot),
        };
    }
}

fn is_address_in(graph: &Module, vtable: SymbolId, mut address: ConstantId) -> bool {
    let constants = &graph.constants;
    while let (
        Form::Expression {
            opcode: Opcode::Trunc | Opcode::PtrToInt,
            ..
        },
        &[operand],
    ) = (constants[address].form, constants.operands(address))
    {
        address = operand;
    }
    if let (Form::Gep { .. }, &[base, ..]) = (constants[address].form, constants.operands(address)) {
        address = base;
    }
    constants.as_global(address) == Some(vtable)
}
