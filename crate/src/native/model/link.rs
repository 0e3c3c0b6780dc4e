//! A whole link, as a format hands it over: the resolution, the roots, and the ties that no relocation shows.

use foldhash::HashMap;

use super::{FileId, FileSymbol, GlobalId, Resolution, SectionIndex};
use crate::base::Id;
use crate::diagnostic::InputFindingKind;
use crate::liveness::{LinkerRoot, References, ScriptLine, TieKind};

#[derive(Default)]
pub struct Link {
    pub resolution: Resolution,
    /// Of two reasons for one root, the earlier is given.
    pub roots: Vec<Root>,
    pub ties: Vec<Tie>,
    /// Where scripts give names their values.
    pub assignments: HashMap<GlobalId, ScriptLine>,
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
    /// The options of a recorded link, as they are written.
    pub recorded_options: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    /// What the name is defined as. Wrapping is not applied to it again.
    Global(GlobalId),
    /// What a relocation that names this symbol keeps.
    Symbol(FileSymbol),
    /// All of the section.
    Section(FileId, SectionIndex),
    /// What owns the byte at an offset of the section.
    At(FileId, SectionIndex, u64),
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
    /// What owns the byte at an offset of the section.
    At(FileId, SectionIndex, u64),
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
    /// For each address of an import, in data or in a slot.
    pub import_relocation_size: u32,
    /// What does not depend on what is kept, such as the headers of tables, and how much of that is writable.
    pub fixed_size: u32,
    pub fixed_writable_size: u32,
    /// Whether `placements` is whole, so that the padding is known. Then there is an item for the linker's own bytes.
    pub is_laid_out: bool,
    /// For each FDE, if there is an `.eh_frame_hdr`. Otherwise 0.
    pub unwind_search_entry_size: u32,
    /// For each symbol that is imported from a shared library, beside its name.
    pub import_size: u32,
    /// For each symbol that is exported, beside its name. 0 if the output has no such table.
    pub export_size: u32,
    /// For each symbol that has a slot in the global offset table.
    pub slot_size: u32,
    /// For each imported function that is called.
    pub stub_size: u32,
    /// Whether calls of an export go through a stub too, so that another library may take its place.
    pub exports_have_stubs: bool,
    /// By how much the linker usually shortens a call, as it does for RISC-V.
    pub call_shrinkage: u32,
    /// Whether a name without a definition is left to the loader.
    pub imports_undefined: bool,
    pub sections: Vec<OutputSection>,
    /// For each file and each of its sections, an index into `sections` or `NO_OUTPUT`. It may be cut short.
    pub placements: Vec<Vec<u32>>,
    pub table_entries: Vec<TableEntry>,
}

/// In a finished program: bytes of a table that are charged to the symbol which they are for.
#[derive(Debug, Clone, Copy)]
pub struct TableEntry {
    pub file: FileId,
    /// It has no symbols.
    pub table: SectionIndex,
    pub size: u32,
    /// A byte of that symbol.
    pub owner: (SectionIndex, u64),
}

pub const NO_OUTPUT: u32 = u32::MAX;

/// The part of an output section that one of a script's descriptions fills, or that its orphans do.
#[derive(Debug, Clone)]
pub struct OutputSection {
    pub name: Vec<u8>,
    /// Parts are laid out in this order.
    pub order: usize,
    /// False if a script says that it takes no room in the file.
    pub is_in_file: bool,
}

impl Output {
    /// Where an input section goes.
    #[inline]
    pub fn placement(&self, file: FileId, section: SectionIndex) -> Option<&OutputSection> {
        let &index = self.placements.get(file.index())?.get(section.index())?;
        self.sections.get(index as usize)
    }
}

#[derive(Debug, Clone)]
pub struct LinkFinding {
    pub kind: InputFindingKind,
    /// The option, or the name of the file or the symbol.
    pub subject: String,
    pub file: Option<FileId>,
}
