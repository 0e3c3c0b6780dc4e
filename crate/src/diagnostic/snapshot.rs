//! Why a snapshot cannot be made or opened, or cannot answer.

use super::Problem;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum SnapshotProblem {
    /// It has this version.
    Newer(u32),
    CutOff,
    /// Its line ends were converted.
    SavedAsText,
    Damaged,
    /// What it holds passes `MAX_SNAPSHOT_BYTES`.
    TooLarge,
    /// It stands for more than `MAX_SNAPSHOT_REFERENCES`.
    TooManyReferences,
    /// There are other inputs beside it.
    NotAlone,
    /// The question needs code or data.
    HasNoCode,
}

impl From<SnapshotProblem> for Problem {
    fn from(problem: SnapshotProblem) -> Self {
        Self::Snapshot(problem)
    }
}
