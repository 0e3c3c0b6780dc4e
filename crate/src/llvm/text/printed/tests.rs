//! With and without the short cuts, any text gives the same module or the same error. A traced pass takes none.

use std::fmt::Write;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::base::{Format, Id, Source};
use crate::llvm::ir::{Module, TypeId};
use crate::llvm::text::trace::Trace;
use crate::llvm::text::{Settings, parse};
use crate::rules::RuleChoice;

/// Has a line for each short cut.
const PRINTED: &str = include_str!("../../../../tests/fixtures/printed.ll");

#[rustfmt::skip]
const INSERTIONS: &[&str] = &[
    "", " ", "\n", "\r\n", ",", ", ", "*", ":", "(", ")", "[", "\"", "\\", "%", "@", "!", "#", ";", "-", "7", "99999999", "x",
    ".5", " addrspace(1)", " (i32)", "\n  , align 4", "\n  nuw", "volatile ", "novel ", "uwtable(sync) ", "metadata ",
    "%pair ", "%missing", "@other", "!9", " #1", "sret(%pair) ", "void ", "null", " | D", "define ",
];

/// Everything in a module, with its ids and positions.
fn dump(module: &Module) -> String {
    let mut lines = format!(
        "{:?} {:?} {:#?}\n",
        module.syntax, module.pointers, module.findings
    );
    for (id, symbol) in module.symbols.entries() {
        writeln!(lines, "{} {symbol:?}", module.symbol_name(id)).unwrap();
        for reference in module.references_of(id) {
            writeln!(lines, "  {reference:?}").unwrap();
        }
    }
    for ty in (0..module.types.count()).map(TypeId::new) {
        writeln!(lines, "{:?} {:?}", module.types[ty], module.types.children(ty)).unwrap();
    }
    for (id, node) in module.metadata.entries() {
        writeln!(lines, "{node:?} {:?}", module.metadata.operands(id)).unwrap();
    }
    writeln!(lines, "{:?}", module.types.structs.entries().collect::<Vec<_>>()).unwrap();
    writeln!(lines, "{:?}", module.constants.entries().collect::<Vec<_>>()).unwrap();
    writeln!(lines, "{:?} {:?}", module.checked_loads_read(), module.assembly()).unwrap();
    lines
}

fn read(text: &[u8], trace: Option<Trace>) -> String {
    let settings = Settings {
        rules: &RuleChoice::default(),
        merge_repeated: false,
    };
    let source = Source::new("test.ll", Format::Text, text.to_vec());
    match parse(&source, settings, trace, &mut |_| {}) {
        Ok((module, _)) => dump(&module),
        Err(error) => format!("error {error:?}"),
    }
}

#[track_caller]
fn assert_same_both_ways(text: &[u8], name: &str) {
    let quick = read(text, None);
    let general = read(text, Some(Trace::new()));
    let difference = quick
        .lines()
        .zip(general.lines())
        .find(|(one, other)| one != other);
    assert!(quick == general, "{difference:#?} in {name}");
}

#[test]
fn the_fixtures_give_the_same_modules() {
    assert!(!read(PRINTED.as_bytes(), None).starts_with("error"));
    assert_same_both_ways(PRINTED.replace('\n', "\r\n").as_bytes(), "printed.ll with CRLF");

    let mut paths = vec![std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "ll") {
            assert_same_both_ways(&std::fs::read(&path).unwrap(), &path.to_string_lossy());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 1_500, ..Default::default() })]

    #[test]
    fn an_edited_text_gives_the_same_module_or_error(at: Index, removed in 0..4_usize, insertion in select(INSERTIONS)) {
        let start = at.index(PRINTED.len() - removed);
        let edited = [&PRINTED[..start], insertion, &PRINTED[start + removed..]].concat();
        assert_same_both_ways(edited.as_bytes(), &edited);
    }
}
