//! Properties of the collector and of `prune`, on generated modules.

mod generator;

use std::collections::BTreeSet;

use whyalive::{Options, Status};

use crate::judge::{Judge, defined_in, kept_in};
use crate::support::{open_with, status_of};
use generator::generate;

fn options(llvm: u32, seed: u32) -> Options {
    let mut options = Options::default();
    options.llvm = Some(llvm);
    if seed.is_multiple_of(2) {
        options.keep.push("f0".to_owned());
    }
    options
}

fn prune(text: &str, options: &Options) -> String {
    String::from_utf8(open_with(text, options).prune().unwrap()).unwrap()
}

fn globals(printed: &str) -> BTreeSet<String> {
    let mut names = defined_in(printed);
    names.retain(|name| name.starts_with('@'));
    names
}

#[test]
fn nothing_alive_refers_to_something_removed() {
    let mut removed = 0;
    for seed in 0..300 {
        let module = generate(seed);
        let report = open_with(&module.text, &options(13 + seed % 10, seed / 10)).report();
        for (from, to) in &module.references {
            let statuses = (status_of(&report, from), status_of(&report, to));
            assert_ne!(
                statuses,
                (Status::Alive, Status::Removed),
                "{from} uses {to} in\n{}",
                module.text
            );
        }
        removed += report.summary.counts.removed;
    }
    assert!(
        removed > 1_000,
        "the modules should give the sweep work, not {removed} symbols"
    );
}

#[test]
fn pruning_twice_changes_nothing() {
    for seed in 0..300 {
        let mut options = options(13 + seed % 10, seed / 10);
        let once = prune(&generate(seed).text, &options);
        // A GLOB must match something, and a discardable `@f0` may be gone.
        if !options.keep.is_empty() && !once.contains("@f0(") {
            options.keep = vec!["*".to_owned()];
        }
        assert_eq!(prune(&once, &options), once, "seed {seed}");
    }
}

#[test]
fn verdicts_and_pruned_modules_agree_with_opt() {
    let seeds = std::env::var("WHYALIVE_SEEDS").map_or(40, |count| count.parse().unwrap());
    for judge in Judge::all() {
        for seed in 0..seeds {
            let text = generate(seed).text;
            let options = options(judge.version, seed);
            let context = format!("seed {seed}, LLVM {}:\n{text}", judge.version);
            let passes = if options.keep.is_empty() {
                "-passes=globaldce"
            } else {
                "-passes=internalize,globaldce"
            };
            let swept = judge
                .run(&text, &[passes, "-internalize-public-api-list=f0"])
                .expect(&context);
            assert_eq!(
                kept_in(&open_with(&text, &options).report()),
                defined_in(&swept),
                "{context}"
            );
            let reprinted = judge.run(&prune(&text, &options), &[]).expect(&context);
            assert_eq!(globals(&reprinted), globals(&swept), "{context}");
        }
    }
}
