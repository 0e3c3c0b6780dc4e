//! Why a command gives no answer, told on standard error.

use std::io::{self, Write as _};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;
use whyalive::ErrorPlace;

use crate::output::write_json;
use crate::text::printable;

/// In JSON it has the fields of [`whyalive::Error`].
#[derive(Serialize)]
pub struct Failure {
    /// The message after `file:line:column:`, which editors can jump to.
    #[serde(skip)]
    title: String,
    kind: &'static str,
    message: String,
    help: Option<String>,
    suggestions: Vec<String>,
    place: Option<Box<ErrorPlace>>,
}

impl Failure {
    /// A failure of the command line itself: its arguments, or a file that cannot be read or written.
    pub fn new(message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            title: message.clone(),
            kind: "command",
            message,
            help: None,
            suggestions: Vec::new(),
            place: None,
        }
    }

    pub fn with_help(self, help: &str) -> Self {
        Self {
            help: Some(help.to_owned()),
            ..self
        }
    }

    /// Tells people on standard error and, with `json`, scripts on standard output.
    pub fn print(&self, json: bool) {
        // With these streams closed there is nowhere left to complain, and the exit status still tells.
        let _ = writeln!(anstream::stderr(), "{}", self.render());
        if json {
            let _ = write_json(&mut io::stdout(), &serde_json::json!({ "error": self }));
        }
    }

    fn render(&self) -> String {
        let mut group = Group::with_title(Level::ERROR.primary_title(printable(&self.title).into_owned()));
        if let Some(text) = self.place.as_ref().and_then(|place| place.text.as_ref()) {
            let (before, rest) = text
                .excerpt
                .split_at_checked(text.excerpt_offset)
                .unwrap_or((&text.excerpt, ""));
            let (before, rest) = (printable(before), printable(rest));
            let is_in_word = |c: char| c.is_alphanumeric() || "@%$!#\"_.-".contains(c);
            let word = before.len()..before.len() + rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
            let snippet = Snippet::source(format!("{before}{rest}")).line_start(text.line as usize);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(word)));
        }
        let suggestions: Vec<_> = self
            .suggestions
            .iter()
            .map(|name| format!("`{}`", printable(name)))
            .collect();
        let question = match suggestions.as_slice() {
            [] => None,
            [only] => Some(format!("did you mean {only}?")),
            several => Some(format!("did you mean one of these?\n{}", several.join("\n"))),
        };
        let help = self
            .help
            .as_ref()
            .map(|help| help.lines().map(printable).collect::<Vec<_>>().join("\n"));
        let advice = question
            .into_iter()
            .chain(help)
            .map(|advice| Level::HELP.message(advice));
        Renderer::styled().render(&[group.elements(advice)])
    }
}

impl From<whyalive::Error> for Failure {
    fn from(error: whyalive::Error) -> Self {
        let title = error.to_string();
        let whyalive::Error {
            kind,
            message,
            help,
            suggestions,
            place,
            ..
        } = error;
        Self {
            title,
            kind: kind.as_str(),
            message,
            help,
            suggestions,
            place,
        }
    }
}
