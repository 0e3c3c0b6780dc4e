//! Reproducers, each checked by analysing it.

use std::fmt::Write as _;

use foldhash::HashMap;

use crate::api::context::Context;
use crate::api::{Cut, Error, Input, Linker, Options, Reduced, Rewording};
use crate::base::printable;
use crate::diagnostic::{FindingCode, QuestionProblem, Severity};
use crate::liveness::{Finding, ItemId};
use crate::query::chains::explaining_chain;
use crate::session::{Reproducer, Roots};
use crate::wording;

/// How many differences from the original are listed.
const MOST_DIFFERENCES: usize = 20;

pub fn reduce(context: &Context, name: &str) -> Result<Reduced, Error> {
    context.require_ir()?;
    let analysis = context.analysis();
    let references = context.references()?;
    let (item, findings) = what_to_reduce(context, name)?;
    let codes: Vec<FindingCode> = findings.iter().map(|finding| finding.code()).collect();
    let reproducer = context.run.reduce(references, item, &findings)?;

    let options = options_for(context, &reproducer);
    let Some((again, same_item)) = confirm(context, &reproducer, &options, item, &codes) else {
        return Err(Error::from(QuestionProblem::NoSkeleton {
            item: analysis.names.display_name(item),
            status: wording::status(analysis.liveness.status(item)),
        }));
    };
    let differences = differences(explain(context, item)?, explain(&again, same_item)?);

    let mut comment = Vec::new();
    if let Some(command) = &reproducer.command {
        comment.push(command.clone());
        comment.extend(remarks(context, item, &codes));
    }
    for difference in &differences {
        comment.extend(wording::reduce::difference(
            &difference.original,
            &difference.reduced,
        ));
    }
    let mut text = String::new();
    for line in comment {
        _ = writeln!(
            text,
            "{} {}",
            reproducer.comment_marker,
            printable(&line, usize::MAX)
        );
    }
    Ok(Reduced {
        file: reproducer.file.to_owned(),
        text: text + &reproducer.text,
        options,
        selection: again.analysis().names.id(same_item),
        differences,
        caveats: context.caveats(),
    })
}

/// The reason for an item's status, and the steps of the chain behind it.
struct Explanation {
    reason: String,
    steps: Vec<String>,
}

fn explain(context: &Context, item: ItemId) -> Result<Explanation, Error> {
    let analysis = context.analysis();
    let references = context.references()?;
    let chain = explaining_chain(analysis, references, item);
    Ok(Explanation {
        reason: wording::reasons::verdict(analysis, references, item),
        steps: chain
            .into_iter()
            .map(|edge| wording::edges::edge(analysis, edge).text)
            .collect(),
    })
}

fn differences(original: Explanation, reduced: Explanation) -> Vec<Rewording> {
    let mut pairs = vec![(original.reason, reduced.reason)];
    // The steps of chains of different lengths do not correspond, so the reasons must speak for those.
    if original.steps.len() == reduced.steps.len() {
        pairs.extend(original.steps.into_iter().zip(reduced.steps));
    }
    let mut differences: Vec<Rewording> = Vec::new();
    for (original, reduced) in pairs {
        let is_told = differences
            .first()
            .is_some_and(|first| first.original.contains(&original));
        if original != reduced && !is_told && differences.len() < MOST_DIFFERENCES {
            differences.push(Rewording { original, reduced });
        }
    }
    differences
}

/// With the findings that are to appear again: the one that was named, or one of each kind about the item.
fn what_to_reduce<'a>(context: &'a Context, name: &str) -> Result<(ItemId, Vec<&'a Finding>), Error> {
    let analysis = context.analysis();
    let mut findings: Vec<&Finding> = analysis.liveness.findings().iter().collect();
    if let Some(code) = FindingCode::named(name)
        && analysis.names.find_exact(name).is_none()
    {
        let finding = findings.into_iter().find(|finding| finding.code() == code);
        let finding = finding.ok_or_else(|| QuestionProblem::NoSuchFinding(name.to_owned()))?;
        return match analysis.item_of(finding) {
            Some(item) if can_recur(finding) => Ok((item, vec![finding])),
            _ => Err(QuestionProblem::FindingHasNoSkeleton(name.to_owned()).into()),
        };
    }
    let item = context.find(name)?;
    findings.retain(|finding| can_recur(finding) && analysis.item_of(finding) == Some(item));
    findings.sort_by_key(|finding| finding.code());
    findings.dedup_by_key(|finding| finding.code());
    Ok((item, findings))
}

