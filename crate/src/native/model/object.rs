//! One file of machine code: its sections, symbols and groups. Relocations stay encoded until they are asked for.

use bytes::Bytes;

use crate::base::{Format, Table, define_ids};
use crate::diagnostic::Result;
use crate::liveness::{ItemKind, RelocationKind};

define_ids! {
    /// An index into `Object::sections`.
    SectionIndex,
    /// An index into `Object::symbols`.
    SymbolIndex,
}

/// An object file, a shared library or a finished program.
pub struct Object {
    pub format: Format,
    pub bytes: Bytes,
    /// The names that the file does not spell out. `Text::made` points into this.
    pub made_names: Bytes,
    pub sections: Table<SectionIndex, Section>,
    pub symbols: Table<SymbolIndex, Symbol>,
    pub groups: Vec<SectionGroup>,
    pub decoder: Box<dyn Decoder>,
}

/// Reads the parts of an object that most answers do not need. An error has its offset in `Object::bytes`.
pub trait Decoder: Send + Sync {
    /// Appends the relocations of a section, in any order. Each names a symbol that exists.
    fn relocations(&self, object: &Object, section: SectionIndex, found: &mut Vec<Relocation>) -> Result<()>;

    /// The records of the sections that are flagged `UNWIND_RECORDS`.
    fn unwind_records(&self, _object: &Object) -> Result<Vec<UnwindRecord>> {
        Ok(Vec::new())
    }

    /// The libraries that bitcode asks for. An ELF object lists them in a section.
    fn dependent_libraries(&self) -> &[String] {
        &[]
    }

    /// The encoded type of a wasm function.
    fn signature(&self, _symbol: SymbolIndex) -> Option<Text> {
        None
    }
}

/// For a file that takes part through its symbol table only.
pub struct NoRelocations;

impl Decoder for NoRelocations {
    fn relocations(&self, _: &Object, _: SectionIndex, _: &mut Vec<Relocation>) -> Result<()> {
        Ok(())
    }
}

/// A name, as a range of `Object::bytes` or of `Object::made_names`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Text {
    start: u32,
    /// With `Text::MADE` if it is in `made_names`.
    length: u32,
}

impl Text {
    const MADE: u32 = 1 << 31;

    /// The range must lie inside the file.
    #[inline]
    pub fn in_file(start: usize, length: usize) -> Self {
        Self {
            start: start as u32,
            length: length as u32 & !Self::MADE,
        }
    }

    /// Appends a name to what will be `Object::made_names`.
    pub fn made(made_names: &mut Vec<u8>, name: &[u8]) -> Self {
        let start = made_names.len() as u32;
        made_names.extend_from_slice(name);
        Self {
            start,
            length: name.len() as u32 | Self::MADE,
        }
    }

    pub fn is_empty(self) -> bool {
        self.length & !Self::MADE == 0
    }
}

impl Object {
    /// One without sections or symbols.
    pub fn empty(format: Format, bytes: Bytes) -> Self {
        Self {
            format,
            bytes,
            made_names: Bytes::new(),
            sections: Table::default(),
            symbols: Table::default(),
            groups: Vec::new(),
            decoder: Box::new(NoRelocations),
        }
    }

    #[inline]
    pub fn text(&self, text: Text) -> &[u8] {
        let pool = if text.length & Text::MADE == 0 {
            &self.bytes
        } else {
            &self.made_names
        };
        &pool[text.start as usize..][..(text.length & !Text::MADE) as usize]
    }

    #[inline]
    pub fn symbol_name(&self, symbol: SymbolIndex) -> &[u8] {
        self.text(self.symbols[symbol].name)
    }

    #[inline]
    pub fn section_name(&self, section: SectionIndex) -> &[u8] {
        self.text(self.sections[section].name)
    }

    /// Empty if the file does not hold them.
    pub fn contents(&self, section: SectionIndex) -> &[u8] {
        let section = &self.sections[section];
        if section.flags.contains(SectionFlags::ZEROED) {
            return &[];
        }
        let rest = self.bytes.get(section.offset as usize..).unwrap_or_default();
        usize::try_from(section.size)
            .ok()
            .and_then(|size| rest.get(..size))
            .unwrap_or_default()
    }
}

/// What the linker keeps or removes as one: an ELF input section, or a wasm function, data segment or global.
#[derive(Debug, Clone, Copy, Default)]
pub struct Section {
    /// As the linker prints it.
    pub name: Text,
    pub size: u64,
    /// Where its contents start in the file.
    pub offset: u32,
    /// The format's own number for it.
    pub number: u32,
    /// In bytes. 0 means 1.
    pub alignment: u32,
    /// With `MERGE`: the size of a constant, or with `STRINGS` of a character.
    pub entry_size: u32,
    /// What the output spends on it beside its contents, such as a wasm function's entries in other tables.
    pub overhead: u32,
    pub flags: SectionFlags,
    /// `sh_flags`, for a script's `INPUT_SECTION_FLAGS`.
    pub elf_flags: u32,
    /// The section that it describes, and stays or goes with: `SHF_LINK_ORDER`.
    pub depends_on: Option<SectionIndex>,
}

