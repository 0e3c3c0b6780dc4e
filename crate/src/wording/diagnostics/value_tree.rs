//! The sentences for what can go wrong in reading a value tree.

use super::Message;
use crate::diagnostic::{ValueTreeFinding, ValueTreeProblem};

pub fn problem(problem: &ValueTreeProblem) -> Message {
    match *problem {}
}

pub fn finding(finding: &ValueTreeFinding, _subject: &str) -> Message {
    match *finding {}
}
