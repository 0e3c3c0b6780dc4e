//! The difference between two analyses, in one sentence.

use super::grammar::{counted, listed};
use super::sizes::in_brackets;
use super::status;
use crate::diagnostic::Severity;
use crate::liveness::Finding;
use crate::query::diff::{Comparison, Direction, Pair};

pub fn comparison(comparison: &Comparison) -> String {
    let mut clauses = Vec::new();
    for of_types in [false, true] {
        for direction in [Direction::Gained, Direction::Freed, Direction::Neither] {
            if let Some(clause) = changes(comparison, direction, of_types) {
                clauses.push(clause);
            }
        }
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
