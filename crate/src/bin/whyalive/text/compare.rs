//! `diff` and `check`.

use whyalive::{Check, Diff, Status, Summary};

use super::why::chain;
use super::{BAD, BOLD, FAINT, GOOD, PLAIN, Text, counted, number};

/// `all_flag` is the option that lists every change.
pub fn diff(text: &mut Text, diff: &Diff, old: &Summary, new: &Summary, all_flag: &str) {
    text.plain(&diff.message).end();
    text.gap();
    for change in &diff.changes {
        let is_kept = |status| matches!(status, Some(Status::Alive | Status::Retained));
        let (sign, style, side) = match (is_kept(change.old), is_kept(change.new)) {
            (false, true) => ('+', GOOD, new),
            (true, false) => ('-', BAD, old),
            _ => ('~', PLAIN, new),
        };
        let [before, after] = [change.old, change.new].map(|status| status.map_or("absent", Status::as_str));
        text.put(style, format_args!("  {sign} "))
            .plain(&change.item.label);
        text.put(FAINT, format_args!("  {before} → {after}")).end();
        if let Some(blame) = &change.blame {
            text.put(
                FAINT,
                if sign == '-' {
                    "      was kept by "
                } else {
                    "      kept by "
                },
            );
            text.reference(blame, side).end();
        }
    }
    text.more(
        diff.total,
        diff.changes.len(),
        &format!("; {all_flag} lists them"),
    );
    for (heading, findings) in [
        ("New findings", &diff.new_findings),
        ("Findings that are gone", &diff.fixed_findings),
    ] {
        if !findings.is_empty() {
            text.heading(heading);
            findings.iter().for_each(|finding| text.finding(finding));
        }
    }
}

pub fn check(text: &mut Text, check: &Check, summary: &Summary) {
    check.findings.iter().for_each(|finding| text.finding(finding));
    for failure in &check.failures {
        text.gap()
            .put(BAD, "failed")
            .plain(": ")
            .put(BOLD, &failure.message)
            .end();
        for why in &failure.offenders {
            text.gap().plain("  ").plain(&why.reason).end();
            if let Some(path) = why.paths.first().filter(|path| !path.is_empty()) {
                chain(text, why.roots.first(), path, summary);
            }
        }
        text.more(failure.count, failure.offenders.len(), "");
    }
    check.notes.iter().for_each(|note| text.note(note));
    if check.passed {
        let (alive, removed) = (number(summary.counts.alive), number(summary.counts.removed));
        return text
            .gap()
            .put(GOOD, "Check passed")
            .plain(format_args!(": {alive} alive, {removed} removed."))
            .end();
    }
    let causes = [
        (check.findings.len(), "finding"),
        (check.failures.len(), "unmet expectation"),
    ];
    let causes: Vec<_> = causes
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| counted(count, noun))
        .collect();
    text.gap()
        .put(BAD, "Check failed")
        .plain(format_args!(": {}.", causes.join(", ")))
        .end();
}
