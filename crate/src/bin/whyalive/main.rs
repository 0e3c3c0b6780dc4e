//! The `whyalive` command: a thin shell over [`whyalive::Workspace`].

mod args;
mod commands;
mod failure;
mod load;
mod output;
mod text;

use std::process::exit;

use clap::Parser as _;

use crate::args::Cli;
use crate::failure::Failure;

/// How a command ends. The numbers are its exit status.
#[derive(Clone, Copy)]
enum Exit {
    Answered = 0,
    CheckFailed = 1,
    BadInput = 2,
}

fn main() {
    let cli = Cli::parse();
    // The main thread's stack is the platform's choice, and may not hold input that is nested to the limit.
    let worker = std::thread::Builder::new()
        .stack_size(whyalive::STACK_BYTES)
        .spawn(move || run(cli));
    match worker {
        Ok(worker) => worker
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Failure::new(format!("cannot start a thread: {error}")).print(false),
    }
    exit(Exit::BadInput as i32);
}

fn run(cli: Cli) {
    let json = cli.output.json;
    let status = commands::run(cli).unwrap_or_else(|failure| {
        failure.print(json);
        Exit::BadInput
    });
    exit(status as i32);
}
