//! Whole programs in IR, where lld decides otherwise than `llvm-link`.

use whyalive::{Cut, Input, LinkState, Linker, Options, Status, Workspace};

use super::{alive, codes, function, ir, link, options};
use crate::support::status_of;

fn main_calling(callee: &str) -> Input {
    ir(
        "main.ll",
        &format!("declare void @{callee}()\n{}", function("main", &[callee])),
    )
}

#[test]
fn several_modules_with_a_root_are_linked_by_lld_unless_the_user_says_otherwise() {
    // llvm-link leaves out a `linkonce` definition that only a later module uses.
    let inputs = vec![
        ir("inline.ll", &function("linkonce_odr f", &[])),
        main_calling("f"),
    ];
    let mut options = Options::default();
    let mut workspace = Workspace::open(inputs, &options).unwrap();
    let mut check = |options: &Options, linker, definitions| {
        workspace.set_options(options).unwrap();
        let summary = workspace.summary();
        assert_eq!(
            (summary.linker, summary.counts.functions_alive),
            (linker, definitions)
        );
        assert_eq!(
            summary.notes.concat().contains("may remove more"),
            linker == Linker::Lld
        );
    };
    check(&options, Linker::LlvmLink, 1);
    options.keep.push("main".to_owned());
    check(&options, Linker::Lld, 2);
    options.linker = Some(Linker::LlvmLink);
    check(&options, Linker::LlvmLink, 1);
}

#[test]
fn a_permalink_keeps_the_default_linker() {
    let mut state = LinkState::default();
    state.inputs = vec![main_calling("f"), ir("f.ll", &function("f", &[]))];
    state.options.keep.push("main".to_owned());
    let opened = LinkState::from_link(&state.to_link("http://localhost/").unwrap()).unwrap();
    assert_eq!(opened.options.linker, None);
}

#[test]
fn the_first_of_two_weak_definitions_wins_whatever_their_linkage() {
    let second = function("weak f", &["g"]) + &function("g", &[]);
    let first = ir("first.ll", &function("linkonce f", &[]));
    let mut workspace = link(vec![main_calling("f"), first, ir("second.ll", &second)], &[]);
    assert_eq!(alive(&workspace), ["f", "main"]);
    let reason = workspace.why("g").unwrap().reason;
    assert!(
        reason.contains("only the losing definition of @f in second.ll"),
        "{reason}"
    );
}

#[test]
fn the_larger_common_wins_and_two_strong_definitions_are_one_finding() {
    let variable = |name, definition| {
        ir(
            name,
            &format!("@v = {definition} zeroinitializer\n{}", function("f", &[])),
        )
    };
    let small = variable("small.ll", "common global i8");
    let large = variable("large.ll", "common global i64");
    let workspace = link(vec![main_calling("f"), small, large], &[]);
    let report = workspace.report();
    let winner = report.symbols.iter().find(|symbol| symbol.name == "@v").unwrap();
    assert_eq!(winner.module, 2);
    assert_eq!(codes(&workspace), ["duplicate-symbol"]);
}

#[test]
fn a_member_is_extracted_for_a_definition_that_loses() {
    let weak = format!("declare void @trace()\n{}", function("weak f", &["trace"]));
    let constructors = "@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] \
        [{ i32, ptr, ptr } { i32 65535, ptr @init, ptr null }]\n";
    let member = [
        constructors,
        &function("trace", &[]),
        &function("internal init", &["main"]),
        "declare void @main()",
    ]
    .concat();
    let inputs = |weak: &str| {
        let strong = ir("strong.ll", &function("f", &[]));
        vec![
            main_calling("f"),
            strong,
            ir("weak.ll", weak),
            ir("member.ll", &member),
        ]
    };
    let lazy = ["--start-lib", "member.ll", "--end-lib"];
    assert_eq!(
        alive(&link(inputs(&weak), &lazy)),
        ["f", "init", "llvm.global_ctors", "main"]
    );

    let unasked = link(inputs(""), &lazy);
    assert_eq!(alive(&unasked), ["f", "main"]);
    assert_eq!(codes(&unasked), ["stranded-in-archive"]);
}

