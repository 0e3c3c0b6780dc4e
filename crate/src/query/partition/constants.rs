//! Puts each constant that has no telling name into the part that alone keeps it.

use super::{PartId, PartName, Partition, WHOLE};
use crate::base::Id;
use crate::liveness::{ItemFlags, ItemId, ItemKind};
use crate::query::Analysis;

/// How clang and LLVM start the names of the tables and strings that they make for one function.
const PREFIXES: [&str; 7] = [
    "switch.table.",
    "reltable.",
    "__const.",
    "constinit",
    "__func__.",
    "__FUNCTION__.",
    "__PRETTY_FUNCTION__.",
];

pub fn is_constant(analysis: &Analysis, symbol: ItemId) -> bool {
    let item = analysis.program().item(symbol);
    let name = item.name.text();
    // The assembler's private labels have this prefix.
    let name = name.strip_prefix(b".L").unwrap_or(name);
    let has_prefix = PREFIXES.iter().any(|prefix| name.starts_with(prefix.as_bytes()));
    let is_unlisted = item.flags.contains(ItemFlags::SYNTHETIC) && !item.is_declaration();
    item.kind != ItemKind::Function && (has_prefix || is_unlisted || item.has_generated_name())
}

/// Each constant goes to the innermost part that has all its holders. The `named` symbols have their parts.
/// One without a holder gets none.
pub fn place(partition: &mut Partition, analysis: &Analysis, named: &[ItemId], constants: &[ItemId]) {
    let mut is_constant = vec![false; analysis.counts().symbols];
    for constant in constants {
        is_constant[constant.index()] = true;
    }
    let retention = analysis.retention();
    // A constant only ever moves outwards, so it comes up at most once for each level of parts.
    let mut pending = named.to_vec();
    while let Some(holder) = pending.pop() {
        let Some(holders_part) = partition.part_of[holder] else {
            continue;
        };
        for bundle in retention.bundles_from(holder) {
            let target = bundle.edge.to;
            let shares_fate = analysis.liveness.survives(holder) == analysis.liveness.survives(target);
            if !is_constant[target.index()] || !shares_fate {
                continue;
            }
            let part = match partition.part_of[target] {
                Some(so_far) => around_both(partition, so_far, holders_part),
                None => holders_part,
            };
            if partition.part_of[target].replace(part) != Some(part) {
                pending.push(target);
            }
        }
    }

    for &constant in constants {
        if partition.part_of[constant] == Some(WHOLE) {
            partition.part_of[constant] = Some(partition.find_or_add(WHOLE, PartName::Constants));
        }
    }
}

fn around_both(partition: &Partition, one: PartId, other: PartId) -> PartId {
    let has_other = |&around: &PartId| partition.outwards(other).any(|part| part == around);
    partition.outwards(one).find(has_other).unwrap_or(WHOLE)
}
