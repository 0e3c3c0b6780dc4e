//! What can go wrong in reading a value tree.

use super::{FindingCode, Problem};

#[derive(Debug, Clone)]
pub enum ValueTreeProblem {}

impl From<ValueTreeProblem> for Problem {
    fn from(problem: ValueTreeProblem) -> Self {
        Self::ValueTree(problem)
    }
}

#[derive(Debug, Clone)]
pub enum ValueTreeFinding {}

impl ValueTreeFinding {
    pub fn code(&self) -> FindingCode {
        match *self {}
    }
}
