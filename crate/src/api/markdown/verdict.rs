//! `report` and `why`.

use super::{and_more, change, figure, findings, finish, reference};
use crate::api::{Report, Root, Step, Summary, Why};
use crate::wording::headings;
use crate::wording::markdown::{Document, Inline};

/// How many inputs are named.
const MOST_MODULES: usize = 3;

impl Report {
    /// The counts, the findings and the largest removed symbols. Unless the report is brief, also every verdict.
    pub fn to_markdown(&self) -> String {
        let summary = &self.summary;
        let counts = &summary.counts;
        let mut document = Document::default();
        let linked: Vec<_> = summary.modules.iter().filter(|module| module.linked).collect();
        let mut title = Inline::prose(&headings::modules(linked.len()));
        if (1..=MOST_MODULES).contains(&linked.len()) {
            let names = linked.iter().map(|module| Inline::code(&module.name));
            title = names.fold(Inline::default(), Inline::then);
        }
        let verdict = headings::verdict(
            counts.alive,
            counts.removed,
            counts.retained,
            counts.dropped,
            counts.lost,
        );
        document.paragraph(
            title
                .bold()
                .then(Inline::words("—"))
                .then(Inline::prose(&verdict)),
        );

        findings(&mut document, headings::FINDINGS, &self.findings);
        and_more(
            &mut document,
            counts.errors + counts.warnings + counts.notes,
            self.findings.len(),
        );
        if let Some(diff) = &self.effect_of_cuts {
            document.heading(headings::EFFECT_OF_CUTS);
            change::changes(&mut document, diff, summary, summary);
        }
        if !self.largest_removed.is_empty() {
            let removed = self.largest_removed.iter();
            let rows =
                removed.map(|symbol| vec![figure(symbol.encoded_length), Inline::code(&symbol.item.label)]);
            document.heading(headings::LARGEST_REMOVED);
            document.table(&[headings::INPUT_BYTES, headings::SYMBOL], 1, rows.collect());
            and_more(&mut document, counts.removed, self.largest_removed.len());
        }

        let symbols = self.symbols.iter().map(|symbol| (symbol.status, &symbol.name));
        let types = self.types.iter().map(|ty| (ty.status, &ty.name));
        let verdicts = symbols.chain(types);
        let rows = verdicts.map(|(status, name)| vec![Inline::words(status.as_str()), Inline::code(name)]);
        document.table(&[headings::STATUS, headings::NAME], 0, rows.collect());
        finish(document, &summary.caveats, &self.findings, summary)
    }
}

impl Why {
    /// The reason, and each chain as a numbered list.
    pub fn to_markdown(&self, summary: &Summary) -> String {
        let mut document = Document::default();
        document.paragraph(Inline::prose(&self.reason));
        if let Some(retained) = self.retained {
            document.paragraph(Inline::prose(&headings::alone_keeps(&retained.to_string())));
        }
        for (index, path) in self.paths.iter().enumerate().filter(|(_, path)| !path.is_empty()) {
            document.heading(match index {
                _ if path.iter().any(|step| !step.followed) => headings::NEEDING_CHAIN,
                0 => headings::SHORTEST_CHAIN,
                _ => headings::OTHER_CHAIN,
            });
            chain(&mut document, self.roots.get(index), path, summary);
        }
        if self.paths.is_empty() && !self.referrers.is_empty() {
            document.heading(headings::REFERRERS);
            document.list(self.referrers.iter().map(|referrer| {
                let reason = Inline::prose(referrer.reason.as_deref().unwrap_or_default());
                let entry = reference(&referrer.step, summary);
                if referrer.reason.is_some() {
                    entry.then(Inline::words("—")).then(reason)
                } else {
                    entry
                }
            }));
            and_more(&mut document, self.referrer_count, self.referrers.len());
        }
        if !self.cycle.is_empty() {
            document.heading(headings::DEAD_CYCLE);
            document.list(self.cycle.iter().map(|member| Inline::code(&member.label)));
        }
        if !self.mentions.is_empty() {
            document.heading(headings::MENTIONS);
            document.list(self.mentions.iter().map(|step| reference(step, summary)));
        }
        if !self.linking.is_empty() {
            document.heading(headings::LINKING);
            document.list(self.linking.iter().map(|sentence| Inline::prose(sentence)));
        }
        findings(&mut document, headings::FINDINGS, &self.findings);
        finish(document, &self.caveats, &self.findings, summary)
    }
}

pub fn root(root: &Root) -> Inline {
    let label = root.item.as_ref().map_or(&root.name, |item| &item.label);
    Inline::code(label)
        .then(Inline::words(headings::ROOT))
        .then(Inline::prose(&root.reason))
}

pub fn chain(document: &mut Document, start: Option<&Root>, path: &[Step], summary: &Summary) {
    if path.is_empty() {
        return;
    }
    let mut entries = Vec::from_iter(start.map(root));
    for step in path {
        if step.skipped > 0 {
            entries.push(Inline::prose(&headings::and_more(step.skipped)));
        }
        let mut entry = Inline::code(&step.target.label).then(Inline::words("—"));
        entry = entry.then(reference(step, summary));
        if !step.followed {
            entry = entry.then(Inline::words(headings::NOT_FOLLOWED).bold());
        }
        if let Some(note) = &step.note {
            entry = entry.then(Inline::words("—")).then(Inline::prose(note));
        }
        entries.push(entry);
    }
    document.numbered_list(entries);
}
