//! The records of a metadata block, and which fields of each lead to further metadata.

use super::bits::Bits;
use super::fault::{Fault, Result};
use super::record::Record;
use crate::base::Run;

pub const VALUE: u32 = 2;
pub const TUPLE: u32 = 3;
pub const NAME: u32 = 4;
pub const DISTINCT_TUPLE: u32 = 5;
pub const KIND: u32 = 6;
pub const LOCATION: u32 = 7;
pub const NAMED_LIST: u32 = 10;
pub const GENERIC: u32 = 12;
pub const FILE: u32 = 16;
pub const SUBPROGRAM: u32 = 21;
pub const LEXICAL_BLOCK: u32 = 22;
pub const LEXICAL_BLOCK_FILE: u32 = 23;
pub const GLOBAL_VARIABLE: u32 = 27;
pub const STRINGS: u32 = 35;
pub const GLOBAL_ATTACHMENTS: u32 = 36;
pub const GLOBAL_VARIABLE_EXPRESSION: u32 = 37;
pub const INDEX_OFFSET: u32 = 38;
pub const INDEX: u32 = 39;
pub const ARG_LIST: u32 = 46;

/// Whether a record takes exactly one metadata id.
pub fn takes_an_id(code: u32) -> bool {
    !matches!(
        code,
        NAME | KIND | NAMED_LIST | STRINGS | GLOBAL_ATTACHMENTS | INDEX_OFFSET | INDEX
    )
}

/// Where each string of a `STRINGS` record is in the file: its blob holds all lengths, then all text.
pub fn strings(record: &Record, file: &[u8], mut found: impl FnMut(Run)) -> Result<()> {
    let malformed = Fault::corrupt(record.bit, "a table of metadata strings is malformed");
    let (start, end) = (record.blob.start as u64, record.blob.end as u64);
    let text = start
        .checked_add(record.field(1)?)
        .filter(|&text| text <= end)
        .ok_or(malformed)?;
    let (mut lengths, mut next) = (
        Bits {
            bytes: file,
            position: start * 8,
        },
        text,
    );
    for _ in 0..record.field(0)? {
        let after = next.saturating_add(lengths.variable(6));
        if lengths.position > text * 8 || after > end {
            return Err(malformed);
        }
        found(Run {
            start: next as u32,
            end: after as u32,
        });
        next = after;
    }
    Ok(())
}

/// The name of a debug node's class.
pub fn class_name(code: u32) -> Option<&'static str> {
    Some(match code {
        LOCATION => "DILocation",
        GENERIC => "GenericDINode",
        13 => "DISubrange",
        14 => "DIEnumerator",
        15 => "DIBasicType",
        FILE => "DIFile",
        17 => "DIDerivedType",
        18 => "DICompositeType",
        19 => "DISubroutineType",
        20 => "DICompileUnit",
        SUBPROGRAM => "DISubprogram",
        LEXICAL_BLOCK => "DILexicalBlock",
        LEXICAL_BLOCK_FILE => "DILexicalBlockFile",
        24 => "DINamespace",
        25 => "DITemplateTypeParameter",
        26 => "DITemplateValueParameter",
        GLOBAL_VARIABLE => "DIGlobalVariable",
        28 => "DILocalVariable",
        29 => "DIExpression",
        30 => "DIObjCProperty",
        31 => "DIImportedEntity",
        32 => "DIModule",
        33 => "DIMacro",
        34 => "DIMacroFile",
        GLOBAL_VARIABLE_EXPRESSION => "DIGlobalVariableExpression",
        40 => "DILabel",
        41 => "DIStringType",
        44 => "DICommonBlock",
        45 => "DIGenericSubrange",
        47 => "DIAssignID",
        48 => "DISubrangeType",
        49 => "DIFixedPointType",
        _ => return None,
    })
}

/// The fields of a debug node that can hold a node or a constant, as id + 1. Files are left out, since
/// nothing is behind them. The bits of field 0 above "distinct" say which layout a record has.
pub fn operand_fields(record: &Record) -> &'static [usize] {
    let (version, length) = (record.field_or_zero(0) >> 1, record.fields.len());
    match record.code {
        13 if version == 0 => &[],
        13 if version == 1 => &[1],
        13 | 45 => &[1, 2, 3, 4],
        // From LLVM 21, sizes and offsets are metadata.
        15 | 49 if version & 1 != 0 => &[3],
        17 if version & 1 != 0 => &[5, 6, 7, 9, 11, 13],
        17 => &[5, 6, 11, 13],
        18 if version & 2 != 0 => &[5, 6, 7, 9, 11, 13, 14, 16, 17, 18, 19, 20, 21, 23, 25],
        18 => &[5, 6, 11, 13, 14, 16, 17, 18, 19, 20, 21, 23, 25],
        19 => &[2],
        20 => &[9, 10, 12, 13, 15],
        // From LLVM 8, four flags share one field.
        SUBPROGRAM if version & 2 != 0 => &[1, 6, 8, 12, 13, 14, 15, 17, 18],
        SUBPROGRAM => &[1, 6, 10, 15, 16, 17, 18, 20],
        LEXICAL_BLOCK | LEXICAL_BLOCK_FILE | 24 | 40 => &[1],
        25 => &[2],
        26 if length == 5 => &[3, 4],
        26 => &[3, 5],
        GLOBAL_VARIABLE => &[1, 6, 9, 10, 12],
        28 => &[1, 5, 9],
        30 => &[7],
        31 => &[2, 3, 7],
        32 | GLOBAL_VARIABLE_EXPRESSION | 44 => &[1, 2],
        34 => &[4],
        41 if length <= 8 => &[3, 4],
        41 if version & 1 != 0 => &[3, 4, 5, 6],
        41 => &[3, 4, 5],
        48 if version & 1 != 0 => &[4, 5, 8, 9, 10, 11, 12],
        48 => &[4, 8, 9, 10, 11, 12],
        _ => &[],
    }
}
