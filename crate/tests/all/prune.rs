//! `prune`: what it deletes, what it mends, and its diff.

use whyalive::{Cut, LineChange, Options, PruneStyle, RepairKind, Workspace, unstable};

use crate::judge::Judge;
use crate::support::{fixture_text, open, open_with};

/// The pruned text, which LLVM must accept if it is installed in the version in use.
fn prune_with(text: &str, options: &Options) -> String {
    let mut workspace = open_with(text, options);
    let pruned = String::from_utf8(workspace.prune().unwrap()).unwrap();
    for judge in Judge::all()
        .iter()
        .filter(|judge| judge.version == workspace.summary().llvm)
    {
        judge
            .run(&pruned, &[])
            .unwrap_or_else(|complaint| panic!("{complaint}\n{pruned}"));
    }
    pruned
}

fn prune(text: &str) -> String {
    prune_with(text, &Options::default())
}

const UNTIDY: &str = "; The user's own comment.
%Used = type { i8 }
%Unused = type { i16 }

$dead = comdat any

@0 = private global %Unused zeroinitializer ; goes with its line
@1 = private   global %Used zeroinitializer

; dead::name
; Function Attrs: cold
define linkonce_odr void @dead() comdat {
  ret void, !note !0
}

define ptr @main() { ret ptr @1 }

!0 = !{}
";

#[test]
fn what_stays_is_the_users_own_text() {
    let wanted = "; The user's own comment.
%Used = type { i8 }

@0 = private   global %Used zeroinitializer

define ptr @main() { ret ptr @0 }

";
    assert_eq!(prune(UNTIDY), wanted);
}

#[test]
fn the_diff_turns_the_input_into_the_output() {
    let padding = "; filler\n".repeat(20);
    let input = format!("{padding}{UNTIDY}{padding}@a = internal global i8 0 @b = global i8 0");
    let mut workspace = open(&input);
    let mut old = input.lines();
    let mut rebuilt = Vec::new();
    for line in workspace.prune_diff(0, 0).unwrap().rows {
        match line.change {
            LineChange::Added => rebuilt.push(line.text),
            LineChange::Removed => assert_eq!(old.next(), Some(line.text.as_str())),
            LineChange::Gap => {
                let count = line.text.split(' ').next().unwrap().parse().unwrap();
                rebuilt.extend(old.by_ref().take(count).map(str::to_owned));
            }
            _ => rebuilt.push(old.next().filter(|&text| text == line.text).unwrap().to_owned()),
        }
        assert!(
            line.new_line
                .is_none_or(|number| number as usize == rebuilt.len())
        );
    }
    assert_eq!(old.next(), None);
    assert_eq!(rebuilt.join("\n").into_bytes(), workspace.prune().unwrap());
}

#[test]
fn mentions_of_removed_globals_are_mended() {
    let mut newest = Options::default();
    newest.llvm = Some(22);
    let cases = [
        ("vfe", "[void ()* @first, void ()* null]"),
        ("vfe-relative-slots", "\n  i32 0\n]"),
        ("blockaddress", "@g = global i8* inttoptr (i32 1 to ptr)"),
        ("empty-ctors", "[0 x { i32, void ()*, i8* }] zeroinitializer"),
        ("constant-folding", "@g = global i64 undef"),
        ("salvage-everywhere", "!0 = !{null}"),
        ("salvage-debug-fields", "value: %T poison)"),
        ("global-attachments", "%T = type"),
    ];
    for (rule, wanted) in cases {
        let pruned = prune_with(&fixture_text(&format!("rules/{rule}.ll")), &newest);
        assert!(pruned.contains(wanted), "{pruned}");
    }
}

#[test]
fn an_attachment_that_needs_its_global_goes_with_it() {
    let pruned =
        prune("@gone = internal global i8 0\n@g = global i8 0, !associated !0, align 1\n!0 = !{ptr @gone}\n");
    assert_eq!(pruned, "@g = global i8 0, align 1\n");
}

#[test]
fn a_cut_shortens_a_used_list() {
    let text = "@a = internal global i8 0\n@b = internal global i8 0\n\
                @llvm.used = appending global [2 x ptr] [ptr @a, ptr @b]\n";
    let mut options = Options::default();
    options.cuts.push(Cut::new("llvm.used", "a"));
    assert_eq!(
        prune_with(text, &options),
        "@b = internal global i8 0\n@llvm.used = appending global [1 x ptr] [ptr @b]\n"
    );
    options.cuts.push(Cut::new("llvm.used", "b"));
    assert_eq!(prune_with(text, &options), "");
}

fn cutting(from: &str, to: &str) -> Options {
    let mut options = Options::default();
    options.llvm = Some(22);
    options.cuts.push(Cut::new(from, to));
    options
}

#[test]
fn a_cut_thread_local_stays_as_a_declaration() {
    let text = "@0 = internal global i8 0
@1 = internal thread_local addrspace(1) global ptr @0, align 8
@seen = global ptr null
declare ptr addrspace(1) @llvm.threadlocal.address.p1(ptr addrspace(1))
define void @f(ptr %g) {
  %own = call ptr addrspace(1) @llvm.threadlocal.address.p1(ptr addrspace(1) @1)
  call void %g(ptr addrspace(1) @1)
  ret void
}
";
    let wanted = "@0 = external thread_local addrspace(1) global i8
@seen = global ptr null
declare ptr addrspace(1) @llvm.threadlocal.address.p1(ptr addrspace(1))
define void @f(ptr %g) {
  %own = call ptr addrspace(1) @llvm.threadlocal.address.p1(ptr addrspace(1) @0)
  call void %g(ptr addrspace(1) null)
  ret void
}
";
    assert_eq!(prune_with(text, &cutting("f", "@1")), wanted);
}

