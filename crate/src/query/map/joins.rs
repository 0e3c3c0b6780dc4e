//! The references between the regions of a map, and how much each brings in.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use super::{Map, RegionId};
use crate::base::{Id, Table};
use crate::liveness::{ItemId, Measure, Size};
use crate::query::{Analysis, Bundle};

/// A join that is not the largest into its region is drawn if it brings in one part in this many of the region.
const SHARE_OF_REGION: u64 = 4;

/// All followed references from one region to another.
#[derive(Clone, Copy)]
pub struct Join {
    pub from: RegionId,
    pub to: RegionId,
    /// How many pairs of symbols it joins.
    pub count: usize,
    /// How much of `to` is first reached this way.
    pub brings: u64,
}

/// The references from one symbol to another in another region.
#[derive(Clone, Copy)]
pub struct Entrance {
    pub bundle: Bundle,
    /// How much of the target's region is first reached this way.
    pub brings: u64,
    /// By cutting it alone.
    pub frees: Size,
}

/// One search from the roots. It enters the user's code last, so that this is blamed only for what it adds.
pub struct WaysIn {
    /// For each node of the retention graph, the edge by which the search came to it.
    came_by: Vec<Option<u32>>,
    /// For each edge of that graph, how much is first reached through it without leaving its target's region.
    brings: Vec<u64>,
}

impl WaysIn {
    pub fn new(analysis: &Analysis, region_of: &Table<ItemId, Option<RegionId>>, measure: Measure) -> Self {
        let retention = analysis.retention();
        let digraph = &retention.digraph;
        let region_at = |node| region_of[retention.symbol_at(node)?];
        let mut ways = Self {
            came_by: vec![None; digraph.node_count()],
            brings: vec![0; digraph.edge_count()],
        };
        // For each node, the last edge on its way that crosses into another region.
        let mut entrances: Vec<Option<u32>> = vec![None; digraph.node_count()];
        let mut queue = VecDeque::from([retention.start]);
        let mut own_nodes = VecDeque::new();
        while let Some(node) = queue.pop_front().or_else(|| own_nodes.pop_front()) {
            for &edge in digraph.leaving(node) {
                let target = digraph.target(edge);
                if ways.came_by[target as usize].is_some() {
                    continue;
                }
                ways.came_by[target as usize] = Some(edge);
                let crosses = retention.bundle(edge).is_some() && region_at(node) != region_at(target);
                let entrance = if crosses {
                    Some(edge)
                } else {
                    entrances[node as usize]
                };
                entrances[target as usize] = entrance;

                let symbol = retention.symbol_at(target);
                if let (Some(symbol), Some(entrance)) = (symbol, entrance)
                    && region_at(digraph.target(entrance)) == region_at(target)
                {
                    let brings = &mut ways.brings[entrance as usize];
                    *brings = brings.saturating_add(retention.own(symbol).get(measure));
                }
                if symbol.is_some_and(|symbol| analysis.is_own(symbol)) {
                    own_nodes.push_back(target);
                } else {
                    queue.push_back(target);
                }
            }
        }
        ways
    }
}

impl Map<'_> {
    /// Those that bring in most come first.
    pub fn joins(&self) -> Vec<Join> {
        let mut joins = BTreeMap::new();
        for (edge, from, to) in self.crossings() {
            let join = joins.entry((from, to)).or_insert(Join {
                from,
                to,
                count: 0,
                brings: 0,
            });
            join.count += 1;
            join.brings = join.brings.saturating_add(self.ways_in.brings[edge as usize]);
        }
        let mut joins: Vec<Join> = joins.into_values().collect();
        joins.sort_by_key(|join| Reverse((join.brings, join.count)));
        joins
    }

    /// Of all `joins`, the main ways into each region, and the main way out of each that the user wrote.
    pub fn telling_joins(&self, joins: &[Join]) -> Vec<Join> {
        let mut is_entered = vec![false; self.regions.len()];
        let mut is_left = vec![false; self.regions.len()];
        let mut telling = Vec::new();
        for &join in joins {
            let (from, to) = (&self.regions[join.from], &self.regions[join.to]);
            // The start-up code calls the user's, but the map starts with the user's.
            if to.is_own && !from.is_own {
                continue;
            }
            let is_main_way_in = !is_entered[join.to.index()] && join.brings > 0;
            let is_main_way_out = from.is_own && !is_left[join.from.index()];
            if is_main_way_in || is_main_way_out || join.brings > self.amount(join.to) / SHARE_OF_REGION {
                is_entered[join.to.index()] = true;
                is_left[join.from.index()] = true;
                telling.push(join);
            }
        }
        telling
    }

    /// The references into a region, from one other or from all. Those that bring in most come first.
    pub fn entrances(&self, from: Option<RegionId>, to: RegionId) -> Vec<Entrance> {
        let retention = self.analysis.retention();
        let dominators = retention.dominators();
        let mut entrances = Vec::new();
        for (edge, source, target) in self.crossings() {
            if target != to || from.is_some_and(|from| from != source) {
                continue;
            }
            let Some(bundle) = retention.bundle(edge) else {
                continue;
            };
            let (holder, target) = (bundle.edge.from, bundle.edge.to);
            // The first test spares a symbol with many holders a search for each of them.
            let is_only_way = dominators.parent(target.0) == Some(holder.0)
                && dominators.only_entry(&retention.digraph, target.0) == Some(edge);
            entrances.push(Entrance {
                bundle,
                brings: self.ways_in.brings[edge as usize],
                frees: retention
                    .retained(target)
                    .filter(|_| is_only_way)
                    .unwrap_or_default(),
            });
        }
        entrances.sort_by_key(|entrance| {
            let frees = entrance.frees.get(self.measure);
            Reverse((entrance.brings.max(frees), entrance.frees))
        });
        entrances
    }

    /// The user's last symbol on the way to one, unless that is alive whatever the user's code does.
    pub fn last_own_before(&self, symbol: ItemId) -> Option<ItemId> {
        let retention = self.analysis.retention();
        let previous = |&node: &u32| Some(retention.digraph.source(self.ways_in.came_by[node as usize]?));
        let way_back = std::iter::successors(Some(symbol.0), previous);
        let mut symbols = way_back.filter_map(|node| retention.symbol_at(node));
        symbols.find(|&symbol| self.analysis.is_own(symbol))
    }

    /// The edges of the retention graph from an alive symbol to one in another region.
    fn crossings(&self) -> impl Iterator<Item = (u32, RegionId, RegionId)> {
        let retention = self.analysis.retention();
        (0..retention.digraph.edge_count() as u32).filter_map(|index| {
            let edge = retention.bundle(index)?.edge;
            let (from, to) = (self.region_of[edge.from]?, self.region_of[edge.to]?);
            (from != to && self.analysis.liveness.survives(edge.from)).then_some((index, from, to))
        })
    }
}
