//! IR as people paste it.

use proptest::prelude::Rng as _;
use proptest::test_runner::{RngAlgorithm, TestRng};
use whyalive::{Options, Report, Status, Workspace};

use crate::support::{fixture, fixture_text, open, refusal, try_open};

const SMALL: &str = include_str!("../fixtures/small.ll");

fn at_stage(stage: u32) -> Options {
    let mut options = Options::default();
    options.stage = Some(stage);
    options
}

fn verdicts(report: &Report) -> Vec<(String, Status)> {
    let symbols = report
        .symbols
        .iter()
        .map(|symbol| (symbol.name.clone(), symbol.status));
    let mut all: Vec<_> = symbols
        .chain(report.types.iter().map(|ty| (ty.name.clone(), ty.status)))
        .collect();
    all.sort();
    all
}

fn edges(workspace: &mut Workspace) -> Vec<(String, String)> {
    let graph = workspace.graph(&Default::default()).unwrap();
    let mut edges: Vec<_> = graph.edges.into_iter().map(|edge| (edge.from, edge.to)).collect();
    edges.retain(|(from, _)| from.starts_with('@'));
    edges.sort();
    edges
}

fn messages(report: &Report, code: &str) -> String {
    let chosen = report.findings.iter().filter(|finding| finding.code == code);
    chosen
        .map(|finding| finding.message.as_str())
        .collect::<Vec<_>>()
        .join("\n")
}

fn each_line(text: &str, change: impl Fn(usize, &str) -> String) -> String {
    text.lines()
        .zip(1..)
        .map(|(line, number)| change(number, line) + "\n")
        .collect()
}

