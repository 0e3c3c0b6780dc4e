//! What can go wrong in reading and linking machine code.

use super::{FindingCode, Problem};

#[derive(Debug, Clone)]
pub enum NativeProblem {
    /// This build leaves out the feature `native`.
    NotBuiltIn,
}

impl From<NativeProblem> for Problem {
    fn from(problem: NativeProblem) -> Self {
        Self::Native(problem)
    }
}

#[derive(Debug, Clone)]
pub enum NativeFinding {
    /// What is alive in this module refers to the subject, and nothing defines it.
    UndefinedSymbol { module: String },
}

impl NativeFinding {
    pub fn code(&self) -> FindingCode {
        match self {
            Self::UndefinedSymbol { .. } => FindingCode::UndefinedSymbol,
        }
    }
}
