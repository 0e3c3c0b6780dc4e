//! Errors, and findings about an input, as sentences.

mod bitcode;
mod input;
#[cfg(feature = "native")]
mod invocation;
mod link;
mod native;
mod output;
mod paste;
pub mod permalink;
mod question;
mod snapshot;
mod text;
mod value_tree;
#[cfg(feature = "native")]
mod wasm;

pub use native::kind_of_link_input;
pub use paste::{stage_label, vanished_when};
pub use snapshot::ignored_setting;

use super::Message;
use crate::base::limits::MAX_NESTING;
use crate::diagnostic::{InputFinding, InputFindingKind, Problem};

pub fn problem(problem: &Problem) -> Message {
    match problem {
        Problem::TooDeep => Message::new(format!(
            "this is nested deeper than the limit of {MAX_NESTING} levels"
        ))
        .with_help("give the inner parts names of their own: chains of references have no limit"),
        Problem::Input(problem) => input::problem(problem),
        Problem::Text(problem) => text::problem(problem),
        Problem::Bitcode(problem) => bitcode::problem(problem),
        Problem::ValueTree(problem) => value_tree::problem(problem),
        #[cfg(feature = "native")]
        Problem::Wasm(problem) => wasm::problem(problem),
        Problem::Link(problem) => link::problem(problem),
        Problem::Native(problem) => native::problem(problem),
        #[cfg(feature = "native")]
        Problem::Invocation(problem) => invocation::problem(problem),
        Problem::Output(problem) => output::problem(problem),
        Problem::Snapshot(problem) => snapshot::problem(problem),
        Problem::Question(problem) => question::problem(problem),
    }
}

pub fn input_finding(finding: &InputFinding) -> Message {
    let subject = &finding.subject;
    match &finding.kind {
        InputFindingKind::FrontDoor(kind) => input::finding(kind, subject),
        InputFindingKind::Text(kind) => text::finding(kind, subject),
        InputFindingKind::Bitcode(kind) => bitcode::finding(kind, subject),
        InputFindingKind::ValueTree(kind) => value_tree::finding(kind, subject),
        InputFindingKind::Link(kind) => link::finding(kind, subject),
        InputFindingKind::Native(kind) => native::finding(kind, subject),
        #[cfg(feature = "native")]
        InputFindingKind::LinkerOption(warning) => invocation::finding(warning),
    }
}
