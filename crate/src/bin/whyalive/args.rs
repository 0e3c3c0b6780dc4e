//! The commands and their options. The doc comments here are the text of `--help`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use whyalive::{Cut, DiagramFormat, GroupBy, Linker, Measure, Options, Pass};

/// Where `npm start` serves the playground.
const LOCAL_PLAYGROUND: &str = "http://127.0.0.1:5173/";

/// Shows what stays alive in LLVM IR, bitcode or a value tree, what is removed, and why
#[derive(Parser)]
#[command(
    name = "whyalive",
    bin_name = "whyalive",
    version,
    arg_required_else_help = true,
    after_help = "\
Examples:
  clang -S -emit-llvm app.c -o - | whyalive report -
  whyalive why --keep main 'Square::matches' app.ll
  whyalive top --keep main a.bc b.bc libc.a
  whyalive check --keep main --dead 'core::fmt::*' app.bc

`whyalive COMMAND --help` lists the options of a command, with examples.
In a Cargo project, `cargo whyalive COMMAND` builds the input for you.
Exit status: 0 answered, 1 `check` failed or a budget is exceeded, 2 bad input or usage."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Answer in JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Write the answer to this file, whole or not at all
    #[arg(short, long, global = true, value_name = "PATH")]
    pub output: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Counts, findings and the largest removed symbols
    #[command(after_help = "\
Examples:
  whyalive report app.ll
  whyalive report --keep main --all a.bc b.bc
  whyalive report --keep main --cut 'vtable for Square' 'Square::matches' app.ll")]
    Report(ReportArgs),

    /// Why a symbol or type is alive, or why nothing holds it; for many, the places in your code that lead there
    #[command(after_help = "\
Examples:
  whyalive why --keep main 'Square::matches' app.ll
  whyalive why core::panicking app.tar
  whyalive why %struct.S --without diarglist app.ll")]
    Why(WhyArgs),

    /// Where the size is: what each symbol alone keeps alive, and sums by crate, file or section
    #[command(after_help = "\
Examples:
  whyalive top --keep main app.ll
  whyalive top --measure ram --by symbol firmware.tar
  whyalive top --under app::run app.tar
  whyalive top --keep main --limit 0 --json app.bc")]
    Top(TopArgs),

    /// What to edit in your code, and the fewest references to remove: to free all that matches, or to free most
    #[command(
        override_usage = "whyalive cuts [OPTIONS] [GLOB] <FILE>...",
        after_help = "\
Examples:
  whyalive cuts 'core::fmt::float::*' app.tar
  whyalive cuts --own 'src/*' --measure ram firmware.tar
  whyalive cuts --keep main 'core::fmt::*' app.bc
  whyalive cuts --keep main app.ll"
    )]
    Cuts(CutsArgs),

    /// What grew, shrank, appeared or vanished, and the reference to blame
    #[command(
        override_usage = "whyalive diff [OPTIONS] <OLD> <NEW>\n       \
                          whyalive diff [OPTIONS] <FILE>... --vs [OPTIONS] [FILE]...",
        after_help = "\
Examples:
  whyalive diff --keep main old.ll new.ll
  whyalive diff --max-growth 2kB --format markdown old.tar new.tar
  whyalive diff app.ll --llvm 19 --vs --llvm 22
  whyalive diff app.ll --vs --without comdat
  whyalive diff --keep main a.bc b.bc --vs a.bc c.bc"
    )]
    Diff(DiffArgs),

    /// Exit with 1 on an error finding, an incomplete module, a failed expectation or too large a size
    #[command(after_help = "\
Examples:
  whyalive check app.ll
  whyalive check --max-size 64KiB firmware.tar
  whyalive check --keep main --dead 'core::fmt::*' --alive 'handler_*' app.bc")]
    Check(CheckArgs),

    /// The input without what was removed
    #[command(after_help = "\
Examples:
  whyalive prune --keep main app.ll -o pruned.ll")]
    Prune(PruneArgs),

    /// A skeleton module that gives NAME the same status for the same reason
    #[command(after_help = "\
Examples:
  whyalive reduce --keep main 'Square::matches' app.bc -o small.ll
  whyalive reduce --share lost-type app.ll")]
    Reduce(ReduceArgs),

    /// The graph as DOT or Mermaid
    #[command(after_help = "\
Examples:
  whyalive graph app.ll | dot -Tsvg -o app.svg
  whyalive graph --map --format mermaid app.tar
  whyalive graph --format mermaid --around 'Square::matches' --keep main app.ll")]
    Graph(GraphArgs),

    /// A permalink to the playground that holds the settings and the inputs, or a snapshot of them
    #[command(after_help = "\
