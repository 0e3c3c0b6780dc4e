//! The tokens of linker scripts. What a token is depends on where it stands. Mirrors lld's `ScriptLexer`.

use std::sync::Arc;

use crate::base::lines::line_break;
use crate::diagnostic::{Error, Result, ScriptProblem, ScriptSyntax};
use crate::liveness::ScriptLine;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// `lib*-x.a:` is one token.
    Names,
    /// `a*b-c` is five.
    Expression,
    /// As `Names`, but `local:*` is three, while `ns::*` is one.
    Versions,
}

pub struct Lexer<'a> {
    file: Arc<str>,
    text: &'a str,
    offset: usize,
    line_break: u8,
    /// The number of the line that `offset` is in.
    line: u32,
}

impl<'a> Lexer<'a> {
    pub fn new(file: &str, text: &'a str) -> Self {
        Self {
            file: file.into(),
            text,
            offset: 0,
            line_break: line_break(text.as_bytes()),
            line: 1,
        }
    }

    /// The next token, which is empty at the end of the text. A quoted one has its quotes.
    pub fn peek(&mut self, mode: Mode) -> Result<&'a str> {
        self.skip_space()?;
        let rest = self.rest();
        let length =
            token_length(rest, mode).ok_or_else(|| Error::at(self.offset, ScriptProblem::UnclosedQuote))?;
        Ok(&rest[..length])
    }

    /// The token after the next.
    pub fn peek_second(&mut self, first_mode: Mode, mode: Mode) -> Result<&'a str> {
        let first = self.peek(first_mode)?;
        let (offset, line) = (self.offset, self.line);
        self.advance(first.len());
        let second = self.peek(mode);
        (self.offset, self.line) = (offset, line);
        second
    }

    pub fn next(&mut self, mode: Mode) -> Result<&'a str> {
        let token = self.peek(mode)?;
        self.advance(token.len());
        Ok(token)
    }

    /// Takes a keyword or a sign if it is next. A sign is taken also from the start of `=0x90` or `:text`.
    pub fn eat(&mut self, token: &str) -> Result<bool> {
        let is_keyword = token.starts_with(|first: char| first.is_ascii_alphabetic());
        let is_next = self.peek(if is_keyword { Mode::Names } else { Mode::Expression })? == token;
        if is_next {
            self.advance(token.len());
        }
        Ok(is_next)
    }

    pub fn expect(&mut self, token: &'static str) -> Result<()> {
        if self.eat(token)? {
            Ok(())
        } else {
            Err(self.unexpected(ScriptSyntax::Token(token)))
        }
    }

    /// Whether a list goes on. If it does not, this takes the token that closes it.
    pub fn goes_on_until(&mut self, close: &'static str) -> Result<bool> {
        if self.is_at_end()? {
            return Err(self.unexpected(ScriptSyntax::Token(close)));
        }
        Ok(!self.eat(close)?)
    }

    pub fn is_at_end(&mut self) -> Result<bool> {
        self.skip_space()?;
        Ok(self.rest().is_empty())
    }

    /// A token that is no bracket, with its quotes if it has any.
    pub fn word(&mut self, mode: Mode, expected: ScriptSyntax) -> Result<&'a str> {
        if matches!(self.peek(mode)?, "" | "(" | ")" | "{" | "}" | ";") {
            return Err(self.unexpected(expected));
        }
        self.next(mode)
    }

    pub fn name(&mut self) -> Result<&'a str> {
        self.word(Mode::Names, ScriptSyntax::Name).map(unquote)
    }

    pub fn name_in_parentheses(&mut self) -> Result<&'a str> {
        self.expect("(")?;
        let name = self.name()?;
        self.expect(")")?;
        Ok(name)
    }

    /// Where the next token starts.
    pub fn offset(&mut self) -> Result<usize> {
        self.skip_space()?;
        Ok(self.offset)
    }

    /// The line of the next token.
    pub fn origin(&mut self) -> Result<ScriptLine> {
        self.skip_space()?;
        Ok(ScriptLine {
            file: self.file.clone(),
            line: self.line,
        })
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    /// What has been read since `start`, on one line.
    pub fn text_since(&self, start: usize) -> String {
        let words: Vec<&str> = self.text[start..self.offset].split_whitespace().collect();
        words.join(" ")
    }

    /// An error at the next token.
    #[cold]
    pub fn unexpected(&mut self, expected: ScriptSyntax) -> Error {
        match self.peek(Mode::Names) {
            Ok(token) => {
                let found = (!token.is_empty()).then(|| token.to_owned());
                Error::at(self.offset, ScriptProblem::Unexpected { expected, found })
            }
            Err(error) => error,
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn advance(&mut self, length: usize) {
        let passed = &self.rest().as_bytes()[..length];
        self.line += passed.iter().filter(|&&byte| byte == self.line_break).count() as u32;
        self.offset += length;
    }

    fn skip_space(&mut self) -> Result<()> {
        loop {
            let rest = self.rest();
            let length = if let Some(comment) = rest.strip_prefix("/*") {
                let unclosed = || Error::at(self.offset, ScriptProblem::UnclosedComment);
                comment.find("*/").ok_or_else(unclosed)? + "/**/".len()
            } else if rest.starts_with('#') {
                rest.find(char::from(self.line_break)).unwrap_or(rest.len())
            } else {
                rest.len() - rest.trim_start().len()
            };
            if length == 0 {
                return Ok(());
            }
            self.advance(length);
        }
    }
}

pub fn unquote(token: &str) -> &str {
    let inside = token.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.unwrap_or(token)
}

pub const ASSIGNMENT_OPERATORS: [&str; 10] = ["=", "+=", "-=", "*=", "/=", "&=", "|=", "^=", "<<=", ">>="];
const LONG_OPERATORS: [&str; 8] = ["<<", ">>", "<=", ">=", "==", "!=", "&&", "||"];

/// `None` for a quote that is not closed.
fn token_length(text: &str, mode: Mode) -> Option<usize> {
    if let Some(quoted) = text.strip_prefix('"') {
        return Some(quoted.find('"')? + 2);
    }
    let starting = |operators: &[&str]| {
        operators
            .iter()
            .find(|sign| text.starts_with(**sign))
            .map(|sign| sign.len())
    };
    if let Some(length) = starting(&ASSIGNMENT_OPERATORS[1..]) {
        return Some(length);
    }
    let bytes = text.as_bytes();
    let is_in_word = |index: usize| match (mode, bytes[index]) {
        (_, b'_' | b'.' | b'$') => true,
        (Mode::Expression, byte) => byte.is_ascii_alphanumeric(),
        (Mode::Versions, b':') => bytes.get(index + 1) == Some(&b':') || bytes[..index].ends_with(b":"),
        (_, byte) => byte.is_ascii_alphanumeric() || b"/\\~=+[]*?-!^:".contains(&byte),
    };
    let word_length = (0..bytes.len()).take_while(|&index| is_in_word(index)).count();
    if word_length > 0 {
        return Some(word_length);
    }
    let operator = starting(&LONG_OPERATORS).filter(|_| mode == Mode::Expression);
    Some(operator.unwrap_or_else(|| text.chars().next().map_or(0, char::len_utf8)))
}
