//! `cuts`.

use whyalive::{Cut, Cuts, Options, ProposedCut, Summary};

use super::notes::{caveats, notes_and_hints};
use super::phrases::{number, reference, root_label};
use super::text::{BOLD, HELPFUL, Text};

pub fn cuts(text: &mut Text, cuts: &Cuts, summary: &Summary) {
    text.styled_line(BOLD, &cuts.message);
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
        how_to_try(text, "To try this", &cuts.cuts);
    } else if !cuts.cuts.is_empty() {
        how_to_try(text, "To try the first", &cuts.cuts[..1]);
    }
    caveats(text, &cuts.caveats, &[]);
    notes_and_hints(text, summary);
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

fn how_to_try(text: &mut Text, opening: &str, cuts: &[ProposedCut]) {
    let mut options = Options::default();
    for cut in cuts {
        if let Some(from) = &cut.step.from_id {
            options.cuts.push(Cut::new(from, &cut.step.target.id));
        }
    }
    if !options.cuts.is_empty() {
        text.paragraph();
        text.styled(HELPFUL, opening);
        text.line(format!(", run `report` with {}", options.flags()));
    }
}
