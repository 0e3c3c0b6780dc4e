//! A reproducer gives its subject the reason that the original gives it, word for word.

use whyalive::{Input, Options, Reduced, Status, Workspace};

use crate::judge::Judge;
use crate::support::{open, open_with};

/// The reproducer of `name`, which must give the same reason and which LLVM must accept.
fn check(module: &str, name: &str, words: &str) -> Reduced {
    let mut workspace = open(module);
    let reason = workspace.why(name).unwrap().reason;
    assert!(reason.contains(words), "{reason}");

    let reduced = workspace.reduce(name).unwrap();
    let again = open_with(&reduced.text, &reduced.options)
        .why(&reduced.selection)
        .unwrap();
    assert_eq!(again.reason, reason, "{}", reduced.text);
    assert_eq!(reduced.differences, []);
    for judge in Judge::all() {
        if reduced.options.llvm == Some(judge.version)
            && let Err(complaint) = judge.run(&reduced.text, &[])
        {
            panic!("{complaint}\n{}", reduced.text);
        }
    }
    reduced
}

const INTEGER: &str = "i64 ptrtoint (PTR TARGET to i64)";
const FLOAT: &str = "double bitcast (i64 ptrtoint (PTR TARGET to i64) to double)";

/// Each opcode, with lines in which it has `TARGET` as an operand.
const INSTRUCTIONS: &[(&str, &str)] = &[
    ("phi", "br label %next\nnext:\nphi PTR [ TARGET, %start ]"),
    ("ret", "ret PTR TARGET\nnext:"),
    (
        "invoke",
        "invoke void null(i8 1, PTR TARGET) to label %next unwind label %pad\npad:\nlandingpad PTR cleanup\nunreachable\nnext:",
    ),
    (
        "landingpad",
        "invoke void null() to label %next unwind label %pad\npad:\nlandingpad PTR catch PTR TARGET\nunreachable\nnext:",
    ),
    (
        "catchpad",
        "invoke void null() to label %next unwind label %pad\npad:\n%s = catchswitch within none [label %catch] unwind to caller\ncatch:\ncatchpad within %s [PTR TARGET]\nunreachable\nnext:",
    ),
    (
        "cleanuppad",
        "invoke void null() to label %next unwind label %pad\npad:\ncleanuppad within none [PTR TARGET]\nunreachable\nnext:",
    ),
    (
        "callbr",
        "callbr void asm \"\", \"X,X\"(i8 1, PTR TARGET) to label %next []\nnext:",
    ),
    ("resume", "resume PTR TARGET\nnext:"),
    ("switch", "switch INTEGER, label %next []\nnext:"),
    (
        "br",
        "br i1 ptrtoint (PTR TARGET to i1), label %next, label %next\nnext:",
    ),
    ("indirectbr", "indirectbr PTR TARGET, []\nnext:"),
    ("select", "select i1 true, PTR null, PTR TARGET"),
    ("freeze", "freeze PTR TARGET"),
    ("va_arg", "va_arg PTR TARGET, i32"),
    ("insertvalue", "insertvalue { i8, PTR } undef, PTR TARGET, 1"),
    ("extractvalue", "extractvalue [1 x PTR] [PTR TARGET], 0"),
    (
        "insertelement",
        "insertelement <2 x PTR> undef, PTR TARGET, i32 1",
    ),
    (
        "extractelement",
        "extractelement <2 x PTR> <PTR null, PTR TARGET>, i32 1",
    ),
    (
        "shufflevector",
        "shufflevector <1 x PTR> <PTR TARGET>, <1 x PTR> undef, <2 x i32> undef",
    ),
    ("bitcast", "bitcast PTR TARGET to PTR"),
    ("alloca", "alloca i32, INTEGER"),
    ("xor", "xor INTEGER, 7"),
    ("trunc", "trunc INTEGER to i32"),
    ("sitofp", "sitofp INTEGER to float"),
    ("fmul", "fmul FLOAT, 2.0"),
    ("fcmp", "fcmp une FLOAT, 2.0"),
];

#[test]
fn an_instruction_keeps_its_opcode() {
    for pointer in ["ptr", "i8*"] {
        for (opcode, lines) in INSTRUCTIONS {
            let module = format!(
                "@target = internal global i8 0\ndefine PTR @f() personality PTR null {{\nstart:\n{lines}\nret PTR null\n}}"
            );
            let module = module.replace("INTEGER", INTEGER).replace("FLOAT", FLOAT);
            let module = module.replace("PTR", pointer).replace("TARGET", "@target");
            check(&module, "target", &format!(" {opcode} in @f"));
        }
    }
}

#[test]
fn an_index_stays_what_it_was() {
    let elements = "ptr null, ".repeat(122);
    let table = format!("@x = internal global i8 0\n@table = global [123 x ptr] [{elements}ptr @x]");
    check(&table, "x", "element 122 of @table");

    let used = "@a = internal global i8 0\n@x = internal global i8 0\n\
                @llvm.used = appending global [2 x ptr] [ptr @a, ptr @x]";
    check(used, "x", "entry 1 of @llvm.used");

    check(
        "%T = type { i8 }\n!notes = !{!0, !0, !1}\n!0 = !{}\n!1 = !{%T undef}",
        "%T",
        "operand 2 of !notes",
    );
}

#[test]
fn a_field_stays_a_field_although_another_chain_is_shorter() {
    let module = "%Inner = type { i8 }
        %Outer = type { i8, i16, %Inner }
        define void @f(ptr %p) {
          alloca %Outer
          getelementptr %Inner, ptr %p, i32 1
          ret void
        }";
    check(module, "%Inner", "field 2 of %Outer");
}

