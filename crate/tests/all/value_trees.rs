//! Value trees: the format, and Zig's collector.

use whyalive::{Action, Cut, LookAhead, Options, Status, Workspace};

use crate::support::{open_with, refusal};

const EXAMPLE: &str = include_str!("../fixtures/nested-values.json");
const INNER: &str = r#"{"tag": "decl_ref", "decl": "inner"}"#;

fn open(tree: impl AsRef<[u8]>, without: &[&str]) -> Workspace {
    let mut options = Options::default();
    options.without = without.iter().map(|rule| rule.to_string()).collect();
    open_with(tree, &options)
}

fn alive(workspace: &Workspace) -> Vec<String> {
    let symbols = workspace.report().symbols.into_iter();
    symbols
        .filter(|symbol| symbol.status == Status::Alive)
        .map(|symbol| symbol.name)
        .collect()
}

/// Each dangling reference's target, and the rule to blame.
fn dangling(workspace: &Workspace) -> Vec<String> {
    let findings = workspace
        .report()
        .findings
        .into_iter()
        .filter(|finding| finding.code == "dangling-reference");
    findings
        .map(|finding| format!("{} {}", finding.subject, finding.rule.unwrap_or_default()))
        .collect()
}

/// `main` uses `outer`, which has these keys and comes after `inner`.
fn outer_with(keys: &str) -> String {
    format!(
        r#"{{"decls": [{{"name": "main", "root": true, "body": [{{"tag": "decl_ref", "decl": "outer"}}]}},
            {{"name": "inner", "anonymous": true}}, {{"name": "outer", "anonymous": true, {keys}}}]}}"#
    )
}

