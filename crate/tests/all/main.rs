//! The tests of the public API and the command, in one binary so that it is linked once.
#![cfg(not(target_arch = "wasm32"))]

mod answers;
mod architecture;
mod bitcode;
mod bitstream;
mod command_line;
mod damage;
mod exercise;
mod generated;
mod judge;
mod limits;
mod pastes;
mod prune;
mod rules;
mod support;
mod text;
mod value_trees;
