//! Characters that web pages, word processors and terminals put into a paste.

use std::ops::Range;

use memchr::{memchr_iter, memmem};

use super::Notes;
use super::lines::lines;
use crate::base::lines::line_break;
use crate::base::{MappedText, Rewrite};
use crate::diagnostic::Repair;

/// Replaces, from left to right, the characters that one kind of damage has put into a text.
type Replacer = fn(&[u8], &mut Rewrite);

pub fn repair(mut text: MappedText, notes: &mut Notes) -> MappedText {
    let repairs: [(Replacer, Repair); 4] = [
        (replace_carriage_returns, Repair::CarriageReturns),
        (remove_colour_codes, Repair::ColourCodes),
        (replace_unusual_spaces, Repair::UnusualSpaces),
        (replace_curly_quotes, Repair::CurlyQuotes),
    ];
    for (replacer, repair) in repairs {
        let mut rewrite = text.rewrite();
        replacer(text.bytes(), &mut rewrite);
        let first_change = rewrite.first_change();
        if let Some(repaired) = rewrite.finish() {
            notes.repaired(first_change, repair);
            text = repaired;
        }
    }
    text
}

pub fn replace_carriage_returns(text: &[u8], rewrite: &mut Rewrite) {
    if line_break(text) != b'\r' {
        return;
    }
    for at in memchr_iter(b'\r', text) {
        rewrite.replace(at..at + 1, b"\n");
    }
}

fn remove_colour_codes(text: &[u8], rewrite: &mut Rewrite) {
    const INTRODUCER: &[u8] = b"\x1B[";
    for start in memmem::find_iter(text, INTRODUCER) {
        let mut last = start + INTRODUCER.len();
        while let Some(b'0'..=b'9' | b';') = text.get(last) {
            last += 1;
        }
        if let Some(b'm' | b'K') = text.get(last) {
            rewrite.remove(start..last + 1);
        }
    }
}

/// Strings are repaired too: LLVM prints these characters escaped, so raw ones came from the clipboard.
fn replace_unusual_spaces(text: &[u8], rewrite: &mut Rewrite) {
    visit_non_ascii(text, 0, |range, character| match character {
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => rewrite.replace(range, b" "),
        '\u{200B}' | '\u{2060}' | '\u{FEFF}' => rewrite.remove(range),
        _ => {}
    });
}

/// A line that has straight quotation marks may hold curly ones in a string, and is left alone.
fn replace_curly_quotes(text: &[u8], rewrite: &mut Rewrite) {
    for line in lines(text) {
        if line.text.is_ascii() || line.text.contains(&b'"') {
            continue;
        }
        visit_non_ascii(line.text, line.start, |range, character| {
            if matches!(character, '“' | '”') {
                rewrite.replace(range, b"\"");
            }
        });
    }
}

/// Visits the characters beyond ASCII in `text`, which starts at `offset`. Bytes that are not UTF-8 are none.
fn visit_non_ascii(text: &[u8], mut offset: usize, mut visit: impl FnMut(Range<usize>, char)) {
    for chunk in text.utf8_chunks() {
        let valid = chunk.valid();
        if !valid.is_ascii() {
            for (at, character) in valid.char_indices() {
                if !character.is_ascii() {
                    let start = offset + at;
                    visit(start..start + character.len_utf8(), character);
                }
            }
        }
        offset += valid.len() + chunk.invalid().len();
    }
}
