//! Questions about a `Liveness`, one to a file, answered in ids and numbers. Nothing here knows a language.

mod analysis;
pub mod budget;
pub mod chains;
pub mod check;
pub mod cuts;
pub mod dead_code;
pub mod diff;
pub mod digraph;
pub mod exits;
mod groups;
pub mod map;
pub mod matches;
pub mod names;
pub mod namespaces;
pub mod neighbourhood;
pub mod objects;
pub mod own;
pub mod partition;
mod references;
pub mod referrers;
mod retained;
mod timeline;
pub mod tree;
mod unexplained;

pub use analysis::Analysis;
pub use groups::Groups;
pub use references::{Bundle, ReferenceGraph};
pub use retained::RetentionGraph;
pub use timeline::Timeline;

/// The `limit` least values, in order, without sorting the others.
pub fn least<T: Ord>(mut values: Vec<T>, limit: usize) -> Vec<T> {
    if limit < values.len() {
        values.select_nth_unstable(limit);
        values.truncate(limit);
    }
    values.sort_unstable();
    values
}
