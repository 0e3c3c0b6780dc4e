//! The ceilings on input. Each is listed in `docs/limits.md`.

/// How deep types, constants, metadata and values may nest.
pub const MAX_NESTING: usize = 1_000;

/// The most bytes that the inputs of one analysis may have together: all that 32 bits can count, which is 4 GiB, or
/// 256 MiB in WebAssembly. IR and value trees may have 1 GiB at most.
pub const MAX_INPUT_BYTES: usize = if cfg!(target_arch = "wasm32") {
    256 << 20
} else {
    u32::MAX as usize
};

/// The most bytes of IR or of a value tree. Decoding and repairing a text can make it longer.
pub const MAX_IR_BYTES: usize = if cfg!(target_arch = "wasm32") {
    MAX_INPUT_BYTES
} else {
    1 << 30
};

/// The most bytes that a permalink may hold, once it is inflated.
pub const MAX_PERMALINK_BYTES: usize = 64 << 20;

/// The most bytes that a snapshot may hold, once it is inflated.
pub const MAX_SNAPSHOT_BYTES: usize = 256 << 20;

/// The most references that a snapshot may stand for. One row of it can stand for many.
pub const MAX_SNAPSHOT_REFERENCES: u64 = 200_000_000;

/// Enough stack for a thread to analyse input that is nested as deeply as is allowed, also in a debug build.
pub const STACK_BYTES: usize = 32 << 20;

/// The most fields that a bitcode abbreviation may lay out. Each can cost a record no bits at all.
pub const MAX_ABBREVIATION_OPERANDS: usize = 256;

/// How deep inlining is followed. Damaged debug information can make it a cycle.
pub const MAX_FRAMES: usize = 256;

/// The most times that one link may read a linker script. A few files that include each other twice reach any number.
#[cfg(feature = "native")]
pub const MAX_SCRIPT_READS: usize = 10_000;

/// The most bytes of linker scripts that one link may read, with each file counted as often as it is included.
#[cfg(feature = "native")]
pub const MAX_SCRIPT_BYTES: usize = 64 << 20;
