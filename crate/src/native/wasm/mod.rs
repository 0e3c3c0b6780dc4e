//! WebAssembly: objects and what wasm-ld keeps of them, and finished programs.

pub mod binary;
mod code;
mod decoder;
mod finished;
mod link;
mod linking;
mod object;
mod output;
mod roots;
mod signatures;
mod stubs;

pub use decoder::NO_ADDRESS;
pub use finished::{is_finished, link as finished};
pub use link::{link, reader};
pub use stubs::MAGIC as STUB_MAGIC;
