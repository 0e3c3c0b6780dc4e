//! What can go wrong in reading a link's recording, options and scripts, and in finding its files.

use super::Problem;

#[derive(Debug, Clone)]
pub enum InvocationProblem {
    /// The tar ends inside this member, or inside the header that follows it.
    CutOffRecording {
        member: Option<String>,
    },
    /// The header after this member cannot be read.
    CorruptRecording {
        after: Option<String>,
    },
    /// A tar without `response.txt` in its top folder.
    NotARecording,
    /// A recording of lld's linker for Mach-O or COFF.
    OtherLinker,
    MissingValue {
        option: String,
    },
    UnbalancedPopState,
    NotFound {
        name: String,
        wanted: Wanted,
        is_recorded: bool,
    },
    ArchiveNamesItself {
        archive: String,
    },
    /// A script includes this one, or names it as an input, while it is being read.
    ScriptCycle {
        name: String,
    },
    /// Past `MAX_SCRIPT_READS` or `MAX_SCRIPT_BYTES`.
    TooManyScripts,
    Script(ScriptProblem),
}

/// What a link looked for.
#[derive(Debug, Clone)]
pub enum Wanted {
    File,
    Library,
    Script,
    MemberOf(String),
}

#[derive(Debug, Clone)]
pub enum ScriptProblem {
    UnclosedComment,
    UnclosedQuote,
    /// `found` is absent at the end of the file.
    Unexpected {
        expected: ScriptSyntax,
        found: Option<String>,
    },
}

/// What the grammar of scripts allows at some place.
#[derive(Debug, Clone, Copy)]
pub enum ScriptSyntax {
    Token(&'static str),
    Command,
    Name,
    Expression,
    FilePattern,
    SectionPattern,
    SectionFlag,
    Language,
    EndOfFile,
}

impl From<InvocationProblem> for Problem {
    fn from(problem: InvocationProblem) -> Self {
        Self::Invocation(problem)
    }
}

impl From<ScriptProblem> for Problem {
    fn from(problem: ScriptProblem) -> Self {
        Self::Invocation(InvocationProblem::Script(problem))
    }
}

/// Something that a link was told, which may change what it keeps and which the analysis does not follow.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OptionWarning {
    /// As it was written.
    pub option: String,
    pub kind: OptionWarningKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OptionWarningKind {
    Unknown,
    Relocatable,
    FoldsCode,
    BinaryInput,
    JustSymbols,
    RemapsInputs,
    SecureGateways,
    /// An object has a `.llvm_sympart` section.
    Partitions,
    /// A script's pattern for files matches the end of a recorded path, but not all of it.
    RewrittenPath,
}