fn can_recur(finding: &Finding) -> bool {
    use FindingCode::{DuplicateSymbol, DuplicateType, UndefinedType};
    finding.audited_item().is_some()
        || matches!(finding.code(), DuplicateSymbol | DuplicateType | UndefinedType)
}

fn remarks(context: &Context, item: ItemId, codes: &[FindingCode]) -> Vec<String> {
    let changes = wording::reduce::Changes {
        with: &context.options.with,
        without: &context.options.without,
        cuts: &context.run.cuts,
    };
    wording::reduce::remarks(context.analysis(), context.run.llvm, item, codes, &changes)
}

/// The analysis of the reproducer and the item in it, if that has the same status and findings, and no new error
/// appears.
fn confirm(
    context: &Context,
    reproducer: &Reproducer,
    options: &Options,
    item: ItemId,
    codes: &[FindingCode],
) -> Option<(Context, ItemId)> {
    let input = Input::new(reproducer.file, reproducer.text.clone());
    let again = Context::new(vec![input], options, None, &mut |_| {}).ok()?;
    let same_item = again.find(&reproducer.selection).ok()?;
    let before = &context.analysis().liveness;
    let after = &again.analysis().liveness;
    let has = |findings: &[Finding], code: FindingCode| findings.iter().any(|finding| finding.code() == code);

    let has_same_status = after.status(same_item) == before.status(item);
    let has_findings = codes.iter().all(|&code| has(after.findings(), code));
    let mut errors = after
        .findings()
        .iter()
        .map(Finding::code)
        .filter(|code| code.severity() == Severity::Error);
    let has_new_error = errors.any(|code| !has(before.findings(), code));
    if !has_same_status || !has_findings || has_new_error {
        return None;
    }
    Some((again, same_item))
}

/// The present options, without the GLOBs and cuts that would match nothing.
fn options_for(context: &Context, reproducer: &Reproducer) -> Options {
    let names: HashMap<ItemId, &String> = reproducer
        .names
        .iter()
        .map(|(symbol, name)| (*symbol, name))
        .collect();
    let mut options = Options {
        llvm: Some(context.run.llvm.into()),
        keep: Vec::new(),
        cuts: Vec::new(),
        stage: None,
        linker: reproducer.is_pair.then_some(Linker::LlvmLink),
        linker_args: Vec::new(),
        ..context.options.clone()
    };
    for (glob, symbols) in context.options.keep.iter().zip(&context.run.kept) {
        if symbols.iter().any(|symbol| names.contains_key(symbol)) {
            options.keep.push(glob.clone());
        }
    }
    let kept = context.run.kept.concat();
    let unnamed = reproducer.visible.iter().filter(|symbol| !kept.contains(symbol));
    options.keep.extend(
        unnamed
            .filter_map(|symbol| names.get(symbol))
            .map(|&name| name.clone()),
    );
    let implied = reproducer.implied_rule.map(|rule| rule.name().to_owned());
    options
        .with
        .extend(implied.filter(|rule| !context.options.with.contains(rule)));
    let internalizes = match reproducer.roots {
        Roots::AsRequested => {
            !context.options.keep.is_empty() || context.loaded.language.awaits_optimisation()
        }
        Roots::ByLinkage => false,
        Roots::None => true,
    };
    if options.keep.is_empty() && internalizes {
        options.keep.push(String::new());
    }
    for cut in &context.run.cuts {
        if reproducer.references.contains(cut)
            && let (Some(from), Some(to)) = (names.get(&cut.0), names.get(&cut.1))
        {
            options.cuts.push(Cut::new(*from, *to));
        }
    }
    options
}
