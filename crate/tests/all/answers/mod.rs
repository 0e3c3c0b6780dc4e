//! The questions that a workspace answers, asked through the public API.

mod caveats;
mod compare;
mod editor;
mod everything;
mod exits;
mod findings;
mod growth;
mod loading;
mod map;
mod names;
#[cfg(feature = "native")]
mod objects;
mod pages;
mod sizes;
mod top;
mod typed_names;
mod views;
mod why;

use whyalive::{Input, Options, Step, Workspace};

use crate::support::{self, open};

/// The marking bug of Zig, before its fix when `nested-values` is off.
const NESTED_VALUES: &str = r#"{
  "types": [{ "name": "Row", "fields": ["[]const u8"] }],
  "decls": [
    { "name": "main", "root": true, "body": [{ "tag": "decl_ref", "decl": "outer" }] },
    { "name": "inner", "anonymous": true, "ty": "[2]u8", "val": "hi" },
    { "name": "outer", "anonymous": true, "ty": "[1]Row",
      "val": [{ "tag": "slice", "ptr": { "tag": "decl_ref", "decl": "inner" }, "len": 2 }] },
    { "name": "Row", "anonymous": true, "val": 7 }
  ]
}"#;

/// Options from their JSON, in which any field may be left out.
fn options(json: &str) -> Options {
    serde_json::from_str(json).unwrap()
}

fn open_with(text: &str, json: &str) -> Workspace {
    support::open_with(text, &options(json))
}

fn field_case(name: &str) -> String {
    support::fixture_text(&format!("field/{name}.ll"))
}

/// A module from lines such as `main: a b`, a function and its callees. Only `main` and `api…` are external, and a
/// name that ends in `.c` is in the one comdat.
fn calls(lines: &[impl AsRef<str>]) -> String {
    let function = |line: &str| {
        let (name, callees) = line.split_once(':').unwrap_or((line, ""));
        let linkage = if name == "main" || name.starts_with("api") {
            ""
        } else {
            "internal "
        };
        let comdat = if name.ends_with(".c") { " comdat($c)" } else { "" };
        let body: String = callees
            .split_whitespace()
            .map(|callee| format!("  call void @{callee}()\n"))
            .collect();
        format!("define {linkage}void @{name}(){comdat} {{\n{body}  ret void\n}}\n")
    };
    lines
        .iter()
        .map(|line| function(line.as_ref()))
        .chain(["$c = comdat any\n".to_owned()])
        .collect()
}

/// A chain as `@main -call-> @f`.
fn spell(path: &[Step]) -> String {
    let start = path.first().map(|step| step.from.clone()).unwrap_or_default();
    path.iter().fold(start, |text, step| {
        format!("{text} -{}-> {}", step.r#where, step.to)
    })
}
