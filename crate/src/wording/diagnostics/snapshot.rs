//! The sentences for a snapshot that cannot be made or opened, or cannot answer.

use super::Message;
use crate::base::limits::{MAX_SNAPSHOT_BYTES, MAX_SNAPSHOT_REFERENCES};
use crate::diagnostic::{Advice, SnapshotProblem};
use crate::wording::grammar::grouped;

const SAVE_AGAIN: &str = "copy it again, or save a new one";
const USE_INPUTS: &str = "open the inputs that it was saved from";

pub fn problem(problem: &SnapshotProblem) -> Message {
    match problem {
        SnapshotProblem::Newer(version) => Message::new(format!(
            "this snapshot has version {version}, and this whyalive knows only version 1"
        ))
        .with_help("open it with a newer whyalive"),
        SnapshotProblem::CutOff => {
            Message::new("this snapshot is damaged: its end is missing").with_help(SAVE_AGAIN)
        }
        SnapshotProblem::SavedAsText => {
            Message::new("this snapshot is damaged: its line ends were converted")
                .with_help("copy it again as a binary file; in git, give it the attribute `binary`")
        }
        SnapshotProblem::Damaged => {
            Message::new("this snapshot is damaged: part of it was changed or lost").with_help(SAVE_AGAIN)
        }
        SnapshotProblem::TooLarge => Message::new(format!(
            "the snapshot passes the limit of {} MiB, before compression",
            MAX_SNAPSHOT_BYTES >> 20
        )),
        SnapshotProblem::TooManyReferences => Message::new(format!(
            "the snapshot passes the limit of {} references",
            grouped(MAX_SNAPSHOT_REFERENCES)
        )),
        SnapshotProblem::NotAlone => {
            Message::new("a snapshot is a whole program, and cannot be linked with other inputs")
                .with_help("open it alone, or compare it with them")
                .with_advice(Advice::Compare)
        }
        SnapshotProblem::HasNoCode => {
            Message::new("this needs code and data, and a snapshot has neither").with_help(USE_INPUTS)
        }
    }
}

/// `setting` is such as `keep main`.
pub fn ignored_setting(setting: &str) -> Message {
    Message::new(format!("The setting `{setting}` has no effect: the snapshot was saved without it"))
        .with_help("Only cuts and own code can change in a snapshot. For other settings, open the inputs that it was saved from.")
}
