//! Archives and object files.

use whyalive::{Input, Linker, Options, Status, Workspace};

use crate::support::{fixture, refusal, report, status_of};

const MAIN: &str =
    "declare i32 @used(i32)\ndefine i32 @main() {\n  %x = call i32 @used(i32 0)\n  ret i32 %x\n}\n";

pub fn archive(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = b"!<arch>\n".to_vec();
    for (name, content) in members {
        bytes.extend(
            format!(
                "{:16}{:<12}{:<6}{:<6}{:<8}{:<10}`\n",
                format!("{name}/"),
                0,
                0,
                0,
                644,
                content.len()
            )
            .bytes(),
        );
        bytes.extend(*content);
        bytes.resize(bytes.len().next_multiple_of(2), b'\n');
    }
    bytes
}

fn object(name: &str) -> Vec<u8> {
    fixture(&format!("containers/{name}"))
}

fn open(inputs: Vec<(&str, Vec<u8>)>) -> Workspace {
    open_by(None, inputs)
}

fn open_by(linker: Option<Linker>, inputs: Vec<(&str, Vec<u8>)>) -> Workspace {
    let mut options = Options::default();
    options.linker = linker;
    Workspace::open(
        inputs
            .into_iter()
            .map(|(name, bytes)| Input::new(name, bytes))
            .collect(),
        &options,
    )
    .unwrap()
}

/// Each module's name, and what it was linked for.
fn modules(workspace: &Workspace) -> Vec<String> {
    let describe = |module: whyalive::Module| match module.pulled_by {
        _ if !module.linked => format!("{} unwanted", module.name),
        Some(symbol) => format!("{} for {symbol}", module.name),
        None => module.name,
    };
    workspace.summary().modules.into_iter().map(describe).collect()
}

#[test]
fn every_format_gives_the_same_module() {
    let objects = [
        "elf.o",
        "elf32-big-endian.o",
        "fat-lto.o",
        "mach-o.o",
        "coff.o",
        "wasm.o",
    ];
    for name in objects.into_iter().chain(["gnu.a", "darwin.a", "coff.a"]) {
        let report = report(object(name));
        let mut names: Vec<&str> = report.symbols.iter().map(|symbol| symbol.name.as_str()).collect();
        names.sort_unstable();
        assert_eq!(names, ["@helper", "@unused", "@used"], "{name}");
        assert_eq!(
            (report.summary.counts.alive, report.findings.len()),
            (3, 0),
            "{name}"
        );
    }
}

#[test]
fn a_member_is_linked_on_demand_wherever_its_archive_stands() {
    let library = archive(&[
        ("other.o", &fixture("bitcode/lazy.bc")),
        ("lib.o", &object("elf.o")),
        ("again.o", &object("elf.o")),
    ]);
    let members = [
        "lib.a(other.o) unwanted",
        "lib.a(lib.o) for @used",
        "lib.a(again.o) unwanted",
    ];
    let mut after = open(vec![("main.ll", MAIN.into()), ("lib.a", library.clone())]);
    assert_eq!(modules(&after)[1..], members);
    assert_eq!(
        modules(&open(vec![("lib.a", library), ("main.ll", MAIN.into())]))[..3],
        members
    );
    assert_eq!(
        (after.summary().counts.errors, after.summary().counts.bodies_read),
        (0, 4)
    );

    let why = after.why("used").unwrap();
    assert_eq!(
        why.linking[1],
        "The archive member lib.a(lib.o) is linked because @main of main.ll needs @used."
    );
    assert!(
        why.linking[2].contains("lib.a(again.o) is not used"),
        "{:?}",
        why.linking
    );
    assert_eq!(
        why.referrers[0].step.note.as_deref(),
        Some("pulls in the archive member lib.a(lib.o)")
    );
}

