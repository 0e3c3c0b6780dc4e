//! `cuts`.

use whyalive::{Cut, Cuts, Options, ProposedCut, Summary};

use super::exits::{exits, notes};
use super::notes::{caveats, notes_and_hints};
use super::phrases::{number, reference, root_label};
use super::text::{BOLD, HELPFUL, Text};

pub fn cuts(text: &mut Text, cuts: &Cuts, summary: &Summary) {
    if cuts.shows_exits {
        exits(text, cuts, summary);
    }
    if cuts.shows_cuts {
        cuts_anywhere(text, cuts, summary);
    } else if let Some(first) = cuts.exits.first().filter(|exit| exit.frees.get(cuts.measure) > 0) {
        let opening = if cuts.exit_count == 1 {
            "To try this"
        } else {
            "To try the first"
        };
        how_to_try(text, opening, first.cuts.clone());
    }
    if cuts.shows_exits || cuts.exits.is_empty() {
        notes(text, &cuts.notes);
    }
    caveats(text, &cuts.caveats, &[]);
    notes_and_hints(text, summary);
}

fn cuts_anywhere(text: &mut Text, cuts: &Cuts, summary: &Summary) {
    text.heading(&cuts.message);
    for (index, cut) in cuts.cuts.iter().enumerate() {
        proposed_cut(text, index + 1, cut, summary);
    }
    if let Some(frees) = cuts.frees
        && cuts.cuts.len() > 1
    {
        text.paragraph();
        text.line(format!("Together they free {frees}."));
    }
    if !cuts.blocked_by.is_empty() {
        text.heading("Roots in the way");
    }
    for root in &cuts.blocked_by {
        text.line(format!("  {}: {}", root_label(root), root.reason));
    }

    // The cuts for a GLOB work as a set; a ranking's are alternatives.
    if cuts.frees.is_some() {
        how_to_try(text, "To try this", masks(&cuts.cuts));
    } else if !cuts.cuts.is_empty() {
        how_to_try(text, "To try the first", masks(&cuts.cuts[..1]));
    }
}

fn proposed_cut(text: &mut Text, rank: usize, cut: &ProposedCut, summary: &Summary) {
    text.paragraph();
    text.plain(format!("{rank:>3}. "));
    text.styled(BOLD, &cut.step.from_label);
    text.plain(" → ");
    text.styled_line(BOLD, &cut.step.target.label);

    text.plain("     ");
    reference(text, &cut.step, summary);
    if cut.references > 1 {
        text.plain(format!(" and {} more", number(cut.references - 1)));
    }
    text.end_line();
    if cut.frees.symbols > 0 {
        text.line(format!("     alone frees {}", cut.frees));
    }
}

fn masks(cuts: &[ProposedCut]) -> Vec<Cut> {
    let mask = |cut: &ProposedCut| Some(Cut::new(cut.step.from_id.as_ref()?, &cut.step.target.id));
    cuts.iter().filter_map(mask).collect()
}

fn how_to_try(text: &mut Text, opening: &str, cuts: Vec<Cut>) {
    let mut options = Options::default();
    options.cuts = cuts;
    if !options.cuts.is_empty() {
        text.paragraph();
        text.styled(HELPFUL, opening);
        text.line(format!(", run `report` with {}", options.flags()));
    }
}
