//! Reproducers.

use std::path::Path;

use whyalive::{Cut, ErrorKind, Input, Options, Reduced, Status, Why, Workspace};

use crate::judge::{Judge, defined_in};
use crate::support::{fixture, open, open_with};

fn reopen(reduced: &Reduced) -> Why {
    open_with(&reduced.text, &reduced.options)
        .why(&reduced.selection)
        .unwrap()
}

fn keeping(name: &str) -> Options {
    let mut options = Options::default();
    options.keep.push(name.to_owned());
    options
}

fn without(rule: &str) -> Options {
    let mut options = Options::default();
    options.without.push(rule.to_owned());
    options
}

/// Its status, and the holder and kind of each step of its first chain.
fn story(why: &Why) -> (Status, Vec<(&str, &str)>) {
    let steps = why.paths.first().into_iter().flatten();
    (
        why.item.status,
        steps
            .map(|step| (step.from.as_str(), step.kind.as_str()))
            .collect(),
    )
}

/// Reduces every symbol and type, and returns the skeletons.
fn reduce_all(workspace: &mut Workspace, context: &str) -> Vec<(Why, Reduced)> {
    let report = workspace.report();
    let names = report
        .symbols
        .into_iter()
        .map(|it| it.name)
        .chain(report.types.into_iter().map(|it| it.name));
    let reduce = |name: String| {
        let reduced = workspace
            .reduce(&name)
            .unwrap_or_else(|error| panic!("{context}, {name}: {error}"));
        let again = reopen(&reduced);
        assert_eq!(
            story(&again),
            story(&workspace.why(&name).unwrap()),
            "{context}, {name}:\n{}",
            reduced.text
        );
        (again, reduced)
    };
    names.map(reduce).collect()
}

#[test]
fn every_kind_of_reference_keeps_its_chain_and_its_verdict() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/rules");
    let mut skeletons = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        skeletons.extend(reduce_all(
            &mut open(std::fs::read(&path).unwrap()),
            &path.to_string_lossy(),
        ));
    }
    assert!(skeletons.len() > 100);
    for judge in Judge::all() {
        let is_for_it =
            |(why, it): &&(Why, Reduced)| it.options.llvm == Some(judge.version) && why.findings.is_empty();
        for (why, reduced) in skeletons.iter().filter(is_for_it).step_by(3) {
            let flags: Vec<&str> = reduced
                .text
                .split(' ')
                .filter(|word| word.starts_with("-passes"))
                .take(1)
                .collect();
            let printed = judge
                .run(&reduced.text, &flags)
                .unwrap_or_else(|error| panic!("{error}\n{}", reduced.text));
            let stays = matches!(why.item.status, Status::Alive | Status::Retained)
                && !why.item.name.starts_with("@llvm.");
            let is_there =
                defined_in(&printed).contains(&why.item.name) && !why.item.name.starts_with("@llvm.");
            assert_eq!(is_there, stays, "{}", reduced.text);
        }
    }
}

#[test]
fn what_the_verifier_is_strict_about_stays_valid() {
    let module = r#"%Opaque = type opaque
        @unknown = external global %Opaque
        @user = global ptr @unknown
        @tls = thread_local global i8 0
        @llvm.used = appending global [1 x ptr] [ptr @tls], section "llvm.metadata"
        declare double @llvm.experimental.constrained.fadd.f64(double, double, metadata, metadata)
        declare ptr @llvm.threadlocal.address.p0(ptr)
        declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
        define void @f(double %x) strictfp {
          call double @llvm.experimental.constrained.fadd.f64(double %x, double %x, metadata !"round.upward", metadata !"fpexcept.ignore")
          %p = call ptr @llvm.threadlocal.address.p0(ptr @tls)
          call void @llvm.memset.p0.i64(ptr %p, i8 1, i64 1, i1 false)
          ret void
        }"#;
    let skeletons = reduce_all(&mut open(module), "strict");
    for judge in Judge::all().into_iter().filter(|judge| judge.version == 22) {
        for (_, reduced) in &skeletons {
            judge
                .run(&reduced.text, &[])
                .unwrap_or_else(|error| panic!("{error}\n{}", reduced.text));
        }
    }
}

