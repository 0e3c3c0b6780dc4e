//! Whether the items that a GLOB matches have the status that a user expects.

use super::Analysis;
use crate::liveness::{ItemFlags, ItemId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Expected {
    Alive,
    Dead,
}

/// The matches with the wrong status. Those nearest a root come first, since they lead to the others.
pub fn offenders(analysis: &Analysis, mut matches: Vec<ItemId>, expected: Expected) -> Vec<ItemId> {
    matches.retain(|&item| {
        let is_as_expected = analysis.liveness.survives(item) == (expected == Expected::Alive);
        !is_as_expected
            && !analysis
                .program()
                .item(item)
                .flags
                .contains(ItemFlags::SUPERSEDED)
    });
    if matches
        .first()
        .is_some_and(|&first| analysis.counts().is_symbol(first))
    {
        matches.sort_by_key(|&symbol| analysis.timeline().decided_at(symbol));
    }
    matches
}
