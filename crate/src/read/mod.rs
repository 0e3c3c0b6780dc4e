//! Readers: bytes in, a graph out.

mod fold;
pub mod text;
