//! The top-level definitions of a text, and which of them the pruned module needs.

use foldhash::{HashMap, HashSet};

use super::mend::Mender;
use super::pieces::Pieces;
use crate::base::Span;
use crate::base::edit::Edit;
use crate::llvm::ir::{Label, Module, SymbolId};
use crate::llvm::text::trace::{Entity, Piece};

/// A top-level stretch of the text, as it will be if it stays.
pub struct Definition {
    /// `None` for a stretch that always stays, such as an operand of named metadata.
    pub entity: Option<Entity>,
    pub span: Span,
    pub edits: Vec<Edit>,
    /// The names that are left in it after the edits.
    pub names: Vec<(Span, Entity)>,
}

impl Definition {
    /// For the first of `pieces`.
    pub fn new(pieces: &Pieces) -> Self {
        let (span, piece) = pieces[0];
        let entity = match piece {
            Piece::Defines(entity) => Some(entity),
            _ => None,
        };
        Self {
            entity,
            span,
            edits: Vec::new(),
            names: Vec::new(),
        }
    }
}

/// What the survivors name, and so on from there. A lost type is named, so it is among them.
pub fn needed(definitions: &[Definition], mender: &Mender) -> HashSet<Entity> {
    let mut by_entity = HashMap::default();
    let mut needed = HashSet::default();
    let mut pending = Vec::new();
    for definition in definitions {
        let Some(entity) = definition.entity else {
            pending.push(definition);
            continue;
        };
        by_entity.insert(entity, definition);
        if matches!(entity, Entity::Symbol(symbol) if mender.stays(symbol)) {
            needed.insert(entity);
            pending.push(definition);
        }
    }
    while let Some(definition) = pending.pop() {
        for &(_, entity) in &definition.names {
            let is_new = needed.insert(entity);
            if is_new && let Some(&named) = by_entity.get(&entity) {
                pending.push(named);
            }
        }
    }
    needed
}

/// Unnamed globals must count up from `@0` without a gap.
pub fn renumber(module: &Module, kept: &[Definition]) -> Vec<Edit> {
    let mut new_numbers = HashMap::<SymbolId, u32>::default();
    let mut next_number = 0;
    for definition in kept {
        if let Some(Entity::Symbol(symbol)) = definition.entity
            && let Label::Numbered(old_number) = module.symbols[symbol].label
        {
            if old_number != next_number {
                new_numbers.insert(symbol, next_number);
            }
            next_number += 1;
        }
    }

    let mut edits = Vec::new();
    for &(span, entity) in kept.iter().flat_map(|definition| &definition.names) {
        if let Entity::Symbol(symbol) = entity
            && let Some(number) = new_numbers.get(&symbol)
        {
            edits.push(Edit::new(span.range(), format!("@{number}")));
        }
    }
    edits
}
