//! Comdat selection: a group that two modules have is taken from one of them, whole.
//!
//! Mirrors `ModuleLinker::computeResultingSelectionKind` and `dropReplacedComdat` in LLVM's LinkModules.cpp.

use foldhash::HashSet;

use super::composite::VariableData;
use super::mover::Mover;
use super::translation::make_declaration;
use crate::base::{Table, digest, spell};
use crate::diagnostic::{ComdatConflict, LinkConflict, LinkFindingKind};
use crate::llvm::ir::{
    Bases, Comdat, ComdatId, ConstantId, Form, Label, Layout, Linkage, LossReason, Module, Name, Selection,
    SymbolId, SymbolKind,
};
use crate::rules::Rule;

/// A comdat of the output.
pub struct LinkedComdat {
    id: ComdatId,
    module_index: usize,
    /// Each with the index of the module whose copy it was when it joined.
    members: Vec<(SymbolId, usize)>,
}

/// Whose members of a comdat are linked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LinkFrom {
    Output,
    Module,
    Both,
}

/// The comdats of the module that is being linked.
#[derive(Default)]
pub struct Comdats {
    /// An alias has that of its base object.
    of: Table<SymbolId, Option<ComdatId>>,
    /// Each alias's base object, and any other symbol itself.
    bases: Table<SymbolId, Option<SymbolId>>,
    /// The symbol that is named like the comdat.
    keys: Table<ComdatId, Option<SymbolId>>,
    choices: Table<ComdatId, LinkFrom>,
    lazy_members: Table<ComdatId, Vec<SymbolId>>,
}

impl Comdats {
    pub fn new(module: &Module, in_order: &[SymbolId]) -> Self {
        let mut comdats = Self {
            choices: Table::filled(LinkFrom::Module, module.comdats.len()),
            lazy_members: Table::filled(Vec::new(), module.comdats.len()),
            ..Self::default()
        };
        let mut bases = Bases::new(module);
        for (id, symbol) in module.symbols.entries() {
            let base = match symbol.kind {
                SymbolKind::Alias => symbol.value.and_then(|aliasee| bases.of(aliasee)),
                _ => Some(id),
            };
            comdats.bases.push(base);
            comdats.of.push(base.and_then(|base| module.symbols[base].comdat));
        }

        let mut by_name = Table::<Name, Option<SymbolId>>::default();
        for &id in in_order {
            let symbol = &module.symbols[id];
            if let Label::Named(name) = symbol.label {
                *by_name.slot(name) = Some(id);
            }
            if let Some(comdat) = comdats.of[id]
                && symbol.linkage.is_link_once()
            {
                comdats.lazy_members[comdat].push(id);
            }
        }
        for comdat in module.comdats.iter() {
            comdats.keys.push(*by_name.slot(comdat.name));
        }
        comdats
    }

    /// A symbol's comdat, and what was chosen for it.
    pub fn link_from(&self, id: SymbolId) -> Option<(ComdatId, LinkFrom)> {
        let comdat = self.of[id]?;
        Some((comdat, self.choices[comdat]))
    }

    pub fn take_lazy_members(&mut self, id: SymbolId) -> Vec<SymbolId> {
        match self.of[id] {
            Some(comdat) => std::mem::take(&mut self.lazy_members[comdat]),
            None => Vec::new(),
        }
    }
}