#[test]
fn a_kept_symbol_pulls_its_member() {
    let mut workspace = open(vec![
        ("start.ll", b"@start = global i8 0".into()),
        ("lib.a", object("gnu.a")),
    ]);
    assert_eq!(modules(&workspace)[1], "lib.a(elf.o) unwanted");
    let mut options = Options::default();
    options.linker = Some(Linker::LlvmLink);
    options.keep.push("use?".to_owned());
    workspace.set_options(&options).unwrap();
    assert_eq!(modules(&workspace)[1], "lib.a(elf.o) for @used");
    assert_eq!(status_of(&workspace.report(), "@helper"), Status::Alive);
    assert!(
        workspace.why("used").unwrap().linking[1].ends_with("because @used is one of the symbols to keep.")
    );
}

#[test]
fn a_weak_reference_pulls_no_member() {
    let weak = MAIN
        .replace("declare", "declare extern_weak")
        .replace("@used", "@unused");
    let mut workspace = open(vec![("main.ll", weak.into()), ("lib.a", object("gnu.a"))]);
    assert_eq!(modules(&workspace), ["main.ll", "lib.a(elf.o) unwanted"]);
    assert_eq!(workspace.report().largest_removed, []);
    let why = workspace.why("used").unwrap();
    assert_eq!(why.item.status, Status::Removed);
    assert!(
        why.reason
            .contains("nothing asks for a symbol of the archive member lib.a(elf.o)"),
        "{}",
        why.reason
    );
    // The bodies of such a member are read when a question needs them.
    assert_eq!(workspace.why("helper").unwrap().referrer_count, 1);
}

#[test]
fn machine_code_is_a_finding_for_llvm_link_and_a_link_alone() {
    let library = archive(&[
        ("lib.rmeta", b"crate"),
        ("lib.o", &object("elf.o")),
        ("asm.o", &object("native.o")),
    ]);
    let report = open_by(
        Some(Linker::LlvmLink),
        vec![
            ("main.ll", MAIN.into()),
            ("lib.rlib", library),
            ("start.o", object("native.o")),
        ],
    )
    .report();
    assert_eq!(status_of(&report, "@helper"), Status::Alive);
    let findings: Vec<_> = report
        .findings
        .iter()
        .map(|it| (it.code.as_str(), it.message.split(',').next().unwrap()))
        .collect();
    let expected = [
        "The member asm.o of lib.rlib has no bitcode",
        "start.o has machine code but no bitcode",
    ];
    assert_eq!(findings, expected.map(|message| ("no-bitcode", message)));

    for alone in [object("native.o"), archive(&[("asm.o", &object("native.o"))])] {
        let summary = open(vec![("input", alone)]).summary();
        assert_eq!(summary.language, whyalive::Language::Native);
        assert!(summary.counts.functions_alive > 0);
    }
    let error = refusal(archive(&[]));
    assert_eq!(error.message, "there is no bitcode in input");
    assert!(error.help.unwrap().contains("-flto"));
}

#[test]
fn a_cut_off_container_is_refused_with_an_offset() {
    for name in ["elf.o", "mach-o.o", "coff.o", "wasm.o", "gnu.a"] {
        let whole = object(name);
        let error = refusal(&whole[..whole.len() / 2]);
        assert!(error.message.contains("cut off or corrupt"), "{name}: {error}");
        assert!(error.place.unwrap().offset.is_some(), "{name}");
    }
    assert!(refusal("!<thin>\n").message.contains("thin archive"));
}

#[test]
fn a_file_without_bitcode_is_no_archive_member() {
    let start = ("start.o", object("native.o"));
    let assembly = ("asm.a", archive(&[("asm.o", &object("native.o"))]));
    let library = ("lib.a", object("gnu.a"));
    let program = open_by(
        Some(Linker::LlvmLink),
        vec![start.clone(), ("main.ll", MAIN.into()), assembly, library.clone()],
    );
    assert_eq!(
        modules(&program),
        ["start.o", "main.ll", "asm.a", "lib.a(elf.o) for @used"]
    );
    // What machine code needs is unseen, so with no other IR every member is linked.
    assert_eq!(
        modules(&open_by(Some(Linker::LlvmLink), vec![start, library])),
        ["start.o", "lib.a(elf.o)"]
    );
}
