//! The index of each table of a module.

use crate::base::define_ids;

define_ids! {
    /// Numbered by first mention, which is not the order of definition.
    SymbolId,
    #[derive(Default)]
    TypeId,
    /// An identified struct: a `%T = type` line.
    StructId,
    #[derive(Default)]
    ConstantId,
    /// A metadata node.
    NodeId,
    ComdatId,
    ReferenceId,
    /// An interned string of bytes.
    Name,
}
