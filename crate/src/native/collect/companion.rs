//! The marker of another language, which knows the references of the files that have only stand-ins here.

use crate::liveness::ItemId;

/// The two markers take turns, one step from the roots at a time, so that chains through both are short.
pub trait Companion {
    /// Marks its own roots, after those of the link.
    fn add_roots(&mut self);

    /// Learns that an item is reached. Returns false if the item is to stay unmarked, since it is never compiled.
    fn enter(&mut self, item: ItemId) -> bool;

    /// Follows its edges from all that it has marked so far. Returns whether there was any such.
    fn advance(&mut self) -> bool;

    /// The items that it has marked since the last call.
    fn take_reached(&mut self) -> Vec<ItemId>;

    /// Marks one of the roots that a chain would explain better. Returns false if none is left.
    fn add_late_root(&mut self) -> bool;
}

/// For a link of machine code alone.
pub struct Alone;

impl Companion for Alone {
    fn add_roots(&mut self) {}

    fn enter(&mut self, _: ItemId) -> bool {
        true
    }

    fn advance(&mut self) -> bool {
        false
    }

    fn take_reached(&mut self) -> Vec<ItemId> {
        Vec::new()
    }

    fn add_late_root(&mut self) -> bool {
        false
    }
}
