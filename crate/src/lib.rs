//! Explains which globals and types of LLVM IR or a value tree stay alive, and why.

mod explain;
mod workspace;

pub use workspace::*;
