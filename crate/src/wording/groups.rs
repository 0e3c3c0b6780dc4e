//! What several symbols are called together: a group of them, or a run in the dominator tree.

use super::grammar::grouped;
use crate::base::demangle::shorten;
use crate::liveness::{ItemId, LinkerTable, Measure};
use crate::query::Analysis;
use crate::query::partition::{PartId, PartName, Partition, WHOLE};

/// In characters. A longer run is told by its ends and its largest symbol.
const LONGEST_RUN: usize = 70;

pub fn name(analysis: &Analysis, name: &PartName) -> String {
    let description = match name {
        PartName::Namespace(name) | PartName::Other(name) => return name.clone(),
        PartName::Symbol(symbol) => return analysis.names.label(*symbol),
        PartName::Table(LinkerTable::UnwindRecords) => "(.eh_frame and its index)",
        PartName::Table(LinkerTable::UnwindIndex) => "(.ARM.exidx)",
        PartName::Table(LinkerTable::DynamicRelocations) => "(dynamic relocations)",
        PartName::Table(LinkerTable::Indirections) => "(GOT and PLT)",
        PartName::Table(LinkerTable::DynamicSymbols) => "(imports and exports)",
        PartName::Whole => super::sizes::EVERYTHING_ALIVE,
        PartName::Global => "(global)",
        PartName::Constants => "(shared constants)",
        PartName::Declarations => "(declarations)",
        PartName::NotGeneric => "(not generic)",
        PartName::NoSection => "(no section)",
    };
    description.to_owned()
}

/// With the parts around it: `std::vector`, or `libc.a(puts.o)`.
pub fn path(analysis: &Analysis, partition: &Partition, part: PartId) -> String {
    path_within(analysis, partition, WHOLE, part)
}

/// Like `path`, from just inside the part `outer`.
pub fn path_within(analysis: &Analysis, partition: &Partition, outer: PartId, part: PartId) -> String {
    let mut parts: Vec<PartId> = partition
        .outwards(part)
        .take_while(|&part| part != outer)
        .collect();
    let mut path = String::new();
    while let Some(part) = parts.pop() {
        let part_name = &partition.parts[part].name;
        let text = name(analysis, part_name);
        path = match part_name {
            _ if path.is_empty() => text,
            PartName::Namespace(_) => format!("{path}::{text}"),
            _ => format!("{path}({text})"),
        };
    }
    path
}

/// The group that stands for those too small for a row.
pub fn rest(count: usize) -> String {
    format!("({} more)", grouped(count as u64))
}

/// `main → run → parse`, or `main → … → parse`. The run is not empty.
pub fn run(analysis: &Analysis, run: &[ItemId], measure: Measure) -> String {
    let label = |&symbol: &ItemId| analysis.names.label(symbol);
    // Each label has a character and an arrow at least.
    if run.len() <= LONGEST_RUN / 4 {
        let whole = Vec::from_iter(run.iter().map(label)).join(" → ");
        if whole.chars().count() <= LONGEST_RUN {
            return whole;
        }
    }

    let label = |symbol| match run.len() {
        1 => label(symbol),
        _ => shorten(&label(symbol)),
    };
    let own = |index: &usize| analysis.retention().own(run[*index]).get(measure);
    let largest = (0..run.len()).max_by_key(own).unwrap_or_default();
    let mut text = label(&run[0]);
    let mut previous = 0;
    for index in [largest, run.len() - 1] {
        if index > previous {
            text += if index == previous + 1 {
                " → "
            } else {
                " → … → "
            };
            text += &label(&run[index]);
            previous = index;
        }
    }
    text
}
