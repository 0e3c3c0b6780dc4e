//! Which declared types the alive Decls use, directly or through the fields of other types.

use crate::base::Table;
use crate::zig::tree::{DeclId, Tree, TypeId, TypeUseId};

/// How the search first came to a type.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TypeMark {
    Used(TypeUseId),
    /// `index` counts in the holder's `field_types`.
    Field {
        holder: TypeId,
        index: usize,
    },
}

/// Searches depth first, from one survivor after another.
pub fn find(tree: &Tree, survivors: impl Iterator<Item = DeclId>) -> Table<TypeId, Option<TypeMark>> {
    let mut marks = Table::filled(None, tree.types.len());
    let mut stack = Vec::new();
    for type_use in survivors.flat_map(|decl| tree.type_uses_of(decl)) {
        stack.push((tree.type_uses[type_use].to, TypeMark::Used(type_use)));
        while let Some((ty, mark)) = stack.pop() {
            if marks[ty].is_some() {
                continue;
            }
            marks[ty] = Some(mark);
            for (index, &field) in tree.types[ty].field_types.iter().enumerate().rev() {
                stack.push((field.ty, TypeMark::Field { holder: ty, index }));
            }
        }
    }
    marks
}
