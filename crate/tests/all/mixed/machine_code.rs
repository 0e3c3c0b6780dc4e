//! IR beside machine code. The sources of the objects are in `fixtures/mixed`.

use whyalive::{Cut, Input, Language, Linker, Options, References, Status, Workspace};

use super::{alive, function, ir, link, options};
use crate::containers::archive;
use crate::support::{fixture, status_of};

fn object(name: &str) -> Input {
    Input::new(name, fixture(&format!("mixed/{name}")))
}

/// It calls `native`, which calls back.
fn program(triple: &str) -> Input {
    let with_type = |name| {
        format!(
            "%{name} = type {{ i8, i64 }}\ndefine void @{name}() {{\n  %slot = alloca %{name}\n  ret void\n}}\n"
        )
    };
    let parts = [
        format!("target triple = \"{triple}\"\ndeclare void @native()\n"),
        function("main", &["native", "helper"]),
        function("internal helper", &[]),
        function("unused", &[]),
        with_type("called_back"),
        with_type("named_by_dead_code").replace("i64", "i32"),
    ];
    Input::new("main.ll", parts.concat())
}

#[test]
fn a_chain_passes_from_ir_to_machine_code_and_back() {
    for (triple, name) in [
        ("x86_64-pc-linux-gnu", "elf.o"),
        ("wasm32-unknown-unknown", "wasm.o"),
    ] {
        let mut workspace = link(vec![program(triple), object(name)], &[]);
        assert_eq!(
            alive(&workspace),
            ["called_back", "helper", "helper.1", "main", "native"],
            "{name}"
        );
        let reason = workspace.why("called_back").unwrap().reason;
        assert!(reason.contains("3 steps from the root @main"), "{reason}");
        let reason = workspace.why("@named_by_dead_code").unwrap().reason;
        assert!(reason.contains("from @native_unused"), "{reason}");

        // The pass leaves both functions, and only the linker removes the second.
        let report = workspace.report();
        assert_eq!(status_of(&report, "%called_back"), Status::Retained);
        assert_eq!(status_of(&report, "%named_by_dead_code"), Status::Dropped);
        assert!(workspace.reduce("@main").is_err());

        for (from, to, left) in [("@main", "@native", 2), ("@helper", "@called_back", 4)] {
            let mut options = options(&[]);
            options.cuts.push(Cut::new(from, to));
            workspace.set_options(&options).unwrap();
            assert_eq!(alive(&workspace).len(), left, "{name} without {to}");
        }
    }
}

#[test]
fn without_collection_all_stays_that_machine_code_names() {
    let inputs = vec![program("x86_64-pc-linux-gnu"), object("elf.o")];
    let report = link(inputs, &["--no-gc-sections"]).report();
    assert_eq!(status_of(&report, "@named_by_dead_code"), Status::Alive);
    assert_eq!(status_of(&report, "@unused"), Status::Removed);
}

#[test]
fn an_object_of_another_format_keeps_all_that_it_names() {
    for (triple, name) in [
        ("arm64-apple-macos", "mach-o.o"),
        ("x86_64-pc-windows-msvc", "coff.o"),
    ] {
        let report = link(vec![program(triple), object(name)], &[]).report();
        assert_eq!(report.summary.references, References::Partial, "{name}");
        assert_eq!(status_of(&report, "@named_by_dead_code"), Status::Alive, "{name}");
        assert_eq!(status_of(&report, "@unused"), Status::Removed, "{name}");
    }
}

#[test]
fn machine_code_is_extracted_for_the_calls_that_code_generation_adds() {
    let text = "
define i128 @main(ptr %to, ptr %from, i64 %size, i128 %x, i128 %y) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %size, i1 false)
  %quotient = udiv i128 %x, %y
  ret i128 %quotient
}
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)";
    let library = Input::new("rt.a", archive(&[("runtime.o", &fixture("mixed/runtime.o"))]));
    let mut workspace = link(vec![ir("main.ll", text), library], &[]);
    assert_eq!(
        alive(&workspace),
        ["__udivti3", "llvm.memcpy.p0.p0.i64", "main", "memcpy"]
    );
    assert!(
        workspace
            .why("@memcpy")
            .unwrap()
            .reason
            .contains("the code generator may add")
    );
}

#[test]
fn a_used_static_of_a_rust_library_is_kept() {
    for (name, status) in [
        ("libplugin.rlib", Status::Alive),
        ("libplugin.a", Status::Removed),
    ] {
        let library = Input::new(name, archive(&[("plugin.o", &fixture("mixed/plugin.bc"))]));
        let workspace = link(vec![ir("main.ll", &function("main", &[])), library], &[]);
        assert_eq!(status_of(&workspace.report(), "@register"), status, "{name}");
    }
}

#[test]
fn embedded_bitcode_is_read_unless_lld_has_machine_code_for_everything() {
    let fat = || Input::new("fat.o", fixture("containers/fat-lto.o"));
    let read = |inputs, keep: &[&str], linker_args: &[&str]| {
        let mut options = options(linker_args);
        options.linker = None;
        options.keep = keep.iter().map(|&glob| glob.to_owned()).collect();
        let summary = Workspace::open(inputs, &options).unwrap().summary();
        (
            summary.linker,
            summary.language,
            summary.modules[0].format.as_str(),
        )
    };
    assert_eq!(
        read(vec![fat()], &[], &[]),
        (Linker::LlvmLink, Language::Llvm, "bitcode")
    );
    assert_eq!(
        read(vec![fat()], &["used"], &[]),
        (Linker::Lld, Language::Native, "elf")
    );
    let as_bitcode = (Linker::Lld, Language::Llvm, "bitcode");
    assert_eq!(read(vec![fat()], &["used"], &["--fat-lto-objects"]), as_bitcode);
    assert_eq!(read(vec![fat(), ir("main.ll", "")], &["used"], &[]), as_bitcode);
}

#[test]
fn machine_code_beside_ir_makes_lld_the_default() {
    let inputs = vec![program("x86_64-pc-linux-gnu"), object("elf.o")];
    let report = Workspace::open(inputs, &Options::default()).unwrap().report();
    assert_eq!((report.summary.linker, report.findings.len()), (Linker::Lld, 0));
    assert_eq!(status_of(&report, "@unused"), Status::Alive);
}
