//! The results that no module can express, for which `prune` gives an error and no text.

use super::mend::Mender;
use crate::diagnostic::{Error, FindingCode, OutputProblem, Result};
use crate::llvm::collect::Outcome;
use crate::llvm::ir::{Module, SymbolId, SymbolKind};

/// What the reader made up for a fragment has no text to keep.
pub fn check_is_whole(module: &Module) -> Result<()> {
    for finding in &module.findings {
        if matches!(
            finding.code(),
            FindingCode::IncompleteModule | FindingCode::AmbiguousName
        ) {
            let mut error = Error::new(OutputProblem::NotWhole(finding.clone()));
            error.offset = finding.at.map(|at| at.0 as usize);
            return Err(error);
        }
    }
    Ok(())
}

/// `null` in the place of a variable or an alias that GlobalOpt rewrote away would change what the program does.
pub fn check_nothing_is_rewritten(module: &Module, outcome: &Outcome) -> Result<()> {
    for (id, symbol) in module.symbols.entries() {
        if let Some(elimination) = outcome.elimination(id) {
            let problem = OutputProblem::UsersAreRewritten {
                symbol: module.symbol_name(id),
                rule: elimination.rule(),
            };
            return Err(Error::at(symbol.span.range().start, problem));
        }
    }
    Ok(())
}

/// An alias or an ifunc cannot stand for `null`.
pub fn check_target_stays(mender: &Mender, id: SymbolId) -> Result<()> {
    let symbol = &mender.module.symbols[id];
    let is_indirect = matches!(symbol.kind, SymbolKind::Alias | SymbolKind::Ifunc);
    if is_indirect && symbol.value.is_some_and(|value| mender.holds_removed(value)) {
        let alias = mender.module.symbol_name(id);
        return Err(Error::at(
            symbol.span.range().start,
            OutputProblem::AliasWithoutTarget { alias },
        ));
    }
    Ok(())
}
