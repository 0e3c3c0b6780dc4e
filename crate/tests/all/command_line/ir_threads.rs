//! Bodies that are decoded on several threads give the answers of one thread, byte for byte.

use std::fmt::Write;

use super::process::{command_in, feed};
use crate::judge::Judge;

/// Enough for many batches on each level of the call graph.
const FUNCTIONS: usize = 1200;

/// `main` calls a third of the functions, which call the next third. The bodies bring in types, constants, assembler
/// and metadata of their own, all of which get their ids in the order of decoding.
fn wide_module() -> String {
    let third = FUNCTIONS / 3;
    let mut text = String::from("define i32 @main() {\n");
    for index in 0..third {
        writeln!(text, "  call void @f{index}(ptr null)").unwrap();
    }
    text += "  ret i32 0\n}\n!0 = !{ptr @g0}\n";
    for index in 0..FUNCTIONS {
        let callee = third + (index * 7) % third;
        let shared = index % 50;
        let attachment = if index % 9 == 0 { ", !note !0" } else { "" };
        writeln!(
            text,
            "%T{index} = type {{ ptr, [{index} x i8] }}
             @g{index} = internal global %T{index} zeroinitializer
             define internal void @f{index}(ptr %p) {{
               store %T{index} {{ ptr @g{shared}, [{index} x i8] zeroinitializer }}, ptr %p{attachment}
               store ptr getelementptr (i8, ptr @g{index}, i64 {shared}), ptr %p
               call void asm \"call g{callee}\", \"\"()
               call void @f{callee}(ptr %p)
               ret void
             }}"
        )
        .unwrap();
    }
    text
}

#[test]
fn one_thread_and_eight_give_the_same_answers() {
    let Some(judge) = Judge::all().into_iter().find(|judge| judge.version >= 17) else {
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    judge.assemble(&wide_module(), &folder.path().join("wide.bc"));
    for question in [
        "report --all",
        "report --pass globalopt",
        "top --limit 0",
        "why g7",
        "why %T1100",
        "cuts g4*",
        "reduce f500",
    ] {
        let answer = |threads: &str| {
            let mut command = command_in(folder.path(), &format!("{question} --json wide.bc"));
            let run = feed(command.env("RAYON_NUM_THREADS", threads), "");
            assert_eq!(run.status, 0, "{question}: {}", run.err);
            run.out
        };
        assert!(answer("1") == answer("8"), "{question}");
    }
}
