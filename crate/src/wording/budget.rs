//! Whether a budget holds, in words. Its figures are exact, since one byte decides.

use super::sizes::{amount, exact_amount, subject};
use crate::liveness::Measure;
use crate::query::budget::{Cause, Culprit};

pub fn size(size: u64, allowed: u64, measure: Measure) -> String {
    let subject = subject(measure);
    let size_in_words = exact_amount(size, measure);
    format!(
        "{subject} has {size_in_words}, {}.",
        margin(size, allowed, measure)
    )
}

pub fn growth(before: u64, after: u64, allowed: u64, measure: Measure) -> String {
    let subject = subject(measure);
    if after <= before {
        return format!(
            "{subject} does not grow, and may by {}.",
            exact_amount(allowed, measure)
        );
    }
    let growth = after - before;
    let growth_in_words = exact_amount(growth, measure);
    format!(
        "{subject} grows by {growth_in_words}, {}.",
        margin(growth, allowed, measure)
    )
}

fn margin(actual: u64, allowed: u64, measure: Measure) -> String {
    if actual == allowed {
        return "which is just what is allowed".to_owned();
    }
    let difference = super::grammar::grouped(actual.abs_diff(allowed));
    let side = if actual > allowed { "over" } else { "under" };
    format!(
        "{difference} {side} the limit of {}",
        exact_amount(allowed, measure)
    )
}

/// What follows the symbol's name.
pub fn culprit(culprit: &Culprit, measure: Measure) -> String {
    let amount = amount(culprit.amount, measure);
    match culprit.cause {
        Cause::Is => format!("has {amount}"),
        Cause::Keeps => format!("alone keeps {amount}"),
        Cause::BringsIn => format!("is new, and brings in {amount}"),
        Cause::Grew => format!("grew by {amount}"),
    }
}
