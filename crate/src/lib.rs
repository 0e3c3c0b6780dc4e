//! Explains which globals and types of LLVM IR or a value tree stay alive, and why.
//!
//! A [`Workspace`] holds some [`Input`]s, as IR text, bitcode, archives or a value tree, and one set of
//! [`Options`]. Its answers are plain data that serialises to the JSON of the `whyalive` command.
//!
//! ```
//! use whyalive::{Cut, Input, Options, Status, Workspace};
//!
//! let module = r"
//!     @vtable = private constant [2 x ptr] [ptr @called, ptr @never]
//!     define internal void @called() { ret void }
//!     define internal void @never() { ret void }
//!     define ptr @main() { ret ptr @vtable }
//! ";
//! let mut options = Options::default();
//! let mut workspace = Workspace::open(vec![Input::new("app.ll", module)], &options)?;
//!
//! let why = workspace.why("never")?;
//! let steps: Vec<&str> = why.paths[0].iter().map(|step| step.text.as_str()).collect();
//! assert_eq!(steps, ["a ret in @main", "slot 1 of @vtable"]);
//!
//! // What if that slot were empty?
//! options.cuts.push(Cut::new("vtable", "never"));
//! workspace.set_options(&options)?;
//! assert_eq!(workspace.item("never")?.status, Status::Removed);
//! # Ok::<(), whyalive::Error>(())
//! ```

#![deny(missing_docs)]
// The wire types and the sentences are the same in every build, although only `native` gives rise to some of them.
#![cfg_attr(not(feature = "native"), allow(dead_code, unused_imports))]

mod api;
mod base;
mod diagnostic;
mod input;
mod liveness;
mod llvm;
#[cfg(feature = "native")]
mod native;
mod query;
mod resolve;
mod rules;
mod session;
mod snapshot;
#[cfg(target_arch = "wasm32")]
pub mod wasm;
mod wording;
mod zig;

pub use api::input_size::check_input_size;
pub use api::permalink::{COMFORTABLE_PERMALINK_LENGTH, LONGEST_PERMALINK_LENGTH};
pub use api::wire::*;
pub use api::{Workspace, rules, unstable};
pub use base::limits::{MAX_INPUT_BYTES, STACK_BYTES};
