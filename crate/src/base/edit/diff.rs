//! The pruned text against the input, line by line. The edits say what changed, so nothing is searched for.

use std::ops::Range;

use super::{Pruned, is_line_start, line_end, line_start};

/// How many unchanged lines are shown on each side of a change.
const CONTEXT: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Kept,
    Removed,
    Added,
    /// This many unchanged lines that are not shown.
    Gap(u32),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DiffLine {
    pub change: Change,
    /// The numbers that the next line has in the input and in the pruned text.
    pub old_line: u32,
    pub new_line: u32,
    /// Where it starts: in the pruned text if it was added, else in the input.
    pub start: u32,
}

/// A changed stretch of whole lines, in the input and in the pruned text.
struct Hunk {
    old: Range<usize>,
    new: Range<usize>,
}

impl Pruned {
    pub fn diff(&self, input: &[u8]) -> Vec<DiffLine> {
        let mut listing = Listing {
            lines: Vec::new(),
            old_line: 1,
            new_line: 1,
        };
        let mut done = 0;
        for hunk in self.hunks(input) {
            let context_after_previous = if done == 0 { 0 } else { CONTEXT };
            listing.unchanged(input, done..hunk.old.start, context_after_previous, CONTEXT);
            done = hunk.old.end;
            for start in line_starts(input, hunk.old) {
                listing.push(Change::Removed, start);
            }
            for start in line_starts(&self.text, hunk.new) {
                listing.push(Change::Added, start);
            }
        }
        listing.unchanged(input, done..input.len(), CONTEXT, 0);
        listing.lines
    }

    fn hunks(&self, input: &[u8]) -> Vec<Hunk> {
        let mut hunks: Vec<Hunk> = Vec::new();
        // Where the latest edit ends, in the input and in the pruned text.
        let mut old_end = 0;
        let mut new_end = 0;
        for edit in &self.edits {
            let old_start = edit.range.start.max(old_end);
            let new_start = new_end + (old_start - old_end);
            old_end = edit.range.end.max(old_end);
            new_end = new_start + edit.replacement.len();

            // Edits on one line share a hunk, so a long line is searched for its ends only once.
            let mut hunk = match hunks.pop_if(|last| last.old.end > old_start) {
                Some(hunk) => hunk,
                None => {
                    let column = old_start - line_start(input, old_start);
                    Hunk {
                        old: old_start - column..old_start,
                        new: new_start - column..new_start,
                    }
                }
            };
            if hunk.old.end <= old_end {
                let ends_with_line = is_line_start(input, old_end) && is_line_start(&self.text, new_end);
                hunk.old.end = if ends_with_line {
                    old_end
                } else {
                    line_end(input, old_end)
                };
            }
            hunk.new.end = new_end + (hunk.old.end - old_end);
            hunks.push(hunk);
        }
        hunks
    }
}

struct Listing {
    lines: Vec<DiffLine>,
    old_line: u32,
    new_line: u32,
}

impl Listing {
    fn push(&mut self, change: Change, start: usize) {
        self.lines.push(DiffLine {
            change,
            old_line: self.old_line,
            new_line: self.new_line,
            start: start as u32,
        });
        let (old_lines, new_lines) = match change {
            Change::Kept => (1, 1),
            Change::Removed => (1, 0),
            Change::Added => (0, 1),
            Change::Gap(count) => (count, count),
        };
        self.old_line += old_lines;
        self.new_line += new_lines;
    }

    /// Shows the first `head` and last `tail` lines of a range, and a gap for the others.
    fn unchanged(&mut self, input: &[u8], range: Range<usize>, head: usize, tail: usize) {
        let count = line_starts(input, range.clone()).count();
        let hidden = if count > head + tail + 1 {
            head..count - tail
        } else {
            0..0
        };
        for (index, start) in line_starts(input, range).enumerate() {
            if !hidden.contains(&index) {
                self.push(Change::Kept, start);
            } else if index == hidden.start {
                self.push(Change::Gap(hidden.len() as u32), start);
            }
        }
    }
}

fn line_starts(text: &[u8], range: Range<usize>) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(range.start), |&start| Some(line_end(text, start)))
        .take_while(move |&start| start < range.end)
}
