//! What the answers of a `Workspace` do not show. `tests/all/value_trees.rs` has the format and the collector.

use std::sync::Arc;

use super::*;
use crate::base::{Format, Source};
use crate::diagnostic::{Error, Problem, ValueTreeProblem};
use crate::liveness::{Collection, Edge, ItemId, Obstacle, Place, Program, Sight, Status};
use crate::rules::{NEWEST, Rule, RuleSet};

const MAIN: ItemId = ItemId(0);
const TEXT: ItemId = ItemId(1);
const TABLE: ItemId = ItemId(2);
const SPARE: ItemId = ItemId(3);
const ENTRY: ItemId = ItemId(4);
const KEY: ItemId = ItemId(5);

const TREE: &str = r#"{"types": [{"name": "Entry", "fields": ["*Key"]}, {"name": "Key"}, {"name": "Idle"}],
"decls": [
{"name": "main", "root": true, "body": [1, {"tag": "decl_ref", "decl": "table"}]},
{"name": "text", "anonymous": true, "val": "abc"},
{"name": "table", "anonymous": true, "ty": "[]Entry", "val": [{"tag": "decl_ref", "decl": "text"}]},
{"name": "spare", "anonymous": true}]}"#;

fn parse(text: impl AsRef<[u8]>) -> Result<Tree, Error> {
    read(Source::new(
        "tree.json",
        Format::ValueTree,
        text.as_ref().to_vec(),
    ))
}

fn outcome_without(text: &str, rule: Option<Rule>) -> Outcome {
    let mut rules = RuleSet::of_version(NEWEST);
    if let Some(rule) = rule {
        rules = rules.with(rule, false);
    }
    collect(
        Arc::new(parse(text).unwrap()),
        Settings {
            rules,
            keep: None,
            cuts: &[],
        },
    )
}

fn first_edges(outcome: &Outcome, item: ItemId) -> Vec<Edge> {
    let backwards = std::iter::successors(outcome.first_edge(item), |edge| outcome.first_edge(edge.from));
    let mut edges: Vec<Edge> = backwards.collect();
    edges.reverse();
    edges
}

#[test]
fn decls_come_before_types() {
    use Status::*;
    let outcome = outcome_without(TREE, None);
    let items = outcome.tree().counts().reported();
    let statuses: Vec<_> = items.map(|item| outcome.status(item)).collect();
    assert_eq!(
        statuses,
        [Alive, Alive, Alive, Removed, Retained, Retained, Dropped]
    );

    let chain = first_edges(&outcome, KEY);
    let holders: Vec<_> = chain.iter().map(|edge| edge.from).collect();
    assert_eq!(holders, [MAIN, TABLE, ENTRY]);
    assert!(matches!(outcome.place(chain[0]), Place::Value { path, .. } if path == "body[1]"));
}

#[test]
fn the_audit_blames_the_rule_that_hid_a_reference() {
    let outcome = outcome_without(TREE, Some(Rule::Array));
    let [finding] = &audit(&outcome)[..] else {
        panic!("one Decl is freed too early")
    };
    let edge = finding.edge().unwrap();
    assert_eq!((edge.from, edge.to), (TABLE, TEXT));
    assert_eq!(edge.obstacle, Some(Obstacle::FreedTooEarly(Rule::Array)));
    assert!(prune(&outcome).is_err());

    let values = (0..outcome.value_count(TABLE).unwrap()).filter_map(|index| outcome.value(TABLE, index));
    let sights: Vec<_> = values.filter_map(|value| value.sight).collect();
    assert_eq!(sights, [Sight::Stopped(Rule::Array), Sight::Unseen(Rule::Array)]);
    assert!(outcome.value_count(ENTRY).is_none());
}

#[test]
fn an_emptied_list_keeps_no_comma() {
    let tree = r#"{"types": [{"name": "A"} /* unused */ ,], "decls": [{"name": "main", "root": true},]}"#;
    let pruned = prune(&outcome_without(tree, None)).unwrap();
    assert_eq!(
        pruned.text,
        br#"{"types": [], "decls": [{"name": "main", "root": true},]}"#
    );
}

#[test]
fn a_reproducer_has_the_chain_and_a_root() {
    let outcome = outcome_without(TREE, None);
    let decls_for = |subject| {
        let reproducer = reduce(&outcome, subject, &[], &|item| first_edges(&outcome, item));
        let tree = parse(reproducer.text).unwrap();
        tree.decls
            .iter()
            .map(|decl| decl.name.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(decls_for(TEXT), ["main", "text", "table"]);
    assert_eq!(decls_for(SPARE), ["main", "spare"]);
}

#[test]
fn data_may_hold_any_bytes_and_escapes() {
    let tree = parse(b"{\"decls\": [{\"name\": \"a\xE4\\\\\", \"val\": [\"\xFF\\\"\", \"\\udc80\\x41\"]}]}")
        .unwrap();
    assert_eq!(tree.name(ItemId(0)), r"a\xe4\");
    assert_eq!(tree.values.len(), 3);
}

#[test]
fn a_number_is_one_token() {
    for number in ["007", "1_000", "1.", "+1", "0x1F", "12px"] {
        let error = parse(format!(r#"{{"decls": [{{"name": "a", "val": {number}}}]}}"#)).unwrap_err();
        let Problem::ValueTree(ValueTreeProblem::UnexpectedToken { found, .. }) = &error.problem else {
            panic!("{error:?}");
        };
        assert_eq!(found, number);
    }
}

#[test]
fn the_name_under_a_cursor_is_the_string_around_it() {
    let text = r#"{"decls": [{"name": "a\"b", "val": 1}]}"#;
    let tree = parse(text).unwrap();
    let name = tree.name_at(0, text.find('b').unwrap(), None).unwrap();
    assert_eq!(&text[name.range], r#""a\"b""#);
    assert_eq!(name.candidates, [r#"@a"b"#, r#"%a"b"#]);
    assert!(tree.name_at(0, text.find('1').unwrap(), None).is_none());
}
