//! What can go wrong in writing a pruned input or a reproducer. Names are as the toolchain prints them.

use super::{InputFinding, Problem};
use crate::rules::Rule;

#[derive(Debug, Clone)]
pub enum OutputProblem {
    /// The input is a fragment of a module, as this finding says.
    NotWhole(InputFinding),
    /// An alias or an ifunc stays, but its aliasee or resolver is removed.
    AliasWithoutTarget { alias: String },
    /// `holder` gives a removed symbol to an intrinsic or a bundle, `user`, that takes no `null`.
    OperandMustBeGlobal {
        holder: String,
        operand: String,
        user: &'static str,
    },
    /// By this rule, GlobalOpt removes a symbol and rewrites the instructions or constants that use it.
    UsersAreRewritten { symbol: String, rule: Rule },
    /// A list such as `llvm.used` must lose an entry, but its entries are not written one by one.
    ListIsNoPlainArray,
}

impl From<OutputProblem> for Problem {
    fn from(problem: OutputProblem) -> Self {
        Self::Output(problem)
    }
}
