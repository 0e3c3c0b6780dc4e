//! Where inputs come from: permalinks, files past the limit, and files that change.

use std::fs::{self, File};

use whyalive::{Input, LinkState, MAX_INPUT_BYTES};

use super::process::{command, feed, run, run_in};
use crate::support::fixture_path;

#[test]
fn a_permalink_stands_for_its_files_and_settings() {
    let shared = feed(
        command("share --keep main --select helper small.ll").env("WHYALIVE_BASE", "https://example.org/p/"),
        "",
    );
    let permalink = shared.out.trim_end();
    assert!(
        permalink.starts_with("https://example.org/p/#v1:"),
        "{permalink}{}",
        shared.err
    );
    assert_eq!(
        LinkState::from_link(permalink).unwrap().selection.as_deref(),
        Some("@helper")
    );

    let direct = run("report --json --llvm 22 --keep main small.ll").json();
    assert_eq!(run(&format!("report --json '{permalink}'")).json(), direct);
    assert_eq!(feed(&mut command("report --json -"), &shared.out).json(), direct);
    assert_eq!(
        run(&format!("report --json --llvm 19 {permalink}")).json()["llvm"],
        19
    );

    let damaged = run(&format!("report {}", &permalink[..permalink.len() - 20]));
    assert_eq!(damaged.status, 2);
    assert!(damaged.err.contains("its end is missing"), "{}", damaged.err);
}

#[test]
fn a_permalink_holds_no_absolute_path() {
    let shared = feed(command("share").arg(fixture_path("small.ll")), "");
    let state = LinkState::from_link(&shared.out).unwrap();
    assert_eq!(state.inputs[0].name(), "small.ll");
}

#[test]
fn a_permalink_holds_no_folder_that_nothing_refers_to() {
    let name = |arguments: &str| {
        let state = LinkState::from_link(&run(arguments).out).unwrap();
        state.inputs[0].name().to_owned()
    };
    assert_eq!(name("share ./small.ll"), "small.ll");
    assert_eq!(name("share --own './*' ./small.ll"), "./small.ll");
}

#[test]
fn diff_takes_both_sides_from_a_shared_comparison() {
    let state = |arguments: &str| LinkState::from_link(&run(arguments).out).unwrap();
    let mut comparison = state("share --keep main small.ll");
    comparison.baseline = Some(Box::new(state("share small.ll")));
    let permalink = comparison.to_link("").unwrap();
    let direct = run("diff --json small.ll --vs --keep main").json();
    assert_ne!(direct["total"], 0);
    assert_eq!(feed(&mut command("diff --json -"), &permalink).json(), direct);
}

#[test]
fn a_glob_that_starts_like_a_fragment_is_a_glob() {
    let module = "@root = global ptr @_ZN2v81xE\n@_ZN2v81xE = internal global i8 0\n";
    let cuts = feed(&mut command("cuts --json v8::* -"), module).json();
    assert_eq!(cuts["cuts"][0]["to"], "@_ZN2v81xE");
}

#[cfg(unix)]
#[test]
fn inputs_past_the_limit_are_refused_before_the_rest_is_read() {
    // These files are all holes, and take no room. Reading on would complain of `missing.ll`.
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let make_empty = |name: &str, length: usize| {
        File::create(folder.join(name))
            .unwrap()
            .set_len(length as u64)
            .unwrap();
    };
    make_empty("huge.ll", MAX_INPUT_BYTES + 1);
    make_empty("nearly.ll", MAX_INPUT_BYTES - 10_000);
    let mut state = LinkState::default();
    state.inputs.push(Input::new("blank.ll", " ".repeat(6000)));
    fs::write(folder.join("small.whyalive"), state.to_link("").unwrap()).unwrap();

    for files in [
        "huge.ll",
        "nearly.ll nearly.ll",
        "nearly.ll small.whyalive small.whyalive",
        "nearly.ll /dev/zero",
    ] {
        run_in(folder, &format!("report {files} missing.ll")).assert_refused("limit of 4 GiB");
    }
    run_in(folder, "report nearly.ll small.whyalive missing.ll").assert_refused("cannot read `missing.ll`");
}

#[cfg(unix)]
#[test]
fn an_input_that_is_cut_during_the_run_gives_a_message() {
    use std::io::Write as _;

    use super::process::{command_in, finish};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("big.ll");
    let comments = "; This line makes the file large enough to be mapped into memory.\n".repeat(20_000);
    let module = format!("@g = global i8 0\n{comments}");
    // Losing whole pages raises SIGBUS. Losing a few bytes turns them into zeros.
    for length in [0, module.len() - 3] {
        fs::write(&path, &module).unwrap();
        let mut child = command_in(folder.path(), "report --json big.ll -")
            .spawn()
            .unwrap();
        // This is more than a pipe holds, so afterwards the command is past `big.ll`, and waits.
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(comments.as_bytes()).unwrap();
        File::options()
            .write(true)
            .open(&path)
            .unwrap()
            .set_len(length as u64)
            .unwrap();
        drop(stdin);

        let run = finish(child);
        run.assert_refused("`big.ll` changed while it was being read");
        assert_eq!(run.json()["error"]["kind"], "command");
    }
}
