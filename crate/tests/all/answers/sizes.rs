use whyalive::{Cuts, Grouping, TreemapQuery};

use super::*;

fn pairs(cuts: &Cuts) -> Vec<String> {
    cuts.cuts
        .iter()
        .map(|cut| format!("{} {}", cut.step.from, cut.step.to))
        .collect()
}

#[test]
fn a_symbol_retains_what_only_it_keeps() {
    let text = calls(&[
        "main: a b",
        "a: own shared",
        "b: shared",
        "own",
        "shared",
        "dead: own",
    ]);
    let top = open(text + "@data = global [3 x i32] zeroinitializer")
        .top(0)
        .unwrap();
    let rows = top.symbols.iter().map(|row| {
        (
            row.item.name.as_str(),
            row.retained.symbols,
            row.retained.instructions,
        )
    });
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [
            ("@main", 5, 10),
            ("@a", 2, 4),
            ("@b", 1, 2),
            ("@own", 1, 1),
            ("@shared", 1, 1),
            ("@data", 1, 0)
        ]
    );
    assert_eq!((top.total.bytes, top.total.functions), (12, 5));
}

#[test]
fn a_namespace_counts_nothing_twice() {
    let top = open(calls(&[
        "main: _ZN1a1fEv",
        "_ZN1a1fEv: _ZN1b1gEv",
        "_ZN1b1gEv: _ZN1a1hEv",
        "_ZN1a1hEv",
    ]))
    .top(0)
    .unwrap();
    let rows: Vec<_> = top
        .namespaces
        .iter()
        .map(|row| (row.name.as_str(), row.own.symbols, row.retained.symbols))
        .collect();
    assert_eq!(rows, [("(global)", 1, 4), ("a", 2, 3), ("b", 1, 2)]);
}

#[test]
fn each_single_cut_frees_what_it_promises() {
    let text = calls(&[
        "main: a b x.c x.c",
        "a: shared a",
        "b: shared",
        "shared: leaf",
        "leaf",
        "x.c",
        "y.c: z",
        "z: x.c",
    ]);
    let mut workspace = open(&text);
    let (best, alive) = (
        workspace.best_cuts(0).unwrap(),
        workspace.summary().counts.alive as u64,
    );
    assert_eq!(
        pairs(&best),
        ["@main @x.c", "@main @a", "@main @b", "@y.c @z", "@shared @leaf"]
    );
    assert_eq!(best.cuts[0].references, 2);
    for cut in best.cuts {
        let options = format!(
            r#"{{"cuts": [{{"from": "{}", "to": "{}"}}]}}"#,
            cut.step.from, cut.step.to
        );
        assert_eq!(
            open_with(&text, &options).summary().counts.alive as u64,
            alive - cut.frees.symbols
        );
    }
}

#[test]
fn a_group_is_freed_by_the_fewest_cuts_nearest_to_it() {
    let mut workspace = open(calls(&[
        "main: way other",
        "way: gate",
        "gate: fmt_a fmt_b",
        "other: fmt_c",
        "fmt_a",
        "fmt_b",
        "fmt_c",
    ]));
    let cuts = workspace.cuts("fmt_*").unwrap();
    assert_eq!(pairs(&cuts), ["@way @gate", "@other @fmt_c"]);
    assert_eq!((cuts.matched, cuts.frees.unwrap().symbols), (3, 4));
    assert_eq!(
        workspace.cuts("fmt_x*").unwrap_err().message,
        "no symbol matches `fmt_x*`"
    );
}

#[test]
fn a_comdat_is_never_cut() {
    assert_eq!(
        pairs(&open(calls(&["main: a.c", "a.c", "b.c"])).cuts("b.c").unwrap()),
        ["@main @a.c"]
    );
    for (glob, root) in [("b.c", "@api.c"), ("m*", "@main")] {
        let cuts = open(calls(&["main", "api.c", "b.c"])).cuts(glob).unwrap();
        assert!(
            cuts.cuts.is_empty() && cuts.message.contains(root),
            "{}",
            cuts.message
        );
        assert_eq!(cuts.blocked_by[0].name, root);
    }
}

#[test]
fn a_treemap_sums_up_its_smallest_cells_and_zooms() {
    let leaves: Vec<_> = (0..100).map(|n| format!("f{n}")).collect();
    let lines = [
        vec!["main: hub".to_owned(), format!("hub: {}", leaves.join(" "))],
        leaves,
    ]
    .concat();
    let (mut workspace, mut query) = (open(calls(&lines)), TreemapQuery::default());
    query.parent = workspace.treemap(&query).unwrap().parent.children[0].children[0]
        .id
        .clone();
    let zoomed = workspace.treemap(&query).unwrap();
    assert_eq!(
        zoomed
            .trail
            .iter()
            .map(|cell| cell.label.as_str())
            .collect::<Vec<_>>(),
        ["Everything alive", "main"]
    );
    assert_eq!(
        zoomed
            .parent
            .children
            .iter()
            .map(|cell| cell.size.symbols)
            .sum::<u64>(),
        100
    );
    assert_eq!(zoomed.parent.children.last().unwrap().label, "60 more");
}

/// The labels of the symbols that clicks can reach from a cell, and the most clicks that one of them takes.
fn reachable(workspace: &mut Workspace, query: &TreemapQuery) -> (Vec<String>, usize) {
    let mut labels = Vec::new();
    let mut most_clicks = 0;
    for cell in workspace.treemap(query).unwrap().parent.children {
        if cell.item.is_some() {
            labels.push(cell.label);
        }
        if cell.id.is_some() {
            let mut deeper = query.clone();
            deeper.parent = cell.id;
            let (inner, clicks) = reachable(workspace, &deeper);
            labels.extend(inner);
            most_clicks = most_clicks.max(clicks + 1);
        }
    }
    (labels, most_clicks)
}

#[test]
fn clicks_reach_every_symbol_of_a_treemap_once() {
    let leaves: Vec<_> = (0..600).map(|n| format!("std.part{}.f{n}", n % 2)).collect();
    let lines = [vec![format!("main: {}", leaves.join(" "))], leaves].concat();
    let mut workspace = open(calls(&lines));
    for query in [
        "{}",
        r#"{"grouping": "namespaces"}"#,
        r#"{"by": "crate"}"#,
        r#"{"by": "section"}"#,
        r#"{"by": "symbol"}"#,
    ] {
        let query = serde_json::from_str(query).unwrap();
        let (mut labels, clicks) = reachable(&mut workspace, &query);
        labels.sort();
        let listed = labels.len();
        labels.dedup();
        assert_eq!((listed, labels.len()), (601, 601));
        assert!(clicks <= 5, "{clicks}");
    }

    let mut query = TreemapQuery::default();
    query.grouping = Grouping::Namespaces;
    query.parent = Some("std::part1".to_owned());
    let map = workspace.treemap(&query).unwrap();
    assert_eq!(
        Vec::from_iter(map.trail.iter().map(|cell| &cell.label)),
        ["Everything alive", "std"]
    );
    assert_eq!(map.parent.size.symbols, 300);
}
