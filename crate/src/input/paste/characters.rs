//! Characters that web pages, word processors and terminals put into a paste.

use std::ops::Range;

use super::Notes;
use super::lines::lines;
use crate::base::MappedText;

/// The replacements that one kind of damage calls for, from left to right.
type Replacements = Vec<(Range<usize>, &'static [u8])>;
type Finder = fn(&[u8]) -> Replacements;

pub fn repair(mut text: MappedText, notes: &mut Notes) -> MappedText {
    let repairs: [(Finder, &str); 4] = [
        (
            lone_carriage_returns,
            "Carriage returns were read as line breaks.",
        ),
        (colour_codes, "A terminal's colour codes were skipped."),
        (
            unusual_spaces,
            "No-break spaces and invisible characters were read as ordinary spacing.",
        ),
        (curly_quotes, "Curly quotation marks were read as straight ones."),
    ];
    for (find, message) in repairs {
        let replacements = find(text.bytes());
        let first = replacements
            .first()
            .map(|(range, _)| text.given_offset(range.start));
        let mut rewrite = text.rewrite();
        for (range, new) in replacements {
            rewrite.replace(range, new);
        }
        if let Some(repaired) = rewrite.finish() {
            notes.repaired(first, message);
            text = repaired;
        }
    }
    text
}

fn lone_carriage_returns(text: &[u8]) -> Replacements {
    if memchr::memchr(b'\n', text).is_some() {
        return Vec::new();
    }
    memchr::memchr_iter(b'\r', text)
        .map(|at| (at..at + 1, &b"\n"[..]))
        .collect()
}

fn colour_codes(text: &[u8]) -> Replacements {
    let code_at = |start: usize| {
        let parameters = text[start + 2..]
            .iter()
            .take_while(|byte| matches!(byte, b'0'..=b'9' | b';'))
            .count();
        let last = start + 2 + parameters;
        matches!(text.get(last), Some(b'm' | b'K')).then_some((start..last + 1, &b""[..]))
    };
    memchr::memmem::find_iter(text, b"\x1B[")
        .filter_map(code_at)
        .collect()
}

/// Strings are repaired too: LLVM prints these characters escaped, so raw ones came from the clipboard.
fn unusual_spaces(text: &[u8]) -> Replacements {
    let replacement = |(range, character)| match character {
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => Some((range, &b" "[..])),
        '\u{200B}' | '\u{2060}' | '\u{FEFF}' => Some((range, &b""[..])),
        _ => None,
    };
    non_ascii(text, 0).filter_map(replacement).collect()
}

/// A line that has straight quotation marks may hold curly ones in a string, and is left alone.
fn curly_quotes(text: &[u8]) -> Replacements {
    lines(text)
        .filter(|line| !line.text.is_ascii() && !line.text.contains(&b'"'))
        .flat_map(|line| non_ascii(line.text, line.start))
        .filter(|(_, character)| matches!(character, '“' | '”'))
        .map(|(range, _)| (range, &b"\""[..]))
        .collect()
}

/// The characters beyond ASCII in `text`, which starts at `start`. Bytes that are not UTF-8 count as Latin-1.
fn non_ascii(text: &[u8], mut start: usize) -> impl Iterator<Item = (Range<usize>, char)> {
    text.utf8_chunks().flat_map(move |chunk| {
        let (valid_start, invalid_start) = (start, start + chunk.valid().len());
        start = invalid_start + chunk.invalid().len();
        let valid = if chunk.valid().is_ascii() {
            ""
        } else {
            chunk.valid()
        };
        let valid = valid
            .char_indices()
            .filter(|(_, character)| !character.is_ascii());
        let invalid = chunk.invalid().iter().zip(invalid_start..);
        valid
            .map(move |(at, character)| {
                (
                    valid_start + at..valid_start + at + character.len_utf8(),
                    character,
                )
            })
            .chain(invalid.map(|(&byte, at)| (at..at + 1, char::from(byte))))
    })
}
