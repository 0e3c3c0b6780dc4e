//! LLVM's own `opt`, for the tests that compare with it when it is installed.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use whyalive::{Report, Status};

pub struct Judge {
    program: &'static str,
    pub version: u32,
}

impl Judge {
    /// One for each version found on PATH.
    pub fn all() -> Vec<Self> {
        let mut judges: Vec<Self> = ["opt-14", "opt-22", "opt"]
            .into_iter()
            .filter_map(Self::find)
            .collect();
        judges.sort_by_key(|judge| judge.version);
        judges.dedup_by_key(|judge| judge.version);
        if judges.is_empty() {
            eprintln!("There is no `opt` on PATH, so nothing is compared with LLVM.");
        }
        judges
    }

    fn find(program: &'static str) -> Option<Self> {
        let about = String::from_utf8(Command::new(program).arg("--version").output().ok()?.stdout).ok()?;
        let version = about.split("version ").nth(1)?.split('.').next()?.parse().ok()?;
        (13..=22).contains(&version).then_some(Self { program, version })
    }

    /// The printed module, or the complaint.
    pub fn run(&self, module: &str, flags: &[&str]) -> Result<String, String> {
        let mut command = Command::new(self.program);
        command
            .arg("-S")
            .args(flags)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(module.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() {
            Ok(text(output.stdout))
        } else {
            Err(text(output.stderr))
        }
    }
}

/// Intrinsics and unnamed globals are left out, since LLVM renames them.
fn is_comparable(name: &str) -> bool {
    let is_intrinsic =
        name.starts_with("@llvm.") && !name.starts_with("@llvm.global_") && name != "@llvm.used";
    !is_intrinsic && !name[1..].starts_with(|first: char| first.is_ascii_digit())
}

/// The globals and types that a printed module defines or declares.
pub fn defined_in(printed: &str) -> BTreeSet<String> {
    let name = |line: &str| match line.split(' ').next()? {
        "define" | "declare" => Some(line[line.find('@')?..].split('(').next()?.to_owned()),
        first => first.starts_with(['@', '%']).then(|| first.to_owned()),
    };
    printed
        .lines()
        .filter_map(name)
        .filter(|name| is_comparable(name))
        .collect()
}

pub fn kept_in(report: &Report) -> BTreeSet<String> {
    let symbols = report.symbols.iter().map(|symbol| (&symbol.name, symbol.status));
    let all = symbols.chain(report.types.iter().map(|ty| (&ty.name, ty.status)));
    let kept = all.filter(|(_, status)| matches!(status, Status::Alive | Status::Retained));
    kept.map(|(name, _)| name.clone())
        .filter(|name| is_comparable(name))
        .collect()
}
