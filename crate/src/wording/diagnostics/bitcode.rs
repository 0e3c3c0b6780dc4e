//! The sentences for what can go wrong in reading bitcode.

use super::Message;
use crate::diagnostic::{BitcodeFinding, BitcodeProblem};

pub fn problem(problem: &BitcodeProblem) -> Message {
    match *problem {}
}

pub fn finding(finding: &BitcodeFinding, _subject: &str) -> Message {
    match *finding {}
}
