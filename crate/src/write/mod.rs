//! What is written from an analysis: modules and links.

pub mod reduce;
pub mod share;
