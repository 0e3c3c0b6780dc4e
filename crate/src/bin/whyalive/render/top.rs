//! `top`.

use whyalive::{GroupBy, Measure, Size, SizeGroup, Summary, Top, TreeRow};

use super::notes::{caveats, notes_and_hints};
use super::phrases::number;
use super::text::{BOLD, FAINT, PLAIN, Text};

/// Deeper rows are indented no further, and say their depth.
const DEEPEST_INDENT: usize = 16;

pub fn top(text: &mut Text, top: &Top, summary: &Summary) {
    text.label(BOLD, "Alive");
    text.line(top.total);
    if let Some(size) = top.unexplained.filter(|size| size.symbols > 0) {
        let share = size.share_of(top.total, top.measure);
        text.label(BOLD, "Unexplained");
        text.line(format!("{size}, or {share}, to which no reference was found"));
    }

    let table = Table::new(top, summary);
    if !top.tree.is_empty() {
        text.heading("What each symbol alone keeps alive");
        table.heading(text, "Own");
        tree(text, &table, &top.tree);
    }
    if let Some(by) = top.by {
        text.heading(by.heading());
        table.heading(text, if by == GroupBy::Generic { "Copies" } else { "Keeps" });
        groups(text, &table, &top.groups, 0);
    }
    text.paragraph();
    text.styled_line(FAINT, &top.note);
    caveats(text, &top.caveats, &[]);
    notes_and_hints(text, summary);
}

/// Where to go from the answer that `top` gives without options.
pub fn other_views(text: &mut Text) {
    text.paragraph();
    text.styled_line(
        FAINT,
        "--under NAME opens a row, --by sums up in other ways, and --measure ranks by another column.",
    );
}

fn tree(text: &mut Text, table: &Table, rows: &[TreeRow]) {
    for (row, branches) in rows.iter().zip(branches(rows)) {
        let is_rest = row.run.is_empty();
        let own = (!is_rest).then(|| row.own.get(table.measure));
        table.figures(text, row.retained, own);
        text.styled(FAINT, branches);
        text.styled_line(if is_rest { FAINT } else { PLAIN }, &row.label);
    }
}

/// For each row, the lines that join it to its parent.
fn branches(rows: &[TreeRow]) -> Vec<String> {
    // Going upwards, for each depth: whether a sibling comes further down.
    let mut continues: Vec<bool> = Vec::new();
    let mut all = Vec::new();
    for row in rows.iter().rev() {
        continues.resize(row.depth + 1, false);
        let mut branches = String::new();
        for &has_line in continues[..row.depth].iter().skip(1).take(DEEPEST_INDENT) {
            branches += if has_line { "│ " } else { "  " };
        }
        if row.depth > DEEPEST_INDENT + 1 {
            branches += &format!("[{}] ", row.depth);
        } else if row.depth > 0 {
            branches += if continues[row.depth] { "├ " } else { "└ " };
        }
        continues[row.depth] = true;
        all.push(branches);
    }
    all.reverse();
    all
}

fn groups(text: &mut Text, table: &Table, listed: &[SizeGroup], depth: usize) {
    for group in listed {
        let last = match table.by {
            Some(GroupBy::Generic) => group.copies.map(|copies| copies as u64),
            _ => Some(group.retained.get(table.measure)),
        };
        table.figures(text, group.own, last);
        text.line(format!("{}{}", "  ".repeat(depth), group.name));
        groups(text, table, &group.groups, depth + 1);
    }
}

/// The measure that ranks, its share, one more figure in it, and then the other measures.
struct Table {
    measure: Measure,
    others: Vec<Measure>,
    total: Size,
    by: Option<GroupBy>,
}

impl Table {
    fn new(top: &Top, summary: &Summary) -> Self {
        Self {
            measure: top.measure,
            others: summary.capabilities.measures_beside(top.measure),
            total: top.total,
            by: top.by,
        }
    }

    fn heading(&self, text: &mut Text, extra: &str) {
        let others = self.others.iter().map(|other| other.heading().to_owned());
        text.styled_line(
            FAINT,
            self.columns(self.measure.heading(), "Share", extra, others),
        );
    }

    /// Starts a row.
    fn figures(&self, text: &mut Text, size: Size, extra: Option<u64>) {
        let amount = number(size.get(self.measure));
        let share = size.share_of(self.total, self.measure);
        let extra = extra.map(number).unwrap_or_default();
        let others = self.others.iter().map(|&other| number(size.get(other)));
        text.plain(self.columns(&amount, &share, &extra, others));
        text.plain("  ");
    }

    fn columns(
        &self,
        amount: &str,
        share: &str,
        extra: &str,
        others: impl Iterator<Item = String>,
    ) -> String {
        let width = self.width(self.measure);
        let extra_width = number(self.total.get(self.measure)).len().max("Copies".len());
        let mut line = format!("  {amount:>width$}  {share:>6}  {extra:>extra_width$}");
        for (cell, &measure) in others.zip(&self.others) {
            line += &format!("  {cell:>0$}", self.width(measure));
        }
        line
    }

    fn width(&self, measure: Measure) -> usize {
        number(self.total.get(measure)).len().max(measure.heading().len())
    }
}