#[test]
fn constants_without_a_name_keep_what_they_are_called() {
    let long = "All work and no play makes a string longer than what is kept of it";
    let module = format!(
        r#"@alloc_00000000000000000000000000000001 = private constant [9 x i8] c"src/a.rs\0A"
        @alloc_00000000000000000000000000000002 = private constant <{{ ptr, [4 x i8] }}>
            <{{ ptr @alloc_00000000000000000000000000000001, [4 x i8] c"\09\00\00\00" }}>
        @alloc_00000000000000000000000000000003 = private constant [3 x i32] [i32 1, i32 2, i32 3]
        @.str = private constant [{} x i8] c"{long}"
        @vtable.0 = private constant <{{ [8 x i8], ptr, ptr }}> <{{ [8 x i8] c"\00\00\00\00\01\00\00\00",
            ptr @"_ZN35_$LT$u8$u20$as$u20$shapes..Draw$GT$4draw17h0123456789abcdefE", ptr @other }}>
        declare void @"_ZN35_$LT$u8$u20$as$u20$shapes..Draw$GT$4draw17h0123456789abcdefE"()
        declare void @other()
        @root = global [4 x ptr] [ptr @alloc_00000000000000000000000000000002,
            ptr @alloc_00000000000000000000000000000003, ptr @.str, ptr @vtable.0]"#,
        long.len()
    );
    check(
        &module,
        "alloc_00000000000000000000000000000001",
        r#"of { &"src/a.rs\n", … }"#,
    );
    check(
        &module,
        "alloc_00000000000000000000000000000002",
        r#"{ &"src/a.rs\n", … } is alive"#,
    );
    check(
        &module,
        "alloc_00000000000000000000000000000003",
        "data [3 x i32] is alive",
    );
    check(&module, ".str", "\"All work and no play makes a str…\" is alive");
    check(&module, "other", "slot 2 of vtable for <u8 as ");
}

#[test]
fn a_removed_symbol_keeps_its_dead_comdat_and_its_metadata() {
    let comdat =
        "$c = comdat any\n@c = linkonce global i8 0, comdat\n@x = linkonce global ptr null, comdat($c)";
    check(comdat, "x", "the rest of its comdat $c is dead too");
    check(
        "@x = internal global i8 0\n!notes = !{!0}\n!0 = !{ptr @x}",
        "x",
        "only metadata mentions it",
    );
}

#[test]
fn a_duplicate_symbol_keeps_its_status_whatever_the_roots_are() {
    let twice = "define void @twice() {\n  ret void\n}\n";
    for (call, status) in [("", Status::Removed), ("call void @twice()", Status::Alive)] {
        let first = format!("{twice}define void @main() {{\n  {call}\n  ret void\n}}\n");
        let mut options = Options::default();
        options.keep.push("main".to_owned());
        let inputs = vec![Input::new("a.ll", first), Input::new("b.ll", twice)];
        let mut workspace = Workspace::open(inputs, &options).unwrap();

        let reduced = workspace.reduce("duplicate-symbol").unwrap();
        let again = open_with(&reduced.text, &reduced.options)
            .why(&reduced.selection)
            .unwrap();
        assert_eq!(again.item.status, status);
        assert_eq!(again.reason, workspace.why("twice").unwrap().reason);
        assert_eq!(again.findings[0].code, "duplicate-symbol");
    }
}

#[test]
fn what_differs_is_said() {
    let elements = "ptr null, ".repeat(5000);
    let module = format!(
        "@x = internal global i8 0\n@near = internal global ptr @x\n@far = global [5001 x ptr] [{elements}ptr @near]"
    );
    let reduced = open(module).reduce("x").unwrap();
    let [difference] = &reduced.differences[..] else {
        panic!("{:?}", reduced.differences);
    };
    assert_eq!(difference.original, "element 5000 of @far");
    assert_eq!(difference.reduced, "element 4096 of @far");
    assert!(
        reduced
            .text
            .contains("; In the original: element 5000 of @far\n; But here: element 4096 of @far\n")
    );
}

#[test]
fn globalopt_rewrites_what_it_rewrote_and_no_more() {
    let module = "@written = internal global i32 0
        @read = internal global i32 7
        @table = internal global [2 x ptr] [ptr null, ptr @folded]
        @counter = internal global i32 0
        @short = internal alias void (), ptr @resolved
        @data = internal global [2 x i8] zeroinitializer
        @second = internal alias i8, getelementptr (i8, ptr @data, i64 1)
        define internal void @folded() { ret void }
        define dso_local void @resolved() { ret void }
        define void @main(ptr %sink) {
          store i32 1, ptr @written
          %read = load i32, ptr @read
          %count = load i32, ptr @counter
          store i32 %count, ptr %sink
          store i32 %read, ptr @counter
          %function = load ptr, ptr getelementptr (i8, ptr @table, i64 8)
          call void %sink(ptr %function, ptr @second)
          call void @short()
          ret void
        }";
    let mut options = Options::default();
    options.pass = whyalive::Pass::GlobalOpt;
    let mut workspace = open_with(module, &options);
    let mut removed = Vec::new();
    for symbol in workspace.report().symbols {
        let reduced = workspace.reduce(&symbol.name).unwrap();
        assert_eq!(reduced.differences, [], "{}", reduced.text);
        if symbol.status == Status::Removed {
            removed.push(symbol.name);
        }
    }
    removed.sort();
    assert_eq!(removed, ["@read", "@short", "@table", "@written"]);
}
