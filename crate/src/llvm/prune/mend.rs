//! Rewrites the mentions of removed globals that are left in what survives.

use super::deletions::whole_lines;
use super::{Part, lists, split_off_first};
use crate::base::edit::Edit;
use crate::base::{Position, Span, Table};
use crate::diagnostic::{Error, Result};
use crate::llvm::collect::{Leftover, Leftovers, Outcome};
use crate::llvm::ir::{
    ConstantId, Form, Module, NodeId, Opcode, Operand, Place, SymbolId, SymbolKind, Wrapper,
};
use crate::llvm::text::trace::{Entity, Piece};
use crate::rules::Rule;

/// Attachments that the verifier refuses once their global is gone.
const NEEDS_ITS_GLOBAL: [&[u8]; 2] = [b"associated", b"implicit.ref"];

pub struct Mender<'a> {
    pub graph: &'a Module,
    pub outcome: &'a Outcome,
    leftovers: Leftovers,
    /// Where the text names a removed global, in order.
    removed_names: Vec<Position>,
    holds_removed: Table<ConstantId, bool>,
    /// Lists such as `llvm.used` that have no member left, which LLVM refuses.
    emptied_lists: Vec<SymbolId>,
}

impl<'a> Mender<'a> {
    pub fn new(graph: &'a Module, outcome: &'a Outcome, trace: &[(Span, Piece)]) -> Self {
        let mut mender = Self {
            graph,
            outcome,
            leftovers: Leftovers::new(graph, &outcome.marks, outcome.edges.rules),
            removed_names: Vec::new(),
            holds_removed: Table::filled(false, graph.constants.count()),
            emptied_lists: Vec::new(),
        };
        for id in mender.holds_removed.ids() {
            mender.holds_removed[id] = match graph.constants[id].form {
                Form::Global(symbol) => mender.is_gone(symbol),
                _ => graph
                    .constants
                    .operands(id)
                    .iter()
                    .any(|&operand| mender.holds_removed[operand]),
            };
        }
        let is_removed_name =
            |piece| matches!(piece, Piece::Names(Entity::Symbol(symbol)) if mender.is_gone(symbol));
        let names = trace
            .iter()
            .filter(|&&(_, piece)| is_removed_name(piece))
            .map(|(span, _)| span.start)
            .collect();
        mender.removed_names = names;
        mender.emptied_lists = lists::emptied(&mender);
        mender
    }

    pub fn stays(&self, symbol: SymbolId) -> bool {
        self.outcome.is_alive(symbol) && !self.emptied_lists.contains(&symbol)
    }

    /// An intrinsic's calls stay in the text even where LLVM's reader drops them, and so must its declaration.
    fn is_gone(&self, symbol: SymbolId) -> bool {
        let definition = &self.graph.symbols[symbol];
        let is_intrinsic = definition.intrinsic.is_some() && definition.is_declaration();
        !is_intrinsic && !self.outcome.is_alive(symbol)
    }

    pub fn may_stay(&self, defines: Option<Entity>) -> bool {
        !matches!(defines, Some(Entity::Symbol(symbol)) if self.is_gone(symbol))
    }

    pub fn holds_removed(&self, constant: ConstantId) -> bool {
        self.holds_removed[constant]
    }

    fn names_removed(&self, span: Span) -> bool {
        let first = self.removed_names.partition_point(|&at| at < span.start);
        self.removed_names.get(first).is_some_and(|&at| at < span.end)
    }

    pub fn mend(&self, part: &mut Part, mut pieces: &[(Span, Piece)]) -> Result<()> {
        let mut dropped = Vec::new();
        if let Some(Entity::Symbol(symbol)) = part.defines {
            self.refuse_dangling_alias(symbol)?;
            dropped = lists::shorten(self, symbol, pieces, &mut part.edits)?;
        }
        while let Some((&(span, piece), next)) = pieces.split_first() {
            let edit = self.edit_for(span, piece);
            let is_dropped =
                matches!(piece, Piece::Constant { .. }) && dropped.binary_search(&span.start).is_ok();
            if edit.is_none() && !is_dropped {
                if let Piece::Names(entity) = piece {
                    part.names.push((span, entity));
                }
                pieces = next;
                continue;
            }
            let (inside, after) = split_off_first(pieces);
            if let Some(edit) = edit.filter(|_| !is_dropped) {
                // An edit of the value alone leaves the type before it.
                part.names
                    .extend(inside.iter().filter_map(|&(span, piece)| match piece {
                        Piece::Names(entity) if span.range().end <= edit.range.start => Some((span, entity)),
                        _ => None,
                    }));
                part.edits.push(edit);
            }
            pieces = after;
        }
        Ok(())
    }

