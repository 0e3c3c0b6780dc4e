//! The sentences for what can go wrong in linking modules.

use super::Message;
use crate::diagnostic::{LinkFinding, LinkProblem};

pub fn problem(problem: &LinkProblem) -> Message {
    match *problem {}
}

pub fn finding(finding: &LinkFinding, _subject: &str) -> Message {
    match *finding {}
}
