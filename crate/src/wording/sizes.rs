//! Sizes, and the answers of `top` and `cuts`, in words.

use std::cmp::Ordering;

use super::grammar::{counted, grouped};
use super::reasons;
use crate::liveness::{GroupKind, ItemId, Measure, Size};
use crate::query::Analysis;
use crate::query::cuts::{Plan, Proposal};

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
        let place = if size.ram_bytes > 0 { " in the file" } else { "" };
        parts.push(bytes(size.file_bytes) + place);
    }
    if size.ram_bytes > 0 {
        parts.push(amount(size.ram_bytes, Measure::Ram));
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

pub fn what_sizes_mean(analysis: &Analysis) -> String {
    let measures = analysis.program().capabilities().measures;
    if !measures.contains(&Measure::File) {
        return "Instructions are IR instructions, and bytes are data by the data layout. Neither is machine code."
            .to_owned();
    }
    let mut text =
        "File bytes are code, constants and initial data. RAM bytes are writable data, zeroed too."
            .to_owned();
    if measures.contains(&Measure::Instructions) {
        text += " Bitcode has neither yet, and counts in IR instructions.";
    }
    text
}

/// As a user chooses it.
pub fn measure_name(measure: Measure) -> &'static str {
    match measure {
        Measure::File => "file",
        Measure::Ram => "ram",
        Measure::Instructions => "instructions",
        Measure::Bytes => "data",
        Measure::Symbols => "symbols",
    }
}

/// What a sentence about a total starts with.
pub fn subject(measure: Measure) -> &'static str {
    match measure {
        Measure::File => "The file",
        Measure::Instructions => "The code",
        Measure::Ram | Measure::Bytes | Measure::Symbols => "The program",
    }
}

/// `21.0 kB`, `60.0 kB of RAM`, `120 instructions`.
pub fn amount(amount: u64, measure: Measure) -> String {
    if measure.counts_bytes() {
        bytes(amount) + qualifier(measure)
    } else {
        exact_amount(amount, measure)
    }
}

/// `21,008 bytes`, `120 instructions`.
pub fn exact_amount(amount: u64, measure: Measure) -> String {
    let noun = match measure {
        Measure::File | Measure::Ram | Measure::Bytes => "byte",
        Measure::Instructions => "instruction",
        Measure::Symbols => "symbol",
    };
    counted(amount, noun) + qualifier(measure)
}

fn qualifier(measure: Measure) -> &'static str {
    match measure {
        Measure::Ram => " of RAM",
        Measure::Bytes => " of data",
        _ => "",
    }
}

/// `999 bytes`, and from there on three digits: `1.00 kB`, `21.0 kB`, `505 kB`.
pub fn bytes(count: u64) -> String {
    if count < 1000 {
        return counted(count, "byte");
    }
    let mut scaled = count as f64 / 1000.0;
    let mut unit = "kB";
    for larger in ["MB", "GB", "TB"] {
        if scaled >= 999.5 {
            scaled /= 1000.0;
            unit = larger;
        }
    }
    let decimals = match scaled {
        ..9.995 => 2,
        ..99.95 => 1,
        _ => 0,
    };
    format!("{scaled:.decimals$} {unit}")
}

/// `12.5%`, or `-` of nothing.
pub fn share(part: u64, whole: u64) -> String {
    if whole == 0 {
        return "-".to_owned();
    }
    let percent = 100.0 * part as f64 / whole as f64;
    if part > 0 && percent < 0.05 {
        return "<0.1%".to_owned();
    }
    format!("{percent:.1}%")
}

/// `+2,048`, `-16`, `0`.
pub fn signed(old: u64, new: u64) -> String {
    let sign = match new.cmp(&old) {
        Ordering::Greater => "+",
        Ordering::Less => "-",
        Ordering::Equal => "",
    };
    format!("{sign}{}", grouped(old.abs_diff(new)))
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

#[cfg(test)]
mod tests {
    #[test]
    fn bytes_have_three_digits() {
        for (count, words) in [
            (999, "999 bytes"),
            (1_000, "1.00 kB"),
            (9_996, "10.0 kB"),
            (21_008, "21.0 kB"),
            (505_400, "505 kB"),
            (999_600, "1.00 MB"),
        ] {
            assert_eq!(super::bytes(count), words);
        }
    }
}
