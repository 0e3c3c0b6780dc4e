//! Every sentence that the library says. None names a command-line flag: `Advice` stands for those.

pub mod diagnostics;
pub mod diagram;
pub mod grammar;

use crate::diagnostic::Advice;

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
