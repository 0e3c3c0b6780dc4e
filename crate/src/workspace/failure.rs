//! From the errors of the inner parts to the public one.

use super::{Error, ErrorKind, ErrorPlace, TextPlace};
use crate::base::Line;
use crate::diagnostic::{self as error};
use crate::explain::names::printable;

impl Error {
    /// `input` is the index of the input that `error` is located in.
    pub(crate) fn in_input(error: &error::Error, input: usize) -> Self {
        let place = error.location.as_ref().map(|location| ErrorPlace {
            input: input as u32,
            file: whole(&location.file),
            text: location.line.as_ref().map(text_place),
            offset: error
                .offset
                .filter(|_| location.line.is_none())
                .map(|_| location.offset as u64),
        });
        let words = crate::wording::diagnostics::problem(&error.problem);
        let help = words.help.as_deref().map(whole);
        Self {
            help,
            place: place.map(Box::new),
            ..Self::new(ErrorKind::Input, whole(&words.text))
        }
    }

    pub(crate) fn no_such_input(index: usize) -> Self {
        Self::new(ErrorKind::Option, format!("there is no input {index}"))
    }
}

/// All of a text that may quote the input, made safe to show.
pub(super) fn whole(text: &str) -> String {
    text.split('\n')
        .map(|line| printable(line, usize::MAX))
        .collect::<Vec<_>>()
        .join("\n")
}

fn text_place(line: &Line) -> TextPlace {
    let (before, after) = line
        .excerpt
        .split_at_checked(line.excerpt_offset)
        .unwrap_or((&line.excerpt, ""));
    let surrogate_pairs = before
        .chars()
        .filter(|character| character.len_utf16() == 2)
        .count();
    let [before, after] = [before, after].map(|part| whole(&part.replace('\t', " ")));
    TextPlace {
        line: line.number as u32,
        column: (line.column + surrogate_pairs) as u32,
        excerpt_offset: before.len(),
        excerpt: before + &after,
    }
}
