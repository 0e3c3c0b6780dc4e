//! What can go wrong in reading bitcode.

use super::{FindingCode, Problem};

/// A `producer` is what the file says wrote it.
#[derive(Debug, Clone)]
pub enum BitcodeProblem {
    Corrupt(Corruption),
    /// From a newer LLVM or a fork. What follows it cannot be read without it.
    Unknown {
        construct: BitcodeConstruct,
        code: u64,
        producer: Option<String>,
    },
    /// From before LLVM 5, which moved names into a string table.
    TooOld {
        producer: Option<String>,
    },
    /// An abbreviation passes `MAX_ABBREVIATION_OPERANDS`.
    AbbreviationTooLong,
}

impl From<BitcodeProblem> for Problem {
    fn from(problem: BitcodeProblem) -> Self {
        Self::Bitcode(problem)
    }
}

/// What shows that a file is cut off or damaged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Corruption {
    // The file.
    BadMagic,
    BadWrapper,
    EndsBeforeBlock,
    EndsInBlock,
    EndsBeforeStringTable,

    // The bitstream.
    NoBlockStart,
    NoBlockEnd,
    BlockEndsEarly,
    BlockTooLong,
    BadAbbreviationWidth,
    BadAbbreviationOperand,
    MalformedAbbreviation,
    UndefinedAbbreviation,
    ZeroWidthArray,
    RecordTooShort,
    RecordTooLong,

    // Types and constants.
    TypesAfterValues,
    UndefinedType,
    UndefinedElementType,
    TypeTooLarge,
    ZeroWidthInteger,
    UndefinedConstant,
    ConstantCycle,

    // Globals.
    NameOutsideStringTable,
    UndefinedSection,
    UndefinedComdat,
    BadFunctionType,
    MissingBody,
    ExtraBody,

    // Metadata.
    MalformedMetadataStrings,
    UnnamedNamedMetadata,
    UndefinedMetadata,
    UndefinedNodeOperand,
    UndefinedAttachmentKind,
    AttachmentToNoGlobal,
    AttachmentToNoInstruction,

    // Function bodies.
    UndefinedValue,
    WrongBlockCount,
    BadCallType,
    UndefinedMetadataArgument,
    LocationWithoutInstruction,
}

/// A part of the format to which a newer LLVM can add codes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BitcodeConstruct {
    Epoch,
    FormatVersion,
    Type,
    Attribute,
    Constant,
    MetadataNode,
    Instruction,
}

/// The subject is the input's name.
#[derive(Debug, Clone)]
pub enum BitcodeFinding {
    /// A record of a newer LLVM or a fork was stepped over.
    SkippedRecord { construct: BitcodeConstruct, code: u32 },
}

impl BitcodeFinding {
    pub fn code(&self) -> FindingCode {
        match self {
            Self::SkippedRecord { .. } => FindingCode::UnknownSyntax,
        }
    }
}
