//! What is written from an analysis.

pub mod reduce;
