//! LLVM's own `opt` and `llvm-link`, for the tests that compare with them.
//!
//! Those tests compare with whichever versions are installed. `WHYALIVE_REQUIRE_LLVM=1` makes a missing one a failure.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use whyalive::{Report, Status};

/// The last LLVM that has typed pointers alone, and the latest.
pub const JUDGING_VERSIONS: [u32; 2] = [14, 22];

static INSTALLED: LazyLock<Vec<Judge>> = LazyLock::new(find_installed);

#[derive(Clone)]
pub struct Judge {
    /// What the names of this LLVM's programs end in, such as `-22`.
    suffix: String,
    pub version: u32,
}

impl Judge {
    /// One for each version found on PATH.
    pub fn all() -> Vec<Self> {
        INSTALLED.clone()
    }

    /// The module as `opt` prints it, or the complaint.
    pub fn run(&self, module: &str, flags: &[&str]) -> Result<String, String> {
        let mut command = Command::new(format!("opt{}", self.suffix));
        command.arg("-S").args(flags);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(module.as_bytes()).unwrap();
        printed_or_complaint(child.wait_with_output().unwrap())
    }

    /// Writes the module as bitcode.
    pub fn assemble(&self, module: &str, bitcode: &Path) {
        self.run(module, &["-S=false", "-o", &bitcode.to_string_lossy()])
            .unwrap();
    }

    /// The module that `llvm-link` makes of these files, or the complaint.
    pub fn link(&self, files: &[PathBuf]) -> Result<String, String> {
        let mut command = Command::new(format!("llvm-link{}", self.suffix));
        printed_or_complaint(command.arg("-S").args(files).output().unwrap())
    }
}

fn find_installed() -> Vec<Judge> {
    let mut suffixes = JUDGING_VERSIONS.map(|version| format!("-{version}")).to_vec();
    suffixes.push(String::new());
    let mut judges: Vec<Judge> = suffixes.into_iter().filter_map(find).collect();
    judges.sort_by_key(|judge| judge.version);
    judges.dedup_by_key(|judge| judge.version);

    let is_required = std::env::var_os("WHYALIVE_REQUIRE_LLVM").is_some();
    for version in JUDGING_VERSIONS {
        if judges.iter().all(|judge| judge.version != version) {
            assert!(!is_required, "there is no `opt-{version}` on PATH to judge by");
            eprintln!("There is no `opt-{version}` on PATH, so only its recorded verdicts are compared.");
        }
    }
    judges
}

fn find(suffix: String) -> Option<Judge> {
    let about = Command::new(format!("opt{suffix}"))
        .arg("--version")
        .output()
        .ok()?;
    let about = String::from_utf8(about.stdout).ok()?;
    let (_, full_version) = about.split_once("version ")?;
    let (major, _) = full_version.split_once('.')?;
    match major.parse() {
        Ok(version @ 13..=22) => Some(Judge { suffix, version }),
        _ => None,
    }
}

fn printed_or_complaint(output: Output) -> Result<String, String> {
    if output.status.success() {
        Ok(String::from_utf8(output.stdout).unwrap())
    } else {
        Err(String::from_utf8(output.stderr).unwrap())
    }
}

/// Intrinsics and unnamed globals are left out, since LLVM renames them.
fn is_comparable(name: &str) -> bool {
    let is_list = name.starts_with("@llvm.global_") || name == "@llvm.used";
    let is_intrinsic = name.starts_with("@llvm.") && !is_list;
    let is_unnamed = name[1..].starts_with(|first: char| first.is_ascii_digit());
    !is_intrinsic && !is_unnamed
}

/// The symbols and types that a printed module defines or declares.
pub fn defined_in(printed: &str) -> BTreeSet<String> {
    let names = printed.lines().filter_map(name_defined_by);
    names
        .filter(|name| is_comparable(name))
        .map(str::to_owned)
        .collect()
}

fn name_defined_by(line: &str) -> Option<&str> {
    if line.starts_with(['@', '%']) {
        return line.split(' ').next();
    }
    if line.starts_with("define ") || line.starts_with("declare ") {
        return line[line.find('@')?..].split('(').next();
    }
    None
}

/// The symbols and types that whyalive says are left.
pub fn kept_in(report: &Report) -> BTreeSet<String> {
    let mut kept = BTreeSet::new();
    for symbol in &report.symbols {
        if symbol.status == Status::Alive {
            kept.insert(symbol.name.clone());
        }
    }
    for ty in &report.types {
        if ty.status == Status::Retained {
            kept.insert(ty.name.clone());
        }
    }
    kept.retain(|name| is_comparable(name));
    kept
}
