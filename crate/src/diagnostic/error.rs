//! What stops an analysis.

use super::{
    BitcodeProblem, InputProblem, LinkProblem, NativeProblem, OutputProblem, QuestionProblem, TextProblem,
    ValueTreeProblem,
};
use crate::base::{Location, Source};

/// Boxed, so that a `Result` stays small in the readers' loops.
#[derive(Debug, Clone)]
pub struct Error(Box<ErrorData>);

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone)]
pub struct ErrorData {
    pub problem: Problem,
    /// An offset in the bytes that the reader was given. `located_in` turns it into `location`.
    pub offset: Option<usize>,
    pub location: Option<Location>,
    /// The index of the input that `location` is in.
    pub input: usize,
    /// For text that ends inside a definition: where the last complete one ends.
    pub complete_up_to: Option<usize>,
}

#[derive(Debug, Clone)]
pub enum Problem {
    /// Brackets or values are nested past `MAX_NESTING`.
    TooDeep,
    Input(InputProblem),
    Text(TextProblem),
    Bitcode(BitcodeProblem),
    ValueTree(ValueTreeProblem),
    #[cfg(feature = "native")]
    Wasm(super::WasmProblem),
    Link(LinkProblem),
    Native(NativeProblem),
    #[cfg(feature = "native")]
    Invocation(super::InvocationProblem),
    Output(OutputProblem),
    Question(QuestionProblem),
    Snapshot(super::SnapshotProblem),
}

impl Error {
    #[cold]
    pub fn new(problem: impl Into<Problem>) -> Self {
        let problem = problem.into();
        Self(Box::new(ErrorData {
            problem,
            offset: None,
            location: None,
            input: 0,
            complete_up_to: None,
        }))
    }

    #[cold]
    pub fn at(offset: usize, problem: impl Into<Problem>) -> Self {
        let mut error = Self::new(problem);
        error.offset = Some(offset);
        error
    }

    #[cold]
    pub fn too_deep(offset: usize) -> Self {
        Self::at(offset, Problem::TooDeep)
    }

    /// Whether the input passes a limit, which no repair can mend.
    pub fn is_past_limit(&self) -> bool {
        matches!(
            self.problem,
            Problem::TooDeep | Problem::Input(InputProblem::TooLarge | InputProblem::TooMuchIr)
        )
    }

    pub fn in_input(mut self, input: usize) -> Self {
        self.input = input;
        self
    }

    pub fn is_in_file(&self, name: &str) -> bool {
        self.location
            .as_ref()
            .is_some_and(|location| location.file == name)
    }

    /// Fills in `location`, unless that has been done.
    pub fn located_in(mut self, source: &Source) -> Self {
        if self.location.is_some() {
            return self;
        }
        let Some(mut offset) = self.offset else {
            return self;
        };
        if source.format.is_text() {
            // At the end of a text, the last token says more than the empty line after it.
            offset = offset.min(source.bytes.trim_ascii_end().len());
        }
        self.location = Some(source.locate(offset));
        self
    }
}

impl std::ops::Deref for Error {
    type Target = ErrorData;

    fn deref(&self) -> &ErrorData {
        &self.0
    }
}

impl std::ops::DerefMut for Error {
    fn deref_mut(&mut self) -> &mut ErrorData {
        &mut self.0
    }
}
