//! Reproducers for a link of IR alone. They are for `opt`, which is told what the linker would leave visible.

use std::sync::Arc;

use super::MixedCollection;
use super::mark::Mark;
use crate::diagnostic::{Error, QuestionProblem, Result};
use crate::liveness::{Finding, FindingKind, ItemId, Liveness, Program};
use crate::llvm;
use crate::llvm::ir::SymbolId;
use crate::llvm::neutral::{LlvmCollection, symbol_item};
use crate::query::Analysis;
use crate::query::names::Names;
use crate::rules::Rule;
use crate::session::reduce::{Reproducer, reduce_ir};

impl MixedCollection {
    /// `findings` are those about the item that are to appear again.
    pub fn reduce(&self, item: ItemId, findings: &[&Finding]) -> Result<Reproducer> {
        let program = &*self.program;
        let Some(item) = program.ir_item(item).filter(|_| !program.has_machine_code()) else {
            return Err(Error::new(QuestionProblem::NeedsIr));
        };
        let collection = Arc::new(self.ir_alone()?);
        let mut in_ir = llvm::audit::audit(&collection);
        let recurs = |own: &Finding| findings.iter().any(|finding| finding.code() == own.code());
        in_ir.retain(|own| own.audited_item() == Some(item) && recurs(own));
        in_ir.dedup_by_key(|finding| finding.code());
        let of_inputs = findings
            .iter()
            .filter(|finding| matches!(finding.kind, FindingKind::Input(_)));
        let findings: Vec<&Finding> = in_ir.iter().chain(of_inputs.copied()).collect();

        let ir: Arc<dyn Program> = program.ir.clone();
        let liveness = Liveness::new(Arc::clone(&ir), collection.clone(), Vec::new());
        let analysis = Analysis::new(liveness, Arc::new(Names::new(ir)), Vec::new());
        let mut reproducer = reduce_ir(&analysis, &collection, analysis.references()?, item, &findings)?;

        let renumber = |item: &mut ItemId| *item = program.item_of_ir(*item);
        for (symbol, _) in &mut reproducer.names {
            renumber(symbol);
        }
        for (from, to) in &mut reproducer.references {
            renumber(from);
            renumber(to);
        }
        let visible = collection.settings.keep.iter().flatten();
        reproducer.visible = visible
            .map(|&symbol| program.item_of_ir(symbol_item(symbol)))
            .collect();
        reproducer.implied_rule =
            Some(Rule::VfeLinkageUnit).filter(|&rule| collection.settings.rules.has(rule));
        Ok(reproducer)
    }

    /// The same pass with only those symbols visible that marking did not reach through the IR.
    fn ir_alone(&self) -> Result<LlvmCollection> {
        let module = &self.ir.module;
        let is_reached_from_outside = |&symbol: &SymbolId| {
            let item = self.program.item_of_ir(symbol_item(symbol));
            self.is_alive(item) && !matches!(self.marks.of[item], Some(Mark::Through(_)))
        };
        let mut settings = self.ir.settings.clone();
        settings.keep = Some(module.symbols.ids().filter(is_reached_from_outside).collect());
        if module
            .module_flag("Virtual Function Elim")
            .is_none_or(|flag| flag == 0)
        {
            settings.rules = settings.rules.with(Rule::VfeLinkageUnit, false);
        }
        LlvmCollection::new(Arc::clone(module), settings)
    }
}
