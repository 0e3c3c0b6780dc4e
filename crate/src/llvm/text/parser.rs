//! The parser's state, and the steps that all its grammar rules share.
//!
//! Mirrors the class `LLParser` (LLParser.h): `eat` is its `EatIfPresent`, and `expect` its `parseToken`.

use foldhash::HashMap;

use super::Settings;
use super::keywords::DEBUG_WORDS;
use super::lexer::Lexer;
use super::locals::Locals;
use super::scope::Scope;
use super::source_lines::TextOrigin;
use super::token::{Kind, Token};
use super::trace::{Piece, Trace};
use super::types::CommonTypes;
use super::unknown::UnknownWords;
use super::vocabulary::Vocabulary;
use crate::base::limits::MAX_NESTING;
use crate::base::{Position, Source, Span};
use crate::diagnostic::{
    Error, Expected, Found, InputFinding, InputFindingKind, OldSyntax, Result, TextFinding, TextProblem,
};
use crate::llvm::ir::{
    BodyBuilder, ConstantId, Flags, Linkage, ModuleBuilder, Name, Names, Operand, SymbolId, SymbolKind,
    TypeId,
};
use crate::rules::{Pointers, Rule, RuleSet, Syntax};

/// A guess at how much text there is for each name.
pub const BYTES_FOR_A_NAME: usize = 2048;

/// What a pass finds out too late to act on. The module is then read again: after a few lines if it has
/// typed pointers, and in whole only for the two rarities below.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Hindsight {
    pub has_star: bool,
    /// Only noted once `has_star` is, since `ptr` alone is what a first pass expects.
    pub also_has_ptr: bool,
    /// Where each attribute group that has a type in it starts.
    pub groups_with_types: HashMap<u32, u32>,
    /// By name, the globals that a comparison was folded on before their definition said otherwise.
    pub unusual_addresses: HashMap<String, AddressFacts>,
}

/// What decides whether a global's address can equal another's, or null.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AddressFacts {
    pub kind: SymbolKind,
    pub linkage: Linkage,
    pub flags: Flags,
}

