//! From files and settings to an `Analysis`: reading on threads, linking, collecting, and reusing what has not changed.
//!
//! This is the only part that knows which languages there are: see `language`.

mod cache;
mod language;
mod lld;
mod loaded;
#[cfg(feature = "native")]
mod mixed;
mod prune;
mod reduce;
mod run;
pub mod snapshot;
mod survey;
mod threads;
pub mod vanished;

#[cfg(feature = "native")]
pub use crate::native::members::thin_members;
pub use language::{Collected, Language};
pub use loaded::Loaded;
pub use prune::PrunedSource;
pub use reduce::Reproducer;
pub use run::Run;

pub use crate::input::File;
pub use crate::input::HeadStart;
pub use crate::llvm::collect::Pass;
pub use crate::llvm::prune::Style;
pub use crate::llvm::reduce::Roots;
use crate::rules::RuleChoice;

/// The user's options, once rules and versions are known to exist.
#[derive(Debug, Clone)]
pub struct Settings {
    pub rules: RuleChoice,
    pub pass: Pass,
    /// GLOBs. The empty one is the way to keep nothing.
    pub keep: Vec<String>,
    /// Pairs of NAMEs.
    pub cuts: Vec<(String, String)>,
    pub stage: Option<u32>,
    /// `None` leaves the choice to the inputs.
    pub linker: Option<Linker>,
    pub linker_args: Vec<String>,
    /// GLOBs for the user's own code.
    pub own: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Linker {
    Lld,
    LlvmLink,
}

#[derive(Debug, Clone, Copy)]
pub enum Progress {
    /// In bytes.
    Reading {
        done: usize,
        total: usize,
    },
    Linking,
    Collecting,
}

pub fn total_length(files: &[File]) -> usize {
    files
        .iter()
        .map(|file| file.bytes.len())
        .fold(0, usize::saturating_add)
}
