//! Wherever a text is split, it gives the same module or the same error.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{LEAST_PART_BYTES, guess_starts, read, read_with_helpers};
use crate::llvm::text::parse;
use crate::llvm::text::test_support::{assert_same, dump, fixtures};

/// Each function and node after the first has something for `absorb` or `Translation` to get wrong.
const SPLITTABLE: &str = r#"%pair = type { i32, ptr }
$shared = comdat any
module asm "call last"
@table = global ptr @last, !note !3
declare void @early(%pair) #0
define void @first(i64 %a) #1 !kind !2 {
  call void @last(), !dbg !1
  store [2 x i8] c"hi", ptr @table
  ret void
}
define void @second(target("tex", i16, 2) %t) section "own" comdat($shared) {
  store [3 x i8] c"bye", ptr getelementptr ({ i8, i8 }, ptr @table, i32 1), !other !{ptr @first, !"text"}
  call void asm "call first", ""() #2
  %v = load i32, ptr @table
  ret void
}
define void @last() #1 {
  call { ptr, i1 } @llvm.type.checked.load(ptr %nowhere, i32 8, metadata !"id")
  call void @never(ptr captures(none) null)
  ret void
}
declare { ptr, i1 } @llvm.type.checked.load(ptr, i32, metadata)
attributes #0 = { nounwind }
attributes #1 = { naked }
!list = !{!3, !1}
!1 = !DILocation(line: 1, scope: !2)
!2 = distinct !DISubprogram(name: "first", unit: !900000)
!3 = !{%pair { i32 1, ptr @second }, !2}
"#;

/// Each is a reason for a part not to count, or a trap for a guess.
const INSERTIONS: &[&str] = &[
    "%late = type i32\n",
    "%pair2 = type { i8 }\n",
    "@weak = extern_weak global i8\n",
    "$late = comdat any\n",
    "declare void @first()\n",
    "declare extern_weak void @never()\n",
    "declare void @\"\"()\n",
    "declare void @novel() novel\n",
    "declare void @typed(i8*)\n",
    "declare void @uses(%late, %pair2) comdat($late)\n",
    "attributes #2 = { byval(%pair) }\n",
    "!1 = !{}\n",
    "!7 = !{i1 icmp eq (ptr @never, ptr null), i1 icmp eq (ptr @weak, ptr null)}\n",
    "!8 = !{!\"\ndefine void @quoted() {\n  ret void\n}\n!9 = !{}\n\"}\n",
    "!10 = !{\n!1\n}\n",
    "define\n",
];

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
