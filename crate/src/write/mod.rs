//! What is written from an analysis: modules, diagrams and links.

pub mod diagram;
pub mod reduce;
pub mod share;
