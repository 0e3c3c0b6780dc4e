//! Answers as text for people, and as JSON. No control character from an input gets through either.

mod budget;
mod check;
mod diff;
mod failure;
mod json;
mod notes;
mod phrases;
mod remedy;
mod report;
mod rules;
mod size;
mod text;
mod top;
mod why;

pub use check::check;
pub use diff::{diff, effect_of_cuts};
pub use failure::failure;
pub use json::json;
pub use notes::{caveats, notes_and_hints, permalink_length};
pub use report::{largest_removed, next_steps, symbols, types, verdict};
pub use rules::rules;
pub use size::cuts;
pub use text::Text;
pub use top::{other_views, top};
pub use why::why;
