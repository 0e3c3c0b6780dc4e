//! A map of a whole program: a few regions, such as crates or libraries, and the references that join them.

mod joins;
mod regions;

pub use joins::Join;
pub use regions::{Region, RegionName};

use super::Analysis;
use super::ReferenceGraph;
use super::partition::Partition;
use crate::base::{Id, Table, define_ids};
use crate::liveness::{ItemId, Measure};

define_ids! {
    /// An index into `Map::regions`.
    RegionId,
}

pub struct Map<'a> {
    analysis: &'a Analysis,
    pub partition: &'a Partition,
    pub measure: Measure,
    /// The user's own first, then the largest.
    pub regions: Table<RegionId, Region>,
    /// `None` for what linking left out.
    region_of: Table<ItemId, Option<RegionId>>,
    ways_in: joins::WaysIn,
}

impl<'a> Map<'a> {
    /// `None` if the program is all of one piece, so that a map would show nothing.
    pub fn new(analysis: &'a Analysis, references: &ReferenceGraph, measure: Measure) -> Option<Self> {
        let partition = analysis.linked_crates();
        let regions = regions::choose(analysis, references, partition, measure)?;
        let mut region_of = Table::filled(None, analysis.counts().symbols);
        for (id, region) in regions.entries() {
            for &symbol in &region.symbols {
                region_of[symbol] = Some(id);
            }
        }
        Some(Self {
            analysis,
            partition,
            measure,
            ways_in: joins::WaysIn::new(analysis, &region_of, measure),
            regions,
            region_of,
        })
    }

    pub fn amount(&self, region: RegionId) -> u64 {
        self.regions[region].alive.get(self.measure)
    }

    /// Of the symbols that keep none of the user's code and are no root, the one that alone keeps most.
    pub fn heaviest_foreign_symbol(&self) -> Option<(ItemId, u64)> {
        let analysis = self.analysis;
        let retention = analysis.retention();
        let mut own_below = vec![0_u32; retention.digraph.node_count()];
        for symbol in analysis.counts().symbols() {
            own_below[symbol.index()] =
                (analysis.liveness.survives(symbol) && analysis.is_own(symbol)).into();
        }
        retention.dominators().accumulate(&mut own_below);
        let is_foreign =
            |&symbol: &ItemId| own_below[symbol.index()] == 0 && !analysis.liveness.is_root(symbol);
        let heaviest = retention.largest(self.measure, analysis.counts().symbols().filter(is_foreign), 1);
        heaviest
            .first()
            .map(|&(symbol, size)| (symbol, size.get(self.measure)))
    }

    /// The largest region that has a name of its own.
    pub fn largest(&self) -> Option<RegionId> {
        let is_named = |&id: &RegionId| matches!(self.regions[id].name, RegionName::Part(_));
        self.regions
            .ids()
            .rev()
            .filter(is_named)
            .max_by_key(|&id| self.amount(id))
    }
}
