//! The verdict on a whole program.

use super::{Budget, Diff, Finding, Item, Kind, Language, Linker, Measure, Options, Pass, Status, Why};

words! {
    /// How a module is encoded.
    #[non_exhaustive]
    pub enum Format {
        /// LLVM IR as text.
        Text = "text",
        /// LLVM bitcode, alone or in an archive or object file.
        Bitcode = "bitcode",
        /// A value tree.
        ValueTree = "value-tree",
        /// An ELF object or program.
        Elf = "elf",
        /// A WebAssembly object or program.
        Wasm = "wasm",
        /// A shared library that the program is linked against.
        SharedLibrary = "shared-library",
        /// A Mach-O object, of which only the symbol table is read.
        MachO = "mach-o",
        /// A COFF object, of which only the symbol table is read.
        Coff = "coff",
        /// A module of any format, as a snapshot recorded it.
        Snapshot = "snapshot",
    }

    /// How many of a program's references are known.
    #[non_exhaustive]
    pub enum References {
        /// All that decide what is kept.
        Complete = "complete",
        /// Some, so that chains may be missing.
        Partial = "partial",
        /// None, so that there are only sizes.
        None = "none",
    }

    /// The verdict on an input section.
    #[non_exhaustive]
    pub enum SectionStatus {
        /// It is in the output.
        Alive = "alive",
        /// Nothing keeps it.
        Removed = "removed",
        /// It is the losing copy of a group, or its object or a script has the linker drop it.
        Discarded = "discarded",
    }
}

