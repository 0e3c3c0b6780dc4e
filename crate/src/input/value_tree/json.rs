//! JSON with comments and trailing commas, as a flat list of nodes that know their positions.
//!
//! serde_json gives a value no position unless it is parsed again as a `RawValue`, which at every level of a
//! deep tree would take quadratic time.

use std::borrow::Cow;

use crate::base::Span;
use crate::base::limits::MAX_NESTING;
use crate::diagnostic::{Error, Result};

/// A value's object and its list of elements are a level each, and the document has a few of its own.
const MAX_JSON_DEPTH: usize = 2 * MAX_NESTING + 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Object,
    Array,
    String,
    Number,
    True,
    False,
    Null,
}

impl Kind {
    /// For a message.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Object => "an object",
            Self::Array => "a list",
            Self::String => "a string",
            Self::Number => "a number",
            Self::True | Self::False => "a boolean",
            Self::Null => "null",
        }
    }
}

struct Node {
    kind: Kind,
    start: u32,
    end: u32,
    /// The index of the first node that is not inside this one.
    next: u32,
}

/// A parsed text. An object's nodes are its keys and values in turn.
pub struct Document<'a> {
    text: &'a [u8],
    nodes: Vec<Node>,
    pub first_comment: Option<usize>,
    pub first_trailing_comma: Option<usize>,
}

/// One value of a [`Document`].
#[derive(Clone, Copy)]
pub struct Json<'a> {
    document: &'a Document<'a>,
    index: usize,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a [u8]) -> Result<Self> {
        let mut parser = Parser::new(text);
        parser.value()?;
        while let Some(&container) = parser.open.last() {
            parser.next_in(container)?;
        }
        if parser.peek()?.is_some() {
            return Err(
                Error::at(parser.at, "there is more text after the end of the value tree")
                    .with_help("check for one `}` too many; a file holds one value tree"),
            );
        }
        Ok(parser.document)
    }

    /// `text` from its first token on.
    pub fn opening(text: &'a [u8]) -> Option<&'a [u8]> {
        let mut parser = Parser::new(text);
        parser.peek().ok().map(|_| &text[parser.at..])
    }

    pub fn root(&self) -> Json<'_> {
        Json {
            document: self,
            index: 0,
        }
    }
}

impl<'a> Json<'a> {
    pub fn kind(self) -> Kind {
        self.node().kind
    }

    pub fn start(self) -> usize {
        self.node().start as usize
    }

    pub fn span(self) -> Span {
        Span::new(self.start(), self.node().end as usize)
    }

    /// As it is written.
    pub fn text(self) -> &'a [u8] {
        &self.document.text[self.span().range()]
    }

    /// An array's elements.
    pub fn elements(self) -> impl Iterator<Item = Json<'a>> {
        let at = move |index: usize| (index < self.node().next as usize).then_some(Self { index, ..self });
        std::iter::successors(
            at(self.index + 1),
            move |element| at(element.node().next as usize),
        )
    }

    /// An object's keys and values.
    pub fn members(self) -> impl Iterator<Item = (Json<'a>, Json<'a>)> {
        let mut nodes = self.elements();
        std::iter::from_fn(move || Some((nodes.next()?, nodes.next()?)))
    }

    /// A string's content. Bytes that are not UTF-8 count as Latin-1, which keeps different names apart.
    pub fn string(self) -> Result<Cow<'a, str>> {
        let quoted = self.text();
        let content = &quoted[1..quoted.len() - 1];
        if let (Ok(plain), false) = (str::from_utf8(content), content.contains(&b'\\')) {
            return Ok(Cow::Borrowed(plain));
        }
        let mut text = String::new();
        for chunk in quoted.utf8_chunks() {
            text.push_str(&chunk.valid().replace('\t', "\\t"));
            text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
        }
        serde_json::from_str(&text).map(Cow::Owned).map_err(|_| {
            Error::at(
                self.start(),
                "this string has an escape or a control character that JSON does not allow",
            )
            .with_help(r"write a backslash as `\\`, and a byte or character as `\u00e4`")
        })
    }

    fn node(self) -> &'a Node {
        &self.document.nodes[self.index]
    }
}

