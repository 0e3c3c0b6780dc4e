use whyalive::ErrorKind;

use super::*;

const NAMES: &str = r#"
%struct.Point = type { i8 }
%0 = type { i8 }
@0 = global %0 zeroinitializer
@"0" = global %struct.Point zeroinitializer
@"a b\0A" = global i8 0
declare void @_ZNK6Square7matchesEv()
declare void @_ZN6Square4growEi()
declare void @_ZN6Square4growEd()
declare void @_ZN4core3fmt5write17h0123456789abcdefE()
"#;

#[test]
fn a_name_can_be_written_in_many_ways() {
    let workspace = open(NAMES);
    for (written, name) in [
        ("0", "@0"),
        ("%0", "%0"),
        ("@\"0\"", "@\"0\""),
        ("@\"a b\\0A\"", "@\"a b\\0A\""),
        ("a b\n", "@\"a b\\0A\""),
        ("Point", "%struct.Point"),
        ("_ZNK6Square7matchesEv", "@_ZNK6Square7matchesEv"),
        ("Square::matches() const", "@_ZNK6Square7matchesEv"),
        ("@Square::matches", "@_ZNK6Square7matchesEv"),
        ("matches", "@_ZNK6Square7matchesEv"),
        ("Square::grow(int)", "@_ZN6Square4growEi"),
        ("core::fmt::write", "@_ZN4core3fmt5write17h0123456789abcdefE"),
    ] {
        assert_eq!(
            workspace.item(written).map(|item| item.name).as_deref(),
            Ok(name),
            "{written}"
        );
    }
}

#[test]
fn an_unknown_or_ambiguous_name_gets_suggestions_that_work() {
    let workspace = open(NAMES);
    let suggestions = |name| {
        Some(workspace.item(name).unwrap_err())
            .filter(|it| it.kind == ErrorKind::Name)
            .unwrap()
            .suggestions
    };
    assert_eq!(
        suggestions("Square::grow"),
        ["Square::grow(int)", "Square::grow(double)"]
    );
    assert_eq!(suggestions("Square::macthes"), ["Square::matches"]);
    assert_eq!(suggestions("core::write"), ["core::fmt::write"]);
    assert!(
        suggestions("%matches")
            .iter()
            .all(|name| workspace.item(name).is_ok())
    );
}

#[test]
fn a_decl_and_a_type_of_one_name_have_ids_of_their_own() {
    let workspace = open(NESTED_VALUES);
    let [decl, ty] = ["Row", "%Row"].map(|name| workspace.item(name).unwrap());
    assert_eq!(
        [decl.name, decl.id, ty.name, ty.id],
        ["Row", "Row", "Row", "%Row"]
    );
    assert_ne!(decl.kind, ty.kind);
}

#[test]
fn an_anonymous_constant_is_labelled_by_what_it_is() {
    let workspace = open(
        r#"@.str.1 = private constant [7 x i8] c"hi\1B[2J\00"
@alloc_1f = private constant <{ [60 x i8] }> <{ [60 x i8] c"012345678901234567890123456789012345678901234567890123456789" }>
@anon.ab.0 = private constant <{ ptr, i64 }> <{ ptr @.str.1, i64 6 }>
@vtable.0 = private constant <{ [24 x i8], ptr }> <{ [24 x i8] c"\00\00\00\00\00\00\00\00\01\00\00\00\00\00\00\00\01\00\00\00\00\00\00\00", ptr @"_ZN47_$LT$app..Job$u20$as$u20$core..fmt..Display$GT$3fmt17h0123456789abcdefE" }>
declare void @"_ZN47_$LT$app..Job$u20$as$u20$core..fmt..Display$GT$3fmt17h0123456789abcdefE"()
@greeting = private constant [2 x i8] c"hi"
"#,
    );
    let labels = [".str.1", "alloc_1f", "anon.ab.0", "vtable.0", "greeting"]
        .map(|name| workspace.item(name).unwrap().label);
    assert_eq!(
        labels,
        [
            r#""hi\u{1b}[2J""#,
            r#""01234567890123456789012345678901…""#,
            r#"{ &"hi\u{1b}[2J", … }"#,
            "vtable for <Job as Display>",
            "greeting"
        ]
    );
}

#[test]
fn a_glob_matches_either_spelling() {
    let text = calls(&["api_one", "_ZN2ns1fIiEEvT_", "_ZN2ns1gEv"]).replace("internal ", "");
    let alive = |glob: &str| {
        open_with(&text, &format!(r#"{{"keep": ["{glob}"]}}"#))
            .summary()
            .counts
            .alive
    };
    assert_eq!(
        ["ns::*", "_ZN2ns1g*", "@api_*", "ns::g", "*", ""].map(alive),
        [2, 1, 1, 1, 3, 0]
    );
}
