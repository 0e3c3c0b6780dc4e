//! A module and its collection, offered in the terms of `liveness`.

mod all_edges;
mod collection;
mod contents;
mod edges;
mod linking;
mod places;
mod program;
mod written_names;

pub use collection::LlvmCollection;
pub use program::{LlvmProgram, item_of};

use super::edges::{Owner, Subject};
use super::ir::{Module, StructId, SymbolId};
use crate::liveness::ItemId;

/// The symbols keep their ids. The structs follow them, and then the lists of named metadata.
#[inline]
pub fn item_id(module: &Module, owner: impl Into<Owner>) -> ItemId {
    let symbols = module.symbols.len() as u32;
    ItemId(match owner.into() {
        Owner::Subject(Subject::Symbol(symbol)) => symbol.0,
        Owner::Subject(Subject::Type(ty)) => symbols + ty.0,
        Owner::List(list) => symbols + module.types.structs.len() as u32 + list,
    })
}

#[inline]
pub fn owner(module: &Module, item: ItemId) -> Owner {
    let Some(index) = item.0.checked_sub(module.symbols.len() as u32) else {
        return SymbolId(item.0).into();
    };
    match index.checked_sub(module.types.structs.len() as u32) {
        None => StructId(index).into(),
        Some(list) => Owner::List(list),
    }
}

/// For an item that is known to be a symbol.
#[inline]
pub fn symbol_id(symbol: ItemId) -> SymbolId {
    SymbolId(symbol.0)
}

#[inline]
pub fn symbol_item(symbol: SymbolId) -> ItemId {
    ItemId(symbol.0)
}