impl Mover<'_> {
    pub fn choose_comdats(&mut self) {
        for (id, comdat) in self.module.comdats.entries() {
            let name = self.name(comdat.name);
            let Some(old) = self.composite.comdats.get(&name) else {
                continue;
            };
            let choice = match self.choose(old.id, id) {
                Ok(choice) => choice,
                Err(conflict) => {
                    let kind = LinkFindingKind::Conflict(LinkConflict::Comdat(conflict));
                    let subject = spell('$', self.module.names.get(comdat.name));
                    let at = self.translation.position(comdat.span.start);
                    self.composite.report(kind, subject, old.module_index, at);
                    LinkFrom::Output
                }
            };
            self.comdats.choices[id] = choice;
            if choice == LinkFrom::Module {
                self.drop_replaced_comdat(name);
            }
        }
        if self.composite.rules.has(Rule::LosingComdatPrivates) {
            self.release_private_members();
        }
    }

    /// `old` is the output's comdat and `new` the module's.
    fn choose(&self, old: ComdatId, new: ComdatId) -> Result<LinkFrom, ComdatConflict> {
        use Selection::{Any, ExactMatch, Largest, NoDeduplicate, SameSize};
        let old_selection = self.composite.output.comdats[old].selection;
        let new_selection = self.module.comdats[new].selection;
        match (old_selection, new_selection) {
            (Any, Any) => Ok(LinkFrom::Output),
            (NoDeduplicate, NoDeduplicate) => Ok(LinkFrom::Both),
            (Any | Largest, Any | Largest) => {
                let (old_key, new_key) = self.key_variables(old, new)?;
                if new_key.size > old_key.size {
                    return Ok(LinkFrom::Module);
                }
                Ok(LinkFrom::Output)
            }
            (SameSize, SameSize) => {
                let (old_key, new_key) = self.key_variables(old, new)?;
                if old_key.size != new_key.size {
                    return Err(ComdatConflict::Sizes);
                }
                Ok(LinkFrom::Output)
            }
            (ExactMatch, ExactMatch) => {
                let (old_key, new_key) = self.key_variables(old, new)?;
                if old_key != new_key {
                    return Err(ComdatConflict::Contents);
                }
                Ok(LinkFrom::Output)
            }
            _ => Err(ComdatConflict::Selections {
                first: old_selection.name(),
                second: new_selection.name(),
            }),
        }
    }

    /// The variables that are named like two comdats: LLVM's `getComdatLeader`.
    fn key_variables(
        &self,
        old: ComdatId,
        new: ComdatId,
    ) -> Result<(VariableData, VariableData), ComdatConflict> {
        let output = &self.composite.output;
        if let Some(old_key) = self.composite.name_holder(Label::Named(output.comdats[old].name))
            && let Some(new_key) = self.comdats.keys[new]
            && output.symbols[old_key].kind != SymbolKind::Function
            && self.module.symbols[new_key].kind != SymbolKind::Function
        {
            return Ok((self.composite.globals[old_key].data, self.variable_data(new_key)));
        }
        Err(ComdatConflict::NoKeyVariable)
    }

    /// Turns the output's members of a comdat that has lost into declarations.
    fn drop_replaced_comdat(&mut self, name: Name) {
        let composite = &mut *self.composite;
        let Some(comdat) = composite.comdats.get_mut(&name) else {
            return;
        };
        for (member, module_index) in std::mem::take(&mut comdat.members) {
            if composite.globals[member].module_index == module_index {
                composite.record_loss(member, LossReason::Comdat(name));
                let output = &mut *composite.output;
                make_declaration(&output.types, &mut output.symbols[member]);
            }
        }
    }

    /// Takes the private members out of the comdats that lost, unless an alias names them.
    fn release_private_members(&mut self) {
        let mut aliased = HashSet::default();
        for (id, &base) in self.comdats.bases.entries() {
            if let Some(base) = base
                && base != id
            {
                aliased.insert(base);
            }
        }
        for (id, symbol) in self.module.symbols.entries() {
            let has_lost = matches!(self.comdats.link_from(id), Some((_, LinkFrom::Output)));
            let is_private_member = symbol.comdat.is_some() && symbol.linkage == Linkage::Private;
            if has_lost && is_private_member && !aliased.contains(&id) {
                self.linkages[id] = Linkage::AvailableExternally;
                self.comdats.of[id] = None;
            }
        }
    }

    /// Makes the output's copy of a definition a member of its comdat.
    pub fn join_comdat(&mut self, id: SymbolId, linked: SymbolId) {
        let Some(comdat) = self.comdats.of[id] else { return };
        if self.leaves_comdat(id) {
            return;
        }
        let comdat = &self.module.comdats[comdat];
        let copy = Comdat {
            name: self.name(comdat.name),
            selection: comdat.selection,
            span: self.translation.span(comdat.span),
        };
        let module_index = self.translation.module_index;
        let output = &mut self.composite.output;
        let entry = self.composite.comdats.entry(copy.name);
        let linked_comdat = entry.or_insert_with(|| LinkedComdat {
            id: output.comdats.push(copy),
            module_index,
            members: Vec::new(),
        });
        output.comdats[linked_comdat.id].selection = comdat.selection;
        linked_comdat.members.push((linked, module_index));
        // An alias only follows its base object.
        if self.module.symbols[id].comdat.is_some() {
            output.symbols[linked].comdat = Some(linked_comdat.id);
        }
    }

    pub fn variable_data(&self, id: SymbolId) -> VariableData {
        let mut data = VariableData::default();
        let Some(base) = self.comdats.bases[id] else {
            return data;
        };
        let base = &self.module.symbols[base];
        let can_compete = base.linkage == Linkage::Common || base.comdat.is_some();
        if base.kind != SymbolKind::Variable || !can_compete || base.is_declaration() {
            return data;
        }
        let from_triple = self.composite.rules.has(Rule::LayoutFromTriple);
        let layout = self.layout.get_or_init(|| Layout::new(self.module, from_triple));
        data.size = base.value_type.and_then(|ty| layout.size(ty)).unwrap_or(0);
        if let Some(comdat) = base.comdat
            && let Some(initializer) = base.value
            && self.module.comdats[comdat].selection == Selection::ExactMatch
        {
            data.digest = digest_of(self.module, initializer);
        }
        data
    }
}

/// A digest of a constant that does not depend on its module's ids.
fn digest_of(module: &Module, constant: ConstantId) -> u64 {
    let mut pending = vec![constant];
    let mut seen = HashSet::default();
    let mut sum = 0;
    while let Some(part) = pending.pop() {
        sum = match module.constants[part].form {
            Form::Global(symbol) => digest((sum, module.names.of(module.symbols[symbol].label))),
            Form::Text { digest: text, .. } => digest((sum, text)),
            Form::Gep { .. } => digest(sum),
            form => digest((sum, form)),
        };
        if seen.insert(part) {
            pending.extend(module.constants.operands(part));
        }
    }
    sum
}
