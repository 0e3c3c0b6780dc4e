//! IR in a link by lld's rules, alone and beside machine code.

mod generated;
mod machine_code;
mod resolution;

use whyalive::{Input, Linker, Options, Status, Workspace};

const TARGET: &str = "target triple = \"x86_64-pc-linux-gnu\"\n";

fn ir(name: &str, text: &str) -> Input {
    Input::new(name, format!("{TARGET}{text}\n"))
}

/// A function that calls each of `callees`. `head` is its linkage, if any, and its name.
fn function(head: &str, callees: &[&str]) -> String {
    let (linkage, name) = head.rsplit_once(' ').unwrap_or(("", head));
    let calls: Vec<String> = callees
        .iter()
        .map(|callee| format!("  call void @{callee}()\n"))
        .collect();
    format!(
        "define {linkage} void @{name}() {{\n{}  ret void\n}}\n",
        calls.concat()
    )
}

/// For lld, with `main` kept.
fn options(linker_args: &[&str]) -> Options {
    let mut options = Options::default();
    options.linker = Some(Linker::Lld);
    options.keep.push("main".to_owned());
    options.linker_args = linker_args.iter().map(|&argument| argument.to_owned()).collect();
    options
}

fn link(inputs: Vec<Input>, linker_args: &[&str]) -> Workspace {
    Workspace::open(inputs, &options(linker_args)).unwrap()
}

/// In alphabetical order, without the `@`.
fn alive(workspace: &Workspace) -> Vec<String> {
    let symbols = workspace.report().symbols.into_iter();
    let alive = symbols.filter(|symbol| symbol.status == Status::Alive && !symbol.name.contains('('));
    let mut names: Vec<String> = alive.map(|symbol| symbol.name[1..].to_owned()).collect();
    names.sort();
    names
}

fn codes(workspace: &Workspace) -> Vec<String> {
    let findings = workspace.report().findings.into_iter();
    findings.map(|finding| finding.code).collect()
}
