//! Rewrites the mentions of removed globals that are left in what survives.

use foldhash::HashSet;

use super::definitions::Definition;
use super::deletions::whole_lines;
use super::pieces::{Pieces, split_off_first};
use super::{Style, lists, operands, refusals};
use crate::base::edit::Edit;
use crate::base::{Position, Span, Table};
use crate::diagnostic::Result;
use crate::llvm::collect::{Leftover, Leftovers, Outcome};
use crate::llvm::ir::{ConstantId, Form, Module, Name, NodeId, Opcode, Operand, Place, SymbolId, Wrapper};
use crate::llvm::text::trace::{Entity, Piece};
use crate::rules::Rule;

/// Attachments that the verifier refuses once their global is gone.
const BINDING_ATTACHMENTS: [&str; 2] = ["associated", "implicit.ref"];

pub struct Mender<'a> {
    pub module: &'a Module,
    pub outcome: &'a Outcome,
    style: Style,
    leftovers: Leftovers,
    /// Where the text names a removed global and must stop doing so, in order.
    removed_names: Vec<Position>,
    holds_removed: Table<ConstantId, bool>,
    /// Lists such as `llvm.used` that have no member left, which LLVM refuses.
    emptied_lists: Vec<SymbolId>,
    /// The removed thread-local variables whose address a survivor takes.
    thread_locals: HashSet<SymbolId>,
}

impl<'a> Mender<'a> {
    pub fn new(module: &'a Module, outcome: &'a Outcome, trace: &Pieces, style: Style) -> Result<Self> {
        let thread_local_uses = operands::removed_thread_locals(module, outcome)?;
        let mut mender = Self {
            module,
            outcome,
            style,
            leftovers: Leftovers::new(module, &outcome.marks, outcome.edges.rules),
            removed_names: Vec::new(),
            holds_removed: Table::filled(false, module.constants.count()),
            emptied_lists: Vec::new(),
            thread_locals: thread_local_uses.iter().map(|it| it.variable).collect(),
        };
        // A constant's operands come before it, so one pass is enough.
        for id in mender.holds_removed.ids() {
            let operands = module.constants.operands(id);
            mender.holds_removed[id] = match module.constants[id].form {
                Form::Global(symbol) => mender.is_gone(symbol),
                _ => operands.iter().any(|&operand| mender.holds_removed[operand]),
            };
        }
        let kept_names: HashSet<Position> = thread_local_uses.iter().map(|it| it.at).collect();
        for &(span, piece) in trace {
            if let Piece::Names(Entity::Symbol(symbol)) = piece
                && mender.is_gone(symbol)
                && !kept_names.contains(&span.start)
            {
                mender.removed_names.push(span.start);
            }
        }
        mender.emptied_lists = lists::emptied(&mender);
        Ok(mender)
    }

    /// Whether a symbol stays even if nothing names it.
    pub fn stays(&self, symbol: SymbolId) -> bool {
        self.outcome.is_alive(symbol) && !self.emptied_lists.contains(&symbol)
    }

    /// An intrinsic's calls stay in the text even where LLVM's reader drops them, and so must its declaration.
    pub fn is_gone(&self, id: SymbolId) -> bool {
        let symbol = &self.module.symbols[id];
        let is_intrinsic = symbol.intrinsic.is_some() && symbol.is_declaration();
        !is_intrinsic && !self.outcome.is_alive(id)
    }

    pub fn becomes_declaration(&self, symbol: SymbolId) -> bool {
        self.thread_locals.contains(&symbol)
    }

    pub fn holds_removed(&self, constant: ConstantId) -> bool {
        self.holds_removed[constant]
    }

    /// Fills in the edits of a definition, and the names that they leave.
    pub fn mend(&self, definition: &mut Definition, mut pieces: &Pieces) -> Result<()> {
        let mut dropped_entries = Vec::new();
        if let Some(Entity::Symbol(symbol)) = definition.entity {
            if self.is_gone(symbol) {
                if self.becomes_declaration(symbol) {
                    self.declare(definition, symbol, pieces);
                }
                return Ok(());
            }
            refusals::check_target_stays(self, symbol)?;
            dropped_entries = lists::shorten(self, symbol, pieces, &mut definition.edits)?;
        }
        while let Some(&(span, piece)) = pieces.first() {
            if matches!(piece, Piece::Constant { .. }) && dropped_entries.binary_search(&span.start).is_ok() {
                (_, pieces) = split_off_first(pieces);
            } else if let Some(edit) = self.edit_for(span, piece) {
                let (edited, rest) = split_off_first(pieces);
                // An edit of the value alone leaves the type before it.
                for &(span, piece) in edited {
                    if let Piece::Names(entity) = piece
                        && span.range().end <= edit.range.start
                    {
                        definition.names.push((span, entity));
                    }
                }
                definition.edits.push(edit);
                pieces = rest;
            } else {
                if let Piece::Names(entity) = piece {
                    definition.names.push((span, entity));
                }
                pieces = &pieces[1..];
            }
        }
        Ok(())
    }

