//! Answers as text for people, and as JSON. No control character from an input gets through either.

mod budget;
mod check;
mod cuts;
mod diff;
mod exits;
mod failure;
mod json;
mod notes;
mod phrases;
mod remedy;
mod report;
mod rules;
mod text;
mod top;
mod why;

pub use check::check;
pub use cuts::cuts;
pub use diff::{diff, effect_of_cuts};
pub use exits::why_all;
pub use failure::failure;
pub use json::json;
pub use notes::{cargo_status, caveats, holds_snapshot, note, notes_and_hints, permalink_length};
pub use report::{largest_removed, next_steps, symbols, types, verdict};
pub use rules::rules;
pub use text::Text;
pub use top::{other_views, top};
pub use why::why;
