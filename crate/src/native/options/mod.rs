//! The options of `ld.lld` and `wasm-ld`, as far as they decide what is kept.

mod parse;
mod table;
#[cfg(test)]
mod tests;
mod words;

pub use words::unwrap_pasted;

use crate::base::file_name;
use crate::base::glob::Glob;
use crate::diagnostic::OptionWarning;

/// Which of lld's linkers runs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Flavor {
    #[default]
    Elf,
    Wasm,
}

/// The settings that hold for a whole link.
#[derive(Default)]
pub struct Options {
    pub flavor: Flavor,
    pub gc_sections: bool,
    pub shared: bool,
    pub pie: bool,
    pub relocatable: bool,
    pub export_dynamic: bool,
    /// Off with `-z nostart-stop-gc`, under which `__start_X` keeps the sections named X.
    pub start_stop_gc: bool,
    pub allow_multiple_definition: bool,
    /// A symbol that nothing defines is no fault of the link.
    pub allow_undefined: bool,
    pub dependent_libraries: bool,
    pub fortran_common: bool,
    pub gnu_unique: bool,
    pub fat_lto_objects: bool,
    pub eh_frame_hdr: bool,
    pub emit_relocs: bool,
    pub whole_program_visibility: bool,
    /// From `-e`, which wins over a script's `ENTRY`.
    pub entry: Option<String>,
    pub no_entry: bool,
    pub init: String,
    pub fini: String,
    pub undefined: Vec<String>,
    pub undefined_globs: Vec<Glob>,
    pub wrap: Vec<String>,
    pub exclude_libs: Vec<String>,
    pub emulation: Option<String>,
    /// The level of `-O`. At 0, equal strings are not merged.
    pub optimize: u32,
    pub wasm: WasmOptions,
    /// Each option that is known, with its value, as it is written.
    pub written: Vec<String>,
}

#[derive(Default)]
pub struct WasmOptions {
    pub exports: Vec<String>,
    pub exports_if_defined: Vec<String>,
    pub allowed_undefined: Vec<String>,
    pub export_all: bool,
    pub import_undefined: bool,
    pub shared_memory: bool,
    pub import_memory: bool,
    pub compress_relocations: bool,
}

/// A command line, before any file is opened.
#[derive(Default)]
pub struct CommandLine {
    pub options: Options,
    pub steps: Vec<(Step, InputState)>,
    /// The state after the last word.
    pub last_state: InputState,
    pub library_paths: Vec<String>,
    pub sysroot: String,
    /// Off with `-nostdlib`.
    pub allows_search_dir: bool,
    pub warnings: Vec<OptionWarning>,
}

/// Something that the linker reads, in the order of the command line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    File(String),
    Library(String),
    Script(String),
    VersionScript(String),
    DynamicList(String),
    /// The path of a list of names.
    AllowedUndefined(String),
    /// The text of a `--defsym`.
    Definition(String),
    /// The pattern of an `--export-dynamic-symbol`.
    ExportedSymbol(String),
}

/// The settings that hold for the inputs after them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct InputState {
    pub lazy: bool,
    pub whole_archive: bool,
    pub is_static: bool,
}

impl Options {
    /// The last value of an option that has no field, since it changes only sizes. It is empty for a flag.
    pub fn value_of(&self, name: &str) -> Option<&str> {
        self.written.iter().rev().find_map(|option| {
            let rest = option.trim_start_matches('-').strip_prefix(name)?;
            rest.strip_prefix(['=', ' ']).or(rest.is_empty().then_some(rest))
        })
    }

    /// Whether `--exclude-libs` keeps the symbols of this archive from being exported.
    pub fn excludes_library(&self, archive_path: &str) -> bool {
        let name = file_name(archive_path);
        self.exclude_libs
            .iter()
            .any(|excluded| excluded == "ALL" || excluded == name)
    }
}

impl WasmOptions {
    /// Reads a file with one name to a line, and comments that start with `#`.
    pub fn allow_undefined_in(&mut self, list: &bytes::Bytes) {
        let text = crate::base::decode(list.clone()).text;
        let text = String::from_utf8_lossy(&text);
        let names = text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with('#'));
        self.allowed_undefined.extend(names.map(str::to_owned));
    }
}
