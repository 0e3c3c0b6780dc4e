//! From text to a [`Document`]: JSON with comments and trailing commas.
//!
//! The tokens come from `jsonc_parser`. Its own parser recurses and stops at 512 levels, which is less than a
//! value tree may have.

use std::borrow::Cow;
use std::ops::Range;

use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::json::{Document, Node, unquote};
use crate::base::limits::MAX_NESTING;
use crate::base::{Position, Span};
use crate::diagnostic::{Error, JsonExpectation, JsonKind, Result, ValueTreeProblem};

/// A value's object and its list of elements are a level each, and the document has a few of its own.
const MAX_JSON_DEPTH: usize = 2 * MAX_NESTING + 8;

/// How much of an unexpected word an error quotes, in bytes.
const LONGEST_QUOTE: usize = 40;

const SCANNER_OPTIONS: ScannerOptions = ScannerOptions {
    // Python's `json` writes `NaN` and `Infinity` for floats.
    allow_non_finite_numbers: true,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_extended_string_escapes: false,
};

pub fn parse(text: &[u8]) -> Result<Document<'_>> {
    let masked = masked(text);
    let mut parser = Parser::new(text, &masked)?;
    parser.value()?;
    while let Some(&container) = parser.open.last() {
        parser.next_in(container)?;
    }
    if parser.token != Lexeme::End {
        return Err(Error::at(parser.start(), ValueTreeProblem::TextAfterEnd));
    }
    Ok(parser.document)
}

/// `text` without the white space and the comments that it starts with.
pub fn skip_comments(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii_start();
    if !text.starts_with(b"/") {
        return text;
    }
    match Parser::new(text, &masked(text)) {
        Ok(parser) => &text[parser.start()..],
        Err(_) => text,
    }
}

/// The string that holds an offset: its range, with the quotes, and its content.
pub fn string_at(text: &[u8], offset: usize) -> Option<(Range<usize>, Cow<'_, str>)> {
    // A tree may be one long line, and an editor asks at every move of the cursor.
    const LOOK_AROUND: usize = 1 << 16;
    let earliest = offset.saturating_sub(LOOK_AROUND);
    let newline = memchr::memrchr2(b'\n', b'\r', text.get(earliest..offset)?);
    let start = newline.map_or(earliest, |newline| earliest + newline + 1);
    let masked = masked(&text[start..text.len().min(offset + LOOK_AROUND)]);
    let mut quotes = masked.match_indices('"').map(|(quote, _)| start + quote);
    loop {
        let open = quotes.next().filter(|&open| open <= offset)?;
        let range = open..quotes.next()? + 1;
        if range.contains(&offset) {
            return Some((range.clone(), unquote(&text[range])?));
        }
    }
}

/// `text` with a `?` for each byte of an escaped quote, a backslash or a character outside ASCII.
///
/// The scanner takes only UTF-8 and decodes every string, but a constant's data may hold any bytes. This way it
/// only finds where the tokens are, and `Json::string` decodes the few strings that are names.
fn masked(text: &[u8]) -> Cow<'_, str> {
    if let Ok(plain) = str::from_utf8(text)
        && plain.is_ascii()
        && !plain.contains('\\')
    {
        return Cow::Borrowed(plain);
    }
    let mut masked = String::with_capacity(text.len());
    let mut is_escaped = false;
    for &byte in text {
        let is_hidden = !byte.is_ascii() || byte == b'\\' || (byte == b'"' && is_escaped);
        masked.push(if is_hidden { '?' } else { char::from(byte) });
        is_escaped = byte == b'\\' && !is_escaped;
    }
    Cow::Owned(masked)
}

/// What the grammar needs to know of a token.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lexeme {
    /// A scalar, or the opening bracket of an object or an array.
    Value(JsonKind),
    Close(JsonKind),
    Comma,
    Colon,
    UnterminatedString,
    Invalid,
    End,
}

struct Parser<'text, 'masked> {
    document: Document<'text>,
    scanner: Scanner<'masked>,
    /// The next token that is not a comment. The scanner has its position.
    token: Lexeme,
    /// The nodes of the objects and arrays that are not yet closed.
    open: Vec<usize>,
}

impl<'text, 'masked> Parser<'text, 'masked> {
    fn new(text: &'text [u8], masked: &'masked str) -> Result<Self> {
        let mut parser = Self {
            document: Document {
                text,
                nodes: Vec::new(),
                first_comment: None,
                first_trailing_comma: None,
            },
            scanner: Scanner::new(masked, &SCANNER_OPTIONS),
            token: Lexeme::End,
            open: Vec::new(),
        };
        parser.advance()?;
        Ok(parser)
    }

