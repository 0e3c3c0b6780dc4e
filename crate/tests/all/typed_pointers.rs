//! Which version judges a module with typed pointers.

use whyalive::{Input, Options, Status, Workspace};

use crate::support::{fixture, open, report, report_with, status_of};

/// `%Handle` is retained only as a pointee. LLVM 15 drops the empty constructor, which 14 keeps for its priority.
fn module(addition: &str) -> String {
    format!(
        "%Handle = type {{ i32 }}
         @current = global %Handle* null
         @llvm.global_ctors = appending global [1 x {{ i32, void ()*, i8* }}]
             [{{ i32, void ()*, i8* }} {{ i32 200, void ()* @setup, i8* null }}]
         define internal void @setup() {{ ret void }}
         {addition}"
    )
}

fn verdict(addition: &str) -> (u32, Status, Status) {
    let report = report(module(addition));
    (
        report.summary.llvm,
        status_of(&report, "%Handle"),
        status_of(&report, "@setup"),
    )
}

#[test]
fn syntax_that_llvm_14_reads_is_judged_by_it() {
    assert_eq!(
        verdict("declare void @f() uwtable"),
        (14, Status::Retained, Status::Alive)
    );
}

#[test]
fn syntax_from_llvm_15_is_judged_by_it() {
    for addition in [
        "declare void @f() uwtable(sync)",
        "declare void @f() #0\nattributes #0 = { nounwind uwtable(sync) }",
        "declare void @f(i8* allocptr)",
        "@g = global i8 0, no_sanitize_address",
        "define void @f(float* %p) {\n  atomicrmw fmax float* %p, float 1.0 seq_cst\n  ret void\n}",
    ] {
        assert_eq!(
            verdict(addition),
            (15, Status::Retained, Status::Removed),
            "{addition}"
        );
    }
}

#[test]
fn later_syntax_is_judged_with_opaque_pointers() {
    assert_eq!(
        verdict("declare void @f() memory(none)"),
        (22, Status::Dropped, Status::Removed)
    );
}

#[test]
fn prune_reads_the_text_by_the_same_version() {
    let pruned = open(module("declare void @f() memory(none)")).prune().unwrap();
    let names: Vec<String> = report(pruned)
        .symbols
        .into_iter()
        .map(|symbol| symbol.name)
        .collect();
    assert_eq!(names, ["@current", "@llvm.global_ctors"]);
}

#[test]
fn a_chosen_version_wins() {
    let mut options = Options::default();
    options.llvm = Some(14);
    let report = report_with(module("declare void @f() memory(none)"), &options);
    assert_eq!(
        (report.summary.llvm, status_of(&report, "%Handle")),
        (14, Status::Retained)
    );
}

#[test]
fn the_newest_syntax_of_a_program_decides() {
    let inputs = vec![
        Input::new("old.ll", module("")),
        Input::new("new.ll", "declare void @f() uwtable(sync)"),
    ];
    assert_eq!(
        Workspace::open(inputs, &Options::default())
            .unwrap()
            .summary()
            .llvm,
        15
    );
}

#[test]
fn bitcode_shows_its_syntax_in_its_attributes() {
    let report = report(fixture("versions/typed-15.bc"));
    assert_eq!(
        (report.summary.llvm, status_of(&report, "%Handle")),
        (15, Status::Retained)
    );
}