pub struct Parser<'a> {
    pub lexer: Lexer<'a>,
    /// Of the whole text, of which the lexer may have only the start.
    pub text_length: usize,
    pub module: ModuleBuilder,
    pub rules: RuleSet,
    pub merge_repeated: bool,
    pub learned: Hindsight,
    /// From `learned` as this pass began.
    pub groups_with_types: HashMap<u32, u32>,
    pub common: CommonTypes,
    pub scope: Scope,
    pub locals: Locals,
    pub body: BodyBuilder,
    pub unknown_words: UnknownWords,
    pub debug_words: &'static Vocabulary,
    /// The global whose definition is being read.
    pub owner: Option<SymbolId>,
    /// The parts of the types, constants and nodes that are open, innermost last.
    pub type_stack: Vec<TypeId>,
    pub constant_stack: Vec<ConstantId>,
    pub operand_stack: Vec<Operand>,
    pub trace: Option<Trace>,
    pub depth: usize,
    /// How far it had read at the last report of progress.
    pub reported: usize,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a Source, settings: Settings, hindsight: Hindsight, trace: Option<Trace>) -> Self {
        let only_stars = hindsight.has_star && !hindsight.also_has_ptr;
        let rules = settings.rules.resolve(if only_stars {
            Pointers::Typed
        } else {
            Pointers::Opaque
        });
        let mut module = ModuleBuilder::new(source.clone());
        module.names = Names::borrowing(source.bytes.clone(), source.bytes.len() / BYTES_FOR_A_NAME);
        if only_stars {
            module.pointers = if rules.has(Rule::TypedPointers) {
                Pointers::Typed
            } else {
                Pointers::Upgraded
            };
        }
        Self {
            lexer: Lexer::new(&source.bytes, 0),
            text_length: source.bytes.len(),
            common: CommonTypes::new(&mut module.types),
            module,
            rules,
            merge_repeated: settings.merge_repeated,
            groups_with_types: hindsight.groups_with_types.clone(),
            learned: hindsight,
            scope: Scope::default(),
            locals: Locals::default(),
            body: BodyBuilder::default(),
            unknown_words: UnknownWords::default(),
            debug_words: &DEBUG_WORDS,
            owner: None,
            type_stack: Vec::new(),
            constant_stack: Vec::new(),
            operand_stack: Vec::new(),
            trace,
            depth: 0,
            reported: 0,
        }
    }

    pub fn finish(mut self) -> (ModuleBuilder, Trace) {
        if !self.common.ptr_seen && !self.learned.has_star {
            self.module.pointers = Pointers::Absent;
        }
        self.apply_attribute_groups();
        self.merge_repeated_definitions();
        self.report_undefined_names();
        self.report_unknown_words();
        self.module.set_all_bodies_read();
        self.module.set_origin(TextOrigin {
            nodes: self.scope.nodes,
        });
        (self.module, self.trace.unwrap_or_default())
    }

    #[inline(always)]
    pub fn token(&self) -> Token {
        self.lexer.token
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        self.lexer.token.kind
    }

    /// Where the current token starts.
    #[inline(always)]
    pub fn here(&self) -> Position {
        Position(self.lexer.token.start)
    }

    /// From `start` to the end of the last token taken.
    #[inline]
    pub fn span_from(&self, start: Position) -> Span {
        Span {
            start,
            end: Position(self.lexer.previous_end),
        }
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        self.lexer.advance();
    }

    #[inline(always)]
    pub fn take(&mut self) -> Token {
        let token = self.token();
        self.advance();
        token
    }

    #[inline(always)]
    pub fn eat(&mut self, kind: Kind) -> bool {
        let is_there = self.kind() == kind;
        if is_there {
            self.advance();
        }
        is_there
    }

    /// Takes an attribute or a flag.
    #[inline(always)]
    pub fn take_modifier(&mut self) -> Token {
        let token = self.take();
        self.note_modifier(token);
        token
    }

    /// Notes if old versions of LLVM do not know an attribute or a flag.
    #[inline(always)]
    pub fn note_modifier(&mut self, token: Token) {
        if token.value == Syntax::Llvm15 as u32 {
            self.note_syntax(Syntax::Llvm15);
        } else if token.value == Syntax::AfterLlvm15 as u32 {
            self.note_syntax(Syntax::AfterLlvm15);
        }
    }

    #[inline]
    pub fn note_syntax(&mut self, syntax: Syntax) {
        self.module.syntax = self.module.syntax.max(syntax);
    }

    /// Takes a punctuation mark, a keyword or a string.
    #[inline(always)]
    pub fn expect(&mut self, kind: Kind) -> Result<Token> {
        if self.kind() != kind {
            return Err(self.expected_token(kind));
        }
        Ok(self.take())
    }

    /// Takes a token of any kind. `expected` describes it in the error.
    #[inline(always)]
    pub fn expect_as(&mut self, kind: Kind, expected: Expected) -> Result<Token> {
        if self.kind() != kind {
            return Err(self.expected(expected));
        }
        Ok(self.take())
    }

    #[inline(always)]
    pub fn comma(&mut self) -> Result<()> {
        self.expect(Kind::Comma)?;
        Ok(())
    }

    /// The comma between the type that an operation works on and its pointer. Old versions wrote only the pointer.
    #[inline(always)]
    pub fn comma_after_explicit_type(&mut self, without_type: OldSyntax) -> Result<()> {
        if !self.eat(Kind::Comma) {
            return Err(self.missing_comma_after_type(without_type));
        }
        Ok(())
    }

    #[cold]
    fn missing_comma_after_type(&self, without_type: OldSyntax) -> Error {
        use Kind::{Global, GlobalNumber, Local, LocalNumber, Opcode, Undef, Zero};
        let follows_pointer_type = self.lexer.text[..self.lexer.previous_end as usize].ends_with(b"*");
        let is_value = matches!(
            self.kind(),
            Global | GlobalNumber | Local | LocalNumber | Opcode | Undef | Zero
        );
        if follows_pointer_type && is_value {
            return error_at(self.token(), TextProblem::OldSyntax(without_type));
        }
        self.expected_token(Kind::Comma)
    }

    /// Items separated by commas, up to and including the closing bracket.
    #[inline(always)]
    pub fn list(&mut self, close: Kind, mut item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            item(self)?;
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        if !self.eat(close) {
            return Err(self.expected_comma_or(close));
        }
        Ok(())
    }

    /// An integer from 0 to 2^64 - 1.
    pub fn unsigned(&mut self) -> Result<u64> {
        let token = self.token();
        let value = match token.kind {
            Kind::Integer => Some(token.value.into()),
            Kind::Number => self.spelling(token).parse().ok(),
            _ => None,
        };
        let Some(value) = value else {
            return Err(self.expected(Expected::WholeNumber));
        };
        self.advance();
        Ok(value)
    }

    pub fn string(&mut self) -> Result<Name> {
        let token = self.expect(Kind::String)?;
        Ok(self.intern(token))
    }

    #[inline]
    pub fn intern(&mut self, token: Token) -> Name {
        self.module.intern_name(&self.lexer.content(token))
    }

    /// The token as written, cut short for a message.
    pub fn spelling(&self, token: Token) -> String {
        const LONGEST: usize = 120;
        let text = self.lexer.slice(token);
        let mut spelling = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]).into_owned();
        if text.len() > LONGEST {
            spelling.push('…');
        }
        spelling
    }

    /// Runs a rule that can contain itself.
    #[inline(always)]
    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_NESTING {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    #[cold]
    fn too_deep(&self) -> Error {
        Error::too_deep(self.token().start as usize)
    }

    /// Notes a piece that runs from `start` to the last token taken.
    #[inline]
    pub fn trace(&mut self, start: Position, piece: Piece) {
        let span = self.span_from(start);
        if let Some(trace) = &mut self.trace {
            trace.push((span, piece));
        }
    }

    #[cold]
    #[inline(never)]
    fn expected_token(&self, kind: Kind) -> Error {
        match kind.spelling() {
            Some(spelling) => self.expected(Expected::Token(spelling)),
            None => self.expected(Expected::String),
        }
    }

    #[cold]
    #[inline(never)]
    fn expected_comma_or(&self, close: Kind) -> Error {
        self.expected(Expected::CommaOr(close.spelling().unwrap_or_default()))
    }

    /// The error for a current token that the grammar does not allow.
    #[cold]
    #[inline(never)]
    pub fn expected(&self, expected: Expected) -> Error {
        let token = self.token();
        let found = match token.kind {
            Kind::End => Found::EndOfText,
            Kind::UnclosedString => Found::UnclosedString,
            Kind::Invalid => match first_character(&self.lexer.text[token.start as usize..]) {
                Some(character) => Found::Character(character),
                None => Found::ByteThatIsNotUtf8,
            },
            _ => Found::Token(self.spelling(token)),
        };
        let suggestion = self.likely_keyword(token);
        error_at(
            token,
            TextProblem::Unexpected {
                expected,
                found,
                suggestion,
            },
        )
    }
}

fn first_character(text: &[u8]) -> Option<char> {
    text.utf8_chunks().next()?.valid().chars().next()
}

pub fn error_at(token: Token, problem: TextProblem) -> Error {
    Error::at(token.start as usize, problem)
}

pub fn finding(finding: TextFinding, subject: String, at: Position) -> InputFinding {
    InputFinding {
        kind: InputFindingKind::Text(finding),
        subject,
        at: Some(at),
    }
}