#[test]
fn a_skeleton_has_only_its_chain() {
    let module = "$f = comdat any\n@other = global i8 0\n\
        @table = internal constant { [3 x ptr] } { [3 x ptr] [ptr @other, ptr null, ptr @f] }\n\
        define i32 @main(i32 %n) {\n  store ptr @table, ptr @other\n  ret i32 %n\n}\n\
        define linkonce_odr i64 @f(ptr %p) comdat {\n  ret i64 1\n}";
    let reduced = open_with(module, &keeping("main")).reduce("f").unwrap();
    let expected = "\
; opt -S -passes=internalize,globaldce -internalize-public-api-list=main reduced.ll
; In LLVM 22, @f is alive.
$f = comdat any

define void @main() {
  store ptr @table, ptr poison
  ret void
}

@table = internal constant { [3 x ptr] } { [3 x ptr] [ptr null, ptr null, ptr @f] }

define linkonce_odr void @f() comdat {
  ret void
}
";
    assert_eq!(
        (reduced.text.as_str(), &reduced.options.keep[..]),
        (expected, &["main".to_owned()][..])
    );
}

#[test]
fn a_removed_symbol_keeps_its_reason() {
    let mut cut = Options::default();
    cut.cuts.push(Cut::new("root", "a"));
    let tail = "@a = internal global ptr @x\n@x = internal global i8 0";
    for (head, options) in [
        ("@top = internal global ptr @a", Options::default()),
        (
            "@p = internal global [2 x ptr] [ptr @q, ptr @a]\n@q = internal global ptr @p",
            Options::default(),
        ),
        ("@root = global ptr @a", cut),
        ("@root = global ptr @a\n@main = global i8 0", keeping("main")),
    ] {
        let mut workspace = open_with(format!("{head}\n{tail}"), &options);
        let reduced = workspace.reduce("x").unwrap();
        assert_eq!(
            reopen(&reduced).reason,
            workspace.why("x").unwrap().reason,
            "{}",
            reduced.text
        );
    }
}

#[test]
fn a_finding_appears_again() {
    for (file, code) in [
        ("named-in-module-asm", "named-in-asm"),
        ("libcall", "needed-by-codegen"),
        ("tls-index", "needed-by-codegen"),
        ("compiler-used-section", "linker-may-drop"),
        ("vtable-plain-load", "emptied-slot-is-loaded"),
        ("type-in-attachment", "lost-type"),
        ("clang-22-undefined-type", "undefined-type"),
    ] {
        let options = if code.starts_with('n') {
            keeping("main")
        } else {
            Options::default()
        };
        let reduced = open_with(fixture(&format!("field/{file}.ll")), &options)
            .reduce(code)
            .unwrap();
        assert!(
            reopen(&reduced)
                .findings
                .iter()
                .any(|finding| finding.code == code),
            "{}",
            reduced.text
        );
    }
    assert_eq!(
        open("@x = global i8 0").reduce("lost-type").unwrap_err().kind,
        ErrorKind::Name
    );
}

#[test]
fn bitcode_and_links_reduce_too() {
    reduce_all(&mut open(fixture("bitcode/lazy.bc")), "bitcode");
    let link = |name: &str, options: &Options| {
        let inputs = ['a', 'b'].map(|half| Input::new(half, fixture(&format!("link/{name}.{half}.ll"))));
        Workspace::open(inputs.into(), options).unwrap()
    };
    for name in [
        "comdat-any",
        "rename-counter",
        "alias-to-loser",
        "types-by-structure",
        "types-by-symbol",
    ] {
        reduce_all(&mut link(name, &Options::default()), name);
    }
    let reduced = link("types-lazy-recursive", &without("reader-types"))
        .reduce("duplicate-type")
        .unwrap();
    assert_eq!(reopen(&reduced).findings[0].code, "duplicate-type");
    assert_eq!(
        open(&reduced.text).item(&reduced.selection).unwrap().status,
        Status::Merged,
        "with the rule on"
    );
}

#[test]
fn a_value_tree_keeps_its_order_and_its_tags() {
    let tree = fixture("nested-values.json");
    reduce_all(&mut open(&tree), "with the rule");
    let mut workspace = open_with(&tree, &without("nested-values"));
    reduce_all(&mut workspace, "without the rule");
    let reduced = workspace.reduce("dangling-reference").unwrap();
    assert_eq!(
        reopen(&reduced).findings[0].message,
        workspace.findings(0, 0).rows[0].message
    );
    assert_eq!(open(&reduced.text).item("inner").unwrap().status, Status::Alive);
}

#[test]
fn a_name_cannot_leave_the_comment() {
    let name = r#"@"a'; touch x\0Adefine""#;
    let reduced = open_with(format!("{name} = global i8 0"), &keeping("a*"))
        .reduce(name)
        .unwrap();
    let command = reduced.text.lines().next().unwrap();
    let words = shlex::split(command).unwrap();
    assert_eq!(
        words[4..],
        ["-internalize-public-api-list=a'; touch x?define", "reduced.ll"]
    );
    assert_eq!(reopen(&reduced).item.name, name);
}
