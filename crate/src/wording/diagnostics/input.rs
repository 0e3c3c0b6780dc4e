//! The sentences for what can go wrong in detecting, unpacking and repairing an input.

use super::Message;
use crate::diagnostic::{FrontDoorFinding, InputProblem};

pub fn problem(problem: &InputProblem) -> Message {
    match *problem {}
}

pub fn finding(finding: &FrontDoorFinding, _subject: &str) -> Message {
    match *finding {}
}
