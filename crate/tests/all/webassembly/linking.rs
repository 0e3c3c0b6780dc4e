//! Each of wasm-ld's rules, on a link that it decides. Where wasm-ld is installed, it must agree.

use whyalive::{Input, Options, Report, Status, Workspace};

use super::objects::object;
use super::{Case, Outcome, wasm_ld};
use crate::support::status_of;

fn report_of(objects: &[&str], arguments: &str) -> Report {
    judged(&Case::new(objects, arguments))
}

fn judged(case: &Case) -> Report {
    if let Some(linker) = wasm_ld() {
        assert_eq!(case.compare(linker), Outcome::Agrees, "{}", case.sources);
    }
    case.open().report()
}

/// The definitions that are alive, in order.
fn alive(report: &Report) -> String {
    let kept = report
        .symbols
        .iter()
        .filter(|symbol| symbol.status == Status::Alive && symbol.size.is_some());
    let mut names: Vec<&str> = kept.map(|symbol| &symbol.name[1..]).collect();
    names.sort_unstable();
    names.join(" ")
}

fn findings(report: &Report) -> Vec<(&str, &str)> {
    let findings = report.findings.iter();
    findings
        .map(|finding| (finding.code.as_str(), finding.subject.as_str()))
        .collect()
}

#[test]
fn switching_a_rule_removes_what_it_keeps() {
    let cases: [(&str, &[&str], &str); 13] = [
        ("named-roots", &["fn it hidden"], "--entry=it"),
        (
            "named-roots",
            &["fn _start \n fn __wasm_call_dtors: it() \n fn it"],
            "",
        ),
        ("exported-roots", &["fn _start \n fn it hidden"], "--export=it"),
        (
            "exported-roots",
            &["fn _start", "lazy data it"],
            "--export-if-defined=it",
        ),
        ("exported-roots", &["fn _start \n fn it hidden exported"], ""),
        ("exported-roots", &["fn _start \n fn it hidden"], "--export-all"),
        ("exported-roots", &["fn _start \n fn it"], "--export-dynamic"),
        ("retained-sections", &["fn _start \n fn it no-strip"], ""),
        ("retained-sections", &["fn _start \n data it local retain"], ""),
        ("init-functions", &["fn _start \n fn it local init"], ""),
        (
            "init-functions",
            &["fn _start: f()", "lazy fn f \n fn it local init"],
            "",
        ),
        ("relocations", &["fn _start: &it \n fn it"], ""),
        (
            "relocations",
            &["fn _start: *table \n data table: &it \n fn it"],
            "",
        ),
    ];
    for (rule, objects, arguments) in cases {
        let case = Case::new(objects, arguments);
        assert_eq!(status_of(&judged(&case), "@it"), Status::Alive, "{objects:?}");
        let mut options = Options::default();
        options.without.push(rule.to_owned());
        let without = case.open_with(options).report();
        assert_eq!(
            status_of(&without, "@it"),
            Status::Removed,
            "{rule} in {objects:?}"
        );
    }
}

#[test]
fn flags_keep_no_local_symbol_and_dynamic_exports_no_hidden_one() {
    let text = "fn _start \n fn a local exported \n fn b local no-strip \n fn c hidden \n fn d";
    assert_eq!(alive(&report_of(&[text], "--export-dynamic")), "_start d");
    let why = Case::new(&[text], "").open().why("b").unwrap();
    assert!(why.reason.contains("local"), "{}", why.reason);
}

#[test]
fn a_member_that_only_dead_code_loads_keeps_no_constructor() {
    let member = "lazy fn f \n fn setup local init \n data entry local retain";
    let report = report_of(&["fn _start \n fn dead: f()", member], "");
    assert!(report.summary.modules[1].linked);
    assert_eq!(alive(&report), "_start");
    assert_eq!(
        alive(&report_of(&["fn _start: f()", member], "")),
        "_start entry f setup"
    );
}

#[test]
fn a_constructor_in_a_member_that_is_never_loaded_is_a_finding() {
    let report = report_of(&["fn _start", "lazy fn f \n fn setup local init"], "");
    assert_eq!(findings(&report), [("stranded-in-archive", "@setup")]);
}

#[test]
fn an_undefined_option_loads_a_member_but_keeps_nothing() {
    let report = report_of(&["fn _start", "lazy fn f"], "--undefined=f");
    assert!(report.summary.modules[1].linked);
    assert_eq!(alive(&report), "_start");
}

#[test]
fn a_weak_reference_loads_nothing_and_a_strong_definition_beats_a_weak_one() {
    let report = report_of(&["fn _start: f() \n extern f weak", "lazy fn f"], "");
    assert!(!report.summary.modules[1].linked);
    assert_eq!(findings(&report), []);
    let report = report_of(
        &["fn _start: f() \n fn f weak: a() \n fn a", "fn f: b() \n fn b"],
        "",
    );
    assert_eq!(alive(&report), "_start b f");
}

#[test]
fn the_first_comdat_wins_and_keeps_no_member() {
    let first = "fn _start: f() \n fn f weak comdat=c: a() \n fn g weak comdat=c \n fn a";
    let report = report_of(&[first, "fn f weak comdat=c: b() \n fn b"], "");
    assert_eq!(alive(&report), "_start a f");
}