Examples:
  whyalive share --keep main --select helper app.ll
  whyalive share --base https://example.org/whyalive/ a.bc b.bc")]
    Share(ShareArgs),

    /// A snapshot: symbols, sizes, references, reasons and source lines in a small file that every command opens
    #[command(after_help = "\
Examples:
  whyalive save app.tar -o baseline.snapshot
  whyalive diff --max-growth 2kB baseline.snapshot app.tar")]
    Save(SaveArgs),

    /// Every rule, what it does and in which versions
    #[command(after_help = "\
Examples:
  whyalive rules
  whyalive rules --llvm 16 --json")]
    Rules(RulesArgs),

    /// A completion script for your shell
    #[command(after_help = "\
Examples:
  whyalive completions bash > ~/.local/share/bash-completion/completions/whyalive
  whyalive completions fish > ~/.config/fish/completions/whyalive.fish")]
    Completions(CompletionsArgs),
}

#[derive(Args)]
pub struct ReportArgs {
    /// List every symbol, type and finding
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub form: FormArg,
    #[command(flatten)]
    pub program: Program,
}

#[derive(Args)]
pub struct WhyArgs {
    /// A symbol or type: with or without its sigil, mangled or demangled. Or a GLOB, or a namespace
    pub name: String,
    /// Show long chains and lists in full
    #[arg(long)]
    pub all: bool,
    #[command(flatten)]
    pub form: FormArg,
    #[command(flatten)]
    pub program: Program,
}

#[derive(Args)]
pub struct TopArgs {
    /// How many rows to list; 0 for all
    #[arg(long, value_name = "N", default_value_t = 20)]
    pub limit: usize,
    /// Nest each symbol under the one that alone keeps it; without --by, the text does so anyway
    #[arg(long)]
    pub tree: bool,
    /// Start the tree at this symbol
    #[arg(long, value_name = "NAME")]
    pub under: Option<String>,
    /// Sum up into groups that add up to the total
    #[arg(long, value_enum, value_name = "GROUP")]
    pub by: Option<By>,
    #[command(flatten)]
    pub measure: MeasureArg,
    #[command(flatten)]
    pub form: FormArg,
    #[command(flatten)]
    pub program: Program,
}

#[derive(Args)]
pub struct CutsArgs {
    /// How many places in your code to list and, without a GLOB, how many cuts; 0 for all [default: 10, or all in JSON with a GLOB]
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
    #[command(flatten)]
    pub measure: MeasureArg,
    #[command(flatten)]
    pub form: FormArg,
    #[command(flatten)]
    pub program: Program,
}

#[derive(Args)]
pub struct DiffArgs {
    #[command(flatten)]
    pub question: DiffQuestion,
    /// Everything after this is the new side: other settings, other files, or both
    #[arg(long, value_name = "OPTION|FILE", num_args = 1.., allow_hyphen_values = true)]
    pub vs: Vec<OsString>,
    #[command(flatten)]
    pub program: Program,
}

/// What may stand on either side of `--vs`.
#[derive(Args)]
pub struct DiffQuestion {
    /// How many changes to list; 0 for all [default: 20, or all in JSON]
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
    /// Exit with 1 if the total grows by more: `2kB`, `64KiB`, `1.5%` or a number
    #[arg(long, value_name = "AMOUNT")]
    pub max_growth: Option<String>,
    #[command(flatten)]
    pub measure: MeasureArg,
    #[command(flatten)]
    pub form: FormArg,
}

#[derive(Args)]
pub struct CheckArgs {
    /// Expect that everything which matches is removed; repeatable
    #[arg(long, value_name = "GLOB")]
    pub dead: Vec<String>,
    /// Expect that everything which matches is alive; repeatable
    #[arg(long, value_name = "GLOB")]
    pub alive: Vec<String>,
    /// Expect that no more than this is alive: `2kB`, `64KiB` or a number
    #[arg(long, value_name = "AMOUNT")]
    pub max_size: Option<String>,
    #[command(flatten)]
    pub measure: MeasureArg,
    #[command(flatten)]
    pub form: FormArg,
    #[command(flatten)]
    pub program: Program,
}

#[derive(Args)]
pub struct PruneArgs {
    #[command(flatten)]
    pub program: Program,
}

#[derive(Args)]
pub struct ReduceArgs {
    /// A symbol, a type, or the code of a finding
    pub name: String,
    /// Give a permalink to the skeleton, in place of its text
    #[arg(long)]
    pub share: bool,
    #[command(flatten)]
    pub playground: Playground,
    #[command(flatten)]
    pub program: Program,
}

