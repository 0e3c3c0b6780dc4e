//! The map of a whole program, and what its regions hold.

use std::cmp::Reverse;

use super::graph::plain_node;
use crate::api::context::Context;
use crate::api::{
    EdgeState, Entrance, Error, GraphEdge, GraphView, MapSummary, Measure, Page, Region, RegionContents,
    RegionQuery, Retainer,
};
use crate::diagnostic::QuestionProblem;
use crate::query::map::{Map, RegionId, RegionName};
use crate::wording;

/// `None` if the program is all of one piece.
pub fn map(context: &Context, measure: Option<Measure>) -> Result<Option<GraphView>, Error> {
    let analysis = context.analysis();
    let Some(map) = Map::new(analysis, context.references()?, context.measure(measure)?) else {
        return Ok(None);
    };
    let total = analysis.retention().total();
    let joins = map.joins();
    let drawn = map.telling_joins(&joins);
    let mut view = GraphView {
        nodes: Vec::new(),
        edges: Vec::new(),
        groups: Vec::new(),
        hidden: analysis.counts().reported().len(),
        hidden_edges: joins.len() - drawn.len(),
        map: Some(MapSummary {
            headline: wording::map::headline(analysis, &map),
            measure: map.measure.into(),
            total: context.size(total),
        }),
        caveats: context.caveats(),
    };
    for (id, region) in map.regions.entries() {
        let mut node = plain_node(
            node_id(context, &map, id),
            wording::map::region(analysis, &map, id),
        );
        node.folded = Some(region.symbols.len());
        node.region = Some(Region {
            alive: context.size(region.alive),
            removed: context.size(region.removed),
            share: map.amount(id) as f64 / total.get(map.measure).max(1) as f64,
            text: wording::map::size_of_region(analysis, &map, id),
            own: region.is_own,
            root: region.has_root,
        });
        view.nodes.push(node);
    }
    for join in drawn {
        view.edges.push(GraphEdge {
            from: node_id(context, &map, join.from),
            to: node_id(context, &map, join.to),
            kind: "join".to_owned(),
            label: wording::map::join(&map, join),
            count: join.count,
            state: EdgeState::Followed,
            on_chain: false,
            cuttable: false,
        });
    }
    Ok(Some(view))
}

pub fn region(context: &Context, query: &RegionQuery) -> Result<RegionContents, Error> {
    let analysis = context.analysis();
    let unknown = |id: &str| Error::from(QuestionProblem::NoSuchRegion(id.to_owned()));
    let map = Map::new(analysis, context.references()?, context.measure(query.measure)?);
    let map = map.ok_or_else(|| unknown(&query.id))?;
    let find = |id: &str| {
        let mut regions = map.regions.ids();
        regions
            .find(|&region| node_id(context, &map, region) == id)
            .ok_or_else(|| unknown(id))
    };
    let region = find(&query.id)?;
    let entrances = map.entrances(query.from.as_deref().map(find).transpose()?, region);

    let retention = analysis.retention();
    let mut symbols = map.regions[region].symbols.clone();
    symbols.retain(|&symbol| analysis.liveness.survives(symbol));
    symbols.sort_by_key(|&symbol| (Reverse(retention.own(symbol).rank(map.measure)), symbol));
    Ok(RegionContents {
        symbols: Page::of(symbols.into_iter(), query.offset, query.limit, |symbol| {
            Retainer {
                item: context.item(symbol),
                retained: context.size(retention.retained(symbol).unwrap_or_default()),
                own: context.size(retention.own(symbol)),
            }
        }),
        references: Page::of(entrances.into_iter(), query.offset, query.limit, |entrance| {
            Entrance {
                step: context.step(entrance.bundle.edge),
                references: entrance.bundle.count as usize,
                brings: entrance.brings,
                frees: context.size(entrance.frees),
            }
        }),
    })
}

/// It stays the same while a cut changes the other regions.
fn node_id(context: &Context, map: &Map, region: RegionId) -> String {
    match map.regions[region].name {
        RegionName::Own(_) => "+own".to_owned(),
        RegionName::Others(_) => "+others".to_owned(),
        RegionName::Part(part) | RegionName::RestOf(part) => {
            let is_namespace = map.partition.parts[part].name.is_namespace();
            let path = wording::groups::path(context.analysis(), map.partition, part);
            format!("+{} {path}", if is_namespace { "crate" } else { "part" })
        }
    }
}
