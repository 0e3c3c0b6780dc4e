//! Wherever a text is split, and whoever reads its parts, it gives the same module or the same error.

use std::sync::mpsc::sync_channel;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::helper::Helper;
use super::schedule::{Schedule, Turn};
use super::{LEAST_BYTES_FOR_A_THREAD, Sharing, read, take_turns};
use crate::llvm::text::parse;
use crate::llvm::text::parser::Parser;
use crate::llvm::text::test_support::{INSERTIONS, SPLITTABLE, assert_same, dump, fixtures};

const HELPERS: usize = 2;

/// Where a part starts, and the helper that reads it.
type Plan = [(u32, Option<usize>)];

/// Reads by a fixed plan, on one thread. Also gives how many parts were absorbed.
fn dump_by_plan(text: &[u8], plan: &Plan) -> (String, usize) {
    let mut absorbed = 0;
    let dumped = dump(text, |source, settings| {
        let (module, _) = parse(source, settings, None, |parser| {
            let new_helper =
                || Helper::after_head(Parser::new(source, settings, parser.learned.clone(), None));
            let helpers = std::array::from_fn(|_| new_helper());
            let mut turns = turns_of(plan, helpers).into_iter();
            absorbed = take_turns(parser, HELPERS, |_| turns.next(), &mut |_| {})?;
            parser.top_level_entities(&mut |_| {})
        })?;
        Ok(module)
    });
    (dumped, absorbed)
}

fn turns_of<'a>(plan: &Plan, mut helpers: [Option<Helper<'a>>; HELPERS]) -> Vec<Turn<'a>> {
    let start_of = |index: usize| plan.get(index).map_or(u32::MAX, |&(start, _)| start);
    let mut turns = vec![Turn::Read { end: start_of(0) }];
    for (index, &(start, reader)) in plan.iter().enumerate() {
        let end = start_of(index + 1);
        let Some(helper) = reader else {
            turns.push(Turn::Read { end });
            continue;
        };
        let (sender, part) = sync_channel(1);
        match helpers[helper]
            .as_mut()
            .and_then(|helper| helper.read(start..end))
        {
            Some(read) => sender.send(read).unwrap(),
            None => helpers[helper] = None,
        }
        turns.push(Turn::Absorb { start, helper, part });
    }
    turns
}

fn dump_on_threads(text: &[u8], helpers: usize, part_bytes: usize) -> String {
    dump(text, |source, settings| {
        read(source, settings, Sharing { helpers, part_bytes }, &mut |_| {})
    })
}

fn dump_alone(text: &[u8]) -> String {
    dump_on_threads(text, 0, 0)
}

fn line_starts(text: &[u8]) -> Vec<u32> {
    memchr::memchr_iter(b'\n', text)
        .map(|end| end as u32 + 1)
        .collect()
}

#[test]
fn any_thread_can_read_any_function_or_node() {
    let whole = dump_alone(SPLITTABLE.as_bytes());
    assert!(!whole.starts_with("error"), "{whole}");
    let lines = ["define void @second", "define void @last", "!1 =", "!3 ="];
    let starts = lines.map(|line| SPLITTABLE.find(line).unwrap() as u32);
    let readers = [None, Some(0), Some(1)];
    for choice in 0..readers.len().pow(starts.len() as u32) {
        let reader = |place: u32| readers[choice / readers.len().pow(place) % readers.len()];
        let plan: Vec<_> = starts.into_iter().zip((0..).map(reader)).collect();
        let (dumped, absorbed) = dump_by_plan(SPLITTABLE.as_bytes(), &plan);
        assert_same(&whole, &dumped, &format!("{plan:?}"));
        assert_eq!(absorbed, plan.iter().filter_map(|&(_, helper)| helper).count());
    }
}

#[test]
fn only_a_large_text_gets_helpers() {
    let helpers = |threads, length| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| Sharing::of(&vec![b' '; length]).helpers)
    };
    assert_eq!(helpers(1, 3 * LEAST_BYTES_FOR_A_THREAD), 0);
    assert_eq!(helpers(8, 3 * LEAST_BYTES_FOR_A_THREAD), 2);
    assert_eq!(helpers(8, LEAST_BYTES_FOR_A_THREAD), 0);
}

#[test]
fn a_helper_leaves_one_part_to_the_main_parser_and_takes_as_many_as_it_can() {
    let text = "!0 = !{}\n".repeat(7);
    let schedule = Schedule::new(text.as_bytes(), 1);
    let helpers_part = || schedule.part_for_helper(0, 9).map(|(range, _)| range);
    assert_eq!(helpers_part(), Some(18..27));
    assert_eq!(helpers_part(), Some(27..36));
    assert!(matches!(schedule.next_turn(9), Some(Turn::Read { end: 18 })));
    assert_eq!(helpers_part(), Some(45..54));
    schedule.close();
    assert_eq!(helpers_part(), None);
}

#[test]
fn the_fixtures_give_the_same_modules() {
    for (name, text) in fixtures() {
        let whole = dump_alone(&text);
        let mut starts = line_starts(&text);
        starts.retain(|&start| matches!(text.get(start as usize), Some(b'd' | b'!')));
        let readers = [Some(0), None, Some(1), Some(0)].into_iter().cycle();
        let plan: Vec<_> = starts.into_iter().zip(readers).collect();
        assert_same(&whole, &dump_by_plan(&text, &plan).0, &name);
        assert_same(&whole, &dump_on_threads(&text, 3, 100), &name);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 600, ..Default::default() })]

    #[test]
    fn an_edited_text_gives_the_same_module_or_error(
        edits in prop::collection::vec((any::<Index>(), select(INSERTIONS)), 1..4),
        splits in prop::collection::vec((any::<Index>(), prop::option::of(0..HELPERS)), 1..8),
    ) {
        let unindented_lines = |text: &str| -> Vec<u32> {
            let starts = line_starts(text.as_bytes()).into_iter();
            starts.filter(|&start| !text[start as usize..].starts_with([' ', '}'])).collect()
        };
        let mut text = SPLITTABLE.to_owned();
        for (line, insertion) in edits {
            text.insert_str(*line.get(&unindented_lines(&text)) as usize, insertion);
        }
        let lines = unindented_lines(&text);
        let mut plan: Vec<_> = splits.iter().map(|&(line, reader)| (*line.get(&lines), reader)).collect();
        plan.sort_unstable();
        plan.dedup_by_key(|&mut (start, _)| start);
        assert_same(&dump_alone(text.as_bytes()), &dump_by_plan(text.as_bytes(), &plan).0, &text);
    }
}
