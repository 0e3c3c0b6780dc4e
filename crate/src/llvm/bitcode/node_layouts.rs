//! The records of a metadata block, and which fields of each lead to further metadata. See
//! `MetadataCodes` in LLVM's LLVMBitCodes.h, and `parseOneMetadata` in MetadataLoader.cpp.

use super::bits::Bits;
use super::fault::Result;
use super::record::Record;
use crate::base::Run;
use crate::diagnostic::Corruption;

pub const VALUE: u32 = 2;
pub const TUPLE: u32 = 3;
pub const NAME: u32 = 4;
pub const DISTINCT_TUPLE: u32 = 5;
pub const KIND: u32 = 6;
pub const LOCATION: u32 = 7;
pub const NAMED_LIST: u32 = 10;
pub const GENERIC: u32 = 12;
const SUBRANGE: u32 = 13;
const ENUMERATOR: u32 = 14;
const BASIC_TYPE: u32 = 15;
pub const FILE: u32 = 16;
const DERIVED_TYPE: u32 = 17;
const COMPOSITE_TYPE: u32 = 18;
const SUBROUTINE_TYPE: u32 = 19;
const COMPILE_UNIT: u32 = 20;
pub const SUBPROGRAM: u32 = 21;
pub const LEXICAL_BLOCK: u32 = 22;
pub const LEXICAL_BLOCK_FILE: u32 = 23;
const NAMESPACE: u32 = 24;
const TEMPLATE_TYPE: u32 = 25;
const TEMPLATE_VALUE: u32 = 26;
pub const GLOBAL_VARIABLE: u32 = 27;
const LOCAL_VARIABLE: u32 = 28;
const EXPRESSION: u32 = 29;
const OBJC_PROPERTY: u32 = 30;
const IMPORTED_ENTITY: u32 = 31;
const MODULE: u32 = 32;
const MACRO: u32 = 33;
const MACRO_FILE: u32 = 34;
pub const STRINGS: u32 = 35;
pub const GLOBAL_ATTACHMENTS: u32 = 36;
pub const GLOBAL_VARIABLE_EXPRESSION: u32 = 37;
pub const INDEX_OFFSET: u32 = 38;
pub const INDEX: u32 = 39;
const LABEL: u32 = 40;
const STRING_TYPE: u32 = 41;
const COMMON_BLOCK: u32 = 44;
const GENERIC_SUBRANGE: u32 = 45;
pub const ARG_LIST: u32 = 46;
const ASSIGN_ID: u32 = 47;
const SUBRANGE_TYPE: u32 = 48;
const FIXED_POINT_TYPE: u32 = 49;

/// Whether a record takes exactly one metadata id.
pub fn takes_an_id(code: u32) -> bool {
    !matches!(
        code,
        NAME | KIND | NAMED_LIST | STRINGS | GLOBAL_ATTACHMENTS | INDEX_OFFSET | INDEX
    )
}

#[inline]
pub fn is_distinct(node: &Record) -> bool {
    match node.code {
        TUPLE => false,
        DISTINCT_TUPLE => true,
        _ => node.field_or_zero(0) & 1 != 0,
    }
}

/// Where each string of a `STRINGS` record is in the file. Its fields are the count and the offset of the text;
/// its blob holds all lengths, then all text. See `parseMetadataStrings`.
pub fn strings(record: &Record, file: &[u8], mut found: impl FnMut(Run)) -> Result<()> {
    let blob_start = record.blob.start as u64;
    let blob_end = record.blob.end as u64;
    let text_start = blob_start.saturating_add(record.field(1)?);
    if text_start > blob_end {
        return Err(record.corrupt(Corruption::MalformedMetadataStrings));
    }
    let mut lengths = Bits {
        bytes: file,
        position: blob_start * 8,
    };
    let mut start = text_start;
    for _ in 0..record.field(0)? {
        let end = start.saturating_add(lengths.variable(6));
        if lengths.position > text_start * 8 || end > blob_end {
            return Err(record.corrupt(Corruption::MalformedMetadataStrings));
        }
        found(Run {
            start: start as u32,
            end: end as u32,
        });
        start = end;
    }
    Ok(())
}

