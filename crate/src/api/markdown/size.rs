//! `top` and `cuts`.

use super::{figure, finish, reference};
use crate::api::{Cuts, GroupBy, Measure, Size, SizeGroup, Summary, Top};
use crate::wording::headings;
use crate::wording::markdown::{Document, Inline};

impl Top {
    /// The tree and the groups, or without either the symbols, as tables.
    pub fn to_markdown(&self, summary: &Summary) -> String {
        let table = Table {
            top: self,
            others: summary.capabilities.measures_beside(self.measure),
        };
        let mut document = Document::default();
        document.paragraph(
            Inline::words(headings::ALIVE)
                .bold()
                .then(Inline::prose(&self.total.to_string())),
        );

        let mut rows = Vec::new();
        for row in &self.tree {
            let label = if row.run.is_empty() {
                Inline::prose
            } else {
                Inline::code
            };
            rows.push(table.row(row.retained, None, label(&row.label).indented(row.depth)));
        }
        if self.tree.is_empty() && self.by.is_none() {
            let symbols = self.symbols.iter();
            rows.extend(symbols.map(|row| table.row(row.retained, None, Inline::code(&row.item.label))));
        }
        if !rows.is_empty() {
            document.heading(headings::RETAINED);
            table.write(&mut document, None, headings::SYMBOL, rows);
        }

        if let Some(by) = self.by {
            let mut rows = Vec::new();
            table.add_groups(&mut rows, &self.groups, 0);
            document.heading(by.heading());
            let copies = (by == GroupBy::Generic).then_some(headings::COPIES);
            table.write(&mut document, copies, headings::GROUP, rows);
        }
        document.paragraph(Inline::prose(&self.note));
        finish(document, &self.caveats, &[], summary)
    }
}

struct Table<'a> {
    top: &'a Top,
    others: Vec<Measure>,
}

impl Table<'_> {
    fn add_groups(&self, rows: &mut Vec<Vec<Inline>>, groups: &[SizeGroup], depth: usize) {
        for group in groups {
            let copies = group
                .copies
                .map(|copies| figure(copies as u64))
                .unwrap_or_default();
            let copies = (self.top.by == Some(GroupBy::Generic)).then_some(copies);
            rows.push(self.row(group.own, copies, Inline::code(&group.name).indented(depth)));
            self.add_groups(rows, &group.groups, depth + 1);
        }
    }

    fn row(&self, size: Size, extra: Option<Inline>, name: Inline) -> Vec<Inline> {
        let share = size.share_of(self.top.total, self.top.measure);
        let mut cells = vec![figure(size.get(self.top.measure)), Inline::prose(&share)];
        cells.extend(self.others.iter().map(|&other| figure(size.get(other))));
        cells.extend(extra);
        cells.push(name);
        cells
    }

    fn write(
        &self,
        document: &mut Document,
        extra: Option<&'static str>,
        name: &'static str,
        rows: Vec<Vec<Inline>>,
    ) {
        let mut columns = vec![self.top.measure.heading(), headings::SHARE];
        columns.extend(self.others.iter().map(|other| other.heading()));
        columns.extend(extra);
        columns.push(name);
        document.table(&columns, columns.len() - 1, rows);
    }
}

impl Cuts {
    /// The exits and the cuts, each as a sentence and a table.
    pub fn to_markdown(&self, summary: &Summary) -> String {
        let mut document = Document::default();
        if self.shows_exits {
            super::exits::exits(&mut document, self, summary);
        }
        if self.shows_cuts {
            self.add_cuts(&mut document, summary);
        }
        finish(document, &self.caveats, &[], summary)
    }

    fn add_cuts(&self, document: &mut Document, summary: &Summary) {
        document.paragraph(Inline::prose(&self.message));
        let mut rows = Vec::new();
        for cut in &self.cuts {
            let has_effect = cut.frees.symbols > 0;
            let frees = has_effect.then(|| Inline::prose(&cut.frees.to_string()));
            rows.push(vec![
                Inline::code(&cut.step.from_label),
                Inline::code(&cut.step.target.label),
                reference(&cut.step, summary),
                frees.unwrap_or_default(),
            ]);
        }
        let columns = [headings::FROM, headings::TO, headings::REFERENCE, headings::FREES];
        document.table(&columns, 0, rows);

        if !self.blocked_by.is_empty() {
            document.heading(headings::BLOCKING_ROOTS);
            document.list(self.blocked_by.iter().map(super::verdict::root));
        }
    }
}
