//! An input that arrives in pieces.

use super::Input;
use crate::base::limits::{MAX_INPUT_BYTES, MAX_IR_BYTES};
use crate::session::HeadStart;

/// Gathers the bytes of an input. IR text is read as it arrives, so that little is left to do after the last piece.
pub struct InputBuffer {
    bytes: Vec<u8>,
    head_start: HeadStart,
}

impl InputBuffer {
    /// It is empty, with room for `size` bytes.
    pub fn new(size: usize) -> Self {
        let size = size.min(MAX_INPUT_BYTES);
        Self {
            bytes: Vec::with_capacity(size),
            head_start: HeadStart::new(size),
        }
    }

    /// Adds bytes at its end. It needs a stack of [`STACK_BYTES`](crate::STACK_BYTES).
    pub fn append(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() <= MAX_IR_BYTES {
            self.head_start.read_more(&self.bytes);
        }
    }

    /// It gives the same answers as [`Input::new`] of the same bytes.
    pub fn finish(self, name: String) -> Input {
        let mut input = Input::new(name, self.bytes);
        input.head_start = self.head_start;
        input
    }
}
