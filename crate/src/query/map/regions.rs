//! Chooses the few parts of a program that a map has room for.

use std::cmp::Reverse;

use super::RegionId;
use crate::base::Table;
use crate::liveness::{ItemId, Measure, Size};
use crate::query::partition::{PartId, PartName, Partition, WHOLE};
use crate::query::{Analysis, ReferenceGraph};

/// With more, the labels get too small to read.
const MOST_NAMED: usize = 9;
/// In percent of the total: a part this large is shown as the parts in it.
const LARGEST_SHARE: u64 = 40;
/// In percent of the total: what a part needs for a region, and what one inside another does.
const SMALLEST_SHARE: u64 = 1;
const SMALLEST_INNER_SHARE: u64 = 3;

pub struct Region {
    pub name: RegionName,
    /// Alive or removed.
    pub symbols: Vec<ItemId>,
    pub alive: Size,
    pub removed: Size,
    pub is_own: bool,
    pub has_root: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RegionName {
    Part(PartId),
    /// A part without those in it that are regions themselves.
    RestOf(PartId),
    /// This many small parts that the user wrote.
    Own(usize),
    /// This many other small parts.
    Others(usize),
}

pub fn choose(
    analysis: &Analysis,
    references: &ReferenceGraph,
    partition: &Partition,
    measure: Measure,
) -> Option<Table<RegionId, Region>> {
    let chooser = Chooser {
        analysis,
        references,
        partition,
        measure,
    };
    let named = chooser.named_parts();
    let mut regions: Vec<Region> = named
        .iter()
        .map(|&part| chooser.named_region(part, &named))
        .collect();

    let mut small = partition.parts[WHOLE].children.clone();
    small.retain(|part| !named.contains(part));
    let (own, others): (Vec<PartId>, Vec<PartId>) = small
        .into_iter()
        .partition(|&part| chooser.is_own(&partition.symbols_in(part)));
    regions.extend(chooser.joint_region(&own, true));
    regions.extend(chooser.joint_region(&others, false));

    regions.retain(|region| region.alive.get(measure) > 0 || region.removed.get(measure) > 0);
    regions.sort_by_key(|region| (!region.is_own, Reverse(region.alive.rank(measure))));
    (regions.len() > 1).then(|| regions.into_iter().collect())
}

struct Chooser<'a> {
    analysis: &'a Analysis,
    references: &'a ReferenceGraph,
    partition: &'a Partition,
    measure: Measure,
}

impl Chooser<'_> {
    fn amount(&self, part: PartId) -> u64 {
        self.partition.parts[part].own.get(self.measure)
    }

    fn has_share(&self, part: PartId, percent: u64) -> bool {
        u128::from(self.amount(part)) * 100 > u128::from(self.amount(WHOLE)) * u128::from(percent)
    }

    /// The largest outermost parts, and the largest inside those that would swamp the map.
    fn named_parts(&self) -> Vec<PartId> {
        let mut named = Vec::new();
        let mut candidates = self.large_children(WHOLE, SMALLEST_SHARE);
        while named.len() < MOST_NAMED {
            candidates.sort_by_key(|&part| self.amount(part));
            let Some(part) = candidates.pop() else { break };
            named.push(part);
            if self.has_share(part, LARGEST_SHARE) {
                candidates.extend(self.large_children(part, SMALLEST_INNER_SHARE));
            }
        }
        named
    }

    fn large_children(&self, part: PartId, percent: u64) -> Vec<PartId> {
        let mut children = self.partition.ranked_children(part, self.measure);
        let is_defined = |child: PartId| self.partition.parts[child].name != PartName::Declarations;
        children.retain(|&child| self.has_share(child, percent) && is_defined(child));
        children.truncate(MOST_NAMED);
        children
    }

    fn named_region(&self, id: PartId, named: &[PartId]) -> Region {
        let part = &self.partition.parts[id];
        let mut name = RegionName::Part(id);
        let mut symbols = part.symbols.clone();
        for child in &part.children {
            if named.contains(child) {
                name = RegionName::RestOf(id);
            } else {
                symbols.extend(self.partition.symbols_in(*child));
            }
        }
        let is_own = self.is_own(&symbols);
        self.region(name, symbols, is_own)
    }

    fn joint_region(&self, parts: &[PartId], is_own: bool) -> Option<Region> {
        let is_defined = |&&part: &&PartId| self.partition.parts[part].name != PartName::Declarations;
        let name = match Vec::from_iter(parts.iter().filter(is_defined)).as_slice() {
            [] => return None,
            [only] => RegionName::Part(**only),
            several if is_own => RegionName::Own(several.len()),
            several => RegionName::Others(several.len()),
        };
        let symbols = parts.iter().flat_map(|&part| self.partition.symbols_in(part));
        Some(self.region(name, symbols.collect(), is_own))
    }

    fn region(&self, name: RegionName, symbols: Vec<ItemId>, is_own: bool) -> Region {
        let liveness = &self.analysis.liveness;
        let (mut alive, mut removed) = (Size::default(), Size::default());
        for &symbol in &symbols {
            if liveness.survives(symbol) {
                alive += self.analysis.retention().own(symbol);
            } else {
                removed += self.references.size(self.analysis, symbol);
            }
        }
        Region {
            name,
            has_root: symbols.iter().any(|&symbol| liveness.is_root(symbol)),
            symbols,
            alive,
            removed,
            is_own,
        }
    }

    /// Whether the user wrote most of what anybody wrote. It goes by size, since a compiler adds many small symbols.
    fn is_own(&self, symbols: &[ItemId]) -> bool {
        let program = self.analysis.program();
        let measure = self.analysis.default_measure();
        let (mut own, mut others) = (0_u64, 0_u64);
        for &symbol in symbols {
            let item = program.item(symbol);
            let size = self.references.size(self.analysis, symbol).get(measure).max(1);
            if self.analysis.is_own(symbol) {
                own = own.saturating_add(size);
            } else if !item.is_declaration() && !item.has_generated_name() {
                others = others.saturating_add(size);
            }
        }
        own > 0 && own >= others
    }
}
