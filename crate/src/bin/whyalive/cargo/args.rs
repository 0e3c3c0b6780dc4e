//! The command line of `cargo whyalive`: the commands of `whyalive`, with Cargo's options in place of a FILE.

use std::ffi::OsString;

use clap::{Args, CommandFactory as _, FromArgMatches as _, Parser};

use crate::args::{Cli, Command, NewSide, OutputArgs};

const RECORD: &str = "record";

/// The commands of `whyalive` that answer for machine code, each with its examples.
const COMMANDS: [(&str, &[&str]); 9] = [
    (
        "top",
        &[
            "",
            "--by crate --bin server",
            "--measure ram --target thumbv7em-none-eabihf",
        ],
    ),
    (
        "cuts",
        &[
            "",
            "'core::fmt::*' --all-lines",
            "--lib --target wasm32-unknown-unknown",
        ],
    ),
    ("why", &["core::panicking", "--example blink 'Uart::write'"]),
    (
        "diff",
        &[
            "base.snapshot --max-growth 2kB",
            "--vs --features tls",
            "--vs --config 'profile.release.opt-level=\"z\"'",
        ],
    ),
    ("check", &["--max-size 64KiB", "--dead 'core::fmt::*'"]),
    ("save", &["-o base.snapshot"]),
    ("report", &["", "--all"]),
    ("graph", &["--map --format mermaid"]),
    ("share", &["--select main"]),
];

const EXAMPLES: &str = "\
Examples:
  cargo whyalive top
  cargo whyalive cuts 'core::fmt::*' --target thumbv7em-none-eabihf
  cargo whyalive check --max-size 64KiB -p firmware

`cargo whyalive COMMAND --help` lists the options of a command, with examples.
Exit status: 0 answered, 1 `check` failed or a budget is exceeded, 2 bad usage or a failed build.";

pub struct Request {
    pub question: Question,
    pub build: BuildArgs,
    pub output: OutputArgs,
}

pub enum Question {
    Command(Box<Command>),
    Record,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Build")]
pub struct BuildArgs {
    /// The package to build; repeatable
    #[arg(short, long, value_name = "SPEC")]
    pub package: Vec<String>,
    /// Look in all packages, and unify their features as `cargo build --workspace` does
    #[arg(long)]
    pub workspace: bool,
    /// With --workspace, leave out this package; repeatable
    #[arg(long, value_name = "SPEC", requires = "workspace")]
    pub exclude: Vec<String>,
    /// Answer for this binary
    #[arg(long, value_name = "NAME", conflicts_with_all = ["example", "lib"])]
    pub bin: Option<String>,
    /// Answer for this example
    #[arg(long, value_name = "NAME", conflicts_with = "lib")]
    pub example: Option<String>,
    /// Answer for the library
    #[arg(long)]
    pub lib: bool,
    /// Features to activate, separated by spaces or commas
    #[arg(short = 'F', long, value_name = "FEATURES")]
    features: Vec<String>,
    /// Activate all features
    #[arg(long)]
    all_features: bool,
    /// Do not activate the `default` feature
    #[arg(long)]
    no_default_features: bool,
    /// Build for this target triple
    #[arg(long, value_name = "TRIPLE")]
    target: Option<String>,
    /// Build with the release profile, which is the default
    #[arg(short, long, conflicts_with = "profile")]
    release: bool,
    /// Build with this profile
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Also build a copy of the workspace's libraries with debug information, for their source lines
    #[arg(long)]
    pub all_lines: bool,
    /// Cargo's folder for what it builds
    #[arg(long, value_name = "DIRECTORY")]
    pub target_dir: Option<String>,
    /// The path of Cargo.toml
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<String>,
    /// Override a value of Cargo's configuration; repeatable
    #[arg(long, value_name = "KEY=VALUE|PATH")]
    config: Vec<String>,
    /// An unstable flag of Cargo; repeatable
    #[arg(short = 'Z', value_name = "FLAG")]
    unstable: Vec<String>,
    /// Fail if Cargo.lock would change
    #[arg(long)]
    locked: bool,
    /// Do without the network
    #[arg(long)]
    offline: bool,
    /// Both --locked and --offline
    #[arg(long)]
    frozen: bool,
    /// How many jobs Cargo runs at once
    #[arg(short, long, value_name = "N")]
    jobs: Option<String>,
    /// Show no progress
    #[arg(short, long)]
    pub quiet: bool,
    /// Show the commands that Cargo runs
    #[arg(short, long, conflicts_with = "quiet")]
    verbose: bool,
}

/// What follows `--vs`.
#[derive(Parser)]
#[command(name = "cargo whyalive diff ... --vs", no_binary_name = true)]
pub struct NewBuild {
    #[command(flatten)]
    pub side: NewSide,
    #[command(flatten)]
    pub build: BuildArgs,
}

impl Request {
    /// Ends the process on wrong usage and after `--help`. The first argument stands for the program.
    pub fn parse_from(arguments: impl Iterator<Item = OsString>) -> Self {
        let matches = command_line().get_matches_from(arguments);
        Self::from_matches(&matches).unwrap_or_else(|error| error.exit())
    }

