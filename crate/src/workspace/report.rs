//! The verdict on the whole program, and `check`.

use std::cmp::Reverse;

use super::{
    Check, CheckFailure, Counts, Error, Finding, Language, Options, Page, Pass, RemovedSymbol, Report, Stage,
    Status, Suggestion, Summary, SymbolVerdict, TypeVerdict, Workspace,
};
use crate::diagnostic::{FindingCode, Severity};
use crate::explain::audit::Flaw;
use crate::explain::names::printable;
use crate::explain::wording::counted;
use crate::explain::{Subject, least};
use crate::llvm::ir::{Linkage, Linked, SymbolKind};

const JSON_VERSION: u32 = 1;
const LARGEST_REMOVED: usize = 10;
const OFFENDERS: usize = 3;
const OFFENDER_STEPS: usize = 40;

impl Workspace {
    /// The verdict in numbers, and what was loaded.
    pub fn summary(&self) -> Summary {
        let (program, counts) = (&self.program, self.counts());
        let is_value_tree = program.graph.is_value_tree();
        let lower_bound =
            "Only GlobalOpt's deletion is modelled. The real pass also rewrites code, and may remove more.";
        Summary {
            version: JSON_VERSION,
            llvm: self.analysis.llvm.into(),
            llvm_inferred: self.options.llvm.is_none(),
            language: if is_value_tree {
                Language::ValueTree
            } else {
                Language::Llvm
            },
            pass: self.options.pass,
            complete: self
                .analysis
                .flaws
                .iter()
                .all(|flaw| flaw.finding.code != FindingCode::IncompleteModule),
            counts,
            modules: program.modules.clone(),
            stages: (1..).map_while(|number| self.stage(number)).collect(),
            stage: program.stages.shown,
            suggestions: self
                .run_line_options()
                .into_iter()
                .chain(self.whole_program_view(counts.roots))
                .collect(),
            notes: (self.options.pass == Pass::GlobalOpt && !is_value_tree)
                .then(|| lower_bound.to_owned())
                .into_iter()
                .collect(),
        }
    }

    /// The summary, the findings and the largest removed symbols. No dead function body is decoded for it.
    pub fn brief_report(&self) -> Report {
        let describer = self.describer();
        let removed = self
            .program
            .graph
            .symbols
            .entries()
            .filter(|&(id, _)| !self.analysis.outcome.is_alive(id));
        let lengths =
            removed.filter(|&(id, symbol)| !symbol.is_declaration() && !describer.case.is_unwanted(id));
        let lengths = lengths.map(|(id, symbol)| (Reverse(symbol.encoded_length()), id));
        let describe = |(Reverse(encoded_length), id)| RemovedSymbol {
            item: describer.item(id),
            encoded_length,
        };
        Report {
            summary: self.summary(),
            symbols: Vec::new(),
            types: Vec::new(),
            findings: self.findings(0, 0).rows,
            largest_removed: least(lengths.collect(), LARGEST_REMOVED)
                .into_iter()
                .map(describe)
                .collect(),
        }
    }

    /// The [brief report](Self::brief_report), with the status of every symbol and type.
    pub fn report(&self) -> Report {
        let (mut report, describer, graph) = (self.brief_report(), self.describer(), &self.program.graph);
        for &subject in self.program.in_order() {
            let (name, status, module) = (
                subject.name(graph),
                describer.status(subject),
                self.program.module_of(subject),
            );
            if subject.symbol().is_some() {
                report.symbols.push(SymbolVerdict {
                    name,
                    kind: describer.kind(subject),
                    status,
                    module,
                });
            } else {
                let merged_into = describer.merged_into(subject).map(|into| into.name(graph));
                report.types.push(TypeVerdict {
                    name,
                    status,
                    module,
                    merged_into,
                });
            }
        }
        report
    }

    /// The findings, errors first.
    pub fn findings(&self, offset: usize, limit: usize) -> Page<Finding> {
        let describer = self.describer();
        Page::of(self.analysis.flaws.iter(), offset, limit, |flaw| {
            describer.finding(flaw)
        })
    }

    /// A guard for CI. It fails on an error finding, an incomplete module or an option that matches nothing; if a
    /// `dead` GLOB matches something that survives; and if an `alive` one matches nothing, or something that does not.
    pub fn check(&mut self, dead: &[String], alive: &[String]) -> Result<Check, Error> {
        let (mut failures, mut notes) = (Vec::new(), Vec::new());
        for (glob, must_survive) in dead
            .iter()
            .map(|glob| (glob, false))
            .chain(alive.iter().map(|glob| (glob, true)))
        {
            let (shown, matches) = (printable(glob, usize::MAX), self.program.naming().matching(glob));
            if !matches.is_empty() {
                failures.extend(self.expect(&shown, matches, must_survive)?);
                continue;
            }
            let hint = self
                .program
                .did_you_mean(glob)
                .map(|hint| format!(" {hint}"))
                .unwrap_or_default();
            if must_survive {
                let message = format!("{shown} should be alive, but nothing matches it.{hint}");
                failures.push(CheckFailure {
                    glob: shown,
                    message,
                    count: 0,
                    offenders: Vec::new(),
                });
            } else {
                notes.push(format!("{shown} counts as dead, since nothing matches it.{hint}"));
            }
        }
        let fails = |flaw: &&Flaw| {
            let code = flaw.finding.code;
            code.severity() == Severity::Error
                || matches!(code, FindingCode::IncompleteModule | FindingCode::UnmatchedOption)
        };
        let describer = self.describer();
        let findings: Vec<_> = self
            .analysis
            .flaws
            .iter()
            .filter(fails)
            .map(|flaw| describer.finding(flaw))
            .collect();
        Ok(Check {
            passed: failures.is_empty() && findings.is_empty(),
            findings,
            failures,
            notes,
        })
    }

