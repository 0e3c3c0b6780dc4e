//! What stops an analysis: bad input or a bad question.

use crate::limits::MAX_NESTING;

/// Boxed, so that a `Result` stays small in the readers' loops.
#[derive(Debug, Clone)]
pub struct Error(Box<Problem>);

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, Default)]
pub struct Problem {
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Offset in the bytes that the reader was given; `Source::locate_error` turns it into `location`.
    pub offset: Option<usize>,
    pub location: Option<Location>,
    /// For text that ends inside a definition: where the last complete one ends.
    pub complete_up_to: Option<usize>,
    /// Whether the input passes a limit, which no repair can mend.
    pub is_past_limit: bool,
}

/// A place in an input, as the user knows it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Location {
    pub file: String,
    pub offset: usize,
    /// Absent in binary input.
    pub line: Option<Line>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    /// From 1.
    pub number: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The line, clipped around the column if it is long.
    pub excerpt: String,
    /// Where the column falls in `excerpt`, in bytes.
    pub excerpt_offset: usize,
}

impl Error {
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Problem { message: message.into(), ..Problem::default() }))
    }

    #[cold]
    pub fn at(offset: usize, message: impl Into<String>) -> Self {
        let mut error = Self::new(message);
        error.offset = Some(offset);
        error
    }

    #[cold]
    pub fn too_deep(offset: usize) -> Self {
        let mut error =
            Self::at(offset, format!("this is nested deeper than the limit of {MAX_NESTING} levels"));
        error.is_past_limit = true;
        error.with_help("give the inner parts names of their own: chains of references have no limit")
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }
}

impl std::ops::Deref for Error {
    type Target = Problem;

    fn deref(&self) -> &Problem {
        &self.0
    }
}

impl std::ops::DerefMut for Error {
    fn deref_mut(&mut self) -> &mut Problem {
        &mut self.0
    }
}

/// The candidate that `word` most likely misspells, if any is close.
pub fn nearest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    // The distance is quadratic in the length, and nobody types a name longer than this.
    const LONGEST: usize = 300;
    let allowed = (word.len() / 3).clamp(1, 3);
    let distance = |candidate: &str| {
        let comparable = word.len() <= LONGEST && candidate.len().abs_diff(word.len()) <= allowed;
        comparable.then(|| strsim::osa_distance(word, candidate)).filter(|&edits| edits <= allowed)
    };
    let scored =
        candidates.into_iter().filter_map(|candidate| Some((distance(candidate.as_ref())?, candidate)));
    scored.min_by_key(|&(edits, _)| edits).map(|(_, candidate)| candidate)
}
