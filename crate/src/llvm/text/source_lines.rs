//! Source files and lines. The module keeps no debug fields, so a question reads the few nodes again.

use super::lexer::Lexer;
use super::scope::Numbered;
use super::token::{Kind, Token};
use crate::base::Position;
use crate::diagnostic::Result;
use crate::liveness::Frame;
use crate::llvm::ir::{Code, DebugNode, DebugNodes, Module, NodeClass, NodeId, Origin, SymbolId};

pub struct TextOrigin {
    pub nodes: Numbered<NodeId>,
}

impl Origin for TextOrigin {
    fn read_body(&mut self, _: &Module, _: SymbolId) -> Result<Code> {
        unreachable!("the text reader leaves no body unread")
    }

    fn frames(&mut self, module: &Module, symbol: SymbolId, at: Option<Position>) -> Vec<Frame> {
        let nodes = TextNodes {
            module,
            text: &module.sources[0].bytes,
            numbered: &self.nodes,
        };
        let location = at.and_then(|at| nodes.location_after(Lexer::new(nodes.text, at.0)));
        let location = location.filter(|&node| module.metadata[node].class == NodeClass::Location);
        if let Some(location) = location.and_then(|location| nodes.node(location)) {
            return nodes.frames(location);
        }
        let attachment = module.attachments(symbol, "dbg").next();
        Vec::from_iter(attachment.and_then(|node| nodes.definition(node)))
    }
}

struct TextNodes<'a> {
    module: &'a Module,
    text: &'a [u8],
    numbered: &'a Numbered<NodeId>,
}

impl DebugNodes for TextNodes<'_> {
    type Id = NodeId;

    fn node(&self, id: NodeId) -> Option<DebugNode<NodeId>> {
        let is_definition = match self.module.metadata[id].class {
            NodeClass::Missing | NodeClass::Tuple => return None,
            NodeClass::Location => false,
            NodeClass::Debug(class) => {
                matches!(
                    self.module.names.get(class),
                    b"DISubprogram" | b"DIGlobalVariable"
                )
            }
        };
        let [line, file, scope, variable, inlined_at] =
            self.fields(id, ["line:", "file:", "scope:", "var:", "inlinedAt:"]);
        Some(DebugNode {
            line: line.map_or(0, |number| number.value),
            file: file.and_then(|token| self.numbered(token)),
            scope: scope.or(variable).and_then(|token| self.numbered(token)),
            inlined_at: inlined_at.and_then(|token| self.numbered(token)),
            is_definition,
        })
    }

    fn name(&self, definition: NodeId) -> Option<String> {
        let names = self.fields(definition, ["linkageName:", "name:"]);
        let mut names = names.into_iter().flatten().map(|token| self.string(token));
        names.find(|name| !name.is_empty())
    }

    fn file(&self, file: NodeId) -> Option<(String, String)> {
        let [name, directory] = self.fields(file, ["filename:", "directory:"]);
        let directory = directory.map(|token| self.string(token));
        Some((self.string(name?), directory.unwrap_or_default()))
    }
}

impl TextNodes<'_> {
    fn numbered(&self, token: Token) -> Option<NodeId> {
        if token.kind != Kind::MetadataNumber {
            return None;
        }
        self.numbered.get(token.value)
    }

    fn string(&self, token: Token) -> String {
        let lexer = Lexer::new(self.text, token.start);
        String::from_utf8_lossy(&lexer.content(token)).into_owned()
    }

    /// For each label, the first token of that field's value.
    fn fields<const N: usize>(&self, node: NodeId, labels: [&str; N]) -> [Option<Token>; N] {
        let mut lexer = Lexer::new(self.text, self.module.metadata[node].at.0);
        let mut values = [None; N];
        let mut depth = 0;
        loop {
            let token = lexer.token;
            lexer.advance();
            let written = lexer.slice(token);
            if depth == 1
                && let Some(index) = labels.iter().position(|label| label.as_bytes() == written)
            {
                values[index] = Some(lexer.token);
            }
            depth += token.kind.nesting();
            if token.kind == Kind::End || (depth <= 0 && token.kind.nesting() < 0) {
                return values;
            }
        }
    }

    /// The `!dbg` of the instruction that the lexer is in.
    fn location_after(&self, mut lexer: Lexer) -> Option<NodeId> {
        loop {
            let token = lexer.token;
            lexer.advance();
            if lexer.slice(token) == b"!dbg" {
                return self.numbered(lexer.token);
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
