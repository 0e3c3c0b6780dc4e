//! Whether the rows of a snapshot fit together, so that no question can fail on them.

use super::tables::Tables;
use crate::base::limits::MAX_SNAPSHOT_REFERENCES;
use crate::diagnostic::SnapshotProblem;
use crate::liveness::{ItemCounts, ItemId};

/// No sum of counts below this can overflow.
const LARGEST_COUNT: u64 = u32::MAX as u64;

pub fn check(tables: &Tables, counts: ItemCounts) -> Result<(), SnapshotProblem> {
    let is_sound = !tables.modules.is_empty()
        && are_items_sound(tables, counts)
        && are_edges_sound(tables, counts)
        && are_sites_sound(tables)
        && are_groups_sound(tables, counts);
    if !is_sound {
        return Err(SnapshotProblem::Damaged);
    }
    let references: u64 = tables.edges.iter().map(|edge| u64::from(edge.count)).sum();
    if references > MAX_SNAPSHOT_REFERENCES {
        return Err(SnapshotProblem::TooManyReferences);
    }
    Ok(())
}

fn is_index<T>(index: u32, table: &[T]) -> bool {
    (index as usize) < table.len()
}

fn is_optional_index<T>(index: u32, table: &[T]) -> bool {
    (index as usize) <= table.len()
}

fn are_items_sound(tables: &Tables, counts: ItemCounts) -> bool {
    let symbols = &tables.items[..counts.symbols];
    let reported = &tables.items[..counts.reported().len()];
    let are_rows_sound = tables.items.iter().all(|item| {
        is_index(item.module, &tables.modules)
            && is_optional_index(item.first_holder, &tables.items)
            && is_optional_index(item.first_site, &tables.sites)
            && is_optional_index(item.merged_into, reported)
            && is_optional_index(item.definition, &tables.frames)
            && item.instructions.max(item.symbols).max(item.functions) <= LARGEST_COUNT
    });
    let are_leaves_sound = tables.leaves.is_sorted_by_key(|leaf| leaf.item)
        && tables
            .leaves
            .iter()
            .all(|leaf| is_optional_index(leaf.target, symbols));
    let are_findings_sound = tables.findings.iter().all(|finding| {
        is_optional_index(finding.item, reported) && is_optional_index(finding.module, &tables.modules)
    });
    are_rows_sound
        && are_leaves_sound
        && are_findings_sound
        && symbols
            .iter()
            .all(|symbol| is_optional_index(symbol.first_holder, symbols))
        && tables
            .modules
            .iter()
            .all(|module| is_optional_index(module.pulled_by, symbols))
}

fn are_edges_sound(tables: &Tables, counts: ItemCounts) -> bool {
    tables.edges.iter().all(|edge| {
        let (from, to) = (ItemId(edge.from), ItemId(edge.to));
        is_index(edge.from, &tables.items)
            && !counts.is_anchor(to)
            && is_index(edge.site, &tables.sites)
            && edge.count > 0
            && (counts.is_symbol(from) && counts.is_symbol(to) || !edge.keeps)
            && (counts.is_type(to) || !counts.is_type(from))
    })
}

fn are_sites_sound(tables: &Tables) -> bool {
    let are_rows_sound = tables.sites.iter().all(|site| {
        is_index(site.place, &tables.places)
            && is_optional_index(site.frame, &tables.frames)
            && is_optional_index(site.module, &tables.modules)
    });
    let mut frames = tables.frames.iter().zip(0..);
    are_rows_sound
        && frames.all(|(frame, index)| is_index(frame.scope, &tables.scopes) && frame.outer <= index)
}

fn are_groups_sound(tables: &Tables, counts: ItemCounts) -> bool {
    tables.memberships.iter().all(|membership| {
        is_index(membership.group, &tables.groups)
            && counts.is_symbol(ItemId(membership.item))
            && is_optional_index(membership.site, &tables.sites)
    })
}
