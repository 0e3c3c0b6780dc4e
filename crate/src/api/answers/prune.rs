//! The input without what was removed, whole or as a diff.

use std::sync::OnceLock;

use crate::api::context::Context;
use crate::api::{DiffLine, Error, ErrorKind, LineChange, Page, Pass};
use crate::base::edit::{self, Change, Pruned};
use crate::base::{Format, printable};
use crate::diagnostic::{QuestionProblem, Unprunable};
use crate::wording;

/// How many characters of a line the diff shows.
const LONGEST_LINE: usize = 400;

pub struct Pruning {
    pruned: Pruned,
    diff: OnceLock<Vec<edit::DiffLine>>,
}

pub fn text(context: &Context) -> Result<Vec<u8>, Error> {
    Ok(pruning(context)?.pruned.text.clone())
}

pub fn diff(context: &Context, offset: usize, limit: usize) -> Result<Page<DiffLine>, Error> {
    let Pruning { pruned, diff } = pruning(context)?;
    let input = &context.analysis().program().sources()[0].bytes;
    let lines = diff.get_or_init(|| pruned.diff(input));
    Ok(Page::of(lines.iter(), offset, limit, |line| {
        diff_line(line, input, &pruned.text)
    }))
}

fn pruning(context: &Context) -> Result<&Pruning, Error> {
    let pruning = context.pruning.get_or_init(|| {
        let pruned = prune(context)?;
        let diff = OnceLock::new();
        Ok(Pruning { pruned, diff })
    });
    pruning.as_ref().map_err(Error::clone)
}

fn prune(context: &Context) -> Result<Pruned, Error> {
    let source = match context.analysis().program().sources() {
        [source] if source.format != Format::Bitcode => source,
        [_] => return Err(refusal(context, Unprunable::Bitcode)),
        _ => return Err(refusal(context, Unprunable::SeveralModules)),
    };
    let pruned = context.run.collected.prune(&context.loaded.read_with.rules);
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
