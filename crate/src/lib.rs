//! Explains which globals and types of LLVM IR or a value tree stay alive, and why.

mod collect;
mod error;
mod explain;
mod graph;
mod limits;
mod read;
mod rules;
#[cfg(target_arch = "wasm32")]
pub mod wasm;
mod workspace;
mod write;

pub use limits::{MAX_INPUT_BYTES, STACK_BYTES};
pub use workspace::*;
