//! The rules of `docs/architecture.md` that a program can check.

use std::path::{Path, PathBuf};

/// Each part, and the others that it may import.
const IMPORTS: &[(&str, &[&str])] = &[
    ("base", &[]),
    ("rules", &["base"]),
    ("diagnostic", &["base", "rules"]),
    ("query", &["base", "rules", "diagnostic", "liveness"]),
    ("liveness", &["base", "rules", "diagnostic"]),
    ("wording", &["base", "rules", "diagnostic"]),
    ("llvm", &["base", "rules", "diagnostic", "wording"]),
    ("input", &["base", "rules", "diagnostic", "llvm", "wording"]),
    (
        "explain",
        &["base", "rules", "diagnostic", "query", "llvm", "wording"],
    ),
    (
        "write",
        &[
            "base",
            "rules",
            "diagnostic",
            "llvm",
            "wording",
            "input",
            "explain",
        ],
    ),
    (
        "workspace",
        &[
            "base",
            "rules",
            "diagnostic",
            "llvm",
            "wording",
            "input",
            "explain",
            "write",
        ],
    ),
    ("api", &["base", "diagnostic", "wording", "input", "workspace"]),
    ("zig", &["base", "rules", "diagnostic", "liveness"]),
    ("wasm", &["base", "api", "workspace"]),
];

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| rust_files(&entry.unwrap().path()))
            .collect(),
        Err(_) => Vec::from_iter(
            path.extension()
                .is_some_and(|it| it == "rs")
                .then(|| path.to_owned()),
        ),
    }
}

/// Each file of the library, with the part that it is in and its code up to its unit tests.
fn library() -> Vec<(String, PathBuf, String)> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let describe = |file: PathBuf| {
        let part = file
            .strip_prefix(&source)
            .unwrap()
            .iter()
            .next()?
            .to_str()?
            .trim_end_matches(".rs")
            .to_owned();
        let text = std::fs::read_to_string(&file).unwrap();
        let code = text
            .split("\nmod tests {")
            .next()?
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        let is_test = file.ends_with("tests.rs") || file.parent()?.ends_with("tests");
        let is_checked = part != "bin" && part != "lib" && !is_test;
        is_checked.then(|| (part, file, code.collect::<Vec<_>>().join("\n")))
    };
    rust_files(&source).into_iter().filter_map(describe).collect()
}

#[test]
fn imports_point_one_way() {
    let mut imports = 0;
    for (part, file, code) in library() {
        let (_, allowed) = IMPORTS
            .iter()
            .find(|(name, _)| *name == part)
            .expect("every part is listed");
        for path in code.split("crate::").skip(1) {
            let name = path
                .split(|character: char| !character.is_alphanumeric() && character != '_')
                .next()
                .unwrap();
            // The crate's root only re-exports the workspace.
            let imported = IMPORTS
                .iter()
                .map(|&(part, _)| part)
                .find(|&part| part == name)
                .unwrap_or("workspace");
            assert!(
                imported == part || allowed.contains(&imported),
                "{} imports {imported}",
                file.display()
            );
            imports += 1;
        }
    }
    assert!(imports > 100, "only {imports} imports were found");
}

#[test]
fn only_the_rule_table_knows_versions() {
    for (part, file, code) in library() {
        let decides = ["llvm", "input"].contains(&part.as_str());
        assert!(
            !(decides && (code.contains(".version(") || code.contains("rules.llvm"))),
            "{}",
            file.display()
        );
    }
}
