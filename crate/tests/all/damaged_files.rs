//! Files that a crash, a transfer, an editor or an old compiler has left in a state that needs explaining.

use whyalive::{Status, Workspace};

use crate::support::{fixture, open, refusal, report, status_of};

const SMALL: &str = include_str!("../fixtures/small.ll");

/// The code and line of each finding.
fn findings(workspace: &Workspace) -> Vec<(String, Option<u32>)> {
    let all = workspace.report().findings.into_iter();
    all.map(|finding| (finding.code, finding.line)).collect()
}

#[test]
fn nul_bytes_make_a_module_incomplete() {
    let lines = [
        "@first = global i8 0\n",
        "@flag = internal global i8 0\n",
        "; the table\n",
        "@table = global ptr @flag\n",
        "; the end\n",
    ];
    let module = lines.concat();
    let table = module.find("@table").unwrap();
    let comment = module.find("the table").unwrap();
    let last_comment = module.find("the end").unwrap();
    for (lost, line) in [
        (table..module.len(), 4),
        (table + 9..module.len(), 4),
        (comment..module.len(), 3),
        (comment..last_comment + 7, 3),
        (0..lines[0].len(), 1),
    ] {
        let mut damaged = module.clone().into_bytes();
        damaged[lost.clone()].fill(0);
        let mut workspace = open(damaged);
        let nul_bytes = &workspace.report().findings[0];
        assert_eq!(nul_bytes.code, "incomplete-module", "{lost:?}");
        assert!(nul_bytes.message.contains("NUL bytes"), "{nul_bytes:?}");
        let is_placed =
            nul_bytes.line == Some(line) || nul_bytes.message.starts_with(&format!("Line {line}:"));
        assert!(is_placed, "{nul_bytes:?}");
        assert!(
            !workspace.check(&["flag".to_owned()], &[]).unwrap().passed,
            "{lost:?}"
        );
    }
}

#[test]
fn nul_bytes_are_named_where_nothing_can_be_read() {
    let error = refusal("@a = global i8 0\n@b = glo\0\0\0\0 0\n@c = global i8 0\n");
    assert!(error.message.contains("NUL bytes"), "{error}");
    let place = error.place.unwrap().text.unwrap();
    assert_eq!((place.line, place.column), (2, 9));
    assert!(refusal([0; 4096]).message.contains("NUL bytes"));
    assert!(
        refusal("{\"decls\": [{\"na\0\0\0\0")
            .message
            .contains("NUL bytes")
    );
}

#[test]
fn a_single_nul_byte_loses_nothing() {
    assert_eq!(findings(&open(format!("; a\0b\n{SMALL}"))), []);
    assert!(open(format!("{SMALL}\0")).summary().complete);
}

#[test]
fn an_archive_cut_between_members_is_refused() {
    for name in ["gnu.a", "darwin.a", "coff.a"] {
        let whole = fixture(&format!("containers/{name}"));
        // A member's header has 60 bytes, and ends in these two.
        let last_header = whole.windows(2).rposition(|pair| pair == b"`\n").unwrap() + 2 - 60;
        let error = refusal(&whole[..last_header]);
        assert!(
            error.message.contains("is cut off: its index lists"),
            "{name}: {error}"
        );
        assert_eq!(error.place.unwrap().offset, Some(last_header as u64), "{name}");
    }
}

const PATCH_HEADER: &str = "--- /dev/null\n+++ b/list.ll\n@@ -0,0 +1 @@\n+@node = private global i8 1\n";

#[test]
fn a_hunk_is_read_past_its_count() {
    for rest in [
        "+@head = global ptr @node\n",
        "\n+@head = global ptr @node\n-- \n2.50\n",
    ] {
        let report = report(format!("{PATCH_HEADER}{rest}"));
        assert_eq!(status_of(&report, "@node"), Status::Alive, "{rest}");
        assert!(report.summary.complete, "{rest}");
        let is_noted = report
            .findings
            .iter()
            .any(|finding| finding.message.contains("more lines than its header"));
        assert!(is_noted, "{:?}", report.findings);
    }
}

#[test]
fn ir_outside_a_hunk_is_not_lost_silently() {
    for rest in [
        "@head = global ptr @node\n",
        "And also:\n+@head = global ptr @node\n",
    ] {
        let report = report(format!("{PATCH_HEADER}{rest}"));
        assert!(!report.summary.complete, "{rest}");
        assert!(
            report.findings[0]
                .message
                .contains("@head = global ptr @node` stands outside"),
            "{rest}"
        );
    }
    let next_mail = "-- \n2.50\n\nSubject: [PATCH 2/2] Explain\n\n@head = global ptr @node\n";
    assert!(report(format!("{PATCH_HEADER}{next_mail}")).summary.complete);
}

#[test]
fn a_git_lfs_pointer_is_named() {
    let error = refusal(format!(
        "version https://git-lfs.github.com/spec/v1\noid sha256:{:064}\nsize 2048\n",
        7
    ));
    assert!(error.message.contains("a Git LFS pointer"), "{error}");
    assert!(error.help.unwrap().contains("git lfs pull"));
}

