//! Answers about a collection: chains, sizes, cuts, findings and differences.

pub mod demangle;
pub mod glob;
pub mod network;
