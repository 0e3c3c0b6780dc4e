//! The tests of the public API and the command, in one binary so that it is linked once.
#![cfg(not(target_arch = "wasm32"))]

mod answers;
mod architecture;
mod generated;
mod judge;
mod prune;
mod rules;
mod support;
mod text;