    /// Turns the definition of a thread-local variable or alias into a declaration.
    fn declare(&self, definition: &mut Definition, symbol: SymbolId, pieces: &Pieces) {
        let entity = Entity::Symbol(symbol);
        let mut start = definition.span.range().start;
        // The name stays a piece of its own, since a number may have to change.
        if let Some(&(name, _)) = pieces.iter().find(|(_, piece)| *piece == Piece::Names(entity)) {
            definition.names.push((name, entity));
            start = name.range().end;
        }
        let address_space = match self.module.symbols[symbol].address_space {
            0 => String::new(),
            space => format!(" addrspace({space})"),
        };
        let declaration = format!(" = external thread_local{address_space} global i8");
        definition
            .edits
            .push(Edit::new(start..definition.span.range().end, declaration));
    }

    /// `None` if the piece stays as it is, or if mending the pieces inside it will do.
    fn edit_for(&self, span: Span, piece: Piece) -> Option<Edit> {
        let range = span.range();
        match piece {
            Piece::Names(Entity::Symbol(_)) if self.names_removed(span) => Some(Edit::new(range, "null")),
            Piece::Constant {
                constant,
                value_start,
            } if self.names_removed(span) => {
                let value = self.replacement_value(constant)?;
                Some(Edit::new(value_start as usize..range.end, value))
            }
            Piece::InMetadata {
                constant,
                value_start,
                place,
            } if self.holds_removed[constant] => {
                if matches!(self.leftovers.get(constant, place), Leftover::ItsType) {
                    let has_poison = self.outcome.edges.rules.has(Rule::SalvageDebugValues);
                    let value = if has_poison { "poison" } else { "undef" };
                    Some(Edit::new(value_start as usize..range.end, value))
                } else if matches!(place, Place::PlainNode | Place::DebugField) {
                    Some(Edit::new(range, "null"))
                } else {
                    Some(Edit::new(range, "!{}"))
                }
            }
            Piece::Attachment { kind, node }
                if self.style == Style::Mended && self.is_broken_attachment(kind, node) =>
            {
                Some(Edit::delete(range))
            }
            Piece::Derived if !self.removed_names.is_empty() => {
                let lines = whole_lines(&self.module.sources[0].bytes, range.clone());
                Some(Edit::delete(lines.unwrap_or(range)))
            }
            _ => None,
        }
    }

    fn names_removed(&self, span: Span) -> bool {
        let first = self.removed_names.partition_point(|&at| at < span.start);
        self.removed_names.get(first).is_some_and(|&at| at < span.end)
    }

    pub fn is_broken_attachment(&self, kind: Name, node: NodeId) -> bool {
        let kind = self.module.names.get(kind);
        let is_binding = BINDING_ATTACHMENTS
            .iter()
            .any(|binding| binding.as_bytes() == kind);
        let is_removed = |operand: &Operand| matches!(*operand, Operand::Constant(constant) if self.holds_removed[constant]);
        is_binding && self.module.metadata.operands(node).iter().any(is_removed)
    }

    /// A new value for a constant whose text names a removed global, unless mending its parts will do.
    fn replacement_value(&self, id: ConstantId) -> Option<String> {
        let constant = &self.module.constants[id];
        let value = match constant.form {
            // In these four, folding has taken the global out of the constant.
            Form::Zero => "zeroinitializer".to_owned(),
            Form::Undef => "undef".to_owned(),
            Form::Poison => "poison".to_owned(),
            Form::Integer(value) => value.to_string(),

            Form::Wrapped { wrapper, .. } => match wrapper {
                // As in `BasicBlock::~BasicBlock`, in LLVM's BasicBlock.cpp.
                Wrapper::BlockAddress => {
                    format!("inttoptr (i32 1 to {})", self.module.type_name(constant.ty))
                }
                Wrapper::DsoLocalEquivalent | Wrapper::NoCfi => "null".to_owned(),
                Wrapper::PtrAuth => return None,
            },
            // As in `replaceRelativePointerUsersWithZero`, in LLVM's TypeMetadataUtils.cpp.
            _ if self.is_relative_pointer_to_removed(id) => "0".to_owned(),
            _ => return None,
        };
        Some(value)
    }

    /// Whether it is `sub (removed, base)`, perhaps truncated.
    fn is_relative_pointer_to_removed(&self, id: ConstantId) -> bool {
        let constants = &self.module.constants;
        let first_operand_of = |id: ConstantId, wanted: Opcode| match constants[id].form {
            Form::Expression { opcode, .. } if opcode == wanted => constants.operands(id).first().copied(),
            _ => None,
        };
        let difference = first_operand_of(id, Opcode::Trunc).unwrap_or(id);
        first_operand_of(difference, Opcode::Sub).is_some_and(|target| self.holds_removed[target])
    }
}
