//! What can go wrong in detecting, unpacking and repairing an input.

use super::{FindingCode, Problem};

#[derive(Debug, Clone)]
pub enum InputProblem {}

impl From<InputProblem> for Problem {
    fn from(problem: InputProblem) -> Self {
        Self::Input(problem)
    }
}

#[derive(Debug, Clone)]
pub enum FrontDoorFinding {}

impl FrontDoorFinding {
    pub fn code(&self) -> FindingCode {
        match *self {}
    }
}
