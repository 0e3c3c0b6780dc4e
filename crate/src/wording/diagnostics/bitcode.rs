//! The sentences for what can go wrong in reading bitcode.

use super::Message;
use crate::base::limits::MAX_ABBREVIATION_OPERANDS;
use crate::diagnostic::{BitcodeConstruct, BitcodeFinding, BitcodeProblem, Corruption};

const COPY_AGAIN: &str = "build or copy the file again, as binary data";

pub fn problem(problem: &BitcodeProblem) -> Message {
    match problem {
        BitcodeProblem::Corrupt(corruption) => {
            let evidence = evidence(*corruption);
            Message::new(format!("the bitcode is cut off or corrupt: {evidence}")).with_help(COPY_AGAIN)
        }
        BitcodeProblem::Unknown {
            construct,
            code,
            producer,
        } => {
            let written_by = match producer {
                Some(producer) => format!(", written by {producer},"),
                None => String::new(),
            };
            let unknown = unknown(*construct, *code);
            Message::new(format!("this bitcode{written_by} has {unknown}")).with_help(
                "turn it into text with the `llvm-dis` of the compiler that wrote it, and open that",
            )
        }
        BitcodeProblem::TooOld { producer } => {
            let writer = producer.as_deref().unwrap_or("LLVM 3.7 or earlier");
            let text =
                format!("this bitcode was written by {writer}; only the format of LLVM 5 and later is read");
            Message::new(text).with_help("turn it into text with `llvm-dis`, and open that")
        }
        BitcodeProblem::AbbreviationTooLong => {
            let text = format!(
                "an abbreviation in this bitcode passes the limit of {MAX_ABBREVIATION_OPERANDS} operands"
            );
            Message::new(text).with_help(COPY_AGAIN)
        }
    }
}

pub fn finding(finding: &BitcodeFinding, _subject: &str) -> Message {
    match *finding {
        BitcodeFinding::SkippedRecord { construct, code } => {
            let unknown = unknown(construct, code.into());
            let text =
                format!("The bitcode has {unknown}. A struct type that only it mentions counts as dropped.");
            Message::new(text).with_help(
                "Turn it into text with the `llvm-dis` of the compiler that wrote it, and open that.",
            )
        }
    }
}

fn unknown(construct: BitcodeConstruct, code: u64) -> String {
    let construct = match construct {
        BitcodeConstruct::Epoch => "an epoch",
        BitcodeConstruct::FormatVersion => "a format version",
        BitcodeConstruct::Type => "a type",
        BitcodeConstruct::Attribute => "an attribute",
        BitcodeConstruct::Constant => "a constant",
        BitcodeConstruct::MetadataNode => "a metadata node",
        BitcodeConstruct::Instruction => "an instruction",
    };
    format!("{construct} that is not in LLVM 22 (code {code})")
}

fn evidence(corruption: Corruption) -> &'static str {
    match corruption {
        Corruption::BadMagic => "expected the bytes `BC C0 DE`",
        Corruption::BadWrapper => "the wrapper's offset and size do not fit the file",
        Corruption::EndsBeforeBlock => "the file ends where a block should be",
        Corruption::EndsInBlock => "the file ends before this block does",
        Corruption::EndsBeforeStringTable => "the file ends before its string table",
        Corruption::NoBlockStart => "expected the start of a block",
        Corruption::NoBlockEnd => "a block has no end mark",
        Corruption::BlockEndsEarly => "a block ends before its stated length",
        Corruption::BlockTooLong => "a block is longer than the block around it",
        Corruption::BadAbbreviationWidth => "a block has an impossible abbreviation width",
        Corruption::BadAbbreviationOperand => "an abbreviation has an operand of no known kind",
        Corruption::MalformedAbbreviation => "a record uses a malformed abbreviation",
        Corruption::UndefinedAbbreviation => "a record uses an abbreviation that is not defined",
        Corruption::ZeroWidthArray => "an array's elements have no width",
        Corruption::RecordTooShort => "a record has too few fields",
        Corruption::RecordTooLong => "a record runs past the end of its block",
        Corruption::TypesAfterValues => "the type table comes after values",
        Corruption::UndefinedType => "a record names a type that does not exist",
        Corruption::UndefinedElementType => "a type is built from one that the type table does not define",
        Corruption::TypeTooLarge => "a type is impossibly large",
        Corruption::ZeroWidthInteger => "an integer type has no bits",
        Corruption::UndefinedConstant => "a record names a constant that does not exist",
        Corruption::ConstantCycle => "a constant contains itself",
        Corruption::NameOutsideStringTable => "a name lies outside the string table",
        Corruption::UndefinedSection => "a global is in a section that does not exist",
        Corruption::UndefinedComdat => "a global is in a comdat that does not exist",
        Corruption::BadFunctionType => "a function's type is no function type",
        Corruption::MissingBody => "a function's body is missing",
        Corruption::ExtraBody => "a body belongs to no function",
        Corruption::MalformedMetadataStrings => "a table of metadata strings is malformed",
        Corruption::UnnamedNamedMetadata => "named metadata has no name",
        Corruption::UndefinedMetadata => "a record names metadata that does not exist",
        Corruption::UndefinedNodeOperand => "a node of this block names metadata that does not exist",
        Corruption::UndefinedAttachmentKind => "an attachment is of a kind that does not exist",
        Corruption::AttachmentToNoGlobal => "metadata is attached to a global that does not exist",
        Corruption::AttachmentToNoInstruction => "metadata is attached to an instruction that does not exist",
        Corruption::UndefinedValue => "an instruction uses a value that does not exist",
        Corruption::WrongBlockCount => "a function does not have its stated number of blocks",
        Corruption::BadCallType => "a call's type is no function type",
        Corruption::UndefinedMetadataArgument => "a call names metadata that does not exist",
        Corruption::LocationWithoutInstruction => "a location follows no instruction",
    }
}
