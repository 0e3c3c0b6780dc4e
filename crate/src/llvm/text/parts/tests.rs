//! Wherever a text is split, it gives the same module or the same error.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{LEAST_PART_BYTES, guess_starts, read, read_with_helpers};
use crate::llvm::text::parse;
use crate::llvm::text::test_support::{INSERTIONS, SPLITTABLE, assert_same, dump, fixtures};

fn line_starts(text: &[u8]) -> Vec<u32> {
    memchr::memchr_iter(b'\n', text)
        .map(|end| end as u32 + 1)
        .collect()
}

fn dump_split_at(text: &[u8], starts: &[u32]) -> String {
    dump(text, |source, settings| {
        read(source, settings, starts, &mut |_| {})
    })
}

fn count_absorbed(text: &str, starts: &[u32]) -> usize {
    let mut count = 0;
    dump(text.as_bytes(), |source, settings| {
        let (module, _) = parse(source, settings, None, |parser| {
            count = read_with_helpers(parser, source, settings, starts, &mut |_| {})?;
            Ok(())
        })?;
        Ok(module)
    });
    count
}

#[test]
fn every_function_and_node_can_start_a_part() {
    let whole = dump_split_at(SPLITTABLE.as_bytes(), &[]);
    assert!(!whole.starts_with("error"), "{whole}");
    let lines = ["define void @second", "define void @last", "!1 =", "!3 ="];
    let starts = lines.map(|line| SPLITTABLE.find(line).unwrap() as u32);
    assert_eq!(count_absorbed(SPLITTABLE, &starts), starts.len());
    assert_same(
        &whole,
        &dump_split_at(SPLITTABLE.as_bytes(), &starts),
        "all parts",
    );
    for start in starts {
        assert_eq!(count_absorbed(SPLITTABLE, &[start]), 1);
        assert_same(
            &whole,
            &dump_split_at(SPLITTABLE.as_bytes(), &[start]),
            "one part",
        );
    }
}

#[test]
fn a_large_text_gets_a_part_for_each_thread() {
    let padding = format!("; {}\n", "-".repeat(LEAST_PART_BYTES / 2));
    let text: String = (0..7)
        .map(|index| format!("\ndefine void @f{index}() {{\n  ret void\n}}\n{padding}"))
        .collect();
    let starts_with = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| guess_starts(text.as_bytes()))
    };
    assert!(starts_with(1).is_empty());
    assert_eq!(count_absorbed(&text, &starts_with(8)), 2);
}

#[test]
fn the_fixtures_give_the_same_modules() {
    for (name, text) in fixtures() {
        let mut starts = line_starts(&text);
        starts.retain(|&start| matches!(text.get(start as usize), Some(b'd' | b'!')));
        let step = starts.len().div_ceil(6).max(1);
        let starts: Vec<u32> = starts.into_iter().step_by(step).collect();
        assert_same(&dump_split_at(&text, &[]), &dump_split_at(&text, &starts), &name);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 600, ..Default::default() })]

    #[test]
    fn an_edited_text_gives_the_same_module_or_error(
        edits in prop::collection::vec((any::<Index>(), select(INSERTIONS)), 1..4),
        splits in prop::collection::vec(any::<Index>(), 1..5),
    ) {
        let unindented_lines = |text: &str| -> Vec<u32> {
            let starts = line_starts(text.as_bytes()).into_iter();
            starts.filter(|&start| !text[start as usize..].starts_with([' ', '}'])).collect()
        };
        let mut text = SPLITTABLE.to_owned();
        for (line, insertion) in edits {
            text.insert_str(*line.get(&unindented_lines(&text)) as usize, insertion);
        }
        let mut starts: Vec<u32> = splits.iter().map(|line| *line.get(&unindented_lines(&text))).collect();
        starts.sort_unstable();
        starts.dedup();
        assert_same(&dump_split_at(text.as_bytes(), &[]), &dump_split_at(text.as_bytes(), &starts), &text);
    }
}
