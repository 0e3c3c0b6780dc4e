//! Text and bitcode must fill the same graph.

mod facts;

use std::collections::BTreeSet;

use crate::input::{Settings, read};
use crate::rules::RuleChoice;

fn facts_of(file: &str, llvm: Option<u8>) -> BTreeSet<String> {
    let bytes = std::fs::read(format!(
        "{}/tests/fixtures/bitcode/{file}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap();
    let settings = Settings {
        rules: RuleChoice {
            llvm,
            ..RuleChoice::default()
        },
        ..Settings::default()
    };
    let reading = read(file, bytes.into(), &settings, &mut |_| {}).unwrap();
    facts::facts(&reading.modules[0].graph)
}

#[track_caller]
fn assert_same(text: &BTreeSet<String>, bitcode: &BTreeSet<String>) {
    let (only_text, only_bitcode): (Vec<_>, Vec<_>) = (
        text.difference(bitcode).collect(),
        bitcode.difference(text).collect(),
    );
    assert!(
        text == bitcode,
        "only in text: {only_text:#?}\nonly in bitcode: {only_bitcode:#?}"
    );
}

#[test]
fn text_and_bitcode_give_the_same_symbols_references_and_types() {
    for name in [
        "instructions",
        "operands",
        "debug-info",
        "typed-pointers",
        "zero-width",
        "lazy",
    ] {
        let text = facts_of(&format!("{name}.ll"), None);
        assert!(
            text.iter().any(|fact| fact.contains(": use ")),
            "{name} has no references to compare"
        );
        assert_same(&text, &facts_of(&format!("{name}.bc"), None));
    }
}

#[test]
fn both_forget_pointees_alike() {
    let upgraded = facts_of("typed-pointers.ll", Some(22));
    assert_ne!(upgraded, facts_of("typed-pointers.ll", None));
    assert_same(&upgraded, &facts_of("typed-pointers.bc", Some(22)));
}

#[test]
fn a_thin_lto_summary_changes_nothing() {
    assert_same(&facts_of("lazy.ll", None), &facts_of("lazy.thin.bc", None));
}
