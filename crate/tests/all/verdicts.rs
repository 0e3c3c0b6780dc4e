//! whyalive against what LLVM keeps of each fixture. LLVM's verdicts are recorded, so this needs no LLVM.
//!
//! Every `.ll` file in the folders below is a case, and `NAME.a.ll` is linked with `NAME.b.ll`. A line
//! `; options: --keep main` or `; options: --pass globalopt` picks the passes.
//! After adding a file, run `BLESS=1 cargo test verdicts` where `opt-14` and `opt-22` are installed.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use whyalive::{Input, Options, Pass, Workspace};

use crate::judge::{JUDGING_VERSIONS, Judge, defined_in, kept_in};
use crate::support::{files_ending_in, fixture_path, is_blessing};

const FOLDERS: [&str; 3] = ["field", "link", "rules"];

/// Recorded where LLVM gives no module: an older one cannot read newer syntax, and some links must fail.
const REFUSED: &str = "(refused)";

/// For each case's name, the names that are kept, with spaces between them.
type Verdicts = BTreeMap<String, String>;

#[test]
fn whyalive_keeps_what_llvm_kept() {
    if is_blessing() {
        return record_verdicts();
    }
    for version in JUDGING_VERSIONS {
        let recorded = recorded_verdicts(version);
        let mut compared = 0;
        for case in cases() {
            let Some(verdict) = recorded.get(&case.name) else {
                panic!("{} has no verdict: run `BLESS=1 cargo test verdicts`", case.name);
            };
            if verdict != REFUSED {
                assert_eq!(
                    case.kept_by_whyalive(version),
                    *verdict,
                    "{} as LLVM {version}",
                    case.name
                );
                compared += 1;
            }
        }
        assert!(compared >= 50, "LLVM {version} judged only {compared} cases");
    }
}

#[test]
fn the_record_is_what_llvm_says() {
    for judge in Judge::all() {
        if is_blessing() || !JUDGING_VERSIONS.contains(&judge.version) {
            continue;
        }
        let recorded = fs::read_to_string(record_path(judge.version)).unwrap();
        let present = record_by(&judge);
        for (recorded, present) in recorded.lines().zip(present.lines()) {
            assert_eq!(
                recorded, present,
                "LLVM {}: run `BLESS=1 cargo test verdicts`",
                judge.version
            );
        }
        assert_eq!(recorded.lines().count(), present.lines().count());
    }
}

struct Case {
    name: String,
    files: Vec<PathBuf>,
    options: Options,
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for folder in FOLDERS {
        for path in files_ending_in(&fixture_path(folder), ".ll") {
            let name = format!("{folder}/{}", path.file_name().unwrap().display());
            if name.ends_with(".b.ll") {
                continue;
            }
            let options = options_in(&fs::read_to_string(&path).unwrap());
            let mut files = vec![path];
            if let Some(stem) = name.strip_suffix(".a.ll") {
                files.push(fixture_path(&format!("{stem}.b.ll")));
            }
            cases.push(Case { name, files, options });
        }
    }
    cases
}

/// Rules that the line switches are left as they are, since LLVM has no such switch.
fn options_in(text: &str) -> Options {
    let line = text.lines().find_map(|line| line.strip_prefix("; options: "));
    let words: Vec<&str> = line.unwrap_or_default().split(' ').collect();
    let mut options = Options::default();
    for flag in words.chunks_exact(2) {
        match *flag {
            ["--keep", name] => options.keep.push(name.to_owned()),
            ["--pass", "globalopt"] => options.pass = Pass::GlobalOpt,
            ["--with" | "--without", _] => {}
            _ => panic!("unknown option {flag:?}"),
        }
    }
    options
}

impl Case {
    fn kept_by_whyalive(&self, version: u32) -> String {
        let mut options = self.options.clone();
        options.llvm = Some(version);
        let mut inputs = Vec::new();
        for file in &self.files {
            inputs.push(Input::new(file.to_string_lossy(), fs::read(file).unwrap()));
        }
        let workspace = Workspace::open(inputs, &options).unwrap_or_else(|error| panic!("{error}"));
        Vec::from_iter(kept_in(&workspace.report())).join(" ")
    }

    fn kept_by_llvm(&self, judge: &Judge) -> Result<String, String> {
        let module = match self.files.as_slice() {
            [only] => fs::read_to_string(only).unwrap(),
            several => judge.link(several)?,
        };
        let pass = self.options.pass;
        let passes = if self.options.keep.is_empty() {
            format!("-passes={pass}")
        } else {
            format!("-passes=internalize,{pass}")
        };
        let roots = format!("-internalize-public-api-list={}", self.options.keep.join(","));
        let printed = judge.run(&module, &[&passes, &roots])?;
        Ok(Vec::from_iter(defined_in(&printed)).join(" "))
    }
}

fn record_path(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/verdicts/llvm-{version}.txt"))
}

/// A line `NAME: KEPT` for each case.
fn record_by(judge: &Judge) -> String {
    let mut record = String::new();
    for case in cases() {
        let verdict = case.kept_by_llvm(judge).unwrap_or_else(|_| REFUSED.to_owned());
        record += format!("{}: {verdict}", case.name).trim_end();
        record += "\n";
    }
    record
}

fn record_verdicts() {
    for version in JUDGING_VERSIONS {
        let judge = Judge::all().into_iter().find(|judge| judge.version == version);
        let judge = judge.unwrap_or_else(|| panic!("recording needs `opt-{version}`"));
        fs::write(record_path(version), record_by(&judge)).unwrap();
    }
}

fn recorded_verdicts(version: u32) -> Verdicts {
    let mut verdicts = Verdicts::new();
    for line in fs::read_to_string(record_path(version)).unwrap().lines() {
        let (name, verdict) = line.split_once(':').unwrap();
        verdicts.insert(name.to_owned(), verdict.trim().to_owned());
    }
    verdicts
}
