//! What can go wrong in reading and linking machine code.

use super::{FindingCode, Problem};

#[derive(Debug, Clone)]
pub enum NativeProblem {
    /// This build leaves out the feature `native`.
    #[cfg_attr(feature = "native", allow(dead_code))]
    NotBuiltIn,
    /// The name of a recorded link that is not the only input.
    RecordingAmongInputs(String),
    /// A recorded link, a script or an option of the linker, where the user has asked for `llvm-link`.
    OnlyForLld(String),
    ProgramAmongObjects,
    /// A file is neither an object, an archive nor a library of the link's format.
    NotForThisLinker,
    NoObjects,
    /// A finished program has lost its section headers.
    NoSections,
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
    /// The subject is named as the entry, and nothing defines it.
    MissingEntry,
    /// wasm-ld is told to export the subject, and nothing defines it.
    MissingExport,
    /// A member that is not loaded has a strong definition of the subject, and a weak one won.
    StrandedOverride { member: String, weak_module: String },
    /// The subject is a constructor in a member that is not loaded.
    StrandedConstructor { member: String },
    /// The subject is a section that is alive.
    SharedSection { module: String, functions: usize },
    /// This module calls the subject with another signature than its definition has.
    SignatureMismatch { module: String },
    /// The custom sections of a finished wasm program take up so many bytes, and this one the most.
    CustomSections { bytes: u64, largest: String },
}

impl NativeFinding {
    pub fn code(&self) -> FindingCode {
        match self {
            Self::UndefinedSymbol { .. } => FindingCode::UndefinedSymbol,
            Self::MissingEntry | Self::MissingExport => FindingCode::UnmatchedOption,
            Self::StrandedOverride { .. } | Self::StrandedConstructor { .. } => {
                FindingCode::StrandedInArchive
            }
            Self::SharedSection { .. } => FindingCode::SharedSection,
            Self::SignatureMismatch { .. } => FindingCode::SignatureMismatch,
            Self::CustomSections { .. } => FindingCode::CustomSections,
        }
    }
}
