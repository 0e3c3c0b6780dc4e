//! From the bytes of a text file to UTF-8, the text that positions refer to.

use bytes::Bytes;

use super::Notes;

const UTF8_MARK: &[u8] = b"\xEF\xBB\xBF";

type ByteOrder = fn([u8; 2]) -> u16;

/// Drops a byte-order mark and decodes UTF-16. Any other text is passed on without a look or a copy.
pub fn decode(bytes: Bytes, notes: &mut Notes) -> Bytes {
    let (units, unit): (_, ByteOrder) = match bytes.as_ref() {
        [0xFF, 0xFE, units @ ..] => (units, u16::from_le_bytes),
        [0xFE, 0xFF, units @ ..] => (units, u16::from_be_bytes),
        units @ [1..=0x7F, 0, 1..=0x7F, 0, ..] => (units, u16::from_le_bytes),
        units @ [0, 1..=0x7F, 0, 1..=0x7F, ..] => (units, u16::from_be_bytes),
        text if text.starts_with(UTF8_MARK) => {
            notes.repaired(None, "A byte-order mark was skipped.");
            return bytes.slice(UTF8_MARK.len()..);
        }
        _ => return bytes,
    };
    notes.repaired(
        None,
        "The input is UTF-16, as a PowerShell redirect writes it, and was converted to UTF-8.",
    );
    char::decode_utf16(units.as_chunks().0.iter().copied().map(unit))
        .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect::<String>()
        .into()
}
