//! Own code when the user has not said which: by debug information where there is some, and else by names.

use std::sync::OnceLock;

use foldhash::HashSet;

use crate::base::{file_name, is_third_party, split_member};
use crate::liveness::{Frame, ItemFlags, ItemId};
use crate::query::Analysis;
use crate::query::names::demangle::{is_rust, is_rust_primitive, namespace, split_mangled};

/// The crates that come with rustc.
const RUST_CRATES: [&str; 19] = [
    "core",
    "alloc",
    "std",
    "__rustc",
    "addr2line",
    "adler2",
    "compiler_builtins",
    "dlmalloc",
    "gimli",
    "hashbrown",
    "libc",
    "memchr",
    "miniz_oxide",
    "object",
    "panic_abort",
    "panic_unwind",
    "rustc_demangle",
    "std_detect",
    "unwind",
];

/// The standard library of C++. Names that start with `__` are reserved for it too.
const CPP_NAMESPACE: &str = "std";

/// How the names of symbols start that a compiler adds to the user's modules.
const COMPILER_MADE: [&str; 16] = [
    "llvm.",
    "__rust",
    "__rdl_",
    "rust_eh_personality",
    "DW.ref.",
    "GCC_except_table",
    "__clang_call_terminate",
    "__wasm_",
    "__stack_pointer",
    "switch.table.",
    ".L",
    // What has no name in a finished wasm program.
    "data[",
    "elem[",
    "global[",
    "table[",
    "[",
];

pub struct DefaultOwnership {
    /// For each module, whether it is the toolchain's or a registry's.
    is_third_party: Vec<bool>,
    /// The crates that the loose modules are named after. Without any, no crate is ruled out.
    crates: OnceLock<HashSet<String>>,
}

impl DefaultOwnership {
    pub fn new(analysis: &Analysis) -> Self {
        let sources = analysis.program().sources();
        // A lone module is what the user asks about, wherever it is installed.
        let is_installed = |name: &str| sources.len() > 1 && is_third_party(name);
        Self {
            is_third_party: sources.iter().map(|source| is_installed(&source.name)).collect(),
            crates: OnceLock::new(),
        }
    }

    pub fn owns_module(&self, module: usize) -> bool {
        !self.is_third_party[module]
    }

    pub fn owns_symbol(&self, analysis: &Analysis, symbol: ItemId) -> bool {
        if !self.owns_module(analysis.names.module_of(symbol)) {
            return false;
        }
        match analysis.program().definition_line(symbol) {
            Some(frame) => owns_source(&frame),
            None => !is_from_toolchain(analysis, symbol) && self.is_in_own_crate(analysis, symbol),
        }
    }

    /// True for a symbol that is not Rust's. A method also counts for the crate of its trait.
    fn is_in_own_crate(&self, analysis: &Analysis, symbol: ItemId) -> bool {
        let crates = crates_of(analysis, symbol);
        let own_crates = self.crates.get_or_init(|| self.crates_of_loose_modules(analysis));
        crates.is_empty() || own_crates.is_empty() || crates.iter().any(|name| own_crates.contains(name))
    }

    /// rustc names an object or IR file after its crate, and hands dependencies to the linker as archives.
    fn crates_of_loose_modules(&self, analysis: &Analysis) -> HashSet<String> {
        let mut stems = HashSet::<&str>::default();
        for source in analysis.program().sources() {
            if let (file, None) = split_member(&source.name) {
                stems.extend(file_name(file).split(['-', '.']).next());
            }
        }
        let mut crates = HashSet::default();
        for symbol in analysis.counts().symbols() {
            if !self.owns_module(analysis.names.module_of(symbol)) {
                continue;
            }
            let name = String::from_utf8_lossy(analysis.names.text(symbol));
            let is_new = |stem: &&str| !crates.contains(*stem) && name.contains(stem);
            if split_mangled(name.as_bytes()).is_some_and(|(mangling, _)| is_rust(mangling))
                && stems.iter().any(is_new)
            {
                let mut found = crates_of(analysis, symbol);
                found.retain(|name| stems.contains(name.as_str()));
                crates.extend(found);
            }
        }
        crates
    }
}

pub fn owns_source(frame: &Frame) -> bool {
    // LLVM and rustc give made-up code a file such as `<unknown>`.
    !frame.file.is_empty() && !frame.file.starts_with('<') && !is_third_party(&frame.path())
}

/// Whether its name shows that a symbol is the standard library's or the compiler's, whatever module it is in.
pub fn is_from_toolchain(analysis: &Analysis, symbol: ItemId) -> bool {
    let name = analysis.names.text(symbol);
    let is_list = analysis.program().item(symbol).flags.contains(ItemFlags::LIST);
    let is_made_up = COMPILER_MADE
        .iter()
        .any(|start| name.starts_with(start.as_bytes()));
    if is_list || is_made_up || (name == b"main" && starts_rust_runtime(analysis, symbol)) {
        return true;
    }
    let mangling = split_mangled(name).map(|(mangling, _)| mangling);
    if mangling.is_some_and(is_rust) {
        let crates = crates_of(analysis, symbol);
        return crates.iter().all(|name| RUST_CRATES.contains(&name.as_str()));
    }
    let demangled = analysis.names.demangled(symbol);
    let outermost = demangled.as_ref().and_then(|name| namespace(&name.path));
    // A name that is demangled already may be Rust's too.
    let is_rust_crate = |name| mangling.is_none() && RUST_CRATES.contains(&name);
    outermost.is_some_and(|name| name == CPP_NAMESPACE || name.starts_with("__") || is_rust_crate(name))
}

/// The `main` that rustc writes hands the user's to `std::rt`.
fn starts_rust_runtime(analysis: &Analysis, main: ItemId) -> bool {
    let mut starts_runtime = false;
    analysis.collection().keeping_edges(main, &mut |edge| {
        let callee = analysis.names.demangled(edge.to);
        starts_runtime |= callee.is_some_and(|callee| callee.path.starts_with("std::rt::"));
    });
    starts_runtime
}

/// The crate of a Rust symbol and, for a method, those of its type and its trait.
fn crates_of(analysis: &Analysis, symbol: ItemId) -> Vec<String> {
    if !split_mangled(analysis.names.text(symbol)).is_some_and(|(mangling, _)| is_rust(mangling)) {
        return Vec::new();
    }
    let Some(demangled) = analysis.names.demangled(symbol) else {
        return Vec::new();
    };
    let mut paths = demangled.impl_paths();
    if !demangled.path.starts_with('<') {
        paths.push(demangled.path.clone());
    }
    let crates = paths.iter().filter(|path| !path.starts_with(['<', '[', '(']));
    let crates = crates.filter_map(|path| namespace(path));
    // `f64::fmt` is a path through a primitive type, and `T::fmt` one through a parameter.
    let crates = crates.filter(|name| !is_primitive_or_parameter(name));
    crates.map(str::to_owned).collect()
}

fn is_primitive_or_parameter(name: &str) -> bool {
    is_rust_primitive(name) || name.starts_with(char::is_uppercase)
}
