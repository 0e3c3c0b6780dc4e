//! LLVM's assembler, archiver and linker, run in a folder of their own.
//!
//! The tests that need them do nothing if they are not installed. `WHYALIVE_REQUIRE_LLVM=1` makes that a failure.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use whyalive::{Input, Options, Workspace};

pub const LLD: &str = "ld.lld-22";

pub struct Toolchain {
    folder: TempDir,
}

impl Toolchain {
    pub fn find() -> Option<Self> {
        let is_there = is_installed(LLD) && is_installed("llvm-mc-22");
        is_there.then(|| Self {
            folder: TempDir::new().unwrap(),
        })
    }

    /// Leaves the files on the disk, to be looked at.
    pub fn keep(self) -> PathBuf {
        self.folder.keep()
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.folder.path().join(name)).unwrap()
    }

    pub fn assemble(&self, triple: &str, source: &str, object: &str) {
        self.write(&format!("{object}.s"), source);
        self.run(&format!(
            "llvm-mc-22 -filetype=obj -triple={triple} {object}.s -o {object}"
        ));
    }

    /// Returns what the command prints. Its words are split at spaces.
    pub fn run(&self, command: &str) -> String {
        let mut words = command.split_whitespace();
        let mut process = Command::new(words.next().unwrap());
        let output = process.args(words).current_dir(&self.folder).output().unwrap();
        assert!(
            output.status.success(),
            "{command}\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn open(&self, name: &str) -> Workspace {
        Workspace::open(vec![Input::new(name, self.read(name))], &Options::default()).unwrap()
    }
}

pub fn is_installed(program: &str) -> bool {
    let is_there = Command::new(program).arg("--version").output().is_ok();
    if !is_there {
        assert!(
            std::env::var_os("WHYALIVE_REQUIRE_LLVM").is_none(),
            "there is no `{program}` on PATH to judge by"
        );
        eprintln!("There is no `{program}` on PATH, so no link is compared with it.");
    }
    is_there
}

/// A processor, and how its assembler writes the few things that the tests need.
#[derive(Clone, Copy)]
pub struct Processor {
    pub triple: &'static str,
    pub call: &'static str,
    /// The directive for an address.
    pub pointer: &'static str,
    /// The relocation that changes nothing.
    pub marker: &'static str,
}

pub const PROCESSORS: [Processor; 5] = [
    Processor {
        triple: "x86_64-linux",
        call: "call",
        pointer: ".quad",
        marker: "R_X86_64_NONE",
    },
    Processor {
        triple: "i386-linux",
        call: "call",
        pointer: ".long",
        marker: "R_386_NONE",
    },
    Processor {
        triple: "aarch64-linux",
        call: "bl",
        pointer: ".quad",
        marker: "R_AARCH64_NONE",
    },
    Processor {
        triple: "thumbv7-linux-eabi",
        call: "bl",
        pointer: ".long",
        marker: "R_ARM_NONE",
    },
    Processor {
        triple: "riscv32",
        call: "call",
        pointer: ".long",
        marker: "R_RISCV_NONE",
    },
];
