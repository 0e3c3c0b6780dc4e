//! A module of LLVM IR as flat arrays: symbols, types, constants, metadata and every reference between them.
//!
//! A reader or the linker fills a `ModuleBuilder`, and decides nothing about liveness. `ModuleBuilder::finish`
//! freezes it into a `Module`, which threads can share. A function body in bitcode is decoded when it is first
//! asked for (`bodies`), and only ever appends to the arrays.

mod access;
mod append_only;
mod bases;
mod bodies;
mod body_builder;
mod builder;
mod constants;
mod frames;
mod ids;
mod layout;
mod linked;
mod losing_references;
mod metadata;
mod module;
mod names;
mod opcode;
mod recorder;
mod references;
mod symbols;
mod type_names;
mod types;

pub use access::*;
pub use bases::*;
pub use bodies::*;
pub use body_builder::*;
pub use builder::*;
pub use constants::*;
pub use frames::{DebugNode, DebugNodes};
pub use ids::*;
pub use layout::*;
pub use linked::*;
pub use losing_references::*;
pub use metadata::*;
pub use module::*;
pub use names::*;
pub use opcode::*;
pub use recorder::*;
pub use references::*;
pub use symbols::*;
pub use types::*;
