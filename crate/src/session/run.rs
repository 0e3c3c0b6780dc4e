//! One collection of a loaded program: the user's names resolved, the collector run, and the findings gathered.

use std::sync::Arc;

use foldhash::HashSet;

use super::language::{Collected, Request};
use super::{Loaded, Settings};
use crate::diagnostic::{Error, QuestionProblem, Result};
use crate::liveness::{Collection, Finding, FindingKind, ItemId, Liveness, Status};
use crate::query::Analysis;
use crate::query::names::Names;
use crate::rules::{Rule, RuleSet};

/// For how many GLOBs without a match the likely meaning is searched. Each search reads every name.
const MOST_SEARCHES: usize = 10;

pub struct Run {
    pub analysis: Analysis,
    pub collected: Collected,
    /// The LLVM version whose rules apply.
    pub llvm: u8,
    pub rules: RuleSet,
    /// For each of the user's GLOBs, the symbols that it keeps.
    pub kept: Vec<Vec<ItemId>>,
    pub cuts: Vec<(ItemId, ItemId)>,
}

impl Run {
    pub fn new(loaded: &Loaded, settings: &Settings) -> Result<Self> {
        let (settings, ignored_settings) = match loaded.snapshot() {
            Some(snapshot) => super::snapshot::applicable(snapshot, settings),
            None => (settings.clone(), Vec::new()),
        };
        let settings = &settings;
        let names = &loaded.names;
        let pointers = loaded.language.pointers();
        let mut rules = loaded.settle(settings).rules;
        if loaded.language.awaits_optimisation() {
            rules.switches.insert(0, (Rule::VfeLinkageUnit, true));
        }
        let kept = kept_symbols(names, &settings.keep);
        let cuts = resolve_cuts(names, &settings.cuts)?;
        let all_kept = kept.concat();
        let request = Request {
            rules: rules.resolve(pointers),
            pass: settings.pass,
            keep: if settings.keep.is_empty() {
                None
            } else {
                Some(&all_kept)
            },
            cuts: &cuts,
        };
        let collected = loaded
            .language
            .collect(&request)
            .map_err(|error| loaded.with_input(error))?;
        let collection = collected.collection();

        let mut findings = collected.input_findings();
        findings.extend(ignored_settings);
        findings.extend(unmatched_globs(names, &settings.keep, &kept));
        findings.extend(idle_globs(&collected, &kept));
        findings.extend(idle_cuts(&*collection, &cuts));
        findings.extend(collected.audit());
        let liveness = Liveness::new(Arc::clone(&loaded.program), collection, findings);
        Ok(Self {
            analysis: Analysis::new(liveness, Arc::clone(names), settings.own.clone()),
            collected,
            llvm: rules.version(pointers),
            rules: request.rules,
            kept,
            cuts,
        })
    }
}

fn kept_symbols(names: &Names, globs: &[String]) -> Vec<Vec<ItemId>> {
    let written: Vec<String> = globs.iter().filter(|glob| !glob.is_empty()).cloned().collect();
    let mut matches = names.matching_each(&written).into_iter();
    let mut kept = Vec::new();
    for glob in globs {
        let mut symbols = if glob.is_empty() {
            Vec::new()
        } else {
            matches.next().unwrap_or_default()
        };
        symbols.retain(|&item| names.counts().is_symbol(item));
        kept.push(symbols);
    }
    kept
}

fn resolve_cuts(names: &Names, cuts: &[(String, String)]) -> Result<Vec<(ItemId, ItemId)>> {
    let mut resolved = Vec::new();
    for (index, (from, to)) in cuts.iter().enumerate() {
        resolved.push((end_of_cut(names, from, index)?, end_of_cut(names, to, index)?));
    }
    Ok(resolved)
}

fn end_of_cut(names: &Names, name: &str, cut: usize) -> Result<ItemId> {
    let item = names
        .find(name)
        .map_err(|miss| names.explain_miss(name, miss, Some(cut)))?;
    if !names.counts().is_symbol(item) {
        let ty = names.display_name(item);
        return Err(Error::new(QuestionProblem::TypeInCut { ty, cut }));
    }
    Ok(item)
}

fn unmatched_globs(names: &Names, globs: &[String], kept: &[Vec<ItemId>]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (glob, symbols) in globs.iter().zip(kept) {
        if glob.is_empty() || !symbols.is_empty() {
            continue;
        }
        let near = if findings.len() < MOST_SEARCHES {
            names.suggestions(glob)
        } else {
            Vec::new()
        };
        let glob = glob.clone();
        findings.push(about_option(FindingKind::UnmatchedKeep { glob, near }));
    }
    findings
}

/// The GLOBs whose matches are all removed, although some of them are definitions.
fn idle_globs(collected: &Collected, kept: &[Vec<ItemId>]) -> Vec<Finding> {
    let collection = collected.collection();
    let without_root: HashSet<ItemId> = collected.kept_without_root().into_iter().collect();
    let mut findings = Vec::new();
    for symbols in kept {
        if symbols
            .iter()
            .all(|&symbol| collection.status(symbol) == Status::Removed)
            && let Some(&symbol) = symbols.iter().find(|symbol| without_root.contains(symbol))
        {
            findings.push(about_option(FindingKind::IdleKeep { symbol }));
        }
    }
    findings
}

/// The cuts that mask nothing. The body of a removed holder may be unread, and makes no difference.
fn idle_cuts(collection: &dyn Collection, cuts: &[(ItemId, ItemId)]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (index, &(from, to)) in cuts.iter().enumerate() {
        if collection.status(from) == Status::Alive && !collection.refers_to(from, to) {
            findings.push(about_option(FindingKind::IdleCut { index, from, to }));
        }
    }
    findings
}

fn about_option(kind: FindingKind) -> Finding {
    Finding { kind, at: None }
}
