//! Random links, each compared with wasm-ld.

use std::fmt::Write;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::{Case, Outcome, wasm_ld};

const NAMES: usize = 12;

#[test]
fn random_links_agree_with_wasm_ld() {
    let Some(linker) = wasm_ld() else { return };
    let seeds: u32 = std::env::var("WHYALIVE_SEEDS").map_or(60, |count| count.parse().unwrap());
    let mut refused = 0;
    let mut differences = Vec::new();
    for seed in 0..seeds {
        match generate(seed).compare(linker) {
            Outcome::Agrees => {}
            Outcome::Differs(how) => differences.push(format!("seed {seed}: {how}")),
            Outcome::Refused => refused += 1,
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(refused * 4 < seeds, "wasm-ld refused {refused} of {seeds} links");
}

fn generate(seed: u32) -> Case {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(8));
    let count = random.random_range(2..7);
    let with_entry = random.random_range(0..count);
    // Most links have no mismatch, as most programs have none.
    let mismatches = if random.random_bool(0.3) { 0.25 } else { 0.0 };
    let mut case = Case::default();
    case.arguments
        .extend(["--allow-undefined", "--allow-multiple-definition"].map(str::to_owned));
    for index in 0..count {
        let text = generate_object(&mut random, index == with_entry, mismatches);
        let is_lazy = random.random_bool(0.6);
        case.add_object(&text, is_lazy);
    }
    // Signatures that differ are an error unless something defines the function.
    if mismatches > 0.0 {
        let definitions = (0..NAMES).map(|index| format!("fn {}\n", function_name(index)));
        case.add_object(&definitions.collect::<String>(), true);
    }
    let mut function = || function_name(random.random_range(0..NAMES));
    let options = [
        (0.15, format!("--export-if-defined={}", function())),
        (0.15, format!("--undefined={}", function())),
        (0.25, "--wrap=f1".to_owned()),
        (0.1, "--export-dynamic".to_owned()),
        (0.03, "--export-all".to_owned()),
        (0.03, "--no-gc-sections".to_owned()),
        (0.05, "--export=__wasm_call_ctors".to_owned()),
    ];
    let chosen = options
        .into_iter()
        .filter(|&(share, _)| random.random_bool(share));
    case.arguments.extend(chosen.map(|(_, option)| option));
    case
}

fn function_name(index: usize) -> String {
    match index {
        0 => "__wrap_f1".to_owned(),
        2 => "__wasm_call_dtors".to_owned(),
        _ => format!("f{index}"),
    }
}

fn generate_object(random: &mut TestRng, has_entry: bool, mismatches: f64) -> String {
    let mut lines = Vec::new();
    if has_entry {
        lines.push(format!("fn _start:{}", uses(random, 4)));
    }
    if random.random_bool(0.4) {
        lines.push(format!("fn setup local init:{}", uses(random, 2)));
    }
    for index in 0..NAMES {
        let may_differ = index != 2 && random.random_bool(mismatches);
        let param = if may_differ { " param" } else { "" };
        lines.extend(symbol(random, "fn", &function_name(index), param));
    }
    for index in 0..NAMES / 2 {
        let retain = if random.random_bool(0.1) { " retain" } else { "" };
        lines.extend(symbol(random, "data", &format!("*d{index}"), retain));
    }
    // The order of the symbol table decides when a member is loaded.
    for last in 1..lines.len() {
        lines.swap(last, random.random_range(0..=last));
    }
    lines.join("\n")
}

fn symbol(random: &mut TestRng, sort: &str, name: &str, attribute: &str) -> Option<String> {
    let mut line = match random.random_range(0..20) {
        0..2 => format!("{sort} {name}"),
        2 => format!("{sort} {name} weak"),
        3 => format!("{sort} {name} weak comdat=c{}", random.random_range(0..3)),
        4 => format!("{sort} {name} local"),
        5..7 => return Some(format!("extern {name} weak{attribute}")),
        7 => return Some(format!("extern {name}{attribute}")),
        _ => return None,
    };
    line.push_str(attribute);
    for (share, flag) in [(0.5, "hidden"), (0.05, "exported"), (0.05, "no-strip")] {
        if random.random_bool(share) {
            write!(line, " {flag}").unwrap();
        }
    }
    Some(format!("{line}:{}", uses(random, 2)))
}

fn uses(random: &mut TestRng, most: usize) -> String {
    let mut uses = String::new();
    for _ in 0..random.random_range(0..=most) {
        let function = function_name(random.random_range(0..NAMES));
        match random.random_range(0..20) {
            0 => write!(uses, " __real_f1()"),
            1..12 => write!(uses, " {function}()"),
            12..15 => write!(uses, " &{function}"),
            _ => write!(uses, " *d{}", random.random_range(0..NAMES / 2)),
        }
        .unwrap();
    }
    uses
}
