use whyalive::{GraphQuery, GraphView, RegionQuery};

use super::*;

fn std_function(namespace: &str, index: usize) -> String {
    format!("_ZNSt{}{namespace}4f{index:03}Ev", namespace.len())
}

/// `app::run` calls a chain of 150 functions in `std::regex`, of which the last calls 50 in `std::io`.
/// 50 more in `std::io` are removed.
fn program() -> String {
    let regex = |index| std_function("regex", index);
    let io: Vec<String> = (0..100).map(|index| std_function("io", index)).collect();
    let mut lines = vec![
        "main: _ZN3app3runEv".to_owned(),
        format!("_ZN3app3runEv: {}", regex(0)),
        format!("{}: {}", regex(149), io[..50].join(" ")),
    ];
    lines.extend((0..149).map(|index| format!("{}: {}", regex(index), regex(index + 1))));
    calls(&[lines, io].concat())
}

fn map(workspace: &mut Workspace, query: &str) -> GraphView {
    let mut query: GraphQuery = serde_json::from_str(query).unwrap();
    query.map = true;
    workspace.graph(&query).unwrap()
}

#[test]
fn a_large_program_is_a_map_that_starts_with_the_users_code() {
    let view = map(&mut open(program()), r#"{"measure": "symbols"}"#);
    let regions = view.nodes.iter().map(|node| {
        let region = node.region.as_ref().unwrap();
        (
            node.label.as_str(),
            region.alive.symbols,
            region.removed.symbols,
            region.own,
        )
    });
    assert_eq!(
        Vec::from_iter(regions),
        [
            ("your code", 2, 0, true),
            ("std::regex", 150, 0, false),
            ("std::io", 50, 50, false)
        ]
    );
    let joins = view
        .edges
        .iter()
        .map(|edge| format!("{} → {} ×{}", edge.from, edge.to, edge.count));
    assert_eq!(
        Vec::from_iter(joins),
        [
            "+own → +crate std::regex ×1",
            "+crate std::regex → +crate std::io ×50"
        ]
    );
    let headline = view.map.unwrap().headline;
    assert!(
        headline.contains("only by std::regex::f000, which your app::run keeps"),
        "{headline}"
    );
}

#[test]
fn a_region_lists_all_its_symbols_and_a_join_what_to_cut() {
    let mut workspace = open(program());
    let mut query = RegionQuery::default();
    query.id = "+crate std::regex".to_owned();
    query.from = Some("+own".to_owned());
    query.limit = 3;
    let contents = workspace.region(&query).unwrap();
    assert_eq!(contents.symbols.total, 150);
    assert_eq!(contents.symbols.rows[0].item.label, "std::regex::f149");
    let [entrance] = contents.references.rows.as_slice() else {
        panic!("{:?}", contents.references);
    };
    assert_eq!(
        (entrance.step.from_label.as_str(), entrance.frees.symbols),
        ("app::run", 200)
    );

    query.id = "+crate gone".to_owned();
    assert!(
        workspace
            .region(&query)
            .unwrap_err()
            .message
            .contains("no region")
    );
}

#[test]
fn there_is_no_map_of_little_or_of_one_piece_or_around_a_name() {
    let names: Vec<String> = (0..200).map(|index| format!("api{index}")).collect();
    assert_eq!(map(&mut open(calls(&names)), "{}").map, None);
    assert_eq!(
        map(&mut open(calls(&["main: _ZN1a1fEv", "_ZN1a1fEv"])), "{}").map,
        None
    );
    assert_eq!(map(&mut open(program()), r#"{"around": "main"}"#).map, None);
    assert_eq!(open(program()).graph(&GraphQuery::default()).unwrap().map, None);
}
