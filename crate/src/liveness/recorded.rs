//! What a snapshot holds as words, where a language has enums for `wording` to put into words.

use super::ItemId;
use crate::diagnostic::FindingCode;

/// About one item.
#[derive(Debug, Clone, Copy)]
pub struct Recorded<'a> {
    /// What a constant without a telling name holds.
    pub meaning: Option<&'a str>,
    pub is_vtable: bool,
    /// Why it is a root, as a clause.
    pub root: &'a str,
    /// Why it is none, as a clause.
    pub no_root: &'a str,
    /// What linking decided: one sentence to a line.
    pub linking: &'a str,
    /// Why linking left it out, as a clause.
    pub left_out: Option<&'a str>,
    /// The losing definition that refers to it.
    pub losing_referrer: Option<&'a str>,
    /// The note on an edge to it, if an archive member was linked for it.
    pub extraction: Option<&'a str>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RecordedPlace {
    pub kind: String,
    pub place: String,
    pub short: String,
    /// The place in words, up to the holder's name.
    pub before_holder: String,
    /// `None` if the words do not name the holder.
    pub after_holder: Option<String>,
    /// Why the edge is not followed, as a clause.
    pub obstacle: String,
}

#[derive(Debug, Clone)]
pub struct RecordedFinding {
    pub code: FindingCode,
    pub subject: String,
    pub message: String,
    pub help: Option<String>,
    pub item: Option<ItemId>,
}
