//! What can go wrong in reading bitcode.

use super::{FindingCode, Problem};

#[derive(Debug, Clone)]
pub enum BitcodeProblem {}

impl From<BitcodeProblem> for Problem {
    fn from(problem: BitcodeProblem) -> Self {
        Self::Bitcode(problem)
    }
}

#[derive(Debug, Clone)]
pub enum BitcodeFinding {}

impl BitcodeFinding {
    pub fn code(&self) -> FindingCode {
        match *self {}
    }
}
