//! The sentences for the repairs of a paste, for what it leaves out, and for its stages.

use super::Message;
use crate::diagnostic::{Advice, Omission, PasteNote, Repair, RunOptions, StageKind, VanishedWhen};
use crate::wording::grammar::{first_few, listed};

const HOW_TO_DUMP_MODULES: &str =
    "Run again with `-print-after-all -print-module-scope` to get the whole module after every pass.";

/// How many names of files or GLOBs a note lists.
const LISTED: usize = 10;

pub fn note(note: &PasteNote) -> Message {
    match note {
        PasteNote::Repair(repair @ Repair::ChosenStage { .. }) => {
            Message::new(repair_text(repair)).with_advice(Advice::ChooseStage)
        }
        PasteNote::Repair(repair) => Message::new(repair_text(repair)),
        PasteNote::Omission(omission) => Message::new(omission_text(omission))
            .with_help("Give the whole module if you can: what is missing may keep more alive."),
    }
}

fn repair_text(repair: &Repair) -> String {
    match repair {
        Repair::Utf8ByteOrderMark => "A byte-order mark was skipped.".into(),
        Repair::Utf16 => {
            "The input is UTF-16, as a PowerShell redirect writes it, and was converted to UTF-8.".into()
        }
        Repair::CarriageReturns => "Carriage returns were read as line breaks.".into(),
        Repair::ColourCodes => "A terminal's colour codes were skipped.".into(),
        Repair::UnusualSpaces => "No-break spaces and invisible characters were read as ordinary spacing.".into(),
        Repair::CurlyQuotes => "Curly quotation marks were read as straight ones.".into(),
        Repair::QuoteMargin => "The `>` in front of each quoted line was skipped.".into(),
        Repair::PlusMargin => "The `+` in front of each line was skipped.".into(),
        Repair::TimeStampMargin => "The time stamp in front of each line was skipped.".into(),
        Repair::LineNumberMargin => "The line number in front of each line was skipped.".into(),
        Repair::TextBefore { first_line } => {
            format!("The text before the code was skipped. It starts with `{first_line}`.")
        }
        Repair::TextAfter { first_line } => {
            format!("The text after the code was skipped. It starts with `{first_line}`.")
        }
        Repair::Patch => "The input is a patch. Its added lines and their context were read.".into(),
        Repair::LongHunk => "The hunk has more lines than its header counts. They were all read.".into(),
        Repair::DemangledNames => {
            "Names are demangled, as Compiler Explorer shows them, and were read as if they were in quotation \
             marks."
                .into()
        }
        Repair::ModulesInARow { count } => format!("The input holds {count} modules in a row, which were linked."),
        Repair::SplitFile { modules, skipped } => split_file(modules, skipped),
        Repair::RunLine(options) => run_line(options),
        Repair::ChosenStage { number, count, kind } => {
            format!("Stage {number} of {count} was read: {}.", stage_title(kind))
        }
        Repair::OnlyStage(kind) => format!("Of the whole input, {} was read.", stage_title(kind)),
        Repair::PartialDumpsSkipped => {
            format!("The last dumps show only changes or single functions, and were not read. {HOW_TO_DUMP_MODULES}")
        }
    }
}

fn omission_text(omission: &Omission) -> String {
    match omission {
        Omission::Marked { line } => format!("Part of the module is left out here, as `{line}` says."),
        Omission::NulBytes => "NUL bytes stand in the place of a part of the text, as a crash leaves a file.".into(),
        Omission::StartsInFunction => "The input starts in the middle of a function, which was skipped.".into(),
        Omission::StopsInWord => "The input stops in the middle of a word.".into(),
        Omission::StopsInDefinition { first_line } => {
            format!("The input stops in the middle of `{first_line}`, which was skipped.")
        }
        Omission::PatchStopsInHunk => "The patch stops before the end of its last hunk.".into(),
        Omission::PatchShowsParts => {
            "The patch shows only parts of the file, and only the definitions that it shows in full were read.".into()
        }
        Omission::OutsideHunk { line } => format!("`{line}` stands outside the hunks of the patch, and was left out."),
        Omission::OnlyFunctionDumps => format!(
            "The log has no dump of a whole module, so the last dump of each function was read. \
             {HOW_TO_DUMP_MODULES}"
        ),
    }
}

fn split_file(modules: &[String], skipped: &[String]) -> String {
    let mut text = format!(
        "The input is a split-file test, whose modules were linked: {}.",
        code_list(modules)
    );
    if !skipped.is_empty() {
        text += &format!(" The parts that are not IR were skipped: {}.", code_list(skipped));
    }
    text
}

fn run_line(options: &RunOptions) -> String {
    let mut clauses = Vec::new();
    if options.keep == [""] {
        clauses.push("internalizes everything".to_owned());
    } else if !options.keep.is_empty() {
        clauses.push(format!("internalizes all but {}", code_list(&options.keep)));
    }
    if options.global_opt {
        clauses.push("runs GlobalOpt, not GlobalDCE".to_owned());
    }
    for rule in &options.without {
        clauses.push(format!("switches the rule `{}` off", rule.name()));
    }
    format!("This test's RUN line {}.", listed(&clauses, "and"))
}

fn code_list(names: &[String]) -> String {
    let quoted: Vec<String> = names
        .iter()
        .take(LISTED)
        .map(|name| format!("`{name}`"))
        .collect();
    first_few(&quoted, LISTED, names.len())
}

/// A stage within a sentence: "the dump after GlobalDCEPass", "code block 2".
fn stage_title(kind: &StageKind) -> String {
    match kind {
        StageKind::WholeInput => "the whole input".into(),
        StageKind::CodeBlock(number) => format!("code block {number}"),
        StageKind::BeforeFirstPrompt => "the text before the first shell prompt".into(),
        StageKind::CommandOutput { command } => format!("the output of `{command}`"),
        StageKind::PatchedFile { path } => format!("`{path}` in the patch"),
        StageKind::ModuleVersion(number) => format!("module {number}"),
        StageKind::DumpAtStart => "the dump at the start".into(),
        StageKind::DumpBefore { pass } => format!("the dump before {pass}"),
        StageKind::DumpAfter { pass } => format!("the dump after {pass}"),
        StageKind::OutputAfterDumps => "the output after the last dump".into(),
        StageKind::LastDumpOfEachFunction => "the last dump of each function".into(),
    }
}

/// A stage in a list: the pass that a dump follows, or else what the stage is.
pub fn stage_label(kind: &StageKind) -> String {
    match kind {
        StageKind::DumpAtStart => "at the start".into(),
        StageKind::DumpBefore { pass } => format!("before {pass}"),
        StageKind::DumpAfter { pass } => pass.clone(),
        _ => stage_title(kind).replace('`', ""),
    }
}

/// Completes "it vanished": `in GlobalDCEPass`.
pub fn vanished_when(when: &VanishedWhen) -> String {
    match when {
        VanishedWhen::InPass(pass) => format!("in {pass}"),
        VanishedWhen::BetweenPasses { after, before } => format!("after {after} and before {before}"),
        VanishedWhen::InPassOrUnseenPass(pass) => {
            format!("in a call-graph pass such as the inliner, which dumped no whole module, or in {pass}")
        }
        VanishedWhen::AfterCallGraphPasses => {
            "when the call-graph passes ended and deleted the functions that they had made unused".into()
        }
    }
}
