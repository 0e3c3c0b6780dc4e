//! Source lines through inlining, from the DWARF that clang writes for each target.

use std::path::Path;
use std::process::Command;

use object::{Object, ObjectSection};
use whyalive::{Options, Workspace};

use crate::support::{open, try_open};

/// The lines that the tests expect are in the comments.
const SOURCE: &str = "\
volatile int counter = 1;                                                    // 1
#define INLINED static inline __attribute__((always_inline))
#define TEN(x) x x x x x x x x x x
void unused(void) { TEN(TEN(counter += 3;)) }                                // 4
__attribute__((noinline)) void first(void) { counter++; }                    // 5
__attribute__((noinline)) void second(void) { counter--; }
INLINED void inner(void) {
  second();                                                                  // 8
}
INLINED void outer(void) {
  counter = 2;
  inner();                                                                   // 12
}
void _start(void) {                                                          // 14
  first();                                                                   // 15
  outer();                                                                   // 16
  counter = 0;
}
";

const ELF_TARGETS: [&str; 6] = [
    "x86_64-none-elf",
    "i386-none-elf",
    "aarch64-none-elf",
    "thumbv7m-none-eabi",
    "riscv32-none-elf",
    "riscv64-none-elf",
];

/// A folder with the source. `None` if clang 22 and lld 22 are not installed.
fn folder() -> Option<tempfile::TempDir> {
    let is_installed = |tool| Command::new(tool).arg("--version").output().is_ok();
    if !["clang-22", "ld.lld-22"].into_iter().all(is_installed) {
        assert!(
            std::env::var_os("WHYALIVE_REQUIRE_LLVM").is_none(),
            "clang-22 or lld-22 is missing"
        );
        return None;
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("app.c"), SOURCE).unwrap();
    Some(folder)
}

/// Runs a command whose last word is the file that it writes.
fn output_of(folder: &Path, command: &str) -> Vec<u8> {
    let words: Vec<&str> = command.split_whitespace().collect();
    let done = Command::new(words[0])
        .args(&words[1..])
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(
        done.status.success(),
        "{command}: {}",
        String::from_utf8_lossy(&done.stderr)
    );
    std::fs::read(folder.join(words[words.len() - 1])).unwrap()
}

fn compile(folder: &Path, target: &str, flags: &str) -> Vec<u8> {
    let flags = format!("--target={target} -O1 -ffunction-sections -fdata-sections {flags}");
    output_of(folder, &format!("clang-22 {flags} -c app.c -o app.o"))
}

/// Of the call in `_start`.
fn frames(workspace: &mut Workspace, callee: &str) -> Vec<String> {
    let why = workspace.why(callee).unwrap();
    let call = why
        .paths
        .iter()
        .flatten()
        .find(|step| step.from == "@_start")
        .unwrap();
    let frames = call.frames.iter();
    frames
        .map(|frame| format!("{} {}:{}", frame.function, frame.file, frame.line))
        .collect()
}

fn assert_lines(file: Vec<u8>, context: &str) {
    let mut options = Options::default();
    options.keep.push("_start".to_owned());
    let mut workspace = try_open(file, &options).unwrap();
    assert_eq!(frames(&mut workspace, "first"), ["_start app.c:15"], "{context}");
    assert_eq!(
        frames(&mut workspace, "second"),
        ["inner app.c:8", "outer app.c:12", "_start app.c:16"],
        "{context}"
    );
    for (name, line) in [("counter", 1), ("first", 5), ("_start", 14)] {
        let source = workspace.why(name).unwrap().source;
        let source = source.map(|source| (source.file, source.line));
        assert_eq!(source, Some(("app.c".to_owned(), line)), "{name} in {context}");
    }
}

#[test]
fn an_elf_object_has_lines_on_every_target() {
    let Some(folder) = folder() else { return };
    for target in ELF_TARGETS {
        for flags in ["-gdwarf-4", "-gdwarf-5"] {
            assert_lines(
                compile(folder.path(), target, flags),
                &format!("{target} {flags}"),
            );
        }
    }
}

