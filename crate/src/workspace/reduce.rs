//! Reproducers, each checked by analysing it.

use foldhash::HashMap;

use super::{Cut, Error, ErrorKind, Finding, Input, Options, Reduced, Severity, Workspace};
use crate::diagnostic::FindingCode;
use crate::explain::audit::Flaw;
use crate::explain::names::printable;
use crate::explain::{Case, Subject};
use crate::llvm::edges::Hop;
use crate::llvm::ir::SymbolId;
use crate::llvm::reduce::{self, Evidence, Reproducer, Request, Roots};

impl Workspace {
    /// A small input that gives a NAME, or the first finding with a code, the same status for the same reason.
    pub fn reduce(&mut self, name: &str) -> Result<Reduced, Error> {
        self.program.read_all_bodies()?;
        let (subject, flaws) = self.subject_to_reduce(name)?;
        let (case, describer) = (self.case(), self.describer());
        let (called, status) = (case.naming.called(subject), describer.status(subject));
        let codes: Vec<&str> = flaws.iter().map(|flaw| flaw.finding.code.name()).collect();
        let (file, reproducer) = if case.graph.is_value_tree() {
            let request = crate::write::reduce::Request { subject, flaws };
            ("reduced.json", crate::write::reduce::reduce(case, &request))
        } else {
            let request = Request {
                subject,
                chain: chain_to(case, subject),
                findings: flaws.iter().map(|flaw| evidence(case, flaw)).collect(),
                settings: &self.analysis.settings,
            };
            let module = case.graph.all_bodies().expect("they were read above");
            let mut reproducer = reduce::reduce(module, case.outcome, &request);
            let remarks = self.remarks(subject, &codes).join("\n; ");
            reproducer.text = format!("; {}\n; {remarks}\n{}", reproducer.command, reproducer.text);
            (reduce::FILE, reproducer)
        };
        let options = self.options_for(&reproducer);

        let input = Input::new(file, reproducer.text.clone());
        let confirmed = Self::open(vec![input], &options).ok().and_then(|again| {
            let (item, findings) = (again.item(&reproducer.selection).ok()?, again.findings(0, 0).rows);
            let is_found = |code: &&str| findings.iter().any(|finding| finding.code == *code);
            let is_new = |error: &Finding| {
                self.analysis
                    .flaws
                    .iter()
                    .all(|flaw| flaw.finding.code.name() != error.code)
            };
            let is_sound = !findings
                .iter()
                .filter(|finding| finding.severity == Severity::Error)
                .any(is_new);
            (item.status == status && codes.iter().all(is_found) && is_sound).then_some(item.id)
        });
        let selection = confirmed.ok_or_else(|| {
            Error::new(
                ErrorKind::Unsupported,
                format!("no skeleton was found in which {called} is {status} for the same reason"),
            )
            .with_help("`whyalive share` makes a link to the whole input")
        })?;
        Ok(Reduced {
            file: file.to_owned(),
            text: reproducer.text,
            options,
            selection,
        })
    }

    /// With the findings that are to appear again: the one that was named, or one of each kind about the subject.
    fn subject_to_reduce(&self, name: &str) -> Result<(Subject, Vec<&Flaw>), Error> {
        let (case, all) = (self.case(), &self.analysis.flaws);
        let can_recur = |flaw: &&Flaw| {
            use FindingCode::{DuplicateSymbol, DuplicateType, UndefinedType};
            flaw.subject.is_some()
                || matches!(flaw.finding.code, DuplicateSymbol | DuplicateType | UndefinedType)
        };
        if let Some(code) = FindingCode::named(name).filter(|_| self.program.find_exact(name).is_none()) {
            let flaw = all.iter().find(|flaw| flaw.finding.code == code);
            let flaw = flaw.ok_or_else(|| {
                Error::new(ErrorKind::Name, format!("there is no finding `{name}` to reduce"))
            })?;
            let subject = case
                .subject_of(flaw)
                .filter(|_| can_recur(&flaw))
                .ok_or_else(|| {
                    Error::new(
                        ErrorKind::Unsupported,
                        format!("`{name}` is about the inputs as they are, and has no skeleton"),
                    )
                })?;
            return Ok((subject, vec![flaw]));
        }
        let subject = self.find(name)?;
        let mut flaws: Vec<&Flaw> = all
            .iter()
            .filter(can_recur)
            .filter(|flaw| case.subject_of(flaw) == Some(subject))
            .collect();
        flaws.sort_by_key(|flaw| flaw.finding.code);
        flaws.dedup_by_key(|flaw| flaw.finding.code);
        Ok((subject, flaws))
    }

