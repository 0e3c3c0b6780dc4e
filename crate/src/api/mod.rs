//! What the crate offers to its users: a workspace, and the plain types that its answers are made of.

mod answers;
mod context;
mod describe;
mod editor;
mod error;
mod flags;
mod input_buffer;
pub mod input_size;
mod markdown;
mod measures;
mod options;
pub mod permalink;
mod snapshot;
pub mod unstable;
pub mod wire;
mod workspace;

pub use options::rules;
use wire::*;
pub use workspace::Workspace;

/// In the API a limit of 0 means all. Inside the crate a limit is always a number.
fn at_most(limit: usize) -> usize {
    if limit == 0 { usize::MAX } else { limit }
}

impl<T> Page<T> {
    fn of<Row>(
        all: impl ExactSizeIterator<Item = Row>,
        offset: usize,
        limit: usize,
        describe: impl FnMut(Row) -> T,
    ) -> Self {
        Self {
            total: all.len(),
            offset,
            rows: all.skip(offset).take(at_most(limit)).map(describe).collect(),
        }
    }
}