#[test]
fn the_old_marker_frees_what_a_nested_value_needs() {
    let fixed = open(EXAMPLE, &[]);
    assert_eq!(alive(&fixed), ["main", "inner", "outer"]);
    assert_eq!(fixed.item("Row").unwrap().status, Status::Retained);
    assert_eq!(fixed.report().findings, []);

    let old = open(EXAMPLE, &["nested-values"]);
    assert_eq!(alive(&old), ["main", "outer"]);
    assert_eq!(dangling(&old), ["inner nested-values"]);

    let inner = EXAMPLE
        .lines()
        .find(|line| line.contains(r#""name": "inner""#))
        .unwrap();
    let scratch = r#"    { "name": "scratch""#;
    let lucky = open(
        EXAMPLE
            .replace(inner, "")
            .replace(scratch, &format!("{inner}{scratch}")),
        &["nested-values"],
    );
    assert_eq!(alive(&lucky), ["main", "outer", "inner"]);
    assert_eq!(dangling(&lucky), [""; 0]);
}

#[test]
fn events_come_in_the_order_of_the_queue() {
    use Action::{Dangle, Lower, Mark, Retain, Root, Sweep};
    let steps = open(EXAMPLE, &["nested-values"]).steps(0, 0).rows;
    let steps: Vec<_> = steps
        .iter()
        .map(|step| (step.action, step.item.name.as_str()))
        .collect();
    let expected = [
        (Root, "main"),
        (Lower, "main"),
        (Mark, "outer"),
        (Sweep, "inner"),
        (Lower, "outer"),
        (Dangle, "inner"),
        (Sweep, "scratch"),
        (Retain, "Row"),
    ];
    assert_eq!(steps, expected);
}

#[test]
fn a_value_shows_where_the_look_ahead_stopped() {
    use LookAhead::{Seen, Stopped, Unseen};
    let values = open(EXAMPLE, &["slice"]).value("outer", 0, 0).unwrap().rows;
    let values: Vec<_> = values
        .iter()
        .map(|value| (value.tag.as_str(), value.look_ahead.unwrap()))
        .collect();
    assert_eq!(
        values,
        [
            ("array", Seen),
            ("slice", Stopped),
            ("decl_ref", Unseen),
            ("int_u64", Unseen)
        ]
    );
    assert_eq!(
        open(EXAMPLE, &[]).why("inner").unwrap().paths[0][1].r#where,
        "val[0].ptr"
    );
}

#[test]
fn a_very_long_place_loses_its_middle() {
    let tree = outer_with(&format!(
        r#""val": {}{INNER}{}"#,
        "[".repeat(500),
        "]".repeat(500)
    ));
    let place = open(tree, &[]).why("inner").unwrap().paths[0][1].r#where.clone();
    assert_eq!(place, format!("val{}…{}", "[0]".repeat(11), "[0]".repeat(12)));
}

#[test]
fn each_container_tag_is_a_rule() {
    let single = [
        "repeated",
        "empty_array_sentinel",
        "eu_payload",
        "eu_payload_ptr",
        "opt_payload",
        "opt_payload_ptr",
    ];
    let others = [
        ("array", r#""elems": [0, @]"#),
        ("aggregate", r#""elems": [@]"#),
        ("struct", r#""fields": [@]"#),
        ("struct", r#""fields": {"a": 1, "tag": @}"#),
        ("slice", r#""ptr": @, "len": 1"#),
        ("slice", r#""ptr": null, "len": @"#),
        ("union", r#""active": 0, "val": @"#),
        ("union", r#""active": @, "val": 0"#),
        ("elem_ptr", r#""array_ptr": @, "index": 3"#),
        ("field_ptr", r#""container_ptr": @"#),
    ];
    for (tag, keys) in single.map(|tag| (tag, r#""val": @"#)).into_iter().chain(others) {
        let tree = outer_with(&format!(
            r#""val": {{{}, "tag": "{tag}"}}"#,
            keys.replace('@', INNER)
        ));
        let other_tag = if tag == "union" { "slice" } else { "union" };
        assert_eq!(
            alive(&open(&tree, &[other_tag])),
            ["main", "inner", "outer"],
            "{tree}"
        );
        assert_eq!(dangling(&open(&tree, &[tag])), [format!("inner {tag}")], "{tree}");
    }
}

#[test]
fn even_the_old_marker_follows_a_value_that_itself_names_a_decl() {
    for tag in ["decl_ref", "decl_ref_mut", "extern_fn", "function", "variable"] {
        let tree = outer_with(&format!(r#""val": {{"tag": "{tag}", "decl": "inner"}}"#));
        assert_eq!(
            alive(&open(tree, &["nested-values"])),
            ["main", "inner", "outer"],
            "{tag}"
        );
    }
}

#[test]
fn the_look_ahead_enters_neither_init_nor_body() {
    let init = format!(r#""val": {{"tag": "variable", "decl": "outer", "init": {INNER}}}"#);
    for (keys, rule) in [
        (init, "variable-init"),
        (format!(r#""body": [{INNER}]"#), "anonymous-bodies"),
    ] {
        assert_eq!(dangling(&open(outer_with(&keys), &[])), [format!("inner {rule}")]);
        let mut options = Options::default();
        options.with = vec![rule.to_owned()];
        assert_eq!(
            alive(&open_with(outer_with(&keys), &options)),
            ["main", "inner", "outer"]
        );
    }
}

#[test]
fn a_named_decl_lives_behind_a_freed_one_and_blame_goes_to_the_first_stop() {
    let tree = r#"{"decls": [
        {"name": "main", "root": true, "body": [{"tag": "decl_ref", "decl": "a"}]},
        {"name": "c", "anonymous": true, "val": {"tag": "function", "decl": "named"}},
        {"name": "a", "anonymous": true, "val": {"tag": "repeated", "val": {"tag": "decl_ref", "decl": "b"}}},
        {"name": "b", "anonymous": true, "val": {"tag": "decl_ref", "decl": "c"}},
        {"name": "named"},
        {"name": "unreached", "val": {"tag": "decl_ref", "decl": "c"}}]}"#;
    let mut workspace = open(tree, &["repeated"]);
    assert_eq!(alive(&workspace), ["main", "a", "b", "named"]);
    assert_eq!(dangling(&workspace), ["c repeated"]);
    let chain: Vec<_> = workspace.why("named").unwrap().paths[0]
        .iter()
        .map(|step| step.to.clone())
        .collect();
    assert_eq!(chain, ["a", "b", "c", "named"]);
}

#[test]
fn roots_are_declared_or_named_or_kept() {
    let rootless = open(EXAMPLE.replace(r#""root": true,"#, ""), &[]);
    assert_eq!(alive(&rootless), ["main", "inner", "outer"]);
    assert_eq!(rootless.report().findings[0].code, "no-roots");

    let anonymous_root = outer_with(&format!(r#""root": true, "val": [{INNER}]"#));
    assert_eq!(
        alive(&open(anonymous_root.replacen(r#""root": true,"#, "", 1), &[])),
        ["inner", "outer"]
    );

    let mut options = Options::default();
    options.keep = vec!["scr*".to_owned()];
    assert_eq!(alive(&open_with(EXAMPLE, &options)), ["scratch"]);
}

#[test]
fn a_cut_reference_neither_keeps_nor_dangles() {
    let mut options = Options::default();
    options.cuts = vec![Cut::new("outer", "inner")];
    let workspace = open_with(EXAMPLE, &options);
    assert_eq!(
        (alive(&workspace), dangling(&workspace)),
        (vec!["main".to_owned(), "outer".to_owned()], vec![])
    );
}

#[test]
fn types_are_retained_through_words_fields_and_values() {
    let tree = r#"{"types": [{"name": "A", "fields": ["?*B"]}, {"name": "B", "fields": {"up": "*A"}},
            {"name": "C"}, {"name": "Dead"}, {"name": "Part"}],
        "decls": [{"name": "main", "root": true, "ty": "[]A, Parts", "val": [{"tag": "ty", "type": "C"}]},
            {"name": "unused", "ty": "Dead"}]}"#;
    let statuses: Vec<_> = open(tree, &[])
        .report()
        .types
        .iter()
        .map(|ty| ty.status.as_str())
        .collect();
    assert_eq!(
        statuses,
        ["retained", "retained", "retained", "dropped", "dropped"]
    );
}

#[test]
fn trees_are_read_as_people_save_and_type_them() {
    let utf16 = format!("\u{FEFF}{}", EXAMPLE.replace('\n', "\r\n"));
    let sorted_keys = serde_json::from_str::<serde_json::Value>(EXAMPLE)
        .unwrap()
        .to_string();
    let trees: [Vec<u8>; 11] = [
        EXAMPLE.replace("7 }", "[NaN, -Infinity] }").into(),
        format!("\u{FEFF}{EXAMPLE}").into(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        sorted_keys.into(),
        format!("// A test.\n{}", EXAMPLE.replace("7 }", "7, /* } */ }, // \"\n")).into(),
        EXAMPLE.replace("7 }", &format!("-{} }}", "9".repeat(400))).into(),
        EXAMPLE
            .replace("7 }", "1e999 }")
            .replace("\"decl\": \"inner\"", "\"\\u0064ecl\": \"\\u0069nner\"")
            .into(),
        EXAMPLE.replace(' ', "\u{A0}").into(),
        format!("The tree:\n```json\n{EXAMPLE}```\n").into(),
        format!("Here it is:\n{EXAMPLE}Thanks.\n").into(),
        EXAMPLE
            .lines()
            .map(|line| format!("> {line}\n"))
            .collect::<String>()
            .into(),
    ];
    for tree in trees {
        assert_eq!(
            dangling(&open(&tree, &["slice"])),
            ["inner slice"],
            "{}",
            String::from_utf8_lossy(&tree)
        );
    }
    let foreign = open(EXAMPLE.replace("inner", "内側 😀").replace("Row", "Ряд"), &[]);
    assert_eq!(alive(&foreign), ["main", "内側 😀", "outer"]);
    assert_eq!(foreign.item("Ряд").unwrap().status, Status::Retained);
}

#[test]
fn a_mistake_is_named_and_placed() {
    for (old, new, line, message, help) in [
        (
            r#""slice""#,
            r#""slize""#,
            10,
            "unknown tag `slize`",
            "did you mean `slice`?",
        ),
        (
            r#""decl_ref", "decl": "outer""#,
            r#""DeclRef""#,
            4,
            "unknown tag `DeclRef`",
            "`decl_ref`",
        ),
        (
            r#""len""#,
            r#""lem""#,
            10,
            "has no key `lem`",
            "did you mean `len`?",
        ),
        (r#", "len": 2"#, "", 10, "needs the key `len`", "`ptr`, `len`"),
        (
            r#""tag": "slice""#,
            r#""teg": "slice""#,
            10,
            "needs the key `tag`",
            "did you mean `tag`?",
        ),
        (
            r#""root""#,
            r#""roots""#,
            4,
            "a Decl has no key `roots`",
            "`root`",
        ),
        (
            r#""root": true"#,
            r#""root": "true""#,
            4,
            "`root` must be `true` or `false`, not a string",
            "",
        ),
        (
            r#""decl": "inner""#,
            r#""decl": "iner""#,
            10,
            "no Decl named `iner`",
            "did you mean `inner`?",
        ),
        (
            r#""scratch""#,
            r#""inner""#,
            12,
            "already a Decl named `inner`",
            "name of its own",
        ),
        (
            r#""val": 7"#,
            r#""val": 7, "val": 8"#,
            12,
            "`val` occurs twice",
            "",
        ),
        (
            r#""types""#,
            r#""version": 2, "types""#,
            2,
            "unknown version 2",
            "version 1",
        ),
        (r#""val": 7"#, r#""val": 0x7"#, 12, "found `0x7`", "decimal"),
        (r#""val": 7"#, r#""val": True"#, 12, "found `True`", "`true`"),
        (r#""hi""#, "'hi'", 5, "found `'`", "double quotation marks"),
        (r#""hi" },"#, r#""hi" }"#, 6, "expected `,` or `]`", "comma"),
        (r#""hi""#, r#""hi"#, 5, "does not end on its line", ""),
        ("  ]\n}", "  ]\n}\n}", 15, "more text after the end", ""),
        ("  ]\n}\n", "", 12, "stops where", "cut off"),
    ] {
        let error = refusal(EXAMPLE.replacen(old, new, 1));
        assert!(error.message.contains(message), "{error}");
        assert!(error.help.unwrap_or_default().contains(help), "{message}");
        assert_eq!(error.place.unwrap().text.unwrap().line, line, "{message}");
    }
}

#[test]
fn line_ends_marks_and_blank_lines_change_nothing() {
    let clean = open(EXAMPLE, &["slice"]);
    for line_end in ["\n", "\r\n", "\r"] {
        let text = format!("\n \t\n{EXAMPLE}\n\n").replace('\n', line_end);
        let marked = format!("\u{FEFF}{text}");
        let encodings: [Vec<u8>; 4] = [
            text.into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
        ];
        for tree in encodings {
            let workspace = open(tree, &["slice"]);
            assert_eq!(workspace.report().symbols, clean.report().symbols, "{line_end:?}");
            assert_eq!(workspace.report().types, clean.report().types, "{line_end:?}");
            assert_eq!(dangling(&workspace), ["inner slice"], "{line_end:?}");
        }
    }
}

#[test]
fn a_reproducer_keeps_the_index_of_an_element_and_of_a_field() {
    let tree = outer_with(&format!(r#""ty": "Pair", "val": [{}{INNER}]"#, "0, ".repeat(122))).replacen(
        '{',
        r#"{"types": [{"name": "Pair", "fields": ["u8", "bool", "*Key"]}, {"name": "Key"}], "#,
        1,
    );
    for (name, place) in [("inner", "val[122]"), ("%Key", "field 2")] {
        let mut original = open(&tree, &[]);
        let mut reduced = open(original.reduce(name).unwrap().text, &[]);
        for workspace in [&mut original, &mut reduced] {
            assert_eq!(
                workspace.why(name).unwrap().paths[0].last().unwrap().r#where,
                place
            );
        }
    }
}
