//! From the bytes of a text file to the UTF-8 that positions refer to. Only a byte-order mark decides.

use bytes::Bytes;
use encoding_rs::{Encoding, UTF_8, UTF_16LE};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ByteOrderMark {
    Utf8,
    Utf16,
}

pub struct Decoded {
    /// Without the mark. It may hold bytes that are not UTF-8, which LLVM allows in strings and comments.
    pub text: Bytes,
    pub mark: Option<ByteOrderMark>,
}

/// Decodes every text input: IR, a value tree or a saved permalink. Only UTF-16 is copied.
pub fn decode(bytes: Bytes) -> Decoded {
    let Some((encoding, mark_length)) = Encoding::for_bom(&bytes) else {
        return Decoded {
            text: bytes,
            mark: None,
        };
    };
    let content = bytes.slice(mark_length..);
    if encoding == UTF_8 {
        return Decoded {
            text: content,
            mark: Some(ByteOrderMark::Utf8),
        };
    }
    // `Encoding::decode` would link the tables of every legacy encoding into the WebAssembly.
    let unit = if encoding == UTF_16LE {
        u16::from_le_bytes
    } else {
        u16::from_be_bytes
    };
    let units = content.as_chunks().0.iter().copied().map(unit);
    let text: String = char::decode_utf16(units)
        .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect();
    Decoded {
        text: text.into(),
        mark: Some(ByteOrderMark::Utf16),
    }
}
