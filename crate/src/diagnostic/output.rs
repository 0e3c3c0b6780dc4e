//! What can go wrong in writing a pruned input.

use super::Problem;

#[derive(Debug, Clone)]
pub enum OutputProblem {}

impl From<OutputProblem> for Problem {
    fn from(problem: OutputProblem) -> Self {
        Self::Output(problem)
    }
}