    fn expect(
        &mut self,
        glob: &str,
        matches: Vec<Subject>,
        must_survive: bool,
    ) -> Result<Option<CheckFailure>, Error> {
        let case = self.case();
        let offenders = matches
            .iter()
            .filter(|&&it| case.survives(it) != must_survive && !case.is_superseded(it));
        // Those nearest a root come first, since they lead to the others.
        let offenders: Vec<_> = offenders
            .map(|&it| (it.symbol().and_then(|symbol| case.moment(symbol)), it))
            .collect();
        let count = offenders.len();
        if count == 0 {
            return Ok(None);
        }
        let (expected, found) = if must_survive {
            ("alive", "removed")
        } else {
            ("dead", "alive")
        };
        let noun = if matches[0].symbol().is_some() {
            "matching symbol"
        } else {
            "matching type"
        };
        let verb = if count == 1 { "is" } else { "are" };
        let message = format!(
            "{glob} should be {expected}, but {} {verb} {found}.",
            counted(count, noun)
        );
        self.program.read_all_bodies()?;
        let offenders = least(offenders, OFFENDERS)
            .into_iter()
            .map(|(_, it)| self.explain(it, OFFENDER_STEPS))
            .collect();
        Ok(Some(CheckFailure {
            glob: glob.to_owned(),
            message,
            count,
            offenders,
        }))
    }

    pub(super) fn stage(&self, number: u32) -> Option<Stage> {
        let stage = self.program.stages.all.get((number as usize).checked_sub(1)?)?;
        Some(Stage {
            number,
            pass: printable(&crate::wording::diagnostics::stage_label(&stage.kind), usize::MAX),
        })
    }

    fn counts(&self) -> Counts {
        let (describer, graph, mut counts) = (self.describer(), &self.program.graph, Counts::default());
        for subject in Subject::all(graph) {
            *match describer.status(subject) {
                Status::Alive => &mut counts.alive,
                Status::Removed => &mut counts.removed,
                Status::Retained => &mut counts.retained,
                Status::Dropped => &mut counts.dropped,
                Status::Lost => &mut counts.lost,
                Status::Merged => &mut counts.merged,
            } += 1;
        }
        for (id, symbol) in graph.symbols.entries() {
            let is_function = symbol.kind == SymbolKind::Function && !symbol.is_declaration();
            counts.roots += usize::from(describer.case.is_root(id));
            counts.functions += usize::from(is_function);
            counts.functions_alive += usize::from(is_function && self.analysis.outcome.is_alive(id));
            counts.bodies_read += usize::from(symbol.code().is_some());
        }
        for flaw in &self.analysis.flaws {
            *match flaw.finding.code.severity() {
                Severity::Error => &mut counts.errors,
                Severity::Warning => &mut counts.warnings,
                Severity::Note => &mut counts.notes,
            } += 1;
        }
        counts.types_before_linking = graph.types.structs.len();
        counts.types_after_linking = graph
            .linked
            .as_ref()
            .map_or(counts.types_before_linking, Linked::types_after_linking);
        counts
    }

    fn run_line_options(&self) -> Option<Suggestion> {
        let run = self.program.run_options.as_ref()?;
        let mut options = Options {
            keep: run.keep.clone(),
            ..self.options.clone()
        };
        options.pass = if run.global_opt {
            Pass::GlobalOpt
        } else {
            Pass::GlobalDce
        };
        let mut flags = Vec::new();
        for glob in &run.keep {
            flags.push(format!("--keep {}", shlex::try_quote(glob).ok()?));
        }
        if run.global_opt {
            flags.push("--pass globalopt".to_owned());
        }
        for rule in &run.without {
            let name = rule.name().to_owned();
            flags.push(format!("--without {name}"));
            options.with.retain(|other| *other != name);
            if !options.without.contains(&name) {
                options.without.push(name);
            }
        }
        let flags = printable(&flags.join(" "), usize::MAX);
        (options != self.options && !flags.is_empty()).then(|| Suggestion {
            message: "This test's RUN line runs it with other options.".to_owned(),
            action: "Use its options".to_owned(),
            flags,
            options,
        })
    }

    /// Where most definitions are roots, the verdict says little about a program.
    fn whole_program_view(&self, roots: usize) -> Option<Suggestion> {
        let (graph, case) = (&self.program.graph, self.case());
        if !self.options.keep.is_empty() || graph.is_value_tree() {
            return None;
        }
        graph.special_symbol("main").filter(|&main| case.is_root(main))?;
        let lists = graph
            .symbols
            .iter()
            .filter(|symbol| symbol.linkage == Linkage::Appending)
            .count();
        let definitions = graph
            .symbols
            .iter()
            .filter(|symbol| !symbol.is_declaration())
            .count();
        let others = roots.saturating_sub(1 + lists);
        (others > 0 && 2 * (others + 1) > definitions - lists.min(definitions)).then(|| Suggestion {
            message: "Most definitions are roots, since other modules might use them. A whole program has only main."
                .to_owned(),
            action: "Start from main".to_owned(),
            flags: "--keep main".to_owned(),
            options: Options { keep: vec!["main".to_owned()], ..self.options.clone() },
        })
    }
}
