//! Syntax of a newer LLVM or a fork. Whatever it names is recorded as used, and each word gets a note.

use foldhash::HashMap;

use super::attributes::Before;
use super::keywords::{DEBUG_WORDS, KEYWORDS};
use super::parser::{Parser, finding};
use super::token::{Kind, Token};
use crate::base::{Position, digest, nearest};
use crate::diagnostic::{Expected, Result, TextFinding, WordRole};
use crate::llvm::ir::{
    ConstantId, Form, Name, NodeId, Opcode, Operand, RefKind, Shape, Site, SymbolId, SymbolKind, TypeId,
};

/// How many different words get a note of their own.
const MAX_NOTES: usize = 20;

#[derive(Default)]
pub struct UnknownWords {
    /// In the order of their first uses.
    words: Vec<UnknownWord>,
    index: HashMap<Name, usize>,
}

impl UnknownWords {
    pub fn count_uses(&self) -> usize {
        self.words.iter().map(|word| word.uses).sum()
    }
}

struct UnknownWord {
    first_use: Token,
    /// What it was taken for at its first use.
    role: WordRole,
    uses: usize,
}

/// What a stretch of text that has no known grammar names.
#[derive(Default)]
pub struct Mentions {
    symbols: Vec<(SymbolId, Position)>,
    pub types: Vec<TypeId>,
    pub nodes: Vec<NodeId>,
}

