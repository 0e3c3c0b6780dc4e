//! Looking up the groups of a collection by symbol.

use crate::base::{self, Table};
use crate::liveness::{Group, GroupId, ItemId, Liveness, Site};

pub struct Groups {
    pub all: Table<GroupId, Group>,
    held: base::Groups<ItemId, (GroupId, Site)>,
}

impl Groups {
    pub(super) fn new(liveness: &Liveness) -> Self {
        let all: Table<GroupId, Group> = liveness.collection().groups().into_iter().collect();
        let mut pairs = Vec::new();
        for (id, group) in all.entries() {
            for &(holder, site) in &group.holders {
                pairs.push((holder, (id, site)));
            }
        }
        let held = base::Groups::new(liveness.program().counts().symbols, pairs);
        Self { all, held }
    }

    /// The groups whose members a symbol keeps, each with the site of the edges to those.
    pub fn held_by(&self, symbol: ItemId) -> &[(GroupId, Site)] {
        self.held.get(symbol)
    }

    /// The comdat, the section or the address that a symbol shares with others.
    pub fn comdat_of(&self, symbol: ItemId) -> Option<GroupId> {
        let mut held = self.held_by(symbol).iter().map(|&(group, _)| group);
        held.find(|&group| self.all[group].kind.is_mutual())
    }
}
