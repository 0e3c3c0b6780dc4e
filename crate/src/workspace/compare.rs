//! The difference between two analyses.

use foldhash::HashSet;

use super::analysis::Analysis;
use super::describe::{Describer, size};
use super::program::Program;
use super::sizes::in_brackets;
use super::{Change, Diff, Error, Finding, Options, Severity, Workspace, at_most};
use crate::explain::Subject;
use crate::explain::audit::Flaw;
use crate::explain::diff::{self, Comparison, Direction, compare};
use crate::explain::keeping::Amount;
use crate::explain::wording::{counted, listed};

impl Workspace {
    /// What appeared, vanished or changed status from `old` to this workspace, and which references are to blame.
    /// Renumbered anonymous globals and changed Rust hashes are no difference.
    pub fn diff(&mut self, old: &mut Self, limit: usize) -> Result<Diff, Error> {
        Ok(Sides::new((&old.program, &old.analysis), self).diff(limit))
    }

    /// What changed from the `old` options to the present ones, on the same inputs.
    pub fn diff_options(&mut self, old: &Options, limit: usize) -> Result<Diff, Error> {
        if !self.program.suits(old)? {
            let mut old = Self::new(self.inputs().to_vec(), old, Some(&self.program), &mut |_| {})?;
            return self.diff(&mut old, limit);
        }
        let old = Analysis::new(&mut self.program, old)?;
        Ok(Sides::new((&self.program, &old), self).diff(limit))
    }
}

struct Sides<'a> {
    old: Describer<'a>,
    new: Describer<'a>,
    old_flaws: &'a [Flaw],
    new_flaws: &'a [Flaw],
    comparison: Comparison,
}

impl<'a> Sides<'a> {
    fn new((program, analysis): (&'a Program, &'a Analysis), workspace: &'a Workspace) -> Self {
        let (old, new) = (Describer::new(program, analysis), workspace.describer());
        let comparison = compare(old.case, new.case);
        Self {
            old,
            new,
            old_flaws: &analysis.flaws,
            new_flaws: &workspace.analysis.flaws,
            comparison,
        }
    }

    fn diff(&self, limit: usize) -> Diff {
        let changes = &self.comparison.changes;
        let (new_findings, fixed_findings) = self.findings();
        Diff {
            message: self.message(&new_findings, &fixed_findings),
            changes: changes
                .iter()
                .take(at_most(limit))
                .map(|change| self.change(change))
                .collect(),
            total: changes.len(),
            gained: size(self.amount(Direction::Gained)),
            freed: size(self.amount(Direction::Freed)),
            types_gained: self.changes(Direction::Gained, true).count(),
            types_freed: self.changes(Direction::Freed, true).count(),
            new_findings,
            fixed_findings,
        }
    }

    fn changes(&self, direction: Direction, of_types: bool) -> impl Iterator<Item = &diff::Change> {
        let all = self.comparison.changes.iter();
        all.filter(move |change| change.direction == direction && change.pair.is_type() == of_types)
    }

    fn amount(&self, direction: Direction) -> Amount {
        self.changes(direction, false).map(|change| change.amount).sum()
    }

    /// The new side and its subject, unless the subject has vanished.
    fn latest(&self, change: &diff::Change) -> (&Describer<'a>, Subject) {
        (
            if change.pair.after().is_some() {
                &self.new
            } else {
                &self.old
            },
            change.pair.latest(),
        )
    }

    fn change(&self, change: &diff::Change) -> Change {
        let (side, subject) = self.latest(change);
        let survived_in = if change.direction == Direction::Freed {
            &self.old
        } else {
            &self.new
        };
        Change {
            item: side.item(subject),
            old: change.pair.before().map(|subject| self.old.status(subject)),
            new: change.pair.after().map(|subject| self.new.status(subject)),
            blame: change.blame.map(|hop| survived_in.step(hop)),
        }
    }

    /// Those that only the new side has, and those that only the old one has.
    fn findings(&self) -> (Vec<Finding>, Vec<Finding>) {
        // What a finding is about, in the new side's terms. One about a whole input is the same under any file name.
        let new_key = |flaw: &Flaw| (flaw.finding.code, self.new.case.subject_of(flaw).map(Some));
        let old_key = |flaw: &Flaw| {
            let successor = |subject: Subject| self.comparison.successors[subject.index(self.old.case.graph)];
            (flaw.finding.code, self.old.case.subject_of(flaw).map(successor))
        };
        let olds: HashSet<_> = self.old_flaws.iter().map(old_key).collect();
        let news: HashSet<_> = self.new_flaws.iter().map(new_key).collect();
        let added = self
            .new_flaws
            .iter()
            .filter(|flaw| !olds.contains(&new_key(flaw)));
        let fixed = self
            .old_flaws
            .iter()
            .filter(|flaw| !news.contains(&old_key(flaw)));
        (
            added.map(|flaw| self.new.finding(flaw)).collect(),
            fixed.map(|flaw| self.old.finding(flaw)).collect(),
        )
    }

    fn message(&self, new_findings: &[Finding], fixed_findings: &[Finding]) -> String {
        let mut clauses = Vec::new();
        for of_types in [false, true] {
            clauses.extend(
                [Direction::Gained, Direction::Freed, Direction::Neither].map(|it| self.clause(it, of_types)),
            );
        }
        for (findings, one, several) in [
            (new_findings, "appears", "appear"),
            (fixed_findings, "goes away", "go away"),
        ] {
            for severity in [Severity::Error, Severity::Warning] {
                let count = findings
                    .iter()
                    .filter(|finding| finding.severity == severity)
                    .count();
                let verb = if count == 1 { one } else { several };
                clauses.push((count > 0).then(|| format!("{} {verb}", counted(count, severity.as_str()))));
            }
        }
        match listed(&clauses.into_iter().flatten().collect::<Vec<_>>(), "and") {
            none if none.is_empty() => "No symbol or type changes its status.".to_owned(),
            some => some + ".",
        }
    }

    fn clause(&self, direction: Direction, of_types: bool) -> Option<String> {
        let mut changes = self.changes(direction, of_types);
        let (first, count) = (changes.next()?, 1 + changes.count());
        let amount = if of_types {
            String::new()
        } else {
            in_brackets(self.amount(direction))
        };
        if count == 1 {
            let (side, subject) = self.latest(first);
            let (called, status) = (side.case.naming.called(subject), side.status(subject));
            return Some(match first.pair {
                diff::Pair::Both(..) => format!("{called} is now {status}{amount}"),
                diff::Pair::Old(_) => format!("{called} is gone{amount}"),
                diff::Pair::New(_) => format!("{called} is new and {status}{amount}"),
            });
        }
        let (noun, verb) = match (direction, of_types) {
            (Direction::Gained, false) => ("more symbol", "are alive"),
            (Direction::Freed, false) => ("fewer symbol", "are alive"),
            (Direction::Neither, false) => ("removed symbol", "come or go"),
            (Direction::Gained, true) => ("more type", "are retained"),
            (Direction::Freed, true) => ("fewer type", "are retained"),
            (Direction::Neither, true) => ("other type", "change"),
        };
        Some(format!("{} {verb}{amount}", counted(count, noun)))
    }
}