#[test]
fn a_binary_that_was_saved_as_text_is_named() {
    let bitcode = fixture("bitcode/lazy.bc");
    let mut wrapped = b"\xDE\xC0\x17\x0B\0\0\0\0\x14\0\0\0".to_vec();
    wrapped.extend(&bitcode);
    // What becomes of a byte beyond ASCII: in Latin-1, in code page 437, in UTF-8 and in ASCII.
    let code_pages: [fn(u8) -> char; 4] = [char::from, |_| '└', |_| '\u{FFFD}', |_| '?'];
    let mut damaged_files = Vec::new();
    for binary in [&bitcode, &wrapped, &fixture("containers/gnu.a")] {
        for code_page in code_pages {
            let decode = |&byte: &u8| {
                if byte.is_ascii() {
                    char::from(byte)
                } else {
                    code_page(byte)
                }
            };
            let text = binary
                .iter()
                .map(decode)
                .collect::<String>()
                .replace('\n', "\r\n")
                + "\r\n";
            damaged_files.push(
                format!("\u{FEFF}{text}")
                    .encode_utf16()
                    .flat_map(u16::to_le_bytes)
                    .collect(),
            );
            damaged_files.push(text.into_bytes());
        }
    }
    let lines: Vec<&[u8]> = bitcode.split(|&byte| byte == b'\n').chain([&b""[..]]).collect();
    damaged_files.push(lines.join(&b"\r\n"[..]));

    for damaged in damaged_files {
        let error = refusal(damaged);
        assert!(
            error
                .message
                .contains("saved as text, as a PowerShell redirect does"),
            "{error}"
        );
    }
}

#[test]
fn an_undefined_attribute_group_alone_is_only_a_note() {
    let module = "@spare = internal global i8 0\ndeclare void @exit(i32) #3\ndefine void @start() #7 {\n  call void @exit(i32 0)\n  unreachable\n}\n";
    let mut workspace = open(module);
    assert_eq!(
        findings(&workspace),
        [("undefined-attributes".to_owned(), Some(2))]
    );
    assert!(workspace.check(&["spare".to_owned()], &[]).unwrap().passed);
    assert!(workspace.prune().is_ok());

    let lacks_a_global = module.replace("declare", "; declare");
    let filtered = module.replace(" #7", "");
    let cut_off = format!("; ModuleID = 'start.c'\n{module}");
    for incomplete in [lacks_a_global, filtered, cut_off] {
        assert!(!open(&incomplete).summary().complete, "{incomplete}");
    }
}

#[test]
fn the_syntax_of_old_versions_is_named() {
    let function = |line: &str| format!("define void @f(i16* %p) {{\n  {line}\n  ret void\n}}\n");
    let after_variable =
        |line: &str| format!("@v = global [2 x i16] zeroinitializer\n{line}\n@w = global i8 0\n");
    for (module, message) in [
        (
            function("load volatile i16* %p"),
            "`load` without a result type is the syntax of LLVM 3.6 and older",
        ),
        (
            function("getelementptr inbounds i16* %p, i32 1"),
            "without an element type is the syntax of LLVM 3.6",
        ),
        (
            after_variable("@p = global i16* getelementptr ([2 x i16]* @v, i32 0, i32 1)"),
            "LLVM 3.6 and older",
        ),
        (
            after_variable("@a = alias [2 x i16]* @v"),
            "`alias` without a value type is the syntax of LLVM 3.7",
        ),
        (after_variable("!0 = metadata !{i32 1}"), "LLVM 3.5 and older"),
        (function("load i16 i16* %p"), "expected `,`, found `i16`"),
    ] {
        let error = refusal(module);
        assert!(error.message.contains(message), "{error}");
        assert_eq!(error.place.unwrap().text.unwrap().line, 2, "{message}");
    }
}

/// `text` with each kind of line end, in each encoding that has a byte-order mark and in plain UTF-8.
fn saved_in_every_way(text: &str) -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for line_end in ["\n", "\r\n", "\r"] {
        let plain = text.replace('\n', line_end);
        let marked = format!("\u{FEFF}{plain}");
        files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        files.push(marked.into_bytes());
        files.push(plain.into_bytes());
    }
    files
}

#[test]
fn line_ends_marks_and_blank_lines_change_no_answer() {
    let run = "; RUN: opt -passes=internalize -internalize-public-api-list=main %s";
    let clean = report(SMALL);
    for file in saved_in_every_way(&format!("\n \t\n{run}\n{SMALL}\n\n")) {
        let mut workspace = open(&file);
        let report = workspace.report();
        assert_eq!((&report.symbols, &report.types), (&clean.symbols, &clean.types));
        assert!(report.summary.complete);
        assert_eq!(report.summary.suggestions[0].options.keep, ["main"]);
        let path = &workspace.why("helper").unwrap().paths[0];
        assert_eq!(path.last().unwrap().line, Some(16));
        assert_eq!(workspace.excerpt(0, 2, 2).unwrap().text, format!(" \t\n{run}"));
    }
}

#[test]
fn an_error_has_its_place_however_the_file_was_saved() {
    for file in saved_in_every_way("@a = global i8 0\n\n@\"é😀\" = global i8 ]\n@c = global i8 0\n") {
        let place = refusal(&file).place.unwrap().text.unwrap();
        assert_eq!(
            whyalive::unstable::excerpt_of(file, place.line, 1).text,
            place.excerpt
        );
        assert_eq!((place.line, place.column), (3, 20));
        assert_eq!(place.excerpt, "@\"é😀\" = global i8 ]");
    }
}

#[test]
fn text_is_not_decoded_without_a_mark() {
    let unmarked: Vec<u8> = SMALL.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(refusal(unmarked).help.unwrap().contains("UTF-16"));
    let latin1_space = refusal(b"@a = global i8 0\n@b = global\xA0i8 0\n@c = global i8 0\n");
    assert_eq!(
        latin1_space.message,
        "expected a type, found a byte that is not UTF-8"
    );
}
