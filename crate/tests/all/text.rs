//! The reader of IR text: its grammar, its errors, and syntax that it has never seen.

use whyalive::{Options, Report, Severity, Status};

use crate::support::{fixture_text, refusal, report, report_with, status_of};

const TARGET: &str = "%T = type { i8 }\n@target = internal global i8 0\n";

fn in_function(instructions: &str) -> String {
    format!(
        "{TARGET}define void @f(ptr %p, i32 %n) personality ptr null {{\nentry:\n  {instructions}\n  ret void\n}}\n"
    )
}

fn messages(report: &Report) -> Vec<String> {
    let describe = |finding: &whyalive::Finding| {
        format!(
            "{}: {} {}",
            finding.code,
            finding.message,
            finding.advice.clone().unwrap_or_default()
        )
    };
    report.findings.iter().map(describe).collect()
}

#[test]
fn every_instruction_keeps_its_operands() {
    const ADDRESS: &str = "ptrtoint (ptr @target to i32)";
    let instructions = [
        "ret ptr @target",
        "resume ptr @target",
        "switch i32 ADDRESS, label %entry [ i32 1, label %entry i32 2, label %entry ]",
        "indirectbr ptr @target, [label %entry]",
        "invoke fastcc noundef i8 @target() #0 to label %entry unwind label %entry",
        "callbr void asm sideeffect \"\", \"r,!i\"(ptr @target) to label %entry [label %entry]",
        "%s = catchswitch within none [label %entry] unwind to caller\n%c = catchpad within %s [ptr @target]\ncatchret from %c to label %entry",
        "%c = cleanuppad within none [ptr @target]\ncleanupret from %c unwind label %entry",
        "landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] [ptr @target]",
        "fneg nnan float bitcast (i32 ADDRESS to float)",
        "add nuw nsw i32 %n, ADDRESS",
        "icmp samesign ult ptr %p, @target",
        "fcmp fast true float 0x7FF8000000000000, bitcast (i32 ADDRESS to float)",
        "alloca inalloca i8, i32 ADDRESS, align 4, addrspace(5)",
        "load atomic volatile i8, ptr @target syncscope(\"agent\") acquire, align 1, !note !{}",
        "store ptr @target, ptr %p, align 4294967296",
        "cmpxchg weak ptr %p, ptr null, ptr @target acq_rel monotonic",
        "atomicrmw volatile xor ptr @target, i8 -1 seq_cst",
        "getelementptr inbounds nuw i8, ptr %p, i32 ADDRESS",
        "zext nneg i32 ADDRESS to i64",
        "phi ptr [ %p, %entry ], [ @target, %entry ], !note !{}",
        "select i1 true, ptr %p, ptr @target",
        "va_arg ptr @target, i32",
        "insertelement <vscale x 2 x ptr> poison, ptr @target, i32 0",
        "shufflevector <2 x ptr> splat (ptr @target), <2 x ptr> undef, <2 x i32> zeroinitializer",
        "insertvalue { i8, <{ ptr }> } undef, ptr @target, 1, 0",
        "extractvalue { ptr } { ptr @target }, 0",
        "freeze ptr @target",
        "musttail call cc 10 range(i8 0, 2) i8 (ptr, ...) %p(ptr align(8) \"k\"=\"v\" @target, ...)",
    ];
    for instruction in instructions {
        let module = in_function(&instruction.replace("ADDRESS", ADDRESS)) + "attributes #0 = { cold }";
        let report = report(&module);
        assert_eq!(status_of(&report, "@target"), Status::Alive, "{instruction}");
        assert_eq!(messages(&report), [""; 0], "{instruction}");
    }
}

#[test]
fn a_name_is_a_type_or_a_value_by_its_position() {
    let report = report(
        "%0 = type { i8 }\n%1 = type { i16 }\n%T = type { i32 }\n%U = type { i64 }
         define %0 @f(%0, %T %U) {
         1:
           %T = insertvalue %0 %0, i8 1, 0
           br label %1
         }",
    );
    let statuses = ["%0", "%1", "%T", "%U"].map(|name| status_of(&report, name));
    assert_eq!(
        statuses,
        [
            Status::Retained,
            Status::Dropped,
            Status::Retained,
            Status::Dropped
        ]
    );
}

