//! Random links, compared with what lld loads, removes and writes.

use object::{Object, ObjectSymbol, SymbolKind};
use serde_json::Value;

use super::generator::{Link, generate};
use super::toolchain::{LLD, Toolchain};

/// The links have undefined names and text relocations, which change nothing that is kept.
const LENIENT: &str = "--noinhibit-exec --undefined-version --unresolved-symbols=ignore-all -z notext";

#[test]
fn generated_links_agree_with_lld() {
    let seeds = std::env::var("WHYALIVE_SEEDS").map_or(40, |count| count.parse().unwrap());
    let mut removed = 0;
    let mut failures = Vec::new();
    for seed in 0..seeds {
        let Some(toolchain) = Toolchain::find() else {
            return;
        };
        let link = generate(seed);
        write_inputs(&toolchain, &link);
        let printed = toolchain.run(&format!(
            "{LLD} {LENIENT} {} --trace --print-gc-sections --reproduce=link.tar -o program",
            link.arguments
        ));
        let report = serde_json::to_value(toolchain.open("link.tar").report()).unwrap();
        let ours = Verdict::from_report(&report);
        let differences = ours.differences(&Verdict::from_lld(&printed, &toolchain.read("program")));
        if !differences.is_empty() {
            let folder = toolchain.keep();
            failures.push(format!(
                "seed {seed}, in {}: {}\n{differences}",
                folder.display(),
                link.arguments
            ));
        }
        removed += ours.removed_sections.len();
    }
    assert!(failures.is_empty(), "{}", failures.concat());
    assert!(
        removed > seeds as usize,
        "the links should give the sweep work, not {removed} sections"
    );
}

fn write_inputs(toolchain: &Toolchain, link: &Link) {
    for (index, source) in link.objects.iter().enumerate() {
        toolchain.assemble(link.processor.triple, source, &format!("{index}.o"));
    }
    toolchain.run("llvm-ar-22 rc lib.a 3.o 4.o 5.o");
    if link.arguments.contains("shared.so") || link.arguments.contains("-lshared") {
        toolchain.assemble(link.processor.triple, &link.library, "shared.o");
        toolchain.run(&format!("{LLD} -shared shared.o -o libshared.so"));
    }
    for (name, text) in &link.scripts {
        toolchain.write(name, text);
    }
}

/// Each list is sorted.
struct Verdict {
    loaded_objects: Vec<String>,
    removed_sections: Vec<String>,
    kept_symbols: Vec<String>,
}

impl Verdict {
    /// A line for each list that is not lld's.
    fn differences(&self, lld: &Self) -> String {
        let lists = [
            ("loaded", &self.loaded_objects, &lld.loaded_objects),
            ("removed", &self.removed_sections, &lld.removed_sections),
            ("kept", &self.kept_symbols, &lld.kept_symbols),
        ];
        let mut lines = String::new();
        for (what, ours, theirs) in lists.into_iter().filter(|(_, ours, theirs)| ours != theirs) {
            lines += &format!(
                "  {what} here alone: {:?}, by lld alone: {:?}\n",
                surplus(ours, theirs),
                surplus(theirs, ours)
            );
        }
        lines
    }

    fn from_lld(printed: &str, program: &[u8]) -> Self {
        let removed = printed
            .lines()
            .filter_map(|line| line.strip_prefix("removing unused section "));
        let loaded = printed
            .lines()
            .filter(|line| line.trim_end_matches(')').ends_with(".o"));
        let program = object::File::parse(program).unwrap();
        let is_sized = |symbol: &object::Symbol| {
            symbol.size() > 0
                && symbol.is_definition()
                && matches!(symbol.kind(), SymbolKind::Text | SymbolKind::Data)
        };
        let kept = program.symbols().filter(is_sized);
        Self {
            loaded_objects: sorted(loaded.map(without_folder)),
            removed_sections: sorted(removed.map(without_folder).filter(|section| is_compared(section))),
            kept_symbols: sorted(
                kept.map(|symbol| symbol.name().unwrap().to_owned())
                    .filter(|name| is_generated(name)),
            ),
        }
    }

    fn from_report(report: &Value) -> Self {
        let rows = |list: &str, field: &'static str, value: Value| {
            report[list]
                .as_array()
                .unwrap()
                .iter()
                .filter(move |row| row[field] == value)
        };
        let name = |row: &Value| row["name"].as_str().unwrap().to_owned();
        let section_name = |section: &Value| {
            let module = &report["modules"][section["module"].as_u64().unwrap() as usize];
            format!("{}:({})", without_folder(&name(module)), name(section))
        };
        let loaded = rows("modules", "linked", true.into()).filter(|module| module["format"] == "elf");
        let removed = rows("sections", "status", "removed".into()).map(section_name);
        let kept = rows("symbols", "status", "alive".into())
            .filter(|symbol| symbol["size"].as_u64() > Some(0) && symbol["synthetic"] != true);
        // Locals of one name are told apart by a number.
        let plain_name = |symbol: &Value| name(symbol)[1..].split('.').next().unwrap().to_owned();
        Self {
            loaded_objects: sorted(loaded.map(|module| without_folder(&name(module)))),
            removed_sections: sorted(removed.filter(|section| is_compared(section))),
            kept_symbols: sorted(kept.map(plain_name)),
        }
    }
}

/// lld also prints sections that take no room in the program, and those that it makes for common symbols.
fn is_compared(section: &str) -> bool {
    !section.contains("(.remark") && !section.contains("(COMMON") && !section.starts_with("<internal>")
}

/// As opposed to a thunk that the linker made.
fn is_generated(name: &str) -> bool {
    name.starts_with('n') || matches!(name, "_start" | "__wrap_n0")
}

fn without_folder(path: &str) -> String {
    path.rsplit('/').next().unwrap().to_owned()
}

fn sorted(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut names: Vec<String> = names.collect();
    names.sort();
    names
}

/// The names that one list has more often than the other.
fn surplus<'a>(names: &'a [String], others: &[String]) -> Vec<&'a String> {
    let count = |list: &[String], name: &String| list.iter().filter(|listed| *listed == name).count();
    names
        .iter()
        .filter(|name| count(names, name) > count(others, name))
        .collect()
}
