//! The parser's state, and the steps that all its grammar rules share.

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
use crate::diagnostic::{Error, Result};
use crate::llvm::ir::{
    BodyBuilder, ConstantId, Flags, Linkage, ModuleBuilder, Name, Operand, SymbolId, SymbolKind, TypeId,
};
use crate::rules::Pointers;
use crate::rules::{Rule, RuleSet};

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
    pub unusual_addresses: HashMap<String, (SymbolKind, Linkage, Flags)>,
}

pub struct Parser<'a> {
    pub lexer: Lexer<'a>,
    pub graph: ModuleBuilder,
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
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a Source, settings: Settings, hindsight: Hindsight, trace: Option<Trace>) -> Self {
        let only_stars = hindsight.has_star && !hindsight.also_has_ptr;
        let rules = settings.rules.resolve(if only_stars {
            Pointers::Typed
        } else {
            Pointers::Opaque
        });
        let mut graph = ModuleBuilder::new(source.clone());
        if only_stars {
            graph.pointers = if rules.has(Rule::TypedPointers) {
                Pointers::Typed
            } else {
                Pointers::Upgraded
            };
        }
        Self {
            lexer: Lexer::new(&source.bytes, 0),
            common: CommonTypes::new(&mut graph.types),
            graph,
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
        }
    }

    pub fn finish(mut self) -> (ModuleBuilder, Trace) {
        if !self.common.ptr_seen && !self.learned.has_star {
            self.graph.pointers = Pointers::Absent;
        }
        self.apply_attribute_groups();
        self.merge_repeated_definitions();
        self.report_gaps();
        self.report_unknown_words();
        self.graph.set_origin(TextOrigin {
            nodes: self.scope.nodes,
        });
        (self.graph, self.trace.unwrap_or_default())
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

    /// Takes a token of this kind; `wanted` describes it in the error.
    #[inline(always)]
    pub fn expect(&mut self, kind: Kind, wanted: &str) -> Result<Token> {
        if self.kind() == kind {
            Ok(self.take())
        } else {
            Err(self.expected(wanted))
        }
    }

    #[inline(always)]
    pub fn comma(&mut self) -> Result<()> {
        self.expect(Kind::Comma, "`,`").map(drop)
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
                let wanted = match close {
                    Kind::CloseParen => "`,` or `)`",
                    Kind::CloseBracket => "`,` or `]`",
                    Kind::CloseBrace => "`,` or `}`",
                    _ => "`,` or `>`",
                };
                return self.expect(close, wanted).map(drop);
            }
        }
    }

    /// An integer from 0 to 2^64 - 1.
    pub fn unsigned(&mut self) -> Result<u64> {
        let token = self.token();
        let value = match token.kind {
            Kind::Integer => Some(token.value.into()),
            Kind::Number => self.spelling(token).parse().ok(),
            _ => None,
        };
        let value = value.ok_or_else(|| self.expected("a whole number"))?;
        self.advance();
        Ok(value)
    }

    pub fn string(&mut self) -> Result<Name> {
        let token = self.expect(Kind::String, "a string")?;
        Ok(self.intern(token))
    }

    #[inline]
    pub fn intern(&mut self, token: Token) -> Name {
        self.graph.intern_name(&self.lexer.content(token))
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
    pub fn expected(&self, wanted: &str) -> Error {
        let token = self.token();
        let found = match token.kind {
            Kind::End => "the end of the text".to_owned(),
            Kind::UnclosedString => "a string that is never closed".to_owned(),
            Kind::Invalid => {
                let rest = &self.lexer.text[token.start as usize..];
                let character = rest
                    .utf8_chunks()
                    .next()
                    .and_then(|chunk| chunk.valid().chars().next());
                character.map_or("a byte that is not UTF-8".to_owned(), |c| {
                    format!("`{}`", c.escape_debug())
                })
            }
            _ => format!("`{}`", self.spelling(token).replace(char::is_control, " ")),
        };
        let mut error = Error::at(token.start as usize, format!("expected {wanted}, found {found}"));
        if let Some(help) = self.likely_misspelling(token) {
            error = error.with_help(help);
        }
        error
    }
}
