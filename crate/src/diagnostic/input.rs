//! What can go wrong in detecting, unpacking and repairing an input.

use super::{FindingCode, Problem};
use crate::rules::Rule;

#[derive(Debug, Clone)]
pub enum InputProblem {
    /// Past `MAX_INPUT_BYTES`.
    TooLarge,
    /// Past `MAX_IR_BYTES`.
    TooMuchIr,
    Empty,
    Foreign(ForeignFormat),
    /// Bitcode or an archive, after something decoded it as text and saved that.
    BinarySavedAsText,
    UnknownBinary,
    UnknownText,
    /// A run of them, in a text that cannot be read without what they replace.
    NulBytes,
    NoSuchStage {
        wanted: u32,
        count: usize,
    },
    ThinArchive,
    /// The index of an archive says that a member past its end defines this symbol.
    ArchiveLacksMember {
        symbol: String,
    },
    /// A Mach-O file with code for several architectures.
    UniversalBinary,
    /// `cause` is what the library that reads the format says.
    CorruptArchive {
        cause: String,
    },
    CorruptObject {
        cause: String,
    },
}

impl From<InputProblem> for Problem {
    fn from(problem: InputProblem) -> Self {
        Self::Input(problem)
    }
}

/// A kind of file that people bring by mistake.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ForeignFormat {
    C,
    Cpp,
    Rust,
    Zig,
    Assembly,
    Mlir,
    MlirBytecode,
    SpirV,
    Gzip,
    Zip,
    Xz,
    Zstd,
    GitLfsPointer,
}

/// The subject of each is the name of the input, or of the module within it.
#[derive(Debug, Clone)]
pub enum FrontDoorFinding {
    Paste {
        note: PasteNote,
        /// The line that it is about, if that was skipped and so has no position in the module.
        skipped_line: Option<usize>,
    },
    ObjectWithoutBitcode,
    MembersWithoutBitcode(Vec<String>),
    ArchiveWithoutCode,
}

impl FrontDoorFinding {
    pub fn code(&self) -> FindingCode {
        match self {
            Self::Paste { note, .. } => match note {
                PasteNote::Repair(_) => FindingCode::RepairedInput,
                PasteNote::Omission(_) => FindingCode::IncompleteModule,
            },
            Self::ObjectWithoutBitcode | Self::MembersWithoutBitcode(_) | Self::ArchiveWithoutCode => {
                FindingCode::NoBitcode
            }
        }
    }
}

#[derive(Debug, Clone)]
pub enum PasteNote {
    Repair(Repair),
    Omission(Omission),
}

/// A change to the text that loses nothing of the module.
#[derive(Debug, Clone)]
pub enum Repair {
    Utf8ByteOrderMark,
    Utf16,
    CarriageReturns,
    ColourCodes,
    UnusualSpaces,
    CurlyQuotes,
    QuoteMargin,
    PlusMargin,
    TimeStampMargin,
    LineNumberMargin,
    TextBefore {
        first_line: String,
    },
    TextAfter {
        first_line: String,
    },
    Patch,
    /// A hunk has more lines than its header says.
    LongHunk,
    DemangledNames,
    ModulesInARow {
        count: usize,
    },
    SplitFile {
        modules: Vec<String>,
        skipped: Vec<String>,
    },
    RunLine(RunOptions),
    /// One stage of several was read.
    ChosenStage {
        number: u32,
        count: usize,
        kind: StageKind,
    },
    /// The input has one stage, which is only a part of it.
    OnlyStage(StageKind),
    /// A pass log ends in dumps that are not whole modules.
    PartialDumpsSkipped,
}

/// A sign that a part of the module is missing.
#[derive(Debug, Clone)]
pub enum Omission {
    /// A line such as `...`.
    Marked {
        line: String,
    },
    NulBytes,
    StartsInFunction,
    StopsInWord,
    StopsInDefinition {
        first_line: String,
    },
    PatchStopsInHunk,
    PatchShowsParts,
    /// IR that follows a hunk without being a part of it.
    OutsideHunk {
        line: String,
    },
    OnlyFunctionDumps,
}

/// What the `RUN` line of a `lit` test asks `opt` for.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct RunOptions {
    /// The GLOBs that `internalize` leaves public. One empty GLOB stands for internalizing everything.
    pub keep: Vec<String>,
    /// Whether the test runs GlobalOpt and not GlobalDCE.
    pub global_opt: bool,
    /// Rules to switch off.
    pub without: Vec<Rule>,
}

/// Which part of an input a stage is. Numbers count from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum StageKind {
    WholeInput,
    CodeBlock(usize),
    BeforeFirstPrompt,
    CommandOutput { command: String },
    PatchedFile { path: String },
    ModuleVersion(usize),
    DumpAtStart,
    DumpBefore { pass: String },
    DumpAfter { pass: String },
    OutputAfterDumps,
    LastDumpOfEachFunction,
}

/// What ran between the last dump that has a symbol and the first that does not.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum VanishedWhen {
    InPass(String),
    BetweenPasses {
        after: String,
        before: String,
    },
    /// In this pass, or in a call-graph pass before it that dumped no whole module.
    InPassOrUnseenPass(String),
    AfterCallGraphPasses,
}
