//! The pruned text against the input, line by line. The edits say what changed, so nothing is searched for.

use std::ops::Range;

use super::Pruned;
use super::edits::{line_end, line_start};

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

impl Pruned {
    pub fn diff(&self, input: &[u8]) -> Vec<DiffLine> {
        let mut listing = Listing {
            lines: Vec::new(),
            old_line: 1,
            new_line: 1,
        };
        let mut done = 0;
        for (old, new) in self.hunks(input) {
            listing.unchanged(
                input,
                done..old.start,
                if done == 0 { 0 } else { CONTEXT },
                CONTEXT,
            );
            done = old.end;
            line_starts(input, old).for_each(|start| listing.push(Change::Removed, start));
            line_starts(&self.text, new).for_each(|start| listing.push(Change::Added, start));
        }
        listing.unchanged(input, done..input.len(), CONTEXT, 0);
        listing.lines
    }

    /// The changed stretches of both texts, widened to whole lines.
    fn hunks(&self, input: &[u8]) -> Vec<(Range<usize>, Range<usize>)> {
        let mut hunks: Vec<(Range<usize>, Range<usize>)> = Vec::new();
        let (mut old_done, mut new_done) = (0, 0);
        for edit in &self.edits {
            let start = edit.range.start.max(old_done);
            let new_start = new_done + (start - old_done);
            (old_done, new_done) = (edit.range.end.max(old_done), new_start + edit.replacement.len());
            let (old, new, known_end) = match hunks.pop_if(|(old, _)| old.end > start) {
                Some((old, new)) => (old.start, new.start, old.end),
                None => (
                    line_start(input, start),
                    new_start - (start - line_start(input, start)),
                    0,
                ),
            };
            let ends_line = |text: &[u8], end: usize| matches!(text[..end].last(), None | Some(b'\n'));
            let old_end = if known_end > old_done {
                known_end
            } else if ends_line(input, old_done) && ends_line(&self.text, new_done) {
                old_done
            } else {
                line_end(input, old_done)
            };
            hunks.push((old..old_end, new..new_done + (old_end - old_done)));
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
        let count = if let Change::Gap(count) = change { count } else { 1 };
        self.old_line += if change == Change::Added { 0 } else { count };
        self.new_line += if change == Change::Removed { 0 } else { count };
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
