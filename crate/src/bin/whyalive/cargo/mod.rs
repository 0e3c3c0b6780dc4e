//! `cargo whyalive COMMAND`: builds a target with its link recorded, and gives that to the command as its FILE.
//!
//! `project` picks the target, and `build` runs `cargo build` on the user's own build folder, so that no dependency
//! is compiled again. Cargo calls this program back in place of rustc: `wrapper` adds the flags of a `route` for
//! the one target. Meanwhile `aside` keeps the user's files of that target out of the way.

mod args;
mod aside;
mod build;
mod interrupt;
mod project;
mod recording;
mod route;
mod rustc;
mod say;
pub mod wrapper;

use std::ffi::OsString;
use std::fs::File;
use std::io;

use clap::Parser as _;

pub use self::args::Request;
use self::args::{BuildArgs, NewBuild, Question};
use self::build::Built;
use crate::args::{Command, DiffArgs};
use crate::failure::Failure;
use crate::output::Output;
use crate::{Exit, commands};

pub fn run(question: Question, options: &BuildArgs, output: &mut Output) -> Result<Exit, Failure> {
    let Question::Command(command) = question else {
        return record(options, output);
    };
    output.choose(command.form())?;
    match *command {
        Command::Diff(args) => diff(args, options, output),
        command => ask(command, options, output),
    }
}

fn ask(mut command: Command, options: &BuildArgs, output: &mut Output) -> Result<Exit, Failure> {
    let most_arguments = usize::from(matches!(command, Command::Cuts(_)));
    let shows_lines = matches!(command, Command::Cuts(_) | Command::Why(_));
    let program = command
        .program_mut()
        .expect("only commands that read a program are offered");
    refuse_files(&program.files, most_arguments)?;

    let built = build::build(options)?;
    if shows_lines {
        say::missing_lines(&built.crates_without_lines);
    }
    program.files.push(built.file.clone().into());
    program.settings.own_by_default(&built.own);
    let exit = commands::run(command, output)?;
    Ok(unless_link_failed(exit, &built))
}

/// The old side is the file if there is one, and else a build. The new side is a build.
fn diff(mut args: DiffArgs, options: &BuildArgs, output: &mut Output) -> Result<Exit, Failure> {
    let NewBuild { mut side, build } = NewBuild::parse_from(&args.vs);
    refuse_files(&side.files, 0)?;
    refuse_files(&args.program.files, 1)?;
    match args.program.files.first() {
        // A build can take minutes, so a slip in the name is told first.
        Some(old) => crate::files::load::check_exists(old)?,
        None if args.vs.is_empty() => {
            return Err(Failure::with_help(
                "`diff` needs something to compare this build with",
                "give a file that `cargo whyalive save -o FILE` wrote, or `--vs` and then the options of another build",
            ));
        }
        None => args.program.files.push(build::build(options)?.file.into()),
    }

    let new = build::build(&options.overlaid_with(build))?;
    side.files.push(new.file.clone().into());
    args.program.settings.own_by_default(&new.own);
    let exit = commands::compare(args, side, output)?;
    Ok(unless_link_failed(exit, &new))
}

/// Copies the input that the other commands read to `-o`, or else prints where it is.
fn record(options: &BuildArgs, output: &mut Output) -> Result<Exit, Failure> {
    let built = build::build(options)?;
    if output.is_json() {
        output.json(&serde_json::json!({ "file": built.file, "route": built.route, "own": built.own }))?;
    } else if output.has_file() {
        output.refuse_to_replace(&[built.file.clone().into()])?;
        output.write(|writer| io::copy(&mut File::open(&built.file)?, writer).map(drop))?;
    } else {
        output.document(format!("{}\n", built.file.display()).as_bytes(), &[])?;
    }
    Ok(unless_link_failed(Exit::Answered, &built))
}

fn refuse_files(arguments: &[OsString], most: usize) -> Result<(), Failure> {
    match arguments.get(most) {
        Some(extra) => Err(Failure::with_help(
            format!("unexpected argument `{}`", extra.display()),
            "`cargo whyalive` builds its input. To read a file, use `whyalive` alone; quote a GLOB for the shell",
        )),
        None => Ok(()),
    }
}

/// A program that overflows its flash is worth an answer, but no script may take its build for a success.
fn unless_link_failed(exit: Exit, built: &Built) -> Exit {
    if built.is_linked { exit } else { Exit::BadInput }
}