/// The name of a debug node's class.
pub fn class_name(code: u32) -> Option<&'static str> {
    Some(match code {
        LOCATION => "DILocation",
        GENERIC => "GenericDINode",
        SUBRANGE => "DISubrange",
        ENUMERATOR => "DIEnumerator",
        BASIC_TYPE => "DIBasicType",
        FILE => "DIFile",
        DERIVED_TYPE => "DIDerivedType",
        COMPOSITE_TYPE => "DICompositeType",
        SUBROUTINE_TYPE => "DISubroutineType",
        COMPILE_UNIT => "DICompileUnit",
        SUBPROGRAM => "DISubprogram",
        LEXICAL_BLOCK => "DILexicalBlock",
        LEXICAL_BLOCK_FILE => "DILexicalBlockFile",
        NAMESPACE => "DINamespace",
        TEMPLATE_TYPE => "DITemplateTypeParameter",
        TEMPLATE_VALUE => "DITemplateValueParameter",
        GLOBAL_VARIABLE => "DIGlobalVariable",
        LOCAL_VARIABLE => "DILocalVariable",
        EXPRESSION => "DIExpression",
        OBJC_PROPERTY => "DIObjCProperty",
        IMPORTED_ENTITY => "DIImportedEntity",
        MODULE => "DIModule",
        MACRO => "DIMacro",
        MACRO_FILE => "DIMacroFile",
        GLOBAL_VARIABLE_EXPRESSION => "DIGlobalVariableExpression",
        LABEL => "DILabel",
        STRING_TYPE => "DIStringType",
        COMMON_BLOCK => "DICommonBlock",
        GENERIC_SUBRANGE => "DIGenericSubrange",
        ASSIGN_ID => "DIAssignID",
        SUBRANGE_TYPE => "DISubrangeType",
        FIXED_POINT_TYPE => "DIFixedPointType",
        _ => return None,
    })
}

/// The fields of a debug node that can hold a node or a constant, as id + 1. Files are left out, since
/// nothing is behind them. The bits of field 0 above "distinct" say which layout a record has.
pub fn operand_fields(record: &Record) -> &'static [usize] {
    let version = record.field_or_zero(0) >> 1;
    let length = record.fields.len();
    match record.code {
        SUBRANGE if version == 0 => &[],
        SUBRANGE if version == 1 => &[1],
        SUBRANGE | GENERIC_SUBRANGE => &[1, 2, 3, 4],
        // From LLVM 21, sizes and offsets are metadata.
        BASIC_TYPE | FIXED_POINT_TYPE if version & 1 != 0 => &[3],
        DERIVED_TYPE if version & 1 != 0 => &[5, 6, 7, 9, 11, 13],
        DERIVED_TYPE => &[5, 6, 11, 13],
        COMPOSITE_TYPE if version & 2 != 0 => &[5, 6, 7, 9, 11, 13, 14, 16, 17, 18, 19, 20, 21, 23, 25],
        COMPOSITE_TYPE => &[5, 6, 11, 13, 14, 16, 17, 18, 19, 20, 21, 23, 25],
        SUBROUTINE_TYPE => &[2],
        COMPILE_UNIT => &[9, 10, 12, 13, 15],
        // From LLVM 8, four flags share one field.
        SUBPROGRAM if version & 2 != 0 => &[1, 6, 8, 12, 13, 14, 15, 17, 18],
        SUBPROGRAM => &[1, 6, 10, 15, 16, 17, 18, 20],
        LEXICAL_BLOCK | LEXICAL_BLOCK_FILE | NAMESPACE | LABEL => &[1],
        TEMPLATE_TYPE => &[2],
        TEMPLATE_VALUE if length == 5 => &[3, 4],
        TEMPLATE_VALUE => &[3, 5],
        GLOBAL_VARIABLE => &[1, 6, 9, 10, 12],
        LOCAL_VARIABLE => &[1, 5, 9],
        OBJC_PROPERTY => &[7],
        IMPORTED_ENTITY => &[2, 3, 7],
        MODULE | GLOBAL_VARIABLE_EXPRESSION | COMMON_BLOCK => &[1, 2],
        MACRO_FILE => &[4],
        STRING_TYPE if length <= 8 => &[3, 4],
        STRING_TYPE if version & 1 != 0 => &[3, 4, 5, 6],
        STRING_TYPE => &[3, 4, 5],
        SUBRANGE_TYPE if version & 1 != 0 => &[4, 5, 8, 9, 10, 11, 12],
        SUBRANGE_TYPE => &[4, 8, 9, 10, 11, 12],
        _ => &[],
    }
}
