//! Inputs that are neither IR nor a value tree: what they seem to be, and how to get IR instead.

use super::paste::head;
use super::paste::lines::{contains, lines};
use crate::diagnostic::Error;

/// A kind of file that people bring by mistake.
pub struct Foreign {
    /// Completes "this seems to be".
    what: &'static str,
    help: &'static str,
}

impl Foreign {
    pub fn error(&self) -> Error {
        Error::new(format!(
            "this seems to be {}, not LLVM IR or a value tree",
            self.what
        ))
        .with_help(self.help)
    }
}

struct Language {
    foreign: Foreign,
    /// How lines of it often start.
    starts: &'static [&'static str],
    /// What they often contain.
    parts: &'static [&'static str],
    extensions: &'static [&'static str],
}

/// Of equally likely ones the first is taken, so C stands before C++.
#[rustfmt::skip]
const LANGUAGES: [Language; 6] = [
    Language {
        foreign: Foreign { what: "C source code", help: "get IR with `clang -S -emit-llvm FILE.c -o FILE.ll`" },
        starts: C_STARTS,
        parts: &["printf(", "(void)"],
        extensions: &[".c", ".h"],
    },
    Language {
        foreign: Foreign { what: "C++ source code", help: "get IR with `clang++ -S -emit-llvm FILE.cpp -o FILE.ll`" },
        starts: C_STARTS,
        parts: &["std::", "template <", "template<", "namespace ", "class ", "virtual ", "public:", "#include <iostream>", "auto "],
        extensions: &[".cpp", ".cc", ".cxx", ".hpp"],
    },
    Language {
        foreign: Foreign { what: "Rust source code", help: "get IR with `rustc --emit=llvm-ir FILE.rs`" },
        starts: &["fn ", "pub fn ", "use ", "impl", "#[", "#![", "let ", "mod ", "trait ", "pub struct ", "pub trait "],
        parts: &["!(", ") -> ", "&mut ", "&self", "use std::", "fn main() {"],
        extensions: &[".rs"],
    },
    Language {
        foreign: Foreign { what: "Zig source code", help: "get IR with `zig build-obj -femit-llvm-ir FILE.zig`" },
        starts: &["fn ", "pub fn ", "export fn ", "const ", "pub const ", "var ", "test \"", "try "],
        parts: &["@import(", "comptime", ") void {", ") !void {", ") i32 {", ") u32 {", ".{"],
        extensions: &[".zig"],
    },
    Language {
        foreign: Foreign {
            what: "assembly",
            help: "get IR in its place by adding `-emit-llvm` to `clang -S`, or with `rustc --emit=llvm-ir`",
        },
        starts: &[
            ".text", ".globl", ".section", ".file", ".cfi_", ".p2align", ".type", ".size", "mov", "push", "pop",
            "lea", "xor", "jmp", "imul", "stp", "ldp", "ldr", "addi", "retq",
        ],
        parts: &["%rax", "%rbp", "%eax", " eax", " rbp", " ptr [", " PTR [", " w0,", " x0,", " sp,"],
        extensions: &[".s", ".S", ".asm"],
    },
    Language {
        foreign: Foreign {
            what: "MLIR",
            help: "lower it to the LLVM dialect, then get IR with `mlir-translate --mlir-to-llvmir FILE.mlir`",
        },
        starts: &["module {", "module attributes", "module @", "func.func", "llvm.func", "llvm.mlir.", "\"builtin.module\""],
        parts: &["= arith.", "= llvm.", "llvm.return", "func.return", "memref<", "tensor<", "%arg0: ", " : i32"],
        extensions: &[".mlir"],
    },
];

const C_STARTS: &[&str] = &[
    "#include",
    "#define",
    "#pragma",
    "int ",
    "void ",
    "static ",
    "typedef ",
    "struct ",
    "char ",
    "unsigned ",
    "extern ",
    "return ",
];

const UNPACK: &str = "unpack it, and give the .ll, .bc, .o or .a files that it holds";

const SIGNATURES: [(&[u8], Foreign); 7] = [
    (
        b"\x1F\x8B",
        Foreign {
            what: "a gzip archive",
            help: UNPACK,
        },
    ),
    (
        b"PK\x03\x04",
        Foreign {
            what: "a zip archive",
            help: UNPACK,
        },
    ),
    (
        b"\xFD7zXZ",
        Foreign {
            what: "an xz archive",
            help: UNPACK,
        },
    ),
    (
        b"\x28\xB5\x2F\xFD",
        Foreign {
            what: "a zstd archive",
            help: UNPACK,
        },
    ),
    (
        b"\x03\x02\x23\x07",
        Foreign {
            what: "SPIR-V",
            help: "get IR with `llvm-spirv -r FILE.spv`",
        },
    ),
    (
        b"ML\xEFR",
        Foreign {
            what: "MLIR bytecode",
            help: LANGUAGES[5].foreign.help,
        },
    ),
    (
        b"BC\xC3\x80",
        Foreign {
            what: "bitcode that was damaged by being saved as text",
            help: "write it with `-o FILE.bc`, not with a PowerShell redirect, and open the file, not a paste of it",
        },
    ),
];

/// How to get an input, for a file that gives no clue.
pub const GENERAL_HELP: &str = "get IR with `clang -S -emit-llvm FILE.c`, `rustc --emit=llvm-ir FILE.rs` or `zig build-obj -femit-llvm-ir FILE.zig`";

/// A guess from the first bytes of a binary file.
pub fn guess_binary(bytes: &[u8]) -> Option<&'static Foreign> {
    SIGNATURES
        .iter()
        .find(|(signature, _)| bytes.starts_with(signature))
        .map(|(_, foreign)| foreign)
}

/// A guess from the first lines of a text, and from the name of its file.
pub fn guess_text(name: &str, text: &[u8]) -> Option<&'static Foreign> {
    let score = |language: &Language| {
        let in_line = |line: &[u8]| {
            let starts = language
                .starts
                .iter()
                .any(|start| line.starts_with(start.as_bytes()));
            usize::from(starts) + language.parts.iter().filter(|part| contains(line, part)).count()
        };
        let by_name = if language
            .extensions
            .iter()
            .any(|extension| name.ends_with(extension))
        {
            5
        } else {
            0
        };
        by_name
            + lines(head(text))
                .map(|line| in_line(line.trimmed()))
                .sum::<usize>()
    };
    let scored = LANGUAGES
        .iter()
        .rev()
        .map(|language| (score(language), &language.foreign));
    scored
        .max_by_key(|(score, _)| *score)
        .filter(|(score, _)| *score > 0)
        .map(|(_, foreign)| foreign)
}
