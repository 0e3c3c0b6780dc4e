//! A link in the terms of `liveness`.

mod collection;
mod contents;
mod linking;
mod program;
