//! Nothing is out of reach: folds count all that they hide, lists have further pages, and steps end in the verdict.

use whyalive::{Action, GraphQuery, Input, SortKey, Status, TableQuery, Workspace, unstable};

use super::{calls, open_with, options};
use crate::support::open;

fn chain_of(length: usize) -> Workspace {
    let mut lines = vec!["main: f1".to_owned()];
    lines.extend((1..length).map(|n| format!("f{n}: f{}", n + 1)));
    lines.push(format!("f{length}"));
    open(calls(&lines))
}

#[test]
fn a_fold_counts_all_that_it_hides() {
    let view = chain_of(2000).graph(&GraphQuery::default()).unwrap();
    let folded: Vec<usize> = view.nodes.iter().filter_map(|node| node.folded).collect();
    assert_eq!(folded, [view.hidden]);
    assert!(view.hidden > 1900);
}

#[test]
fn a_graph_that_is_to_be_filled_has_as_many_nodes_as_asked_for() {
    let mut workspace = chain_of(2000);
    let mut query = GraphQuery::default();
    query.nodes = Some(1000);
    query.fill = true;
    for around in [None, Some("f3".to_owned())] {
        query.around = around;
        let view = workspace.graph(&query).unwrap();
        assert_eq!(view.nodes.iter().filter(|node| node.item.is_some()).count(), 1000);
    }
}

#[test]
fn the_referrers_go_on_where_why_stops() {
    let mut lines: Vec<String> = (0..30).map(|n| format!("api{n}: shared shared")).collect();
    lines.push("shared".to_owned());
    let mut workspace = open(calls(&lines));
    let why = workspace.why("shared").unwrap();
    let all = unstable::referrers(&workspace, "shared", 0, 0).unwrap();
    assert_eq!((why.referrer_count, all.total, all.rows.len()), (30, 30, 30));
    assert_eq!(why.referrers, all.rows[..12]);
    assert_eq!(
        unstable::referrers(&workspace, "shared", 12, 5).unwrap().rows,
        all.rows[12..17]
    );
}

#[test]
fn a_table_sorts_by_data_and_finds_a_row() {
    let mut workspace = open(
        "@small = global [2 x i8] zeroinitializer
         @large = internal global [900 x i8] zeroinitializer
         define ptr @code() { ret ptr @large }",
    );
    let mut query = TableQuery::default();
    query.descending = true;
    query.measure = Some(whyalive::Measure::Bytes);
    for (sort, expected) in [
        (SortKey::Size, ["@large", "@small", "@code"]),
        (SortKey::Retained, ["@code", "@large", "@small"]),
    ] {
        query.sort = sort;
        let rows = workspace.symbols(&query).unwrap().rows;
        assert_eq!(Vec::from_iter(rows.iter().map(|row| &row.item.name)), expected);
        for (index, name) in expected.iter().enumerate() {
            assert_eq!(unstable::row_of(&workspace, &query, name), Ok(Some(index)));
        }
    }
    query.search = "small".to_owned();
    assert_eq!(unstable::row_of(&workspace, &query, "code"), Ok(None));
    assert_eq!(unstable::outline_row_of(&workspace, 0, "code"), Ok(Some(2)));
}

#[test]
fn the_steps_decide_every_type() {
    let module = "
        %Inner = type { i8 }
        %Outer = type { %Inner }
        %Missed = type { i16 }
        %Unused = type { i32 }
        @g = global %Outer zeroinitializer
        define void @f(ptr byval(%Missed) %p) { ret void }";
    let mut workspace = open_with(module, r#"{"without": ["opaque-pointer-types"]}"#);
    let steps = workspace.steps(0, 0).rows;
    let of_types = steps.iter().filter(|step| step.item.name.starts_with('%'));
    assert_eq!(
        Vec::from_iter(of_types.map(|step| (step.action, step.item.name.as_str()))),
        [
            (Action::Retain, "%Outer"),
            (Action::Retain, "%Inner"),
            (Action::Lose, "%Missed"),
            (Action::Drop, "%Unused"),
        ]
    );
    for node in workspace.graph(&GraphQuery::default()).unwrap().nodes {
        assert_eq!(Some(&steps[node.decided_at.unwrap()].item), node.item.as_ref());
    }
}

#[test]
fn the_steps_show_what_linking_did_to_types() {
    let first = "%Same = type { i8 }\n%Other = type { i16 }\n@a = global %Same zeroinitializer\n@b = global %Other zeroinitializer";
    let second = first
        .replace("i16", "i64")
        .replace("@a", "@c")
        .replace("@b", "@d");
    let inputs = vec![Input::new("a.ll", first), Input::new("b.ll", second)];
    let steps = Workspace::open(inputs, &options("{}")).unwrap().steps(0, 0).rows;
    let only = |action| {
        let found: Vec<_> = steps.iter().filter(|step| step.action == action).collect();
        assert_eq!(found.len(), 1);
        found[0]
    };
    assert_eq!(only(Action::Merge).item.status, Status::Merged);
    assert!(
        only(Action::KeepApart)
            .text
            .contains("field 0 is i64 here and i16 there")
    );
}

#[test]
fn many_virtual_calls_through_one_slot_are_explained() {
    const CLASSES: usize = 120;
    let mut module = String::new();
    for n in 0..CLASSES {
        module += &format!(
            "@vt{n} = internal constant [1 x ptr] [ptr @method{n}], !type !0, !vcall_visibility !1
             define internal void @method{n}() {{ ret void }}
             define ptr @caller{n}(ptr %p) {{
               %r = call {{ ptr, i1 }} @llvm.type.checked.load(ptr %p, i32 0, metadata !\"Base\")
               ret ptr @vt{n}
             }}\n"
        );
    }
    module += "declare { ptr, i1 } @llvm.type.checked.load(ptr, i32, metadata)
        !llvm.module.flags = !{!2}
        !0 = !{i64 0, !\"Base\"}
        !1 = !{i64 2}
        !2 = !{i32 1, !\"Virtual Function Elim\", i32 1}";
    let mut workspace = open(module.clone());
    let why = workspace.why("method7").unwrap();
    let [step] = &why.paths[0][..] else {
        panic!("{:?}", why.paths[0])
    };
    assert_eq!(step.kind, "virtual-call");
    assert!(step.text.ends_with("through @vt7"), "{}", step.text);
    assert_eq!(why.referrer_count, CLASSES + 1);

    let cut = r#"{"keep": ["caller0"], "cuts": [{"from": "caller0", "to": "method7"}]}"#;
    let mut workspace = open_with(&module, cut);
    assert_eq!(workspace.item("method7").unwrap().status, Status::Removed);
    assert_eq!(
        workspace.top(0).unwrap().symbols[0].retained.functions as usize,
        CLASSES
    );
}
