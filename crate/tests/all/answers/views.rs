use std::collections::HashSet;

use whyalive::{Action, EdgeState, GraphView, LookAhead, TableQuery};

use super::*;

/// Asks for a graph, and checks that it can be drawn.
fn graph(workspace: &mut Workspace, query: &str) -> GraphView {
    let view = workspace.graph(&serde_json::from_str(query).unwrap()).unwrap();
    let ids: HashSet<_> = view.nodes.iter().map(|node| &node.id).collect();
    assert_eq!(ids.len(), view.nodes.len());
    assert!(
        view.edges
            .iter()
            .all(|edge| ids.contains(&edge.from) && ids.contains(&edge.to))
    );
    assert!(
        view.nodes
            .iter()
            .flat_map(|node| &node.group)
            .all(|id| view.groups.iter().any(|group| group.id == *id))
    );
    view
}

fn edges(view: &GraphView) -> Vec<String> {
    view.edges
        .iter()
        .map(|edge| format!("{} {} {}", edge.from, edge.to, edge.state))
        .collect()
}

fn folded(view: &GraphView, id: &str) -> Option<usize> {
    view.nodes.iter().find(|node| node.id == id)?.folded
}

#[test]
fn a_small_module_is_shown_whole() {
    let text = calls(&["main: a.c cut", "a.c", "b.c", "cut: a.c"]) + "!list = !{!0}\n!0 = !{ptr @cut}";
    let view = graph(
        &mut open_with(&text, r#"{"cuts": [{"from": "main", "to": "cut"}]}"#),
        r#"{"around": "b.c"}"#,
    );
    assert_eq!(
        edges(&view),
        [
            "@main @a.c followed",
            "@main @cut cut",
            "@a.c @b.c followed",
            "@cut @a.c dead",
            "!list 0 @cut unfollowed"
        ]
    );
    assert_eq!(
        (
            view.hidden,
            view.groups.len(),
            view.nodes.iter().filter(|node| node.on_chain).count()
        ),
        (0, 1, 3)
    );
}

#[test]
fn what_is_lost_or_freed_dangles() {
    let freed = graph(&mut open_with(NESTED_VALUES, r#"{"without": ["array"]}"#), "{}");
    assert!(edges(&freed).contains(&"outer inner dangling".to_owned()));
    let lost = graph(&mut open(field_case("type-in-attachment")), "{}");
    let dangling = lost
        .edges
        .iter()
        .filter(|edge| edge.state == EdgeState::Dangling)
        .map(|edge| edge.to.as_str());
    assert_eq!(dangling.collect::<Vec<_>>(), ["%OnGlobal", "%OnFunc"]);
}

#[test]
fn a_large_module_is_folded_and_folds_open() {
    let leaves: Vec<_> = (0..300).map(|n| format!("leaf{n}")).collect();
    let chain = (0..200).map(|n| format!("link{n}: link{}", n + 1));
    let tops = [
        "main: hub link0".to_owned(),
        format!("hub: {}", leaves.join(" ")),
        "link200".to_owned(),
        "dead".to_owned(),
    ];
    let mut workspace = open(calls(
        &tops.into_iter().chain(leaves).chain(chain).collect::<Vec<_>>(),
    ));

    let overview = graph(&mut workspace, "{}");
    assert!(overview.nodes.len() <= 150 && overview.nodes.iter().any(|node| node.id == "@hub"));
    assert_eq!(folded(&overview, "+removed"), Some(1));
    let opened = graph(
        &mut workspace,
        r#"{"open": ["+targets @hub", "+targets @gone", "+removed"]}"#,
    );
    assert_eq!(
        folded(&opened, "+targets @hub"),
        folded(&overview, "+targets @hub").map(|count| count - 20)
    );
    assert_eq!(opened.hidden, overview.hidden - 21);

    let around = graph(&mut workspace, r#"{"around": "link200"}"#);
    let drawn = around
        .nodes
        .iter()
        .filter(|node| node.on_chain && node.item.is_some())
        .count();
    assert_eq!(drawn + folded(&around, "+chain 0").unwrap(), 202);
}

#[test]
fn a_large_picture_keeps_one_arrow_into_what_everything_uses() {
    let users: Vec<_> = (0..200)
        .map(|n| format!("api{n}: shared"))
        .chain(["shared".to_owned()])
        .collect();
    let mut workspace = open(calls(&users));
    let into_shared = |view: &GraphView| view.edges.iter().filter(|edge| edge.to == "@shared").count();
    let overview = graph(&mut workspace, "{}");
    assert_eq!((into_shared(&overview), overview.hidden_edges), (1, 5));
    let around = graph(&mut workspace, r#"{"around": "shared"}"#);
    assert!(into_shared(&around) > 6 && around.hidden_edges == 0);
}

#[test]
fn one_watches_inner_being_freed_before_outer_is_lowered() {
    let steps = open_with(NESTED_VALUES, r#"{"without": ["nested-values"]}"#)
        .steps(0, 0)
        .rows;
    let events: Vec<_> = steps
        .iter()
        .map(|step| (step.action, step.item.name.as_str()))
        .collect();
    assert_eq!(
        events,
        [
            (Action::Root, "main"),
            (Action::Lower, "main"),
            (Action::Mark, "outer"),
            (Action::Sweep, "inner"),
            (Action::Lower, "outer"),
            (Action::Dangle, "inner"),
            (Action::Sweep, "Row"),
            (Action::Retain, "Row"),
        ]
    );
}

#[test]
fn a_value_shows_where_the_look_ahead_stopped() {
    let nodes = open_with(NESTED_VALUES, r#"{"without": ["slice"]}"#)
        .value("outer", 0, 3)
        .unwrap();
    let rows: Vec<_> = nodes
        .rows
        .iter()
        .map(|node| (node.depth, node.tag.as_str(), node.look_ahead.unwrap()))
        .collect();
    assert_eq!(
        rows,
        [
            (0, "array", LookAhead::Seen),
            (1, "slice", LookAhead::Stopped),
            (2, "decl_ref", LookAhead::Unseen)
        ]
    );
    assert_eq!(
        (nodes.total, nodes.rows[2].target.as_ref().unwrap().name.as_str()),
        (4, "inner")
    );
}

#[test]
fn tables_search_filter_sort_and_page() {
    let mut workspace = open(calls(&[
        "main: _ZN2ns4ZetaEv",
        "_ZN2ns4ZetaEv: _ZN2ns5alphaEv",
        "_ZN2ns5alphaEv",
        "spare",
    ]));
    let mut labels = |query: &str| {
        let page = workspace
            .symbols(&serde_json::from_str::<TableQuery>(query).unwrap())
            .unwrap();
        (
            page.total,
            page.rows
                .into_iter()
                .map(|row| row.item.label)
                .collect::<Vec<_>>()
                .join(" "),
        )
    };
    assert_eq!(
        labels(r#"{"search": "NS::", "sort": "name"}"#),
        (2, "ns::alpha ns::Zeta".into())
    );
    assert_eq!(labels(r#"{"search": "4zeta ()"}"#), (1, "ns::Zeta".into()));
    assert_eq!(labels(r#"{"statuses": ["removed"]}"#), (1, "spare".into()));
    assert_eq!(
        labels(r#"{"sort": "retained", "descending": true, "offset": 1, "limit": 2}"#),
        (4, "ns::Zeta ns::alpha".into())
    );
    assert_eq!(labels(r#"{"offset": 9}"#), (4, String::new()));
    assert_eq!(workspace.search("a", 1)[0].name, "@main");
}
