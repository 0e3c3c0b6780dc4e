use whyalive::{GroupBy, Measure, Size, SizeGroup, Top, TopQuery};

use super::*;

fn top(text: &str, query: &str) -> Top {
    let query: TopQuery = serde_json::from_str(query).unwrap();
    open(text).top_with(&query).unwrap()
}

/// Each row with its indent and the symbols that it retains.
fn tree(top: &Top) -> Vec<String> {
    let rows = top.tree.iter();
    rows.map(|row| format!("{}{} {}", "  ".repeat(row.depth), row.label, row.retained.symbols))
        .collect()
}

/// Each group by its path, with its own symbols.
fn paths(groups: &[SizeGroup]) -> Vec<String> {
    let mut all = Vec::new();
    for group in groups {
        all.push(format!("{} {}", group.name, group.own.symbols));
        all.extend(
            paths(&group.groups)
                .iter()
                .map(|inner| format!("{}/{inner}", group.name)),
        );
    }
    all
}

fn forks() -> String {
    calls(&[
        "main: start",
        "start: run",
        "run: a b c",
        "a: a1 a2",
        "b: b1",
        "c",
        "a1",
        "a2",
        "b1",
    ])
}

#[test]
fn a_run_of_single_children_is_one_row() {
    let top = top(&forks(), r#"{"tree": true}"#);
    assert_eq!(
        tree(&top),
        [
            "main → start → run 9",
            "  a 3",
            "    a1 1",
            "    a2 1",
            "  b → b1 2",
            "  c 1"
        ]
    );
    let own: u64 = top.tree.iter().map(|row| row.own.instructions).sum();
    assert_eq!(own, top.total.instructions);
    assert_eq!(top.symbols.len(), 9);
}

#[test]
fn a_limit_keeps_the_largest_rows_and_sums_up_the_others() {
    let limited = top(&forks(), r#"{"tree": true, "limit": 2}"#);
    assert_eq!(tree(&limited), ["main → start → run 9", "  a 3", "  2 more 3"]);
    assert_eq!(
        tree(&top(&forks(), r#"{"under": "a"}"#)),
        ["a 3", "  a1 1", "  a2 1"]
    );
}

#[test]
fn a_wrapper_with_a_small_other_child_does_not_repeat_a_row() {
    let leaves: Vec<_> = (0..40).map(|n| format!("f{n}")).collect();
    let top_lines = [
        "main: log work".to_owned(),
        "log".to_owned(),
        format!("work: {}", leaves.join(" ")),
    ];
    let top = top(
        &calls(&[&top_lines[..], &leaves].concat()),
        r#"{"tree": true, "limit": 1}"#,
    );
    assert_eq!(tree(&top), ["main → work 43"]);
}

#[test]
fn a_very_long_run_is_told_by_its_ends() {
    let mut lines = vec!["main: f0".to_owned(), "f20000".to_owned()];
    lines.extend((0..20_000).map(|n| format!("f{n}: f{}", n + 1)));
    let top = top(&calls(&lines), r#"{"tree": true, "limit": 5}"#);
    assert_eq!(tree(&top), ["main → … → f19999 → f20000 20002"]);
    assert_eq!((top.tree[0].count, top.tree[0].run.len()), (20_002, 20));
}

#[test]
fn a_measure_ranks_and_one_that_the_input_lacks_is_refused() {
    let text = forks() + "@table = global [10000 x i8] zeroinitializer";
    assert_eq!(top(&text, "{}").measure, Measure::Instructions);
    let by_data = top(&text, r#"{"measure": "bytes", "tree": true, "limit": 5}"#);
    assert_eq!(by_data.symbols[0].item.name, "@table");
    assert_eq!(tree(&by_data), ["table 1", "1 more 9"]);

    let mut query = TopQuery::default();
    query.measure = Some(Measure::Ram);
    let error = open(&text).top_with(&query).unwrap_err();
    assert_eq!(error.message, "the inputs have no measure `ram`");
}

const WITH_CONSTANTS: &str = r#"
@.str = private constant [2 x i8] c"x\00"
@.str.1 = private constant [2 x i8] c"y\00"
@.str.2 = private constant [2 x i8] c"z\00"
@anon.1 = private constant ptr @.str
@counter = global i32 0
@vectors = global i32 1, section ".vectors"
define ptr @_ZN1a1x1fEv() { ret ptr @anon.1 }
define [2 x ptr] @_ZN1a1x1gEv() { ret [2 x ptr] [ptr @.str.1, ptr @.str.2] }
define ptr @_ZN1a1y1fEv() { ret ptr @.str.1 }
define ptr @_ZN1b1fIiEEvv() { ret ptr @.str.2 }
define void @_ZN1b1fIcEEvv() { ret void }
"#;

#[test]
fn a_constant_goes_to_the_innermost_group_that_alone_keeps_it() {
    let top = top(WITH_CONSTANTS, r#"{"by": "crate", "measure": "symbols"}"#);
    assert_eq!(
        paths(&top.groups),
        [
            "a 6",
            "a/x 4",
            "a/y 1",
            "b 2",
            "(global) 2",
            "(shared constants) 1"
        ]
    );
}

#[test]
fn a_template_counts_its_copies_and_ir_has_sections() {
    let generics = top(WITH_CONSTANTS, r#"{"by": "generic"}"#).groups;
    assert_eq!((generics[0].name.as_str(), generics[0].copies), ("b::f", Some(2)));
    assert_eq!(generics.last().unwrap().name, "(not generic)");
    let sections = top(WITH_CONSTANTS, r#"{"by": "section"}"#).groups;
    assert_eq!(paths(&sections), [".text 5", ".rodata 4", ".bss 1", ".vectors 1"]);
}

#[test]
fn c_goes_by_its_files_and_two_of_one_name_stay_apart() {
    let inputs = [
        ("x/util.ll", "api1"),
        ("y/util.ll", "api2"),
        ("src/app.ll", "main"),
    ];
    let inputs = inputs.map(|(name, function)| Input::new(name, calls(&[function])));
    let mut workspace = Workspace::open(inputs.to_vec(), &Options::default()).unwrap();
    for by in [GroupBy::Crate, GroupBy::File, GroupBy::Object] {
        let mut query = TopQuery::default();
        query.by = Some(by);
        let groups = workspace.top_with(&query).unwrap().groups;
        assert_eq!(paths(&groups), ["app.ll 1", "x/util.ll 1", "y/util.ll 1"]);
    }
}

#[test]
fn dots_make_a_namespace_only_where_most_functions_have_them() {
    let groups = |lines: &[&str]| paths(&top(&calls(lines), r#"{"by": "crate"}"#).groups);
    assert_eq!(groups(&["main: f f.cold", "f", "f.cold"]), ["(global) 3"]);
    assert_eq!(
        groups(&["main: fmt.a fmt.b", "fmt.a", "fmt.b"]),
        ["(global) 1", "fmt 2"]
    );
}

#[test]
fn groups_add_up_whatever_the_limit() {
    let files = support::files_ending_in(&support::fixture_path("field"), ".ll");
    let cases = files
        .into_iter()
        .map(|path| std::fs::read_to_string(path).unwrap());
    for text in cases.chain([WITH_CONSTANTS.to_owned()]) {
        let mut workspace = open(text);
        for by in ["crate", "file", "object", "section", "generic", "symbol"] {
            for limit in [0, 1, 3] {
                let query = format!(r#"{{"by": "{by}", "limit": {limit}}}"#);
                let top = workspace
                    .top_with(&serde_json::from_str(&query).unwrap())
                    .unwrap();
                let parts = |size: Size| [size.symbols, size.instructions, size.bytes];
                let sum = |part: usize| top.groups.iter().map(|group| parts(group.own)[part]).sum::<u64>();
                assert_eq!([0, 1, 2].map(sum), parts(top.total), "{by} {limit}");
            }
        }
    }
}
