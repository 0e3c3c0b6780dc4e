//! Has the program's language write its source without what was removed.

use super::Collected;
use crate::base::edit::Pruned;
use crate::diagnostic::{RepairKind, Result};
use crate::liveness::ItemId;
use crate::llvm::neutral::{LlvmCollection, item_id};
use crate::llvm::prune::Style;
use crate::rules::RuleChoice;
use crate::{llvm, zig};

pub struct PrunedSource {
    pub pruned: Pruned,
    /// Those that `Style::Mended` makes, whichever style this is.
    pub repairs: Vec<(RepairKind, ItemId)>,
}

impl Collected {
    /// The program must have one source, which is text.
    pub fn prune(&self, rules: &RuleChoice, style: Style) -> Result<PrunedSource> {
        match self {
            Self::Llvm(collection) => prune_ir(collection, rules, style),
            #[cfg(feature = "native")]
            Self::Mixed(collection) => {
                let mut source = prune_ir(&collection.ir, rules, style)?;
                for (_, item) in &mut source.repairs {
                    *item = collection.program.item_of_ir(*item);
                }
                Ok(source)
            }
            #[cfg(feature = "native")]
            Self::Native(_) => Err(crate::diagnostic::Error::new(
                crate::diagnostic::QuestionProblem::NeedsIr,
            )),
            Self::Snapshot(_) => Err(crate::diagnostic::Error::new(
                crate::diagnostic::SnapshotProblem::HasNoCode,
            )),
            Self::Zig(outcome) => Ok(PrunedSource {
                pruned: zig::prune(outcome)?,
                repairs: Vec::new(),
            }),
        }
    }
}

fn prune_ir(collection: &LlvmCollection, rules: &RuleChoice, style: Style) -> Result<PrunedSource> {
    let module = &collection.module;
    let settings = llvm::text::Settings {
        rules,
        merge_repeated: true,
    };
    let trace = llvm::text::trace(&module.sources[0], settings)?;
    let result = llvm::prune::module(module, &collection.outcome, trace, style)?;
    let repairs = result.repairs.iter();
    Ok(PrunedSource {
        pruned: result.pruned,
        repairs: repairs
            .map(|repair| (repair.kind, item_id(module, repair.subject)))
            .collect(),
    })
}
