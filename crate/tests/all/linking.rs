//! Linking. The names that are expected to be kept are those that `llvm-link | opt -passes=globaldce` prints.

use whyalive::{DecorationKind, Input, Options, Status, Workspace};

use crate::judge::kept_in;
use crate::rules::LINKING_RULES;
use crate::support::{fixture, fixture_text, status_of};

fn options(llvm: u32, without: &[&str]) -> Options {
    let mut options = Options::default();
    options.llvm = Some(llvm);
    options.without = without.iter().map(ToString::to_string).collect();
    options
}

fn link_with(modules: &[impl AsRef<[u8]>], options: &Options) -> Workspace {
    let inputs = modules
        .iter()
        .zip('a'..)
        .map(|(text, name)| Input::new(format!("{name}.ll"), text.as_ref().to_vec()));
    Workspace::open(inputs.collect(), options).unwrap()
}

fn link(modules: &[impl AsRef<[u8]>]) -> Workspace {
    link_with(modules, &Options::default())
}

fn pair(name: &str) -> [String; 2] {
    ['a', 'b'].map(|half| fixture_text(&format!("link/{name}.{half}.ll")))
}

fn kept(workspace: &Workspace) -> String {
    Vec::from_iter(kept_in(&workspace.report())).join(" ")
}

fn findings(workspace: &Workspace) -> Vec<String> {
    workspace
        .findings(0, 0)
        .rows
        .iter()
        .map(|finding| format!("{} {}", finding.code, finding.subject))
        .collect()
}

#[test]
fn the_linked_program_has_llvms_names() {
    for (name, expected) in [
        ("first-file-is-filtered", "@a_weak @only_b_calls @root"),
        ("rename-counter", "@d1 @d2 @ra @rb @x @x.5"),
        ("comdat-any", "@b_int @b_lo @b_lo_unref @b_weak @c @rb"),
        ("comdat-largest", "@c @ra"),
        ("comdat-samesize", "@c"),
        ("comdat-members", "@a @c @c_lo @d @rb"),
        ("alias-to-loser", "@a @f @f.1"),
        ("appending", "@k @llvm.global_ctors @llvm.used"),
        ("types-by-structure", "%A2 %Outer %P @a @a2 @b @p"),
    ] {
        let workspace = link_with(&pair(name), &options(22, &[]));
        assert_eq!(kept(&workspace), expected, "{name}");
        assert_eq!(findings(&workspace), [""; 0], "{name}");
    }
}

#[test]
fn the_stronger_linkage_wins_and_of_equals_the_first() {
    let by_strength = [
        "external global i8",
        "linkonce global i8 0",
        "weak_odr global i8 0",
        "common global i8 0",
        "global i8 0",
    ];
    for (first, old) in by_strength.iter().enumerate() {
        for (second, new) in by_strength.iter().enumerate() {
            let workspace = link(&[
                format!("@x = {old}\n@a = global ptr @x"),
                format!("@x = {new}\n@b = global ptr @x"),
            ]);
            assert_eq!(
                workspace.item("x").unwrap().module,
                u32::from(second > first),
                "{old} against {new}"
            );
            assert_eq!(findings(&workspace).len(), usize::from((first, second) == (4, 4)));
        }
    }
    let mut commons = link(&[
        "@x = common global i8 0",
        "@x = common global i64 0",
        "@x = common global i16 0",
    ]);
    let expected = [
        "The common definition in b.ll is linked.",
        "The common definitions in a.ll and c.ll are not used: of common ones the largest wins.",
    ];
    assert_eq!(commons.why("x").unwrap().linking, expected);
}

