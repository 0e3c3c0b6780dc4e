//! Where the pruned module is not what LLVM would print, since that would not assemble.

use foldhash::HashSet;

use super::mend::Mender;
use super::pieces::Pieces;
use crate::diagnostic::RepairKind;
use crate::llvm::collect::{Passage, TypeMark};
use crate::llvm::edges::Subject;
use crate::llvm::ir::StructBody;
use crate::llvm::text::trace::{Entity, Piece};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Repair {
    pub kind: RepairKind,
    pub subject: Subject,
}

impl Repair {
    fn new(kind: RepairKind, subject: impl Into<Subject>) -> Self {
        let subject = subject.into();
        Self { kind, subject }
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
            repairs.push(Repair::new(RepairKind::DefinedType, id));
        } else if matches!(mender.outcome.types[definition.ty], TypeMark::Lost(..)) {
            repairs.push(Repair::new(RepairKind::KeptLostType, id));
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
        return Some(Repair::new(RepairKind::DeletedAttachment, holder));
    }
    None
}

/// For the references that LLVM's own rules would have followed.
pub fn of_references(mender: &Mender) -> Vec<Repair> {
    let module = mender.module;
    let mut repairs = Vec::new();
    for holder in module.symbols.ids().filter(|&symbol| mender.stays(symbol)) {
        for (edge, passage) in mender.outcome.edges.direct(module, holder) {
            if !matches!(passage, Passage::Cut | Passage::RuleOff(_)) || !mender.is_gone(edge.to) {
                continue;
            }
            if mender.becomes_declaration(edge.to) {
                repairs.push(Repair::new(RepairKind::Declared, edge.to));
            } else {
                repairs.push(Repair::new(RepairKind::Nulled, edge.to));
            }
        }
    }
    repairs
}
