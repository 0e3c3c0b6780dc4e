//! An input that arrives in pieces. The page never holds it twice, and text is read while the browser fetches more.

use wasm_bindgen::prelude::*;

use super::Workspace;
use super::convert::Answer;
use crate::unstable;

/// Unstable: the bytes of an input, in the WebAssembly's own memory.
#[wasm_bindgen]
pub struct InputBuffer(unstable::InputBuffer);

#[wasm_bindgen]
impl InputBuffer {
    /// It is empty, with room for `size` bytes.
    #[wasm_bindgen(constructor)]
    pub fn new(size: usize) -> Self {
        Self(unstable::InputBuffer::new(size))
    }

    /// Adds bytes at its end.
    pub fn append(&mut self, bytes: &[u8]) {
        self.0.append(bytes);
    }
}

#[wasm_bindgen]
impl Workspace {
    /// Unstable: `setInput`, which uses the buffer up.
    #[wasm_bindgen(js_name = setInputBuffer)]
    pub fn set_input_buffer(&mut self, index: usize, name: String, buffer: InputBuffer) -> Answer<()> {
        self.put(index, buffer.0.finish(name))
    }
}
