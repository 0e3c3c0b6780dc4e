//! What the crate offers to its users.

pub mod permalink;