#[derive(Args)]
pub struct GraphArgs {
    /// Show the chains to this symbol or type, and its neighbours
    #[arg(long, value_name = "NAME")]
    pub around: Option<String>,
    /// Show a large program as a map of its crates, libraries or files
    #[arg(long, conflicts_with = "around")]
    pub map: bool,
    #[command(flatten)]
    pub measure: MeasureArg,
    /// For Graphviz, or for Markdown
    #[arg(long, value_enum, default_value_t = Format::Dot)]
    pub format: Format,
    /// The most nodes to draw; the rest is folded [default: 150]
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
    /// Leave out types
    #[arg(long)]
    pub no_types: bool,
    /// Leave out what is removed or dropped
    #[arg(long)]
    pub no_removed: bool,
    #[command(flatten)]
    pub program: Program,
}

#[derive(Args)]
pub struct ShareArgs {
    /// The symbol or type that the permalink opens on
    #[arg(long, value_name = "NAME")]
    pub select: Option<String>,
    /// What the permalink holds
    #[arg(long, value_enum, default_value_t = Contents::Auto)]
    pub contents: Contents,
    #[command(flatten)]
    pub playground: Playground,
    #[command(flatten)]
    pub program: Program,
}

#[derive(Args)]
pub struct SaveArgs {
    #[command(flatten)]
    pub program: Program,
}

