//! From the typed errors of the inner parts to the public one.

use super::options::remedy;
use super::{Error, ErrorKind, ErrorPlace, Options, TextPlace};
use crate::base::{Line, printable_lines};
use crate::diagnostic::{self, NativeProblem, Problem, QuestionProblem};
use crate::wording;

impl From<diagnostic::Error> for Error {
    fn from(error: diagnostic::Error) -> Self {
        describe(&error, None)
    }
}

impl From<QuestionProblem> for Error {
    fn from(problem: QuestionProblem) -> Self {
        diagnostic::Error::new(problem).into()
    }
}

impl Error {
    /// With the options at hand, its action can say what they should be instead.
    pub(super) fn under_options(error: &diagnostic::Error, options: &Options) -> Self {
        describe(error, Some(options))
    }
}

fn describe(error: &diagnostic::Error, options: Option<&Options>) -> Error {
    let message = wording::diagnostics::problem(&error.problem);
    Error {
        kind: kind(&error.problem),
        message: printable_lines(&message.text),
        help: message.help.as_deref().map(printable_lines),
        suggestions: suggestions(&error.problem)
            .iter()
            .map(|name| printable_lines(name))
            .collect(),
        place: place(error).map(Box::new),
        action: message.advice.map(|advice| Box::new(remedy(&advice, options))),
    }
}

fn kind(problem: &Problem) -> ErrorKind {
    let problem = match problem {
        Problem::Question(problem) => problem,
        Problem::Native(NativeProblem::NotBuiltIn) => return ErrorKind::NeedsNative,
        Problem::Output(_) | Problem::Snapshot(diagnostic::SnapshotProblem::HasNoCode) => {
            return ErrorKind::Unsupported;
        }
        _ => return ErrorKind::Input,
    };
    match problem {
        QuestionProblem::ValueTreeAmongModules(_) | QuestionProblem::OnlyMachineCode(_) => ErrorKind::Input,
        QuestionProblem::NoInput
        | QuestionProblem::NoSuchInput(_)
        | QuestionProblem::InvalidArgument(_)
        | QuestionProblem::UnknownVersion(_)
        | QuestionProblem::UnknownRule { .. }
        | QuestionProblem::RuleOnAndOff(_)
        | QuestionProblem::NoStages
        | QuestionProblem::NoSuchMeasure { .. }
        | QuestionProblem::InvalidAmount(_)
        | QuestionProblem::AmountInBytes { .. }
        | QuestionProblem::PercentOfNothing
        | QuestionProblem::TypeInCut { .. } => ErrorKind::Option,
        QuestionProblem::UnknownName { .. }
        | QuestionProblem::AmbiguousName { .. }
        | QuestionProblem::UnmatchedGlob { .. }
        | QuestionProblem::NotAlive(_)
        | QuestionProblem::NoSuchRegion(_)
        | QuestionProblem::NoSuchFinding(_) => ErrorKind::Name,
        QuestionProblem::NothingLoaded
        | QuestionProblem::NoValues
        | QuestionProblem::NotText
        | QuestionProblem::NeedsIr
        | QuestionProblem::NeedsRelocations
        | QuestionProblem::CannotPrune { .. }
        | QuestionProblem::FindingHasNoSkeleton(_)
        | QuestionProblem::NoSkeleton { .. } => ErrorKind::Unsupported,
    }
}

fn suggestions(problem: &Problem) -> &[String] {
    match problem {
        Problem::Question(
            QuestionProblem::UnknownRule { near: candidates, .. }
            | QuestionProblem::UnknownName { candidates, .. }
            | QuestionProblem::AmbiguousName { candidates, .. }
            | QuestionProblem::UnmatchedGlob { candidates, .. },
        ) => candidates,
        _ => &[],
    }
}

fn place(error: &diagnostic::Error) -> Option<ErrorPlace> {
    let location = error.location.as_ref()?;
    let has_byte_offset = location.line.is_none() && error.offset.is_some();
    Some(ErrorPlace {
        input: error.input as u32,
        file: printable_lines(&location.file),
        text: location.line.as_ref().map(text_place),
        offset: has_byte_offset.then_some(location.offset as u64),
    })
}

fn text_place(line: &Line) -> TextPlace {
    let (before, after) = line
        .excerpt
        .split_at_checked(line.excerpt_offset)
        .unwrap_or((&line.excerpt, ""));
    let surrogate_pairs = before
        .chars()
        .filter(|character| character.len_utf16() == 2)
        .count();
    let before = printable_lines(&before.replace('\t', " "));
    let after = printable_lines(&after.replace('\t', " "));
    TextPlace {
        line: line.number as u32,
        column: (line.column + surrogate_pairs) as u32,
        excerpt_offset: before.len(),
        excerpt: before + &after,
    }
}
