//! A link in the terms of `liveness`.

mod collection;
mod contents;
mod lines;
mod linking;
mod program;
