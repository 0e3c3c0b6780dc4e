//! The map of a whole program, in words.

use super::grammar::counted;
use super::groups;
use super::sizes::{amount, share};
use crate::liveness::ItemId;
use crate::query::Analysis;
use crate::query::map::{Join, Map, RegionId, RegionName};

/// A symbol that alone keeps one part in this many of the program says more than any way into a region.
const SHARE_WORTH_NAMING: u64 = 5;

pub fn region(analysis: &Analysis, map: &Map, region: RegionId) -> String {
    match map.regions[region].name {
        RegionName::Part(part) => groups::path(analysis, map.partition, part),
        RegionName::RestOf(part) => format!("rest of {}", groups::path(analysis, map.partition, part)),
        RegionName::Own(_) if map.regions.iter().filter(|other| other.is_own).count() == 1 => {
            "your code".to_owned()
        }
        RegionName::Own(_) => "rest of your code".to_owned(),
        RegionName::Others(count) => counted(count, "smaller group"),
    }
}

/// What an arrow says: how much of its target it brings in.
pub fn join(map: &Map, join: Join) -> String {
    if join.brings == 0 {
        return String::new();
    }
    let percent = 100.0 * join.brings as f64 / map.amount(join.to) as f64;
    format!("{:.0}%", percent.max(1.0))
}

/// `21.0 kB, 4.2%`, and then `60% removed` if any is.
pub fn size_of_region(analysis: &Analysis, map: &Map, id: RegionId) -> String {
    let (alive, removed) = (map.amount(id), map.regions[id].removed.get(map.measure));
    let total = analysis.retention().total().get(map.measure);
    let size = format!("{}, {}", amount(alive, map.measure), share(alive, total));
    if removed == 0 {
        return size;
    }
    format!(
        "{size}; {} removed",
        share(removed, alive.saturating_add(removed))
    )
}

/// What the largest region is, and what brings in most.
pub fn headline(analysis: &Analysis, map: &Map) -> String {
    let total = analysis.retention().total().get(map.measure);
    let mut text = format!("In all, {}.", amount(total, map.measure));
    let Some(largest) = map.largest().filter(|&largest| map.amount(largest) > 0) else {
        return text;
    };
    let name = region(analysis, map, largest);
    text += &format!(
        " The largest part is {name} ({}).",
        share(map.amount(largest), total)
    );

    if let Some((symbol, kept)) = map.heaviest_foreign_symbol()
        && kept > total / SHARE_WORTH_NAMING
    {
        let name = analysis.names.label(symbol);
        let keeper = keeper(analysis, map, symbol);
        return format!(
            "{text} {} of the program is kept only by {name}{keeper}.",
            share(kept, total)
        );
    }
    let entrances = map.entrances(None, largest);
    match entrances.iter().rev().max_by_key(|entrance| entrance.brings) {
        Some(entrance) if entrance.brings > 0 && !map.regions[largest].is_own => {
            let edge = entrance.bundle.edge;
            let brings = share(entrance.brings, map.amount(largest));
            let target = analysis.names.label(edge.to);
            format!(
                "{text} {brings} of it comes in through {target}{}.",
                keeper(analysis, map, edge.from)
            )
        }
        _ => text,
    }
}

/// The end of a sentence: what the user's code has to do with a symbol.
fn keeper(analysis: &Analysis, map: &Map, symbol: ItemId) -> String {
    match map.last_own_before(symbol) {
        Some(own) => format!(", which your {} keeps", analysis.names.label(own)),
        None if map.regions.iter().any(|region| region.is_own) => {
            ", which stays whatever your code does".to_owned()
        }
        None => String::new(),
    }
}
