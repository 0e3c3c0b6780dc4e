//! Answers as Markdown, to paste into a pull request. Each takes the summary of the workspace that gave it.

mod change;
mod exits;
mod size;
mod verdict;

use super::{Finding, Step, Summary};
use crate::wording::grammar::grouped;
use crate::wording::headings;
use crate::wording::markdown::{Document, Inline};

fn figure(number: u64) -> Inline {
    Inline::prose(&grouped(number))
}

/// A reference in words, and where it is: at best, its line of source code.
fn reference(step: &Step, summary: &Summary) -> Inline {
    if let Some(own) = &step.own_line {
        return Inline::prose(&step.text)
            .then(Inline::words("at"))
            .then(Inline::code(&own.text));
    }
    let module = summary.modules.get(step.module as usize);
    let place = match (&step.source, module, step.line) {
        (Some(source), ..) => format!("{}:{}", path_clean::clean(&source.file).display(), source.line),
        (None, Some(module), Some(line)) => format!("{}:{line}", module.name),
        (None, Some(module), None) if summary.modules.len() > 1 => module.name.clone(),
        _ => return Inline::prose(&step.text),
    };
    Inline::prose(&step.text)
        .then(Inline::words("at"))
        .then(Inline::code(&place))
}

fn and_more(document: &mut Document, total: usize, shown: usize) {
    if total > shown {
        document.paragraph(Inline::prose(&headings::and_more(total - shown)));
    }
}

fn findings<'a>(
    document: &mut Document,
    heading: &'static str,
    findings: impl IntoIterator<Item = &'a Finding>,
) {
    let entries: Vec<Inline> = findings.into_iter().map(finding).collect();
    if !entries.is_empty() {
        document.heading(heading);
        document.list(entries);
    }
}

fn finding(finding: &Finding) -> Inline {
    let mut entry = Inline::words(finding.severity.as_str()).bold();
    entry = entry.then(Inline::code(&finding.code));
    if let (Some(file), Some(line)) = (&finding.file, finding.line) {
        entry = entry
            .then(Inline::words("at"))
            .then(Inline::code(&format!("{file}:{line}")));
    }
    entry = entry
        .then(Inline::words("—"))
        .then(Inline::prose(&finding.message));
    match &finding.advice {
        Some(advice) => entry.then(Inline::words("—")).then(Inline::prose(advice)),
        None => entry,
    }
}

/// Ends a document with what puts it in doubt, but for the findings that it has `shown`, and what it leaves out.
fn finish(mut document: Document, caveats: &[Finding], shown: &[Finding], summary: &Summary) -> String {
    let unshown = caveats.iter().filter(|caveat| !shown.contains(caveat));
    findings(&mut document, headings::CAVEATS, unshown);
    for note in &summary.notes {
        document.paragraph(Inline::prose(note));
    }
    document.finish()
}
