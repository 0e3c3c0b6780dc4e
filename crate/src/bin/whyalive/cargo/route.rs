//! The best input that a target can give, found by linking an empty crate in its place, and the flags that make it.

use std::fs;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::rustc::Rustc;

const EMPTY_CRATE: &str = "#![no_std]
#![no_main]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }
";

const LINKED_CRATE_TYPES: [&str; 3] = ["bin", "cdylib", "dylib"];

/// How `rustc --print cfg` shows a target whose programs are neither ELF nor WebAssembly.
const OTHER_FORMATS: [&str; 5] = [
    r#"target_vendor="apple""#,
    r#"target_os="windows""#,
    r#"target_os="cygwin""#,
    r#"target_os="uefi""#,
    r#"target_os="aix""#,
];

/// What GNU ld refuses beside `--emit-relocs`. It changes nothing that is loaded.
const STRIPPING: [&str; 4] = ["-s", "--strip-all", "-Wl,-s", "-Wl,--strip-all"];

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Route {
    /// lld records the link.
    RecordedLink,
    /// Another linker leaves its relocations in the finished program.
    Relocations,
    /// The library is not linked, so there is only its own object.
    Object,
    /// The link is of a kind that whyalive cannot follow.
    Ir,
}

/// How arguments reach the linker.
#[derive(Clone, Copy)]
enum Linker {
    Direct,
    BehindCCompiler,
}

impl Route {
    pub fn extension(self) -> &'static str {
        match self {
            Self::RecordedLink => "tar",
            Self::Relocations => "elf",
            Self::Object => "o",
            Self::Ir => "ll",
        }
    }
}

/// The route for one call of rustc.
pub struct Choice {
    pub route: Route,
    linker: Linker,
}

impl Choice {
    /// `source` is the argument that names the crate's source, and `scratch` an empty folder.
    pub fn find(rustc: &Rustc, source: &str, scratch: &Path) -> io::Result<Self> {
        let without_link = |route| Self {
            route,
            linker: Linker::Direct,
        };
        let empty = for_empty_crate(rustc, source, scratch)?;
        let configuration = printed(&empty, "cfg")?;
        if configuration.lines().any(|line| OTHER_FORMATS.contains(&line)) {
            return Ok(without_link(Route::Ir));
        }
        if !rustc
            .values("--crate-type=")
            .any(|each| LINKED_CRATE_TYPES.contains(&each))
        {
            return Ok(without_link(Route::Object));
        }

        let link = printed(&empty, "link-args")?;
        if link.is_empty() {
            return Ok(without_link(Route::Ir));
        }
        let linker = if link.contains("\"-Wl,") {
            Linker::BehindCCompiler
        } else {
            Linker::Direct
        };

        // lld starts its recording before anything can fail, and other linkers refuse the option.
        let recording = scratch.join("empty.tar");
        let mut choice = Self {
            route: Route::RecordedLink,
            linker,
        };
        choice.applied_to(empty, &recording).command().output()?;
        if !recording.exists() {
            choice.route = Route::Relocations;
        }
        Ok(choice)
    }

    /// Only lld writes `file`. rustc would split that path at its commas, so it emits beside its other outputs.
    pub fn applied_to(&self, mut rustc: Rustc, file: &Path) -> Rustc {
        let file = file.display();
        match self.route {
            Route::RecordedLink => self.tell_linker(&mut rustc, &format!("--reproduce={file}")),
            Route::Relocations => {
                rustc.arguments.retain(|argument| !asks_to_strip(argument));
                rustc.add("-Cstrip=none");
                self.tell_linker(&mut rustc, "--emit-relocs");
            }
            Route::Object => emit_one(&mut rustc, "obj"),
            Route::Ir => emit_one(&mut rustc, "llvm-ir"),
        }
        rustc
    }

    fn tell_linker(&self, rustc: &mut Rustc, argument: &str) {
        // `-Wl,` would split a path at its commas.
        if matches!(self.linker, Linker::BehindCCompiler) {
            rustc.add("-Clink-arg=-Xlinker");
        }
        rustc.add(format!("-Clink-arg={argument}"));
    }
}

fn emit_one(rustc: &mut Rustc, output: &str) {
    rustc.add("-Ccodegen-units=1");
    rustc.add(format!("--emit={output}"));
}

fn asks_to_strip(argument: &str) -> bool {
    let for_linker = argument
        .strip_prefix("-Clink-arg=")
        .or(argument.strip_prefix("-Clink-args="));
    for_linker.is_some_and(|argument| STRIPPING.contains(&argument))
}

/// The same target, linker and flags, for a crate that compiles at once.
fn for_empty_crate(rustc: &Rustc, source: &str, scratch: &Path) -> io::Result<Rustc> {
    let empty_source = scratch.join("empty.rs");
    fs::write(&empty_source, EMPTY_CRATE)?;
    let mut empty = rustc.clone();
    empty.arguments.retain(|argument| argument != source);
    for option in ["--emit=", "--out-dir=", "-Cincremental=", "-Clto", "--cap-lints="] {
        empty.remove(option);
    }
    empty.add(empty_source.to_string_lossy());
    empty.add(format!("--out-dir={}", scratch.display()));
    empty.add("-Cpanic=abort");
    empty.add("--cap-lints=allow");
    Ok(empty)
}

/// The empty crate need not link: rustc prints the linker's arguments first.
fn printed(rustc: &Rustc, subject: &str) -> io::Result<String> {
    let output = rustc.command().args(["--print", subject]).output()?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
