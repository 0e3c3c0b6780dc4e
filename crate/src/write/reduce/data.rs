//! Variables, aliases and ifuncs of a skeleton.

use std::fmt::Write as _;

use super::cast::constructor_entry;
use super::module::{LAST_INDEX, Skeleton};
use crate::base::quote;
use crate::explain::links::{Hop, Via};
use crate::explain::wording::{Slots, name_text};
use crate::llvm::collect::{Passage, UseKind};
use crate::llvm::ir::{CheckedLoad, Flags, Linkage, Operand, RefKind, SymbolId, SymbolKind};
use crate::rules::Rule;

/// A slot keeps this many of the innermost indexes that lead to it.
const DEEPEST: usize = 4;
/// A skeleton has the default data layout.
const POINTER_BYTES: u64 = 8;

/// A reference in an initializer, with the indexes that lead to it.
type Slot = (Vec<u32>, Hop);

impl Skeleton<'_> {
    pub fn variable(&mut self, id: SymbolId) -> String {
        let symbol = &self.case.graph.symbols[id];
        let keyword = if symbol.flags.contains(Flags::CONSTANT) {
            "constant"
        } else {
            "global"
        };
        let (ty, value) = self.contents(id, &mut |hop| self.mention(hop, "i8"));
        let mut text = format!("{} = {}{keyword} {ty}", self.name(id.into()), self.linkage(id));
        if !symbol.is_declaration() {
            _ = write!(text, " {value}");
        }
        text += &self.placement(id, ", ");
        let attachments = [self.vtable_attachments(id), self.attachments(id)].concat();
        attachments
            .iter()
            .for_each(|attachment| _ = write!(text, ", {attachment}"));
        for (hop, _) in self
            .references_of(id)
            .into_iter()
            .filter(|(_, it)| it.kind == RefKind::VariableAttribute)
        {
            _ = write!(text, " preallocated({})", self.name(hop.to));
        }
        text
    }

    pub fn variable_type(&self, id: SymbolId) -> String {
        self.contents(id, &mut |_| String::new()).0
    }

    fn own_type(&self, id: SymbolId) -> Option<String> {
        let is_type = |kind| {
            matches!(
                kind,
                RefKind::VariableType | RefKind::AliasType | RefKind::IfuncType
            )
        };
        self.references_of(id)
            .into_iter()
            .find(|(_, it)| is_type(it.kind))
            .map(|(hop, _)| self.use_of(hop))
    }

    /// A variable's type and initializer.
    fn contents(&self, id: SymbolId, mention: &mut dyn FnMut(Hop) -> String) -> (String, String) {
        let is_list = self.case.graph.symbols[id].linkage == Linkage::Appending;
        let (slots, zero) = (self.slots(id), "zeroinitializer".to_owned());
        let name = self.case.naming.bare(id);
        match self.own_type(id) {
            Some(ty) if is_list => (format!("[0 x {}]", ty.trim_end_matches('*')), zero),
            Some(ty) if slots.is_empty() => (ty, zero),
            _ if matches!(name, b"llvm.global_ctors" | b"llvm.global_dtors") => self.constructors(&slots),
            _ if is_list => array(
                self.ptr,
                slots
                    .iter()
                    .map(|&(_, hop)| format!("{} {}", self.ptr, mention(hop)))
                    .collect(),
            ),
            None if slots.is_empty() => ("i8".to_owned(), "0".to_owned()),
            own => {
                let (ty, value) =
                    self.nest(&slots, 0, &mut |hop| hop.map_or("null".to_owned(), &mut *mention));
                own.map_or((ty.clone(), value.clone()), |own| {
                    (
                        format!("{{ {ty}, {own} }}"),
                        format!("{{ {ty} {value}, {own} {zero} }}"),
                    )
                })
            }
        }
    }

    pub fn constructor_type(&self) -> String {
        format!("{{ i32, {}, {} }}", self.pointer_to("void ()"), self.ptr)
    }

    fn constructors(&self, slots: &[Slot]) -> (String, String) {
        let (function, ptr) = (self.pointer_to("void ()"), self.ptr);
        let ty = self.constructor_type();
        let address = |symbol: Option<SymbolId>, pointee| {
            symbol.map_or("null".to_owned(), |it| self.address(it, pointee))
        };
        let entries = slots
            .iter()
            .filter_map(|&(_, hop)| constructor_entry(self.case, hop))
            .map(|(callee, key)| {
                format!(
                    "{ty} {{ i32 65535, {function} {}, {ptr} {} }}",
                    address(callee, "void ()"),
                    address(key, "i8")
                )
            });
        array(&ty, entries.collect())
    }

    /// In order. Each is where it was, unless they cannot all be.
    fn slots(&self, id: SymbolId) -> Vec<Slot> {
        let graph = self.case.graph;
        let hops = self
            .references_of(id)
            .into_iter()
            .filter(|(_, it)| it.kind == RefKind::Initializer);
        let places = graph.symbols[id].value.map(|value| Slots::new(graph, value));
        let path = |hop: Hop| {
            let path = places
                .as_ref()
                .zip(hop.to.symbol())
                .map(|(places, to)| places.path_to(to))
                .unwrap_or_default();
            path[path.len().saturating_sub(DEEPEST)..]
                .iter()
                .map(|&index| index.min(LAST_INDEX))
                .collect()
        };
        let mut slots: Vec<Slot> = hops.map(|(hop, _)| (path(hop), hop)).collect();
        slots.sort_by(|a, b| a.0.cmp(&b.0));
        if slots.windows(2).any(|pair| pair[1].0.starts_with(&pair[0].0)) {
            slots
                .iter_mut()
                .zip(0..)
                .for_each(|(slot, index)| slot.0 = vec![index]);
        }
        slots
    }

    /// The type and value of the part that has some slots. `leaf` is asked for each pointer, in order.
    fn nest(
        &self,
        slots: &[Slot],
        depth: usize,
        leaf: &mut dyn FnMut(Option<Hop>) -> String,
    ) -> (String, String) {
        if slots.first().is_none_or(|(path, _)| path.len() == depth) {
            return (self.ptr.to_owned(), leaf(slots.first().map(|&(_, hop)| hop)));
        }
        let mut elements = Vec::new();
        for group in slots.chunk_by(|a, b| a.0[depth] == b.0[depth]) {
            while elements.len() < group[0].0[depth] as usize {
                elements.push(self.nest(&[], depth + 1, leaf));
            }
            elements.push(self.nest(group, depth + 1, leaf));
        }
        let values: Vec<String> = elements
            .iter()
            .map(|(ty, value)| format!("{ty} {value}"))
            .collect();
        if elements.iter().all(|(ty, _)| ty == self.ptr) {
            return array(self.ptr, values);
        }
        let types: Vec<String> = elements.into_iter().map(|(ty, _)| ty).collect();
        (
            format!("{{ {} }}", types.join(", ")),
            format!("{{ {} }}", values.join(", ")),
        )
    }

    /// How many bytes into a vtable of the skeleton a function is.
    pub fn slot_offset(&self, vtable: SymbolId, function: SymbolId) -> u64 {
        let mut leaves = Vec::new();
        self.nest(&self.slots(vtable), 0, &mut |hop| {
            leaves.push(hop.map(|hop| hop.to));
            String::new()
        });
        leaves
            .iter()
            .position(|&to| to == Some(function.into()))
            .unwrap_or(0) as u64
            * POINTER_BYTES
    }

    /// The type id of a virtual call, its offset, and the address point that it counts from.
    pub fn virtual_call(&self, index: u32) -> (String, u64, u64) {
        let vtables = &self.case.outcome.edges.vtables;
        let call = vtables.entry(index);
        let CheckedLoad { type_id, offset, .. } = vtables.slot_of(index).loads[0];
        let slot = self.slot_offset(call.vtable, call.callee);
        let offset = offset.filter(|&offset| offset <= slot).unwrap_or(slot);
        let id = match type_id {
            Operand::String(id) => name_text(self.case.graph, id),
            _ => format!("id{index}"),
        };
        (format!("!{}", quote(id.as_bytes())), offset, slot - offset)
    }

    fn vtable_attachments(&mut self, id: SymbolId) -> Vec<String> {
        let vtables = &self.case.outcome.edges.vtables;
        let is_emptied = |hop: Hop| matches!(hop.via, Via::Use(_, Passage::Erased(Rule::Vfe)));
        if vtables.slots().is_empty() && !self.cast.held_by(id).any(is_emptied) {
            return Vec::new();
        }
        let functions = self.cast.held_by(id).filter_map(|hop| hop.to.symbol());
        let calls = functions
            .flat_map(|function| self.uses_of(function))
            .filter_map(|hop| match hop.via {
                Via::Use(UseKind::VirtualCall(call), _) if vtables.entry(call).vtable == id => Some(call),
                _ => None,
            });
        let mut entries: Vec<_> = calls
            .map(|call| self.virtual_call(call))
            .map(|(id, _, start)| (start, id))
            .collect();
        if entries.is_empty() && self.cast.held_by(id).any(is_emptied) {
            entries.push((0, "!\"unused\"".to_owned()));
        }
        let mut attachments: Vec<_> = entries
            .iter()
            .map(|(start, id)| format!("!type !{{i64 {start}, {id}}}"))
            .collect();
        if !attachments.is_empty() {
            attachments.push("!vcall_visibility !{i64 2}".to_owned());
            self.nodes.add_flag("Virtual Function Elim", "i32 1");
        }
        attachments
    }

    pub fn indirect_type(&self, id: SymbolId) -> String {
        let is_ifunc = self.case.graph.symbols[id].kind == SymbolKind::Ifunc;
        match self.own_type(id) {
            Some(ty) if is_ifunc => format!("void ({ty})"),
            Some(ty) => ty,
            None => "void ()".to_owned(),
        }
    }

    /// An alias or an ifunc.
    pub fn indirect(&mut self, id: SymbolId) -> String {
        let ty = self.indirect_type(id);
        let (keyword, kind, pointee) = match self.case.graph.symbols[id].kind {
            SymbolKind::Ifunc => ("ifunc", RefKind::Resolver, format!("{} ()", self.pointer_to(&ty))),
            _ => ("alias", RefKind::Aliasee, ty.clone()),
        };
        let hops = self
            .references_of(id)
            .into_iter()
            .filter(|(_, it)| it.kind == kind)
            .map(|(hop, _)| hop);
        let (symbols, types): (Vec<Hop>, Vec<Hop>) = hops.partition(|hop| hop.to.symbol().is_some());
        let base = |pointee: &str| {
            symbols
                .first()
                .map_or("null".to_owned(), |&hop| self.mention(hop, pointee))
        };
        let target = match types.first() {
            // A resolver must stay a function's own address, and only `inrange` keeps such a GEP from being folded.
            Some(&hop) if kind == RefKind::Resolver => {
                format!(
                    "getelementptr inrange(0, 1) ({}, ptr {}, i32 0)",
                    self.name(hop.to),
                    base("i8")
                )
            }
            Some(&hop) => self.offset_from(hop, &base(&self.use_of(hop)), &pointee),
            None => base(&pointee),
        };
        let mut text = format!("{} = {}{keyword} {ty}, ", self.name(id.into()), self.linkage(id));
        _ = write!(text, "{} {target}", self.pointer_to(&pointee));
        self.attachments(id)
            .iter()
            .for_each(|attachment| _ = write!(text, ", {attachment}"));
        text
    }
}

fn array(element: &str, values: Vec<String>) -> (String, String) {
    (
        format!("[{} x {element}]", values.len()),
        format!("[{}]", values.join(", ")),
    )
}
