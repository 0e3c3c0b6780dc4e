//! What only a linker of machine code has to say, as sentences and clauses.

use super::edges::EdgeWords;
use super::{short_name, sizes};
use crate::base::printable;
use crate::liveness::{ItemId, LinkerRoot, References, RelocationKind, RootReason, ScriptLine, TieKind};
use crate::query::Analysis;

/// `board.ld:7`. An option that acts as a script has no line.
pub fn script_line(line: &ScriptLine) -> String {
    let file = printable(&line.file, usize::MAX);
    if file.starts_with("--") {
        file
    } else {
        format!("{file}:{}", line.line)
    }
}

/// `its section .text`.
fn its_section(analysis: &Analysis, symbol: ItemId) -> String {
    match analysis
        .program()
        .machine_symbol(symbol)
        .and_then(|symbol| symbol.section)
    {
        Some(name) => format!("its section {}", short_name(name)),
        None => "it".to_owned(),
    }
}

/// As a clause.
pub fn root_reason(analysis: &Analysis, symbol: ItemId, reason: LinkerRoot) -> String {
    let section = its_section(analysis, symbol);
    let line = analysis.collection().script_line(symbol).map(script_line);
    let script = line.as_deref().unwrap_or("a linker script");
    let clause = match reason {
        LinkerRoot::Entry if line.is_some() => return format!("it is the entry point, by ENTRY at {script}"),
        LinkerRoot::Required if line.is_some() => return format!("EXTERN at {script} asks for it"),
        LinkerRoot::UsedByScript => return format!("an expression at {script} uses it"),
        LinkerRoot::Keep => return format!("KEEP at {script} keeps {section}"),
        LinkerRoot::Reserved => {
            return format!("the linker always keeps {section}, for the loader or the runtime");
        }
        LinkerRoot::Retained => return format!("its object asks the linker to retain {section}"),
        LinkerRoot::NotAllocated => {
            return format!("{section} is not loaded, and the linker removes no such section");
        }
        LinkerRoot::MadeByLinker => "it stands for the padding and the tables that belong to no symbol",
        LinkerRoot::Entry => "it is the entry point",
        LinkerRoot::InitOrFini => "the loader calls it when the program starts or ends",
        LinkerRoot::Required => "an option of the linker asks for it",
        LinkerRoot::ExportedWithAll => "the output exports every definition that is not hidden",
        LinkerRoot::ExportedByName => "the linker is told to export it",
        LinkerRoot::ExportedByObject => "it is marked as an export",
        LinkerRoot::ExportedToLibrary => "a shared library uses or defines it too, so it is exported",
        LinkerRoot::ExportedEvenHidden => "the linker is told to export every definition",
        LinkerRoot::ExportedToHost => "the program exports it",
        LinkerRoot::FillsHostTable => "it fills a table that the host provides",
        LinkerRoot::FileStructure => "the file's format needs these bytes",
        LinkerRoot::Visible => "no roots are given, so every definition that is not hidden is one",
        LinkerRoot::NotLocal => {
            "no roots are given and nothing is exported, so every definition that is not local is one"
        }
        LinkerRoot::KeptByLosingCopy => "the losing copy of a retained segment refers to it",
        LinkerRoot::Personality => "unwind records name it, as the routine that handles exceptions",
        LinkerRoot::ExceptionTable => {
            "an unwind record names it, which keeps it even if the function is removed"
        }
        LinkerRoot::Constructor => "it is a constructor of an object that is linked",
        LinkerRoot::CalledByLinker => "code that the linker writes calls it",
        LinkerRoot::RuntimeCall => "the code generator may call it when it compiles the IR",
        LinkerRoot::NamedInAssembler => "a module's assembler text names it",
        LinkerRoot::UsedStatic => "it is a #[used] static, which rustc has the linker keep",
        LinkerRoot::Allocator => "the allocator shim that rustc adds to the link calls it",
        LinkerRoot::Opaque => "a file whose references are not known may use it",
        LinkerRoot::DataSegment => "it is data, and which code uses it is not known",
        LinkerRoot::KeptByDiscarded => "a section keeps it that a script discards only after marking",
        LinkerRoot::NotCollected => "the link does not collect unused sections (--gc-sections)",
        LinkerRoot::Unexplained => "no reference was found",
    };
    clause.to_owned()
}