#[test]
fn a_raw_name_is_the_plain_one() {
    let workspace = link(
        vec![main_calling("\"\\01f\""), ir("f.ll", &function("f", &[]))],
        &[],
    );
    assert_eq!(alive(&workspace), ["f", "main"]);
    assert_eq!(workspace.summary().counts.functions_alive, 2);
}

#[test]
fn module_assembler_defines_and_keeps() {
    let assembler = "module asm \".globl entry\"\nmodule asm \"entry: jmp dispatch\"\n";
    let member = [assembler, &function("dispatch", &[]), &function("unused", &[])].concat();
    let inputs = vec![main_calling("entry"), ir("member.ll", &member)];
    let workspace = link(inputs, &["--start-lib", "member.ll", "--end-lib"]);
    assert_eq!(alive(&workspace), ["dispatch", "entry", "main"]);
}

#[test]
fn a_runtime_call_is_extracted_and_kept_under_its_rule() {
    let inputs = vec![
        ir("main.ll", &function("main", &[])),
        ir("copy.ll", &function("memcpy", &[])),
        ir("length.ll", &function("strlen", &[])),
    ];
    let mut options = options(&["--start-lib", "copy.ll", "length.ll", "--end-lib"]);
    let mut workspace = Workspace::open(inputs, &options).unwrap();
    assert_eq!(alive(&workspace), ["main", "memcpy"]);
    assert!(
        workspace
            .reduce("memcpy")
            .unwrap()
            .text
            .contains("public-api-list=memcpy")
    );
    options.without.push("runtime-calls".to_owned());
    workspace.set_options(&options).unwrap();
    assert_eq!(alive(&workspace), ["main"]);
}

#[test]
fn an_ifunc_is_internalized() {
    let text = [
        "@pick = ifunc void (), ptr @resolve\n",
        &function("resolve", &[]),
        &function("main", &[]),
    ]
    .concat();
    assert_eq!(alive(&link(vec![ir("main.ll", &text)], &[])), ["main"]);
}

#[test]
fn wrapping_sends_calls_elsewhere_and_those_can_be_cut() {
    let wrapper = format!(
        "declare void @__real_f()\n{}",
        function("__wrap_f", &["__real_f"])
    );
    let inputs = vec![
        main_calling("f"),
        ir("f.ll", &function("f", &[])),
        ir("mock.ll", &wrapper),
    ];
    let mut options = options(&["--wrap=f"]);
    let mut workspace = Workspace::open(inputs, &options).unwrap();
    assert_eq!(alive(&workspace), ["__wrap_f", "f", "main"]);
    assert!(workspace.why("f").unwrap().reason.contains("a call in @__wrap_f"));
    options.cuts.push(Cut::new("@__wrap_f", "@f"));
    workspace.set_options(&options).unwrap();
    assert_eq!(alive(&workspace), ["__wrap_f", "main"]);
}

#[test]
fn the_bounds_of_a_section_keep_it_or_give_a_warning() {
    let table =
        "@entry = constant ptr @command, section \"commands\"\n@__start_commands = external constant ptr\n";
    let main = "define ptr @main() {\n  ret ptr @__start_commands\n}\n";
    let inputs = vec![ir("main.ll", &[table, main, &function("command", &[])].concat())];
    let kept = link(inputs.clone(), &["-z", "nostart-stop-gc"]);
    assert_eq!(alive(&kept), ["__start_commands", "command", "entry", "main"]);
    assert_eq!(codes(&kept), [""; 0]);

    for linker in [Linker::Lld, Linker::LlvmLink] {
        let mut options = options(&[]);
        options.linker = Some(linker);
        let mut removed = Workspace::open(inputs.clone(), &options).unwrap();
        assert_eq!(alive(&removed), ["__start_commands", "main"]);
        assert_eq!(
            removed.why("command").unwrap().caveats[0].code,
            "needed-by-linker"
        );
    }
}

