//! Explains which globals and types of LLVM IR or a value tree stay alive, and why.

mod workspace;

pub use workspace::*;
