//! The audit: what an alive Decl still needs, although the collector freed it.

use foldhash::HashSet;

use super::collect::Outcome;
use crate::liveness::{Finding, FindingKind};

/// One finding for each Decl that is freed too early, at the first reference to it that dangles.
pub fn audit(outcome: &Outcome) -> Vec<Finding> {
    let mut dangling: Vec<_> = outcome.dangling.iter().collect();
    dangling.sort_unstable_by_key(|&(&reference, _)| reference);
    let mut findings = Vec::new();
    let mut reported = HashSet::default();
    for (&id, &rule) in dangling {
        let reference = outcome.tree().references[id];
        if reported.insert(reference.to) {
            let edge = outcome.reference_edge(id);
            findings.push(Finding::at(
                reference.at,
                FindingKind::FreedBeforeLowering { edge, rule },
            ));
        }
    }
    findings
}