    fn remarks(&self, subject: Subject, codes: &[&str]) -> Vec<String> {
        let (called, status) = (
            self.case().naming.called(subject),
            self.describer().status(subject),
        );
        let findings = if codes.is_empty() {
            String::new()
        } else {
            format!(" ({})", codes.join(", "))
        };
        let Options {
            with, without, cuts, ..
        } = &self.options;
        let switches = [("--with", with), ("--without", without)].into_iter();
        let switches =
            switches.flat_map(|(flag, rules)| rules.iter().map(move |rule| format!(" {flag} {rule}")));
        let cuts = cuts.iter().map(|cut| format!(" --cut {} {}", cut.from, cut.to));
        let changes: String = switches.chain(cuts).collect();
        let verdict = format!("In LLVM {}, {called} is {status}{findings}.", self.analysis.llvm);
        let caveat =
            (!changes.is_empty()).then(|| format!("That is with{changes}, which opt does not know."));
        [verdict]
            .into_iter()
            .chain(caveat)
            .map(|line| printable(&line, usize::MAX))
            .collect()
    }

    /// The present options, without the GLOBs and cuts that would match nothing.
    fn options_for(&self, reproducer: &Reproducer) -> Options {
        let names: HashMap<SymbolId, &String> = reproducer
            .names
            .iter()
            .map(|(symbol, name)| (*symbol, name))
            .collect();
        let matches = |glob: &&String| {
            let mut symbols = self
                .program
                .naming()
                .matching(glob)
                .into_iter()
                .filter_map(Subject::symbol);
            symbols.any(|symbol| names.contains_key(&symbol))
        };
        let mut keep: Vec<String> = self.options.keep.iter().filter(matches).cloned().collect();
        let internalizes = match reproducer.roots {
            Roots::AsRequested => !self.options.keep.is_empty(),
            Roots::ByLinkage => false,
            Roots::None => true,
        };
        if keep.is_empty() && internalizes {
            keep.push(String::new());
        }
        let cuts = self
            .analysis
            .settings
            .cuts
            .iter()
            .filter(|cut| reproducer.references.contains(cut));
        let cuts = cuts.filter_map(|(from, to)| Some(Cut::new(*names.get(from)?, *names.get(to)?)));
        Options {
            llvm: Some(self.analysis.llvm.into()),
            keep,
            cuts: cuts.collect(),
            stage: None,
            ..self.options.clone()
        }
    }
}

fn evidence(case: Case, flaw: &Flaw) -> Evidence {
    let holder = flaw.hop.and_then(|hop| hop.from.symbol());
    let survivors = holder.into_iter().chain(flaw.witness);
    Evidence {
        code: flaw.finding.code,
        hop: flaw.hop,
        witness: flaw.witness,
        chains: survivors
            .flat_map(|symbol| chain_to(case, symbol.into()))
            .collect(),
    }
}

/// The hops behind the reason for a status, from a root if a survivor is at their start.
fn chain_to(case: Case, subject: Subject) -> Vec<Hop> {
    if let Subject::Symbol(symbol) = subject
        && case.survives(subject)
    {
        return case.first_chain(symbol);
    }
    if let Some(chain) = case.chains(subject).into_iter().next() {
        return chain.hops;
    }
    let dead_chain = case.dead_chain(subject);
    let mut hops = match dead_chain.first().and_then(|hop| hop.from.subject()) {
        Some(holder) if case.survives(holder) => chain_to(case, holder),
        _ => Vec::new(),
    };
    hops.extend(dead_chain);
    hops
}
