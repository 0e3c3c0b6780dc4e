//! Scripts, and what is read from them. `tests/all/links` has those that lld judges.

use super::{Mention, ObjectName, looks_like_script};
use crate::diagnostic::Result;
use crate::native::files::File;
use crate::native::invocation::Invocation;
use crate::native::options::Flavor;

const OBJECT: &str = "\x7fELF\0";

fn load(files: &[(&str, &str)], arguments: &str) -> Result<Invocation> {
    let file = |&(name, text): &(&str, &str)| File {
        name: name.to_owned(),
        bytes: text.to_owned().into(),
    };
    Invocation::loose(
        Flavor::Elf,
        files.iter().map(file).collect(),
        &[arguments.to_owned()],
    )
}

fn script(text: &str) -> Invocation {
    load(&[("a.ld", text)], "-T a.ld").unwrap()
}

fn names(mentions: &[Mention]) -> Vec<&str> {
    mentions.iter().map(|mention| mention.name.as_str()).collect()
}

#[test]
fn expressions_use_symbols_and_nothing_else() {
    let scripts = script(
        "MEMORY { ROM (rx) : ORIGIN = base, LENGTH = 64K\n RAM : org = 0x2000, len = 1fh }
         PHDRS { text PT_LOAD FILEHDR FLAGS(5); }
         top = DEFINED(tested) ? a+b*2 : ORIGIN(RAM) + SIZEOF(.text) - ALIGN(~c, 4);
         PROVIDE(handler = \"the default\");
         SECTIONS { .text d (NOLOAD) : AT(e) { LONG(f) . += g; } >RAM AT>ROM :text =0x90 /DISCARD/ : { *(.x) } }
         ASSERT(h < 1 << 2, \"message\")",
    )
    .scripts;
    assert_eq!(
        names(&scripts.referenced),
        ["base", "a", "b", "c", "d", "e", "f", "g", "h"]
    );
    let [top, handler] = &scripts.assignments[..] else {
        panic!()
    };
    assert_eq!((top.provide, top.origin.line), (false, 4));
    assert!(handler.provide);
    assert_eq!(names(&handler.uses), ["the default"]);
}

#[test]
fn the_first_match_places_and_any_match_keeps() {
    let layout = script(
        "SECTIONS {
           .boot : { *boot.a:start.o(.text*) INPUT_SECTION_FLAGS(SHF_WRITE & !SHF_TLS) *(.mixed) }
           .text : { *(EXCLUDE_FILE(*slow.o) .text.* SORT(.init.*)) }
           /DISCARD/ : { *(.text.*) }
           .late : { KEEP(*(.text.kept)) }
         }",
    )
    .scripts
    .layout;
    let place = |archive, name, section: &str, flags| {
        let placement = layout.place(ObjectName { archive, name }, section.as_bytes(), flags);
        let output = placement.output.map(|output| output.name.as_str());
        (
            output,
            placement.keep.map(|rule| rule.origin.line),
            placement.discard.is_some(),
        )
    };
    assert_eq!(
        place(Some("lib/boot.a"), "start.o", ".text.f", 0),
        (Some(".boot"), None, false)
    );
    assert_eq!(
        place(None, "start.o", ".text.kept", 0),
        (Some(".text"), Some(5), false)
    );
    assert_eq!(place(None, "slow.o", ".text.f", 0), (None, None, true));
    assert_eq!(place(None, "slow.o", ".init.f", 0), (Some(".text"), None, false));
    assert_eq!(place(None, "a.o", ".mixed", 1), (Some(".boot"), None, false));
    assert_eq!(place(None, "a.o", ".mixed", 0), (None, None, false));
    assert_eq!(layout.orphan_name(b".data.x"), b".data.x");
    assert_eq!(
        script("").scripts.layout.orphan_name(b".data.rel.ro.x"),
        b".data.rel.ro"
    );
}

#[test]
fn what_only_gnu_ld_takes_is_read() {
    let text = "size=0x10K; SECTIONS { ENTRY(go) .=size; .a (READONLY) : ALIGN_WITH_INPUT { KEEP(SORT(*)(.ctors)) } }";
    let scripts = script(text).scripts;
    assert_eq!(scripts.entry.unwrap().name, "go");
    assert!(
        scripts
            .layout
            .place(
                ObjectName {
                    archive: None,
                    name: "a.o"
                },
                b".ctors",
                0
            )
            .keep
            .is_some()
    );
}

#[test]
fn a_name_wins_over_a_pattern_and_that_over_a_star() {
    let text = "V1 { global: api_*; extern \"C++\" { ns::*; \"f(int, char)\" }; local:*; api_secret; };\n\
                V2 { local: api_old*; } V1;";
    let versions = load(&[("a.map", text)], "").unwrap().scripts.versions;
    for name in ["api_open", "_ZN2ns1gEv", "_Z1fic", "other@@V1", "other@V2"] {
        assert!(!versions.localizes(name.as_bytes()), "{name}");
    }
    for name in [
        "other",
        "api_secret",
        "api_old1",
        "_Z1fi",
        "other@V1",
        "api_secret@@V2",
    ] {
        assert!(versions.localizes(name.as_bytes()), "{name}");
    }
}

#[test]
fn scripts_name_inputs_and_each_other() {
    let files = [
        ("memory.x", "EXTERN(once)"),
        ("main.o", OBJECT),
        (
            "link.x",
            "\u{feff}# comment\r\nINCLUDE memory.x\r\nSEARCH_DIR(lib) INPUT(-lc)\r\n",
        ),
        ("lib/libc.so", "GROUP ( libc.so.6 AS_NEEDED ( /lib/ld.so ) )"),
        ("lib/libc.so.6", OBJECT),
        ("lib/ld.so", OBJECT),
    ];
    let link = load(&files, "").unwrap();
    let inputs: Vec<_> = link.inputs.iter().map(|input| input.file.name.as_str()).collect();
    assert_eq!(inputs, ["lib/libc.so.6", "lib/ld.so", "main.o"]);
    assert_eq!(names(&link.scripts.externs), ["once"]);
}

#[test]
fn other_texts_are_not_taken_for_scripts() {
    for text in [
        "/* c */ MEMORY\n{",
        "_stack = 4K;",
        "{ global: f; };",
        "INCLUDE a.ld",
    ] {
        assert!(looks_like_script(text.as_bytes()), "{text}");
    }
    for text in [
        "source_filename = \"a.c\"\n; x",
        "$f = comdat any\n;",
        "{ \"global\": 1 }",
        "int f() {",
        "",
    ] {
        assert!(!looks_like_script(text.as_bytes()), "{text}");
    }
}