struct Parser<'a> {
    document: Document<'a>,
    at: usize,
    /// The nodes of the objects and arrays that are not yet closed.
    open: Vec<usize>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a [u8]) -> Self {
        let document = Document {
            text,
            nodes: Vec::new(),
            first_comment: None,
            first_trailing_comma: None,
        };
        Self {
            document,
            at: 0,
            open: Vec::new(),
        }
    }

    /// Reads the next member of an open container, or its end.
    fn next_in(&mut self, container: usize) -> Result<()> {
        let is_object = self.document.nodes[container].kind == Kind::Object;
        let closer = if is_object { b'}' } else { b']' };
        let has_members = self.document.nodes.len() > container + 1;
        if has_members && self.peek()? != Some(closer) {
            let comma = self.at;
            self.expect(b',', if is_object { "`,` or `}`" } else { "`,` or `]`" })?;
            if self.peek()? == Some(closer) {
                self.document.first_trailing_comma.get_or_insert(comma);
            }
        }
        if self.peek()? == Some(closer) {
            self.at += 1;
            self.open.pop();
            let next = self.document.nodes.len() as u32;
            let node = &mut self.document.nodes[container];
            (node.end, node.next) = (self.at as u32, next);
            return Ok(());
        }
        if is_object {
            if self.peek()? != Some(b'"') {
                return Err(self.unexpected("a key in double quotation marks"));
            }
            self.value()?;
            self.expect(b':', "`:`")?;
        }
        self.value()
    }

    /// Reads a scalar, or opens a container.
    fn value(&mut self) -> Result<()> {
        let (kind, length) = match self.peek()? {
            Some(b'{') => (Kind::Object, 1),
            Some(b'[') => (Kind::Array, 1),
            Some(b'"') => (Kind::String, self.string_length()?),
            _ => match self.word() {
                b"true" => (Kind::True, 4),
                b"false" => (Kind::False, 5),
                b"null" => (Kind::Null, 4),
                // Python's `json` writes these for floats.
                word @ (b"NaN" | b"Infinity" | b"-Infinity") => (Kind::Number, word.len()),
                word if is_number(word) => (Kind::Number, word.len()),
                _ => return Err(self.unexpected("a value")),
            },
        };
        let index = self.document.nodes.len();
        if matches!(kind, Kind::Object | Kind::Array) {
            if self.open.len() == MAX_JSON_DEPTH {
                return Err(Error::too_deep(self.at));
            }
            self.open.push(index);
        }
        let (start, end) = (self.at as u32, (self.at + length) as u32);
        self.document.nodes.push(Node {
            kind,
            start,
            end,
            next: index as u32 + 1,
        });
        self.at += length;
        Ok(())
    }

    fn string_length(&self) -> Result<usize> {
        let (rest, mut length) = (self.rest(), 1);
        while let Some(skipped) = memchr::memchr3(b'"', b'\\', b'\n', rest.get(length..).unwrap_or_default())
        {
            length += skipped + 1;
            match rest[length - 1] {
                b'"' => return Ok(length),
                b'\\' => length += 1,
                _ => break,
            }
        }
        Err(Error::at(self.at, "this string does not end on its line")
            .with_help(r#"close it with `"`, and write a line break as `\n`"#))
    }

    /// The next byte that is not white space or a comment.
    fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            self.at = self.document.text.len() - self.rest().trim_ascii_start().len();
            let rest = self.rest();
            let length = match rest {
                [b'/', b'/', ..] => memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
                [b'/', b'*', inside @ ..] => match memchr::memmem::find(inside, b"*/") {
                    Some(length) => length + 4,
                    None => return Err(Error::at(self.at, "this comment has no `*/`")),
                },
                _ => return Ok(rest.first().copied()),
            };
            self.document.first_comment.get_or_insert(self.at);
            self.at += length;
        }
    }

    fn expect(&mut self, byte: u8, expected: &str) -> Result<()> {
        if self.peek()? != Some(byte) {
            return Err(self.unexpected(expected));
        }
        self.at += 1;
        Ok(())
    }

    #[cold]
    fn unexpected(&self, expected: &str) -> Error {
        let Some(first) = self.rest().utf8_chunks().next() else {
            return Error::at(
                self.at,
                format!("the value tree stops where {expected} should follow"),
            )
            .with_help("it seems to be cut off, or a closing bracket is missing");
        };
        let word = self.word();
        let found = match word {
            [] => first
                .valid()
                .chars()
                .next()
                .unwrap_or(char::REPLACEMENT_CHARACTER)
                .to_string(),
            _ => String::from_utf8_lossy(&word[..word.len().min(40)]).into_owned(),
        };
        let error = Error::at(self.at, format!("expected {expected}, found `{found}`"));
        match found.as_str() {
            "'" => error.with_help("JSON writes strings and keys in double quotation marks"),
            "True" | "False" | "None" => error.with_help("JSON writes `true`, `false` and `null`"),
            "\"" | "{" | "[" if expected.starts_with("`,`") => error.with_help("put a comma before it"),
            _ if !word.is_empty() && expected == "a value" => {
                error.with_help("put it in double quotation marks, or write it as a plain decimal number")
            }
            _ => error,
        }
    }

    fn word(&self) -> &[u8] {
        let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-._".contains(byte);
        &self.rest()[..self.rest().iter().take_while(is_part).count()]
    }

    fn rest(&self) -> &[u8] {
        &self.document.text[self.at..]
    }
}

/// The digits are never converted, so a number can be of any size.
fn is_number(word: &[u8]) -> bool {
    serde_json::from_slice::<serde::de::IgnoredAny>(word).is_ok()
}
