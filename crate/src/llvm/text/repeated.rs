//! Definitions that share a name, as constructors and destructors do once they are demangled.

use std::collections::BTreeMap;

use super::parser::{Parser, finding};
use crate::base::Run;
use crate::diagnostic::TextFinding;
use crate::llvm::ir::{Body, Reference, Symbol, SymbolId};

impl Parser<'_> {
    /// Makes one symbol of the definitions that share a name, with the references of them all.
    pub fn merge_repeated_definitions(&mut self) {
        let mut by_symbol = BTreeMap::<SymbolId, Vec<Symbol>>::new();
        for (id, earlier) in self.scope.repeated.drain(..) {
            by_symbol.entry(id).or_default().push(earlier);
        }
        for (id, mut definitions) in by_symbol {
            definitions.push(self.module.symbols[id].clone());
            self.module.symbols[id] = self.merge(&definitions);

            let repeated = TextFinding::RepeatedName {
                count: definitions.len(),
            };
            let name = self.module.symbol_name(id);
            let second = definitions[1].span.start;
            self.module.findings.push(finding(repeated, name, second));
        }
    }

    fn merge(&mut self, definitions: &[Symbol]) -> Symbol {
        // A function with a body stands for them all, or else any definition.
        let rank = |symbol: &&Symbol| (symbol.is_declaration(), symbol.code().is_none());
        let mut merged = definitions
            .iter()
            .min_by_key(rank)
            .unwrap_or(&definitions[0])
            .clone();
        let is_root = |symbol: &&Symbol| !symbol.is_declaration() && !symbol.linkage.is_discardable();
        if let Some(root) = definitions.iter().find(is_root) {
            merged.linkage = root.linkage;
        }

        let mut instructions = 0;
        self.module.begin_references();
        for symbol in definitions {
            self.record_again(symbol.header);
            if let Some(code) = symbol.code() {
                self.record_again(code.references);
                instructions += code.instructions;
            }
        }
        merged.header = self.module.end_references();
        if let Body::Read(code) = &mut merged.body {
            code.references = Run::default();
            code.instructions = instructions;
        }
        merged
    }

    fn record_again(&mut self, run: Run) {
        let references: Vec<Reference> = self
            .module
            .references_in(run)
            .map(|(_, reference)| *reference)
            .collect();
        for reference in references {
            self.module.push_reference(reference);
        }
    }
}
