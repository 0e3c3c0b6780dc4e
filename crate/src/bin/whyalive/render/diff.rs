//! `diff`.

use whyalive::{Change, Diff, Status, Summary};

use super::notes::{caveats, findings};
use super::phrases::reference;
use super::text::{BAD, FAINT, GOOD, PLAIN, Text};

pub fn diff(text: &mut Text, diff: &Diff, old: &Summary, new: &Summary) {
    changes(text, diff, old, new, "--limit 0");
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
    text.paragraph();
    for each in &diff.changes {
        change(text, each, old, new);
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

fn change(text: &mut Text, change: &Change, old: &Summary, new: &Summary) {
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
    text.styled_line(FAINT, format!("  {before} → {after}"));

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
