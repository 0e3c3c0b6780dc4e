//! What a user can do about an error or a finding. The command shows it as a flag, the page as a button.

use crate::rules::Rule;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Advice {
    SwitchOn(Rule),
    /// Put another GLOB in the place of one that matches nothing, or else take it away.
    ReplaceKeep {
        old: String,
        new: Option<String>,
    },
    /// Take away the cut with this index.
    RemoveCut(usize),
    /// Name roots that only the user knows.
    ChooseRoots,
    ChooseStage,
    /// Analyse the stage that is shown by default.
    ResetStage,
    ListRules,
    Prune,
    Share,
    Compare,
}
