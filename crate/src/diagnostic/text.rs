//! What can go wrong in reading IR text. Names are as the text spells them, with their sigils.

use super::{FindingCode, Problem};

#[derive(Debug, Clone)]
pub enum TextProblem {
    Unexpected {
        expected: Expected,
        found: Found,
        /// The keyword that what was found may misspell.
        suggestion: Option<&'static str>,
    },
    OldSyntax(OldSyntax),
    SymbolDefinedTwice {
        name: String,
        first_line: usize,
    },
    /// Also a type other than a struct that is defined after its first use.
    TypeDefinedTwice(String),
    ComdatDefinedTwice(String),
    NodeDefinedTwice(String),
}

impl From<TextProblem> for Problem {
    fn from(problem: TextProblem) -> Self {
        Self::Text(problem)
    }
}

/// Syntax that LLVM has dropped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OldSyntax {
    /// `load i32* %p`.
    LoadWithoutType,
    /// `getelementptr %T* %p, i32 0`.
    GepWithoutType,
    /// `alias i32* @g`.
    AliasWithoutType,
    /// `!0 = metadata !{}`.
    TypedMetadata,
}

/// What the grammar allows at some place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Expected {
    /// A punctuation mark or a keyword, by its spelling.
    Token(&'static str),
    OneOf(&'static [&'static str]),
    /// A comma, or this closing bracket.
    CommaOr(&'static str),
    AddressSpace,
    Arguments,
    AttributeGroupNumber,
    AttributeOrEnd,
    BlockName,
    BundleTag,
    ClosingBracket,
    ComdatName,
    ComdatInParentheses,
    Constraints,
    Definition,
    EndOfInstruction,
    Flag,
    FunctionBody,
    FunctionName,
    GlobalName,
    InstructionOrEnd,
    MetadataNode,
    SelectionKind,
    String,
    SummaryKind,
    Type,
    Value,
    VariableProperty,
    VectorLength,
    WholeNumber,
}

#[derive(Debug, Clone)]
pub enum Found {
    Token(String),
    /// One that starts no token.
    Character(char),
    ByteThatIsNotUtf8,
    UnclosedString,
    EndOfText,
}

/// The subject of each is the name or word that it is about, or the first of them.
#[derive(Debug, Clone)]
pub enum TextFinding {
    /// Names that are used but never defined, as in a module that was filtered or cut.
    MissingNames(NameKind, MissingNames),
    /// Attribute groups that are never defined, in a module that lacks nothing else. LLVM takes them for empty.
    UndefinedAttributeGroups(MissingNames),
    /// A type that is never defined, in a module that lacks nothing else.
    UndefinedType {
        used_by: Option<TemplateParameter>,
        suggestion: Option<String>,
    },
    /// Several definitions have one demangled name.
    RepeatedName { count: usize },
    UnknownWord {
        role: WordRole,
        uses: usize,
        suggestion: Option<&'static str>,
        /// How many unknown words after this one get no finding.
        unreported: usize,
    },
}

impl TextFinding {
    pub fn code(&self) -> FindingCode {
        match self {
            Self::MissingNames(..) => FindingCode::IncompleteModule,
            Self::UndefinedAttributeGroups(_) => FindingCode::UndefinedAttributes,
            Self::UndefinedType { .. } => FindingCode::UndefinedType,
            Self::RepeatedName { .. } => FindingCode::AmbiguousName,
            Self::UnknownWord { .. } => FindingCode::UnknownSyntax,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NameKind {
    Global,
    MetadataNode,
    Comdat,
    AttributeGroup,
    Local,
    Type,
}

#[derive(Debug, Clone)]
pub struct MissingNames {
    pub count: usize,
    /// The first few.
    pub first: Vec<MissingName>,
}

#[derive(Debug, Clone)]
pub struct MissingName {
    pub name: String,
    /// A defined name that it may misspell.
    pub suggestion: Option<String>,
}

/// A `DITemplateValueParameter`.
#[derive(Debug, Clone)]
pub struct TemplateParameter {
    pub name: Option<String>,
}

/// What an unknown word was taken for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WordRole {
    Attribute,
    ComdatKind,
    Constant,
    DebugRecord,
    Flag,
    Instruction,
    Keyword,
    MetadataField,
    MetadataNode,
    ModuleProperty,
    Type,
}