#[test]
fn a_cut_operand_that_cannot_be_null_is_refused() {
    let cases = [
        (
            "call void @llvm.init.trampoline(ptr null, ptr @g, ptr null)",
            "g",
            "llvm.init.trampoline",
        ),
        (
            "call ptr @llvm.localrecover(ptr @g, ptr null, i32 0)",
            "g",
            "llvm.localrecover",
        ),
        (
            "call ptr @g() [ \"clang.arc.attachedcall\"(ptr @objc_retainAutoreleasedReturnValue) ]",
            "objc_retainAutoreleasedReturnValue",
            "clang.arc.attachedcall",
        ),
    ];
    for (call, operand, user) in cases {
        let text = format!(
            "declare void @llvm.init.trampoline(ptr, ptr, ptr)
            declare ptr @llvm.localrecover(ptr, ptr, i32)
            declare ptr @objc_retainAutoreleasedReturnValue(ptr)
            define internal ptr @g() {{ ret ptr null }}
            define void @f() {{
              {call}
              ret void
            }}"
        );
        let error = open_with(text, &cutting("f", operand)).prune().unwrap_err();
        let wanted = format!("@{operand} is removed, but @f gives it to `{user}`, which takes no null");
        assert_eq!(error.message, wanted);
    }
}

#[test]
fn a_type_that_the_compiler_lost_is_defined_from_its_constant() {
    let pruned = prune("!notes = !{!0}\n!0 = !{%S <{ i32 0, [1 x i8] c\"a\" }>}\n");
    assert!(pruned.starts_with("%S = type <{ i32, [1 x i8] }>\n"), "{pruned}");
}

#[test]
fn what_no_module_can_say_is_refused() {
    let incomplete = open("@g = global ptr @missing").prune().unwrap_err();
    assert!(incomplete.message.contains("only a whole module"), "{incomplete}");

    let mut options = Options::default();
    options.cuts.push(Cut::new("a", "x"));
    let dangling = open_with(fixture_text("rules/aliases.ll"), &options)
        .prune()
        .unwrap_err();
    assert!(dangling.message.contains("@a stays"), "{dangling}");
}

#[test]
fn a_value_tree_loses_its_removed_decls_and_types() {
    let tree = r#"{"types": [{"name": "T"},], "decls": [{"name": "a"}, {"name": "main", "root": true}, {"name": "z"}]}"#;
    let pruned = String::from_utf8(open(tree).prune().unwrap()).unwrap();
    assert_eq!(
        pruned,
        r#"{"types": [], "decls": [{"name": "main", "root": true}]}"#
    );
}

fn repairs(workspace: &Workspace) -> Vec<(RepairKind, String)> {
    let summary = unstable::prune_summary(workspace).unwrap();
    summary
        .repairs
        .into_iter()
        .map(|repair| (repair.kind, repair.id))
        .collect()
}

#[test]
fn a_fault_of_llvm_is_mended_or_shown_as_printed() {
    let cases = [
        (
            "%T = type { i8 }\n@g = global i8 0, !note !0\n!0 = !{%T zeroinitializer}\n",
            (RepairKind::KeptLostType, "%T"),
            "@g = global i8 0, !note !0\n!0 = !{%T zeroinitializer}\n",
        ),
        (
            "!notes = !{!0}\n!0 = !{%T { i8 1 }}\n",
            (RepairKind::DefinedType, "%T"),
            "!notes = !{!0}\n!0 = !{%T { i8 1 }}\n",
        ),
        (
            "@gone = internal global i8 0\n@g = global i8 0, !associated !0\n!0 = !{ptr @gone}\n",
            (RepairKind::DeletedAttachment, "@g"),
            "@g = global i8 0, !associated !0\n!0 = !{null}\n",
        ),
    ];
    let mut options = Options::default();
    options.llvm = Some(22);
    options.without.push("global-attachments".to_owned());
    for (text, (kind, id), wanted) in cases {
        let workspace = open_with(text, &options);
        assert_eq!(repairs(&workspace), [(kind, id.to_owned())]);
        assert!(unstable::prune_summary(&workspace).unwrap().differs_as_printed);

        let printed = unstable::prune_as(&workspace, PruneStyle::AsPrinted).unwrap();
        assert_eq!(String::from_utf8(printed).unwrap(), wanted);
        assert_ne!(prune_with(text, &options), wanted);
        for judge in Judge::all().iter().filter(|judge| judge.version == 22) {
            assert!(judge.run(wanted, &[]).is_err(), "{wanted}");
        }
    }
}

#[test]
fn the_summary_says_whether_anything_is_removed() {
    let text = "@a = internal global i8 0\n@root = global ptr @a\n";
    let whole = unstable::prune_summary(&open(text)).unwrap();
    assert!(!whole.removes_anything);
    assert_eq!(whole.repair_count, 0);

    let workspace = open_with(text, &cutting("root", "a"));
    let cut = unstable::prune_summary(&workspace).unwrap();
    assert!(cut.removes_anything);
    assert!(!cut.differs_as_printed);
    assert_eq!(repairs(&workspace), [(RepairKind::Nulled, "@a".to_owned())]);
}
