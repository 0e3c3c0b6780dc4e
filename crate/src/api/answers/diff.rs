//! The difference between two analyses.

use crate::api::context::Context;
use crate::api::{Change, Diff, Error, Options, at_most};
use crate::query::diff::{self, Comparison, Direction, Pair};
use crate::wording;

pub fn diff(old: &Context, new: &Context, limit: usize) -> Diff {
    let comparison = Comparison::new(old.analysis(), new.analysis());
    let listed = comparison.changes.iter().take(at_most(limit));
    let mut caveats = new.caveats();
    for caveat in old.caveats() {
        if !caveats.iter().any(|other| other.message == caveat.message) {
            caveats.push(caveat);
        }
    }
    Diff {
        message: wording::diff::comparison(&comparison),
        changes: listed.map(|listed| change(old, new, listed)).collect(),
        total: comparison.changes.len(),
        gained: new.size(comparison.size(Direction::Gained)),
        freed: new.size(comparison.size(Direction::Freed)),
        types_gained: comparison.changes_of(Direction::Gained, true).count(),
        types_freed: comparison.changes_of(Direction::Freed, true).count(),
        new_findings: comparison
            .new_findings
            .iter()
            .map(|finding| new.finding(finding))
            .collect(),
        fixed_findings: comparison
            .fixed_findings
            .iter()
            .map(|finding| old.finding(finding))
            .collect(),
        caveats,
    }
}

pub fn diff_options(old_options: &Options, new: &Context, limit: usize) -> Result<Diff, Error> {
    Ok(diff(&new.with_options(old_options)?, new, limit))
}

pub fn effect_of_cuts(context: &Context, limit: usize) -> Result<Option<Diff>, Error> {
    if context.options.cuts.is_empty() {
        return Ok(None);
    }
    let uncut = Options {
        cuts: Vec::new(),
        ..context.options.clone()
    };
    diff_options(&uncut, context, limit).map(Some)
}

fn change(old: &Context, new: &Context, change: &diff::Change) -> Change {
    let survived_in = if change.direction == Direction::Freed {
        old
    } else {
        new
    };
    Change {
        item: match change.pair {
            Pair::Both { new: item, .. } | Pair::New(item) => new.item(item),
            Pair::Old(item) => old.item(item),
        },
        old: change
            .pair
            .before()
            .map(|item| old.analysis().liveness.status(item).into()),
        new: change
            .pair
            .after()
            .map(|item| new.analysis().liveness.status(item).into()),
        blame: change.blame.map(|edge| survived_in.step(edge)),
    }
}
