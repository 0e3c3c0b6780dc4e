//! Virtual calls that load one slot share it.

use std::fmt::Write;

use whyalive::{Cut, Options, Status};

use crate::support::open_with;

/// Each class has a vtable, a method in it, and a user that calls through the first slot of any class.
fn hierarchy(classes: usize) -> String {
    let mut text = String::from(
        r#"declare { ptr, i1 } @llvm.type.checked.load(ptr, i32, metadata)
        !llvm.module.flags = !{!0}
        !0 = !{i32 1, !"Virtual Function Elim", i32 1}
        !1 = !{i64 0, !"Shape"}
        !2 = !{i64 2}
        "#,
    );
    for class in 0..classes {
        writeln!(
            text,
            r#"@table{class} = internal constant [1 x ptr] [ptr @area{class}], !type !1, !vcall_visibility !2
            define internal void @area{class}() {{ ret void }}
            define void @user{class}() {{
                %slot = call {{ ptr, i1 }} @llvm.type.checked.load(ptr @table{class}, i32 0, metadata !"Shape")
                ret void
            }}"#
        )
        .unwrap();
    }
    text
}

#[test]
fn a_method_lives_until_every_caller_is_cut_from_it() {
    let mut options = Options::default();
    for user in 0..3 {
        let mut workspace = open_with(hierarchy(3), &options);
        let why = workspace.why("area1").unwrap();
        assert_eq!(why.paths[0][0].from, format!("@user{user}"));
        options.cuts.push(Cut::new(format!("user{user}"), "area1"));
    }
    let workspace = open_with(hierarchy(3), &options);
    assert_eq!(workspace.item("area1").unwrap().status, Status::Removed);
    assert_eq!(workspace.item("area2").unwrap().status, Status::Alive);
}
