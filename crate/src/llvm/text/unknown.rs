//! Syntax of a newer LLVM or a fork. Whatever it names is recorded as used, and each word gets a note.

use foldhash::HashMap;

use super::attributes::Before;
use super::keywords::{DEBUG_WORDS, KEYWORDS};
use super::parser::Parser;
use super::token::{Kind, Token};
use crate::base::nearest;
use crate::base::{Position, digest};
use crate::diagnostic::FindingCode;
use crate::diagnostic::Result;
use crate::llvm::ir::{
    ConstantId, Form, Name, NodeId, Opcode, Operand, RefKind, Shape, Site, SymbolId, SymbolKind, TypeId,
};

/// How many different words get a note of their own.
const MAX_NOTES: usize = 20;

#[derive(Default)]
pub struct UnknownWords {
    /// The first use of each word, the role that it had there, and how often it came.
    words: Vec<(Token, &'static str, usize)>,
    index: HashMap<Name, usize>,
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
    pub fn note_unknown(&mut self, token: Token, role: &'static str) {
        let name = self.graph.names.intern(self.lexer.slice(token));
        let UnknownWords { words, index } = &mut self.unknown_words;
        let place = *index.entry(name).or_insert(words.len());
        if place == words.len() {
            words.push((token, role, 0));
        }
        words[place].2 += 1;
    }

    pub fn report_unknown_words(&mut self) {
        let words = std::mem::take(&mut self.unknown_words.words);
        for (place, &(token, role, count)) in words.iter().enumerate().take(MAX_NOTES) {
            let word = self.spelling(token);
            let times = if count > 1 {
                format!(" ({count} times)")
            } else {
                String::new()
            };
            let mut message =
                format!("`{word}` is no {role} of LLVM 13 to 22{times}; whatever it names counts as used");
            if place + 1 == MAX_NOTES && words.len() > MAX_NOTES {
                message += &format!(". {} more unknown words follow", words.len() - MAX_NOTES);
            }
            let from_a_fork =
                "If it comes from a newer LLVM or a fork, check what it means for the symbols near it.";
            let help = self.likely_misspelling(token).unwrap_or(from_a_fork.to_owned());
            self.graph.findings.push(
                crate::diagnostic::UntypedFinding {
                    code: FindingCode::UnknownSyntax,
                    subject: word,
                    message,
                    help: Some(help),
                    at: Some(Position(token.start)),
                }
                .done(),
            );
        }
    }

    pub fn likely_misspelling(&self, token: Token) -> Option<String> {
        let vocabulary = match token.kind {
            Kind::Word => &KEYWORDS,
            Kind::Label | Kind::MetadataName => &DEBUG_WORDS,
            _ => return None,
        };
        let word = self.spelling(token);
        let known = nearest(&word, vocabulary.words().filter(|known| known.len() > 2))?;
        (known != word.trim_matches([':', '!'])).then(|| format!("Did you mean `{known}`?"))
    }

    /// Whether the unknown word here is a modifier, rather than the type, value or instruction after them.
    #[cold]
    pub fn is_unknown_modifier(&mut self, before: Before) -> bool {
        let mut ahead = self.lexer;
        ahead.advance();
        let mut depth = 0;
        while ahead.token.kind == Kind::OpenParen || (depth > 0 && ahead.token.kind != Kind::End) {
            depth += ahead.token.kind.nesting();
            ahead.advance();
        }
        let next = ahead.token;
        match before {
            Before::Type if matches!(next.kind, Kind::Local | Kind::LocalNumber) => {
                self.type_named(next).is_some()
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
        self.note_unknown(word, "keyword");
        if self.kind() == Kind::OpenParen {
            let mentions = self.loose_brackets()?;
            self.record_mentions(mentions, type_kind, opcode, Position(word.start));
        } else if matches!(self.kind(), Kind::String | Kind::Integer) {
            // In `i32 word 7)`, the number is the call's argument and not the word's.
            let is_last = matches!(self.lexer.peek().kind, Kind::Comma | Kind::CloseParen);
            if !(is_last && type_kind == RefKind::Attribute && opcode != Opcode::None) {
                self.advance();
            }
        }
        Ok(())
    }

    #[cold]
    pub fn unknown_type(&mut self) -> Result<TypeId> {
        let word = self.take();
        self.note_unknown(word, "type");
        let name = self.graph.names.intern(self.lexer.slice(word));
        // Arguments follow at once; the parameters of a function type come after a space.
        let has_arguments = self.kind() == Kind::OpenParen && self.token().start == word.end;
        let children = if has_arguments {
            self.loose_brackets()?.types
        } else {
            Vec::new()
        };
        Ok(self
            .graph
            .types
            .intern(Shape::Target { name, integers: 0 }, &children))
    }

    #[cold]
    pub fn unknown_constant(&mut self, ty: TypeId) -> Result<ConstantId> {
        let word = self.take();
        self.note_unknown(word, "constant");
        let mut mentions = Mentions::default();
        while self.eat(Kind::Flag) {}
        if self.kind() == Kind::OpenParen {
            mentions = self.loose_brackets()?;
        } else if matches!(self.kind(), Kind::Global | Kind::GlobalNumber)
            && self.lexer.peek().kind != Kind::Equal
        {
            self.loose_token(&mut mentions);
        }
        let operands = self.constants_for(&mentions);
        let variant = digest(&self.lexer.text[self.span_from(Position(word.start)).range()]) as u32;
        Ok(self.make(
            ty,
            Form::Expression {
                opcode: Opcode::Unknown,
                variant,
            },
            &operands,
        ))
    }

    /// With no grammar to go by, it runs to the next line that starts outside its brackets.
    #[cold]
    pub fn unknown_instruction(&mut self) -> Result<()> {
        let word = self.take();
        self.note_unknown(word, "instruction");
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
            if depth < 0 || self.is_past_any_bracket() {
                return Err(self.expected("the end of the instruction"));
            }
            self.loose_token(&mut mentions);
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
        self.note_unknown(word, "module property");
        self.advance();
        self.string().map(drop)
    }

    /// From an opening bracket to its partner.
    pub fn loose_brackets(&mut self) -> Result<Mentions> {
        let mut mentions = Mentions::default();
        let mut depth = 0;
        loop {
            if self.is_past_any_bracket() {
                return Err(self.expected("a closing bracket"));
            }
            depth += self.kind().nesting();
            self.loose_token(&mut mentions);
            if depth <= 0 {
                return Ok(mentions);
            }
        }
    }

    fn is_past_any_bracket(&self) -> bool {
        matches!(
            self.kind(),
            Kind::End | Kind::Invalid | Kind::UnclosedString | Kind::Define | Kind::Declare
        )
    }

    fn loose_token(&mut self, mentions: &mut Mentions) {
        let (at, token) = (self.here(), self.token());
        match token.kind {
            Kind::Global | Kind::GlobalNumber => {
                mentions.symbols.push((self.symbol(SymbolKind::Variable), at))
            }
            Kind::MetadataNumber => mentions.nodes.push(self.numbered_node()),
            Kind::Local | Kind::LocalNumber if self.type_named(token).is_some() => {
                mentions.types.push(self.named_type())
            }
            _ => self.advance(),
        }
    }

    fn type_named(&mut self, token: Token) -> Option<TypeId> {
        let label = self.label(token);
        *self.scope.types.slot(label)
    }

    /// Constants that stand for the globals and types in `mentions`.
    pub fn constants_for(&mut self, mentions: &Mentions) -> Vec<ConstantId> {
        let pointer = self.common.ptr();
        let symbols = mentions
            .symbols
            .iter()
            .map(|&(symbol, _)| (pointer, Form::Global(symbol)));
        let types = mentions.types.iter().map(|&ty| (ty, Form::Undef));
        symbols
            .chain(types)
            .map(|(ty, form)| self.make(ty, form, &[]))
            .collect()
    }

    fn record_mentions(&mut self, mentions: Mentions, type_kind: RefKind, opcode: Opcode, at: Position) {
        let site = |kind, at| Site {
            kind,
            opcode,
            detail: 0,
            at,
        };
        for (symbol, at) in mentions.symbols {
            self.graph.record_symbol(
                Site {
                    opcode: Opcode::Unknown,
                    ..site(RefKind::Operand, at)
                },
                symbol,
            );
        }
        for ty in mentions.types {
            self.graph.record_type(site(type_kind, at), ty);
        }
        for node in mentions.nodes {
            self.graph
                .record_metadata(site(RefKind::MetadataArgument, at), Operand::Node(node));
        }
    }
}
