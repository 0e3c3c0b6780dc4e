//! Text and bitcode must give the same module, in whatever order its bodies are read.

mod facts;

use std::collections::BTreeSet;
use std::sync::{Arc, Barrier};

use crate::base::{Format, Source};
use crate::llvm::ir::Module;
use crate::llvm::{bitcode, text};
use crate::rules::RuleChoice;
use facts::facts;

/// Each is there as `NAME.ll` and `NAME.bc`.
const FIXTURES: [&str; 6] = [
    "instructions",
    "operands",
    "debug-info",
    "typed-pointers",
    "zero-width",
    "lazy",
];

fn read(file: &str) -> Arc<Module> {
    read_by(file, &RuleChoice::default())
}

fn read_by(file: &str, rules: &RuleChoice) -> Arc<Module> {
    let path = format!("{}/tests/fixtures/bitcode/{file}", env!("CARGO_MANIFEST_DIR"));
    let bytes = std::fs::read(path).unwrap();
    let module = if file.ends_with(".bc") {
        bitcode::read(file, bytes.into(), rules).unwrap().remove(0)
    } else {
        let settings = text::Settings {
            rules,
            merge_repeated: false,
        };
        text::read(
            Source::new(file, Format::Text, bytes),
            settings,
            &text::HeadStart::default(),
            &mut |_| {},
        )
        .unwrap()
    };
    module.finish()
}

#[track_caller]
fn assert_same(left: &BTreeSet<String>, right: &BTreeSet<String>) {
    let only_left: Vec<&String> = left.difference(right).collect();
    let only_right: Vec<&String> = right.difference(left).collect();
    assert!(
        left == right,
        "only on the left: {only_left:#?}\nonly on the right: {only_right:#?}"
    );
}

#[test]
fn text_and_bitcode_give_the_same_symbols_references_and_types() {
    for name in FIXTURES {
        let text = facts(&read(&format!("{name}.ll")));
        assert!(
            text.iter().any(|fact| fact.contains(": use ")),
            "{name} has no references to compare"
        );
        assert_same(&text, &facts(&read(&format!("{name}.bc"))));
    }
}

#[test]
fn both_forget_pointees_alike() {
    let opaque_pointers = RuleChoice {
        llvm: Some(22),
        ..RuleChoice::default()
    };
    let upgraded = facts(&read_by("typed-pointers.ll", &opaque_pointers));
    assert_ne!(upgraded, facts(&read("typed-pointers.ll")));
    assert_same(&upgraded, &facts(&read_by("typed-pointers.bc", &opaque_pointers)));
}

#[test]
fn a_thin_lto_summary_changes_nothing() {
    assert_same(&facts(&read("lazy.ll")), &facts(&read("lazy.thin.bc")));
}

#[test]
fn the_order_of_reading_bodies_changes_nothing() {
    for name in FIXTURES {
        let file = format!("{name}.bc");
        let backwards = read(&file);
        for symbol in backwards.symbols.ids().rev() {
            backwards.read_body(symbol).unwrap();
        }
        assert_same(&facts(&read(&file)), &facts(&backwards));
    }
}

#[test]
fn threads_that_share_a_module_each_see_all_of_it() {
    const THREADS: usize = 4;
    for name in FIXTURES {
        let file = format!("{name}.bc");
        let alone = read(&file);
        let expected = facts(&alone);
        let shared = read(&file);
        let start = Barrier::new(THREADS);
        std::thread::scope(|scope| {
            for _ in 0..THREADS {
                scope.spawn(|| {
                    start.wait();
                    assert_same(&expected, &facts(&shared));
                });
            }
        });
        // A body that was decoded twice would have added these twice.
        assert_eq!(shared.assembly().len(), alone.assembly().len());
        assert_eq!(shared.table_lengths().nodes, alone.table_lengths().nodes);
    }
}
