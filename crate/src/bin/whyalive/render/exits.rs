//! Exits, for `cuts` and for `why` with a GLOB.

use whyalive::{Cuts, Exit, Item, KeptAnyway, Measure, Summary, WhyAll};

use super::notes::{caveats, notes_and_hints};
use super::phrases::{counted, number};
use super::text::{BOLD, FAINT, GOOD, Text};
use super::why::chain;

/// How many names or locations one line lists.
const NAMED: usize = 4;

pub fn why_all(text: &mut Text, why: &WhyAll, summary: &Summary) {
    text.styled_line(BOLD, &why.reason);
    text.paragraph();
    let width = location_width(why.exits.iter().map(|chain| &chain.exit));
    for chain in &why.exits {
        text.plain("  ");
        exit(text, &chain.exit, width);
        for step in &chain.after {
            let gap = if step.skipped > 0 { " → …" } else { "" };
            text.styled(FAINT, format!("{gap} → {}", step.target.label));
        }
        text.end_line();
    }
    text.and_more(why.exit_count, why.exits.len(), "; --all lists them");
    if let Some(kept) = &why.kept_anyway {
        kept_anyway(text, kept, summary);
    }
    if why.matched == 0 && why.removed > 0 {
        text.heading("Removed; `why` explains each by its name");
        for item in &why.items {
            text.line(format!("  {}", item.label));
        }
        text.and_more(why.removed, why.items.len(), "");
    }
    notes(text, &why.notes);
    caveats(text, &why.caveats, &[]);
    notes_and_hints(text, summary);
}

/// The part of `cuts` that is about own code.
pub fn exits(text: &mut Text, cuts: &Cuts, summary: &Summary) {
    let ending = if cuts.exits.is_empty() { '.' } else { ':' };
    text.styled_line(BOLD, format!("{}{ending}", cuts.exit_message));
    let gains: Vec<String> = cuts.exits.iter().map(|exit| gain(exit, cuts.measure)).collect();
    // The heading has said what a single exit frees.
    let has_gains = cuts.exit_count > 1 && cuts.exits.iter().any(|exit| exit.frees.get(cuts.measure) > 0);
    let gain_width = gains.iter().map(String::len).max().unwrap_or(0);
    let width = location_width(cuts.exits.iter());
    for (found, gain) in cuts.exits.iter().zip(&gains) {
        text.plain("  ");
        if has_gains {
            text.styled(GOOD, format!("{gain:>gain_width$}  "));
        }
        exit(text, found, width);
        text.end_line();
    }
    text.and_more(cuts.exit_count, cuts.exits.len(), "; --limit 0 lists them");
    if has_gains {
        text.styled_line(FAINT, "  The first column is what each edit frees alone.");
    }

    if !cuts.shared_targets.is_empty() {
        text.heading("What goes only if several places are edited");
    }
    for shared in &cuts.shared_targets {
        text.styled(
            GOOD,
            format!("  {}", cuts.measure.amount(shared.frees.get(cuts.measure))),
        );
        text.plain(format!("  {}  ", shared.item.label));
        let mut locations = shared.locations.clone();
        locations.dedup();
        let is_all = locations.len() <= NAMED && shared.locations.len() == shared.exits;
        locations.truncate(NAMED);
        let rest = if is_all { "" } else { ", …" };
        let places = counted(shared.exits, "place");
        text.styled_line(FAINT, format!("({places}: {}{rest})", locations.join(", ")));
    }
    if let Some(kept) = &cuts.kept_anyway {
        kept_anyway(text, kept, summary);
    }
}

pub fn notes(text: &mut Text, notes: &[String]) {
    for note in notes {
        text.paragraph();
        text.styled_line(FAINT, note);
    }
}

/// `src/main.rs:41  in app::main, through println!  →  <f64 as Display>::fmt`.
fn exit(text: &mut Text, exit: &Exit, location_width: usize) {
    text.styled(BOLD, format!("{:location_width$}", location(exit)));
    text.plain(format!("  {}  →  {}", exit.surroundings, exit.step.target.label));
}

fn location_width<'a>(exits: impl Iterator<Item = &'a Exit>) -> usize {
    exits
        .map(|exit| location(exit).chars().count())
        .max()
        .unwrap_or(0)
}

/// Without a source line it is a module, and the member of an rlib only repeats that archive's name.
fn location(exit: &Exit) -> &str {
    let member = exit.location.find(".rlib(").map(|start| start + ".rlib".len());
    &exit.location[..member.unwrap_or(exit.location.len())]
}

fn gain(exit: &Exit, measure: Measure) -> String {
    match exit.frees.get(measure) {
        0 => "-".to_owned(),
        count if matches!(measure, Measure::Instructions | Measure::Symbols) => number(count),
        bytes => Measure::File.amount(bytes),
    }
}

fn kept_anyway(text: &mut Text, kept: &KeptAnyway, summary: &Summary) {
    text.heading(format!("{}:", kept.message));
    text.line(format!("  {}", first_labels(&kept.items, kept.count)));
    if let Some(path) = kept.paths.first() {
        text.paragraph();
        chain(text, kept.roots.first(), path, summary);
    }
}

fn first_labels(items: &[Item], total: usize) -> String {
    let labels: Vec<&str> = items.iter().take(NAMED).map(|item| item.label.as_str()).collect();
    match total - labels.len() {
        0 => labels.join(", "),
        more => format!("{} and {} more", labels.join(", "), number(more)),
    }
}
