//! The numbers that more than one part of the reader needs. See LLVM's LLVMBitCodes.h.

use crate::llvm::ir::Opcode;

pub mod block {
    pub const INFO: u64 = 0;
    pub const MODULE: u64 = 8;
    pub const ATTRIBUTE_LISTS: u64 = 9;
    pub const ATTRIBUTE_GROUPS: u64 = 10;
    pub const CONSTANTS: u64 = 11;
    pub const FUNCTION: u64 = 12;
    pub const IDENTIFICATION: u64 = 13;
    pub const METADATA: u64 = 15;
    pub const ATTACHMENTS: u64 = 16;
    pub const TYPES: u64 = 17;
    pub const THIN_LTO_SUMMARY: u64 = 20;
    pub const METADATA_KINDS: u64 = 22;
    pub const STRING_TABLE: u64 = 23;
    pub const FULL_LTO_SUMMARY: u64 = 24;
}

/// The records of a function block.
pub mod body {
    pub const BLOCK_COUNT: u32 = 1;
    pub const BINARY: u32 = 2;
    pub const CAST: u32 = 3;
    pub const EXTRACT_ELEMENT: u32 = 6;
    pub const INSERT_ELEMENT: u32 = 7;
    pub const SHUFFLE: u32 = 8;
    pub const RET: u32 = 10;
    pub const BR: u32 = 11;
    pub const SWITCH: u32 = 12;
    pub const INVOKE: u32 = 13;
    pub const UNREACHABLE: u32 = 15;
    pub const PHI: u32 = 16;
    pub const ALLOCA: u32 = 19;
    pub const LOAD: u32 = 20;
    pub const VA_ARG: u32 = 23;
    pub const EXTRACT_VALUE: u32 = 26;
    pub const INSERT_VALUE: u32 = 27;
    pub const COMPARE: u32 = 28;
    pub const SELECT: u32 = 29;
    pub const INDIRECT_BR: u32 = 31;
    pub const SAME_LOCATION: u32 = 33;
    pub const CALL: u32 = 34;
    pub const LOCATION: u32 = 35;
    pub const FENCE: u32 = 36;
    pub const UNTYPED_ATOMIC_RMW: u32 = 38;
    pub const RESUME: u32 = 39;
    pub const ATOMIC_LOAD: u32 = 41;
    pub const GEP: u32 = 43;
    pub const STORE: u32 = 44;
    pub const ATOMIC_STORE: u32 = 45;
    pub const CMPXCHG: u32 = 46;
    pub const LANDING_PAD: u32 = 47;
    pub const CLEANUP_RET: u32 = 48;
    pub const CATCH_RET: u32 = 49;
    pub const CATCH_PAD: u32 = 50;
    pub const CLEANUP_PAD: u32 = 51;
    pub const CATCH_SWITCH: u32 = 52;
    pub const BUNDLE: u32 = 55;
    pub const UNARY: u32 = 56;
    pub const CALL_BR: u32 = 57;
    pub const FREEZE: u32 = 58;
    pub const ATOMIC_RMW: u32 = 59;
    pub const BLOCK_ADDRESS_USERS: u32 = 60;
    /// The first debug record; `DEBUG_DECLARE_VALUE` is the last.
    pub const DEBUG_VALUE: u32 = 61;
    pub const DEBUG_SIMPLE_VALUE: u32 = 64;
    pub const DEBUG_DECLARE_VALUE: u32 = 66;

    pub fn is_instruction(code: u32) -> bool {
        !matches!(
            code,
            BLOCK_COUNT | SAME_LOCATION | LOCATION | BUNDLE | BLOCK_ADDRESS_USERS..=DEBUG_DECLARE_VALUE
        )
    }
}

/// See `getDecodedBinaryOpcode` in BitcodeReader.cpp.
pub fn binary_opcode(code: u64, on_floats: bool) -> Opcode {
    use Opcode::*;
    const ON_INTEGERS: &[Opcode] = &[
        Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor,
    ];
    match (nth(ON_INTEGERS, code), on_floats) {
        (Add, true) => FAdd,
        (Sub, true) => FSub,
        (Mul, true) => FMul,
        (SDiv, true) => FDiv,
        (SRem, true) => FRem,
        (opcode, _) => opcode,
    }
}

/// See `getDecodedCastOpcode` in BitcodeReader.cpp.
pub fn cast_opcode(code: u64) -> Opcode {
    use Opcode::*;
    const CASTS: &[Opcode] = &[
        Trunc,
        ZExt,
        SExt,
        FpToUi,
        FpToSi,
        UiToFp,
        SiToFp,
        FpTrunc,
        FpExt,
        PtrToInt,
        IntToPtr,
        BitCast,
        AddrSpaceCast,
        PtrToAddr,
    ];
    nth(CASTS, code)
}

fn nth(opcodes: &[Opcode], code: u64) -> Opcode {
    super::record::lookup(opcodes, code)
        .copied()
        .unwrap_or(Opcode::Unknown)
}

pub fn compare_opcode(predicate: u64) -> Opcode {
    const FIRST_INTEGER_PREDICATE: u64 = 32;
    if predicate < FIRST_INTEGER_PREDICATE {
        Opcode::FCmp
    } else {
        Opcode::ICmp
    }
}
