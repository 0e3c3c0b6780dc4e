//! What the crate offers to its users.

pub mod input_size;
pub mod permalink;
