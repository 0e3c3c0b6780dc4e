//! The cases from public bug reports, and their near misses.

use whyalive::Status;

use super::*;

const KEEP_MAIN: &str = r#"{"keep": ["main"]}"#;

/// Each finding as `code subject`. All of them must say where they are and what to do.
fn findings(workspace: &Workspace) -> Vec<String> {
    let all = workspace.findings(0, 0).rows;
    assert!(
        all.iter()
            .all(|finding| finding.advice.is_some() && finding.line.is_some()),
        "{all:#?}"
    );
    all.iter()
        .map(|finding| format!("{} {}", finding.code, finding.subject))
        .collect()
}

#[track_caller]
fn check(text: &str, options: &str, expected: &[&str]) -> Workspace {
    let workspace = open_with(text, options);
    assert_eq!(findings(&workspace), expected);
    workspace
}

fn status(workspace: &Workspace, name: &str) -> Status {
    workspace.item(name).unwrap().status
}

#[test]
fn a_name_in_assembler() {
    let text = field_case("named-in-module-asm");
    assert_eq!(
        status(&check(&text, KEEP_MAIN, &["named-in-asm @landing"]), "landing"),
        Status::Removed
    );
    check(&text, "{}", &[]);

    let inline = |linkage| {
        format!(
            "define {linkage} void @main() {{ call void asm \"add $$table, %eax\", \"\"() ret void }}\n\
             @table = internal global i8 0\ndefine internal void @add() {{ ret void }}"
        )
    };
    check(&inline("external"), "{}", &["named-in-asm @table"]);
    check(&inline("internal"), "{}", &[]);
    let darwin =
        "target triple = \"arm64-apple-macosx\"\nmodule asm \"b _f\"\ndefine internal void @f() { ret void }";
    check(darwin, "{}", &["named-in-asm @f"]);
}

#[test]
fn what_the_back_end_needs() {
    let libcall = check(
        &field_case("libcall"),
        KEEP_MAIN,
        &["needed-by-codegen @__udivti3"],
    );
    assert_eq!(status(&libcall, "__udivti3"), Status::Removed);
    let tls = field_case("tls-index");
    assert_eq!(
        status(
            &check(&tls, KEEP_MAIN, &["needed-by-codegen @_tls_index"]),
            "_tls_index"
        ),
        Status::Removed
    );
    check(&tls.replace("thread_local ", ""), KEEP_MAIN, &[]);
    check(&calls(&["main", "memcpy"]), "{}", &[]);
    check("declare ptr @memcpy(ptr, ptr, i64)", "{}", &[]);
}

#[test]
fn a_section_that_the_linker_may_drop() {
    let text = field_case("compiler-used-section");
    let workspace = check(&text, "{}", &["linker-may-drop @soft"]);
    assert_eq!(
        [status(&workspace, "soft"), status(&workspace, "hard")],
        [Status::Alive; 2]
    );
    check(
        &text.replace("section \"plug_a\"", "section \".init_array\""),
        "{}",
        &[],
    );
    check(
        &text.replace("i32, ptr @__start_plug_a", "i32, ptr @soft"),
        "{}",
        &[],
    );
}

#[test]
fn a_plain_load_of_an_emptied_slot() {
    let text = field_case("vtable-plain-load");
    assert_eq!(
        status(&check(&text, "{}", &["emptied-slot-is-loaded @unseen"]), "unseen"),
        Status::Removed
    );
    let address = "getelementptr (i8, ptr @vt, i64 8)";
    let by_index = text.replace(address, "getelementptr ([2 x ptr], ptr @vt, i64 0, i64 1)");
    check(&by_index, "{}", &["emptied-slot-is-loaded @unseen"]);
    check(&text.replace(address, "@vt"), "{}", &[]);
    // Slot 0 is the emptied one here, and the load is of slot 1.
    check(&text.replace("ptr @vt, i32 0,", "ptr @vt, i32 8,"), "{}", &[]);
}

