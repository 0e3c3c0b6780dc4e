//! The sentences for what can go wrong in reading IR text.

use super::Message;
use crate::diagnostic::{TextFinding, TextProblem};

pub fn problem(problem: &TextProblem) -> Message {
    match *problem {}
}

pub fn finding(finding: &TextFinding, _subject: &str) -> Message {
    match *finding {}
}
