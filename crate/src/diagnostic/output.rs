//! What can go wrong in writing a pruned input, and what is mended in one. Names are as the toolchain prints them.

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

/// Where a pruned module departs from what LLVM would print, since that would not assemble.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RepairKind {
    /// The printer loses a type. Its definition stays.
    KeptLostType,
    /// The input uses a type without defining it. It gets a definition.
    DefinedType,
    /// An attachment of a symbol, such as `!associated`, needs a removed global. It is deleted.
    DeletedAttachment,
    /// A survivor refers to a removed symbol, past a cut or a rule that is off. `null` takes its place.
    Nulled,
    /// The same, for a thread-local variable. It stays as a declaration, since `null` is not thread-local.
    Declared,
}

impl RepairKind {
    /// Whether it is made even in the module as LLVM would print it. No printer can write a reference to nothing.
    pub fn is_always_made(self) -> bool {
        matches!(self, Self::Nulled | Self::Declared)
    }
}
