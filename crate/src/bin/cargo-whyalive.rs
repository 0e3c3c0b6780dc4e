//! What Cargo starts for `cargo whyalive`. It hands over to the `whyalive` beside it, so that the library is
//! optimised and installed only once.

use std::env;
use std::io;
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    match hand_over() {
        Ok(status) => status,
        Err(error) => {
            eprintln!("error: cannot start `whyalive`, which must be beside `cargo-whyalive`: {error}");
            ExitCode::from(2)
        }
    }
}

fn hand_over() -> io::Result<ExitCode> {
    let name = format!("whyalive{}", env::consts::EXE_SUFFIX);
    let mut command = Command::new(env::current_exe()?.with_file_name(name));
    // Cargo gives the name of its subcommand as the first argument.
    let mut arguments = env::args_os().skip(1).peekable();
    arguments.next_if(|first| first == "whyalive");
    run(command.arg("cargo").args(arguments))
}

#[cfg(unix)]
fn run(command: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn run(command: &mut Command) -> io::Result<ExitCode> {
    let code = command.status()?.code().and_then(|code| u8::try_from(code).ok());
    Ok(code.map_or(ExitCode::FAILURE, ExitCode::from))
}
