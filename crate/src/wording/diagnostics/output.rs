//! The sentences for what can go wrong in writing a pruned input.

use super::Message;
use crate::diagnostic::OutputProblem;

pub fn problem(problem: &OutputProblem) -> Message {
    match *problem {}
}