/// Why a symbol that a script drops is removed, as a clause.
pub fn discarded(analysis: &Analysis, symbol: ItemId) -> String {
    let line = analysis.collection().script_line(symbol).map(script_line);
    format!(
        "/DISCARD/ at {} drops {}",
        line.unwrap_or_default(),
        its_section(analysis, symbol)
    )
}

pub fn relocation(kind: RelocationKind, offset: u32, is_in_code: bool, holder: &str) -> EdgeWords {
    let (kind, short, text) = match kind {
        RelocationKind::Call | RelocationKind::GotCall => ("call", "call", format!("a call in {holder}")),
        RelocationKind::TableSlot if is_in_code => {
            ("table-slot", "address", format!("a function pointer in {holder}"))
        }
        RelocationKind::IndirectCall => (
            "indirect-call",
            "indirect call",
            format!("an indirect call in {holder}"),
        ),
        RelocationKind::TableContents => ("table-contents", "contents", format!("the contents of {holder}")),
        RelocationKind::Marker => (
            "marker",
            "marker",
            format!("a relocation in {holder} that only keeps its target"),
        ),
        _ if is_in_code => ("address", "address", format!("an address in {holder}")),
        _ => (
            "pointer",
            "pointer",
            format!("the pointer at byte {offset} of {holder}"),
        ),
    };
    EdgeWords {
        kind: kind.into(),
        place: format!("{short} at +{offset:#x}"),
        short: short.to_owned(),
        text,
    }
}

pub fn tie(kind: TieKind, holder: &str) -> EdgeWords {
    let (kind, place, text) = match kind {
        TieKind::StartStop | TieKind::IgnoredStartStop => (
            "start-stop",
            "bounds",
            format!("the bound {holder} of its section"),
        ),
        TieKind::Assignment => (
            "assignment",
            "assignment",
            format!("the value that a script gives {holder}"),
        ),
        TieKind::SameObject => (
            "same-object",
            "same object",
            format!("the object that it shares with {holder}"),
        ),
        TieKind::Dependent => (
            "link-order",
            "dependent",
            format!("a section that describes {holder}"),
        ),
        TieKind::Unwinding | TieKind::UnwindIndex => (
            "unwind",
            "unwind record",
            format!("the unwind record of {holder}"),
        ),
        TieKind::Group => (
            "comdat",
            "comdat",
            format!("the comdat that it shares with {holder}"),
        ),
        TieKind::GeneratedCall => (
            "generated-call",
            "generated call",
            format!("a call that the code generator may add for {holder}"),
        ),
        TieKind::EqualBytes => (
            "merged",
            "equal bytes",
            format!("the bytes that it shares with {holder}"),
        ),
    };
    EdgeWords::new(kind, place, text)
}

/// Whether some data is a root only because its users are not known.
fn has_data_without_users(analysis: &Analysis) -> bool {
    let reason = Some(RootReason::Linker(LinkerRoot::DataSegment));
    let mut symbols = analysis.counts().symbols();
    symbols.any(|symbol| analysis.liveness.root_reason(symbol) == reason)
}

/// What a whole answer leaves out, or what an option would change.
pub fn notes(analysis: &Analysis) -> Vec<String> {
    let mut notes = Vec::new();
    match analysis.program().references() {
        References::Complete => {}
        References::Partial if has_data_without_users(analysis) => notes.push(
            "The program has no relocations, so it is not known who uses its data or takes a function's address. \
             For that, link it with --emit-relocs, or open the recorded link."
                .to_owned(),
        ),
        References::Partial => {
            notes.push("Some references are not known, so chains may be missing.".to_owned())
        }
        References::None => notes.push(
            "The program has no relocations, so only each symbol's own size is known. For chains, link it with \
             -Wl,--emit-relocs and do not strip it.".to_owned()),
    }
    if let Some(size) = analysis.collection().unswept().filter(|size| size.symbols > 0) {
        notes.push(format!(
            "This link does not collect unused sections. With the linker's --gc-sections, {} would go.",
            sizes::size(size)
        ));
    }
    notes
}
