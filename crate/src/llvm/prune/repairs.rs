//! Where the pruned module is not what LLVM would print, since that would not assemble.

use foldhash::HashSet;

use super::mend::Mender;
use super::pieces::Pieces;
use crate::llvm::collect::{Passage, TypeMark};
use crate::llvm::ir::{StructBody, StructId, SymbolId};
use crate::llvm::text::trace::{Entity, Piece};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repair {
    /// The printer loses this type. Its definition stays.
    KeptLostType(StructId),
    /// The input uses this type without defining it. It gets a definition.
    DefinedType(StructId),
    /// An attachment of this symbol, such as `!associated`, needs a removed global. It is deleted.
    DeletedAttachment(SymbolId),
    /// A survivor refers to this removed symbol, past a cut or a rule that is off. `null` takes its place.
    Nulled(SymbolId),
    /// The same, for a thread-local variable. It stays as a declaration, since `null` is not thread-local.
    Declared(SymbolId),
}

impl Repair {
    /// Whether `Style::AsPrinted` makes it too. No module has a reference to nothing, so LLVM prints none.
    pub fn is_always_made(self) -> bool {
        matches!(self, Self::Nulled(_) | Self::Declared(_))
    }
}

/// For the needed types that the printer would not define.
pub fn of_types(mender: &Mender, needed: &HashSet<Entity>) -> Vec<Repair> {
    let mut repairs = Vec::new();
    for (id, definition) in mender.module.types.structs.entries() {
        if !needed.contains(&Entity::Struct(id)) {
            continue;
        }
        if definition.body == StructBody::Undefined {
            repairs.push(Repair::DefinedType(id));
        } else if matches!(mender.outcome.types[definition.ty], TypeMark::Lost(..)) {
            repairs.push(Repair::KeptLostType(id));
        }
    }
    repairs
}

/// For the attachments in one definition.
pub fn of_attachments(mender: &Mender, pieces: &Pieces) -> Option<Repair> {
    let (_, Piece::Defines(Entity::Symbol(holder))) = pieces[0] else {
        return None;
    };
    let is_broken =
        |piece| matches!(piece, Piece::Attachment { kind, node } if mender.is_broken_attachment(kind, node));
    if mender.stays(holder) && pieces.iter().any(|&(_, piece)| is_broken(piece)) {
        return Some(Repair::DeletedAttachment(holder));
    }
    None
}

/// For the references that LLVM's own rules would have followed.
pub fn of_references(mender: &Mender) -> Vec<Repair> {
    let module = mender.module;
    let mut repairs = Vec::new();
    for holder in module.symbols.ids().filter(|&symbol| mender.stays(symbol)) {
        for (edge, passage) in mender.outcome.edges.out_of(module, holder) {
            if !matches!(passage, Passage::Cut | Passage::RuleOff(_)) || !mender.is_gone(edge.to) {
                continue;
            }
            if mender.becomes_declaration(edge.to) {
                repairs.push(Repair::Declared(edge.to));
            } else {
                repairs.push(Repair::Nulled(edge.to));
            }
        }
    }
    repairs
}
