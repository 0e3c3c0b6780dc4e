//! How far the look-ahead gets in each value: `markReferencedDeclsAlive` in Zig's `src/value.zig`.

use crate::base::Table;
use crate::liveness::Sight;
use crate::rules::{Rule, RuleSet};
use crate::zig::tags::Payload;
use crate::zig::tree::{NameId, Part, Tree, Value, ValueId};

/// What the look-ahead does with each value, if its Decl is anonymous.
pub fn sights(tree: &Tree, rules: RuleSet) -> Table<ValueId, Sight> {
    // A container tag has a rule of the same name.
    let rules_by_tag: Table<NameId, Option<Rule>> = tree.names.iter().map(|tag| Rule::named(tag)).collect();
    let mut sights = Table::default();
    for value in tree.values.iter() {
        let sight = if let Some(rule) = hidden_by(tree, value, &sights, rules) {
            Sight::Unseen(rule)
        } else if !value.payload.is_container() {
            Sight::Seen
        } else if !rules.has(Rule::NestedValues) {
            Sight::Stopped(Rule::NestedValues)
        } else {
            match rules_by_tag[value.tag] {
                Some(rule) if !rules.has(rule) => Sight::Stopped(rule),
                _ => Sight::Seen,
            }
        };
        sights.push(sight);
    }
    sights
}

/// The rule for want of which the look-ahead does not arrive at a value. `sights` has that of its parent.
fn hidden_by(tree: &Tree, value: &Value, sights: &Table<ValueId, Sight>, rules: RuleSet) -> Option<Rule> {
    let Some(parent) = value.parent else {
        return match value.part {
            Part::Body => rules.lacks(Rule::AnonymousBodies),
            Part::Val | Part::Init => None,
        };
    };
    match sights[parent] {
        Sight::Stopped(rule) | Sight::Unseen(rule) => Some(rule),
        Sight::Seen if tree.values[parent].payload == Payload::Variable => rules.lacks(Rule::VariableInit),
        Sight::Seen => None,
    }
}
