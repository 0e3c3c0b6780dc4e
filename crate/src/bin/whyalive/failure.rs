//! Why a command gives no answer, told on standard error.

use std::io::{self, Write as _};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;
use whyalive::ErrorPlace;

use crate::output::write_json;
use crate::text::printable;

/// In JSON it has the fields of [`whyalive::Error`].
#[derive(Serialize)]
pub struct Failure {
    kind: &'static str,
    message: String,
    help: Option<String>,
    suggestions: Vec<String>,
    place: Option<Box<ErrorPlace>>,
}

impl Failure {
    /// A failure of the command line itself: its arguments, or a file that cannot be read or written.
    pub fn new(message: impl Into<String>) -> Self {
        Self { kind: "command", message: message.into(), help: None, suggestions: Vec::new(), place: None }
    }

    pub fn with_help(self, help: &str) -> Self {
        Self { help: Some(help.to_owned()), ..self }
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
        let mut group = Group::with_title(Level::ERROR.primary_title(printable(&self.message)));
        if let Some(place) = &self.place {
            let file = printable(&place.file);
            let position = match (&place.text, place.offset) {
                (Some(text), _) => format!("{file}:{}:{}", text.line, text.column),
                (None, Some(offset)) => format!("{file}, byte {offset}"),
                (None, None) => file.into_owned(),
            };
            group = group.element(Origin::path(position));
        }
        if let Some(text) = self.place.as_ref().and_then(|place| place.text.as_ref()) {
            let (before, rest) =
                text.excerpt.split_at_checked(text.excerpt_offset).unwrap_or((&text.excerpt, ""));
            let (before, rest) = (printable(before), printable(rest));
            let word = rest.find([' ', ',', '(', ')']).unwrap_or(rest.len());
            let snippet = Snippet::source(format!("{before}{rest}")).line_start(text.line as usize);
            group = group
                .element(snippet.annotation(AnnotationKind::Primary.span(before.len()..before.len() + word)));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(printable(help)));
        }
        let suggestions: Vec<_> =
            self.suggestions.iter().map(|name| format!("`{}`", printable(name))).collect();
        if !suggestions.is_empty() {
            let question = match suggestions.as_slice() {
                [only] => format!("did you mean {only}?"),
                several => format!("did you mean one of these?\n{}", several.join("\n")),
            };
            group = group.element(Level::HELP.message(question));
        }
        Renderer::styled().render(&[group])
    }
}

impl From<whyalive::Error> for Failure {
    fn from(error: whyalive::Error) -> Self {
        let whyalive::Error { kind, message, help, suggestions, place, .. } = error;
        Self { kind: kind.as_str(), message, help, suggestions, place }
    }
}
