//! What a line of a paste looks like. These guesses only choose the text to parse; the parser judges it.

use std::ops::Range;

use memchr::{memchr, memmem};

/// One line, without its line break.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    pub start: usize,
    /// Where the next line starts.
    pub next: usize,
}

pub fn lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next;
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr(b'\n', rest);
        next += length.map_or(rest.len(), |length| length + 1);
        let line = &rest[..length.unwrap_or(rest.len())];
        Some(Line { text: line.strip_suffix(b"\r").unwrap_or(line), start, next })
    })
}

impl<'a> Line<'a> {
    /// The line with its line break.
    pub fn range(&self) -> Range<usize> {
        self.start..self.next
    }

    pub fn trimmed(&self) -> &'a [u8] {
        self.text.trim_ascii()
    }

    pub fn is_blank_or_comment(&self) -> bool {
        matches!(self.trimmed().first(), None | Some(b';'))
    }
}

pub fn contains(text: &[u8], part: &str) -> bool {
    memmem::find(text, part.as_bytes()).is_some()
}

pub fn starts_with_any(text: &[u8], starts: &[&str]) -> bool {
    starts.iter().any(|start| text.starts_with(start.as_bytes()))
}

/// Whether a top-level definition or declaration of IR starts on this line.
pub fn starts_definition(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    let value = || memmem::find(line, b" = ").map_or(&[][..], |at| &line[at + 3..]);
    match line.first() {
        Some(b'@') => {
            words(value()).any(|word| matches!(word, b"global" | b"constant" | b"alias" | b"ifunc"))
        }
        Some(b'%') => value().starts_with(b"type "),
        Some(b'$') => value().starts_with(b"comdat "),
        Some(b'!') => starts_with_any(value(), &["!{", "distinct !", "!DI", "!GenericDI"]),
        Some(b'^') => starts_with_any(value(), &["module:", "gv:", "typeid", "flags:", "blockcount:"]),
        Some(b'd') => starts_with_any(line, &["define ", "declare "]) && names_a_function(line),
        _ => starts_with_any(
            line,
            &["source_filename =", "target datalayout", "target triple", "attributes #", "module asm \""],
        ),
    }
}

/// Whether this line is more likely mistyped IR than prose, so that skipping it could hide a mistake.
pub fn resembles_ir(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let first_word = String::from_utf8_lossy(words(line).next().unwrap_or_default());
    let nearly = |keyword| first_word.len() < 20 && strsim::damerau_levenshtein(&first_word, keyword) <= 2;
    let assigns = line.contains(&b'=');
    starts_definition(line)
        || (matches!(line, [b'@' | b'%' | b'$' | b'!', second, ..] if *second != b' ') && assigns)
        || (names_a_function(line) && (line.ends_with(b"{") || nearly("define") || nearly("declare")))
        || (assigns && (nearly("attributes") || nearly("target") || nearly("source_filename")))
        || (assigns
            && words(line).nth(2).is_some_and(|word| matches!(word, b"global" | b"constant" | b"type")))
}

/// Whether this line could stand inside a function body as LLVM prints it.
pub fn is_body_line(line: &Line) -> bool {
    let is_label = || words(line.text).next().is_some_and(|word| word.ends_with(b":"));
    line.is_blank_or_comment() || line.text.first().is_some_and(u8::is_ascii_whitespace) || is_label()
}

/// Whether `text` holds IR or a value tree.
pub fn holds_input(text: &[u8]) -> bool {
    holds_ir(text) || contains(text, "\"decls\"")
}

pub fn holds_ir(text: &[u8]) -> bool {
    lines(text).any(|line| starts_definition(line.text))
}

/// Where the definition that `text` starts with ends: at the end of the first line that closes all its brackets.
pub fn definition_end(text: &[u8]) -> Option<usize> {
    let mut awaits_body = text.trim_ascii_start().starts_with(b"define ");
    let mut depth = 0_isize;
    for line in lines(text) {
        for (_, byte) in code_bytes(line.text) {
            match byte {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth -= 1,
                _ => {}
            }
            if !byte.is_ascii_whitespace() && depth == 0 {
                awaits_body = awaits_body && !(byte == b'}' && line.trimmed().ends_with(b"}"));
            } else if byte == b'{' && line.trimmed().ends_with(b"{") {
                awaits_body = false;
            }
        }
        if depth <= 0 && !awaits_body {
            return Some(line.next);
        }
    }
    None
}

/// The bytes of a line of IR that are outside strings and comments, with their offsets.
pub fn code_bytes(line: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let mut in_string = false;
    let outside_strings = line.iter().copied().enumerate().filter(move |&(_, byte)| {
        in_string ^= byte == b'"';
        !in_string && byte != b'"'
    });
    outside_strings.take_while(|&(_, byte)| byte != b';')
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// The start of `text`, short enough to quote in a note.
pub fn quotation(text: &[u8]) -> String {
    const LONGEST: usize = 60;
    let text = text.trim_ascii();
    let start = String::from_utf8_lossy(&text[..text.len().min(4 * LONGEST + 4)]);
    match start.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &start[..end]),
        None => start.into_owned(),
    }
}

fn names_a_function(line: &[u8]) -> bool {
    memmem::find(line, b" @").is_some_and(|at| line[at..].contains(&b'('))
}

/// The name, with its sigil, of the global that this line defines or declares.
pub fn defined_global(line: &[u8]) -> Option<&[u8]> {
    if !starts_with_any(line, &["@", "define ", "declare "]) {
        return None;
    }
    let name = &line[code_bytes(line).find(|&(_, byte)| byte == b'@')?.0..];
    let length = match name.get(1)? {
        b'"' => memchr(b'"', &name[2..])? + 3,
        _ => name.iter().position(|byte| b" (".contains(byte))?,
    };
    Some(&name[..length])
}
