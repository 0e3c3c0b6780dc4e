//! A Decl's values as a list, with what the look-ahead makes of each.

use super::collect::Outcome;
use super::tree::{DeclId, Part, ValueId};
use crate::base::Id;
use crate::liveness::Value;

/// The value of a Decl with an index in pre-order.
pub fn value_at(outcome: &Outcome, decl: DeclId, index: usize) -> Option<Value<'_>> {
    let tree = outcome.tree();
    let id = ValueId::new(tree.decls[decl].values.range().nth(index)?);
    let value = &tree.values[id];
    let is_looked_into = tree.decls[decl].is_anonymous && value.part != Part::Body;
    Some(Value {
        depth: value.depth,
        field: tree.slot_name(value.slot),
        tag: tree.tag(id),
        data: value.data.map(|data| &tree.source.bytes[data.range()]),
        target: value.decl.map(DeclId::item),
        sight: is_looked_into.then_some(outcome.sights[id]),
        span: value.span,
    })
}
