//! What is known of Rust's standard library without seeing its code: what its macros call, and what only panics.

use crate::query::names::demangle::{Demangled, demangle, is_rust, split_mangled, without_arguments};

/// A name of the function that every panic goes through, to try a GLOB on.
pub const PANIC: &[u8] = b"_ZN4core9panicking9panic_fmt17h0000000000000000E";

/// A macro that formats its arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Macro {
    Print,
    Println,
    Eprint,
    Eprintln,
    Write,
    Writeln,
    Format,
    Panic,
    AssertEq,
}

impl Macro {
    /// The macro that expands to a call of the function with this name. Of two, it is the one that ends the line.
    pub fn calling(name: &[u8]) -> Option<Self> {
        let path = plain_path(name)?;
        Some(match path.as_str() {
            "std::io::stdio::_print" => Self::Println,
            "std::io::stdio::_eprint" => Self::Eprintln,
            "alloc::fmt::format" | "alloc::fmt::format::format_inner" => Self::Format,
            "core::panicking::panic_fmt" => Self::Panic,
            "core::panicking::assert_failed" => Self::AssertEq,
            _ if path.ends_with("::write_fmt") => Self::Writeln,
            _ => return None,
        })
    }

    pub fn without_line_break(self) -> Self {
        match self {
            Self::Println => Self::Print,
            Self::Eprintln => Self::Eprint,
            Self::Writeln => Self::Write,
            other => other,
        }
    }
}

/// Whether a function formats an argument, as `Display::fmt` does, or hands one that does to a macro.
pub fn is_formatter(name: &[u8]) -> bool {
    plain_path(name).is_some_and(|path| path.ends_with("::fmt") || path.starts_with("core::fmt::rt::"))
}

/// Whether a function does nothing but panic for `unwrap`, `expect`, an index or a borrow.
pub fn only_panics(name: &[u8]) -> bool {
    let Some(path) = plain_path(name) else {
        return false;
    };
    let last = path.rsplit("::").next().unwrap_or_default();
    let is_named_so = last.ends_with("_failed") || last.ends_with("_fail") || last.starts_with("panic_");
    path.starts_with("core::") && is_named_so
}

/// Whether the compiler calls a function of its own accord, for a panic while another is unwinding.
pub fn is_for_cleanup(name: &[u8]) -> bool {
    let path = plain_path(name).unwrap_or_default();
    path.ends_with("::panic_in_cleanup") || path.ends_with("::panic_cannot_unwind")
}

fn plain_path(name: &[u8]) -> Option<String> {
    let (mangling, _) = split_mangled(name).filter(|(mangling, _)| is_rust(mangling))?;
    let Demangled { path, .. } = demangle(mangling.as_bytes())?;
    Some(without_arguments(&path))
}
