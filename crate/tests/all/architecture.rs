//! The rules of `docs/architecture.md` that a program can check.

use std::path::{Path, PathBuf};

/// The layers, lowest first. A part may import any part of a lower layer, but for `FORBIDDEN`.
const LAYERS: &[&[&str]] = &[
    &["base"],
    &["rules", "resolve"],
    &["diagnostic"],
    &["liveness"],
    &["query", "snapshot"],
    &["wording"],
    LANGUAGES,
    &["input"],
    &["session"],
    &["api"],
    &["wasm"],
];

const LANGUAGES: &[&str] = &["llvm", "zig", "native"];

/// Parts, and what they must not import although it is below them.
const FORBIDDEN: &[(&[&str], &[&str])] = &[
    (LANGUAGES, &["wording", "query"]),
    (&["input", "session"], &["wording"]),
    (&["api", "wasm"], LANGUAGES),
];

struct File {
    path: PathBuf,
    /// The folder of `src` that it is in.
    part: String,
    /// Without comments and unit tests.
    code: String,
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    if path.extension().is_some_and(|extension| extension == "rs") {
        return vec![path.to_owned()];
    }
    let entries = std::fs::read_dir(path).into_iter().flatten();
    entries
        .flat_map(|entry| rust_files(&entry.unwrap().path()))
        .collect()
}

fn library() -> Vec<File> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = Vec::new();
    for path in rust_files(&source) {
        let first = path.strip_prefix(&source).unwrap().iter().next().unwrap();
        let part = first.to_str().unwrap().trim_end_matches(".rs").to_owned();
        let is_test = path.ends_with("tests.rs") || path.parent().unwrap().ends_with("tests");
        if part == "bin" || part == "lib" || is_test {
            continue;
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.split("\nmod tests {").next().unwrap().lines();
        let lines: Vec<&str> = lines
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect();
        files.push(File {
            path,
            part,
            code: lines.join("\n"),
        });
    }
    files
}

fn layer(part: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&part))
}

fn first_word(text: &str) -> &str {
    let mut words = text
        .trim_start()
        .split(|character: char| !character.is_alphanumeric() && character != '_');
    words.next().unwrap()
}

/// The parts that some code names after `crate::`, alone or in braces.
fn imported_parts(code: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        match path.strip_prefix('{') {
            Some(list) => names.extend(list.split(';').next().unwrap().split(',').map(first_word)),
            None => names.push(first_word(path)),
        }
    }
    // The crate's root only re-exports the API.
    names
        .into_iter()
        .map(|name| if layer(name).is_some() { name } else { "api" })
        .collect()
}

fn may_import(part: &str, imported: &str) -> bool {
    let is_forbidden = FORBIDDEN
        .iter()
        .any(|(parts, others)| parts.contains(&part) && others.contains(&imported));
    part == imported || (layer(imported) < layer(part) && !is_forbidden)
}

#[test]
fn imports_point_one_way() {
    let mut imports = 0;
    for file in library() {
        assert!(layer(&file.part).is_some(), "{} is in no layer", file.part);
        for imported in imported_parts(&file.code) {
            assert!(
                may_import(&file.part, imported),
                "{} imports {imported}",
                file.path.display()
            );
            imports += 1;
        }
    }
    assert!(imports > 100, "only {imports} imports were found");
}

#[test]
fn the_import_check_refuses_what_it_should() {
    assert_eq!(
        imported_parts("use crate::{llvm, zig::Tree};\nuse crate::Error;"),
        ["llvm", "zig", "api"]
    );
    for (part, imported) in [
        ("llvm", "zig"),
        ("zig", "llvm"),
        ("query", "llvm"),
        ("wording", "zig"),
        ("api", "llvm"),
    ] {
        assert!(!may_import(part, imported), "{part} may import {imported}");
    }
}

#[test]
fn no_query_asks_which_language_it_has() {
    for file in library()
        .iter()
        .filter(|file| ["query", "wording"].contains(&file.part.as_str()))
    {
        for telltale in ["Format::", "Language", "is_value_tree", "downcast"] {
            let is_about_inputs = file.path.parent().unwrap().ends_with("diagnostics");
            assert!(
                is_about_inputs || !file.code.contains(telltale),
                "{} has {telltale}",
                file.path.display()
            );
        }
    }
}

#[test]
fn only_the_rule_table_knows_versions() {
    for file in library()
        .iter()
        .filter(|file| file.part == "input" || LANGUAGES.contains(&file.part.as_str()))
    {
        assert!(
            !file.code.contains(".version(") && !file.code.contains("rules.llvm"),
            "{}",
            file.path.display()
        );
    }
}

/// The page shows what the library says, and has no flags.
#[test]
fn only_one_file_of_the_library_names_flags() {
    let flags = [
        "--keep",
        "--with",
        "--cut",
        "--pass",
        "--llvm",
        "--stage",
        "--limit",
        "--dead",
        "`whyalive ",
    ];
    for file in library()
        .iter()
        .filter(|file| !file.path.ends_with("api/flags.rs"))
    {
        for flag in flags {
            // `opt` has a `--passes`.
            let mut rests = file.code.split(flag).skip(1);
            assert!(
                rests.all(|rest| rest.starts_with("es")),
                "{} names {flag}",
                file.path.display()
            );
        }
    }
}