    fn refuse_dangling_alias(&self, id: SymbolId) -> Result<()> {
        let symbol = &self.graph.symbols[id];
        let is_indirect = matches!(symbol.kind, SymbolKind::Alias | SymbolKind::Ifunc);
        if is_indirect && symbol.value.is_some_and(|value| self.holds_removed[value]) {
            let name = self.graph.symbol_name(id);
            let error = Error::at(
                symbol.span.range().start,
                format!("{name} stays, but what it stands for is removed"),
            );
            return Err(error.with_help(format!(
                "No module can say that. Cut the references to {name} instead."
            )));
        }
        Ok(())
    }

    fn edit_for(&self, span: Span, piece: Piece) -> Option<Edit> {
        let value = |start: u32| start as usize..span.range().end;
        match piece {
            Piece::Names(Entity::Symbol(symbol)) if self.is_gone(symbol) => {
                Some(Edit::new(span.range(), "null"))
            }
            Piece::Constant {
                constant,
                value_start,
            } if self.names_removed(span) => Some(Edit::new(value(value_start), self.in_place_of(constant)?)),
            Piece::InMetadata {
                constant,
                value_start,
                place,
            } if self.holds_removed[constant] => {
                let has_poison = self.outcome.edges.rules.has(Rule::SalvageDebugValues);
                Some(match (self.leftovers.get(constant, place), place) {
                    (Leftover::ItsType, _) => {
                        Edit::new(value(value_start), if has_poison { "poison" } else { "undef" })
                    }
                    (_, Place::PlainNode | Place::DebugField) => Edit::new(span.range(), "null"),
                    _ => Edit::new(span.range(), "!{}"),
                })
            }
            Piece::Attachment { kind, node }
                if NEEDS_ITS_GLOBAL.contains(&self.graph.names.get(kind))
                    && self.node_holds_removed(node) =>
            {
                Some(Edit::new(span.range(), ""))
            }
            Piece::Derived if !self.removed_names.is_empty() => Some(Edit::new(
                whole_lines(&self.graph.sources[0].bytes, span.range()).unwrap_or(span.range()),
                "",
            )),
            _ => None,
        }
    }

    fn node_holds_removed(&self, node: NodeId) -> bool {
        let mut operands = self.graph.metadata.operands(node).iter();
        operands
            .any(|&operand| matches!(operand, Operand::Constant(constant) if self.holds_removed[constant]))
    }

    /// A new value for a constant whose text names a removed global, unless mending its parts will do.
    fn in_place_of(&self, id: ConstantId) -> Option<String> {
        let constants = &self.graph.constants;
        let starts_with_removed = |id| {
            constants
                .operands(id)
                .first()
                .is_some_and(|&first| self.holds_removed[first])
        };
        let is_dead_offset = |id| {
            matches!(
                constants[id].form,
                Form::Expression {
                    opcode: Opcode::Sub,
                    ..
                }
            ) && starts_with_removed(id)
        };
        Some(match constants[id].form {
            // It was folded, and the global with it.
            Form::Zero => "zeroinitializer".to_owned(),
            Form::Undef => "undef".to_owned(),
            Form::Poison => "poison".to_owned(),
            Form::Integer(value) => value.to_string(),

            Form::Wrapped {
                wrapper: Wrapper::BlockAddress,
                ..
            } => {
                format!("inttoptr (i32 1 to {})", self.graph.type_name(constants[id].ty))
            }
            Form::Wrapped {
                wrapper: Wrapper::DsoLocalEquivalent | Wrapper::NoCfi,
                ..
            } => "null".to_owned(),
            Form::Expression {
                opcode: Opcode::Trunc,
                ..
            } if is_dead_offset(*constants.operands(id).first()?) => "0".to_owned(),
            _ if is_dead_offset(id) => "0".to_owned(),
            _ => return None,
        })
    }
}
