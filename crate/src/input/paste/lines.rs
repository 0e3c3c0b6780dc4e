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
    lines_from(text, 0)
}

/// The lines from `offset` on, with their offsets in the whole text.
pub fn lines_from(text: &[u8], offset: usize) -> impl Iterator<Item = Line<'_>> + Clone {
    let mut next = offset;
    std::iter::from_fn(move || {
        let start = next;
        if start >= text.len() {
            return None;
        }
        let end = memchr(b'\n', &text[start..]).map_or(text.len(), |length| start + length);
        next = text.len().min(end + 1);
        let line = &text[start..end];
        Some(Line {
            text: line.strip_suffix(b"\r").unwrap_or(line),
            start,
            next,
        })
    })
}

/// A heading line, and the lines up to the next one.
pub struct Section<T> {
    /// What the heading says.
    pub title: T,
    /// Where the heading starts.
    pub start: usize,
    pub body: Range<usize>,
}

/// Divides `text` at the lines that `title_of` takes for headings.
pub fn sections<'a, T>(text: &'a [u8], title_of: impl Fn(&Line<'a>) -> Option<T>) -> Vec<Section<T>> {
    let mut sections: Vec<Section<T>> = Vec::new();
    for line in lines(text) {
        let Some(title) = title_of(&line) else {
            continue;
        };
        if let Some(previous) = sections.last_mut() {
            previous.body.end = line.start;
        }
        sections.push(Section {
            title,
            start: line.start,
            body: line.next..text.len(),
        });
    }
    sections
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
    match line.first() {
        Some(b'@') => assigned_value(line)
            .split(|byte| !byte.is_ascii_alphanumeric())
            .any(|word| matches!(word, b"global" | b"constant" | b"alias" | b"ifunc")),
        Some(b'%') => assigned_value(line).starts_with(b"type "),
        Some(b'$') => assigned_value(line).starts_with(b"comdat "),
        Some(b'!') => starts_with_any(assigned_value(line), &["!{", "distinct !", "!DI", "!GenericDI"]),
        Some(b'^') => starts_with_any(
            assigned_value(line),
            &["module:", "gv:", "typeid", "flags:", "blockcount:"],
        ),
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

/// What follows the first ` = `. Empty if there is none.
fn assigned_value(line: &[u8]) -> &[u8] {
    const EQUALS: &[u8] = b" = ";
    match memmem::find(line, EQUALS) {
        Some(at) => &line[at + EQUALS.len()..],
        None => &[],
    }
}

/// Whether this line is more likely mistyped IR than prose, so that skipping it could hide a mistake.
pub fn resembles_ir(line: &[u8]) -> bool {
    const AFTER_A_NAME: &[&str] = &[
        "global", "constant", "alias", "type ", "comdat", "internal", "private", "external", "!{",
        "distinct", "!DI",
    ];
    let line = line.trim_ascii();
    if starts_definition(line) || (names_a_function(line) && line.ends_with(b"{")) {
        return true;
    }
    let first_word = words(line).next().unwrap_or_default();
    let rest = line[first_word.len()..].trim_ascii_start();
    let has_equals = line.contains(&b'=');

    let starts_with_name = matches!(first_word, [b'@' | b'%' | b'$' | b'!', _, ..]);
    if starts_with_name && (rest.is_empty() || has_equals || starts_with_any(rest, AFTER_A_NAME)) {
        return true;
    }
    // A name that lacks its sigil.
    if let Some(value) = rest.strip_prefix(b"= ")
        && starts_with_any(value, AFTER_A_NAME)
    {
        return true;
    }
    let has_signature = line.contains(&b'@') || line.contains(&b'(');
    if has_signature && is_nearly(first_word, &["define", "declare"]) {
        return true;
    }
    has_equals && is_nearly(first_word, &["attributes", "target", "source_filename"])
}

/// Whether `word` starts with one of `keywords`, or is one with a typing mistake or two.
fn is_nearly(word: &[u8], keywords: &[&str]) -> bool {
    const LONGEST: usize = 19;
    if starts_with_any(word, keywords) {
        return true;
    }
    match str::from_utf8(word) {
        Ok(word) if word.len() <= LONGEST => keywords
            .iter()
            .any(|keyword| strsim::damerau_levenshtein(word, keyword) <= 2),
        _ => false,
    }
}

/// Whether this line could stand inside a function body as LLVM prints it.
pub fn is_body_line(line: &Line) -> bool {
    let is_indented = line.text.first().is_some_and(u8::is_ascii_whitespace);
    let is_label = words(line.text).next().is_some_and(|word| word.ends_with(b":"));
    line.is_blank_or_comment() || is_indented || is_label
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
        for (_, byte) in code_bytes(line.text) {
            match byte {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth -= 1,
                _ => {}
            }
            if !byte.is_ascii_whitespace() {
                last = Some(byte);
            }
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
fn code_bytes(line: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let mut bytes = line.iter().copied().enumerate();
    std::iter::from_fn(move || {
        loop {
            match bytes.next()? {
                (_, b';') => return None,
                (_, b'"') => while bytes.next()?.1 != b'"' {},
                code => return Some(code),
            }
        }
    })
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

/// The words of a line of IR that are outside strings and comments.
pub fn code_words(line: &[u8]) -> Vec<Vec<u8>> {
    let code: Vec<u8> = code_bytes(line).map(|(_, byte)| byte).collect();
    words(&code).map(<[u8]>::to_vec).collect()
}

/// The name, with its sigil, of the global that this line defines or declares.
pub fn defined_global(line: &[u8]) -> Option<&[u8]> {
    if !starts_with_any(line, &["@", "define ", "declare "]) {
        return None;
    }
    let (start, _) = code_bytes(line).find(|&(_, byte)| byte == b'@')?;
    let name = &line[start..];
    let length = match name.get(1)? {
        b'"' => memchr(b'"', &name[2..])? + 3,
        _ => name.iter().position(|byte| b" (".contains(byte))?,
    };
    Some(&name[..length])
}