answers! {
    /// The verdict in numbers, and what was loaded.
    pub struct Summary {
        /// The version of this JSON format: 1.
        pub version: u32,
        /// The LLVM version whose behaviour is shown.
        pub llvm: u32,
        /// Whether that version was chosen from the input, not by an option.
        pub llvm_inferred: bool,
        /// What the inputs are.
        pub language: Language,
        /// The pass that removed globals.
        pub pass: Pass,
        /// Whose rules linked the modules.
        pub linker: Linker,
        /// False if parts of a module are missing, so that the verdict may be wrong.
        pub complete: bool,
        /// For a recorded link: the options that the linker got, then those of [`Options::linker_args`].
        pub linker_args: Vec<String>,
        /// How many of the references are known.
        pub references: References,
        /// How many of everything there are.
        pub counts: Counts,
        /// The modules found in the inputs, in link order.
        pub modules: Vec<Module>,
        /// The dumps in a pass log. Empty for other inputs.
        pub stages: Vec<Stage>,
        /// The number of the stage that is shown.
        pub stage: Option<u32>,
        /// Other options that probably suit the input better.
        pub suggestions: Vec<Suggestion>,
        /// What the analysis leaves out, as sentences.
        pub notes: Vec<String>,
        /// What can be asked of the inputs.
        pub capabilities: Capabilities,
        /// The first findings that put the answer in doubt, such as a root that matches nothing.
        pub caveats: Vec<Finding>,
    }

    /// What can be asked of some inputs.
    pub struct Capabilities {
        /// The parts of a [`Size`](crate::Size) that mean something.
        pub measures: Vec<Measure>,
        /// Whether a symbol has a tree of values to show.
        pub values: bool,
        /// Whether there is a choice of pass and LLVM version.
        pub passes: bool,
        /// Whether there is one text to write without what is removed.
        pub prune: bool,
    }

    /// How many of everything there are.
    #[derive(Copy, Default)]
    pub struct Counts {
        /// Symbols that survive.
        pub alive: usize,
        /// Symbols that are deleted.
        pub removed: usize,
        /// Symbols that are alive by themselves.
        pub roots: usize,
        /// Function definitions, alive or not.
        pub functions: usize,
        /// Function definitions that survive.
        pub functions_alive: usize,
        /// Types whose definition is printed.
        pub retained: usize,
        /// Types that nothing needs.
        pub dropped: usize,
        /// Types that are needed but not printed.
        pub lost: usize,
        /// Types that linking replaced.
        pub merged: usize,
        /// Types in all modules together.
        pub types_before_linking: usize,
        /// Types in the linked module.
        pub types_after_linking: usize,
        /// Function bodies that have been decoded. Bitcode bodies stay unread until they are needed.
        pub bodies_read: usize,
        /// Findings that are errors.
        pub errors: usize,
        /// Findings that are warnings.
        pub warnings: usize,
        /// Findings that are notes.
        pub notes: usize,
    }

    /// One module. An archive or a split test file holds several.
    pub struct Module {
        /// The file's name, or `archive(member)`.
        pub name: String,
        /// Which of the inputs holds it.
        pub input: u32,
        /// How it is encoded.
        pub format: Format,
        /// False for an archive member that nothing asked for.
        pub linked: bool,
        /// The symbol for which an archive member was linked.
        pub pulled_by: Option<String>,
    }

    /// One whole-module dump in a pass log.
    pub struct Stage {
        /// The value for [`Options::stage`].
        pub number: u32,
        /// The pass that the dump belongs to.
        pub pass: String,
        /// Which of the inputs it is in.
        pub input: u32,
        /// The line that it starts on, counted from 1.
        pub line: u32,
    }

    /// Options worth trying.
    pub struct Suggestion {
        /// Why, as a sentence.
        pub message: String,
        /// A few words for a button.
        pub action: String,
        /// What to add on the command line.
        pub flags: String,
        /// The present options with the suggestion applied.
        pub options: Options,
    }

    /// The answer to `report`.
    pub struct Report {
        /// In JSON its fields stand beside the others.
        #[serde(flatten)]
        pub summary: Summary,
        /// Every symbol, in module order. Empty in a brief report.
        pub symbols: Vec<SymbolVerdict>,
        /// Every type. Empty in a brief report.
        pub types: Vec<TypeVerdict>,
        /// For machine code, the allocated input sections of the modules that are linked. Empty in a brief report.
        pub sections: Vec<SectionVerdict>,
        /// Errors first.
        pub findings: Vec<Finding>,
        /// The largest removed definitions, largest first.
        pub largest_removed: Vec<RemovedSymbol>,
        /// The options of the analysis.
        pub options: Options,
        /// What the cuts change, if there are any and [`Workspace::effect_of_cuts`](crate::Workspace::effect_of_cuts)
        /// was put here.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub effect_of_cuts: Option<Diff>,
    }

    /// One symbol of a [`Report`].
    pub struct SymbolVerdict {
        /// As LLVM prints it.
        pub name: String,
        /// What sort of symbol it is.
        pub kind: Kind,
        /// Alive or removed.
        pub status: Status,
        /// An index into [`Summary::modules`].
        pub module: u32,
        /// For a definition in machine code, its size in the object.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub size: Option<u64>,
        /// Whether it is bytes of machine code that their object does not list as a function or a variable: a
        /// string, a label, or bytes without a name. JSON leaves it out if it is false.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub synthetic: bool,
    }

    /// One input section of a [`Report`]. For WebAssembly, a function or a data segment.
    pub struct SectionVerdict {
        /// As the linker prints it.
        pub name: String,
        /// An index into [`Summary::modules`].
        pub module: u32,
        /// The verdict.
        pub status: SectionStatus,
        /// In bytes.
        pub size: u64,
    }

    /// One type of a [`Report`].
    pub struct TypeVerdict {
        /// As LLVM prints it.
        pub name: String,
        /// Retained, dropped, lost or merged.
        pub status: Status,
        /// An index into [`Summary::modules`].
        pub module: u32,
        /// The name of the type that replaced a merged one.
        pub merged_into: Option<String>,
    }

    /// A removed definition and its length.
    pub struct RemovedSymbol {
        /// In JSON its fields stand beside the others.
        #[serde(flatten)]
        pub item: Item,
        /// Bytes that it takes up in the input, which are known without decoding a body.
        pub encoded_length: u64,
    }

    /// The answer to `check`.
    pub struct Check {
        /// Whether there is no failure.
        pub passed: bool,
        /// The findings that fail the check: errors, an incomplete module, an option that matches nothing,
        /// and code without bitcode where something is expected to be dead.
        pub findings: Vec<Finding>,
        /// The expectations that do not hold.
        pub failures: Vec<CheckFailure>,
        /// Whether the size is within [`CheckQuery::max_size`](crate::CheckQuery::max_size), if that is given.
        pub budget: Option<Budget>,
        /// The expectations that hold only because nothing matches them, or that cannot be tested, as sentences.
        pub notes: Vec<String>,
        /// The first findings that put the answer in doubt, such as a root that matches nothing.
        pub caveats: Vec<Finding>,
    }

    /// A GLOB whose matches do not have the expected status.
    pub struct CheckFailure {
        /// The GLOB as given.
        pub glob: String,
        /// What is wrong, as a sentence.
        pub message: String,
        /// How many matches have the wrong status.
        pub count: usize,
        /// The explanation for the first few of them.
        pub offenders: Vec<Why>,
    }
}
