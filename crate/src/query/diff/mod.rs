//! What differs between two analyses, whose ids have nothing to do with each other.

mod pairing;

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::HashSet;

use super::Analysis;
use super::budget::{Cause, Culprit};
use crate::base::Table;
use crate::diagnostic::FindingCode;
use crate::liveness::{Edge, Finding, ItemId, Measure, Size};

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
    pub is_cause: bool,
    /// A symbol's own size, in the analysis in which it survives.
    pub size: Size,
    /// That, with the symbols that changed along with it.
    pub with_followers: Size,
}

/// A symbol that survives in both analyses, with another size.
pub struct Resized {
    /// In the new analysis.
    pub symbol: ItemId,
    pub old: Size,
    pub new: Size,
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
    /// The largest change first.
    pub resized: Vec<Resized>,
    pub measure: Measure,
    pub new_findings: Vec<&'a Finding>,
    pub fixed_findings: Vec<&'a Finding>,
}

impl<'a> Comparison<'a> {
    pub fn new(old: &'a Analysis, new: &'a Analysis, measure: Measure) -> Self {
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
        add_followers(&mut changes, Direction::Gained, new);
        add_followers(&mut changes, Direction::Freed, old);
        changes.sort_by_key(|change| {
            let is_dead = change.direction == Direction::Neither;
            (
                is_dead,
                change.is_type,
                !change.is_cause,
                Reverse(change.with_followers.rank(measure)),
            )
        });
        Self {
            old,
            new,
            changes,
            resized: resized(&pairs, old, new, measure),
            measure,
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

    /// All that is alive, before and after.
    pub fn totals(&self) -> (Size, Size) {
        (self.old.retention().total(), self.new.retention().total())
    }

    /// What adds most to the total, in the new analysis.
    pub fn culprits(&self, limit: usize) -> Vec<Culprit> {
        let mut culprits = Vec::new();
        for change in self
            .changes_of(Direction::Gained, false)
            .filter(|change| change.is_cause)
        {
            culprits.push(Culprit {
                symbol: self.latest(change).1,
                amount: change.with_followers.get(self.measure),
                cause: Cause::BringsIn,
                edge: change.blame,
            });
        }
        for resized in &self.resized {
            let (old, new) = (resized.old.get(self.measure), resized.new.get(self.measure));
            culprits.push(Culprit {
                symbol: resized.symbol,
                amount: new.saturating_sub(old),
                cause: Cause::Grew,
                edge: None,
            });
        }
        culprits.retain(|culprit| culprit.amount > 0);
        culprits.sort_by_key(|culprit| Reverse(culprit.amount));
        culprits.truncate(limit);
        culprits
    }

    /// The new analysis and its item, unless the item has vanished.
    pub fn latest(&self, change: &Change) -> (&'a Analysis, ItemId) {
        match change.pair {
            Pair::Both { new, .. } | Pair::New(new) => (self.new, new),
            Pair::Old(old) => (self.old, old),
        }
    }
}

fn resized(pairs: &[Pair], before: &Analysis, after: &Analysis, measure: Measure) -> Vec<Resized> {
    let mut all = Vec::new();
    for pair in pairs {
        if let Pair::Both { old, new: symbol } = *pair
            && after.counts().is_symbol(symbol)
            && before.counts().is_symbol(old)
            && before.liveness.survives(old)
            && after.liveness.survives(symbol)
        {
            let (old, new) = (before.retention().own(old), after.retention().own(symbol));
            if old != new {
                all.push(Resized { symbol, old, new });
            }
        }
    }
    all.sort_by_key(|Resized { symbol, old, new }| {
        let change = |measure| old.get(measure).abs_diff(new.get(measure));
        let elsewhere = after
            .program()
            .capabilities()
            .measures
            .iter()
            .copied()
            .map(change)
            .max();
        (Reverse((change(measure), elsewhere)), *symbol)
    });
    all
}

/// Adds the size of each symbol that changed along with its holder to that of the holder, and so on up to a cause.
fn add_followers(changes: &mut [Change], direction: Direction, survived_in: &Analysis) {
    let mut change_of = Table::<ItemId, Option<usize>>::filled(None, survived_in.counts().total());
    for (index, change) in changes.iter().enumerate() {
        let item = match direction {
            Direction::Gained => change.pair.after(),
            _ => change.pair.before(),
        };
        if let Some(item) = item.filter(|_| change.direction == direction && !change.is_type) {
            change_of[item] = Some(index);
        }
    }
    let holder_of = |change: &Change| change_of[change.blame?.from];
    let indexes = change_of.iter().flatten().copied();

    let mut waiting_for = vec![0; changes.len()];
    for holder in indexes.clone().filter_map(|index| holder_of(&changes[index])) {
        waiting_for[holder] += 1;
    }
    let mut ready: Vec<usize> = indexes.filter(|&index| waiting_for[index] == 0).collect();
    while let Some(index) = ready.pop() {
        let Some(holder) = holder_of(&changes[index]) else {
            continue;
        };
        let size = changes[index].with_followers;
        changes[holder].with_followers += size;
        waiting_for[holder] -= 1;
        if waiting_for[holder] == 0 {
            ready.push(holder);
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
        with_followers: Size::default(),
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
            change.with_followers = change.size;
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
