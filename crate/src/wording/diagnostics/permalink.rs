//! The sentences for a permalink that cannot be made or opened.

use super::Message;
use crate::base::limits::MAX_PERMALINK_BYTES;
use crate::diagnostic::PermalinkProblem;

pub fn problem(problem: &PermalinkProblem) -> Message {
    match problem {
        PermalinkProblem::NotAPermalink => Message::new("this is not a whyalive permalink")
            .with_help("a permalink has `#v1:` after its address; copy the whole of it"),
        PermalinkProblem::UnknownVersion(version) => Message::new(format!(
            "this permalink has version {version}, which this whyalive does not know"
        ))
        .with_help("open it with a newer whyalive"),
        PermalinkProblem::CutOff => Message::new("this permalink is damaged: its end is missing").with_help(
            "copy the whole of it; if a chat or tracker shortened it, ask for a reduced case or a file",
        ),
        PermalinkProblem::Damaged => {
            Message::new("this permalink is damaged: part of it was changed or lost on the way")
                .with_help("copy it again from where it was posted, or ask for a new one")
        }
        PermalinkProblem::TooLarge => Message::new(format!(
            "the inputs pass the limit of {} MiB for a permalink",
            MAX_PERMALINK_BYTES >> 20
        ))
        .with_help("reduce the case first, or send the files themselves"),
        PermalinkProblem::UnreadableSettings(complaint) => Message::new(format!(
            "this permalink has settings that cannot be read: {complaint}"
        ))
        .with_help("it may have been made by a newer whyalive"),
    }
}
