//! The public API: load inputs, set options, ask questions.

mod share;
mod wire;

pub use wire::*;