#[test]
fn a_slot_that_nobody_calls() {
    let text = field_case("vtable-slot");
    let why = check(&text, "{}", &[]).why("big_formatter").unwrap();
    assert_eq!(
        spell(&why.paths[0]),
        "@main -load-> @vt -initializer[1]-> @never -call-> @big_formatter"
    );
    assert_eq!(why.paths[0][1].text, "slot 1 of @vt");
    let cut = open_with(&text, r#"{"cuts": [{"from": "vt", "to": "never"}]}"#);
    assert_eq!(
        [status(&cut, "never"), status(&cut, "big_formatter")],
        [Status::Removed; 2]
    );
}

#[test]
fn an_argument_is_not_a_call() {
    let why = check(&field_case("dead-argument"), "{}", &[])
        .why("fmt_number")
        .unwrap();
    let step = &why.paths[0][0];
    assert_eq!(
        (step.kind.as_str(), step.text.as_str()),
        ("argument", "argument 0 of a call in @main")
    );
}

#[test]
fn types_in_attachments() {
    let mut workspace = check(
        &field_case("type-in-attachment"),
        "{}",
        &["lost-type %OnGlobal", "lost-type %OnFunc"],
    );
    assert_eq!(
        ["OnGlobal", "OnFunc", "OnInst"].map(|it| status(&workspace, it)),
        [Status::Lost, Status::Lost, Status::Retained]
    );
    assert_eq!(
        String::from_utf8(workspace.prune().unwrap())
            .unwrap()
            .matches(" = type ")
            .count(),
        3
    );
    let finding = workspace.findings(0, 1).rows.remove(0);
    assert!(
        finding
            .message
            .ends_with("use of undefined type named 'OnGlobal'"),
        "{}",
        finding.message
    );
    assert_eq!(finding.rule.as_deref(), Some("global-attachments"));
}

#[test]
fn a_type_that_clang_forgets_is_reported_once() {
    let workspace = check(
        &field_case("clang-22-undefined-type"),
        "{}",
        &["undefined-type %struct.S"],
    );
    assert!(
        workspace.findings(0, 1).rows[0]
            .message
            .contains("template parameter")
    );
}

fn link(case: &str, json: &str) -> Workspace {
    let inputs = ["a", "b"].map(|half| Input::new(half, field_case(&format!("{case}.{half}"))));
    Workspace::open(inputs.into(), &options(json)).unwrap()
}

#[test]
fn types_of_one_shape_merge_whatever_their_names() {
    let why = link("same-shape", "{}").why("%Seconds").unwrap();
    assert_eq!(
        (why.item.status, why.merged_into.unwrap().name.as_str()),
        (Status::Merged, "%Metres")
    );
    assert!(why.linking.concat().contains("structure"), "{:?}", why.linking);
}

#[test]
fn an_opaque_type_merges_only_in_older_versions() {
    let retained = |json| link("opaque", json).summary().counts.retained;
    assert_eq!([r#"{"llvm": 19}"#, r#"{"llvm": 22}"#].map(retained), [1, 2]);
}

#[test]
fn references_that_dangle() {
    let associated = "@a = global i8 0, !associated !0\n@b = internal global i8 0\n!0 = !{ptr @b}";
    check(associated, "{}", &["dangling-reference @b"]);
    check(&associated.replace("internal ", ""), "{}", &[]);
    check(
        "@a = global ptr @b\n@b = internal global i8 0",
        r#"{"without": ["initializers"]}"#,
        &["dangling-reference @b"],
    );
    check(
        NESTED_VALUES,
        r#"{"without": ["nested-values"]}"#,
        &["dangling-reference inner"],
    );
    check(NESTED_VALUES, "{}", &[]);
}

#[test]
fn a_debug_value_of_a_removed_global() {
    let text = "@g = internal global i8 0\n\
        define void @f() {\n  #dbg_value(ptr @g, !1, !DIExpression(), !1)\n  ret void\n}\n\
        !llvm.module.flags = !{!0}\n!0 = !{i32 2, !\"Debug Info Version\", i32 3}\n!1 = !{}";
    check(text, "{}", &["debug-value-lost @g"]);
    check(&text.replace("define void", "define internal void"), "{}", &[]);

    let globals: String = (0..8)
        .map(|n| format!("@{n} = private constant i8 0\n"))
        .collect();
    let records: String = (0..8)
        .map(|n| format!("#dbg_value(ptr @{n}, !1, !DIExpression(), !1)\n"))
        .collect();
    let notes = open(globals + &text.replacen("#dbg", &(records + "#dbg"), 1))
        .findings(0, 0)
        .rows;
    assert_eq!((notes.len(), notes[4].subject.as_str()), (5, "@g"));
    assert!(notes[4].message.ends_with("The same goes for 4 more symbols"));
}

#[test]
fn check_fails_on_errors_and_on_broken_expectations() {
    let mut workspace = open(calls(&["main: fmt_a", "fmt_a: fmt_b", "fmt_b", "spare"]));
    let globs = |globs: &[&str]| globs.iter().map(|&glob| glob.to_owned()).collect::<Vec<_>>();
    let passed = workspace
        .check(&globs(&["spare", "gone*"]), &globs(&["fmt_*"]))
        .unwrap();
    assert!(passed.passed && passed.notes[0].starts_with("gone* counts as dead"));

    let failed = workspace
        .check(&globs(&["fmt_*"]), &globs(&["spare", "mian"]))
        .unwrap();
    let messages: Vec<_> = failed
        .failures
        .iter()
        .map(|failure| failure.message.as_str())
        .collect();
    assert_eq!(
        messages,
        [
            "fmt_* should be dead, but 2 matching symbols are alive.",
            "spare should be alive, but 1 matching symbol is removed.",
            "mian should be alive, but nothing matches it. Did you mean @main?",
        ]
    );
    assert_eq!(
        spell(&failed.failures[0].offenders[0].paths[0]),
        "@main -call-> @fmt_a"
    );

    let typo = open_with(&calls(&["main"]), r#"{"keep": ["mian"]}"#);
    for mut failing in [
        open(field_case("type-in-attachment")),
        open(calls(&["main: missing"])),
        typo,
    ] {
        assert!(!failing.check(&[], &[]).unwrap().passed);
    }
}
