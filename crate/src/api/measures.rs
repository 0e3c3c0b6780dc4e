//! Choosing a measure, and reading a public size in one.

use super::context::Context;
use super::{Capabilities, Change, Diff, Error, GroupBy, Measure, Size};
use crate::diagnostic::QuestionProblem;
use crate::{liveness, wording};

impl Context {
    /// The measure that was asked for, or else the program's first.
    pub fn measure(&self, asked: Option<Measure>) -> Result<liveness::Measure, Error> {
        let available = self.analysis().program().capabilities().measures;
        match asked.map(liveness::Measure::from) {
            None => Ok(self.analysis().default_measure()),
            Some(measure) if available.contains(&measure) => Ok(measure),
            Some(measure) => Err(Error::from(QuestionProblem::NoSuchMeasure {
                measure: wording::sizes::measure_name(measure),
                available: available
                    .iter()
                    .copied()
                    .map(wording::sizes::measure_name)
                    .collect(),
            })),
        }
    }
}

impl Size {
    /// One of its parts. 0 if the inputs do not have that measure.
    pub fn get(self, measure: Measure) -> u64 {
        match measure {
            Measure::File => self.file_bytes.unwrap_or(0),
            Measure::Ram => self.ram_bytes.unwrap_or(0),
            Measure::Instructions => self.instructions,
            Measure::Bytes => self.bytes,
            Measure::Symbols => self.symbols,
        }
    }

    /// For people: `12.5%`, or `-` if the total is nothing.
    pub fn share_of(self, total: Self, measure: Measure) -> String {
        wording::sizes::share(self.get(measure), total.get(measure))
    }
}

impl Measure {
    /// For the top of a column: `File bytes`.
    pub fn heading(self) -> &'static str {
        wording::headings::measure(self.into())
    }

    /// For people: `21.0 kB`, `120 instructions`.
    pub fn amount(self, amount: u64) -> String {
        wording::sizes::amount(amount, self.into())
    }

    /// For a column of changes: `+2,048`, `-16`, `0`.
    pub fn change(self, old: Size, new: Size) -> String {
        wording::sizes::signed(old.get(self), new.get(self))
    }
}

impl Change {
    /// For people: `48 bytes`, or `21.0 kB with 12 more symbols`. `None` if it is nothing in that measure.
    pub fn size_in_words(&self, measure: Measure) -> Option<String> {
        let followers = self.with_followers.symbols.saturating_sub(1);
        let (own, all) = (self.own.get(measure), self.with_followers.get(measure));
        wording::diff::size_of_change(own, all, followers, measure.into())
    }
}

impl Diff {
    /// The measures that a table of what is [resized](Self::resized) needs, beside the one that ranks it.
    pub fn other_changed_measures(&self, capabilities: &Capabilities) -> Vec<Measure> {
        let mut others = capabilities.measures_beside(self.measure);
        others.retain(|&other| {
            self.resized
                .iter()
                .any(|row| row.old.get(other) != row.new.get(other))
        });
        others
    }
}

impl GroupBy {
    /// For the top of a table: `By source file`.
    pub fn heading(self) -> &'static str {
        wording::headings::groups(self.into())
    }
}

impl Capabilities {
    /// The other measures that a table ranked by one has room for.
    pub fn measures_beside(&self, ranking: Measure) -> Vec<Measure> {
        // Data is part of the file or of RAM.
        let has_real_bytes = self.measures.contains(&Measure::File);
        let is_telling =
            |&measure: &Measure| measure != ranking && !(has_real_bytes && measure == Measure::Bytes);
        self.measures.iter().copied().filter(is_telling).collect()
    }
}
