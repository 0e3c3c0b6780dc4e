//! Errors, and findings about an input, as data. `wording` has their sentences, in a file of the same name.

mod advice;
mod bitcode;
mod error;
mod finding;
mod input;
#[cfg(feature = "native")]
mod invocation;
mod link;
mod native;
mod output;
mod permalink;
mod question;
mod snapshot;
mod text;
mod value_tree;
#[cfg(feature = "native")]
mod wasm;

pub use advice::Advice;
pub use bitcode::*;
pub use error::{Error, Problem, Result};
pub use finding::*;
pub use input::*;
#[cfg(feature = "native")]
pub use invocation::*;
pub use link::*;
pub use native::*;
pub use output::*;
pub use permalink::PermalinkProblem;
pub use question::*;
pub use snapshot::SnapshotProblem;
pub use text::*;
pub use value_tree::*;
#[cfg(feature = "native")]
pub use wasm::*;
