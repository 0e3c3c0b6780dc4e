//! An input that arrives in pieces, so that the page never holds a large file twice.

use wasm_bindgen::prelude::*;

use super::Workspace;
use super::convert::Answer;
use crate::base::limits::MAX_INPUT_BYTES;

/// Unstable: the bytes of an input, in the WebAssembly's own memory.
#[wasm_bindgen]
pub struct InputBuffer(Vec<u8>);

#[wasm_bindgen]
impl InputBuffer {
    /// It is empty, with room for `size` bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(size: usize) -> Self {
        Self(Vec::with_capacity(size.min(MAX_INPUT_BYTES)))
    }

    /// Adds bytes at its end.
    pub fn append(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }
}

#[wasm_bindgen]
impl Workspace {
    /// Unstable: `setInput`, which uses the buffer up.
    #[wasm_bindgen(js_name = setInputBuffer)]
    pub fn set_input_buffer(&mut self, index: usize, name: String, buffer: InputBuffer) -> Answer<()> {
        self.set_input(index, name, buffer.0)
    }
}
