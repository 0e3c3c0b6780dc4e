//! What differs between two analyses, whose ids have nothing to do with each other.

mod pairing;

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashSet;

use super::Analysis;
use crate::base::Table;
use crate::diagnostic::FindingCode;
use crate::liveness::{Edge, Finding, ItemId, Size};

/// One thing in both analyses, or in only one of them.
#[derive(Debug, Clone, Copy)]
pub enum Pair {
    Both { old: ItemId, new: ItemId },
    Old(ItemId),
    New(ItemId),
}

impl Pair {
    pub fn before(self) -> Option<ItemId> {
        match self {
            Self::Both { old, .. } | Self::Old(old) => Some(old),
            Self::New(_) => None,
        }
    }

    pub fn after(self) -> Option<ItemId> {
        match self {
            Self::Both { new, .. } | Self::New(new) => Some(new),
            Self::Old(_) => None,
        }
    }
}

pub struct Change {
    pub pair: Pair,
    pub is_type: bool,
    pub direction: Direction,
    /// In the analysis in which it survives.
    pub blame: Option<Edge>,
    /// Whether it changed by itself, not along with its holder.
    is_cause: bool,
    /// A symbol's own size, in the analysis in which it survives.
    pub size: Size,
    retained: Size,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// It survives only in the new analysis.
    Gained,
    /// It survives only in the old one.
    Freed,
    /// It survives in neither.
    Neither,
}

pub struct Comparison<'a> {
    pub old: &'a Analysis,
    pub new: &'a Analysis,
    /// Symbols before types, causes first, then the largest.
    pub changes: Vec<Change>,
    pub new_findings: Vec<&'a Finding>,
    pub fixed_findings: Vec<&'a Finding>,
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a Analysis, new: &'a Analysis) -> Self {
        let pairs = if Arc::ptr_eq(&old.names, &new.names) {
            let items = new.counts().reported();
            items.map(|item| Pair::Both { old: item, new: item }).collect()
        } else {
            pairing::pair_up(old, new)
        };
        let mut old_side = Side::new(old, new);
        let mut new_side = Side::new(new, old);
        for pair in &pairs {
            if let Pair::Both { old, new } = *pair {
                old_side.counterparts[old] = Some(new);
                new_side.counterparts[new] = Some(old);
            }
        }

        let changes = pairs
            .iter()
            .filter_map(|&pair| change(pair, &old_side, &new_side));
        let mut changes: Vec<Change> = changes.collect();
        changes.sort_by_key(|change| {
            let is_dead = change.direction == Direction::Neither;
            (
                is_dead,
                change.is_type,
                !change.is_cause,
                Reverse(change.retained),
            )
        });
        Self {
            old,
            new,
            changes,
            new_findings: new_side.findings_only_here(),
            fixed_findings: old_side.findings_only_here(),
        }
    }

    pub fn changes_of(&self, direction: Direction, of_types: bool) -> impl Iterator<Item = &Change> {
        let changes = self.changes.iter();
        changes.filter(move |change| change.direction == direction && change.is_type == of_types)
    }

    pub fn size(&self, direction: Direction) -> Size {
        self.changes_of(direction, false).map(|change| change.size).sum()
    }

    /// The new analysis and its item, unless the item has vanished.
    pub fn latest(&self, change: &Change) -> (&'a Analysis, ItemId) {
        match change.pair {
            Pair::Both { new, .. } | Pair::New(new) => (self.new, new),
            Pair::Old(old) => (self.old, old),
        }
    }
}

fn change(pair: Pair, old: &Side, new: &Side) -> Option<Change> {
    let old_status = pair.before().map(|item| old.here.liveness.status(item));
    let new_status = pair.after().map(|item| new.here.liveness.status(item));
    if old_status == new_status {
        return None;
    }
    let is_type = match pair {
        Pair::Both { new: item, .. } | Pair::New(item) => new.here.counts().is_type(item),
        Pair::Old(item) => old.here.counts().is_type(item),
    };
    let mut change = Change {
        pair,
        is_type,
        direction: Direction::Neither,
        blame: None,
        is_cause: false,
        size: Size::default(),
        retained: Size::default(),
    };
    if let Some(item) = pair.after().filter(|&item| new.here.liveness.survives(item)) {
        change.direction = Direction::Gained;
        new.explain(item, &mut change);
    } else if let Some(item) = pair.before().filter(|&item| old.here.liveness.survives(item)) {
        change.direction = Direction::Freed;
        old.explain(item, &mut change);
    }
    Some(change)
}

/// One of the two analyses, looking at the other.
struct Side<'a> {
    here: &'a Analysis,
    there: &'a Analysis,
    /// For each item here, the same thing there.
    counterparts: Table<ItemId, Option<ItemId>>,
}

impl<'a> Side<'a> {
    fn new(here: &'a Analysis, there: &'a Analysis) -> Self {
        let counterparts = Table::filled(None, here.counts().reported().len());
        Self {
            here,
            there,
            counterparts,
        }
    }

    /// Fills in the change of an item that survives here but not there.
    fn explain(&self, item: ItemId, change: &mut Change) {
        if !change.is_type {
            let retention = self.here.retention();
            change.size = retention.own(item);
            change.retained = retention.retained(item).unwrap_or_default();
            let entering = retention.digraph.entering(item.0).iter();
            let mut edges = entering.filter_map(|&index| Some(retention.bundle(index)?.edge));
            change.blame = edges.find(|edge| self.survives_there(edge.from));
        }
        if change.blame.is_none() {
            change.blame = self.here.collection().first_edge(item);
        }
        change.is_cause = change.blame.is_none_or(|edge| self.survives_there(edge.from));
    }

    fn survives_there(&self, item: ItemId) -> bool {
        if self.here.counts().is_anchor(item) {
            return true;
        }
        self.counterparts[item].is_some_and(|counterpart| self.there.liveness.survives(counterpart))
    }

    /// A finding about a whole input is the same under any file name.
    fn findings_only_here(&self) -> Vec<&'a Finding> {
        let mut there = HashSet::<(FindingCode, Option<ItemId>)>::default();
        for finding in self.there.liveness.findings() {
            there.insert((finding.code(), self.there.item_of(finding)));
        }
        let is_also_there = |finding: &Finding| match self.here.item_of(finding) {
            None => there.contains(&(finding.code(), None)),
            Some(item) => {
                let counterpart = self.counterparts[item];
                counterpart.is_some() && there.contains(&(finding.code(), counterpart))
            }
        };
        let findings = self.here.liveness.findings().iter();
        findings.filter(|finding| !is_also_there(finding)).collect()
    }
}
