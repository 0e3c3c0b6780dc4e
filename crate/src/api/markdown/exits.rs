//! Exits, for `cuts` and for `why` with a GLOB.

use super::verdict::chain;
use super::{and_more, figure, finish};
use crate::api::{Cuts, Exit, KeptAnyway, Summary, WhyAll};
use crate::wording::headings;
use crate::wording::markdown::{Document, Inline};

impl WhyAll {
    /// The sentence, a table of the exits, and what stays without them.
    pub fn to_markdown(&self, summary: &Summary) -> String {
        let mut document = Document::default();
        document.paragraph(Inline::prose(&self.reason));
        let rows = self.exits.iter().map(|chain| cells(&chain.exit));
        let columns = [headings::PLACE, headings::REFERENCE, headings::TO];
        document.table(&columns, 0, rows.collect());
        and_more(&mut document, self.exit_count, self.exits.len());
        remarks(&mut document, self.kept_anyway.as_ref(), &self.notes, summary);
        finish(document, &self.caveats, &[], summary)
    }
}

pub fn exits(document: &mut Document, cuts: &Cuts, summary: &Summary) {
    document.paragraph(Inline::prose(&format!("{}.", cuts.exit_message)));
    let mut rows = Vec::new();
    for exit in &cuts.exits {
        let mut row = vec![figure(exit.frees.get(cuts.measure))];
        row.extend(cells(exit));
        rows.push(row);
    }
    let columns = [
        cuts.measure.heading(),
        headings::PLACE,
        headings::REFERENCE,
        headings::TO,
    ];
    document.table(&columns, 1, rows);
    and_more(document, cuts.exit_count, cuts.exits.len());

    let mut rows = Vec::new();
    for shared in &cuts.shared_targets {
        rows.push(vec![
            figure(shared.frees.get(cuts.measure)),
            figure(shared.exits as u64),
            Inline::code(&shared.item.label),
        ]);
    }
    if !rows.is_empty() {
        document.heading(headings::SHARED_TARGETS);
        document.table(&[cuts.measure.heading(), headings::PLACES, headings::TO], 2, rows);
    }
    remarks(document, cuts.kept_anyway.as_ref(), &cuts.notes, summary);
}

fn cells(exit: &Exit) -> Vec<Inline> {
    vec![
        Inline::code(&exit.location),
        Inline::prose(&exit.surroundings),
        Inline::code(&exit.step.target.label),
    ]
}

fn remarks(document: &mut Document, kept: Option<&KeptAnyway>, notes: &[String], summary: &Summary) {
    if let Some(kept) = kept {
        document.paragraph(Inline::prose(&format!("{}.", kept.message)));
        if let Some(path) = kept.paths.first() {
            chain(document, kept.roots.first(), path, summary);
        }
    }
    for note in notes {
        document.paragraph(Inline::prose(note));
    }
}
