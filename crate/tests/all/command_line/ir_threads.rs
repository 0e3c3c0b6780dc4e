//! IR that is read on several threads gives the answers of one thread, byte for byte.

use std::fmt::Write;
use std::path::Path;

use super::process::run_on_one_thread_and_eight;
use crate::judge::Judge;

/// Enough for many batches on each level of the call graph.
const FUNCTIONS: usize = 1200;
/// Comments make the text large enough to be worth threads.
const COMMENT_BYTES: usize = 4_500;

const QUESTIONS: [&str; 8] = [
    "report",
    "report --all",
    "report --pass globalopt",
    "top --limit 0",
    "why g7",
    "why %T1100",
    "cuts g4*",
    "reduce f500",
];

/// `main` calls a third of the functions, which call the next third. The bodies bring in types, constants, assembler
/// and metadata of their own, all of which get their ids in the order of decoding.
fn wide_module() -> String {
    let third = FUNCTIONS / 3;
    let mut text = String::new();
    for index in 0..FUNCTIONS {
        writeln!(text, "%T{index} = type {{ ptr, [{index} x i8] }}").unwrap();
        writeln!(text, "@g{index} = internal global %T{index} zeroinitializer").unwrap();
    }
    text += "define i32 @main() {\n";
    for index in 0..third {
        writeln!(text, "  call void @f{index}(ptr null)").unwrap();
    }
    text += "  ret i32 0\n}\n";
    for index in 0..FUNCTIONS {
        let callee = third + (index * 7) % third;
        let shared = index % 50;
        let attachment = if index % 9 == 0 { ", !note !0" } else { "" };
        let assembler = if index % 5 == 0 { "" } else { ";" };
        let comment = "-".repeat(COMMENT_BYTES);
        writeln!(
            text,
            "define internal void @f{index}(ptr %p) {{ ; {comment}
               store %T{index} {{ ptr @g{shared}, [{index} x i8] zeroinitializer }}, ptr %p{attachment}
               store ptr getelementptr (i8, ptr @g{index}, i64 {shared}), ptr %p
               {assembler} call void asm \"call g{}\", \"\"()
               call void @f{callee}(ptr %p)
               ret void
             }}",
            FUNCTIONS - 1 - index
        )
        .unwrap();
    }
    text + "!0 = !{ptr @g0}\n"
}

fn assert_same_answers(folder: &Path, file: &str) {
    for question in QUESTIONS {
        let run = run_on_one_thread_and_eight(folder, &format!("{question} --json {file}"));
        assert_eq!(run.status, 0, "{question}: {}", run.err);
    }
}

#[test]
fn one_thread_and_eight_agree_on_text() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("wide.ll"), wide_module()).unwrap();
    assert_same_answers(folder.path(), "wide.ll");
    assert_eq!(
        run_on_one_thread_and_eight(folder.path(), "prune wide.ll").status,
        0
    );
}

#[test]
fn one_thread_and_eight_agree_on_bitcode_and_its_faults() {
    let Some(judge) = Judge::all().into_iter().find(|judge| judge.version >= 17) else {
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wide.bc");
    judge.assemble(&wide_module(), &path);
    assert_same_answers(folder.path(), "wide.bc");

    let mut damaged = std::fs::read(&path).unwrap();
    let among_the_bodies = damaged.len() - 120_000;
    damaged[among_the_bodies..][..200].fill(0xff);
    std::fs::write(&path, damaged).unwrap();
    assert_eq!(
        run_on_one_thread_and_eight(folder.path(), "report --all wide.bc").status,
        2
    );
}
