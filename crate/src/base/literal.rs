//! Finding the string literal or the name under a position in text.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memrchr};

/// How far back the start of a line is looked for, in bytes.
const LOOK_BACK: usize = 1 << 16;

/// The string literal that holds an offset, with its quotes.
pub fn string_literal_at(text: &[u8], offset: usize) -> Option<Range<usize>> {
    let earliest = offset.saturating_sub(LOOK_BACK);
    let mut next = match memrchr(b'\n', text.get(earliest..offset)?) {
        Some(newline) => earliest + newline + 1,
        None => earliest,
    };
    loop {
        let open = next + memchr(b'"', text.get(next..=offset)?)?;
        let mut quotes = memchr_iter(b'"', &text[open + 1..]).map(|quote| open + 1 + quote);
        let close = quotes.find(|&quote| !is_escaped(text, quote))?;
        next = close + 1;
        if offset < next {
            return Some(open..next);
        }
    }
}

fn is_escaped(text: &[u8], offset: usize) -> bool {
    let backslashes = text[..offset].iter().rev().take_while(|&&byte| byte == b'\\');
    backslashes.count() % 2 == 1
}

/// Whether a name can have this byte without quotes.
pub fn is_in_plain_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-$._".contains(&byte)
}
