//! What a workspace is given: inputs, options and links.

use bytes::Bytes;

use crate::session::HeadStart;

/// One file. Its format is detected from its content.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Input {
    pub(crate) name: String,
    #[cfg_attr(test, ts(type = "Uint8Array"))]
    pub(crate) bytes: Bytes,
    #[cfg_attr(test, ts(skip))]
    pub(crate) head_start: HeadStart,
}

impl Input {
    /// Takes over `content`, such as a `String`, a `Vec<u8>` or a mapped file, without copying it.
    pub fn new(name: impl Into<String>, content: impl AsRef<[u8]> + Send + 'static) -> Self {
        Self {
            name: name.into(),
            bytes: Bytes::from_owner(content),
            head_start: HeadStart::default(),
        }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its content.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// Everything that a link holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LinkState {
    /// The files, in link order.
    pub inputs: Vec<Input>,
    /// The settings, cuts included.
    pub options: Options,
    /// The NAME that is selected.
    pub selection: Option<String>,
    /// The page's open view, such as `graph`.
    pub view: Option<String>,
    /// The old side of a comparison, of which this is the new one. Only its inputs and options count.
    #[cfg_attr(test, ts(optional))]
    pub baseline: Option<Box<LinkState>>,
}

words! {
    /// The LLVM pass that removes globals.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Pass {
        /// Marks from the roots and sweeps.
        #[default]
        GlobalDce = "globaldce",
        /// Deletes what has no use left. The real pass also rewrites code, and so may remove more.
        GlobalOpt = "globalopt",
    }

    /// Whose rules pick the definitions and the archive members.
    #[non_exhaustive]
    pub enum Linker {
        /// A linker's: machine code and IR together, with link-time optimisation for the IR.
        Lld = "lld",
        /// Those of `llvm-link`, which merges IR and knows no machine code.
        LlvmLink = "llvm-link",
    }

    /// What a permalink holds.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum SharedContents {
        /// A snapshot if the inputs are machine code or too large for a browser's address bar, and else the inputs.
        #[default]
        Auto = "auto",
        /// The inputs, with all their code and data.
        Inputs = "inputs",
        /// A snapshot, in which paths have lost the folders of this machine.
        Snapshot = "snapshot",
    }

    /// The part of loading that is under way.
    #[non_exhaustive]
    pub enum Phase {
        /// Reading the inputs.
        Reading = "reading",
        /// Linking several modules into one.
        Linking = "linking",
        /// Marking and sweeping.
        Collecting = "collecting",
    }

    /// The family that an input or a rule belongs to.
    #[non_exhaustive]
    pub enum Language {
        /// LLVM IR, as text or bitcode.
        Llvm = "llvm",
        /// Decls and their values, as JSON.
        ValueTree = "value-tree",
        /// The result of an earlier analysis, without code or data.
        Snapshot = "snapshot",
        /// Machine code, as a linker keeps it.
        Native = "native",
    }
}

questions! {
    /// The settings of an analysis.
    pub struct Options {
        /// Behave as this LLVM, 13 to 22. By default 14 for typed pointers, else 22.
        pub llvm: Option<u32>,
        /// GLOBs for the whole-program view: everything else is internalized first.
        pub keep: Vec<String>,
        /// Which pass removes globals.
        pub pass: Pass,
        /// Rules to switch on.
        pub with: Vec<String>,
        /// Rules to switch off.
        pub without: Vec<String>,
        /// References to mask.
        pub cuts: Vec<Cut>,
        /// Which [`Stage`](crate::Stage) of a pass dump to analyse, counted from 1. By default the last.
        pub stage: Option<u32>,
        /// By default lld if an input is machine code, or if several modules come with symbols to keep.
        pub linker: Option<Linker>,
        /// Arguments of `ld.lld` or `wasm-ld`, for machine code. They follow those of a recorded link.
        pub linker_args: Vec<String>,
        /// GLOBs for the user's own code: source paths, objects, crates or namespaces. By default it is whatever
        /// is not the toolchain's or a registry's.
        pub own: Vec<String>,
    }

    /// Masks every reference from one symbol to another.
    pub struct Cut {
        /// The NAME that holds the references.
        pub from: String,
        /// The NAME that they refer to.
        pub to: String,
    }
}

impl Cut {
    /// A cut between two NAMEs.
    pub fn new(from: impl Into<String>, to: impl Into<String>) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
        }
    }
}

answers! {
    /// How far loading has come.
    #[derive(Copy)]
    pub struct Progress {
        /// What is under way.
        pub phase: Phase,
        /// Bytes of input read so far.
        pub done: u64,
        /// Bytes of input to read.
        pub total: u64,
    }

    /// What this build accepts.
    pub struct Limits {
        /// The LLVM versions whose rules are known, oldest first.
        pub llvm_versions: Vec<u32>,
        /// In bytes, of all inputs together.
        pub largest_input: usize,
    }

    /// A named switch that decides an outcome.
    pub struct Rule {
        /// What [`Options::with`] and [`Options::without`] call it.
        pub name: String,
        /// What it does when it is on.
        pub description: String,
        /// The inputs that it applies to.
        pub language: Language,
        /// The LLVM versions in which it is on by default. Empty for value trees and machine code.
        pub versions: Vec<u32>,
        /// Whether it is on by default in the version asked about.
        pub default: bool,
        /// Whether it is on under the options asked about.
        pub on: bool,
    }
}
