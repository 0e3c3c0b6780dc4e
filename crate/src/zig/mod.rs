//! Value trees: Decls and their constant values as Zig's compiler once held them, and Zig's collector.
//!
//! [`read`] gives a [`Tree`], which is a `liveness::Program`. [`collect`] gives an [`Outcome`], which is a
//! `liveness::Collection`, and from which [`audit`], [`prune`] and [`reduce`] work.

mod audit;
mod collect;
mod collection;
mod listing;
mod program;
mod prune;
mod read;
mod reduce;
mod tags;
#[cfg(test)]
mod tests;
mod tree;

pub use audit::audit;
pub use collect::{Outcome, Settings, collect};
pub use prune::prune;
pub use read::{is_json, read};
pub use reduce::reduce;
pub use tree::Tree;
