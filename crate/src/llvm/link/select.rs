//! Symbol resolution: which of a module's definitions win against the program's.

use super::archives::defines;
use super::comdats::Side;
use super::program::Measure;
use super::pull::Mover;
use crate::diagnostic::FindingCode;
use crate::llvm::ir::{Label, LinkReason, Linkage, LossReason, Symbol, SymbolId, SymbolKind};
use crate::rules::Rule;

/// The outcome of a contest between the program's copy of a symbol and a module's, with the loser's reason.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Keep(LossReason),
    Replace(LossReason),
}

/// `new` is a definition, or an `available_externally` body.
fn judge((old, old_measure): (&Symbol, Measure), (new, new_measure): (Linkage, Measure)) -> Verdict {
    use Linkage::{Appending, AvailableExternally, Common};
    let strength = |linkage| match linkage {
        AvailableExternally => 0,
        Linkage::LinkOnce | Linkage::LinkOnceOdr => 1,
        Linkage::Weak | Linkage::WeakOdr => 2,
        Common => 3,
        _ => 4,
    };
    match (old.linkage, new) {
        _ if old.is_declaration() => Verdict::Replace(LossReason::Weaker),
        (Appending, Appending) => Verdict::Replace(LossReason::Appended),
        (Appending, _) | (_, Appending) => Verdict::Keep(LossReason::Duplicate),
        (Common, Common) if new_measure.size > old_measure.size => Verdict::Replace(LossReason::Smaller),
        (Common, Common) if new_measure.size < old_measure.size => Verdict::Keep(LossReason::Smaller),
        (old, new) if strength(new) > strength(old) => Verdict::Replace(LossReason::Weaker),
        (old, new) if strength(new) < strength(old) => Verdict::Keep(LossReason::Weaker),
        (Linkage::External, _) => Verdict::Keep(LossReason::Duplicate),
        _ => Verdict::Keep(LossReason::Later),
    }
}

impl Mover<'_> {
    /// The symbols that are linked whether or not something mentions them, in the order of linking.
    pub fn select(&mut self, in_order: &[SymbolId]) -> Vec<SymbolId> {
        let mut selected = Vec::new();
        for &id in in_order {
            if let Some(arrival) = self.selection(id) {
                self.arrivals[id] = Some(arrival);
                selected.push(id);
            }
        }
        let siblings: Vec<SymbolId> = selected.iter().flat_map(|&id| self.select_siblings(id)).collect();
        selected.extend(siblings);
        selected
    }

    fn selection(&mut self, id: SymbolId) -> Option<LinkReason> {
        if self.module.symbols[id].is_declaration() {
            return None;
        }
        let (rival, is_lazy) = (self.rival(id), self.linkages[id].is_discardable());
        let side = self.comdats.side_of(id);
        if let Some((comdat, Side::Program)) = side {
            let name = self.name(self.module.comdats[comdat].name);
            self.program
                .losses
                .insert((self.translation.module, id), LossReason::Comdat(name));
            return None;
        }
        let Some(rival) = rival else {
            return (!is_lazy).then_some(LinkReason::Always);
        };
        let verdict = self.contest(rival, id);
        if matches!(side, Some((_, Side::Both))) && verdict != Verdict::Keep(LossReason::Duplicate) {
            self.keep_loser(rival, id, verdict);
        }
        match verdict {
            Verdict::Replace(_) if is_lazy => Some(LinkReason::Expected),
            Verdict::Replace(_) => Some(LinkReason::Always),
            Verdict::Keep(loss) => {
                if loss == LossReason::Duplicate {
                    self.report_duplicate(rival, id);
                }
                self.program.losses.insert((self.translation.module, id), loss);
                None
            }
        }
    }

    /// The program's symbol that one of the module's matches.
    pub fn rival(&self, id: SymbolId) -> Option<SymbolId> {
        self.program
            .visible(self.translation.labels[id])
            .filter(|_| !self.linkages[id].is_local())
    }

    pub fn contest(&self, rival: SymbolId, id: SymbolId) -> Verdict {
        let old = (
            &self.program.graph.symbols[rival],
            self.program.globals[rival].measure,
        );
        judge(old, (self.linkages[id], self.measure(id)))
    }

    /// Selects the `linkonce` members of a symbol's comdat that win, the first time that it is asked.
    pub fn select_siblings(&mut self, id: SymbolId) -> Vec<SymbolId> {
        if !self.program.rules.has(Rule::ComdatSiblings) {
            return Vec::new();
        }
        let mut siblings = self.comdats.take_lazy_members(id);
        siblings.retain(|&sibling| {
            let wins = |rival| matches!(self.contest(rival, sibling), Verdict::Replace(_));
            self.arrivals[sibling].is_none() && self.rival(sibling).is_none_or(wins)
        });
        siblings
            .iter()
            .for_each(|&sibling| self.arrivals[sibling] = Some(LinkReason::Sibling));
        siblings
    }

    /// In a `nodeduplicate` comdat the loser's bytes must stay, since other members may count on them.
    fn keep_loser(&mut self, rival: SymbolId, id: SymbolId, verdict: Verdict) {
        let old = &self.program.graph.symbols[rival];
        if !self.program.rules.has(Rule::NoDeduplicateCopies) || !defines(old) {
            return;
        }
        match verdict {
            Verdict::Replace(_) if old.kind == SymbolKind::Variable => {
                let copy = Symbol {
                    label: Label::Numbered(0),
                    linkage: Linkage::Private,
                    ..old.clone()
                };
                let mut global = self.program.globals[rival];
                global.record.arrival = LinkReason::Undeduplicated;
                self.program.add(copy, global);
            }
            Verdict::Keep(_) if self.module.symbols[id].kind == SymbolKind::Variable => self.losers.push(id),
            _ => self.report_duplicate(rival, id),
        }
    }

    fn report_duplicate(&mut self, rival: SymbolId, id: SymbolId) {
        let program = &mut *self.program;
        let name = program.graph.symbol_name(rival);
        let first = program.module_name(program.globals[rival].module);
        let second = program.module_name(self.translation.module);
        let message = format!(
            "{name} is defined in both {first} and {second}, and neither gives way. The analysis uses the first."
        );
        let help = "Keep one definition, or make them local or `inline`. If these are two programs, or two builds \
                    of one, give them one at a time.";
        program.graph.findings.push(
            crate::diagnostic::UntypedFinding {
                code: FindingCode::DuplicateSymbol,
                subject: name,
                message,
                help: Some(help.to_owned()),
                at: Some(self.translation.position(self.module.symbols[id].span.start)),
            }
            .done(),
        );
    }
}
