//! The difference between two analyses.

use super::budget;
use crate::api::context::Context;
use crate::api::{Change, Diff, DiffQuery, Error, Options, Resized, SizeChange, at_most};
use crate::liveness::Measure;
use crate::query::diff::{self, Comparison, Direction, Pair};
use crate::wording;

pub fn diff(old: &Context, new: &Context, query: &DiffQuery) -> Result<Diff, Error> {
    let measure = common_measure(old, new, query)?;
    let comparison = Comparison::new(old.analysis(), new.analysis(), measure);
    let max_growth = query.max_growth.as_deref();
    let budget = max_growth.map(|amount| budget::of_growth(new, &comparison, amount));
    let listed = comparison.changes.iter().take(at_most(query.limit));
    let resized = comparison.resized.iter().take(at_most(query.limit));
    let (old_total, new_total) = comparison.totals();
    let mut caveats = new.caveats();
    for caveat in old.caveats() {
        if !caveats.iter().any(|other| other.message == caveat.message) {
            caveats.push(caveat);
        }
    }
    Ok(Diff {
        headline: wording::diff::totals(&comparison),
        resized: resized
            .map(|resized| Resized {
                item: new.item(resized.symbol),
                old: old.size(resized.old),
                new: new.size(resized.new),
            })
            .collect(),
        resized_count: comparison.resized.len(),
        total_size: SizeChange {
            old: old.size(old_total),
            new: new.size(new_total),
        },
        measure: measure.into(),
        budget: budget.transpose()?,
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
    })
}

/// One side may be IR, and the other machine code.
fn common_measure(old: &Context, new: &Context, query: &DiffQuery) -> Result<Measure, Error> {
    if query.measure.is_some() {
        old.measure(query.measure)?;
        return new.measure(query.measure);
    }
    let measures = |context: &Context| context.analysis().program().capabilities().measures;
    let common = measures(new)
        .iter()
        .find(|measure| measures(old).contains(measure));
    Ok(common.copied().unwrap_or(Measure::Symbols))
}

impl DiffQuery {
    pub(in crate::api) fn first(limit: usize) -> Self {
        Self {
            limit,
            ..Self::default()
        }
    }
}

pub fn diff_options(old_options: &Options, new: &Context, limit: usize) -> Result<Diff, Error> {
    diff(&new.with_options(old_options)?, new, &DiffQuery::first(limit))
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
        cause: change.is_cause,
        own: survived_in.size(change.size),
        with_followers: survived_in.size(change.with_followers),
    }
}
