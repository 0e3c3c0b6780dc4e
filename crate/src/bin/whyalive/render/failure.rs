//! A failure, laid out as compilers do: its place, the line that it is in, and what to do.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use whyalive::{Error, TextPlace};

use super::remedy::how_to_apply;
use super::text::printable;
use crate::failure::Failure;

pub fn failure(failure: &Failure) -> String {
    let group = match failure {
        Failure::Workspace(error) => workspace_error(error),
        Failure::Command { message, help: None } => titled(message),
        Failure::Command {
            message,
            help: Some(help),
        } => with_help(titled(message), help),
    };
    Renderer::styled().render(&[group])
}

fn workspace_error(error: &Error) -> Group<'static> {
    // The title starts with `file:line:column:`, which editors can jump to.
    let mut group = titled(&error.to_string());
    if let Some(place) = &error.place
        && let Some(text) = &place.text
    {
        group = group.element(snippet(text));
    }
    if let Some(question) = did_you_mean(&error.suggestions) {
        group = with_help(group, &question);
    }
    if let Some(help) = &error.help {
        group = with_help(group, help);
    }
    if let Some(action) = &error.action {
        group = with_help(group, &format!("try {}", how_to_apply(action)));
    }
    group
}

fn titled(title: &str) -> Group<'static> {
    Group::with_title(Level::ERROR.primary_title(printable(title).into_owned()))
}

fn with_help(group: Group<'static>, help: &str) -> Group<'static> {
    let lines: Vec<_> = help.lines().map(printable).collect();
    group.element(Level::HELP.message(lines.join("\n")))
}

/// The line, with the word at the place underlined.
fn snippet(place: &TextPlace) -> Snippet<'static, Annotation<'static>> {
    let excerpt = &place.excerpt;
    let (before, rest) = excerpt
        .split_at_checked(place.excerpt_offset)
        .unwrap_or((excerpt, ""));
    let before = printable(before);
    let rest = printable(rest);
    let ends_word = |character: char| !character.is_alphanumeric() && !"@%$!#\"_.-".contains(character);
    let word_length = rest.find(ends_word).unwrap_or(rest.len());
    Snippet::source(format!("{before}{rest}"))
        .line_start(place.line as usize)
        .annotation(AnnotationKind::Primary.span(before.len()..before.len() + word_length))
}

fn did_you_mean(names: &[String]) -> Option<String> {
    let quoted: Vec<String> = names
        .iter()
        .map(|name| format!("`{}`", printable(name)))
        .collect();
    match quoted.as_slice() {
        [] => None,
        [only] => Some(format!("did you mean {only}?")),
        several => Some(format!("did you mean one of these?\n{}", several.join("\n"))),
    }
}
