//! Why a command gives no answer.

use std::io::{self, Write as _};
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use crate::{Exit, render};

/// A static, since a failure may also be told from a signal handler.
static IS_JSON: AtomicBool = AtomicBool::new(false);

pub enum Failure {
    /// About the command line itself: its arguments, or a file that cannot be read or written.
    Command {
        message: String,
        help: Option<String>,
    },
    Workspace(Box<whyalive::Error>),
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Command {
            message: message.into(),
            help: None,
        }
    }

    pub fn with_help(message: impl Into<String>, help: &str) -> Self {
        Self::Command {
            message: message.into(),
            help: Some(help.to_owned()),
        }
    }

    /// From now on, failures are also told to scripts, on standard output.
    pub fn tell_in_json() {
        IS_JSON.store(true, Ordering::Relaxed);
    }

    /// Tells the failure on standard error, and ends the process.
    pub fn exit(&self) -> ! {
        // With these streams closed there is nowhere left to complain, and the exit status still tells.
        _ = writeln!(anstream::stderr(), "{}", render::failure(self));
        if IS_JSON.load(Ordering::Relaxed) {
            _ = render::json(&mut io::stdout(), &json!({ "error": self.to_json() }));
        }
        std::process::exit(Exit::BadInput as i32)
    }

    /// Both kinds have the fields of [`whyalive::Error`].
    fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Workspace(error) => json!(error),
            Self::Command { message, help } => json!({
                "kind": "command",
                "message": message,
                "help": help,
                "suggestions": [],
                "place": null,
            "action": null,
            }),
        }
    }
}

impl From<whyalive::Error> for Failure {
    fn from(error: whyalive::Error) -> Self {
        Self::Workspace(Box::new(error))
    }
}