#[test]
fn keep_in_a_script_does_not_reach_what_the_pass_removes() {
    let table = format!(
        "@vectors = constant ptr @handler, section \".vectors\"\n{}",
        function("handler", &[])
    );
    let inputs = vec![
        ir("main.ll", &(table + &function("main", &[]))),
        Input::new("board.ld", "SECTIONS { .vectors : { KEEP(*(.vectors)) } }"),
    ];
    assert_eq!(alive(&link(inputs.clone(), &[])), ["main"]);
    assert_eq!(
        alive(&link(inputs.clone(), &["-u", "vectors"])),
        ["handler", "main", "vectors"]
    );

    let mut options = options(&[]);
    options.linker = Some(Linker::LlvmLink);
    let error = Workspace::open(inputs, &options).err().unwrap();
    assert_eq!(error.message, "llvm-link has no use for board.ld");
}

#[test]
fn a_shared_library_does_not_export_what_every_user_has_a_copy_of() {
    let inline = "define linkonce_odr void @inline() unnamed_addr {\n  ret void\n}\n";
    let text = [
        inline,
        &function("linkonce_odr addressed", &[]),
        &function("hidden private_to_it", &[]),
        &function("main", &[]),
    ];
    assert_eq!(
        alive(&link(vec![ir("main.ll", &text.concat())], &["-shared"])),
        ["addressed", "main"]
    );
}

#[test]
fn vtables_of_the_linkage_unit_are_emptied() {
    let text = r#"
@vtable = constant [1 x ptr] [ptr @method], !type !0, !vcall_visibility !1
define void @method() {
  ret void
}
define ptr @main() {
  ret ptr @vtable
}
!0 = !{i64 0, !"Base"}
!1 = !{i64 1}
!2 = !{i32 1, !"Virtual Function Elim", i32 1}
!llvm.module.flags = !{!2}"#;
    let mut workspace = link(vec![ir("main.ll", text)], &[]);
    assert_eq!(alive(&workspace), ["main", "vtable"]);
    assert_eq!(
        workspace.reduce("method").unwrap().options.with,
        ["vfe-linkage-unit"]
    );
    let mut options = options(&[]);
    options.without.push("vfe-linkage-unit".to_owned());
    workspace.set_options(&options).unwrap();
    assert_eq!(status_of(&workspace.report(), "@method"), Status::Alive);
}

#[test]
fn one_text_can_be_pruned() {
    let text = function("main", &[]) + &function("unused", &[]);
    let pruned = link(vec![ir("main.ll", &text)], &[]).prune().unwrap();
    let pruned = String::from_utf8(pruned).unwrap();
    assert!(
        pruned.contains("@main") && !pruned.contains("@unused"),
        "{pruned}"
    );
}

#[test]
fn main_is_also_what_webassembly_calls_it() {
    let text = |body: String| format!("target triple = \"wasm32-unknown-wasi\"\n{body}");
    let main = text(format!(
        "declare void @f()\n{}",
        function("hidden __main_argc_argv", &["f"])
    ));
    let library = text(function("hidden f", &[]) + &function("hidden g", &[]));
    let workspace = link(
        vec![Input::new("main.ll", main), Input::new("f.ll", library)],
        &[],
    );
    assert_eq!(alive(&workspace), ["__main_argc_argv", "f"]);
}

#[test]
fn rusts_allocator_is_kept_for_the_shim_that_is_missing() {
    let library = function("__rdl_alloc", &[]) + &function("__rdl_realloc", &[]);
    let workspace = link(vec![main_calling("__rust_alloc"), ir("std.ll", &library)], &[]);
    assert_eq!(alive(&workspace), ["__rdl_alloc", "__rust_alloc", "main"]);
}