#[test]
fn a_retained_segment_keeps_its_targets_even_if_its_comdat_lost() {
    let objects = [
        "fn _start \n data d weak comdat=c",
        "data d weak comdat=c retain: &f \n fn f",
    ];
    assert_eq!(alive(&report_of(&objects, "")), "_start f");
}

#[test]
fn wrapping_sends_calls_to_the_wrapper_and_loads_it() {
    let report = report_of(&["fn _start: f()", "lazy fn f", "lazy fn __wrap_f"], "--wrap=f");
    assert_eq!(alive(&report), "__wrap_f _start");
    let report = report_of(
        &["fn _start: f()", "lazy fn f", "fn __wrap_f: __real_f()"],
        "--wrap=f",
    );
    assert_eq!(alive(&report), "__wrap_f _start f");
}

#[test]
fn destructors_are_no_root_if_the_program_calls_the_constructors_itself() {
    let report = report_of(&["fn _start: __wasm_call_ctors() \n fn __wasm_call_dtors"], "");
    assert_eq!(alive(&report), "_start");
    assert_eq!(findings(&report), []);
}

#[test]
fn a_call_with_another_signature_keeps_nothing() {
    let report = report_of(&["fn _start: f()", "fn f param"], "");
    assert_eq!(alive(&report), "_start");
    assert_eq!(findings(&report), [("signature-mismatch", "@f")]);
    assert_eq!(
        alive(&report_of(&["fn _start: &f", "fn f param"], "")),
        "_start f"
    );
}

#[test]
fn of_two_definitions_with_different_signatures_the_first_wins_even_if_it_is_weak() {
    let objects = [
        "fn _start: f() \n fn f weak: a() \n fn a",
        "fn f param: b() \n fn b",
    ];
    let report = report_of(&objects, "");
    assert_eq!(alive(&report), "_start a f");
    assert_eq!(findings(&report), [("signature-mismatch", "@f")]);
}

#[test]
fn a_stub_library_exports_what_its_imports_need() {
    let mut case = Case::new(&["fn _start: open() \n fn free", "lazy fn malloc"], "");
    case.add_file(
        "host.so",
        "#STUB\r\n# The host.\r\nopen: malloc\r\n\r\nclose: free\r\n",
    );
    let report = judged(&case);
    assert_eq!(alive(&report), "_start malloc");
    assert_eq!(findings(&report), []);
}

#[test]
fn only_a_live_use_of_what_is_neither_defined_nor_imported_is_a_finding() {
    let text = "fn _start: missing() log() *__heap_base \n fn dead: other() \n extern log imported";
    let report = Case::new(&[text], "").open().report();
    assert_eq!(findings(&report), [("undefined-symbol", "@missing")]);
    assert_eq!(findings(&report_of(&[text], "--import-undefined")), []);
    let report = Case::new(&["fn f"], "--entry=start --export=g").open().report();
    assert_eq!(findings(&report).len(), 2, "{:?}", findings(&report));
}

#[test]
fn without_collection_all_that_is_loaded_stays() {
    let report = report_of(&["fn _start \n fn dead", "lazy fn f"], "--no-gc-sections");
    assert_eq!(alive(&report), "_start dead");
}

fn loose(text: &str, keep: &[&str]) -> String {
    let mut options = Options::default();
    options.keep = keep.iter().map(|&name| name.to_owned()).collect();
    let report = Workspace::open(vec![Input::new("app.o", object(text))], &options)
        .unwrap()
        .report();
    assert_eq!(findings(&report), []);
    alive(&report)
}

#[test]
fn loose_objects_keep_what_is_named_or_else_what_could_be_exported() {
    assert_eq!(loose("fn a \n fn b hidden \n fn c local", &[]), "a");
    assert_eq!(loose("fn a \n fn b hidden \n fn c local", &["b"]), "b");
    assert_eq!(loose("fn a hidden exported \n fn b hidden", &[]), "a");
    // clang hides every definition unless it is told otherwise.
    assert_eq!(loose("fn a hidden \n fn b hidden \n fn c local", &[]), "a b");
    let program = "fn __main_argc_argv hidden: a() \n fn a hidden \n fn b hidden";
    assert_eq!(loose(program, &["main"]), "__main_argc_argv a");
}

#[test]
fn damage_is_an_error_at_its_offset() {
    let whole = object("fn _start: f() *d \n fn f weak comdat=c \n data d: &f \n fn setup init");
    let open = |bytes: Vec<u8>| Workspace::open(vec![Input::new("app.o", bytes)], &Options::default());
    let error = open(whole[..whole.len() - 1].to_vec()).err().unwrap();
    assert!(error.message.contains("past the end"), "{error}");
    assert!(error.to_string().contains("app.o"), "{error}");

    let mut refused = 0;
    for at in 8..whole.len() {
        for byte in [0, 1, 9, 0x7f, 0xff] {
            let mut bytes = whole.clone();
            bytes[at] = byte;
            match open(bytes) {
                Ok(workspace) => drop(workspace.report()),
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > whole.len(), "only {refused} were refused");
}
