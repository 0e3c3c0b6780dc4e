//! A Decl's values as a list, with what the look-ahead makes of each.

use super::collect::{Outcome, Sight};
use super::tree::{DeclId, Part, ValueId};
use crate::base::{Id, Span};
use crate::liveness::ItemId;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ListedValue<'a> {
    /// How many values it is nested in.
    pub depth: u16,
    /// Its place in its parent: `val`, `[0]`, `body[2]`, or a field's name.
    pub field: String,
    pub tag: &'a str,
    /// The JSON of its `data` or `type`.
    pub data: Option<&'a [u8]>,
    /// The Decl that it names.
    pub target: Option<ItemId>,
    /// `None` in a named Decl and in a `body`.
    pub sight: Option<Sight>,
    pub span: Span,
}

/// A Decl's values in pre-order. Each is described only when it is asked for, since there can be millions.
#[derive(Clone, Copy)]
pub struct ValueList<'a> {
    outcome: &'a Outcome,
    decl: DeclId,
}

/// `None` if the item is a type.
pub fn list_values(outcome: &Outcome, item: ItemId) -> Option<ValueList<'_>> {
    let decl = outcome.tree().as_decl(item)?;
    Some(ValueList { outcome, decl })
}

impl<'a> ValueList<'a> {
    pub fn ids(self) -> impl ExactSizeIterator<Item = ValueId> + Clone + use<> {
        self.outcome.tree().decls[self.decl]
            .values
            .range()
            .map(ValueId::new)
    }

    pub fn get(self, id: ValueId) -> ListedValue<'a> {
        let tree = self.outcome.tree();
        let value = &tree.values[id];
        let is_looked_into = tree.decls[self.decl].is_anonymous && value.part != Part::Body;
        ListedValue {
            depth: value.depth,
            field: tree.slot_name(value.slot),
            tag: tree.tag(id),
            data: value.data.map(|data| &tree.source.bytes[data.range()]),
            target: value.decl.map(DeclId::item),
            sight: is_looked_into.then_some(self.outcome.sights[id]),
            span: value.span,
        }
    }
}
