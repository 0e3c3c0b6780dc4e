//! The questions that can be asked of an analysis, whatever its language.

pub mod digraph;
pub mod names;
