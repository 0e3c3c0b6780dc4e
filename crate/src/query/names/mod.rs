//! What items are called: as the toolchain prints them, as people read them, and as people type them.

#[allow(dead_code, unused_imports)]
pub mod demangle;
