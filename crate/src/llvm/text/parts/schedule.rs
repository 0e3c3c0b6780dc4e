//! Who reads which part. A thread takes one whenever it is free, since neither parts nor cores are equally fast.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use memchr::memchr_iter;

use super::part::Part;
use crate::base::Lock;
use crate::llvm::text::module::seems_to_start_function_or_node;

/// What the main parser does about one part.
pub enum Turn<'a> {
    Read {
        end: u32,
    },
    Absorb {
        start: u32,
        helper: usize,
        /// It gives an error if the helper could not read the part.
        part: Receiver<Part<'a>>,
    },
}

pub struct Schedule<'a>(Lock<State<'a>>);

struct State<'a> {
    text: &'a [u8],
    part_bytes: usize,
    /// The text before this has been given out.
    given_out: usize,
    /// Those that the main parser has not begun, in the order of the text.
    turns: VecDeque<Turn<'a>>,
}

impl<'a> Schedule<'a> {
    pub fn new(text: &'a [u8], part_bytes: usize) -> Self {
        Self(Lock::from(State {
            text,
            part_bytes,
            given_out: 0,
            turns: VecDeque::new(),
        }))
    }

    /// For the main parser, which stands at `offset`.
    pub fn next_turn(&self, offset: u32) -> Option<Turn<'a>> {
        let mut state = self.0.lock();
        if state.turns.is_empty() {
            state.leave_part_to_main_parser(offset);
        }
        state.turns.pop_front()
    }

    /// A part to read for a helper that stands at `offset`, and where to send it.
    pub fn part_for_helper(&self, helper: usize, offset: u32) -> Option<(Range<u32>, SyncSender<Part<'a>>)> {
        let mut state = self.0.lock();
        // With a part of its own to read first, the main parser need not wait for this one.
        if !state.turns.iter().any(|turn| matches!(turn, Turn::Read { .. })) {
            state.leave_part_to_main_parser(offset);
        }
        let range = state.next_part(offset)?;
        let (sender, part) = sync_channel(1);
        let start = range.start;
        state.turns.push_back(Turn::Absorb { start, helper, part });
        Some((range, sender))
    }

    /// Gives out no more parts.
    pub fn close(&self) {
        let mut state = self.0.lock();
        state.given_out = state.text.len();
    }
}

impl State<'_> {
    fn leave_part_to_main_parser(&mut self, offset: u32) {
        if let Some(range) = self.next_part(offset) {
            self.turns.push_back(Turn::Read { end: range.end });
        }
    }

    /// It starts no earlier than `offset`, which keeps the head out of all parts.
    fn next_part(&mut self, offset: u32) -> Option<Range<u32>> {
        let start = self.given_out.max(offset as usize);
        if start == self.text.len() {
            return None;
        }
        self.given_out = guess_start(self.text, start + self.part_bytes).unwrap_or(self.text.len());
        Some(start as u32..self.given_out as u32)
    }
}

fn guess_start(text: &[u8], after: usize) -> Option<usize> {
    let mut line_starts = memchr_iter(b'\n', text.get(after..)?).map(|index| after + index + 1);
    line_starts.find(|&start| seems_to_start_function_or_node(&text[start..]))
}
