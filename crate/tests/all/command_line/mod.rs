//! The `whyalive` command, run as a process.

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod cargo;
mod caveats;
mod inputs;
mod ir_threads;
mod json;
mod link_threads;
mod markdown;
mod outputs;
mod process;

use process::{Run, command, feed, run};

#[test]
fn answers_read_well() {
    let mut transcript = String::new();
    for arguments in [
        "report small.ll",
        "report --all --keep main small.ll",
        "report --keep main --cut table second small.ll",
        "report --without nested-values nested-values.json",
        "report pastes/print-after-all.txt",
        "report pastes/lit-test.txt",
        "why helper small.ll",
        "why %Unused small.ll",
        "why inner --without slice nested-values.json",
        "why never pastes/print-after-all.txt",
        "top --limit 3 small.ll",
        "cuts helper small.ll",
        "cuts --limit 2 small.ll",
        "cuts main small.ll",
        "diff small.ll --vs --keep main",
        "check --dead orphan --alive main small.ll",
        "check --dead helper --alive orphan small.ll",
        "why helpre small.ll",
        "report --without comdats small.ll",
        "diff small.ll",
    ] {
        let Run { status, out, err } = run(arguments);
        transcript += &format!("$ whyalive {arguments}\n{out}{err}[exit {status}]\n\n");
    }
    insta::assert_snapshot!(transcript);
}

#[test]
fn another_chain_starts_where_it_leaves_the_first() {
    let module = "@root = global ptr @fork\n@fork = internal global [2 x ptr] [ptr @goal, ptr @detour]\n\
                  @detour = internal global ptr @goal\n@goal = internal global i8 0\n";
    let out = feed(&mut command("why goal -"), module).out;
    assert!(
        out.contains("Another chain\n  fork\n      reached as in the first chain\n  → detour\n"),
        "{out}"
    );
}

#[test]
fn an_error_shows_its_place_in_a_clipped_line() {
    let entries = "i8 0, ".repeat(10_000);
    let Run { status, out, err } = feed(
        &mut command("report -"),
        &format!("\n@g = global [9 x i8] [{entries}= {entries}]\n"),
    );
    assert_eq!((status, out.as_str()), (2, ""));
    assert!(
        err.contains("<stdin>:2:60023") && err.contains("i8 0, = i8 0") && err.len() < 1000,
        "{err}"
    );
    for arguments in [
        "report missing.ll",
        "report pastes",
        "report - -",
        "report --llvm 12 small.ll",
        "report --stage 2 small.ll",
        "report",
    ] {
        assert_eq!(run(arguments).status, 2, "{arguments}");
    }
}

#[test]
fn names_cannot_reach_the_terminal_as_escape_sequences() {
    let name = r"\u001b]0;title\u0007\u009b2J\u202e";
    let tree = format!(
        r#"{{"decls": [{{"name": "main", "root": true, "ty": "{name}", "val": {{"tag": "function", "decl": "{name}"}}}},
            {{"name": "{name}"}}, {{"name": "dead{name}"}}], "types": [{{"name": "{name}"}}]}}"#
    );
    let misspelt = tree.replacen("title", "titel", 2);
    let raw = "@g = global i8 0\n@h = \x1B[2J\u{9b}2J".to_owned();
    for (arguments, input) in [
        ("report --all -", &tree),
        ("report --json -", &tree),
        ("top -", &tree),
        ("cuts -", &tree),
        ("check --dead * -", &tree),
        ("report -", &misspelt),
        ("report --json -", &raw),
    ] {
        let Run { out, err, .. } = feed(&mut command(arguments), input);
        let shown = out + &err;
        assert!(
            shown.contains("2J") && !shown.contains(['\x1B', '\x07', '\u{9b}', '\u{202e}']),
            "{arguments}: {shown:?}"
        );
    }
}

#[test]
fn colour_follows_the_environment() {
    let has_colour = |variables: &[&str]| {
        let run = feed(
            command("report small.ll").envs(variables.iter().map(|variable| (variable, "1"))),
            "",
        );
        run.out.contains('\x1B')
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}
