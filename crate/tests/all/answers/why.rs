use whyalive::Status;

use super::*;

fn paths(workspace: &mut Workspace, name: &str) -> Vec<String> {
    workspace
        .why(name)
        .unwrap()
        .paths
        .iter()
        .map(|path| spell(path))
        .collect()
}

#[test]
fn the_first_chain_is_shortest_and_the_others_share_nothing_that_they_need_not() {
    let mut workspace = open(calls(&[
        "main: gate",
        "gate: long f",
        "long: longer f",
        "longer: f",
        "f",
        "lone",
    ]));
    assert_eq!(
        paths(&mut workspace, "f"),
        [
            "@main -call-> @gate -call-> @f",
            "@main -call-> @gate -call-> @long -call-> @f",
        ]
    );
    assert_eq!(paths(&mut workspace, "gate"), ["@main -call-> @gate"]);
    assert!(paths(&mut workspace, "lone").is_empty());
}

#[test]
fn a_root_says_why_it_is_one() {
    let text = calls(&["main", "api: main"]);
    let why = open(&text).why("main").unwrap();
    assert_eq!(
        why.reason,
        "@main is a root: it has external linkage, so that other modules may use it."
    );
    assert!(why.paths[0].is_empty());
    assert_eq!(
        open_with(&text, r#"{"keep": ["main"]}"#)
            .why("main")
            .unwrap()
            .roots[0]
            .reason,
        "it is one of the symbols to keep"
    );
}

#[test]
fn a_comdat_is_one_step_that_cannot_be_cut() {
    let why = open(calls(&["main: a.c", "a.c", "b.c"])).why("b.c").unwrap();
    assert_eq!(spell(&why.paths[0]), "@main -call-> @a.c -comdat $c-> @b.c");
    assert!(why.paths[0][0].cuttable && !why.paths[0][1].cuttable);
}

#[test]
fn steps_have_their_line_in_the_ir_and_in_the_source() {
    let text = r#"define void @main() !dbg !0 {
  call void @f(), !dbg !2
  ret void
}
declare void @f()
!0 = distinct !DISubprogram(name: "main", file: !1, line: 3)
!1 = !DIFile(filename: "main.c", directory: "/")
!2 = !DILocation(line: 7, scope: !0)
"#;
    let step = open(text).why("f").unwrap().paths[0].remove(0);
    let (span, source) = (step.span.unwrap(), step.source.unwrap());
    assert_eq!((step.line, span.column, span.end_column), (Some(2), 13, 15));
    assert_eq!((source.file.as_str(), source.line), ("main.c", 7));
}

#[test]
fn a_slot_is_named_by_its_place() {
    let text =
        "@_ZTV6Square = constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr null, ptr @f] }\ndeclare void @f()";
    let step = open(text).why("f").unwrap().paths[0].remove(0);
    assert_eq!(
        (step.r#where.as_str(), step.text.as_str()),
        ("initializer[0][2]", "slot 2 of vtable for Square")
    );
}

#[test]
fn a_virtual_call_names_its_type_id_and_offset() {
    let mut workspace = open(field_case("vtable-plain-load"));
    assert_eq!(
        paths(&mut workspace, "seen"),
        ["@main -virtual call, type id Job, offset 0-> @seen"]
    );
    let why = workspace.why("unseen").unwrap();
    assert!(
        why.reason
            .contains("slot 1 of @vt refers to it, but the slot is emptied"),
        "{}",
        why.reason
    );
    assert_eq!(why.referrers[0].rule.as_deref(), Some("vfe"));
}

#[test]
fn a_removed_symbol_says_what_its_referrers_hang_from() {
    let text = calls(&[
        "main: kept",
        "kept: leaf",
        "top: middle",
        "middle: low",
        "low",
        "leaf",
        "a: b",
        "b: a",
    ]);
    let mut workspace = open_with(&text, r#"{"cuts": [{"from": "main", "to": "kept"}]}"#);
    let mut reason = |name| workspace.why(name).unwrap().reason;
    assert_eq!(
        reason("top"),
        "@top is removed: nothing refers to it. It is no root, since it has internal linkage."
    );
    assert!(reason("low").contains("only dead code refers to it, from @top, which nothing uses"));
    assert!(
        reason("leaf")
            .contains("only through @kept; a call in @main refers to that, but the reference is cut")
    );
    assert!(reason("a").contains("only a dead cycle refers to it"));
    let cycle = workspace.why("b").unwrap().cycle;
    assert_eq!(
        cycle.iter().map(|item| item.name.as_str()).collect::<Vec<_>>(),
        ["@b", "@a"]
    );
}

#[test]
fn metadata_that_mentions_a_removed_symbol_is_listed() {
    let why = open("@g = internal global i8 0\n!list = !{!0}\n!0 = !{!1}\n!1 = !{ptr @g}\n")
        .why("g")
        .unwrap();
    assert_eq!((why.item.status, why.referrer_count), (Status::Removed, 0));
    assert_eq!(
        (why.mentions[0].from.as_str(), why.mentions[0].line),
        ("!list", Some(4))
    );
}

#[test]
fn a_type_has_a_chain_through_the_types_that_hold_it() {
    let mut workspace = open(
        "%Inner = type { i8 }\n%Outer = type { i8, [2 x %Inner] }\n%Spare = type { i8 }\n\
         @g = global %Outer zeroinitializer\n@dead = internal global %Spare zeroinitializer\n",
    );
    assert_eq!(
        paths(&mut workspace, "%Inner"),
        ["@g -type-> %Outer -field 1-> %Inner"]
    );
    assert_eq!(
        workspace.why("Outer").unwrap().shape.as_deref(),
        Some("{ i8, [2 x %Inner] }")
    );
    let reason = workspace.why("Spare").unwrap().reason;
    assert_eq!(
        reason,
        "%Spare is dropped: only dead code refers to it, from @dead, which nothing uses."
    );
}

#[test]
fn a_freed_decl_has_the_chain_that_still_needs_it() {
    let why = open_with(NESTED_VALUES, r#"{"without": ["slice"]}"#)
        .why("inner")
        .unwrap();
    assert_eq!(why.item.status, Status::Removed);
    assert_eq!(spell(&why.paths[0]), "main -body[0]-> outer -val[0].ptr-> inner");
    assert!(!why.paths[0][1].followed);
    assert_eq!(why.findings[0].rule.as_deref(), Some("slice"));
}

#[test]
fn a_long_chain_can_lose_its_middle() {
    let lines: Vec<_> = (0..100)
        .map(|n| format!("f{n}: f{}", n + 1))
        .chain(["main: f0".into(), "f100".into()])
        .collect();
    let mut workspace = open(calls(&lines));
    assert_eq!(workspace.why("f100").unwrap().paths[0].len(), 101);
    let short = workspace.why_within("f100", 4).unwrap().paths.remove(0);
    let steps: Vec<_> = short
        .iter()
        .map(|step| (step.to.as_str(), step.skipped))
        .collect();
    assert_eq!(steps, [("@f0", 0), ("@f1", 0), ("@f99", 97), ("@f100", 0)]);
}
