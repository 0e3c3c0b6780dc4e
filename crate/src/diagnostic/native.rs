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
    /// This module calls the subject with another signature than its definition has.
    SignatureMismatch { module: String },
    /// The custom sections of a finished wasm program take up so many bytes, and this one the most.
    CustomSections { bytes: u64, largest: String },
}

impl NativeFinding {
    pub fn code(&self) -> FindingCode {
        match self {
            Self::UndefinedSymbol { .. } => FindingCode::UndefinedSymbol,
            Self::SignatureMismatch { .. } => FindingCode::SignatureMismatch,
            Self::CustomSections { .. } => FindingCode::CustomSections,
        }
    }
}
