//! What can be wrong with the options, or with a question. Names are as a sentence calls them.

use super::Problem;

#[derive(Debug, Clone)]
pub enum QuestionProblem {
    NoInput,
    NoSuchInput(usize),
    NothingLoaded,
    /// An argument of a call from JavaScript, with the deserialiser's complaint.
    InvalidArgument(String),
    UnknownVersion(u32),
    UnknownRule {
        name: String,
        near: Vec<String>,
    },
    RuleOnAndOff(String),
    NoStages,
    /// The name of a value tree that is one of several modules.
    ValueTreeAmongModules(String),
    /// The name of an object file or an archive, where the inputs have nothing else.
    OnlyMachineCode(String),

    /// `candidates` are NAMEs. `cut` is the index of the cut that has the name, if one has.
    UnknownName {
        name: String,
        candidates: Vec<String>,
        cut: Option<usize>,
    },
    AmbiguousName {
        name: String,
        candidates: Vec<String>,
        cut: Option<usize>,
    },
    UnmatchedGlob {
        glob: String,
        candidates: Vec<String>,
    },
    TypeInCut {
        ty: String,
        cut: usize,
    },
    NotAlive(String),
    NoSuchRegion(String),
    /// The code of the finding.
    NoSuchFinding(String),

    NoSuchMeasure {
        measure: &'static str,
        available: Vec<&'static str>,
    },
    InvalidAmount(String),
    /// An AMOUNT has a unit of bytes, but its measure counts something else.
    AmountInBytes {
        amount: String,
        measure: &'static str,
    },
    /// The limit on a size is a percentage.
    PercentOfNothing,

    NoValues,
    NotText,
    /// `prune` or `reduce` was given machine code.
    NeedsIr,
    /// The question is about references, and the input is a finished program without relocations.
    NeedsRelocations,
    /// `prune` was given something other than one module as text.
    CannotPrune {
        input: Unprunable,
        pass: &'static str,
        keep: Vec<String>,
        may_remove_more: bool,
    },
    /// The code of a finding that is about the inputs as they are.
    FindingHasNoSkeleton(String),
    NoSkeleton {
        item: String,
        status: &'static str,
    },
}

#[derive(Debug, Clone, Copy)]
pub enum Unprunable {
    SeveralModules,
    Bitcode,
}

impl From<QuestionProblem> for Problem {
    fn from(problem: QuestionProblem) -> Self {
        Self::Question(problem)
    }
}
