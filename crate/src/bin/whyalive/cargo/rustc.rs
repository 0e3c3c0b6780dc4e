//! A command line of rustc, as Cargo gives it to a wrapper.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

/// The options whose value is looked at or left out here. Cargo and RUSTFLAGS write them as one word or as two.
const JOINED: [(&str, &str); 7] = [
    ("-C", "-C"),
    ("--codegen", "-C"),
    ("--crate-name", "--crate-name="),
    ("--crate-type", "--crate-type="),
    ("--emit", "--emit="),
    ("--out-dir", "--out-dir="),
    ("--target", "--target="),
];

#[derive(Clone)]
pub struct Rustc {
    /// The compiler, or the wrapper that Cargo has for the workspace and then the compiler.
    program: Vec<OsString>,
    /// Each option of `JOINED` is one word.
    pub arguments: Vec<String>,
}

impl Rustc {
    /// `None` unless it compiles a crate.
    pub fn parse(words: &[OsString]) -> Option<Self> {
        let start = words.iter().position(|word| word == "--crate-name")?;
        let (program, rest) = words.split_at(start);
        let mut rest = rest.iter().map(|word| word.to_str());
        let mut arguments = Vec::new();
        while let Some(word) = rest.next() {
            let word = word?;
            match JOINED.iter().find(|(option, _)| *option == word) {
                Some((_, joined)) => arguments.push(format!("{joined}{}", rest.next()??)),
                None => arguments.push(word.to_owned()),
            }
        }
        let program = program.to_vec();
        (!program.is_empty()).then_some(Self { program, arguments })
    }

    pub fn values(&self, option: &str) -> impl Iterator<Item = &str> {
        self.arguments
            .iter()
            .filter_map(move |word| word.strip_prefix(option))
    }

    /// The last one counts.
    pub fn value(&self, option: &str) -> Option<&str> {
        self.values(option).last()
    }

    pub fn add(&mut self, argument: impl Into<String>) {
        self.arguments.push(argument.into());
    }

    pub fn remove(&mut self, option: &str) {
        self.arguments.retain(|word| !word.starts_with(option));
    }

    /// Where rustc writes what `--emit` asks for.
    pub fn emitted_file(&self, extension: &str) -> Option<PathBuf> {
        let name = self.value("--crate-name=")?;
        let suffix = self.value("-Cextra-filename=").unwrap_or_default();
        Some(PathBuf::from(self.value("--out-dir=")?).join(format!("{name}{suffix}.{extension}")))
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program[0]);
        command.args(&self.program[1..]).args(&self.arguments);
        command
    }
}
