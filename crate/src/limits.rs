//! The ceilings on input. Each is listed in `docs/limits.md`.

/// How deep types, constants, metadata and values may nest.
pub const MAX_NESTING: usize = 1_000;
