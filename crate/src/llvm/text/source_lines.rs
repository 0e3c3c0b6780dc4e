//! Source files and lines. The module keeps no debug fields, so a question reads the few nodes again.

use super::lexer::Lexer;
use super::scope::Numbered;
use super::token::{Kind, Token};
use crate::base::Position;
use crate::diagnostic::Result;
use crate::llvm::ir::{Code, Module, NodeId, Origin, SourceLine, SymbolId};

/// How many nodes are passed on the way to a file, since scopes can form a cycle.
const MAX_SCOPES: usize = 64;

pub struct TextOrigin {
    pub nodes: Numbered<NodeId>,
}

impl Origin for TextOrigin {
    fn read_body(&mut self, _: &Module, _: SymbolId) -> Result<Code> {
        unreachable!("the text reader leaves no body unread")
    }

    fn source_line(&mut self, module: &Module, symbol: SymbolId, at: Option<Position>) -> Option<SourceLine> {
        let text = &module.sources.first()?.bytes;
        let of_instruction = at.and_then(|at| self.location_after(Lexer::new(text, at.0)));
        let mut node = of_instruction.or_else(|| module.attachments(symbol, "dbg").next())?;
        let mut line = None;
        for _ in 0..MAX_SCOPES {
            let lexer = Lexer::new(text, module.metadata[node].at.0);
            if let Some(name) = field(lexer, b"filename:") {
                let file = String::from_utf8_lossy(&lexer.content(name)).into_owned();
                return line.map(|line| SourceLine { file, line });
            }
            if line.is_none()
                && let Some(number) = field(lexer, b"line:")
                && number.value > 0
            {
                line = Some(number.value);
            }
            node = self.next_toward_file(lexer)?;
        }
        None
    }
}

impl TextOrigin {
    /// The file of the node that the lexer is at the start of, or else a node that may know it.
    fn next_toward_file(&self, lexer: Lexer) -> Option<NodeId> {
        for label in ["file:", "var:", "scope:"] {
            if let Some(value) = field(lexer, label.as_bytes())
                && let Some(node) = self.node(value)
            {
                return Some(node);
            }
        }
        None
    }

    fn node(&self, token: Token) -> Option<NodeId> {
        if token.kind != Kind::MetadataNumber {
            return None;
        }
        self.nodes.get(token.value)
    }

    /// The `!dbg` of the instruction that the lexer is in.
    fn location_after(&self, mut lexer: Lexer) -> Option<NodeId> {
        loop {
            let token = lexer.token;
            lexer.advance();
            if lexer.slice(token) == b"!dbg" {
                return self.node(lexer.token);
            }
            let starts_another = match lexer.token.kind {
                Kind::End
                | Kind::Equal
                | Kind::Label
                | Kind::LabelNumber
                | Kind::DebugRecord
                | Kind::Define => true,
                Kind::Opcode | Kind::Tail => lexer.starts_line(),
                _ => false,
            };
            if starts_another {
                return None;
            }
        }
    }
}

/// The first token of a field's value, in the node that the lexer is at the start of.
fn field(mut lexer: Lexer, label: &[u8]) -> Option<Token> {
    let mut depth = 0;
    loop {
        let token = lexer.token;
        lexer.advance();
        if depth == 1 && lexer.slice(token) == label {
            return Some(lexer.token);
        }
        depth += token.kind.nesting();
        if token.kind == Kind::End || (depth <= 0 && token.kind.nesting() < 0) {
            return None;
        }
    }
}