#[derive(Args)]
pub struct RulesArgs {
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct CompletionsArgs {
    /// The shell to write it for
    pub shell: clap_complete::Shell,
}

#[derive(Args)]
pub struct Program {
    /// IR, bitcode, an archive or object file, a value tree, a snapshot, a permalink, or `-` for standard input. Several are linked
    #[arg(value_name = "FILE", required = true, value_hint = clap::ValueHint::FilePath)]
    pub files: Vec<OsString>,
    #[command(flatten)]
    pub settings: Settings,
}

/// What follows `--vs`.
#[derive(Parser)]
#[command(name = "whyalive diff ... --vs", no_binary_name = true)]
pub struct NewSide {
    /// The new files [default: the old ones]
    #[arg(value_name = "FILE")]
    pub files: Vec<OsString>,
    #[command(flatten)]
    pub question: DiffQuestion,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct FormArg {
    /// For a terminal, for a pull request, or for a program [default: text]
    #[arg(long, value_enum, help_heading = "Output")]
    pub format: Option<Form>,
}

#[derive(Args)]
pub struct MeasureArg {
    /// What to count [default: file for machine code, else instructions]
    #[arg(long, value_enum)]
    measure: Option<MeasureName>,
}

#[derive(Args)]
pub struct Playground {
    /// The address of the playground that the permalink opens
    #[arg(long, value_name = "URL", env = "WHYALIVE_BASE", default_value = LOCAL_PLAYGROUND)]
    pub base: String,
}

#[derive(Args)]
#[command(next_help_heading = "Settings")]
pub struct Settings {
    /// Behave as LLVM N, 13 to 22 [default: 14 for typed pointers, else 22]
    #[arg(long, value_name = "N")]
    llvm: Option<u32>,
    /// Whole-program view: internalize everything else first; repeatable
    #[arg(long, value_name = "GLOB")]
    keep: Vec<String>,
    /// Whose rules link the inputs [default: lld for machine code, or for several modules with --keep]
    #[arg(long, value_enum)]
    linker: Option<LinkerName>,
    /// Which pass removes globals [default: globaldce]
    #[arg(long, value_enum)]
    pass: Option<PassName>,
    /// Switch a rule on; repeatable
    #[arg(long, value_name = "RULE")]
    with: Vec<String>,
    /// Switch a rule off; repeatable
    #[arg(long, value_name = "RULE")]
    without: Vec<String>,
    /// Mask every reference from FROM to TO; repeatable
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"])]
    cut: Vec<String>,
    /// Which dump of a pass log, or which code block of a paste, to read; counted from 1
    #[arg(long, value_name = "N")]
    stage: Option<u32>,
    /// Your own code: source paths, objects, crates or namespaces; repeatable [default: all but the toolchain's and a registry's]
    #[arg(long, value_name = "GLOB")]
    own: Vec<String>,
    /// For machine code: an argument of ld.lld or wasm-ld, such as --linker-arg=-Tboard.ld; repeatable
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    linker_arg: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum LinkerName {
    Lld,
    LlvmLink,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Contents {
    /// A snapshot for machine code and for inputs that are too large, else the inputs
    Auto,
    /// The inputs, with all their code and data
    Inputs,
    /// Names, sizes, references and source lines
    Snapshot,
}

impl From<Contents> for whyalive::SharedContents {
    fn from(contents: Contents) -> Self {
        match contents {
            Contents::Auto => Self::Auto,
            Contents::Inputs => Self::Inputs,
            Contents::Snapshot => Self::Snapshot,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum PassName {
    Globaldce,
    Globalopt,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Dot,
    Mermaid,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Form {
    Text,
    Markdown,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
enum MeasureName {
    /// Bytes of code, constants and initial data: flash
    File,
    /// Bytes of writable data, zeroed too
    Ram,
    /// IR instructions
    Instructions,
    /// Bytes of variables and constants
    #[value(alias = "bytes")]
    Data,
    /// How many symbols
    Symbols,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum By {
    /// The crate or namespace, nested; for C, the library or file
    Crate,
    /// The source file, from debug information
    File,
    /// The archive, then its member
    Object,
    /// The section of the output
    Section,
    /// The template or generic function, with its number of copies
    Generic,
    /// Each symbol by its own size
    Symbol,
}

impl Command {
    /// What its `--format` asks for. That of `graph` is another option.
    pub fn form(&self) -> Option<Form> {
        let form = match self {
            Self::Report(args) => &args.form,
            Self::Why(args) => &args.form,
            Self::Top(args) => &args.form,
            Self::Cuts(args) => &args.form,
            Self::Diff(args) => &args.question.form,
            Self::Check(args) => &args.form,
            _ => return None,
        };
        form.format
    }

    pub fn program_mut(&mut self) -> Option<&mut Program> {
        Some(match self {
            Self::Report(args) => &mut args.program,
            Self::Why(args) => &mut args.program,
            Self::Top(args) => &mut args.program,
            Self::Cuts(args) => &mut args.program,
            Self::Diff(args) => &mut args.program,
            Self::Check(args) => &mut args.program,
            Self::Prune(args) => &mut args.program,
            Self::Reduce(args) => &mut args.program,
            Self::Graph(args) => &mut args.program,
            Self::Share(args) => &mut args.program,
            Self::Save(args) => &mut args.program,
            Self::Rules(_) | Self::Completions(_) => return None,
        })
    }
}

impl MeasureArg {
    pub fn chosen(&self) -> Option<Measure> {
        Some(match self.measure? {
            MeasureName::File => Measure::File,
            MeasureName::Ram => Measure::Ram,
            MeasureName::Instructions => Measure::Instructions,
            MeasureName::Data => Measure::Bytes,
            MeasureName::Symbols => Measure::Symbols,
        })
    }
}

impl From<By> for GroupBy {
    fn from(by: By) -> Self {
        match by {
            By::Crate => Self::Crate,
            By::File => Self::File,
            By::Object => Self::Object,
            By::Section => Self::Section,
            By::Generic => Self::Generic,
            By::Symbol => Self::Symbol,
        }
    }
}

impl Settings {
    /// Takes these GLOBs for the user's own code, unless the user has given some.
    pub fn own_by_default(&mut self, globs: &[String]) {
        if self.own.is_empty() {
            self.own = globs.to_vec();
        }
    }

    /// `options`, such as those of a permalink, with these settings laid over them.
    pub fn applied_to(&self, mut options: Options) -> Options {
        options.llvm = self.llvm.or(options.llvm);
        options.stage = self.stage.or(options.stage);
        options.linker = match self.linker {
            Some(LinkerName::Lld) => Some(Linker::Lld),
            Some(LinkerName::LlvmLink) => Some(Linker::LlvmLink),
            None => options.linker,
        };
        options.pass = match self.pass {
            Some(PassName::Globaldce) => Pass::GlobalDce,
            Some(PassName::Globalopt) => Pass::GlobalOpt,
            None => options.pass,
        };
        options.keep.extend_from_slice(&self.keep);
        options.own.extend_from_slice(&self.own);
        options.linker_args.extend_from_slice(&self.linker_arg);
        options.with.retain(|rule| !self.without.contains(rule));
        options.without.retain(|rule| !self.with.contains(rule));
        options.with.extend_from_slice(&self.with);
        options.without.extend_from_slice(&self.without);
        for pair in self.cut.chunks_exact(2) {
            options.cuts.push(Cut::new(&pair[0], &pair[1]));
        }
        options
    }
}

impl From<Format> for DiagramFormat {
    fn from(format: Format) -> Self {
        match format {
            Format::Dot => Self::Dot,
            Format::Mermaid => Self::Mermaid,
        }
    }
}
