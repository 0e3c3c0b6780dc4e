//! `diff` and `check`.

use super::{and_more, figure, findings, finish, reference, verdict};
use crate::api::{Budget, Change, Check, Diff, Measure, Size, Status, Summary};
use crate::wording::headings;
use crate::wording::markdown::{Document, Inline};

impl Diff {
    /// The totals, the budget, and tables of what changed.
    pub fn to_markdown(&self, old: &Summary, new: &Summary) -> String {
        let mut document = Document::default();
        document.paragraph(Inline::prose(&self.headline).bold());
        if let Some(outcome) = &self.budget {
            budget(&mut document, outcome, new);
        }
        totals(&mut document, self, old, new);
        changes(&mut document, self, old, new);
        let shown = [self.new_findings.as_slice(), &self.fixed_findings].concat();
        finish(document, &self.caveats, &shown, new)
    }
}

impl Check {
    /// The outcome, and each cause of a failure.
    pub fn to_markdown(&self, summary: &Summary) -> String {
        let mut document = Document::default();
        let outcome = if self.passed {
            headings::CHECK_PASSED
        } else {
            headings::CHECK_FAILED
        };
        document.paragraph(Inline::words(outcome).bold());
        if let Some(outcome) = &self.budget {
            budget(&mut document, outcome, summary);
        }
        for failure in &self.failures {
            document.paragraph(Inline::prose(&failure.message).bold());
            for why in &failure.offenders {
                document.paragraph(Inline::prose(&why.reason));
                if let Some(path) = why.paths.first() {
                    verdict::chain(&mut document, why.roots.first(), path, summary);
                }
            }
            and_more(&mut document, failure.count, failure.offenders.len());
        }
        for note in &self.notes {
            document.paragraph(Inline::prose(note));
        }
        findings(&mut document, headings::FINDINGS, &self.findings);
        finish(document, &self.caveats, &self.findings, summary)
    }
}

fn budget(document: &mut Document, budget: &Budget, summary: &Summary) {
    let outcome = if budget.passed {
        headings::WITHIN_BUDGET
    } else {
        headings::OVER_BUDGET
    };
    document.paragraph(Inline::words(outcome).bold().then(Inline::prose(&budget.message)));
    document.list(budget.blame.iter().map(|culprit| {
        let entry = Inline::code(&culprit.item.label).then(Inline::prose(&culprit.text));
        match &culprit.step {
            Some(step) => entry
                .then(Inline::words(headings::KEPT_BY))
                .then(reference(step, summary)),
            None => entry,
        }
    }));
}

fn totals(document: &mut Document, diff: &Diff, old: &Summary, new: &Summary) {
    let mut measures = new.capabilities.measures_beside(diff.measure);
    measures.retain(|measure| old.capabilities.measures.contains(measure));
    measures.insert(0, diff.measure);
    let total = diff.total_size;
    let row = |measure: Measure| {
        let mut cells = change_in_size(total.old, total.new, measure);
        cells.push(Inline::words(measure.heading()));
        cells
    };
    let columns = [headings::CHANGE, headings::OLD, headings::NEW, headings::TOTAL];
    document.table(&columns, 3, measures.into_iter().map(row).collect());
}

fn change_in_size(old: Size, new: Size, measure: Measure) -> Vec<Inline> {
    let change = Inline::prose(&measure.change(old, new));
    vec![change, figure(old.get(measure)), figure(new.get(measure))]
}

/// All but the totals, which is also what `report` says of its cuts.
pub fn changes(document: &mut Document, diff: &Diff, old: &Summary, new: &Summary) {
    document.paragraph(Inline::prose(&diff.message));
    if !diff.resized.is_empty() {
        let others = diff.other_changed_measures(&new.capabilities);
        let mut columns = vec![diff.measure.heading(), headings::OLD, headings::NEW];
        columns.extend(others.iter().map(|other| other.heading()));
        columns.push(headings::SYMBOL);
        let mut rows = Vec::new();
        for row in &diff.resized {
            let mut cells = change_in_size(row.old, row.new, diff.measure);
            cells.extend(
                others
                    .iter()
                    .map(|other| Inline::prose(&other.change(row.old, row.new))),
            );
            cells.push(Inline::code(&row.item.label));
            rows.push(cells);
        }
        document.heading(headings::RESIZED);
        document.table(&columns, columns.len() - 1, rows);
        and_more(document, diff.resized_count, diff.resized.len());
    }
    if !diff.changes.is_empty() {
        let columns = [
            headings::SIZE,
            headings::NAME,
            headings::STATUS,
            headings::REFERENCE,
        ];
        let rows = diff
            .changes
            .iter()
            .map(|change| change_in_status(change, diff.measure, old, new));
        document.heading(headings::CHANGED_STATUS);
        document.table(&columns, 1, rows.collect());
        and_more(document, diff.total, diff.changes.len());
    }
    findings(document, headings::NEW_FINDINGS, &diff.new_findings);
    findings(document, headings::FIXED_FINDINGS, &diff.fixed_findings);
}

fn change_in_status(change: &Change, measure: Measure, old: &Summary, new: &Summary) -> Vec<Inline> {
    let was_kept = matches!(change.old, Some(Status::Alive | Status::Retained));
    let (sign, survived_in) = if was_kept { ('-', old) } else { ('+', new) };
    let size = change
        .size_in_words(measure)
        .map(|size| Inline::prose(&format!("{sign}{size}")));
    let status = |status: Option<Status>| Inline::words(status.map_or(headings::ABSENT, Status::as_str));
    let blame = change.blame.as_ref().map(|step| reference(step, survived_in));
    vec![
        size.unwrap_or_default(),
        Inline::code(&change.item.label),
        status(change.old)
            .then(Inline::words("→"))
            .then(status(change.new)),
        blame.unwrap_or_default(),
    ]
}
