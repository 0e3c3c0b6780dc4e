//! The difference between two analyses, in one sentence.

use super::grammar::{counted, listed};
use super::sizes::{amount, bytes, in_brackets, subject};
use super::status;
use crate::diagnostic::Severity;
use crate::liveness::{Finding, Measure};
use crate::query::diff::{Comparison, Direction, Pair};

/// The change in the total: in the comparison's measure, then in the other sizes that change.
pub fn totals(comparison: &Comparison) -> String {
    let (old, new) = comparison.totals();
    let sentence = |measure| total(old.get(measure), new.get(measure), measure);
    let mut sentences = vec![sentence(comparison.measure)];
    let others: &[Measure] = match comparison.measure {
        Measure::File | Measure::Ram => &[Measure::File, Measure::Ram],
        _ => &[Measure::Instructions, Measure::Bytes],
    };
    for &other in others {
        if other != comparison.measure && old.get(other) != new.get(other) {
            sentences.push(sentence(other));
        }
    }
    sentences.join(" ")
}

fn total(old: u64, new: u64, measure: Measure) -> String {
    let subject = subject(measure);
    if old == new {
        return format!("{subject} stays at {}.", amount(new, measure));
    }
    let verb = if new > old { "grows" } else { "shrinks" };
    let difference = old.abs_diff(new);
    let mut change = amount(difference, measure);
    if old > 0 {
        change += &format!(" ({})", super::sizes::share(difference, old));
    }
    // The change has said what the bytes are of.
    let result = if measure.counts_bytes() {
        bytes(new)
    } else {
        amount(new, measure)
    };
    format!("{subject} {verb} by {change}, to {result}.")
}

/// `all` is with the `followers`, which changed along with the symbol.
pub fn size_of_change(own: u64, all: u64, followers: u64, measure: Measure) -> Option<String> {
    if all == 0 {
        return None;
    }
    if all == own {
        return Some(amount(own, measure));
    }
    Some(format!(
        "{} with {}",
        amount(all, measure),
        counted(followers, "more symbol")
    ))
}

pub fn comparison(comparison: &Comparison) -> String {
    let mut clauses = Vec::new();
    for of_types in [false, true] {
        for direction in [Direction::Gained, Direction::Freed, Direction::Neither] {
            if let Some(clause) = changes(comparison, direction, of_types) {
                clauses.push(clause);
            }
        }
    }
    match comparison.resized.as_slice() {
        [] => {}
        [only] => clauses.push(format!(
            "{} changes its size",
            comparison.new.names.display_name(only.symbol)
        )),
        all => clauses.push(format!("{} change their size", counted(all.len(), "symbol"))),
    }
    clauses.extend(findings(&comparison.new_findings, "appears", "appear"));
    clauses.extend(findings(&comparison.fixed_findings, "goes away", "go away"));
    if clauses.is_empty() {
        return "No symbol or type changes its status.".to_owned();
    }
    listed(&clauses, "and") + "."
}

fn changes(comparison: &Comparison, direction: Direction, of_types: bool) -> Option<String> {
    let first = comparison.changes_of(direction, of_types).next()?;
    let count = comparison.changes_of(direction, of_types).count();
    let size = if of_types {
        String::new()
    } else {
        in_brackets(comparison.size(direction))
    };
    if count == 1 {
        let (analysis, item) = comparison.latest(first);
        let name = analysis.names.display_name(item);
        let status = status(analysis.liveness.status(item));
        return Some(match first.pair {
            Pair::Both { .. } => format!("{name} is now {status}{size}"),
            Pair::Old(_) => format!("{name} is gone{size}"),
            Pair::New(_) => format!("{name} is new and {status}{size}"),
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
    Some(format!("{} {verb}{size}", counted(count, noun)))
}

fn findings(findings: &[&Finding], singular_verb: &str, plural_verb: &str) -> Vec<String> {
    let mut clauses = Vec::new();
    for (severity, noun) in [(Severity::Error, "error"), (Severity::Warning, "warning")] {
        match findings
            .iter()
            .filter(|finding| finding.code().severity() == severity)
            .count()
        {
            0 => {}
            1 => clauses.push(format!("1 {noun} {singular_verb}")),
            count => clauses.push(format!("{} {plural_verb}", counted(count, noun))),
        }
    }
    clauses
}