impl Section {
    /// For an unwind index that only its code keeps, that code. It has no items: its references are the code's.
    pub fn described_code(&self) -> Option<SectionIndex> {
        let is_index =
            self.flags & (SectionFlags::UNWIND_INDEX | SectionFlags::RETAIN) == SectionFlags::UNWIND_INDEX;
        self.depends_on.filter(|_| is_index)
    }
}

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct SectionFlags: u32 {
        /// It takes part in marking, and has items. Debug information does not.
        const MARKED = 1 << 0;
        /// It is in the program's image: it is among the report's sections, and its bytes count.
        const ALLOCATED = 1 << 1;
        const CODE = 1 << 2;
        /// It counts as RAM.
        const WRITABLE = 1 << 3;
        /// Its contents are in neither the object nor the output file.
        const ZEROED = 1 << 4;
        /// Its constants or strings live piece by piece, and equal ones count once.
        const MERGE = 1 << 5;
        const STRINGS = 1 << 6;
        /// Its symbols do not stand and fall together, as in a finished program's output section.
        const BY_SYMBOL = 1 << 7;
        /// It holds `UnwindRecord`s, which are charged to their functions: `.eh_frame`. It is not `MARKED`.
        const UNWIND_RECORDS = 1 << 8;
        /// Its bytes are charged to the function that it depends on: `.ARM.exidx`.
        const UNWIND_INDEX = 1 << 9;
        /// The linker drops it on reading: `SHF_EXCLUDE`.
        const EXCLUDED = 1 << 10;
        /// The object asks for it to be kept. It is the format that makes it a root.
        const RETAIN = 1 << 11;
        /// It lists constructors.
        const CONSTRUCTORS = 1 << 12;
        /// It is a member of one of `Object::groups`.
        const GROUPED = 1 << 13;
        /// The linker makes it, for a common symbol.
        const COMMON = 1 << 14;
        /// The loader or the runtime reads it, as it does `.init_array`. It is the format that makes it a root.
        const RESERVED = 1 << 15;
        const NOTE = 1 << 16;
        /// It is `MARKED` only so that its symbols are listed: it is not in the image, and keeps nothing.
        const NEVER_SWEPT = 1 << 17;
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Symbol {
    pub name: Text,
    pub home: Home,
    /// Its offset in its section.
    pub value: u64,
    /// Without one it reaches to the next symbol.
    pub size: u64,
    pub kind: SymbolKind,
    pub binding: Binding,
    pub visibility: Visibility,
    pub flags: SymbolFlags,
}

/// Where a symbol is defined.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Home {
    #[default]
    Undefined,
    Section(SectionIndex),
    /// In no section: a constant address, or any definition of a shared library.
    Absolute,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum SymbolKind {
    /// A label.
    #[default]
    Untyped,
    Function,
    /// Also a wasm global, table or tag.
    Variable,
    Ifunc,
    /// It stands for its section: a relocation's addend says for which part. It gets no item.
    Section,
    /// It names nothing that a person knows, and gets no item: a file's name, or ARM's `$t`.
    Marker,
}

impl SymbolKind {
    pub fn item_kind(self) -> ItemKind {
        match self {
            Self::Function => ItemKind::Function,
            Self::Ifunc => ItemKind::Ifunc,
            _ => ItemKind::Variable,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Binding {
    #[default]
    Local,
    Global,
    Weak,
    /// A tentative definition. The reader gives it a section of its own.
    Common,
}

/// From the loosest to the strictest.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    #[default]
    Default,
    Protected,
    Hidden,
}

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct SymbolFlags: u8 {
        /// The reader made up its name.
        const SYNTHETIC = 1 << 0;
        /// Wasm's flags, which only that format reads.
        const EXPORTED = 1 << 1;
        const NO_STRIP = 1 << 2;
        /// It is undefined on purpose, so that gives no finding.
        const IMPORTED = 1 << 3;
        /// A wasm object lists it as an init function.
        const CONSTRUCTOR = 1 << 4;
        /// It is in bitcode, and the code generator may call a function of its name.
        const RUNTIME_CALL = 1 << 5;
        /// It is in bitcode, and need not be exported, since every user has a copy.
        const OMITTABLE = 1 << 6;
    }
}

/// Sections that are linked or discarded together.
#[derive(Debug, Clone)]
pub struct SectionGroup {
    pub name: Text,
    /// The symbol that has the group's name, if the format has one.
    pub signature: Option<SymbolIndex>,
    pub members: Vec<SectionIndex>,
    /// Whether only the first group of this name is linked.
    pub is_comdat: bool,
    /// Whether one live member keeps the rest, as in ELF but not in wasm.
    pub keeps_members: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Relocation {
    /// In its section.
    pub offset: u64,
    pub symbol: SymbolIndex,
    /// It matters only if the symbol stands for a section.
    pub addend: i64,
    /// By how much the addend falls short of the target, because the processor counts from the next instruction.
    pub shortfall: u8,
    pub kind: RelocationKind,
}

/// A CIE or an FDE.
#[derive(Debug, Clone)]
pub struct UnwindRecord {
    pub section: SectionIndex,
    /// In its section.
    pub offset: u32,
    pub size: u32,
    /// What an FDE describes. `None` for a CIE.
    pub function: Option<Relocation>,
    /// What else it names: a personality routine or an exception table.
    pub others: Vec<Relocation>,
}
