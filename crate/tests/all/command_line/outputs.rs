//! Where answers go: `-o`, devices and pipes.

use std::fs::{self, File};

use tempfile::TempDir;

use super::process::{command, command_in, feed, run, run_in};
use crate::support::{fixture, fixture_path};

/// A new folder that holds `in.ll`.
fn folder_with_input() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixture_path("small.ll"), folder.path().join("in.ll")).unwrap();
    folder
}

#[test]
fn an_output_file_is_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.ll");
    fs::write(&path, "old").unwrap();
    let prune = |file: &str| feed(command(&format!("prune {file} -o")).arg(&path), "").status;
    assert_eq!(prune("pastes/one-function.txt"), 2);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(prune("small.ll"), 0);
    assert_eq!(fs::read_to_string(&path).unwrap(), run("prune small.ll").out);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    for (arguments, status) in [
        ("report --json small.ll", 0),
        ("check --dead main small.ll", 1),
        ("completions zsh", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = feed(command(arguments).stdout(writer), "");
        assert_eq!((run.status, run.err.as_str()), (status, ""), "{arguments}");
    }
}

#[test]
fn an_answer_never_replaces_its_input() {
    let folder = folder_with_input();
    let folder = folder.path();
    let input = folder.join("in.ll");
    fs::hard_link(&input, folder.join("alias.ll")).unwrap();
    fs::write(folder.join("other.ll"), "").unwrap();
    for arguments in [
        "report in.ll -o in.ll",
        "top other.ll in.ll -o ./in.ll",
        "why main alias.ll -o in.ll",
        "reduce helper in.ll -o in.ll",
        "share in.ll -o in.ll",
        "diff other.ll in.ll -o in.ll",
        "diff in.ll --vs other.ll -o in.ll",
        "prune --json in.ll -o in.ll",
    ] {
        run_in(folder, arguments).assert_refused("which is an input");
    }
    let mut redirected = command_in(folder, "report - -o in.ll");
    redirected.stdin(File::open(&input).unwrap());
    feed(&mut redirected, "").assert_refused("which is an input");
    assert_eq!(fs::read(&input).unwrap(), fixture("small.ll"));

    assert_eq!(run_in(folder, "prune in.ll -o in.ll").status, 0);
    assert_eq!(fs::read_to_string(&input).unwrap(), run("prune small.ll").out);
}

#[test]
fn a_read_only_file_is_refused() {
    let folder = folder_with_input();
    let input = folder.path().join("in.ll");
    let mut permissions = fs::metadata(&input).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&input, permissions).unwrap();
    run_in(folder.path(), "prune in.ll -o in.ll").assert_refused("read-only");
    assert_eq!(fs::read(&input).unwrap(), fixture("small.ll"));
}

#[cfg(unix)]
#[test]
fn a_device_is_written_to() {
    let folder = folder_with_input();
    let log = folder.path().join("log");
    let expected = format!("earlier\n{}", run("prune small.ll").out);
    std::os::unix::fs::symlink("/dev/stdout", folder.path().join("screen")).unwrap();
    for device in ["/dev/stdout", "/dev/fd/1", "screen"] {
        fs::write(&log, "earlier\n").unwrap();
        let mut prune = command_in(folder.path(), &format!("prune in.ll -o {device}"));
        prune.stdout(File::options().append(true).open(&log).unwrap());
        assert_eq!(feed(&mut prune, "").status, 0, "{device}");
        assert_eq!(fs::read_to_string(&log).unwrap(), expected, "{device}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_hidden_file() {
    use std::os::unix::process::ExitStatusExt as _;

    // The JSON for names that need escapes is slow to write, which leaves time for the signal.
    let folder = tempfile::tempdir().unwrap();
    let name = "\u{e4}".repeat(500);
    let decls: Vec<String> = (0..3000)
        .map(|index| format!(r#"{{"name": "{name}{index}"}}"#))
        .collect();
    let tree = format!(r#"{{"decls": [{}]}}"#, decls.join(","));
    fs::write(folder.path().join("in.json"), tree).unwrap();
    let file_count = || fs::read_dir(folder.path()).unwrap().count();

    // A run that ends before the signal arrives shows nothing, and is repeated.
    for _ in 0..20 {
        let mut child = command_in(folder.path(), "report --json in.json -o out")
            .spawn()
            .unwrap();
        while file_count() == 1 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        if child.try_wait().unwrap().is_none() {
            // SAFETY: the child has not been waited for, so the id is still its own.
            unsafe { libc::kill(child.id() as libc::pid_t, libc::SIGINT) };
        }
        let status = child.wait().unwrap();
        let was_complete = fs::remove_file(folder.path().join("out")).is_ok();
        assert_eq!(file_count(), 1, "a hidden file is left");
        if !was_complete {
            assert_eq!(status.signal(), Some(libc::SIGINT));
            return;
        }
    }
    panic!("no run was interrupted");
}
