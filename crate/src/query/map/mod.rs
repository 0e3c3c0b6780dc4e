//! A map of a whole program: a few regions, such as crates or libraries, and the references that join them.

mod joins;
mod regions;

pub use joins::Join;
pub use regions::{Region, RegionName};

use super::Analysis;
use super::ReferenceGraph;
use super::partition::Partition;
use crate::base::{Table, define_ids};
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
