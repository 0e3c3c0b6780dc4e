//! `diff`.

use whyalive::{Change, Diff, Measure, Resized, Status, Summary};

use super::budget::budget;
use super::notes::{caveats, findings};
use super::phrases::{number, reference};
use super::text::{BAD, BOLD, FAINT, GOOD, PLAIN, Text};

pub fn diff(text: &mut Text, diff: &Diff, old: &Summary, new: &Summary) {
    text.styled_line(BOLD, &diff.headline);
    changes(text, diff, old, new, "--limit 0");
    if let Some(outcome) = &diff.budget {
        budget(text, outcome, new);
    }
    let shown = [diff.new_findings.as_slice(), &diff.fixed_findings].concat();
    caveats(text, &diff.caveats, &shown);
}

/// A section of `report`, which gives the caveats itself.
pub fn effect_of_cuts(text: &mut Text, diff: &Diff, summary: &Summary) {
    text.heading("What the cuts change");
    changes(text, diff, summary, summary, "--all");
}

/// `all_flag` is the option that lists every change.
fn changes(text: &mut Text, diff: &Diff, old: &Summary, new: &Summary, all_flag: &str) {
    text.line(&diff.message);
    if !diff.resized.is_empty() {
        text.heading("Changed in size");
        resized(
            text,
            &diff.resized,
            &diff.other_changed_measures(&new.capabilities),
            diff.measure,
        );
        text.and_more(
            diff.resized_count,
            diff.resized.len(),
            &format!("; {all_flag} lists them"),
        );
        if !diff.changes.is_empty() {
            text.heading("Changed in status");
        }
    } else if !diff.changes.is_empty() {
        text.paragraph();
    }
    for each in &diff.changes {
        change(text, each, diff.measure, old, new);
    }
    text.and_more(
        diff.total,
        diff.changes.len(),
        &format!("; {all_flag} lists them"),
    );
    if !diff.new_findings.is_empty() {
        text.heading("New findings");
        findings(text, &diff.new_findings);
    }
    if !diff.fixed_findings.is_empty() {
        text.heading("Findings that are gone");
        findings(text, &diff.fixed_findings);
    }
}

/// The ranking measure in full, and beside it the change in each other one that has any.
fn resized(text: &mut Text, rows: &[Resized], others: &[Measure], measure: Measure) {
    let mut heading = format!("  {:>12}  {:>11}  {:>11}", measure.heading(), "Old", "New");
    for other in others {
        heading += &format!("  {:>12}", other.heading());
    }
    text.styled_line(FAINT, heading);
    for row in rows {
        let (old, new) = (number(row.old.get(measure)), number(row.new.get(measure)));
        text.plain(format!(
            "  {:>12}  {old:>11}  {new:>11}",
            measure.change(row.old, row.new)
        ));
        for other in others {
            text.plain(format!("  {:>12}", other.change(row.old, row.new)));
        }
        text.line(format!("  {}", row.item.label));
    }
}

fn change(text: &mut Text, change: &Change, measure: Measure, old: &Summary, new: &Summary) {
    let is_gained = !is_kept(change.old) && is_kept(change.new);
    let is_freed = is_kept(change.old) && !is_kept(change.new);
    if is_gained {
        text.styled(GOOD, "  + ");
    } else if is_freed {
        text.styled(BAD, "  - ");
    } else {
        text.styled(PLAIN, "  ~ ");
    }
    text.plain(&change.item.label);
    let before = change.old.map_or("absent", Status::as_str);
    let after = change.new.map_or("absent", Status::as_str);
    text.styled(FAINT, format!("  {before} → {after}"));
    if let Some(size) = change.size_in_words(measure) {
        text.plain(format!("  {size}"));
    }
    text.end_line();

    let Some(blame) = &change.blame else { return };
    if is_freed {
        text.styled(FAINT, "      was kept by ");
        reference(text, blame, old);
    } else {
        text.styled(FAINT, "      kept by ");
        reference(text, blame, new);
    }
    text.end_line();
}

fn is_kept(status: Option<Status>) -> bool {
    matches!(status, Some(Status::Alive | Status::Retained))
}
