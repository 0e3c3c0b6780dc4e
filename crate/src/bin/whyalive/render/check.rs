//! `check`.

use whyalive::{Check, CheckFailure, Summary};

use super::budget::budget;
use super::notes::{caveats, findings, note};
use super::phrases::{counted, number};
use super::text::{BAD, BOLD, GOOD, Text};
use super::why::chain;

pub fn check(text: &mut Text, check: &Check, summary: &Summary) {
    findings(text, &check.findings);
    for failure in &check.failures {
        unmet_expectation(text, failure, summary);
    }
    if let Some(outcome) = &check.budget {
        budget(text, outcome, summary);
    }
    for sentence in &check.notes {
        note(text, sentence);
    }
    caveats(text, &check.caveats, &check.findings);

    if check.passed {
        let counts = &summary.counts;
        text.label(GOOD, "Check passed");
        text.line(format!(
            "{} alive, {} removed.",
            number(counts.alive),
            number(counts.removed)
        ));
        return;
    }
    let mut causes = Vec::new();
    if !check.findings.is_empty() {
        causes.push(counted(check.findings.len(), "finding"));
    }
    if !check.failures.is_empty() {
        causes.push(counted(check.failures.len(), "unmet expectation"));
    }
    if check.budget.as_ref().is_some_and(|budget| !budget.passed) {
        causes.push("over budget".to_owned());
    }
    text.label(BAD, "Check failed");
    text.line(format!("{}.", causes.join(", ")));
}

fn unmet_expectation(text: &mut Text, failure: &CheckFailure, summary: &Summary) {
    text.label(BAD, "failed");
    text.styled_line(BOLD, &failure.message);
    for why in &failure.offenders {
        text.paragraph();
        text.line(format!("  {}", why.reason));
        if let Some(path) = why.paths.first()
            && !path.is_empty()
        {
            chain(text, why.roots.first(), path, summary);
        }
    }
    text.and_more(failure.count, failure.offenders.len(), "");
}
