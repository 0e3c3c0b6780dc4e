//! A guard for CI.

use super::budget;
use super::why::explain;
use crate::api::context::Context;
use crate::api::{Check, CheckFailure, CheckQuery, Error};
use crate::base::printable;
use crate::diagnostic::{FindingCode, Severity};
use crate::liveness::ItemId;
use crate::query::check::{Expected, offenders};
use crate::wording;

/// How many offenders of a GLOB are explained, and in how many steps.
const EXPLAINED: usize = 3;
const MOST_STEPS: usize = 40;
/// For how many GLOBs without a match the likely meaning is searched. Each search reads every name.
const MOST_SEARCHES: usize = 10;

pub fn check(context: &Context, query: &CheckQuery) -> Result<Check, Error> {
    let CheckQuery { dead, alive, .. } = query;
    let measure = context.measure(query.measure)?;
    let max_size = query.max_size.as_deref();
    let budget = max_size
        .map(|amount| budget::of_size(context, amount, measure))
        .transpose()?;

    let analysis = context.analysis();
    let mut failures = Vec::new();
    let mut notes = Vec::new();
    let mut searches = 0;
    for (globs, expected) in [(dead, Expected::Dead), (alive, Expected::Alive)] {
        for (glob, matches) in globs.iter().zip(analysis.names.matching_each(globs)) {
            if !matches.is_empty() {
                let offenders = offenders(analysis, matches, expected);
                if !offenders.is_empty() {
                    failures.push(failure(context, glob, expected, &offenders, failures.len())?);
                }
                continue;
            }
            searches += 1;
            let near = if searches <= MOST_SEARCHES {
                analysis.names.suggestions(glob)
            } else {
                Vec::new()
            };
            let message = wording::check::unmatched(analysis, glob, expected, &near);
            match expected {
                Expected::Dead => notes.push(message),
                Expected::Alive => failures.push(CheckFailure {
                    glob: printable(glob, usize::MAX),
                    message,
                    count: 0,
                    offenders: Vec::new(),
                }),
            }
        }
    }

    let mut findings = Vec::new();
    for finding in analysis.liveness.findings() {
        if fails_the_check(finding.code(), !dead.is_empty()) {
            findings.push(context.finding(finding));
        }
    }
    if findings
        .iter()
        .any(|finding| finding.code == FindingCode::NoBitcode.name())
    {
        notes.push(wording::check::UNSEEN_REFERENCES.to_owned());
    }
    Ok(Check {
        passed: failures.is_empty()
            && findings.is_empty()
            && budget.as_ref().is_none_or(|budget| budget.passed),
        budget,
        findings,
        failures,
        notes,
        caveats: context.caveats(),
    })
}

fn fails_the_check(code: FindingCode, expects_dead: bool) -> bool {
    match code {
        FindingCode::IncompleteModule | FindingCode::UnmatchedOption => true,
        // Unseen references can only keep more alive.
        FindingCode::NoBitcode => expects_dead,
        _ => code.severity() == Severity::Error,
    }
}

/// Each explanation searches the graph, so only the first failures get any.
fn failure(
    context: &Context,
    glob: &str,
    expected: Expected,
    offenders: &[ItemId],
    earlier_failures: usize,
) -> Result<CheckFailure, Error> {
    const MOST_EXPLAINED_FAILURES: usize = 20;
    let references = context.references()?;
    let explained = if earlier_failures < MOST_EXPLAINED_FAILURES {
        EXPLAINED
    } else {
        0
    };
    let first = offenders.iter().take(explained);
    Ok(CheckFailure {
        glob: printable(glob, usize::MAX),
        message: wording::check::broken(context.analysis(), glob, expected, offenders),
        count: offenders.len(),
        offenders: first
            .map(|&item| explain(context, references, item, MOST_STEPS))
            .collect(),
    })
}
