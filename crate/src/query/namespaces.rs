//! Sizes summed by crate or namespace.

use foldhash::HashMap;

use super::Analysis;
use crate::liveness::{ItemId, Size};

pub struct Namespace {
    /// Its own part of the path.
    pub name: String,
    pub members: Vec<ItemId>,
    pub own: Size,
    /// What its members each keep alive, with nothing counted twice.
    pub retained: Size,
}

/// The alive symbols of one namespace.
#[derive(Default)]
pub struct Contents {
    /// By what they retain.
    pub namespaces: Vec<Namespace>,
    /// Those that are in none of the inner namespaces.
    pub symbols: Vec<ItemId>,
}

/// The outermost namespaces. Every alive symbol is in one of them.
pub fn outermost(analysis: &Analysis) -> Vec<Namespace> {
    analysis.names.demangle_all();
    let mut alive: Vec<ItemId> = analysis.counts().symbols().collect();
    alive.retain(|&symbol| analysis.liveness.survives(symbol));
    contents(analysis, &alive, 0).namespaces
}

/// Sorts the members of a namespace that lies `depth` levels deep.
pub fn contents(analysis: &Analysis, members: &[ItemId], depth: usize) -> Contents {
    let mut contents = Contents::default();
    let mut by_name = HashMap::<String, Vec<ItemId>>::default();
    for &symbol in members {
        match analysis.names.namespace(symbol, depth) {
            Some(name) => by_name.entry(name).or_default().push(symbol),
            None => contents.symbols.push(symbol),
        }
    }
    for (name, members) in by_name {
        contents.namespaces.push(sum_up(analysis, name, members));
    }
    let by_size =
        |a: &Namespace, b: &Namespace| b.retained.cmp(&a.retained).then_with(|| a.name.cmp(&b.name));
    contents.namespaces.sort_unstable_by(by_size);
    contents
}

fn sum_up(analysis: &Analysis, name: String, members: Vec<ItemId>) -> Namespace {
    let retention = analysis.retention();
    Namespace {
        name,
        own: members.iter().map(|&symbol| retention.own(symbol)).sum(),
        retained: retention.retained_by(members.clone()),
        members,
    }
}
