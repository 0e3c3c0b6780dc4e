//! The shell commands that show a reproducer's result with LLVM's own tools.

use super::FILE;
use super::slice::Slice;
use crate::llvm::collect::{Pass, Settings};
use crate::llvm::ir::Module;
use crate::rules::Rule;

pub fn opt_flags(module: &Module, slice: &Slice, settings: &Settings) -> String {
    let pass = match settings.pass {
        Pass::GlobalOpt => "globalopt",
        Pass::GlobalDce if settings.rules.has(Rule::VfeLinkageUnit) => {
            "globaldce<vfe-linkage-unit-visibility>"
        }
        Pass::GlobalDce => "globaldce",
    };
    let Some(keep) = &settings.keep else {
        return format!("-passes={}", shell_word(pass.as_bytes()));
    };
    let passes = format!("-passes=internalize,{}", shell_word(pass.as_bytes()));
    let mut kept = Vec::new();
    for &symbol in keep {
        let name = module.names.of(module.symbols[symbol].label);
        if slice.has(symbol) && !name.is_empty() {
            kept.push(shell_word(name));
        }
    }
    if kept.is_empty() {
        return passes;
    }
    format!("{passes} -internalize-public-api-list={}", kept.join(","))
}

/// For a reproducer of two modules.
pub fn link_then_opt(flags: &str) -> String {
    format!("split-file {FILE} parts && llvm-link parts/a.ll parts/b.ll | opt -S {flags}")
}

/// One word for a POSIX shell, on one line. What a terminal should not see becomes `?`, which matches it in a GLOB.
fn shell_word(word: &[u8]) -> String {
    let mut printable = String::new();
    for &byte in word {
        let is_printable = byte == b' ' || byte.is_ascii_graphic();
        printable.push(if is_printable { char::from(byte) } else { '?' });
    }
    let quoted = shlex::try_quote(&printable).expect("only a NUL byte cannot be quoted");
    quoted.into_owned()
}
