//! Linker scripts, version scripts and dynamic lists, as far as they decide what is kept. No address is computed.
//!
//! The grammar is lld's. Where lld gives an error and GNU ld does not, GNU ld's is taken too, for the scripts of GCC's users.

mod commands;
mod detect;
mod expression;
mod layout;
mod lexer;
mod patterns;
mod reader;
mod sections;
#[cfg(test)]
mod tests;
mod versions;

pub use detect::{is_text, looks_like_script, looks_like_version_script};
pub use layout::{Layout, ObjectName, Placement};
pub use reader::ScriptReader;
pub use versions::{SymbolPatterns, Versions};

use crate::liveness::ScriptLine;

/// What all the scripts of a link say together.
pub struct Scripts {
    /// The first `ENTRY`.
    pub entry: Option<Mention>,
    pub externs: Vec<Mention>,
    /// The symbols in expressions, but for those on the right of a `PROVIDE`.
    pub referenced: Vec<Mention>,
    /// In order, with those of `--defsym`.
    pub assignments: Vec<Assignment>,
    pub layout: Layout,
    pub versions: Versions,
    /// What dynamic lists and `--export-dynamic-symbol` name.
    pub dynamic_list: SymbolPatterns,
}

/// A symbol's name in a script.
#[derive(Debug, Clone)]
pub struct Mention {
    pub name: String,
    pub origin: ScriptLine,
}

#[derive(Debug, Clone)]
pub struct Assignment {
    pub name: String,
    /// It counts only if the name is wanted and nothing else defines it.
    pub provide: bool,
    pub hidden: bool,
    /// The symbols on its right.
    pub uses: Vec<Mention>,
    pub origin: ScriptLine,
}