    /// Reads the next member of an open container, or its end.
    fn next_in(&mut self, container: usize) -> Result<()> {
        let kind = self.document.nodes[container].kind;
        let has_members = self.document.nodes.len() > container + 1;
        if has_members && self.token != Lexeme::Close(kind) {
            let comma = self.start();
            let expected = match kind {
                JsonKind::Object => JsonExpectation::CommaOrBrace,
                _ => JsonExpectation::CommaOrBracket,
            };
            self.expect(Lexeme::Comma, expected)?;
            if self.token == Lexeme::Close(kind) {
                self.document.first_trailing_comma.get_or_insert(comma);
            }
        }
        if self.token == Lexeme::Close(kind) {
            return self.close(container);
        }
        if kind == JsonKind::Object {
            if !matches!(
                self.token,
                Lexeme::Value(JsonKind::String) | Lexeme::UnterminatedString
            ) {
                return Err(self.unexpected(JsonExpectation::Key));
            }
            self.value()?;
            self.expect(Lexeme::Colon, JsonExpectation::Colon)?;
        }
        self.value()
    }

    /// Reads a scalar, or opens a container.
    fn value(&mut self) -> Result<()> {
        let start = self.start();
        let kind = match self.token {
            Lexeme::Value(kind) => kind,
            Lexeme::UnterminatedString => return Err(Error::at(start, ValueTreeProblem::UnterminatedString)),
            _ => return Err(self.unexpected(JsonExpectation::Value)),
        };
        let index = self.document.nodes.len();
        if matches!(kind, JsonKind::Object | JsonKind::Array) {
            if self.open.len() == MAX_JSON_DEPTH {
                return Err(Error::too_deep(start));
            }
            self.open.push(index);
        }
        let span = Span::new(start, self.scanner.token_end());
        self.document.nodes.push(Node {
            kind,
            span,
            next: index as u32 + 1,
        });
        self.advance()
    }

    fn close(&mut self, container: usize) -> Result<()> {
        self.open.pop();
        let next = self.document.nodes.len() as u32;
        let node = &mut self.document.nodes[container];
        node.span.end = Position(self.scanner.token_end() as u32);
        node.next = next;
        self.advance()
    }

    fn expect(&mut self, token: Lexeme, expected: JsonExpectation) -> Result<()> {
        if self.token != token {
            return Err(self.unexpected(expected));
        }
        self.advance()
    }

    fn advance(&mut self) -> Result<()> {
        self.token = loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {
                    self.document
                        .first_comment
                        .get_or_insert(self.scanner.token_start());
                }
                Ok(Some(token)) => break self.classify(&token),
                Ok(None) => break Lexeme::End,
                Err(error) => match error.kind() {
                    ParseErrorKind::UnterminatedCommentBlock => {
                        return Err(Error::at(self.start(), ValueTreeProblem::UnterminatedComment));
                    }
                    ParseErrorKind::String(_) => break Lexeme::UnterminatedString,
                    _ => break Lexeme::Invalid,
                },
            }
        };
        Ok(())
    }

    fn classify(&self, token: &Token) -> Lexeme {
        match token {
            Token::OpenBrace => Lexeme::Value(JsonKind::Object),
            Token::OpenBracket => Lexeme::Value(JsonKind::Array),
            Token::CloseBrace => Lexeme::Close(JsonKind::Object),
            Token::CloseBracket => Lexeme::Close(JsonKind::Array),
            Token::Comma => Lexeme::Comma,
            Token::Colon => Lexeme::Colon,
            // The scanner reads on to the next quote, which would put the error on a later line.
            Token::String(content) if content.contains('\n') => Lexeme::UnterminatedString,
            Token::String(_) => Lexeme::Value(JsonKind::String),
            // The scanner splits `007` and `1_000` into several tokens.
            _ if self.word().len() != self.scanner.token_end() - self.start() => Lexeme::Invalid,
            Token::Number(_) => Lexeme::Value(JsonKind::Number),
            Token::Boolean(true) => Lexeme::Value(JsonKind::True),
            Token::Boolean(false) => Lexeme::Value(JsonKind::False),
            Token::Null => Lexeme::Value(JsonKind::Null),
            Token::Word(_) | Token::CommentLine(_) | Token::CommentBlock(_) => Lexeme::Invalid,
        }
    }

    #[cold]
    fn unexpected(&self, expected: JsonExpectation) -> Error {
        let start = self.start();
        if self.token == Lexeme::End {
            return Error::at(start, ValueTreeProblem::UnexpectedEnd(expected));
        }
        let rest = &self.document.text[start..];
        let quotation = String::from_utf8_lossy(&rest[..rest.len().min(LONGEST_QUOTE)]);
        let found = quotation.chars().take(self.word().len().max(1)).collect();
        Error::at(start, ValueTreeProblem::UnexpectedToken { expected, found })
    }

    /// The letters, digits and signs that the current token starts with.
    fn word(&self) -> &[u8] {
        let rest = &self.document.text[self.start()..];
        let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-._".contains(byte);
        &rest[..rest.iter().take_while(is_part).count()]
    }

    fn start(&self) -> usize {
        self.scanner.token_start()
    }
}
