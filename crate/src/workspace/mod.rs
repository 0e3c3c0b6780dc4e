//! The public API: load inputs, set options, ask questions.

mod wire;

pub use wire::*;
