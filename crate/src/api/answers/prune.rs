//! The input without what was removed, whole or as a diff.

use std::sync::OnceLock;

use crate::api::context::Context;
use crate::api::{
    DiffLine, Error, ErrorKind, LineChange, Page, Pass, PruneStyle, PruneSummary, Repair, RepairKind,
};
use crate::base::edit::{self, Change};
use crate::base::printable;
use crate::diagnostic::{self, QuestionProblem, Unprunable};
use crate::session::{PrunedSource, Style};
use crate::wording;

/// How many characters of a line the diff shows.
const LONGEST_LINE: usize = 400;

/// How many repairs a summary lists.
const MOST_REPAIRS: usize = 20;

/// One for each style, made when it is first asked for.
#[derive(Default)]
pub struct Prunings {
    mended: OnceLock<Result<Pruning, Error>>,
    as_printed: OnceLock<Result<Pruning, Error>>,
}

struct Pruning {
    source: PrunedSource,
    diff: OnceLock<Vec<edit::DiffLine>>,
}

pub fn text(context: &Context, style: PruneStyle) -> Result<Vec<u8>, Error> {
    Ok(pruning(context, style)?.source.pruned.text.clone())
}

pub fn diff(
    context: &Context,
    style: PruneStyle,
    offset: usize,
    limit: usize,
) -> Result<Page<DiffLine>, Error> {
    let pruning = pruning(context, style)?;
    let pruned = &pruning.source.pruned;
    let input = &context.analysis().program().sources()[0].bytes;
    let lines = pruning.diff.get_or_init(|| pruned.diff(input));
    Ok(Page::of(lines.iter(), offset, limit, |line| {
        diff_line(line, input, &pruned.text)
    }))
}

pub fn summary(context: &Context) -> Result<PruneSummary, Error> {
    let source = &pruning(context, PruneStyle::Mended)?.source;
    let names = &context.analysis().names;
    let mut repairs = Vec::new();
    for &(kind, item) in source.repairs.iter().take(MOST_REPAIRS) {
        repairs.push(Repair {
            kind: repair_kind(kind),
            id: names.id(item),
            text: wording::prune::repair(kind, &names.display_name(item)),
        });
    }
    Ok(PruneSummary {
        removes_anything: source.pruned.removes_anything(),
        repairs,
        repair_count: source.repairs.len(),
        differs_as_printed: source.repairs.iter().any(|(kind, _)| !kind.is_always_made()),
    })
}

fn repair_kind(kind: diagnostic::RepairKind) -> RepairKind {
    match kind {
        diagnostic::RepairKind::KeptLostType => RepairKind::KeptLostType,
        diagnostic::RepairKind::DefinedType => RepairKind::DefinedType,
        diagnostic::RepairKind::DeletedAttachment => RepairKind::DeletedAttachment,
        diagnostic::RepairKind::Nulled => RepairKind::Nulled,
        diagnostic::RepairKind::Declared => RepairKind::Declared,
    }
}

fn pruning(context: &Context, style: PruneStyle) -> Result<&Pruning, Error> {
    let (cell, style) = match style {
        PruneStyle::Mended => (&context.prunings.mended, Style::Mended),
        PruneStyle::AsPrinted => (&context.prunings.as_printed, Style::AsPrinted),
    };
    let pruning = cell.get_or_init(|| {
        let source = prune(context, style)?;
        let diff = OnceLock::new();
        Ok(Pruning { source, diff })
    });
    pruning.as_ref().map_err(Error::clone)
}

fn prune(context: &Context, style: Style) -> Result<PrunedSource, Error> {
    context.require_ir()?;
    let source = match context.analysis().program().sources() {
        [source] if source.format.is_text() => source,
        [_] => return Err(refusal(context, Unprunable::Bitcode)),
        _ => return Err(refusal(context, Unprunable::SeveralModules)),
    };
    let pruned = context
        .run
        .collected
        .prune(&context.loaded.read_with.rules, style);
    pruned.map_err(|error| Error {
        kind: ErrorKind::Unsupported,
        ..context.loaded.with_input(error.located_in(source)).into()
    })
}

fn refusal(context: &Context, input: Unprunable) -> Error {
    Error::from(QuestionProblem::CannotPrune {
        input,
        pass: context.options.pass.as_str(),
        keep: context.options.keep.clone(),
        may_remove_more: context.options.pass == Pass::GlobalOpt,
    })
}

fn diff_line(line: &edit::DiffLine, input: &[u8], output: &[u8]) -> DiffLine {
    let start = line.start as usize;
    let old_line = Some(line.old_line);
    let new_line = Some(line.new_line);
    let (change, old_line, new_line, text) = match line.change {
        Change::Kept => (LineChange::Same, old_line, new_line, line_at(input, start)),
        Change::Removed => (LineChange::Removed, old_line, None, line_at(input, start)),
        Change::Added => (LineChange::Added, None, new_line, line_at(output, start)),
        Change::Gap(count) => (
            LineChange::Gap,
            None,
            None,
            wording::summary::unchanged_lines(count),
        ),
    };
    DiffLine {
        change,
        old_line,
        new_line,
        text,
    }
}

fn line_at(text: &[u8], start: usize) -> String {
    // A character has at most four bytes, and one more character shows that the line goes on.
    let end = text.len().min(start + 4 * (LONGEST_LINE + 1));
    let rest = &text[start..end];
    let line = &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];
    printable(&String::from_utf8_lossy(line).replace('\t', "    "), LONGEST_LINE)
}
