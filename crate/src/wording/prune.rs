//! What was mended so that a pruned module assembles.

use crate::diagnostic::RepairKind;

/// One sentence about the item with this display name.
pub fn repair(kind: RepairKind, name: &str) -> String {
    match kind {
        RepairKind::KeptLostType => {
            format!("The definition of {name} is kept, although LLVM's printer loses it.")
        }
        RepairKind::DefinedType => format!("{name} is given a definition, which the input lacks."),
        RepairKind::DeletedAttachment => {
            format!("An attachment of {name} is deleted, since the global that it needs is removed.")
        }
        RepairKind::Nulled => format!("{name} is removed but still referred to, so null takes its place."),
        RepairKind::Declared => {
            format!("{name} is removed but stays as a declaration, since null is not thread-local.")
        }
    }
}
