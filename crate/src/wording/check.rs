//! What became of an expectation, in words.

use super::findings::did_you_mean;
use super::grammar::counted;
use crate::base::printable;
use crate::liveness::ItemId;
use crate::query::Analysis;
use crate::query::check::Expected;

/// For a GLOB that matches nothing. `near` are the items that may have been meant.
pub fn unmatched(analysis: &Analysis, glob: &str, expected: Expected, near: &[ItemId]) -> String {
    let glob = printable(glob, usize::MAX);
    let sentence = match expected {
        Expected::Alive => format!("{glob} should be alive, but nothing matches it."),
        Expected::Dead => format!("{glob} counts as dead, since nothing matches it."),
    };
    match did_you_mean(analysis, near) {
        Some(hint) => format!("{sentence} {hint}"),
        None => sentence,
    }
}

/// `offenders` is not empty.
pub fn broken(analysis: &Analysis, glob: &str, expected: Expected, offenders: &[ItemId]) -> String {
    let glob = printable(glob, usize::MAX);
    let noun = if analysis.counts().is_symbol(offenders[0]) {
        "matching symbol"
    } else {
        "matching type"
    };
    let matches = counted(offenders.len(), noun);
    let verb = if offenders.len() == 1 { "is" } else { "are" };
    match expected {
        Expected::Alive => format!("{glob} should be alive, but {matches} {verb} removed."),
        Expected::Dead => format!("{glob} should be dead, but {matches} {verb} alive."),
    }
}

pub const UNSEEN_REFERENCES: &str =
    "Nothing can be shown to be dead, since code without bitcode may refer to it.";
