use whyalive::Status;

use super::*;

#[test]
fn the_new_reference_is_blamed_first() {
    let mut old = open(calls(&["main: a", "a", "big: leaf", "leaf", "gone"]));
    let diff = open(calls(&["main: a", "a: big", "big: leaf fresh", "leaf", "fresh"]))
        .diff(&mut old, 0)
        .unwrap();
    let changes: Vec<_> = diff
        .changes
        .iter()
        .map(|change| (change.item.name.as_str(), change.old, change.new))
        .collect();
    let (alive, removed) = (Some(Status::Alive), Some(Status::Removed));
    assert_eq!(
        changes,
        [
            ("@big", removed, alive),
            ("@leaf", removed, alive),
            ("@fresh", None, alive),
            ("@gone", removed, None)
        ]
    );
    assert_eq!(diff.changes[0].blame.as_ref().unwrap().text, "a call in @a");
    assert_eq!(
        diff.message,
        "3 more symbols are alive (5 instructions), @gone is gone and @a changes its size."
    );
}

#[test]
fn new_numbers_and_hashes_are_no_change() {
    let module = |used: u32, unused: u32, hash: &str| {
        format!(
            "%T.{used} = type {{ i8 }}\n@.str.{used} = private constant [1 x i8] c\"a\"\n\
             @.str.{unused} = private constant [1 x i8] c\"b\"\n@alloc_{hash} = private constant ptr @.str.{used}\n\
             define void @_ZN3app4main17h{hash}E(%T.{used} %t) {{ load i8, ptr @alloc_{hash} ret void }}\n\
             define internal void @_RNvCs{used}_3app5spare() {{ ret void }}"
        )
    };
    let mut old = open(module(1, 2, "0123456789abcdef"));
    let new = module(2, 1, "fedcba9876543210");
    assert_eq!(open(&new).diff(&mut old, 0).unwrap().changes, []);
    assert_eq!(
        open(new.replace("c\"b\"", "c\"c\""))
            .diff(&mut old, 0)
            .unwrap()
            .total,
        2
    );
}

#[test]
fn a_switch_is_told_in_a_sentence() {
    let diff = open_with(NESTED_VALUES, r#"{"without": ["nested-values"]}"#)
        .diff_options(&Options::default(), 0)
        .unwrap();
    assert_eq!(diff.message, "inner is now removed and 1 error appears.");
    assert_eq!(diff.changes[0].blame.as_ref().unwrap().from, "outer");
    assert_eq!(
        open(NESTED_VALUES)
            .diff_options(&Options::default(), 0)
            .unwrap()
            .total,
        0
    );
}

#[test]
fn versions_that_read_differently_can_be_compared() {
    let mut workspace = open_with("%T = type { i8 }\n@g = global %T* null", r#"{"llvm": 22}"#);
    let diff = workspace.diff_options(&options(r#"{"llvm": 14}"#), 0).unwrap();
    assert_eq!(
        (diff.message.as_str(), diff.types_freed),
        ("%T is now dropped.", 1)
    );
}
