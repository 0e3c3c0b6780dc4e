//! Users' text, made safe to show or to write as a name.

use std::fmt::Write;

/// At most `longest` characters of `text`, with escapes for those that would steer a terminal or a reader.
pub fn printable(text: &str, longest: usize) -> String {
    let mut shown = String::with_capacity(text.len().min(longest));
    let mut characters = text.chars();
    for character in characters.by_ref().take(longest) {
        let changes_layout = matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || changes_layout {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    if characters.next().is_some() {
        shown.push('…');
    }
    shown
}

/// All of a text that may quote the input, made safe to show. Its line breaks stay.
pub fn printable_lines(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(|line| printable(line, usize::MAX)).collect();
    lines.join("\n")
}

/// A name with its sigil, quoted and escaped as by `printLLVMName` in LLVM's AsmWriter.cpp.
pub fn spell(sigil: char, name: &[u8]) -> String {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_');
    let mut spelling = String::with_capacity(name.len() + 3);
    spelling.push(sigil);
    let starts_like_a_name = name.first().is_some_and(|first| !first.is_ascii_digit());
    if starts_like_a_name && name.iter().all(is_plain) {
        spelling.push_str(&String::from_utf8_lossy(name));
    } else {
        spelling.push_str(&quote(name));
    }
    spelling
}

/// A string literal of LLVM IR, as by `printEscapedString` in LLVM's StringExtras.cpp.
pub fn quote(text: &[u8]) -> String {
    let mut quoted = String::from('"');
    for &byte in text {
        match byte {
            b'\\' => quoted.push_str("\\\\"),
            b' '..=b'~' if byte != b'"' => quoted.push(byte.into()),
            _ => _ = write!(quoted, "\\{byte:02X}"),
        }
    }
    quoted.push('"');
    quoted
}