#[test]
fn line_breaks_mean_nothing() {
    for name in [
        "diarglist",
        "vfe-relative-loads",
        "empty-ctors",
        "comdat-aliases",
        "variable-attributes",
    ] {
        let text = fixture_text(&format!("rules/{name}.ll"));
        let code: Vec<&str> = text.lines().filter(|line| !line.starts_with(';')).collect();
        let verdicts = |report: Report| (report.symbols, report.types);
        assert_eq!(
            verdicts(report(code.join(" "))),
            verdicts(report(&text)),
            "{name} on one line"
        );
        let spread = code
            .join("\n")
            .replace(", ", "\n,\n")
            .replace('(', "\n(\n")
            .replace(" = ", "\n=\n");
        assert_eq!(
            verdicts(report(&spread)),
            verdicts(report(&text)),
            "{name} on many lines"
        );
    }
}

#[test]
fn spellings_of_one_name_are_one_symbol() {
    let report = report(
        r#"@"a\62" = internal global i8 0
           @"0" = internal global i8 0
           @0 = internal global i8 0
           @"" = internal global i8 0
           @"x y\\\ff" = global [3 x ptr] [ptr @ab, ptr @0, ptr @1]"#,
    );
    let statuses: Vec<_> = report
        .symbols
        .iter()
        .map(|symbol| (symbol.name.as_str(), symbol.status.as_str()))
        .collect();
    let wanted = [
        ("@ab", "alive"),
        ("@\"0\"", "removed"),
        ("@0", "alive"),
        ("@1", "alive"),
        (r#"@"x y\\\FF""#, "alive"),
    ];
    assert_eq!(statuses, wanted);
}

#[test]
fn the_version_follows_the_pointers() {
    let version = |text: &str| report(text).summary.llvm;
    assert_eq!(version("@g = global i8* null"), 14);
    assert_eq!(version("@g = global ptr null ; i8*"), 22);
    assert_eq!(version("@g = global i8* null\n@h = global ptr null"), 22);
    assert_eq!(version("@g = global i8 0"), 22);
}

#[test]
fn a_comparison_folds_by_a_later_definition() {
    let module =
        |linkage| format!("@test = global i1 icmp eq (i8* @later, i8* null)\n@later = {linkage} global i8");
    assert_eq!(status_of(&report(module("external")), "@later"), Status::Removed);
    assert_eq!(status_of(&report(module("extern_weak")), "@later"), Status::Alive);
}

#[test]
fn errors_say_where_and_what() {
    let cases = [
        (
            "@g = global i8 0\n@h = globl i8 0",
            (2, 12),
            "expected `global`, `constant`, `alias` or `ifunc`",
        ),
        (
            "@g = global [2 x i8] [i8 1 i8 2]",
            (1, 28),
            "expected `,` or `]`, found `i8`",
        ),
        (
            "@g = global i8 0\n\n@g = global i8 1",
            (3, 1),
            "@g is defined twice, first on line 1",
        ),
        (
            "%T = type {}\n%T = type {}",
            (2, 1),
            "the type %T is defined twice",
        ),
        (
            "@g = global i8 0\n@h = global i8 ?",
            (2, 16),
            "expected a value, found `?`",
        ),
        ("!0 = !{}\n!0 = !{}", (2, 1), "!0 is defined twice"),
        (
            "define void @f() {\n  store i8 0 ptr null\n}",
            (2, 14),
            "expected `,`, found `ptr`",
        ),
        ("define void @f() {\n  ret void ¿\n}", (2, 12), "found `¿`"),
        (
            "@g = global i8 0, section \"a\n@h = global i8 0",
            (1, 27),
            "a string that is never closed",
        ),
    ];
    for (text, position, message) in cases {
        let error = refusal(text);
        let place = error
            .place
            .as_ref()
            .and_then(|place| place.text.as_ref())
            .unwrap();
        assert_eq!((place.line, place.column), position, "{error}");
        assert!(error.message.contains(message), "{error}");
    }
}

#[test]
fn newer_syntax_keeps_what_it_names() {
    let instructions = [
        "%r = teleport safely %T, ptr @target, !note !{}",
        "teleport [ptr @target,\n  %T undef]",
        "store sneaky %T undef, ptr @target, stride 4",
        "call newcc void @f(ptr owned(%T) @target, i32 0) tidy",
        "call void @f(ptr signed(%T, ptr @target), i32 0)",
        "%r = load b8, ptr @target\n  %s = alloca tagged(%T)",
    ];
    for instruction in instructions {
        let report = report(in_function(instruction));
        assert_eq!(status_of(&report, "@target"), Status::Alive, "{instruction}");
        assert_eq!(status_of(&report, "%T"), Status::Retained, "{instruction}");
        assert!(!report.findings.is_empty(), "{instruction}");
        let is_note = |finding: &whyalive::Finding| {
            finding.code == "unknown-syntax" && finding.severity == Severity::Note
        };
        assert!(
            report.findings.iter().all(is_note),
            "{instruction}: {:?}",
            messages(&report)
        );
    }
}

#[test]
fn an_unknown_instruction_ends_where_the_next_starts() {
    let report = report(in_function("teleport ptr %p\n  call void @f(ptr @target, i32 0)"));
    assert_eq!(status_of(&report, "@target"), Status::Alive);
    assert_eq!(report.findings.len(), 1, "{:?}", messages(&report));
}

#[test]
fn newer_definitions_and_metadata_are_read() {
    let report = report(format!(
        "{TARGET}target flavour = \"mint\"
         @g = shiny global ptr wrapped(ptr @target), alignment_hint 4
         declare borrowed ptr @d(ptr borrowed 8) pure_as(snow) #0
         attributes #0 = {{ frobnicate(1) }}
         !notes = !{{!0}}
         !0 = !DISwiftThing(name: \"x\", spareBits: %T undef)"
    ));
    assert_eq!(
        (status_of(&report, "@target"), status_of(&report, "%T")),
        (Status::Alive, Status::Retained)
    );
    let words: Vec<&str> = report
        .findings
        .iter()
        .map(|finding| finding.subject.as_str())
        .collect();
    let wanted = [
        "flavour",
        "shiny",
        "wrapped",
        "alignment_hint",
        "borrowed",
        "pure_as",
        "frobnicate",
        "DISwiftThing",
        "spareBits",
    ];
    assert_eq!(words, wanted);
}

#[test]
fn a_typing_mistake_gets_the_right_spelling() {
    let cases = [
        (
            in_function("store i8 0, ptr @traget"),
            "incomplete-module",
            "did you mean @target?",
        ),
        (
            in_function("br label %entyr"),
            "incomplete-module",
            "did you mean %entry?",
        ),
        (
            in_function("store i8 0, ptr %7"),
            "incomplete-module",
            "%7 is used but never defined",
        ),
        (
            in_function("fence seq_cst, !note !4"),
            "incomplete-module",
            "!4 is used but never defined",
        ),
        (in_function("alloca %TT"), "undefined-type", "Did you mean %T?"),
        (
            in_function("cal void @f(ptr %p, i32 0)"),
            "unknown-syntax",
            "Did you mean `call`?",
        ),
        (
            "@g = interal global i8 0".to_owned(),
            "unknown-syntax",
            "Did you mean `internal`?",
        ),
        (
            "$group = comdat any\n@g = global i8 0, comdat($gruop)".to_owned(),
            "incomplete-module",
            "did you mean $group?",
        ),
    ];
    for (text, code, hint) in cases {
        let found = messages(&report(&text));
        assert!(
            found.len() == 1 && found[0].starts_with(code) && found[0].contains(hint),
            "{found:?}"
        );
    }
}

#[test]
fn a_type_in_an_argument_list_outlives_its_global() {
    let module = fixture_text("rules/diarglist.ll").replace("%T undef", "[1 x %T]* @table")
        + "@table = internal global [1 x %T] zeroinitializer\n";
    let fixed = report(&module);
    assert_eq!(
        (status_of(&fixed, "@table"), status_of(&fixed, "%T")),
        (Status::Removed, Status::Retained)
    );

    let mut options = Options::default();
    options.without.push("diarglist".to_owned());
    let broken = report_with(&module, &options);
    assert_eq!(status_of(&broken, "%T"), Status::Lost);
    assert!(
        messages(&broken)[0].contains("use of undefined type named 'T'"),
        "{:?}",
        messages(&broken)
    );
}

#[test]
fn a_cast_to_the_first_field_is_the_same_constant_as_its_gep() {
    // A constant that only metadata uses is destroyed, unless code uses an equal one.
    let module = |in_code: &str| {
        format!(
            "%S = type {{ i8 }}\n%Pair = type {{ i8*, i8 }}\n@g = global %S zeroinitializer
             define internal void @dead() {{ store %Pair {{ i8* {in_code}, i8 1 }}, %Pair* null ret void }}
             !notes = !{{!0}}\n!0 = !{{%Pair {{ i8* bitcast (%S* @g to i8*), i8 1 }}}}"
        )
    };
    let pair = |in_code| status_of(&report(module(in_code)), "%Pair");
    assert_eq!(
        pair("getelementptr inbounds (%S, %S* @g, i32 0, i32 0)"),
        Status::Retained
    );
    assert_eq!(
        pair("getelementptr inbounds (%S, %S* @g, i32 1, i32 0)"),
        Status::Dropped
    );
}
