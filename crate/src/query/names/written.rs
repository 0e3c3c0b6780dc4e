//! A NAME or GLOB as a user wrote it, taken apart.

use crate::base::glob::Glob;
use crate::liveness::Name;

pub struct Written<'a> {
    sigil: Option<char>,
    /// What follows the sigil.
    pub text: &'a str,
    /// The same without quotes and escapes, if it has quotes.
    unquoted: Option<Vec<u8>>,
}

impl<'a> Written<'a> {
    pub fn new(text: &'a str) -> Self {
        match text.strip_prefix(['@', '%']) {
            Some(rest) => Self {
                sigil: text.chars().next(),
                ..Self::without_sigil(rest)
            },
            None => Self::without_sigil(text),
        }
    }

    /// For a name that itself starts with `@` or `%`.
    pub fn without_sigil(text: &'a str) -> Self {
        Self {
            sigil: None,
            text,
            unquoted: unquote(text),
        }
    }

    pub fn may_be_symbol(&self) -> bool {
        self.sigil != Some('%')
    }

    pub fn may_be_type(&self) -> bool {
        self.sigil != Some('@')
    }

    /// The names that it can stand for, likeliest first.
    pub fn names(&self) -> Vec<Name<'_>> {
        let mut names = Vec::new();
        if self.text.bytes().all(|byte| byte.is_ascii_digit())
            && let Ok(number) = self.text.parse()
        {
            names.push(Name::Number(number));
        }
        if let Some(unquoted) = &self.unquoted {
            names.push(Name::Text(unquoted));
        }
        names.push(Name::Text(self.text.as_bytes()));
        names
    }

    /// The text, without its quotes but with its escapes.
    pub fn without_quotes(&self) -> &'a str {
        let unquoted = self
            .text
            .strip_prefix('"')
            .and_then(|text| text.strip_suffix('"'));
        unquoted.unwrap_or(self.text)
    }

    pub fn to_glob(&self) -> Glob {
        Glob::new(self.unquoted.as_deref().unwrap_or(self.text.as_bytes()))
    }
}

/// The bytes of a quoted name of LLVM IR, in which `\\` is a backslash and `\41` a byte.
fn unquote(text: &str) -> Option<Vec<u8>> {
    let mut rest = text.strip_prefix('"')?.strip_suffix('"')?.as_bytes();
    let digit = |byte: u8| char::from(byte).to_digit(16);
    let mut name = Vec::new();
    loop {
        rest = match *rest {
            [] => return Some(name),
            [b'\\', b'\\', ref after @ ..] => {
                name.push(b'\\');
                after
            }
            [b'\\', high, low, ref after @ ..] => {
                name.push((digit(high)? * 16 + digit(low)?) as u8);
                after
            }
            [byte, ref after @ ..] => {
                name.push(byte);
                after
            }
        };
    }
}
