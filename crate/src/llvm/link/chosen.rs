//! Linking by a linker's resolution, which has chosen each name's definition before any module is merged.
//!
//! Mirrors `LTO::addRegularLTO` and `linkRegularLTO` in LLVM's LTO.cpp.

use foldhash::HashMap;

use super::Unit;
use super::archives::{is_definition, is_shared};
use super::composite::Composite;
use super::mover::Mover;
use super::select::loss_reason;
use super::symbol_table::bases;
use super::translation::Translation;
use crate::diagnostic::LinkFindingKind;
use crate::llvm::ir::{Label, LinkReason, Linkage, LossReason, SymbolId, SymbolKind};
use crate::resolve::Loss;

/// What a linker has decided. Modules are known by their index.
#[derive(Debug, Default)]
pub struct Choices {
    /// The modules that are part of the program, in the order of loading.
    pub loaded: Vec<usize>,
    /// The definitions of those that do not prevail.
    pub defeats: Vec<(usize, SymbolId, Defeat)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Defeat {
    /// Another definition of its name won.
    Symbol(Loss),
    /// Another file's group of its comdat's name won.
    Group,
    /// A linker script gives the name a value.
    Script,
}

/// Notes the defeats, and returns the module whose definition prevails for each name that has one in IR.
pub fn record(
    choices: &Choices,
    units: &[Unit],
    translations: &[Translation],
    composite: &mut Composite,
) -> HashMap<Label, usize> {
    let mut bases_of_modules = HashMap::default();
    for &(index, id, defeat) in &choices.defeats {
        let module = &*units[index].module;
        let base = bases_of_modules.entry(index).or_insert_with(|| bases(module))[id];
        let loss = match (defeat, module.symbols[base].comdat) {
            (Defeat::Symbol(loss), _) => loss_reason(loss),
            (Defeat::Script, _) => LossReason::Overridden,
            (Defeat::Group, None) => LossReason::Later,
            (Defeat::Group, Some(comdat)) => {
                let name = module.names.get(module.comdats[comdat].name);
                LossReason::Comdat(composite.output.intern_name(name))
            }
        };
        composite.losses.insert((index, id), loss);
    }

    let mut winners = HashMap::default();
    for &index in &choices.loaded {
        for (id, symbol) in units[index].module.symbols.entries() {
            if is_shared(symbol) && is_definition(symbol) && !composite.losses.contains_key(&(index, id)) {
                winners.insert(translations[index].labels[id], index);
            }
        }
    }
    winners
}

/// Reports the strong definitions that lost to another module's. The linker reports those that lost to machine code.
pub fn report_duplicates(
    choices: &Choices,
    units: &[Unit],
    translations: &[Translation],
    composite: &mut Composite,
) {
    for &(index, id, defeat) in &choices.defeats {
        let label = translations[index].labels[id];
        let winner = composite.winners.as_ref().and_then(|winners| winners.get(&label));
        if let (Defeat::Symbol(Loss::Duplicate), Some(&first)) = (defeat, winner) {
            let name = composite.output.names.spell('@', label);
            let at = translations[index].position(units[index].module.symbols[id].span.start);
            composite.report(LinkFindingKind::DuplicateSymbol, name, first, at);
        }
    }
}

impl Mover<'_> {
    /// Whether a linker has chosen the definitions.
    pub fn is_chosen_ahead(&self) -> bool {
        self.composite.winners.is_some()
    }

    /// The definitions that prevail. All are linked, `linkonce` ones too, since the linker counts on them.
    pub fn select_prevailing(&mut self, in_order: &[SymbolId]) -> Vec<SymbolId> {
        let mut selected = Vec::new();
        for &id in in_order {
            let symbol = &self.module.symbols[id];
            if symbol.linkage.is_local() || symbol.is_declaration() || self.has_lost(id) {
                continue;
            }
            if symbol.linkage != Linkage::AvailableExternally {
                self.reasons[id] = Some(LinkReason::Always);
                selected.push(id);
            } else if self.has_winner_in_ir(id) {
                self.record_loss(id, LossReason::Weaker);
            }
        }
        selected
    }

    /// A body that equals the winner's can still be inlined, so it stays as `available_externally` if the winner is
    /// machine code.
    pub fn select_for_inlining(&mut self, id: SymbolId, reason: LinkReason) {
        let symbol = &self.module.symbols[id];
        let equals_the_winner = matches!(
            symbol.linkage,
            Linkage::LinkOnceOdr | Linkage::WeakOdr | Linkage::AvailableExternally
        );
        let is_object = matches!(symbol.kind, SymbolKind::Function | SymbolKind::Variable);
        if !equals_the_winner || !is_object || symbol.is_declaration() || self.has_winner_in_ir(id) {
            return;
        }
        let rival = self.rival(id);
        if rival.is_none_or(|rival| self.composite.output.symbols[rival].is_declaration()) {
            self.linkages[id] = Linkage::AvailableExternally;
            self.reasons[id] = Some(reason);
        }
    }

    pub fn is_only_for_inlining(&self, id: SymbolId) -> bool {
        self.is_chosen_ahead() && self.linkages[id] == Linkage::AvailableExternally
    }

    /// Whether a definition stays out of its comdat. With a summary, LTO drops each unused member by itself.
    pub fn leaves_comdat(&self, id: SymbolId) -> bool {
        self.is_chosen_ahead() && (self.module.has_summary || self.has_lost(id))
    }

    fn has_lost(&self, id: SymbolId) -> bool {
        let definition = (self.translation.module_index, id);
        self.composite.losses.contains_key(&definition)
    }

    fn has_winner_in_ir(&self, id: SymbolId) -> bool {
        let winners = self.composite.winners.as_ref();
        winners.is_some_and(|winners| winners.contains_key(&self.translation.labels[id]))
    }
}
