//! What can go wrong in reading IR text.

use super::{FindingCode, Problem};

#[derive(Debug, Clone)]
pub enum TextProblem {}

impl From<TextProblem> for Problem {
    fn from(problem: TextProblem) -> Self {
        Self::Text(problem)
    }
}

#[derive(Debug, Clone)]
pub enum TextFinding {}

impl TextFinding {
    pub fn code(&self) -> FindingCode {
        match *self {}
    }
}