#[test]
fn sections_may_be_compressed_and_relocations_compact() {
    let Some(folder) = folder() else { return };
    let crel = "-g -Wa,--crel,--allow-experimental-crel";
    for flags in ["-g -gz=zlib", "-g -gz=zstd", crel, "-g -gdwarf64"] {
        assert_lines(compile(folder.path(), ELF_TARGETS[0], flags), flags);
    }
}

/// The linker gives `unused` the address 0, where in firmware it would cover the live code.
#[test]
fn a_removed_function_lends_no_line_to_a_finished_program() {
    let Some(folder) = folder() else { return };
    std::fs::write(
        folder.path().join("app.ld"),
        "SECTIONS { .text 0x20 : { *(.text*) } }",
    )
    .unwrap();
    for (target, flags, compression) in [
        ("thumbv7m-none-eabi", "-gdwarf-4", "none"),
        ("thumbv7m-none-eabi", "-gdwarf-5", "zlib"),
        ("riscv32-none-elf", "-gdwarf-5", "zstd"),
    ] {
        compile(folder.path(), target, flags);
        let options =
            format!("-T app.ld --gc-sections --emit-relocs --compress-debug-sections={compression}");
        let program = output_of(folder.path(), &format!("ld.lld-22 app.o {options} -o app"));
        assert_lines(program, &format!("{target} {flags}"));
    }
}

#[test]
fn webassembly_has_lines_before_and_after_linking() {
    let Some(folder) = folder() else { return };
    for flags in ["-gdwarf-4", "-gdwarf-5"] {
        assert_lines(compile(folder.path(), "wasm32", flags), flags);
        assert_lines(
            output_of(folder.path(), "wasm-ld-22 app.o --emit-relocs -o app.wasm"),
            flags,
        );
        let mut workspace = open(output_of(folder.path(), "wasm-ld-22 app.o -o app.wasm"));
        assert_eq!(frames(&mut workspace, "second").len(), 3, "{flags}");
    }
}

#[test]
fn damaged_debug_information_fails_no_answer() {
    let Some(folder) = folder() else { return };
    let whole = compile(folder.path(), "riscv32-none-elf", "-gdwarf-5");
    let file = object::File::parse(&whole[..]).unwrap();
    let is_debug = |section: &object::Section| section.name().unwrap().contains(".debug_");
    let ranges = file
        .sections()
        .filter(is_debug)
        .filter_map(|section| section.file_range());
    let mut changed = 0;
    for at in ranges
        .flat_map(|(start, length)| start..start + length)
        .step_by(7)
    {
        let mut bytes = whole.clone();
        bytes[at as usize] ^= [0x01, 0x80, 0xff, 0x10][at as usize % 4];
        let mut workspace = open(bytes);
        workspace.why("counter").unwrap();
        changed += usize::from(frames(&mut workspace, "second").len() != 3);
    }
    assert!(
        changed > 10,
        "the damage should reach the lines, not only {changed} times"
    );
}

#[test]
fn inlining_of_any_depth_gives_its_innermost_frames() {
    const DEPTH: usize = 100_000;
    let Some(folder) = folder() else { return };
    // Each abbreviation is a number, a tag, "has children", and then `low_pc` as an address and `high_pc` as a byte.
    let source = format!(
        ".globl _start, second
        _start: call second
        second: ret
        .section .debug_abbrev
        .byte 1, 0x11, 1, 0x11, 1, 0x12, 0x0b, 0, 0
        .byte 2, 0x2e, 1, 0x11, 1, 0x12, 0x0b, 0, 0
        .byte 3, 0x1d, 1, 0x11, 1, 0x12, 0x0b, 0, 0, 0
        .macro entry number
        .byte \\number
        .quad _start
        .byte 5
        .endm
        .section .debug_info
        .long .Lend - . - 4
        .short 4
        .long 0
        .byte 8
        entry 1
        entry 2
        .rept {DEPTH}
        entry 3
        .endr
        .zero {DEPTH} + 2
        .Lend:"
    );
    std::fs::write(folder.path().join("deep.s"), source).unwrap();
    let object = output_of(
        folder.path(),
        "clang-22 --target=x86_64-none-elf -c deep.s -o deep.o",
    );
    let mut options = Options::default();
    options.keep.push("_start".to_owned());
    assert_eq!(
        frames(&mut try_open(object, &options).unwrap(), "second").len(),
        256
    );
}
