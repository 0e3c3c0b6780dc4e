//! Random links of bitcode and machine code, compared with `ld.lld`. At `--lto-O0` nothing is inlined, so the
//! output has exactly the symbols that are alive. `WHYALIVE_SEEDS` says how many links to try.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use whyalive::{Input, Options, Workspace};

use super::{TARGET, alive, function};

const FILES: usize = 5;
const FUNCTIONS: usize = 16;
const INLINE_FUNCTIONS: usize = 3;

/// The source of each file. A name has at most one strong definition, and its inline copies are all alike.
fn sources(random: &mut TestRng) -> Vec<String> {
    let name = |random: &mut TestRng| match random.random_range(0..FUNCTIONS + INLINE_FUNCTIONS) {
        index if index < FUNCTIONS => format!("f{index}"),
        index => format!("inline{}", index - FUNCTIONS),
    };
    let owners: Vec<usize> = (0..FUNCTIONS)
        .map(|_| random.random_range(0..FILES + 1))
        .collect();
    let mut sources = Vec::new();
    for file in 0..FILES {
        let local = format!("local{file}");
        let mut heads = vec![format!("internal {local}")];
        for (index, &owner) in owners.iter().enumerate() {
            if owner == file {
                let visibility = if random.random_bool(0.3) { "hidden " } else { "" };
                heads.push(format!("{visibility}f{index}"));
            } else if random.random_bool(0.15) {
                heads.push(format!("weak f{index}"));
            }
        }
        if file == 0 {
            heads.push("main".to_owned());
        }

        let mut text = TARGET.to_owned();
        let mut used = BTreeSet::new();
        for head in &heads {
            let count = if head == "main" {
                3
            } else {
                random.random_range(0..3)
            };
            let mut callees: Vec<String> = (0..count).map(|_| name(random)).collect();
            used.extend(callees.clone());
            callees.extend(random.random_bool(0.3).then(|| local.clone()));
            text += &function(head, &callees.iter().map(String::as_str).collect::<Vec<_>>());
        }
        for index in 0..INLINE_FUNCTIONS {
            if used.remove(&format!("inline{index}")) {
                let definition = function(&format!("linkonce_odr inline{index}"), &[&format!("f{index}")]);
                text += &format!(
                    "$inline{index} = comdat any\n{}",
                    definition.replacen("() {", "() comdat {", 1)
                );
                used.insert(format!("f{index}"));
            }
        }
        for name in used {
            if !heads.iter().any(|head| head.ends_with(&name)) {
                let linkage = if random.random_bool(0.15) {
                    "extern_weak"
                } else {
                    ""
                };
                text += &format!("declare {linkage} void @{name}()\n");
            }
        }
        sources.push(text);
    }
    sources
}

/// `None` if the program cannot be started.
fn run(folder: &Path, line: &str) -> Option<String> {
    let mut words = line.split_whitespace();
    let output = Command::new(words.next()?)
        .args(words)
        .current_dir(folder)
        .output()
        .ok()?;
    assert!(
        output.status.success(),
        "{line}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).ok()
}

/// Records a link as `link.tar`, and returns the functions of its output.
fn link_with_lld(folder: &Path, random: &mut TestRng) -> Option<BTreeSet<String>> {
    let mut line =
        "ld.lld-22 -e main --lto-O0 --unresolved-symbols=ignore-all --reproduce=link.tar -o out".to_owned();
    let tools = [
        "llc-22 -filetype=obj -function-sections -relocation-model=pic",
        "opt-22",
        "opt-22 -module-summary",
    ];
    for (file, source) in sources(random).iter().enumerate() {
        std::fs::write(folder.join(format!("{file}.ll")), source).unwrap();
        run(
            folder,
            &format!(
                "{} {file}.ll -o {file}.o",
                tools[random.random_range(0..tools.len())]
            ),
        )?;
        if file > 0 && random.random_bool(0.5) {
            line += &format!(" --start-lib {file}.o --end-lib");
        } else {
            line += &format!(" {file}.o");
        }
    }
    line += " --gc-sections";
    for option in [
        "-u f#",
        "--wrap=f# --defsym=__wrap_f#=main",
        "-pie --export-dynamic-symbol=f#",
    ] {
        if random.random_bool(0.25) {
            line += &format!(
                " {}",
                option.replace('#', &random.random_range(0..FUNCTIONS).to_string())
            );
        }
    }
    run(folder, &line)?;
    let listed = run(folder, "llvm-nm-22 --defined-only --format=just-symbols out")?;
    Some(comparable(listed.lines()))
}

/// Without the suffixes that tell copies apart.
fn comparable<'a>(names: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    let is_generated = |name: &&str| {
        ["f", "inline", "local", "main"]
            .iter()
            .any(|start| name.starts_with(start))
    };
    let plain = names
        .filter(is_generated)
        .filter(|name| !name.contains('.') || name.contains(".llvm."));
    plain
        .map(|name| name.split('.').next().unwrap().to_owned())
        .collect()
}

#[test]
fn generated_links_keep_what_lld_keeps() {
    let seeds: u32 = std::env::var("WHYALIVE_SEEDS").map_or(8, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(8));
        let folder = tempfile::tempdir().unwrap();
        let Some(expected) = link_with_lld(folder.path(), &mut random) else {
            assert!(
                std::env::var_os("WHYALIVE_REQUIRE_LLVM").is_none(),
                "lld 22 is not on PATH"
            );
            return eprintln!("There is no `ld.lld-22` on PATH, so no generated link is compared.");
        };
        let recording = Input::new("link.tar", std::fs::read(folder.path().join("link.tar")).unwrap());
        let mut workspace = Workspace::open(vec![recording], &Options::default()).unwrap();
        let mut definitions = alive(&workspace);
        definitions.retain(|name| {
            let why = workspace.why(&format!("@{name}")).unwrap();
            assert!(!why.roots.is_empty(), "seed {seed}: no chain to {name}");
            !why.item.declaration
        });
        let found = comparable(definitions.iter().map(String::as_str));
        if found != expected {
            panic!(
                "seed {seed}, in {:?}:\n{found:?}\nbut lld keeps\n{expected:?}",
                folder.keep()
            );
        }
    }
}