    fn from_matches(matches: &clap::ArgMatches) -> Result<Self, clap::Error> {
        let (name, options) = matches.subcommand().expect("a command is required");
        let question = match name {
            RECORD => Question::Record,
            _ => Question::Command(Box::new(Command::from_arg_matches(matches)?)),
        };
        Ok(Self {
            question,
            build: BuildArgs::from_arg_matches(options)?,
            output: OutputArgs::from_arg_matches(matches)?,
        })
    }
}

fn command_line() -> clap::Command {
    let whyalive = Cli::command();
    let mut commands = Vec::new();
    for (name, examples) in COMMANDS {
        let command = whyalive
            .find_subcommand(name)
            .expect("it is a command of `whyalive`");
        commands.push(with_examples(without_files(command.clone()), examples));
    }
    let record = clap::Command::new(RECORD)
        .about("The path of the recorded link, for the playground or `whyalive`; with -o, a copy of it");
    commands.push(with_examples(record, &["", "-o app.tar"]));

    let commands = commands.into_iter().enumerate();
    OutputArgs::augment_args(clap::Command::new("cargo-whyalive"))
        .bin_name("cargo whyalive")
        .about("Shows where the bytes of a Cargo target are, and which of your lines keep them")
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(commands.map(|(place, command)| BuildArgs::augment_args(command).display_order(place)))
}

/// `cuts` and `diff` have another use for the place of the FILE.
fn without_files(command: clap::Command) -> clap::Command {
    let command = command.mut_arg("files", |files| files.required(false));
    match command.get_name() {
        "cuts" => command
            .override_usage("cargo whyalive cuts [OPTIONS] [GLOB]")
            .mut_arg("files", |glob| {
                glob.value_name("GLOB").help("What to free [default: the most]")
            }),
        "diff" => command
            .override_usage(
                "cargo whyalive diff [OPTIONS] <OLD>\n       cargo whyalive diff [OPTIONS] --vs [OPTIONS]",
            )
            .mut_arg("files", |old| {
                old.value_name("OLD")
                    .help("A snapshot or a recorded link of an earlier build")
            })
            .mut_arg("vs", |vs| {
                vs.value_name("OPTION")
                    .help("Everything after this holds for the new build alone")
            }),
        _ => command.mut_arg("files", |files| files.hide(true)),
    }
}

fn with_examples(command: clap::Command, examples: &[&str]) -> clap::Command {
    let mut help = "Examples:".to_owned();
    for example in examples {
        help += format!("\n  cargo whyalive {} {example}", command.get_name()).trim_end();
    }
    command.after_help(help)
}

impl BuildArgs {
    pub fn profile(&self) -> &str {
        self.profile.as_deref().unwrap_or("release")
    }

    /// What `cargo metadata` and `cargo build` both take.
    pub fn for_any_command(&self) -> Vec<String> {
        let mut flags = Flags::default();
        flags.values("--manifest-path", &self.manifest_path);
        flags.values("--config", &self.config);
        flags.values("-Z", &self.unstable);
        flags.switch("--locked", self.locked);
        flags.switch("--offline", self.offline);
        flags.switch("--frozen", self.frozen);
        flags.0
    }

    /// What else decides the code of a target.
    pub fn for_code(&self) -> Vec<String> {
        let mut flags = Flags::default();
        flags.values("--profile", &[self.profile().to_owned()]);
        flags.values("--target", &self.target);
        flags.values("--features", &self.features);
        flags.switch("--all-features", self.all_features);
        flags.switch("--no-default-features", self.no_default_features);
        flags.0
    }

    pub fn for_packages(&self) -> Vec<String> {
        let mut flags = Flags::default();
        flags.values("--package", &self.package);
        flags.switch("--workspace", self.workspace);
        flags.values("--exclude", &self.exclude);
        flags.0
    }

    pub fn for_progress(&self) -> Vec<String> {
        let mut flags = Flags::default();
        flags.values("--jobs", &self.jobs);
        flags.switch("--quiet", self.quiet);
        flags.switch("--verbose", self.verbose);
        flags.0
    }

    /// The options of the new side of `diff`. Its choices replace these, and its lists add to them.
    pub fn overlaid_with(&self, new: Self) -> Self {
        let mut both = self.clone();
        if new.workspace || !new.package.is_empty() {
            (both.package, both.workspace, both.exclude) = (new.package, new.workspace, new.exclude);
        }
        if new.lib || new.bin.is_some() || new.example.is_some() {
            (both.lib, both.bin, both.example) = (new.lib, new.bin, new.example);
        }
        if new.release || new.profile.is_some() {
            both.profile = new.profile;
        }
        if new.quiet || new.verbose {
            (both.quiet, both.verbose) = (new.quiet, new.verbose);
        }
        both.target = new.target.or(both.target);
        both.target_dir = new.target_dir.or(both.target_dir);
        both.manifest_path = new.manifest_path.or(both.manifest_path);
        both.jobs = new.jobs.or(both.jobs);
        both.features.extend(new.features);
        both.config.extend(new.config);
        both.unstable.extend(new.unstable);
        both.all_features |= new.all_features;
        both.no_default_features |= new.no_default_features;
        both.all_lines |= new.all_lines;
        both.locked |= new.locked;
        both.offline |= new.offline;
        both.frozen |= new.frozen;
        both
    }
}

#[derive(Default)]
struct Flags(Vec<String>);

impl Flags {
    fn switch(&mut self, flag: &str, is_on: bool) {
        if is_on {
            self.0.push(flag.to_owned());
        }
    }

    fn values<'a>(&mut self, flag: &str, values: impl IntoIterator<Item = &'a String>) {
        for value in values {
            self.0.extend([flag.to_owned(), value.clone()]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_is_accepted() {
        for (name, examples) in COMMANDS {
            for example in examples {
                let words = shlex::split(&format!("cargo {name} {example}")).unwrap();
                let matches = command_line().try_get_matches_from(words).unwrap();
                Request::from_matches(&matches).unwrap();
            }
        }
        NewBuild::command().debug_assert();
    }
}
