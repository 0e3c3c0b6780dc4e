//! The `whyalive` command: a thin shell over [`whyalive::Workspace`].
//!
//! `args` reads the command line, `commands` asks the workspace, and `render` turns its answers into text.
//! `files` has all that touches the file system. `cargo` is `cargo whyalive`, which builds the input first.

mod args;
mod cargo;
mod commands;
mod failure;
mod files;
mod output;
mod progress;
mod render;

use std::env;
use std::process::exit;
use std::thread;

use clap::Parser as _;

use crate::args::{Cli, OutputArgs};
use crate::failure::Failure;
use crate::output::Output;

/// How a command ends. The numbers are its exit status.
#[derive(Clone, Copy)]
enum Exit {
    Answered = 0,
    CheckFailed = 1,
    BadInput = 2,
}

impl Exit {
    fn of_check(passed: bool) -> Self {
        if passed { Self::Answered } else { Self::CheckFailed }
    }
}

fn main() {
    if let Some(plan) = cargo::wrapper::Plan::from_environment() {
        plan.wrap();
    }
    // The main thread's stack is the platform's choice, and may not hold input that is nested to the limit.
    let builder = thread::Builder::new().stack_size(whyalive::STACK_BYTES);
    match builder.spawn(run) {
        Ok(worker) => {
            if let Err(panic) = worker.join() {
                std::panic::resume_unwind(panic);
            }
        }
        Err(error) => Failure::new(format!("cannot start a thread: {error}")).exit(),
    }
}

fn run() {
    // `cargo-whyalive` puts this word before its arguments.
    if env::args_os().nth(1).is_some_and(|first| first == "cargo") {
        let request = cargo::Request::parse_from(env::args_os().skip(1));
        answer(request.output, |output| {
            cargo::run(request.question, &request.build, output)
        });
    } else {
        let cli = Cli::parse();
        answer(cli.output, |output| commands::run(cli.command, output));
    }
}

fn answer(args: OutputArgs, command: impl FnOnce(&mut Output) -> Result<Exit, Failure>) {
    let mut output = Output::new(args);
    match command(&mut output) {
        Ok(status) => exit(status as i32),
        Err(failure) => {
            output.progress_bar.clear();
            // A file that changed under the reader is the cause of whatever error followed.
            files::mapping::changed_input().unwrap_or(failure).exit();
        }
    }
}