impl Parser<'_> {
    #[cold]
    pub fn note_unknown(&mut self, token: Token, role: WordRole) {
        let name = self.module.intern_name(self.lexer.slice(token));
        let UnknownWords { words, index } = &mut self.unknown_words;
        if let Some(&known) = index.get(&name) {
            words[known].uses += 1;
        } else {
            index.insert(name, words.len());
            words.push(UnknownWord {
                first_use: token,
                role,
                uses: 1,
            });
        }
    }

    pub fn report_unknown_words(&mut self) {
        let words = &self.unknown_words.words;
        for (index, word) in words.iter().enumerate().take(MAX_NOTES) {
            let is_last_note = index + 1 == MAX_NOTES;
            let unknown = TextFinding::UnknownWord {
                role: word.role,
                uses: word.uses,
                suggestion: self.likely_keyword(word.first_use),
                unreported: if is_last_note { words.len() - MAX_NOTES } else { 0 },
            };
            let spelling = self.spelling(word.first_use);
            self.module
                .findings
                .push(finding(unknown, spelling, Position(word.first_use.start)));
        }
    }

    /// The known word that a token may misspell.
    pub fn likely_keyword(&self, token: Token) -> Option<&'static str> {
        let vocabulary = match token.kind {
            Kind::Word => &KEYWORDS,
            Kind::Label | Kind::MetadataName => &DEBUG_WORDS,
            _ => return None,
        };
        let word = self.spelling(token);
        let known = nearest(&word, vocabulary.words().filter(|known| known.len() > 2))?;
        if known == word.trim_matches([':', '!']) {
            return None;
        }
        Some(known)
    }

    /// Whether the unknown word here is a modifier, rather than the type, value or instruction after them.
    #[cold]
    pub fn is_unknown_modifier(&mut self, before: Before) -> bool {
        let mut ahead = self.lexer;
        ahead.advance();
        // Passes over the word's arguments.
        let mut depth = 0;
        while ahead.token.kind == Kind::OpenParen || (depth > 0 && ahead.token.kind != Kind::End) {
            depth += ahead.token.kind.nesting();
            ahead.advance();
        }
        let next = ahead.token;
        match before {
            Before::Type if matches!(next.kind, Kind::Local | Kind::LocalNumber) => {
                self.known_type_named(next).is_some()
            }
            Before::Type => {
                let is_value = matches!(next.kind, Kind::Zero | Kind::Undef | Kind::Poison | Kind::Asm);
                !is_value && !ahead.starts_line() && (next.kind.starts_type() || next.kind.is_word())
            }
            Before::Value => !matches!(next.kind, Kind::Comma | Kind::CloseParen),
            Before::Anything => !self.lexer.starts_line(),
        }
    }

    /// An unknown word with its argument: a number, a string, or anything in parentheses.
    #[cold]
    pub fn unknown_modifier(&mut self, type_kind: RefKind, opcode: Opcode) -> Result<()> {
        let word = self.take();
        self.note_unknown(word, WordRole::Keyword);
        if self.kind() == Kind::OpenParen {
            let mentions = self.unparsed_brackets()?;
            self.record_mentions(mentions, type_kind, opcode, Position(word.start));
        } else if matches!(self.kind(), Kind::String | Kind::Integer) {
            // In `i32 word 7)`, the number is the call's argument and not the word's.
            let is_last = matches!(self.lexer.peek().kind, Kind::Comma | Kind::CloseParen);
            let is_in_call = type_kind == RefKind::Attribute && opcode != Opcode::None;
            if !(is_last && is_in_call) {
                self.advance();
            }
        }
        Ok(())
    }

    #[cold]
    pub fn unknown_type(&mut self) -> Result<TypeId> {
        let word = self.take();
        self.note_unknown(word, WordRole::Type);
        let name = self.module.intern_name(self.lexer.slice(word));
        // Arguments follow at once; the parameters of a function type come after a space.
        let has_arguments = self.kind() == Kind::OpenParen && self.token().start == word.end;
        let children = if has_arguments {
            self.unparsed_brackets()?.types
        } else {
            Vec::new()
        };
        let integers = self.module.names.intern_integers(&[]);
        Ok(self
            .module
            .intern_type(Shape::Target { name, integers }, &children))
    }

    #[cold]
    pub fn unknown_constant(&mut self, ty: TypeId) -> Result<ConstantId> {
        let word = self.take();
        self.note_unknown(word, WordRole::Constant);
        let mut mentions = Mentions::default();
        while self.eat(Kind::Flag) {}
        if self.kind() == Kind::OpenParen {
            mentions = self.unparsed_brackets()?;
        } else if matches!(self.kind(), Kind::Global | Kind::GlobalNumber)
            && self.lexer.peek().kind != Kind::Equal
        {
            self.unparsed_token(&mut mentions);
        }
        let operands = self.constants_for(&mentions);
        let span = self.span_from(Position(word.start));
        let variant = digest(&self.lexer.text[span.range()]) as u32;
        let form = Form::Expression {
            opcode: Opcode::Unknown,
            variant,
        };
        Ok(self.module.intern_constant(ty, form, &operands))
    }

    /// With no grammar to go by, it runs to the next line that starts outside its brackets.
    #[cold]
    pub fn unknown_instruction(&mut self) -> Result<()> {
        let word = self.take();
        self.note_unknown(word, WordRole::Instruction);
        let mut mentions = Mentions::default();
        let mut depth = 0;
        loop {
            let kind = self.kind();
            let starts_instruction = match kind {
                Kind::Local | Kind::LocalNumber => self.lexer.peek().kind == Kind::Equal,
                Kind::Opcode | Kind::Tail => {
                    self.lexer.peek().kind != Kind::OpenParen && self.lexer.previous_end != word.end
                }
                Kind::Label | Kind::LabelNumber | Kind::DebugRecord | Kind::CloseBrace => true,
                _ => false,
            };
            let starts_statement =
                self.lexer.starts_line() && matches!(kind, Kind::Word | Kind::Opcode | Kind::Tail);
            if depth == 0 && (starts_instruction || starts_statement) {
                break;
            }
            depth += kind.nesting();
            if depth < 0 || self.is_outside_any_brackets() {
                return Err(self.expected(Expected::EndOfInstruction));
            }
            self.unparsed_token(&mut mentions);
        }
        self.record_mentions(
            mentions,
            RefKind::InstructionType,
            Opcode::Unknown,
            Position(word.start),
        );
        Ok(())
    }

    /// Whether a property such as `name = "value"` starts here.
    pub fn is_unknown_property(&self) -> bool {
        let mut ahead = self.lexer;
        ahead.advance();
        // A module that has nothing else yet is more likely a configuration file.
        self.lexer.previous_end > 0 && ahead.token.kind == Kind::Equal && ahead.peek().kind == Kind::String
    }

    pub fn unknown_property(&mut self) -> Result<()> {
        let word = self.take();
        self.note_unknown(word, WordRole::ModuleProperty);
        self.advance();
        self.string()?;
        Ok(())
    }

    /// From an opening bracket to its partner.
    pub fn unparsed_brackets(&mut self) -> Result<Mentions> {
        let mut mentions = Mentions::default();
        let mut depth = 0;
        loop {
            if self.is_outside_any_brackets() {
                return Err(self.expected(Expected::ClosingBracket));
            }
            depth += self.kind().nesting();
            self.unparsed_token(&mut mentions);
            if depth <= 0 {
                return Ok(mentions);
            }
        }
    }

    /// Whether this token cannot stand within brackets, so that one was left open.
    fn is_outside_any_brackets(&self) -> bool {
        matches!(
            self.kind(),
            Kind::End | Kind::Invalid | Kind::UnclosedString | Kind::Define | Kind::Declare
        )
    }

    /// Takes any token, and notes what it names.
    fn unparsed_token(&mut self, mentions: &mut Mentions) {
        let at = self.here();
        let token = self.token();
        match token.kind {
            Kind::Global | Kind::GlobalNumber => {
                mentions.symbols.push((self.symbol(SymbolKind::Variable), at))
            }
            Kind::MetadataNumber => mentions.nodes.push(self.numbered_node()),
            Kind::Local | Kind::LocalNumber if self.known_type_named(token).is_some() => {
                mentions.types.push(self.named_type())
            }
            _ => self.advance(),
        }
    }

    fn known_type_named(&mut self, token: Token) -> Option<TypeId> {
        let label = self.label(token);
        *self.scope.types.slot(label)
    }

    /// Constants that stand for the globals and types in `mentions`.
    pub fn constants_for(&mut self, mentions: &Mentions) -> Vec<ConstantId> {
        let pointer = self.common.ptr();
        let mut constants = Vec::new();
        for &(symbol, _) in &mentions.symbols {
            constants.push(self.module.intern_constant(pointer, Form::Global(symbol), &[]));
        }
        for &ty in &mentions.types {
            constants.push(self.module.intern_constant(ty, Form::Undef, &[]));
        }
        constants
    }

    fn record_mentions(&mut self, mentions: Mentions, type_kind: RefKind, opcode: Opcode, at: Position) {
        for (symbol, at) in mentions.symbols {
            let site = Site::in_instruction(RefKind::Operand, Opcode::Unknown, at);
            self.module.record_symbol(site, symbol);
        }
        let site = Site::in_instruction(type_kind, opcode, at);
        for ty in mentions.types {
            self.module.record_type(site, ty);
        }
        let site = site.with_kind(RefKind::MetadataArgument);
        for node in mentions.nodes {
            self.module.record_metadata(site, Operand::Node(node));
        }
    }
}
