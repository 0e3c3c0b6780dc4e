//! What can go wrong in reading or pruning a value tree.

use super::{FindingCode, Problem};

#[derive(Debug, Clone)]
pub enum ValueTreeProblem {
    // The syntax of JSON.
    UnexpectedToken {
        expected: JsonExpectation,
        found: String,
    },
    UnexpectedEnd(JsonExpectation),
    TextAfterEnd,
    UnterminatedString,
    UnterminatedComment,
    InvalidEscape,

    // The format.
    NotAnObject {
        object: ValueTreeObject,
        found: JsonKind,
        keys: ValueTreeKeys,
    },
    UnknownKey {
        object: ValueTreeObject,
        key: String,
        suggestion: Option<&'static str>,
        keys: ValueTreeKeys,
    },
    MissingKey {
        object: ValueTreeObject,
        key: &'static str,
        keys: ValueTreeKeys,
    },
    RepeatedKey(String),
    WrongContent {
        key: &'static str,
        expected: ValueTreeContent,
        found: JsonKind,
    },
    UnknownVersion(String),
    FieldIsNoString(JsonKind),
    MissingTag {
        /// Whether the error is placed at a key that is nearly `tag`.
        is_misspelt: bool,
    },
    UnknownTag {
        tag: String,
        suggestion: Option<&'static str>,
        tags: Vec<&'static str>,
    },

    // Names.
    EmptyName,
    RepeatedName {
        object: ValueTreeObject,
        name: String,
    },
    UnknownDecl {
        name: String,
        suggestion: Option<String>,
    },

    /// Pruning would leave a reference to a Decl that is gone.
    StillReferenced {
        holder: String,
        freed: String,
    },
}

impl From<ValueTreeProblem> for Problem {
    fn from(problem: ValueTreeProblem) -> Self {
        Self::ValueTree(problem)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JsonKind {
    Object,
    Array,
    String,
    Number,
    True,
    False,
    Null,
}

/// What the grammar of JSON asks for next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JsonExpectation {
    Value,
    Key,
    Colon,
    CommaOrBrace,
    CommaOrBracket,
}

/// The kinds of object that the format has.
#[derive(Debug, Clone)]
pub enum ValueTreeObject {
    Document,
    Decl,
    Type,
    Value { tag: String },
}

/// The keys that one kind of object may have.
pub type ValueTreeKeys = &'static [ValueTreeKey];

#[derive(Debug)]
pub struct ValueTreeKey {
    pub name: &'static str,
    pub content: ValueTreeContent,
    pub is_required: bool,
}

/// What a key may hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValueTreeContent {
    String,
    Boolean,
    /// A number, string, boolean or null.
    Scalar,
    Version,
    Decls,
    Types,
    Value,
    /// A list of values.
    Values,
    /// A list of values, or an object of them.
    ValueFields,
    /// A list of type expressions, or an object of them.
    TypeFields,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ValueTreeFinding {
    SkippedComments,
    SkippedTrailingCommas,
    NoRoots,
}

impl ValueTreeFinding {
    pub fn code(&self) -> FindingCode {
        match self {
            Self::SkippedComments | Self::SkippedTrailingCommas => FindingCode::RepairedInput,
            Self::NoRoots => FindingCode::NoRoots,
        }
    }
}
