//! Reproducers, each checked by analysing it.

use foldhash::HashMap;

use crate::api::context::Context;
use crate::api::{Cut, Error, Input, Options, Reduced};
use crate::diagnostic::{FindingCode, QuestionProblem, Severity};
use crate::liveness::{Finding, ItemId};
use crate::session::{Reproducer, Roots};
use crate::wording;

pub fn reduce(context: &Context, name: &str) -> Result<Reduced, Error> {
    let analysis = context.analysis();
    let references = context.references()?;
    let (item, findings) = what_to_reduce(context, name)?;
    let codes: Vec<FindingCode> = findings.iter().map(|finding| finding.code()).collect();
    let reproducer = context.run.reduce(references, item, &findings)?;

    let mut reduced = Reduced {
        file: reproducer.file.to_owned(),
        text: String::new(),
        options: options_for(context, &reproducer),
        selection: reproducer.selection,
        caveats: context.caveats(),
    };
    if let Some(command) = &reproducer.command {
        reduced.text = opening_comment(context, command, item, &codes);
    }
    reduced.text += &reproducer.text;
    reduced.selection =
        confirm(context, &reduced, item, &codes).ok_or_else(|| QuestionProblem::NoSkeleton {
            item: analysis.names.display_name(item),
            status: wording::status(analysis.liveness.status(item)),
        })?;
    Ok(reduced)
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

fn opening_comment(context: &Context, command: &str, item: ItemId, codes: &[FindingCode]) -> String {
    let options = &context.options;
    let changes = wording::reduce::Changes {
        with: &options.with,
        without: &options.without,
        cuts: &context.run.cuts,
    };
    let remarks = wording::reduce::remarks(context.analysis(), context.run.llvm, item, codes, &changes);
    let mut comment = format!("; {command}\n");
    for remark in remarks {
        comment += &format!("; {remark}\n");
    }
    comment
}

/// The item's id in the reproducer, if it has the same status and findings there, and no new error appears.
fn confirm(context: &Context, reduced: &Reduced, item: ItemId, codes: &[FindingCode]) -> Option<String> {
    let input = Input::new(&reduced.file, reduced.text.clone());
    let again = Context::new(vec![input], &reduced.options, None, &mut |_| {}).ok()?;
    let same_item = again.find(&reduced.selection).ok()?;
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
    (has_same_status && has_findings && !has_new_error).then(|| again.analysis().names.id(same_item))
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
        ..context.options.clone()
    };
    for (glob, symbols) in context.options.keep.iter().zip(&context.run.kept) {
        if symbols.iter().any(|symbol| names.contains_key(symbol)) {
            options.keep.push(glob.clone());
        }
    }
    let internalizes = match reproducer.roots {
        Roots::AsRequested => !context.options.keep.is_empty(),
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
