//! The tokens of LLVM IR.
//!
//! LLVM has them as `lltok::Kind` (LLToken.h). Here, keywords that the parser treats alike share a kind.

use crate::base::Position;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    /// For a name or a string: whether it has a `\` in it.
    pub escaped: bool,
    /// A number's value, an integer type's width, an attribute's or flag's `Syntax`, or another keyword's place
    /// in its class.
    pub value: u32,
    pub start: u32,
    pub end: u32,
}

impl Token {
    #[inline(always)]
    pub fn position(self) -> Position {
        Position(self.start)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    End,
    /// A character that starts no token.
    Invalid,
    UnclosedString,

    Comma,
    Equal,
    Star,
    Bar,
    Exclaim,
    Ellipsis,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Less,
    Greater,

    /// `%name`: a value, a block or a type.
    Local,
    LocalNumber,
    Global,
    GlobalNumber,
    ComdatName,
    MetadataName,
    MetadataNumber,
    AttributeGroup,
    /// `#dbg_value`.
    DebugRecord,
    /// `^0`.
    SummaryId,
    /// `name:`, which starts a block or a field.
    Label,
    LabelNumber,
    /// One that fits `value`.
    Integer,
    /// Any other number: negative, large, hexadecimal or floating-point.
    Number,
    String,

    /// A word that is no keyword.
    Word,
    Opcode,
    IntegerType,
    Primitive,
    Linkage,
    Selection,
    /// A word that only qualifies an instruction, such as `nuw` or `seq_cst`.
    Flag,
    /// A keyword that says nothing about references, with or without arguments in parentheses.
    Attribute,
    /// An attribute whose argument is a type.
    TypeAttribute,
    /// A keyword that sets the bits of `Flags` in `value`.
    SymbolFlag,
    /// `null`, `none`, `zeroinitializer`, `false`.
    Zero,
    True,
    Undef,
    Poison,
    Wrapper,

    AddrSpace,
    Alias,
    Align,
    Asm,
    Attributes,
    C,
    Catch,
    Cc,
    Cleanup,
    Comdat,
    Constant,
    DataLayout,
    Declare,
    Define,
    Distinct,
    Filter,
    From,
    GlobalKeyword,
    Ifunc,
    InBounds,
    InRange,
    Module,
    Opaque,
    Personality,
    Prefix,
    Prologue,
    Ptr,
    Section,
    SourceFilename,
    Splat,
    /// A keyword that a string follows, such as `gc`.
    StringProperty,
    SyncScope,
    Tail,
    Target,
    To,
    Caller,
    Triple,
    Type,
    Unwind,
    UseListOrder,
    UseListOrderBlock,
    VScale,
    Within,
    X,
}

impl Kind {
    #[inline]
    pub fn starts_type(self) -> bool {
        use Kind::{IntegerType, Less, Local, LocalNumber, OpenBrace, OpenBracket, Primitive, Ptr, Target};
        matches!(
            self,
            IntegerType | Ptr | Primitive | Local | LocalNumber | OpenBrace | OpenBracket | Less | Target
        )
    }

    /// How it is written, for the punctuation marks and keywords that the grammar can require.
    pub fn spelling(self) -> Option<&'static str> {
        let spelling = match self {
            Self::Comma => ",",
            Self::Equal => "=",
            Self::OpenParen => "(",
            Self::CloseParen => ")",
            Self::OpenBracket => "[",
            Self::CloseBracket => "]",
            Self::OpenBrace => "{",
            Self::CloseBrace => "}",
            Self::Less => "<",
            Self::Greater => ">",
            _ => return super::keywords::spelling_of(self),
        };
        Some(spelling)
    }

    /// Whether it is spelled as a bare word.
    pub fn is_word(self) -> bool {
        self as u8 >= Self::Word as u8
    }

    /// +1 for an opening bracket of any shape, -1 for a closing one.
    pub fn nesting(self) -> i32 {
        match self {
            Self::OpenParen | Self::OpenBracket | Self::OpenBrace | Self::Less => 1,
            Self::CloseParen | Self::CloseBracket | Self::CloseBrace | Self::Greater => -1,
            _ => 0,
        }
    }
}