#[test]
fn switching_a_linking_rule_changes_its_case() {
    const WEAK: &str = "$c = comdat any\n@c = weak global i8 0, comdat\n";
    const LAZY: &str = "@lazy = linkonce global i8 0\n@a = global i8 0, !x !{ptr @lazy}";
    let private = format!("{WEAK}@p = private global i8 0, comdat($c)\n@b = global ptr @p");
    let inline = |modules: [&str; 2]| modules.map(str::to_owned);
    let busy = pair("appending").map(|text| text.replace("ret void", "fence seq_cst  ret void"));
    let count = |workspace: &mut Workspace| {
        let counts = workspace.summary().counts;
        format!("{} symbols, {} types", counts.alive, counts.retained)
    };
    type Observer = fn(&mut Workspace) -> String;
    let is_defined: Observer = |workspace| (!workspace.item("lazy").unwrap().declaration).to_string();
    let linkage: Observer = |workspace| workspace.why("p").unwrap().linkage.unwrap();
    let cases: [(&str, u32, _, Observer, _); 11] = [
        (
            "reader-types",
            14,
            pair("types-lazy-recursive"),
            count,
            ["2 symbols, 1 types", "2 symbols, 2 types"],
        ),
        (
            "types-by-name",
            14,
            pair("types-lazy-recursive"),
            count,
            ["2 symbols, 1 types", "2 symbols, 2 types"],
        ),
        (
            "types-by-symbol",
            14,
            pair("types-by-symbol"),
            count,
            ["2 symbols, 1 types", "2 symbols, 2 types"],
        ),
        (
            "types-by-structure",
            22,
            pair("types-by-structure"),
            count,
            ["4 symbols, 3 types", "4 symbols, 5 types"],
        ),
        (
            "pair-opaque-types",
            20,
            pair("types-opaque-nested"),
            count,
            ["4 symbols, 2 types", "4 symbols, 4 types"],
        ),
        (
            "metadata-pulls",
            22,
            inline([LAZY, "@lazy = external global i8\n@b = global ptr @lazy"]),
            is_defined,
            ["true", "false"],
        ),
        (
            "comdat-siblings",
            22,
            pair("comdat-members"),
            count,
            ["5 symbols, 0 types", "4 symbols, 0 types"],
        ),
        (
            "alias-target-copies",
            22,
            pair("alias-to-loser"),
            count,
            ["3 symbols, 0 types", "2 symbols, 0 types"],
        ),
        (
            "nodeduplicate-copies",
            22,
            pair("comdat-nodeduplicate"),
            count,
            ["2 symbols, 0 types", "1 symbols, 0 types"],
        ),
        (
            "losing-comdat-privates",
            22,
            inline([WEAK, &private]),
            linkage,
            ["available_externally", "private"],
        ),
        (
            "ctor-keys",
            22,
            busy,
            count,
            ["7 symbols, 0 types", "8 symbols, 0 types"],
        ),
    ];
    assert!(
        LINKING_RULES
            .iter()
            .all(|rule| cases.iter().any(|case| case.0 == *rule))
    );
    for (rule, llvm, modules, observe, [with, without]) in cases {
        let mut workspace = link_with(&modules, &options(llvm, &[]));
        assert_eq!(observe(&mut workspace), with, "with {rule}");
        workspace.set_options(&options(llvm, &[rule])).unwrap();
        assert_eq!(observe(&mut workspace), without, "without {rule}");
    }
}

#[test]
fn a_type_in_an_unread_body_is_duplicated_without_reader_types() {
    let mut workspace = link(&pair("types-lazy-recursive"));
    assert_eq!(workspace.why("b.ll:%T").unwrap().merged_into.unwrap().name, "%T");
    let counts = workspace.summary().counts;
    assert_eq!(
        (
            counts.types_before_linking,
            counts.types_after_linking,
            counts.warnings
        ),
        (2, 1, 0)
    );

    workspace.set_options(&options(14, &["reader-types"])).unwrap();
    assert_eq!(findings(&workspace), ["duplicate-type %T.0"]);
    assert_eq!(
        workspace.findings(0, 0).rows[0].rule.as_deref(),
        Some("reader-types")
    );
    assert_eq!(workspace.item("b.ll:%T").unwrap().status, Status::Retained);
}

#[test]
fn a_type_says_which_field_kept_it_apart() {
    let module = |name, last| format!("%T = type {{ %T*, {last} }}\n@{name} = global %T zeroinitializer");
    let mut workspace = link(&[module("a", "i32"), module("b", "i64")]);
    assert_eq!(
        workspace.why("%T.0").unwrap().linking[1],
        "Kept apart from %T of a.ll: field 1 is i64 here and i32 there."
    );
    assert_eq!(findings(&workspace), [""; 0]);
}

#[test]
fn what_llvm_link_refuses_is_a_finding() {
    for (name, subject) in [
        ("comdat-kind-mismatch", "$c"),
        ("comdat-exactmatch", "$c"),
        ("appending-mismatch", "@x"),
    ] {
        assert_eq!(
            findings(&link(&pair(name))),
            [format!("link-conflict {subject}")],
            "{name}"
        );
    }
    let flag = |value| {
        format!("!llvm.module.flags = !{{!0}}\n!0 = !{{i32 1, !\"Virtual Function Elim\", i32 {value}}}")
    };
    assert_eq!(findings(&link(&[flag(0), flag(1)])), ["link-conflict b.ll"]);
    let twice = link(&["@x = global i8 0", "\n@x = global i8 1"])
        .findings(0, 0)
        .rows
        .remove(0);
    assert_eq!(
        (twice.code.as_str(), twice.file.as_deref(), twice.line),
        ("duplicate-symbol", Some("b.ll"), Some(2))
    );
}

