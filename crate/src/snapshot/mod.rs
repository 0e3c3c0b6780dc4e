//! Snapshots: the result of an analysis as a file, and as a language of its own. `docs/limits.md` has the format.
//!
//! A snapshot holds reasons as words and not as the enums of `liveness`, so that those can change and grow while
//! every snapshot stays readable.

mod check;
mod collection;
mod columns;
mod container;
mod marking;
mod program;
pub mod tables;
pub mod words;

pub use collection::SnapshotCollection;
pub use container::is_snapshot;
pub use program::{Snapshot, usual_spelling};
