//! Inputs that are neither IR nor a value tree: what they seem to be.

use super::paste::head;
use super::paste::lines::{contains, lines, starts_with_any};
use crate::diagnostic::ForeignFormat;

const SIGNATURES: &[(&[u8], ForeignFormat)] = &[
    (b"\x1F\x8B", ForeignFormat::Gzip),
    (b"PK\x03\x04", ForeignFormat::Zip),
    (b"\xFD7zXZ", ForeignFormat::Xz),
    (b"\x28\xB5\x2F\xFD", ForeignFormat::Zstd),
    (b"\x03\x02\x23\x07", ForeignFormat::SpirV),
    (b"ML\xEFR", ForeignFormat::MlirBytecode),
    (b"version https://git-lfs", ForeignFormat::GitLfsPointer),
];

/// The format that the first bytes of a file give away.
pub fn by_signature(bytes: &[u8]) -> Option<ForeignFormat> {
    let (_, format) = SIGNATURES
        .iter()
        .find(|(signature, _)| bytes.starts_with(signature))?;
    Some(*format)
}

/// Whether this is a binary input that was decoded as text and encoded again. What has become of the bytes beyond
/// ASCII in its magic number depends on the code page: they may be any characters, or `?`.
pub fn is_recoded_binary(text: &[u8]) -> bool {
    const START_BYTES: usize = 32;
    let start = &text[..text.len().min(START_BYTES)];
    match start {
        // `BC C0 DE`, and then the control characters that start the first block.
        [b'B', b'C', b'?' | 0x80.., rest @ ..] => rest
            .iter()
            .any(|&byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()),
        // `DE C0 17 0B`, the wrapper that Apple's targets use.
        [b'?' | 0x80.., rest @ ..] => contains(rest, "\x17\x0B"),
        _ => start.starts_with(b"!<arch>\r\n") || start.starts_with(b"!<arch>\n"),
    }
}

/// Whether a binary file has passed through something that ends each line, and the last one, with CRLF.
pub fn has_converted_line_ends(bytes: &[u8]) -> bool {
    bytes.ends_with(b"\r\n") && memchr::memchr_iter(b'\n', bytes).all(|at| bytes[..at].ends_with(b"\r"))
}

/// A guess from the first lines of a text, and from the name of its file.
pub fn guess_language(name: &str, text: &[u8]) -> Option<ForeignFormat> {
    let mut best = None;
    let mut best_score = 0;
    for language in &LANGUAGES {
        let score = language.score(name, text);
        if score > best_score {
            best = Some(language.format);
            best_score = score;
        }
    }
    best
}

struct Language {
    format: ForeignFormat,
    /// How lines of it often start.
    starts: &'static [&'static str],
    /// What they often contain.
    parts: &'static [&'static str],
    extensions: &'static [&'static str],
}

impl Language {
    /// How many signs of this language a file shows.
    fn score(&self, name: &str, text: &[u8]) -> usize {
        const EXTENSION_SCORE: usize = 5;
        let mut score = 0;
        if self.extensions.iter().any(|extension| name.ends_with(extension)) {
            score += EXTENSION_SCORE;
        }
        for line in lines(head(text)) {
            let line = line.trimmed();
            if starts_with_any(line, self.starts) {
                score += 1;
            }
            score += self.parts.iter().filter(|part| contains(line, part)).count();
        }
        score
    }
}

/// Of equally likely ones the first is taken, so C stands before C++.
#[rustfmt::skip]
const LANGUAGES: [Language; 6] = [
    Language {
        format: ForeignFormat::C,
        starts: C_STARTS,
        parts: &["printf(", "(void)"],
        extensions: &[".c", ".h"],
    },
    Language {
        format: ForeignFormat::Cpp,
        starts: C_STARTS,
        parts: &["std::", "template <", "template<", "namespace ", "class ", "virtual ", "public:", "#include <iostream>", "auto "],
        extensions: &[".cpp", ".cc", ".cxx", ".hpp"],
    },
    Language {
        format: ForeignFormat::Rust,
        starts: &["fn ", "pub fn ", "use ", "impl", "#[", "#![", "let ", "mod ", "trait ", "pub struct ", "pub trait "],
        parts: &["!(", ") -> ", "&mut ", "&self", "use std::", "fn main() {"],
        extensions: &[".rs"],
    },
    Language {
        format: ForeignFormat::Zig,
        starts: &["fn ", "pub fn ", "export fn ", "const ", "pub const ", "var ", "test \"", "try "],
        parts: &["@import(", "comptime", ") void {", ") !void {", ") i32 {", ") u32 {", ".{"],
        extensions: &[".zig"],
    },
    Language {
        format: ForeignFormat::Assembly,
        starts: &[
            ".text", ".globl", ".section", ".file", ".cfi_", ".p2align", ".type", ".size", "mov", "push", "pop",
            "lea", "xor", "jmp", "imul", "stp", "ldp", "ldr", "addi", "retq",
        ],
        parts: &["%rax", "%rbp", "%eax", " eax", " rbp", " ptr [", " PTR [", " w0,", " x0,", " sp,"],
        extensions: &[".s", ".S", ".asm"],
    },
    Language {
        format: ForeignFormat::Mlir,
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
