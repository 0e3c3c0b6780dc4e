//! Sizes, and the answers of `top` and `cuts`, in words.

use super::grammar::{counted, grouped};
use super::reasons;
use crate::liveness::{GroupKind, ItemId, Size};
use crate::query::Analysis;
use crate::query::cuts::{Plan, Proposal};

pub const WHAT_SIZES_MEAN: &str =
    "Instructions are IR instructions, and bytes are data by the data layout. Neither is machine code.";
pub const EVERYTHING_ALIVE: &str = "Everything alive";

/// `3 symbols (120 instructions, 16 bytes)`.
pub fn size(size: Size) -> String {
    format!("{}{}", counted(size.symbols, "symbol"), in_brackets(size))
}

/// ` (120 instructions, 16 bytes)`, without what is zero.
pub fn in_brackets(size: Size) -> String {
    let mut parts = Vec::new();
    if size.instructions > 0 {
        parts.push(counted(size.instructions, "instruction"));
    }
    if size.file_bytes > 0 {
        parts.push(counted(size.file_bytes, "byte"));
    }
    if size.ram_bytes > 0 {
        parts.push(format!("{} of RAM", counted(size.ram_bytes, "byte")));
    }
    // The data of machine code is a part of those two.
    if size.bytes > 0 && size.file_bytes == 0 && size.ram_bytes == 0 {
        parts.push(counted(size.bytes, "byte"));
    }
    if parts.is_empty() {
        return String::new();
    }
    format!(" ({})", parts.join(", "))
}

/// The cell that stands for the small rest of a treemap.
pub fn rest(count: usize) -> String {
    format!("{} more", grouped(count as u64))
}

pub fn best_cut(proposals: &[Proposal]) -> String {
    match proposals.first() {
        Some(best) => format!("The best single cut frees {}.", size(best.frees)),
        None => "No single cut frees anything.".to_owned(),
    }
}

/// `matches` are the alive symbols that `glob` matches.
pub fn plan(analysis: &Analysis, glob: &str, matches: &[ItemId], plan: &Plan) -> String {
    if matches.is_empty() {
        return format!("Nothing that matches {glob} is alive.");
    }
    let mut text = match plan {
        Plan::Cut { proposals, frees } => {
            let cuts = counted(proposals.len(), "cut");
            let verb = if proposals.len() == 1 { "frees" } else { "free" };
            let goal = match matches.len() {
                1 => "one live match".to_owned(),
                count => format!("{} live matches", grouped(count as u64)),
            };
            format!(
                "{cuts} {verb} the {goal} of {glob}. In all, that frees {}.",
                size(*frees)
            )
        }
        Plan::Blocked(roots) => match roots.first() {
            Some(&root) => format!(
                "No set of cuts frees all of {glob}: {}.",
                blocker(analysis, root, matches)
            ),
            None => format!("No set of cuts frees all of {glob}."),
        },
    };
    if analysis
        .groups()
        .all
        .iter()
        .any(|group| group.kind == GroupKind::VirtualSlot)
    {
        text +=
            " Virtual calls through a slot that very many callers and classes share were not tried as cuts.";
    }
    text
}

fn blocker(analysis: &Analysis, root: ItemId, matches: &[ItemId]) -> String {
    let relation = if matches.contains(&root) {
        "matches"
    } else if analysis.groups().comdat_of(root).is_some() {
        "shares a comdat with a match"
    } else {
        "has a virtual call that may reach a match"
    };
    let role = if analysis.liveness.is_root(root) {
        "a root"
    } else {
        "spared"
    };
    let name = analysis.names.display_name(root);
    format!(
        "{name} {relation} and is {role}, as {}",
        reasons::root_reason(analysis, root)
    )
}
