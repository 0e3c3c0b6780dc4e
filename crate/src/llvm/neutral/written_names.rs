//! The `@name` or `%name` under a position in IR text.

use std::ops::Range;

use crate::base::{is_in_plain_name, string_literal_at};
use crate::liveness::WrittenName;

pub fn name_at(text: &[u8], offset: usize, in_function: bool) -> Option<WrittenName> {
    // The position may be on the sigil, just before the name.
    let quoted = string_literal_at(text, offset).or_else(|| string_literal_at(text, offset + 1));
    let name = quoted.unwrap_or_else(|| plain_name_at(text, offset));
    let sigil = name.start.checked_sub(1)?;
    if !is_sigil(text[sigil]) {
        return None;
    }
    // In a function, `%3` is nearly always a value, not the type of that number.
    if in_function && text[sigil] == b'%' && text[name.clone()].iter().all(u8::is_ascii_digit) {
        return None;
    }
    let range = sigil..name.end;
    let candidates = vec![String::from_utf8_lossy(&text[range.clone()]).into_owned()];
    Some(WrittenName { range, candidates })
}

fn plain_name_at(text: &[u8], offset: usize) -> Range<usize> {
    let inside = match text.get(offset) {
        Some(&byte) if is_sigil(byte) => offset + 1,
        _ => offset.min(text.len()),
    };
    let before = text[..inside]
        .iter()
        .rev()
        .take_while(|&&byte| is_in_plain_name(byte))
        .count();
    let after = text[inside..]
        .iter()
        .take_while(|&&byte| is_in_plain_name(byte))
        .count();
    inside - before..inside + after
}

fn is_sigil(byte: u8) -> bool {
    matches!(byte, b'@' | b'%')
}
