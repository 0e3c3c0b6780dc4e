//! Starts the command and gathers what it says.

use std::io::Write as _;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::support::fixture_path;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert!(self.err.contains(cause), "{}", self.err);
        assert_eq!(self.status, 2);
    }
}

/// The arguments are split as a shell would, and files are looked for among the fixtures.
pub fn command(arguments: &str) -> Command {
    command_in(&fixture_path(""), arguments)
}

pub fn command_in(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_whyalive"));
    command.args(shlex::split(arguments).unwrap()).current_dir(folder);
    for variable in ["WHYALIVE_BASE", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
        command.env_remove(variable);
    }
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// Runs the command with `input` on its standard input.
pub fn feed(command: &mut Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap();
    if let Some(mut stdin) = child.stdin.take() {
        stdin.write_all(input.as_bytes()).unwrap();
    }
    finish(child)
}

pub fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let status = output.status.code();
    Run {
        status: status.unwrap_or_else(|| panic!("the command ended with {}", output.status)),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn run(arguments: &str) -> Run {
    feed(&mut command(arguments), "")
}

pub fn run_in(folder: &Path, arguments: &str) -> Run {
    feed(&mut command_in(folder, arguments), "")
}

/// Both runs must say the same, which is given.
pub fn run_on_one_thread_and_eight(folder: &Path, arguments: &str) -> Run {
    let [one, eight] = ["1", "8"].map(|threads| {
        let mut command = command_in(folder, arguments);
        feed(command.env("RAYON_NUM_THREADS", threads), "")
    });
    assert!(one.out == eight.out && one.err == eight.err, "{arguments}");
    one
}
