//! Every sentence that the library says. None names a command-line flag: `Advice` stands for those.

pub mod advice;
pub mod budget;
pub mod check;
pub mod diagnostics;
pub mod diagram;
pub mod diff;
pub mod edges;
pub mod events;
pub mod exits;
pub mod findings;
pub mod grammar;
pub mod groups;
pub mod headings;
pub mod linker;
pub mod linking;
pub mod map;
pub mod markdown;
pub mod objects;
pub mod prune;
pub mod reasons;
pub mod reduce;
pub mod sizes;
pub mod summary;

use crate::base::printable;
use crate::diagnostic::Advice;
use crate::liveness::Status;

/// In characters.
const LONGEST_NAME: usize = 80;

/// An error or a finding in words. It may quote the input as it is, since the API escapes it.
#[derive(Debug, Clone)]
pub struct Message {
    pub text: String,
    /// What to do about it, as prose.
    pub help: Option<String>,
    /// What to do about it, as something that a shell can offer.
    pub advice: Option<Advice>,
}

impl Message {
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            help: None,
            advice: None,
        }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self {
            help: Some(help.into()),
            ..self
        }
    }

    pub fn with_advice(self, advice: Advice) -> Self {
        Self {
            advice: Some(advice),
            ..self
        }
    }
}

/// The name of something that is no item, such as a section or a comdat.
pub fn short_name(name: &[u8]) -> String {
    printable(&String::from_utf8_lossy(name), LONGEST_NAME)
}

pub fn status(status: Status) -> &'static str {
    match status {
        Status::Alive => "alive",
        Status::Removed => "removed",
        Status::Retained => "retained",
        Status::Dropped => "dropped",
        Status::Lost => "lost",
        Status::Merged => "merged",
    }
}
