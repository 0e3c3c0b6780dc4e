//! Advice as a few words for a button.

use crate::base::printable;
use crate::diagnostic::Advice;

const LONGEST_GLOB: usize = 40;

pub fn label(advice: &Advice) -> String {
    match advice {
        Advice::SwitchOn(rule) => format!("Switch {} on", rule.name()),
        Advice::ReplaceKeep { new: Some(glob), .. } => {
            format!("Keep {} instead", printable(glob, LONGEST_GLOB))
        }
        Advice::ReplaceKeep { old, new: None } => format!("Stop keeping {}", printable(old, LONGEST_GLOB)),
        Advice::RemoveCut(_) => "Remove that cut".to_owned(),
        Advice::ChooseRoots => "Choose roots".to_owned(),
        Advice::ChooseStage => "Choose a stage".to_owned(),
        Advice::ResetStage => "Forget the stage".to_owned(),
        Advice::ListRules => "List the rules".to_owned(),
        Advice::Prune => "Show the pruned module".to_owned(),
        Advice::Share => "Share the whole input".to_owned(),
        Advice::Compare => "Compare".to_owned(),
    }
}
