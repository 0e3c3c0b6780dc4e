//! A JSON document as a flat list of nodes that know their positions.

use std::borrow::Cow;

use crate::base::Span;
use crate::diagnostic::{Error, JsonKind, Result, ValueTreeProblem};

/// An object's nodes are its keys and values in turn.
pub struct Document<'a> {
    pub text: &'a [u8],
    /// In the order of the text.
    pub nodes: Vec<Node>,
    pub first_comment: Option<usize>,
    pub first_trailing_comma: Option<usize>,
}

pub struct Node {
    pub kind: JsonKind,
    pub span: Span,
    /// The index of the first node that is not inside this one.
    pub next: u32,
}

/// One value of a [`Document`].
#[derive(Clone, Copy)]
pub struct Json<'a> {
    document: &'a Document<'a>,
    index: usize,
}

impl Document<'_> {
    pub fn root(&self) -> Json<'_> {
        Json {
            document: self,
            index: 0,
        }
    }
}

impl<'a> Json<'a> {
    pub fn kind(self) -> JsonKind {
        self.node().kind
    }

    pub fn span(self) -> Span {
        self.node().span
    }

    pub fn start(self) -> usize {
        self.span().range().start
    }

    /// As it is written.
    pub fn text(self) -> &'a [u8] {
        &self.document.text[self.span().range()]
    }

    /// An array's elements.
    pub fn elements(self) -> impl Iterator<Item = Json<'a>> {
        let end = self.node().next as usize;
        let mut index = self.index + 1;
        std::iter::from_fn(move || {
            if index == end {
                return None;
            }
            let element = Self { index, ..self };
            index = element.node().next as usize;
            Some(element)
        })
    }

    /// An object's keys and values.
    pub fn members(self) -> impl Iterator<Item = (Json<'a>, Json<'a>)> {
        let mut nodes = self.elements();
        std::iter::from_fn(move || Some((nodes.next()?, nodes.next()?)))
    }

    /// A string's content.
    pub fn string(self) -> Result<Cow<'a, str>> {
        unquote(self.text()).ok_or_else(|| self.error(ValueTreeProblem::InvalidEscape))
    }

    #[cold]
    pub fn error(self, problem: ValueTreeProblem) -> Error {
        Error::at(self.start(), problem)
    }

    fn node(self) -> &'a Node {
        &self.document.nodes[self.index]
    }
}

/// The content of a JSON string. A byte that is not UTF-8 is spelt as `\xe4`, which keeps different names apart.
pub fn unquote(quoted: &[u8]) -> Option<Cow<'_, str>> {
    let content = &quoted[1..quoted.len() - 1];
    if !content.contains(&b'\\')
        && let Ok(plain) = str::from_utf8(content)
    {
        return Some(Cow::Borrowed(plain));
    }
    let mut strict_json = String::new();
    for chunk in quoted.utf8_chunks() {
        strict_json.push_str(&chunk.valid().replace('\t', r"\t"));
        for byte in chunk.invalid() {
            strict_json.push_str(&format!(r"\\x{byte:02x}"));
        }
    }
    serde_json::from_str(&strict_json).ok().map(Cow::Owned)
}
