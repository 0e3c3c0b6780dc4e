//! With and without the short cuts, any text gives the same module or the same error. A traced pass takes none.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::llvm::text::parse;
use crate::llvm::text::test_support::{assert_same, dump, fixtures};
use crate::llvm::text::trace::Trace;

/// Has a line for each short cut.
const PRINTED: &str = include_str!("../../../../tests/fixtures/printed.ll");

#[rustfmt::skip]
const INSERTIONS: &[&str] = &[
    "", " ", "\n", "\r\n", ",", ", ", "*", ":", "(", ")", "[", "\"", "\\", "%", "@", "!", "#", "$", ";", "-", "7", "99999999", "x",
    ".5", " addrspace(1)", " (i32)", "\n  , align 4", "\n  nuw", "volatile ", "novel ", "uwtable(sync) ", "metadata ",
    "%pair ", "%missing", "@other", "!9", " #1", "sret(%pair) ", "void ", "null", " | D", "define ", " ; c", "\0", "\n          cleanup",
];

fn read(text: &[u8], trace: Option<Trace>) -> String {
    dump(text, |source, settings| {
        let (module, _) = parse(source, settings, trace, |parser| {
            parser.top_level_entities(&mut |_| {})
        })?;
        Ok(module)
    })
}

#[track_caller]
fn assert_same_both_ways(text: &[u8], name: &str) {
    assert_same(&read(text, None), &read(text, Some(Trace::new())), name);
}

#[test]
fn the_fixtures_give_the_same_modules() {
    assert!(!read(PRINTED.as_bytes(), None).starts_with("error"));
    assert_same_both_ways(PRINTED.replace('\n', "\r\n").as_bytes(), "printed.ll with CRLF");
    for (name, text) in fixtures() {
        assert_same_both_ways(&text, &name);
    }
}

#[test]
fn a_word_of_a_header_may_have_arguments() {
    for header in [
        "dso_local (1) void @f() #0 comdat",
        "noundef (1) void @f() #0 comdat ($g)",
    ] {
        let text = format!("define linkonce_odr {header} {{\n  ret void\n}}\n");
        assert!(!read(text.as_bytes(), None).starts_with("error"));
        assert_same_both_ways(text.as_bytes(), &text);
    }
}

#[test]
fn a_comdat_that_is_defined_again_is_the_same_error() {
    let text = "$a = comdat any\n$b = comdat any\n$a = comdat any\n$c = comdat any\n";
    assert!(read(text.as_bytes(), None).starts_with("error"));
    assert_same_both_ways(text.as_bytes(), text);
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
