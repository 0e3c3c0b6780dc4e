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
        Some(Line {
            text: line.strip_suffix(b"\r").unwrap_or(line),
            start,
            next,
        })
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
        Some(b'@') => value()
            .split(|byte| !byte.is_ascii_alphanumeric())
            .any(|word| matches!(word, b"global" | b"constant" | b"alias" | b"ifunc")),
        Some(b'%') => value().starts_with(b"type "),
        Some(b'$') => value().starts_with(b"comdat "),
        Some(b'!') => starts_with_any(value(), &["!{", "distinct !", "!DI", "!GenericDI"]),
        Some(b'^') => starts_with_any(value(), &["module:", "gv:", "typeid", "flags:", "blockcount:"]),
        Some(b'd') => starts_with_any(line, &["define ", "declare "]) && names_a_function(line),
        _ => starts_with_any(
            line,
            &[
                "source_filename =",
                "target datalayout",
                "target triple",
                "attributes #",
                "module asm \"",
            ],
        ),
    }
}

/// Whether this line is more likely mistyped IR than prose, so that skipping it could hide a mistake.
pub fn resembles_ir(line: &[u8]) -> bool {
    const AFTER_A_NAME: &[&str] = &[
        "global", "constant", "alias", "type ", "comdat", "internal", "private", "external", "!{",
        "distinct", "!DI",
    ];
    let line = line.trim_ascii();
    let first_word = words(line).next().unwrap_or_default();
    let rest = line[first_word.len()..].trim_ascii_start();
    let nearly = |keyword: &str| {
        let is_close = |word| strsim::damerau_levenshtein(word, keyword) <= 2;
        first_word.starts_with(keyword.as_bytes())
            || (first_word.len() < 20 && str::from_utf8(first_word).is_ok_and(is_close))
    };
    let has_any = |bytes: &[u8]| line.iter().any(|byte| bytes.contains(byte));
    let is_name = matches!(first_word, [b'@' | b'%' | b'$' | b'!', _, ..]);
    starts_definition(line)
        || (is_name && (rest.is_empty() || has_any(b"=") || starts_with_any(rest, AFTER_A_NAME)))
        || rest
            .strip_prefix(b"= ")
            .is_some_and(|value| starts_with_any(value, AFTER_A_NAME))
        || (names_a_function(line) && line.ends_with(b"{"))
        || (has_any(b"@(") && ["define", "declare"].into_iter().any(nearly))
        || (has_any(b"=")
            && ["attributes", "target", "source_filename"]
                .into_iter()
                .any(nearly))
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

/// Where the definition that `text` starts with ends: after the first line that closes all its brackets, unless
/// a function's body or the rest of a variable is still to come.
pub fn definition_end(text: &[u8]) -> Option<usize> {
    let is_function = text.trim_ascii_start().starts_with(b"define ");
    let own_indentation = indentation(text);
    let mut depth = 0_isize;
    let mut lines = lines(text).peekable();
    while let Some(line) = lines.next() {
        let mut last = None;
        for (_, byte) in code_bytes(line.text).filter(|(_, byte)| !byte.is_ascii_whitespace()) {
            depth += isize::from(b"([{".contains(&byte)) - isize::from(b")]}".contains(&byte));
            last = Some(byte);
        }
        let continues = |next: &Line| {
            let is_indented = indentation(next.text) > own_indentation && !next.is_blank_or_comment();
            is_indented || starts_with_any(next.text, &["[", "{", "<{", ","])
        };
        let is_finished = if is_function {
            last == Some(b'}')
        } else {
            !lines.peek().is_some_and(continues)
        };
        if depth <= 0 && is_finished {
            return Some(line.next);
        }
    }
    None
}

pub fn indentation(line: &[u8]) -> usize {
    line.len() - line.trim_ascii_start().len()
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
    text.split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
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
