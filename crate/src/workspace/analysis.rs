//! One collection of a program, with its findings.

use std::sync::OnceLock;

use super::program::Program;
use super::prune::Pruning;
use super::settings::rule_choice;
use super::{Cut, Error, ErrorKind, Options, Pass};
use crate::diagnostic::FindingCode;
use crate::explain::audit::Finding;
use crate::explain::audit::{Flaw, audit};
use crate::explain::names::printable;
use crate::explain::{Case, Derived, Subject};
use crate::llvm::collect::{self, Outcome, Settings};
use crate::llvm::ir::SymbolId;

pub struct Analysis {
    pub llvm: u8,
    pub settings: Settings,
    pub outcome: Outcome,
    /// Errors first, then by position.
    pub flaws: Vec<Flaw>,
    pub pruning: OnceLock<Result<Pruning, Error>>,
    derived: Derived,
}

impl Analysis {
    pub fn new(program: &mut Program, options: &Options) -> Result<Self, Error> {
        let choice = rule_choice(options)?;
        let mut flaws: Vec<Flaw> = program.graph.findings.iter().cloned().map(Flaw::from).collect();
        let settings = Settings {
            rules: choice.resolve(program.graph.pointers),
            pass: match options.pass {
                Pass::GlobalDce => collect::Pass::GlobalDce,
                Pass::GlobalOpt => collect::Pass::GlobalOpt,
            },
            keep: (!options.keep.is_empty()).then(|| kept(program, &options.keep, &mut flaws)),
            cuts: options
                .cuts
                .iter()
                .map(|cut| resolve(program, cut))
                .collect::<Result<_, _>>()?,
        };
        let outcome = collect::collect(&program.graph, &settings).map_err(|error| program.failure(&error))?;
        let body_findings = program.graph.body_findings(|function| outcome.is_alive(function));
        flaws.extend(body_findings.into_iter().map(Flaw::from));
        let derived = Derived::default();
        let case = Case::new(program.naming(), &outcome, &derived);
        flaws.extend(
            settings
                .cuts
                .iter()
                .filter_map(|&(from, to)| idle_cut(case, from, to)),
        );
        flaws.extend(audit(case));
        flaws.sort_by_key(|flaw| (flaw.finding.code.severity(), flaw.finding.at));
        Ok(Self {
            llvm: choice.version(program.graph.pointers),
            settings,
            outcome,
            flaws,
            pruning: OnceLock::new(),
            derived,
        })
    }

    pub fn case<'a>(&'a self, program: &'a Program) -> Case<'a> {
        Case::new(program.naming(), &self.outcome, &self.derived)
    }
}

/// The empty GLOB is the way to keep nothing.
fn kept(program: &Program, globs: &[String], flaws: &mut Vec<Flaw>) -> Vec<SymbolId> {
    let mut kept = Vec::new();
    for glob in globs.iter().filter(|glob| !glob.is_empty()) {
        let before = kept.len();
        kept.extend(
            program
                .naming()
                .matching(glob)
                .into_iter()
                .filter_map(Subject::symbol),
        );
        if kept.len() == before {
            let glob = printable(glob, usize::MAX);
            let message = format!("--keep {glob} matches no symbol, so it keeps nothing");
            let help = program
                .did_you_mean(&glob)
                .unwrap_or_else(|| "Name the program's entry points.".to_owned());
            flaws.push(unmatched(glob, message, help));
        }
    }
    kept
}

fn resolve(program: &Program, cut: &Cut) -> Result<(SymbolId, SymbolId), Error> {
    let symbol = |name: &str| {
        let subject = program.find(name).map_err(|error| Error {
            message: format!("in a cut, {}", error.message),
            ..error
        })?;
        subject.symbol().ok_or_else(|| {
            let ty = program.naming().called(subject);
            Error::new(
                ErrorKind::Option,
                format!("{ty} is a type, and only references between symbols can be cut"),
            )
        })
    };
    Ok((symbol(&cut.from)?, symbol(&cut.to)?))
}

/// A cut that masks nothing. The body of a removed holder may be unread, and makes no difference.
fn idle_cut(case: Case, from: SymbolId, to: SymbolId) -> Option<Flaw> {
    if !case.outcome.is_alive(from)
        || case
            .outcome
            .edges
            .out_of(case.graph, from)
            .any(|(edge, _)| edge.to == to)
    {
        return None;
    }
    let message = format!(
        "{} does not refer to {}, so the cut does nothing",
        case.naming.called(from),
        case.naming.called(to)
    );
    let help = "A cut masks direct references only. `whyalive cuts` proposes ones that work.";
    Some(unmatched(case.graph.symbol_name(to), message, help.to_owned()))
}

fn unmatched(subject: String, message: String, help: String) -> Flaw {
    Finding {
        code: FindingCode::UnmatchedOption,
        subject,
        message,
        help: Some(help),
        at: None,
    }
    .into()
}
