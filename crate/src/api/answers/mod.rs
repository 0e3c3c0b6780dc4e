//! One file for each question. Each asks `query`, has `wording` say it, and fills a type of `wire`.

mod budget;
pub mod check;
pub mod cuts;
pub mod diagram;
pub mod diff;
pub mod exits;
pub mod graph;
pub mod map;
pub mod names;
pub mod prune;
pub mod reduce;
pub mod report;
pub mod steps;
mod suggestions;
pub mod tables;
pub mod top;
pub mod treemap;
pub mod why;
