//! What the definitions that lost in linking refer to. Their references are no part of the program, but they
//! explain why a symbol that its own module uses is unused after linking.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::{Module, SymbolId, Target};
use crate::base::{Position, Table};

#[derive(Debug, Clone, Copy)]
pub struct LosingReference {
    /// The symbol that took the place of the definition which has the reference.
    pub winner: SymbolId,
    pub at: Position,
}

/// The losing definitions of one input. Linking does not read their bodies; the first question about a symbol
/// that the input names does.
pub struct LosingDefinitions {
    module: Arc<Module>,
    /// Where the input starts among the sources of the linked module.
    start: Position,
    /// In the input's ids.
    definitions: Vec<SymbolId>,
    /// For each symbol of the input, that of the linked module.
    linked: Table<SymbolId, SymbolId>,
    named: OnceLock<HashSet<SymbolId>>,
    first_references: OnceLock<HashMap<SymbolId, LosingReference>>,
}

impl LosingDefinitions {
    pub fn new(
        module: Arc<Module>,
        start: Position,
        definitions: Vec<SymbolId>,
        linked: Table<SymbolId, SymbolId>,
    ) -> Self {
        Self {
            module,
            start,
            definitions,
            linked,
            named: OnceLock::new(),
            first_references: OnceLock::new(),
        }
    }

    /// `target` is a symbol of the linked module.
    pub fn first_reference_to(&self, target: SymbolId) -> Option<LosingReference> {
        let named = self.named.get_or_init(|| self.linked.iter().copied().collect());
        if !named.contains(&target) {
            return None;
        }
        let references = self.first_references.get_or_init(|| self.read_references());
        references.get(&target).copied()
    }

    fn read_references(&self) -> HashMap<SymbolId, LosingReference> {
        let mut references = HashMap::<SymbolId, LosingReference>::default();
        for &definition in &self.definitions {
            // Damage in a body that the linker never reads stops nothing, here as in LLVM.
            if self.module.read_body(definition).is_err() {
                continue;
            }
            let winner = self.linked[definition];
            for (_, reference) in self.module.references_of(definition) {
                if let Target::Symbol(target) = reference.target()
                    && target != definition
                {
                    let at = Position(self.start.0 + reference.at.0);
                    let first = references.entry(self.linked[target]);
                    first.or_insert(LosingReference { winner, at });
                }
            }
        }
        references
    }
}
