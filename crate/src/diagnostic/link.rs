//! What can go wrong in linking modules.

use super::{FindingCode, Problem};

#[derive(Debug, Clone)]
pub enum LinkProblem {}

impl From<LinkProblem> for Problem {
    fn from(problem: LinkProblem) -> Self {
        Self::Link(problem)
    }
}

#[derive(Debug, Clone)]
pub enum LinkFinding {}

impl LinkFinding {
    pub fn code(&self) -> FindingCode {
        match *self {}
    }
}