#[test]
fn a_renamed_local_is_known_by_its_module() {
    let module = |root| format!("@x = internal global i8 0\n@{root} = global ptr @x\n@w = weak global i8 0");
    let mut workspace = link(&[module("a"), module("b")]);
    let why = workspace.why("@x.1").unwrap();
    assert_eq!(
        (
            why.item.id.as_str(),
            why.paths[0][0].from.as_str(),
            why.paths[0][0].line
        ),
        ("b.ll:@x", "@b", Some(2))
    );
    assert_eq!(workspace.item("a.ll:x").unwrap().id, "@x");
    assert_eq!(workspace.hover(1, 2, 18).unwrap().unwrap().item.name, "@x.1");
    let dimmed = workspace
        .decorations(1, 1, 9)
        .into_iter()
        .map(|it| (it.kind, it.span.line));
    assert_eq!(
        dimmed.collect::<Vec<_>>(),
        [(DecorationKind::Removed, 3)],
        "the copy that lost"
    );
}

#[test]
fn what_is_left_out_stays_listed_but_keeps_nothing() {
    let mut workspace = link(&pair("metadata-pulls"));
    assert!(
        workspace
            .why("by_named")
            .unwrap()
            .reason
            .contains("linking left it out")
    );
    assert!(workspace.why("by_inst").unwrap().linking[0].contains("on demand, since @f mentions it"));
    assert_eq!(status_of(&workspace.report(), "@by_inst"), Status::Removed);
}

#[test]
fn only_linked_bodies_are_read_and_source_lines_survive() {
    for extension in ["ll", "bc"] {
        let module = fixture(&format!("bitcode/debug-info.{extension}"));
        let mut alone = link(&[&module]);
        let mut linked = link(&[b"@first = global i8 0".to_vec(), module]);
        let mut lines = 0;
        for symbol in alone.report().symbols {
            let source = |workspace: &mut Workspace| {
                let why = workspace.why(&symbol.name).unwrap();
                (
                    why.source,
                    why.paths
                        .concat()
                        .into_iter()
                        .map(|step| step.source)
                        .collect::<Vec<_>>(),
                )
            };
            let expected = source(&mut alone);
            lines += usize::from(expected.0.is_some());
            assert_eq!(source(&mut linked), expected, "{}", symbol.name);
        }
        assert!(lines > 0);
    }
    let lazy = fixture("bitcode/lazy.bc");
    let (once, twice) = (
        link(&[&lazy]).summary().counts,
        link(&[&lazy[..], b"@first = global i8 0"]).summary().counts,
    );
    assert!(
        twice.bodies_read == once.bodies_read && twice.bodies_read < twice.functions,
        "{twice:?}"
    );
}

#[test]
fn long_chains_of_symbols_and_types_need_no_stack() {
    const LENGTH: usize = 20_000;
    let module = |root: &str, last: &str| {
        let links = (0..LENGTH).map(|at| {
            format!("%T{at} = type {{ %T{next}* }}\n@g{at} = internal global i8* bitcast (i8** @g{next} to i8*)\n", next = at + 1)
        });
        let ends = format!("%T{LENGTH} = type {{ {last} }}\n@g{LENGTH} = internal global i8* null\n");
        links.collect::<String>()
            + &ends
            + &format!("@{root} = global {{ %T0*, i8** }} {{ %T0* null, i8** @g0 }}")
    };
    let counts = link(&[module("a", "i8"), module("b", "i8"), module("c", "i16")])
        .summary()
        .counts;
    assert_eq!(
        (counts.alive, counts.retained, counts.merged),
        (3 * (LENGTH + 2), 2 * (LENGTH + 1), LENGTH + 1)
    );
}

#[test]
fn a_symbol_that_only_a_losing_definition_uses_says_so() {
    let weak = [
        fixture("link/losing-caller.a.ll"),
        fixture("link/losing-caller.a.bc"),
    ];
    let strong = fixture("link/losing-caller.b.ll");
    for weak in &weak {
        for (modules, loser) in [([weak, &strong], "a.ll"), ([&strong, weak], "b.ll")] {
            let mut workspace = link(&modules);
            let reason = workspace.why("log_and_halt").unwrap().reason;
            let expected = format!("the losing definition of @on_fault in {loser}");
            assert!(reason.contains(&expected), "{reason}");

            let reason = workspace.why("never_called").unwrap().reason;
            assert!(!reason.contains("losing"), "{reason}");
        }
    }
}
