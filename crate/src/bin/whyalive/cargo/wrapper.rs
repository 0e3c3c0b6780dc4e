//! What runs when Cargo calls this program in place of rustc. Only the chosen target gets other flags.

use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitStatus};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::recording::{ID_VARIABLE, Place, Recording};
use super::route::{Choice, Route};
use super::rustc::Rustc;
use crate::failure::Failure;

const PLAN_VARIABLE: &str = "WHYALIVE_PLAN";

/// The levels of debug information that name each inlined function in full.
const ENOUGH_DEBUG_INFO: [&str; 4] = ["1", "limited", "2", "full"];

/// What `cargo whyalive` tells its wrapper.
#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub crate_name: String,
    pub source: PathBuf,
    pub place: Place,
    /// Such as sccache. It still wraps every other call.
    pub users_wrapper: Option<PathBuf>,
}

impl Plan {
    /// Makes `cargo` call this program for rustc. Unlike other flags, that makes nothing out of date.
    pub fn give_to(&self, cargo: &mut Command) -> io::Result<()> {
        let this_program = env::current_exe()?;
        // Build scripts may watch the shorter variable, so it is set only where it would win.
        if env::var_os("RUSTC_WRAPPER").is_some() {
            cargo.env("RUSTC_WRAPPER", &this_program);
        }
        cargo.env("CARGO_BUILD_RUSTC_WRAPPER", &this_program);
        cargo.env(PLAN_VARIABLE, serde_json::to_string(self)?);
        Ok(())
    }

    /// `None` unless this process is the wrapper.
    pub fn from_environment() -> Option<Self> {
        serde_json::from_str(&env::var(PLAN_VARIABLE).ok()?).ok()
    }

    /// Runs rustc, and ends the process as rustc ended.
    pub fn wrap(&self) -> ! {
        let words: Vec<OsString> = env::args_os().skip(1).collect();
        let rustc = Rustc::parse(&words);
        let status = match rustc
            .as_ref()
            .and_then(|rustc| Some((rustc, self.source_in(rustc)?)))
        {
            Some((rustc, source)) => self.record(rustc, source),
            None => self.pass_on(words),
        };
        match status {
            Ok(status) => match status.code() {
                Some(code) => process::exit(code),
                None => Failure::new(format!("rustc ended with {status}")).exit(),
            },
            Err(error) => Failure::new(format!("cannot run rustc for `cargo whyalive`: {error}")).exit(),
        }
    }

    /// The argument that names the chosen target's source, if that is what is compiled.
    fn source_in<'a>(&self, rustc: &'a Rustc) -> Option<&'a str> {
        if rustc.value("--crate-name=")? != self.crate_name {
            return None;
        }
        let mut arguments = rustc.arguments.iter().map(String::as_str);
        arguments.find(|argument| {
            let path = Path::new(argument);
            path.is_file() && same_file::is_same_file(path, &self.source).unwrap_or(false)
        })
    }

    fn pass_on(&self, words: Vec<OsString>) -> io::Result<ExitStatus> {
        let users_wrapper = self.users_wrapper.iter().map(OsString::from);
        let mut words = users_wrapper.chain(words);
        let program = words.next().ok_or(io::ErrorKind::InvalidInput)?;
        Command::new(program).args(words).status()
    }

    /// Goes around the user's wrapper, since a cache would answer without recording.
    fn record(&self, rustc: &Rustc, source: &str) -> io::Result<ExitStatus> {
        let scratch = tempfile::tempdir_in(&self.place.folder)?;
        let choice = Choice::find(rustc, source, scratch.path())?;
        drop(scratch);
        self.place.clear(choice.route)?;

        let mut rustc = choice.applied_to(rustc.clone(), &self.place.file(choice.route));
        if !rustc
            .value("-Cdebuginfo=")
            .is_some_and(|level| ENOUGH_DEBUG_INFO.contains(&level))
        {
            rustc.add("-Cdebuginfo=1");
        }
        if rustc.value("-Cincremental=").is_some() {
            // Other flags would spoil the user's cache.
            rustc.add(format!(
                "-Cincremental={}",
                self.place.folder.join("incremental").display()
            ));
        }
        let status = rustc.command().status()?;

        let id = new_id();
        if status.success() {
            let emitted = |extension| rustc.emitted_file(extension).ok_or(io::ErrorKind::NotFound);
            let mut dependencies = File::options().append(true).open(emitted("d")?)?;
            writeln!(dependencies, "# env-dep:{ID_VARIABLE}={id}")?;
            if matches!(choice.route, Route::Object | Route::Ir) {
                fs::rename(emitted(choice.route.extension())?, self.place.file(choice.route))?;
            }
        }
        self.place.write(&Recording {
            id,
            route: choice.route,
            built_at: None,
        })?;
        Ok(status)
    }
}

fn new_id() -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    format!("{}-{}", now.as_nanos(), process::id())
}
