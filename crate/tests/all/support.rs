//! What the tests share.

use std::path::{Path, PathBuf};

use whyalive::{Error, Input, Options, Report, Status, Workspace};

pub fn fixture_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/fixtures")
        .join(path)
}

/// The files of a folder that end in `suffix`, in the order of their names.
pub fn files_ending_in(folder: &Path, suffix: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.to_string_lossy().ends_with(suffix));
    files.sort();
    files
}

/// Whether the run is to write what tests expect: `BLESS=1 cargo test`.
pub fn is_blessing() -> bool {
    std::env::var_os("BLESS").is_some()
}

pub fn fixture(path: &str) -> Vec<u8> {
    std::fs::read(fixture_path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

pub fn fixture_text(path: &str) -> String {
    String::from_utf8(fixture(path)).unwrap()
}

pub fn try_open(input: impl AsRef<[u8]>, options: &Options) -> Result<Workspace, Error> {
    Workspace::open(vec![Input::new("input", input.as_ref().to_vec())], options)
}

pub fn open_with(input: impl AsRef<[u8]>, options: &Options) -> Workspace {
    try_open(&input, options)
        .unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(input.as_ref())))
}

pub fn open(input: impl AsRef<[u8]>) -> Workspace {
    open_with(input, &Options::default())
}

pub fn report_with(input: impl AsRef<[u8]>, options: &Options) -> Report {
    open_with(input, options).report()
}

pub fn report(input: impl AsRef<[u8]>) -> Report {
    open(input).report()
}

pub fn refusal(input: impl AsRef<[u8]>) -> Error {
    let refusal = try_open(&input, &Options::default()).err();
    refusal.unwrap_or_else(|| panic!("accepted:\n{}", String::from_utf8_lossy(input.as_ref())))
}

/// Of the symbol or type with this name, as LLVM prints it.
pub fn status_of(report: &Report, name: &str) -> Status {
    if let Some(symbol) = report.symbols.iter().find(|symbol| symbol.name == name) {
        return symbol.status;
    }
    match report.types.iter().find(|ty| ty.name == name) {
        Some(ty) => ty.status,
        None => panic!("the report has no {name}"),
    }
}
