//! Source files and lines. The graph keeps no debug fields, so a question reads the few nodes again.

use super::lexer::Lexer;
use super::scope::Numbered;
use super::token::{Kind, Token};
use crate::base::Position;
use crate::diagnostic::{Error, Result};
use crate::llvm::ir::{Code, Module, NodeId, Origin, SourceLine, SymbolId};

/// How many nodes are passed on the way to a file, since scopes can form a cycle.
const MAX_SCOPES: usize = 64;

pub struct TextOrigin {
    pub nodes: Numbered<NodeId>,
}

impl Origin for TextOrigin {
    fn read_body(&mut self, _: &Module, _: SymbolId) -> Result<Code> {
        Err(Error::new("a module read from text has no unread bodies"))
    }

    fn source_line(&mut self, graph: &Module, symbol: SymbolId, at: Option<Position>) -> Option<SourceLine> {
        let text = &graph.sources.first()?.bytes;
        let of_instruction = at.and_then(|at| self.location_after(Lexer::new(text, at.0)));
        let mut node = of_instruction.or_else(|| graph.attachments(symbol, "dbg").next())?;
        let mut line = None;
        for _ in 0..MAX_SCOPES {
            let lexer = Lexer::new(text, graph.metadata[node].at.0);
            if let Some(name) = field(lexer, b"filename:") {
                let file = String::from_utf8_lossy(&lexer.content(name)).into_owned();
                return line.map(|line| SourceLine { file, line });
            }
            line = line.or(field(lexer, b"line:")
                .map(|token| token.value)
                .filter(|&line| line > 0));
            let links = [&b"file:"[..], b"var:", b"scope:"]
                .into_iter()
                .filter_map(|name| field(lexer, name));
            node = links
                .filter(|token| token.kind == Kind::MetadataNumber)
                .find_map(|token| self.nodes.get(token.value))?;
        }
        None
    }
}

impl TextOrigin {
    /// The `!dbg` of the instruction that the lexer is in.
    fn location_after(&self, mut lexer: Lexer) -> Option<NodeId> {
        loop {
            let token = lexer.token;
            lexer.advance();
            if lexer.slice(token) == b"!dbg" {
                return self
                    .nodes
                    .get(lexer.token.value)
                    .filter(|_| lexer.token.kind == Kind::MetadataNumber);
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
