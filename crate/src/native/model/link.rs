//! A whole link, as a format hands it over: the resolution, the roots, and the ties that no relocation shows.

use super::{FileId, FileSymbol, GlobalId, Resolution, SectionIndex};
use crate::diagnostic::InputFindingKind;
use crate::liveness::{LinkerRoot, References, ScriptLine, TieKind};

#[derive(Default)]
pub struct Link {
    pub resolution: Resolution,
    /// Of two reasons for one root, the earlier is given.
    pub roots: Vec<Root>,
    pub ties: Vec<Tie>,
    pub sweep: Sweep,
    pub references: References,
    pub output: Output,
    /// The sections that a script's `/DISCARD/` drops after marking.
    pub dropped: Vec<(FileId, SectionIndex, ScriptLine)>,
    /// Whether a live reference to a name without a definition is a finding.
    pub reports_undefined: bool,
    /// Whether two strong definitions of a name are a finding.
    pub reports_duplicates: bool,
    pub findings: Vec<LinkFinding>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// What the name is defined as. Wrapping is not applied to it again.
    Global(GlobalId),
    /// What a relocation that names this symbol keeps.
    Symbol(FileSymbol),
    /// All of the section.
    Section(FileId, SectionIndex),
}

#[derive(Debug, Clone)]
pub struct Root {
    pub target: Target,
    pub reason: LinkerRoot,
    /// Where a script asks for it.
    pub line: Option<ScriptLine>,
}

/// If the holder is alive, so is the target.
#[derive(Debug, Clone, Copy)]
pub struct Tie {
    pub holder: Holder,
    pub target: Target,
    pub kind: TieKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    Global(GlobalId),
    /// Any definition of the file.
    File(FileId),
}

/// What becomes of a section that no root reaches.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Sweep {
    #[default]
    Removes,
    /// It stays, because collection is off.
    Off,
    /// It stays, because this is a finished program.
    Finished,
}

/// What the output spends beside the contents of input sections.
#[derive(Debug, Clone, Default)]
pub struct Output {
    /// For each address in data, in position-independent output. Otherwise 0.
    pub dynamic_relocation_size: u32,
    /// For each FDE, if there is an `.eh_frame_hdr`. Otherwise 0.
    pub unwind_search_entry_size: u32,
    /// For each symbol that is imported from a shared library, beside its name.
    pub import_size: u32,
    /// For each symbol that is exported, beside its name. 0 if the output has no such table.
    pub export_size: u32,
    /// The output sections that a script names.
    pub section_names: Vec<String>,
    /// For each file and each of its sections, an index into `section_names`. Empty without a script.
    pub placements: Vec<Vec<Option<u32>>>,
}

#[derive(Debug, Clone)]
pub struct LinkFinding {
    pub kind: InputFindingKind,
    /// The option, or the name of the file or the symbol.
    pub subject: String,
    pub file: Option<FileId>,
}
