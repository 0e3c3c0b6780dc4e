//! Whether a size, or its growth, is within an AMOUNT.

use crate::api::context::Context;
use crate::api::{Budget, Culprit, Error};
use crate::diagnostic::QuestionProblem;
use crate::liveness::Measure;
use crate::query::budget::{self, Amount, Unit};
use crate::query::diff::Comparison;
use crate::wording;

const MOST_CULPRITS: usize = 5;

pub fn of_size(context: &Context, amount: &str, measure: Measure) -> Result<Budget, Error> {
    let amount = read(amount, measure)?;
    if amount.unit == Unit::Percent {
        return Err(QuestionProblem::PercentOfNothing.into());
    }
    let analysis = context.analysis();
    let size = analysis.retention().total().get(measure);
    let allowed = amount.allowed(size);
    let mut blame = Vec::new();
    if size > allowed {
        blame = budget::largest_pieces(analysis, measure, MOST_CULPRITS);
    }
    Ok(Budget {
        passed: size <= allowed,
        message: wording::budget::size(size, allowed, measure),
        measure: measure.into(),
        allowed,
        actual: size.try_into().unwrap_or(i64::MAX),
        blame: describe(context, &blame, measure),
    })
}

pub fn of_growth(new: &Context, comparison: &Comparison, amount: &str) -> Result<Budget, Error> {
    let measure = comparison.measure;
    let (before, after) = comparison.totals();
    let allowed = read(amount, measure)?.allowed(before.get(measure));
    let growth = i128::from(after.get(measure)) - i128::from(before.get(measure));
    let passed = growth <= i128::from(allowed);
    let mut blame = Vec::new();
    if !passed {
        blame = comparison.culprits(MOST_CULPRITS);
    }
    Ok(Budget {
        passed,
        message: wording::budget::growth(before.get(measure), after.get(measure), allowed, measure),
        measure: measure.into(),
        allowed,
        actual: growth.clamp(i64::MIN.into(), i64::MAX.into()) as i64,
        blame: describe(new, &blame, measure),
    })
}

fn read(text: &str, measure: Measure) -> Result<Amount, QuestionProblem> {
    let amount = Amount::parse(text).ok_or_else(|| QuestionProblem::InvalidAmount(text.to_owned()))?;
    if amount.unit == Unit::Bytes && !measure.counts_bytes() {
        return Err(QuestionProblem::AmountInBytes {
            amount: text.to_owned(),
            measure: wording::sizes::measure_name(measure),
        });
    }
    Ok(amount)
}

fn describe(context: &Context, culprits: &[budget::Culprit], measure: Measure) -> Vec<Culprit> {
    let describe = |culprit: &budget::Culprit| Culprit {
        item: context.item(culprit.symbol),
        amount: culprit.amount,
        text: wording::budget::culprit(culprit, measure),
        step: culprit.edge.map(|edge| context.step(edge)),
    };
    culprits.iter().map(describe).collect()
}