fn new_file(path: &str, text: &str) -> String {
    let added = each_line(text, |_, line| format!("+{line}"));
    let lines = text.lines().count();
    format!(
        "diff --git a/{path} b/{path}\nnew file mode 100644\n--- /dev/null\n+++ b/{path}\n@@ -0,0 +1,{lines} @@\n{added}"
    )
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

/// Each paste gives the clean file's verdicts and a note, and points at the line that the user sees.
#[test]
fn repairs_change_no_verdict() {
    let crlf = SMALL.replace('\n', "\r\n");
    let quoted = each_line(SMALL, |_, line| format!("> {line}").trim_end().to_owned());
    let plus = each_line(SMALL, |_, line| format!("+{line}"));
    let mail = format!(
        "From 1a2b Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Test @table\n\n---\n{}{}-- \n2.47.3\n",
        new_file("README", "A test.\n"),
        new_file("test/small.ll", SMALL),
    );
    let pastes: Vec<(Vec<u8>, u32, &str)> = vec![
        (format!("\u{FEFF}{SMALL}").into(), 0, "byte-order mark"),
        (utf16(&format!("\u{FEFF}{crlf}"), u16::to_le_bytes), 0, "UTF-16"),
        (utf16(&format!("\u{FEFF}{SMALL}"), u16::to_be_bytes), 0, "UTF-16"),
        (SMALL.replace(' ', "\u{A0}").into(), 0, "No-break"),
        (
            SMALL.replace("define", "\x1B[1;32mdefine\x1B[0m").into(),
            0,
            "colour",
        ),
        (
            format!("target triple = “x86_64-unknown-linux-gnu”\n{SMALL}").into(),
            1,
            "Curly",
        ),
        (plus.clone().into(), 0, "`+`"),
        (quoted.clone().into(), 0, "`>`"),
        (
            format!("On Monday you wrote:\n{quoted}\nWhy is @orphan gone?\n").into(),
            1,
            "`>`",
        ),
        (each_line(&plus, |_, line| format!("> > {line}")).into(), 0, "`+`"),
        (
            each_line(SMALL, |number, line| format!("{number:6}\t{line}")).into(),
            0,
            "line number",
        ),
        (
            each_line(SMALL, |_, line| format!("2025-01-31T12:00:00.1234567Z {line}")).into(),
            0,
            "time stamp",
        ),
        (
            format!("Repro:\n```llvm\n{SMALL}```\nThanks!").into(),
            2,
            "code block 1",
        ),
        (
            format!("```c\nint main() {{}}\n```\n~~~~\n{crlf}~~~~\n").into(),
            4,
            "code block 2",
        ),
        (format!("```\n{}```", SMALL.trim_end()).into(), 1, "code block 1"),
        (format!("```llvm\n{SMALL}").into(), 1, "code block 1"),
        (
            format!("{{code:llvm}}\n{SMALL}{{code}}\n").into(),
            1,
            "code block 1",
        ),
        (format!("> ```\n{quoted}> ```\n").into(), 1, "code block 1"),
        (format!("```diff\n{plus}```\n").into(), 1, "`+`"),
        (
            format!("Hello, @table looks wrong here:\n\n{SMALL}\nAny idea (see @main)?\n").into(),
            2,
            "Hello",
        ),
        (
            format!("me@box:~/src$ opt -S small.bc\n{SMALL}me@box:~/src$ \n").into(),
            1,
            "opt -S small.bc",
        ),
        (
            format!("$ cat small.ll\n{SMALL}$ llvm-as small.ll\nerror: oops\n").into(),
            1,
            "cat small.ll",
        ),
        (mail.into(), 15, "patch"),
        (
            each_line(SMALL, |number, line| {
                format!(
                    "{}{line}",
                    if number == 4 {
                        "-@old = global i8 0\n+"
                    } else {
                        " "
                    }
                )
            })
            .into(),
            1,
            "patch",
        ),
    ];
    let clean = open(SMALL).report();
    assert_eq!(clean.findings, []);
    for (paste, lines_before, note) in pastes {
        let text = String::from_utf8_lossy(&paste).into_owned();
        let mut workspace = open(&paste);
        let report = workspace.report();
        assert_eq!(verdicts(&report), verdicts(&clean), "{text}");
        assert!(report.summary.complete, "{text}");
        assert!(
            messages(&report, "repaired-input").contains(note),
            "{:?}\n{text}",
            report.findings
        );
        let path = &workspace.why("helper").unwrap().paths[0];
        assert_eq!(path.last().unwrap().line, Some(13 + lines_before), "{text}");
    }
}

#[test]
fn what_llvm_accepts_needs_no_repair() {
    let clean = verdicts(&open(SMALL).report());
    let latin1 = [b"; caf\xE9\nsource_filename = \"caf\xE9.c\"\n", SMALL.as_bytes()].concat();
    let look_alikes = format!(";--- helpers ---\n; ```\n; $ opt -S\n{SMALL};--- more.ll\n");
    for paste in [
        SMALL.replace('\n', "\r\n").into_bytes(),
        latin1,
        look_alikes.into_bytes(),
    ] {
        let report = open(paste).report();
        assert_eq!((verdicts(&report), report.findings), (clean.clone(), Vec::new()));
    }
}

#[test]
fn an_error_is_placed_in_the_text_as_given() {
    let broken = each_line(&SMALL.replace("ret i32 2", "ret i32 ]"), |_, line| {
        format!("> {line}")
    });
    let place = refusal(format!("Look:\n{broken}")).place.unwrap().text.unwrap();
    assert_eq!(
        (place.line, place.column, place.excerpt.as_str()),
        (19, 13, ">   ret i32 ]")
    );
}

#[test]
fn a_last_definition_of_several_lines_is_not_cut_short() {
    for last in [
        "@last = global\n  [1 x ptr]\n[ptr @orphan]\n",
        "@last = global[1 x ptr] [\nptr @orphan]\n",
        "define { i8 } @last()\n{\n\tcall void @orphan()\t\t; }\n\nunreachable\n} ; done\n",
    ] {
        let workspace = open(format!("{SMALL}{last}Thanks.\n"));
        assert_eq!(workspace.item("orphan").unwrap().status, Status::Alive, "{last}");
        assert!(workspace.summary().complete, "{last}");
    }
}

#[test]
fn a_mistyped_definition_is_not_taken_for_prose() {
    for mistake in [
        "declar void @f()",
        "defin void @f() {\n  ret void\n}",
        "@g = i32 0",
        "g = global i32 0",
        "@g global i32 0",
        "declarevoid @f()",
        "declare void f()",
        "0 = !{}",
    ] {
        refusal(format!("{mistake}\n{SMALL}"));
        refusal(format!("{SMALL}{mistake}\n"));
    }
    refusal(SMALL.replacen("}\n\ndefine", "\ndefine", 1));
}

#[test]
fn filtered_output_keeps_symbols_edges_and_statuses() {
    let mut original = open(fixture("pastes/original.ll"));
    assert_eq!(original.report().symbols.len(), 19);
    for name in [
        "no-metadata-definitions.txt",
        "explorer-mangled.txt",
        "explorer-no-declarations.txt",
    ] {
        let mut workspace = open(fixture(&format!("pastes/{name}")));
        let report = workspace.report();
        assert_eq!(verdicts(&report), verdicts(&original.report()), "{name}");
        assert_eq!(edges(&mut workspace), edges(&mut original), "{name}");
        assert!(
            messages(&report, "incomplete-module").contains("never defined"),
            "{name}"
        );
    }
}

#[test]
fn demangled_names_are_read_and_clashes_become_one_symbol() {
    let mut workspace = open(fixture("pastes/explorer-demangled.txt"));
    let report = workspace.report();
    assert_eq!(
        (report.summary.counts.alive, report.summary.counts.removed),
        (17, 0)
    );
    assert!(messages(&report, "ambiguous-name").starts_with("3 definitions are called @\"D::~D()\""));
    assert!(!report.summary.complete);
    let step = workspace.why("int twice<int>(int)").unwrap().paths[0][0].clone();
    assert_eq!((step.from.as_str(), step.line), ("@\"go(int)\"", Some(57)));
}

#[test]
fn one_function_has_declarations_and_opaque_types_around_it() {
    let workspace = open(fixture("pastes/one-function.txt"));
    assert!(!workspace.item("_Z2goi").unwrap().declaration);
    assert!(workspace.item("_ZN1DC2Ev").unwrap().declaration);
    assert!(workspace.item("%struct.D").unwrap().declaration);
    assert!(messages(&workspace.report(), "incomplete-module").contains("%struct.D"));
    assert_eq!(workspace.summary().counts.errors, 0);
}

#[test]
fn markdown_and_lit_tests_are_read() {
    let markdown = open(fixture("pastes/markdown.txt")).report();
    let lit = open(fixture("pastes/lit-test.txt")).report();
    assert_eq!(markdown.summary.counts.alive, 5);
    assert_eq!(verdicts(&markdown), verdicts(&lit));
    assert!(messages(&lit, "repaired-input").contains("internalizes all but `main`"));
    assert_eq!(lit.summary.suggestions[0].flags, "--keep main");
    assert_eq!(lit.summary.suggestions[0].options.keep, ["main"]);
}

#[test]
fn a_split_file_test_is_several_modules() {
    let summary = open(fixture("pastes/lit-split-file.txt")).summary();
    assert_eq!(
        summary
            .modules
            .iter()
            .map(|module| module.name.as_str())
            .collect::<Vec<_>>(),
        ["a.ll", "b.ll"]
    );
}

#[test]
fn a_pass_log_has_stages() {
    let log = fixture("pastes/print-after-all.txt");
    let mut last = open(&log);
    let summary = last.summary();
    let passes: Vec<_> = summary.stages.iter().map(|stage| stage.pass.as_str()).collect();
    assert_eq!(
        (passes, summary.stage),
        (vec!["GlobalOptPass", "GlobalDCEPass"], Some(2))
    );
    assert_eq!(summary.counts.alive, 2);

    let why = last.why("@never").unwrap();
    assert!(why.reason.contains("vanished in GlobalDCEPass"), "{}", why.reason);
    assert_eq!(
        (why.item.status, why.vanished_in.unwrap().number),
        (Status::Removed, 2)
    );
    assert!(last.why("@nowhere").is_err());

    assert_eq!(
        try_open(&log, &at_stage(1))
            .unwrap()
            .item("never")
            .unwrap()
            .status,
        Status::Alive
    );
    assert_eq!(
        try_open(&log, &at_stage(3)).err().unwrap().message,
        "there is no stage 3"
    );
}

#[test]
fn a_search_finds_what_has_vanished_and_a_stage_has_its_line() {
    let dump = |pass: &str, rest: &str| {
        format!(
            "; *** IR Dump After {pass} on [module] ***\n; ModuleID = 'a'\n@gone_not = global i8 0\n{rest}"
        )
    };
    let earlier = "@gone_alias = internal alias i8, ptr @gone_not\ndeclare void @_ZN4gone3runEv()\n";
    let mut workspace = open(dump("A", earlier) + &dump("B", ""));
    let lines: Vec<u32> = workspace
        .summary()
        .stages
        .iter()
        .map(|stage| stage.line)
        .collect();
    assert_eq!(lines, [2, 7]);

    let found = workspace.search("gone", 10);
    let names: Vec<&str> = found.iter().map(|item| item.name.as_str()).collect();
    assert_eq!(names, ["@gone_not", "@gone_alias", "@_ZN4gone3runEv"]);
    for item in &found {
        assert_eq!(&workspace.item(&item.id).unwrap(), item);
        assert_eq!(&workspace.why(&item.id).unwrap().item, item);
    }
    assert_eq!(workspace.search("gone", 2).len(), 2);
    assert_eq!(workspace.search("GONE::run", 10)[0].status, Status::Removed);
}

#[test]
fn dumps_before_passes_blame_the_pass_that_ran_between_them() {
    let log = fixture_text("pastes/print-after-all.txt").replace("Dump After", "Dump Before");
    assert!(
        open(log)
            .why("never")
            .unwrap()
            .reason
            .contains("vanished in GlobalOptPass")
    );
}

#[test]
fn a_pass_is_not_blamed_for_what_the_inliner_deleted() {
    let whole = |header: &str, rest: &str| {
        format!("; *** IR Dump After {header} ***\n; ModuleID = 'a'\n@g = global i8 0\n{rest}")
    };
    let helper = "define internal void @helper() {\n  ret void\n}\n";
    let unseen = format!("; *** IR Dump After InlinerPass on (helper) ***\n{helper}");
    for (log, reason) in [
        (
            whole("A on [module]", helper) + &unseen + &whole("B on [module]", ""),
            "such as the inliner, which dumped no whole module, or in B.",
        ),
        (
            whole("A on (main)", helper) + &whole("B on main", ""),
            "when the call-graph passes ended",
        ),
        (
            whole("A on (main)", helper) + &whole("B on (main)", ""),
            "in B. It was already dead in the dump before: nothing",
        ),
    ] {
        let why = open(log).why("helper").unwrap();
        assert!(why.reason.contains(reason), "{}", why.reason);
    }
}

#[test]
fn a_log_of_changes_gives_its_first_dump() {
    let report = open(fixture("pastes/print-changed-diff.txt")).report();
    assert_eq!(report.summary.counts.alive, 5);
    assert!(messages(&report, "repaired-input").contains("-print-after-all -print-module-scope"));
}

#[test]
fn a_log_of_functions_gives_the_last_dump_of_each() {
    let dump = |name: &str, body: &str| {
        format!("; *** IR Dump After A on {name} ***\ndefine void @{name}() {{\n{body}  ret void\n}}\n")
    };
    let workspace =
        open(dump("f", "  call void @old()\n") + &dump("g", "") + &dump("f", "  call void @new()\n"));
    let names: Vec<_> = verdicts(&workspace.report())
        .into_iter()
        .map(|(name, _)| name)
        .collect();
    assert_eq!(names, ["@f", "@g", "@new"]);
    assert!(!workspace.summary().complete);
}

#[test]
fn several_code_blocks_are_stages() {
    let report = format!("Before:\n```\n{SMALL}```\nAfter:\n```\n@only = global i8 0\n```\n");
    assert_eq!(verdicts(&open(&report).report()), verdicts(&open(SMALL).report()));
    assert_eq!(
        try_open(&report, &at_stage(2)).unwrap().report().symbols[0].name,
        "@only"
    );
}

#[test]
fn modules_in_a_row_are_a_program_or_versions_of_one() {
    let module = |name: &str, definition: &str| format!("; ModuleID = '{name}'\n@g = {definition}\n");
    let (declares, defines) = (module("a.c", "external global i8"), module("b.c", "global i8 0"));
    let program = open(format!("{declares}{defines}")).summary();
    assert_eq!(
        (program.modules.len(), program.stages.len(), program.counts.alive),
        (2, 0, 1)
    );
    for versions in [
        format!("{defines}{defines}"),
        format!("; *** IR Dump After A on [module] ***\n{defines}{defines}"),
    ] {
        let summary = open(versions).summary();
        assert_eq!(
            (summary.modules.len(), summary.stages.len(), summary.stage),
            (1, 2, Some(1))
        );
    }
}

#[test]
fn an_incomplete_module_never_passes_for_a_whole_one() {
    let up_to = |end: &str| &SMALL[..SMALL.find(end).unwrap()];
    let from = |start: &str| &SMALL[SMALL.find(start).unwrap()..];
    let hunk = "--- a/a.ll\n+++ b/a.ll\n@@ -9,3 +9,6 @@ define\n   ret i32 1\n }\n+define void @exported() {\n+  ret void\n+}\n define void @next() {\n";
    for (paste, note, line) in [
        (
            up_to("ptr @table\n").to_owned(),
            "stops in the middle of `define i32 @main() {`",
            25,
        ),
        (
            format!(
                "{}[truncated; too many lines]\n",
                up_to("  ret i32 %r\n}\n\ndefine internal i32 @helper")
            ),
            "stops",
            12,
        ),
        (
            format!("{}[truncated; too many lines]", up_to("define i32 @main")),
            "truncated",
            25,
        ),
        (
            format!(
                "{}...\n{}",
                up_to("define void @exported"),
                from("define i32 @main")
            ),
            "left out",
            21,
        ),
        (format!("{SMALL}defi"), "middle of a word", 30),
        (format!("{SMALL}$comd"), "stops in the middle", 30),
        (from("  ret i32 2").to_owned(), "starts in the middle", 1),
        (hunk.to_owned(), "only parts", 3),
    ] {
        let mut workspace = open(&paste);
        let findings = workspace.report().findings;
        let finding = findings.iter().find(|finding| finding.message.contains(note));
        let finding = finding.unwrap_or_else(|| panic!("{findings:?}\n{paste}"));
        assert_eq!(finding.code, "incomplete-module");
        assert!(
            finding.line == Some(line) || finding.message.starts_with(&format!("Line {line}:")),
            "{finding:?}"
        );
        assert!(!workspace.check(&[], &[]).unwrap().passed, "{paste}");
        assert!(workspace.prune().is_err(), "{paste}");
    }
}

/// Seeded: the paste fixtures with marks of every kind put in, and parts cut out.
#[test]
fn no_mixture_of_marks_makes_a_panic() {
    #[rustfmt::skip]
    const MARKS: &[&str] = &[
        "\n", "\r", "```\n", "\n{code}\n", "> ", "+", "\n@@ -1,2 +1,9 @@\n", "\n+++ b/x\n@@ -0,0 +1,5 @@\n", "*** IR ",
        "\n; *** IR Dump After X ***\n", "\n;--- c.ll\n", "\n; ModuleID = x\n", "\n$ x\n", "\n...\n", "\u{A0}", "\x1B[",
        "\"", "(", "{", "}", "@", "operator", "\"decls\"",
    ];
    let names = [
        "explorer-demangled",
        "lit-split-file",
        "markdown",
        "print-after-all",
        "print-changed-diff",
    ];
    let pastes = names.map(|name| fixture(&format!("pastes/{name}.txt")));
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    for round in 0..1_000 {
        let mut paste = pastes[round % pastes.len()].clone();
        for _ in 0..=below(4) {
            let at = below(paste.len() + 1);
            let end = paste.len().min(at + below(4).saturating_sub(2) * below(300));
            paste.splice(at..end, MARKS[below(MARKS.len())].bytes());
        }
        let lines = paste.split(|&byte| byte == b'\n').count() as u32;
        let reported: Vec<u32> = match try_open(&paste, &Options::default()) {
            Ok(workspace) => workspace
                .report()
                .findings
                .iter()
                .filter_map(|finding| finding.line)
                .collect(),
            Err(error) => error
                .place
                .and_then(|place| place.text)
                .iter()
                .map(|text| text.line)
                .collect(),
        };
        assert!(
            reported.iter().all(|line| (1..=lines).contains(line)),
            "{}",
            String::from_utf8_lossy(&paste)
        );
    }
}

#[test]
fn other_files_are_named_with_the_way_to_ir() {
    for (content, what, command) in [
        (
            &b"#include <stdio.h>\nint main(void) {\n  return 0;\n}\n"[..],
            "C source",
            "clang -S -emit-llvm",
        ),
        (
            b"#include <vector>\nint main() { std::vector<int> v; }\n",
            "C++ source",
            "clang++ -S -emit-llvm",
        ),
        (
            b"fn main() {\n    println!(\"hi\");\n}\n",
            "Rust source",
            "rustc --emit=llvm-ir",
        ),
        (
            b"const std = @import(\"std\");\npub fn main() void {}\n",
            "Zig source",
            "-femit-llvm-ir",
        ),
        (
            b"square(int):\n  mov eax, edi\n  imul eax, edi\n  ret\n",
            "assembly",
            "-emit-llvm",
        ),
        (
            b"module {\n  func.func @f(%arg0: i32) {\n    return\n  }\n}\n",
            "MLIR",
            "mlir-translate",
        ),
        (b"\x1F\x8B\x08\0", "gzip", "unpack"),
        (b"\x89PNG\r\n\x1A\n\0\0", "binary file", "-emit-llvm"),
        (b"Dear all, see attached.", "neither", "-emit-llvm"),
        (b" \n", "empty", "-emit-llvm"),
        (b"", "empty", "-emit-llvm"),
    ] {
        let error = refusal(content);
        assert!(error.message.contains(what), "{what}: {error}");
        assert!(error.help.unwrap().contains(command), "{what}");
    }
}
