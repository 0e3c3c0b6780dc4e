//! What stands above a table, a column or a list.

use super::grammar::{counted, grouped};
use crate::liveness::Measure;
use crate::query::partition::By;

pub const BLOCKING_ROOTS: &str = "Roots in the way";
pub const CAVEATS: &str = "This answer may be wrong";
pub const CHANGED_STATUS: &str = "Changed in status";
pub const DEAD_CYCLE: &str = "In a cycle that nothing alive enters";
pub const EFFECT_OF_CUTS: &str = "What the cuts change";
pub const FINDINGS: &str = "Findings";
pub const FIXED_FINDINGS: &str = "Findings that are gone";
pub const LARGEST_REMOVED: &str = "Largest removed";
pub const LINKING: &str = "Linking";
pub const MENTIONS: &str = "Mentioned by metadata, which keeps nothing alive";
pub const NEEDING_CHAIN: &str = "A chain that needs it";
pub const NEW_FINDINGS: &str = "New findings";
pub const OTHER_CHAIN: &str = "Another chain";
pub const REFERRERS: &str = "Referred to by";
pub const RESIZED: &str = "Changed in size";
pub const RETAINED: &str = "What each symbol alone keeps alive";
pub const SHARED_TARGETS: &str = "What goes only if several places are edited";
pub const SHORTEST_CHAIN: &str = "Shortest chain";

// Of columns.
pub const CHANGE: &str = "Change";
pub const COPIES: &str = "Copies";
pub const FREES: &str = "Alone frees";
pub const FROM: &str = "From";
pub const GROUP: &str = "Group";
pub const INPUT_BYTES: &str = "Bytes of input";
pub const NAME: &str = "Name";
pub const NEW: &str = "New";
pub const OLD: &str = "Old";
pub const PLACE: &str = "Place";
pub const PLACES: &str = "Places";
pub const REFERENCE: &str = "Reference";
pub const SHARE: &str = "Share";
pub const SIZE: &str = "Size";
pub const STATUS: &str = "Status";
pub const SYMBOL: &str = "Symbol";
pub const TO: &str = "To";
pub const TOTAL: &str = "Total";

// Within a line.
pub const ABSENT: &str = "absent";
pub const ALIVE: &str = "Alive:";
pub const CHECK_FAILED: &str = "Check failed.";
pub const CHECK_PASSED: &str = "Check passed.";
pub const KEPT_BY: &str = "— kept by";
pub const NOT_FOLLOWED: &str = "(not followed)";
pub const OVER_BUDGET: &str = "Over budget:";
pub const ROOT: &str = "— root:";
pub const WITHIN_BUDGET: &str = "Within budget:";

pub fn and_more(count: usize) -> String {
    format!("… and {} more", grouped(count as u64))
}

pub fn alone_keeps(size: &str) -> String {
    format!("It alone keeps {size}.")
}

pub fn modules(count: usize) -> String {
    counted(count, "module")
}

/// The counts of a report.
pub fn verdict(alive: usize, removed: usize, retained: usize, dropped: usize, lost: usize) -> String {
    let number = |count: usize| grouped(count as u64);
    let mut text = format!("{} alive, {} removed", counted(alive, "symbol"), number(removed));
    if retained + dropped + lost > 0 {
        text += &format!(
            "; {} retained, {} dropped",
            counted(retained, "type"),
            number(dropped)
        );
    }
    if lost > 0 {
        text += &format!(", {} lost", number(lost));
    }
    text + "."
}

pub fn measure(measure: Measure) -> &'static str {
    match measure {
        Measure::File => "File bytes",
        Measure::Ram => "RAM bytes",
        Measure::Instructions => "Instructions",
        Measure::Bytes => "Data bytes",
        Measure::Symbols => "Symbols",
    }
}

pub fn groups(by: By) -> &'static str {
    match by {
        By::Crate => "By crate, namespace or library",
        By::File => "By source file",
        By::Object => "By object",
        By::Section => "By section",
        By::Generic => "By template or generic function",
        By::Symbol => "By symbol",
    }
}
