//! What is written from an analysis: modules, diagrams and links.

pub mod prune;
pub mod share;
