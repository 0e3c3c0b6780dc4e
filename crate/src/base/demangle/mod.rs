//! Rust and C++ names as people write them.

mod bounded;
mod brackets;
mod cpp;
mod label;
mod printed;
mod rust;
mod spelling;
#[cfg(test)]
mod tests;

pub use brackets::{after_arguments, split_outside_brackets};
pub use label::{shorten, without_middle};
pub use printed::read_printed;
pub use rust::{is_rust, is_rust_primitive};
pub use spelling::{canonical, is_inline_namespace, without_arguments};

/// What clang calls `main` on WebAssembly if it takes arguments.
const WASM_MAIN: &str = "__main_argc_argv";

/// A demangled name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Demangled {
    /// `void ns::f<int>(int)`. A Rust name has no hash.
    pub full: String,
    /// `ns::f<int>`: without return type and parameters, and in Rust alike for both manglings.
    pub path: String,
}

impl Demangled {
    pub fn with_suffix(&self, suffix: &str) -> Self {
        Self {
            full: [&self.full, suffix].concat(),
            path: [&self.path, suffix].concat(),
        }
    }

    /// The path, with as much of its template arguments as fits a row of a table.
    pub fn label(&self) -> String {
        label::label(&self.path)
    }

    /// The paths under which a Rust method is also known: its type's and its trait's.
    pub fn impl_paths(&self) -> Vec<String> {
        rust::impl_paths(&self.path)
    }
}

pub fn demangle(name: &[u8]) -> Option<Demangled> {
    let (mangling, suffix) = split_mangled(name)?;
    let mut demangled = demangle_bare(mangling)?;
    demangled.full.push_str(suffix);
    demangled.path.push_str(suffix);
    Some(demangled)
}

/// The path of a C++ name, without the work of printing its parameters. `None` leaves the name to [`demangle`].
pub fn cpp_path(name: &[u8]) -> Option<String> {
    let (mangling, _) = split_mangled(name).filter(|(mangling, _)| !is_rust(mangling))?;
    cpp::path(mangling)
}

/// Splits a mangled name into the mangling and what LLVM has added to it, such as `.12`.
pub fn split_mangled(name: &[u8]) -> Option<(&str, &str)> {
    // `\01` tells LLVM not to add the target's prefix, which on Darwin is one more underscore.
    let mut name = name.strip_prefix(b"\x01").unwrap_or(name);
    if name == WASM_MAIN.as_bytes() {
        return Some((WASM_MAIN, ""));
    }
    if name.starts_with(b"__") {
        name = &name[1..];
    }
    if !name.starts_with(b"_Z") && !name.starts_with(b"_R") {
        return None;
    }
    let name = std::str::from_utf8(name).ok()?;
    // Rust's older mangling has dots of its own.
    let earliest = rust::legacy_hash_end(name).unwrap_or(0);
    let suffix_start = name[earliest..]
        .find('.')
        .map_or(name.len(), |dot| earliest + dot);
    Some(name.split_at(suffix_start))
}

/// Demangles the first part of [`split_mangled`].
pub fn demangle_bare(mangling: &str) -> Option<Demangled> {
    if mangling == WASM_MAIN {
        Some(Demangled {
            full: "main(int, char**)".to_owned(),
            path: "main".to_owned(),
        })
    } else if is_rust(mangling) {
        rust::demangle(mangling)
    } else {
        cpp::demangle(mangling)
    }
}

pub fn is_identifier(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// `a` and `::b::c` for `a::b::c`.
pub fn split_before_colons(path: &str) -> Option<(&str, &str)> {
    let colons = path.as_bytes().windows(2).position(|two| two == b"::")?;
    Some(path.split_at(colons))
}

/// The crate or outermost namespace of a demangled path. An `impl` belongs to its type's, or else its trait's.
pub fn namespace(path: &str) -> Option<&str> {
    const ANONYMOUS: &str = "(anonymous namespace)";
    let is_impl = path.starts_with('<');
    let searched = if is_impl { path } else { path.split('<').next()? };
    let (before, _) = split_before_colons(searched)?;
    if before.ends_with(ANONYMOUS) {
        return Some(ANONYMOUS);
    }
    let name = &before[before.trim_end_matches(is_identifier).len()..];
    (!name.is_empty()).then_some(name)
}
