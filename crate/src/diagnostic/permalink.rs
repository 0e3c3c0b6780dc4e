//! Why a permalink cannot be made or opened.

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PermalinkProblem {
    NotAPermalink,
    UnknownVersion(u32),
    CutOff,
    Damaged,
    /// What it holds passes `MAX_PERMALINK_BYTES`.
    TooLarge,
    /// The settings are not the JSON that this version writes. Holds the JSON reader's complaint.
    UnreadableSettings(String),
}
