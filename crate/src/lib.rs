//! Explains which globals and types of LLVM IR or a value tree stay alive, and why.

mod collect;
mod error;
mod explain;
mod graph;
mod limits;
mod read;
mod rules;
mod workspace;

pub use workspace::*;
