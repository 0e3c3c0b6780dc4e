//! Which of a module's definitions win against the output's: `ModuleLinker::linkIfNeeded` and `addLazyFor` in LLVM's
//! LinkModules.cpp.

use super::archives::is_definition;
use super::comdats::LinkFrom;
use super::composite::VariableData;
use super::mover::Mover;
use crate::diagnostic::LinkFindingKind;
use crate::llvm::ir::{Label, LinkReason, Linkage, LossReason, Symbol, SymbolId, SymbolKind};
use crate::resolve::{Loss, Resolution, Strength, resolve};
use crate::rules::Rule;

impl Mover<'_> {
    /// The symbols that are linked whether or not something mentions them, in the order of linking.
    pub fn select(&mut self, in_order: &[SymbolId]) -> Vec<SymbolId> {
        let mut selected = Vec::new();
        for &id in in_order {
            if let Some(reason) = self.reason_to_link(id) {
                self.reasons[id] = Some(reason);
                selected.push(id);
            }
        }
        let mut siblings = Vec::new();
        for &id in &selected {
            siblings.extend(self.select_siblings(id));
        }
        selected.extend(siblings);
        selected
    }

    fn reason_to_link(&mut self, id: SymbolId) -> Option<LinkReason> {
        if self.module.symbols[id].is_declaration() {
            return None;
        }
        let link_from = self.comdats.link_from(id);
        if let Some((comdat, LinkFrom::Output)) = link_from {
            let name = self.name(self.module.comdats[comdat].name);
            self.record_loss(id, LossReason::Comdat(name));
            return None;
        }
        let is_lazy = self.linkages[id].is_discardable();
        let Some(rival) = self.rival(id) else {
            return if is_lazy { None } else { Some(LinkReason::Always) };
        };
        let resolution = self.resolve(rival, id);
        if resolution == Resolution::Keep(Loss::Duplicate) {
            self.report_duplicate(rival, id);
        } else if matches!(link_from, Some((_, LinkFrom::Both))) {
            self.keep_loser(rival, id, resolution);
        }
        match resolution {
            Resolution::Replace(_) if is_lazy => Some(LinkReason::Expected),
            Resolution::Replace(_) => Some(LinkReason::Always),
            Resolution::Keep(loss) => {
                self.record_loss(id, loss_reason(loss));
                None
            }
        }
    }

    /// The output's symbol that one of the module's matches: `getLinkedToGlobal` in LLVM.
    pub fn rival(&self, id: SymbolId) -> Option<SymbolId> {
        if self.linkages[id].is_local() {
            return None;
        }
        self.composite.visible(self.translation.labels[id])
    }

    /// `id` is a definition, or an `available_externally` body.
    pub fn resolve(&self, rival: SymbolId, id: SymbolId) -> Resolution {
        let old = &self.composite.output.symbols[rival];
        let new_strength = strength(self.linkages[id], self.variable_data(id));
        if old.is_declaration() {
            return resolve(Strength::Undefined, new_strength);
        }
        match (old.linkage, self.linkages[id]) {
            // Neither loses: `append` takes over from here.
            (Linkage::Appending, Linkage::Appending) => Resolution::Replace(Loss::Weaker),
            (Linkage::Appending, _) | (_, Linkage::Appending) => Resolution::Keep(Loss::Duplicate),
            _ => resolve(
                strength(old.linkage, self.composite.globals[rival].data),
                new_strength,
            ),
        }
    }

    /// Selects the `linkonce` members of a symbol's comdat that win, the first time that it is asked.
    pub fn select_siblings(&mut self, id: SymbolId) -> Vec<SymbolId> {
        let mut siblings = Vec::new();
        if !self.composite.rules.has(Rule::ComdatSiblings) {
            return siblings;
        }
        for sibling in self.comdats.take_lazy_members(id) {
            if self.reasons[sibling].is_none() && self.wins(sibling) {
                self.reasons[sibling] = Some(LinkReason::Sibling);
                siblings.push(sibling);
            }
        }
        siblings
    }

    fn wins(&self, id: SymbolId) -> bool {
        match self.rival(id) {
            Some(rival) => matches!(self.resolve(rival, id), Resolution::Replace(_)),
            None => true,
        }
    }

    /// In a `nodeduplicate` comdat the loser's bytes must stay, since other members may count on them.
    fn keep_loser(&mut self, rival: SymbolId, id: SymbolId, resolution: Resolution) {
        let old = &self.composite.output.symbols[rival];
        if !self.composite.rules.has(Rule::NoDeduplicateCopies) || !is_definition(old) {
            return;
        }
        match resolution {
            Resolution::Replace(_) if old.kind == SymbolKind::Variable => {
                let copy = Symbol {
                    label: Label::Numbered(0),
                    linkage: Linkage::Private,
                    ..old.clone()
                };
                let mut global = self.composite.globals[rival];
                global.record.reason = LinkReason::Undeduplicated;
                self.composite.add(copy, global);
            }
            Resolution::Keep(_) if self.module.symbols[id].kind == SymbolKind::Variable => {
                self.losers.push(id)
            }
            _ => self.report_duplicate(rival, id),
        }
    }

    /// Records why the module's copy of a symbol gives way.
    pub fn record_loss(&mut self, id: SymbolId, loss: LossReason) {
        let definition = (self.translation.module_index, id);
        self.composite.losses.insert(definition, loss);
    }

    fn report_duplicate(&mut self, rival: SymbolId, id: SymbolId) {
        let name = self.composite.output.symbol_name(rival);
        let first = self.composite.globals[rival].module_index;
        let at = self.translation.position(self.module.symbols[id].span.start);
        self.composite
            .report(LinkFindingKind::DuplicateSymbol, name, first, at);
    }
}

fn strength(linkage: Linkage, data: VariableData) -> Strength {
    match linkage {
        Linkage::AvailableExternally => Strength::DefinedElsewhere,
        Linkage::LinkOnce | Linkage::LinkOnceOdr => Strength::Discardable,
        Linkage::Weak | Linkage::WeakOdr => Strength::Weak,
        Linkage::Common => Strength::Common { size: data.size },
        _ => Strength::Strong,
    }
}

pub fn loss_reason(loss: Loss) -> LossReason {
    match loss {
        Loss::Weaker => LossReason::Weaker,
        Loss::Later => LossReason::Later,
        Loss::Smaller => LossReason::Smaller,
        Loss::Duplicate => LossReason::Duplicate,
    }
}
