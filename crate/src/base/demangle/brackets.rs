//! The brackets in a demangled name, which `operator<` and `->` only seem to open and close.

/// The operators of C++ that look like brackets, each before those that it starts with.
const OPERATORS: [&str; 13] = [
    "<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=", "->", "()", "[]", "<", ">",
];

/// Cuts a name into tokens: brackets with all that is in them, a word, `::`, an operator's sign, or other punctuation.
pub fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = &text[start..];
        let mut is_bracketed = false;
        let length = if is_in_word(rest.as_bytes().first()?) {
            rest.bytes().take_while(is_in_word).count()
        } else if let Some(operator) = operator_at(text, start) {
            operator.len()
        } else if rest.starts_with(['<', '(', '[', '{']) {
            is_bracketed = true;
            bracketed_length(rest)
        } else if rest.starts_with("::") {
            "::".len()
        } else {
            1
        };
        let token = Token {
            start,
            text: &text[start..start + length],
            is_bracketed,
        };
        start += length;
        Some(token)
    })
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub start: usize,
    pub text: &'a str,
    is_bracketed: bool,
}

impl<'a> Token<'a> {
    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    /// What is between its brackets, if it opens with this one.
    pub fn inside(self, open: char) -> Option<&'a str> {
        if !self.is_bracketed {
            return None;
        }
        let rest = self.text.strip_prefix(open)?;
        // A name that was cut short has no closing bracket.
        Some(rest.strip_suffix(['>', ')', ']', '}']).unwrap_or(rest))
    }
}

/// `a`, `b<c::d>` and `e` for `a::b<c::d>::e` and `::`.
pub fn split_outside_brackets<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let mut part_start = 0;
    for token in tokens(text) {
        if token.start >= part_start && text[token.start..].starts_with(separator) {
            parts.push(&text[part_start..token.start]);
            part_start = token.start + separator.len();
        }
    }
    parts.push(&text[part_start..]);
    parts
}

/// Skips template arguments, if the text starts with some.
pub fn after_arguments(text: &str) -> &str {
    if text.starts_with('<') {
        &text[bracketed_length(text)..]
    } else {
        text
    }
}

/// All bytes of a character outside ASCII are, so that no token ends inside one.
fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii()
}

fn operator_at(text: &str, at: usize) -> Option<&'static str> {
    let bytes = text.as_bytes();
    if !bytes[..at].ends_with(b"operator") {
        return None;
    }
    // `unary_operator<int>` is a template like any other.
    let before = bytes[..at - "operator".len()].last();
    if before.is_some_and(is_in_word) {
        return None;
    }
    OPERATORS
        .into_iter()
        .find(|operator| bytes[at..].starts_with(operator.as_bytes()))
}

/// The length of the brackets that `text` starts with, and of what is in them.
fn bracketed_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let open = bytes[0];
    let close = match open {
        b'<' => b'>',
        b'(' => b')',
        b'[' => b']',
        _ => b'}',
    };
    let mut depth = 0;
    let mut at = 0;
    while let Some(skipped) = bytes[at..].iter().position(|&byte| byte == open || byte == close) {
        at += skipped;
        if let Some(operator) = operator_at(text, at) {
            at += operator.len();
            continue;
        }
        let is_arrow = bytes[..=at].ends_with(b"->");
        if bytes[at] == open {
            depth += 1;
        } else if !is_arrow {
            depth -= 1;
        }
        at += 1;
        if depth == 0 {
            return at;
        }
    }
    text.len()
}
