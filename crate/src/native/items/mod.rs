//! The items of a link. The linker decides about sections, but people know symbols, so every section is split into
//! atoms: a symbol's bytes, a string, or bytes that no symbol covers.

mod names;
mod split;

pub use names::{ItemNames, plain_name};

use super::model::{
    Definition, FileId, FileSymbol, GlobalFlags, GlobalId, Home, Link, Relocation, Resolution, SectionFlags,
    SectionIndex, SymbolIndex, SymbolKind, Target,
};
use crate::base::{Id, Run, Table, threads};
use crate::diagnostic::Result;
use crate::liveness::ItemId;

const NO_ITEM: ItemId = ItemId(u32::MAX);
const NO_SECTION: SectionIndex = SectionIndex(u32::MAX);

/// What an item stands for.
#[derive(Debug, Clone, Copy)]
pub struct Atom {
    pub file: FileId,
    pub origin: Origin,
    section: SectionIndex,
    /// In its section.
    pub offset: u32,
    /// The atom that its bytes are charged to: itself, unless it is an alias or lies inside another.
    pub owner: ItemId,
    /// Whether no other atom is in its section, or in that section's group.
    pub is_alone: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Symbol(SymbolIndex),
    /// A definition that lost to another of its name. Its bytes are still in their section.
    Loser(SymbolIndex),
    /// Bytes under no symbol.
    Unnamed,
    /// A string or a constant of a section that lives piece by piece.
    Piece,
    /// A name that no loaded object defines. Its file is the library that does, or else the first that uses it.
    Declared(GlobalId),
    /// A definition in an archive member that is not loaded.
    Stranded(SymbolIndex),
    /// The padding and the tables that belong to no symbol.
    Linker,
}

impl Atom {
    /// `None` if it has no bytes in a loaded file.
    #[inline]
    pub fn section(&self) -> Option<SectionIndex> {
        (self.section != NO_SECTION).then_some(self.section)
    }

    pub fn symbol(&self) -> Option<FileSymbol> {
        let (Origin::Symbol(symbol) | Origin::Loser(symbol) | Origin::Stranded(symbol)) = self.origin else {
            return None;
        };
        Some(FileSymbol {
            file: self.file,
            symbol,
        })
    }
}

/// What a reference keeps.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Item(ItemId),
    /// A section that has no atom, since it has no bytes and keeps nothing.
    Empty(FileId, SectionIndex),
    Nothing,
}

impl Reach {
    pub fn item(self) -> Option<ItemId> {
        match self {
            Self::Item(item) => Some(item),
            _ => None,
        }
    }
}

pub struct Items {
    /// File by file, section by section and by offset, with an owner before what it owns. Declarations come last.
    pub atoms: Table<ItemId, Atom>,
    files: Table<FileId, FileItems>,
    of_global: Table<GlobalId, ItemId>,
    /// The same after wrapping.
    bound: Table<GlobalId, ItemId>,
}

/// Where the atoms of a file are. The numbers count from `first`.
#[derive(Default)]
struct FileItems {
    first: u32,
    /// For each section where its atoms start, and then where the last one's end. Empty unless the file is loaded.
    starts: Vec<u32>,
    /// For each symbol, or `NO_ITEM`.
    of_symbol: Vec<ItemId>,
}

impl Items {
    pub fn new(link: &Link) -> Result<Self> {
        let resolution = &link.resolution;
        let ids: Vec<FileId> = resolution.files.ids().collect();
        let parts = threads::map(&ids, |&file| split::file(resolution, file));
        let parts = parts.into_iter().collect::<Result<Vec<_>>>()?;
        let mut items = Self {
            atoms: Table::with_capacity(parts.iter().map(|(atoms, _)| atoms.len()).sum()),
            files: Table::default(),
            of_global: Table::default(),
            bound: Table::default(),
        };
        for (atoms, mut file) in parts {
            file.first = items.atoms.len() as u32;
            for mut atom in atoms {
                atom.owner.0 += file.first;
                items.atoms.push(atom);
            }
            items.files.push(file);
        }
        for global in resolution.globals.ids() {
            let item = items.item_for_global(resolution, global);
            items.of_global.push(item);
        }
        let redirects = resolution
            .globals
            .iter()
            .map(|global| items.of_global[global.redirect]);
        items.bound = redirects.collect();
        if let Some(&file) = resolution.load_order.first().filter(|_| link.output.is_laid_out) {
            items.add_without_bytes(file, Origin::Linker);
        }
        Ok(items)
    }

    pub fn of_linker(&self) -> Option<ItemId> {
        self.atoms
            .last()
            .filter(|atom| atom.origin == Origin::Linker)
            .map(|atom| atom.owner)
    }

    fn item_for_global(&mut self, resolution: &Resolution, id: GlobalId) -> ItemId {
        let global = &resolution.globals[id];
        let is_mentioned = global.flags.contains(GlobalFlags::IN_OBJECT);
        let file = match global.definition {
            Definition::Object(symbol) => return self.of_symbol(symbol).unwrap_or(NO_ITEM),
            Definition::Lazy(symbol) if !is_mentioned => return self.of_symbol(symbol).unwrap_or(NO_ITEM),
            Definition::Shared(symbol) if is_mentioned => symbol.file,
            Definition::Undefined | Definition::Lazy(_) if is_mentioned => resolution.first_user(id),
            Definition::Assigned if !resolution.files.is_empty() => resolution.first_user(id),
            _ => return NO_ITEM,
        };
        self.add_without_bytes(file, Origin::Declared(id))
    }

    fn add_without_bytes(&mut self, file: FileId, origin: Origin) -> ItemId {
        self.atoms.push(Atom {
            file,
            origin,
            section: NO_SECTION,
            offset: 0,
            owner: ItemId::new(self.atoms.len()),
            is_alone: false,
        })
    }

    /// `None` if only shared libraries or options know the name.
    pub fn of_global(&self, global: GlobalId) -> Option<ItemId> {
        Some(self.of_global[global]).filter(|&item| item != NO_ITEM)
    }

    /// The atom that is this very symbol.
    #[inline]
    pub fn of_symbol(&self, symbol: FileSymbol) -> Option<ItemId> {
        let file = &self.files[symbol.file];
        let item = file.of_symbol[symbol.symbol.index()];
        (item != NO_ITEM).then(|| ItemId(file.first + item.0))
    }

    #[inline]
    pub fn in_section(&self, file: FileId, section: SectionIndex) -> Run {
        let file = &self.files[file];
        match file.starts.get(section.index()..section.index() + 2) {
            Some(&[start, end]) => Run {
                start: file.first + start,
                end: file.first + end,
            },
            _ => Run::default(),
        }
    }

    /// The atoms in all sections of a file.
    pub fn in_file(&self, file: FileId) -> Run {
        let file = &self.files[file];
        Run {
            start: file.first,
            end: file.first + file.starts.last().copied().unwrap_or(0),
        }
    }

    /// An atom's owner, and all that it owns.
    #[inline]
    pub fn cluster(&self, item: ItemId) -> Run {
        let owner = self.atoms[item].owner;
        let rest = (*self.atoms)[owner.index()..]
            .iter()
            .take_while(|atom| atom.owner == owner);
        Run {
            start: owner.0,
            end: owner.0 + rest.count() as u32,
        }
    }

    /// How many bytes an atom owns, with the padding after them.
    pub fn length(&self, resolution: &Resolution, item: ItemId) -> u64 {
        let atom = &self.atoms[item];
        let Some(section) = atom.section().filter(|_| atom.owner == item) else {
            return 0;
        };
        let next = ItemId(self.cluster(item).end);
        let end = if next.0 < self.in_section(atom.file, section).end {
            self.atoms[next].offset.into()
        } else {
            resolution.object(atom.file).sections[section].size
        };
        end.saturating_sub(atom.offset.into())
    }

    /// The owner of the byte at an offset, or else the nearest one.
    #[inline]
    pub fn at(&self, file: FileId, section: SectionIndex, offset: u64) -> Reach {
        let atoms = self.in_section(file, section).range();
        let atoms = &(*self.atoms)[atoms];
        let after = atoms.partition_point(|atom| u64::from(atom.offset) <= offset);
        match atoms.get(after.saturating_sub(1)) {
            Some(atom) => Reach::Item(atom.owner),
            None => Reach::Empty(file, section),
        }
    }

    /// See `MarkLive::resolveReloc` in lld's ELF/MarkLive.cpp.
    #[inline]
    pub fn reach(&self, resolution: &Resolution, file: FileId, relocation: &Relocation) -> Reach {
        let symbol = FileSymbol {
            file,
            symbol: relocation.symbol,
        };
        self.reach_with(resolution, symbol, relocation.addend, relocation.shortfall)
    }

    #[inline]
    fn reach_with(&self, resolution: &Resolution, symbol: FileSymbol, addend: i64, shortfall: u8) -> Reach {
        let file = &resolution.files[symbol.file];
        if let Some(global) = file.global(symbol.symbol) {
            let item = self.bound[global];
            return if item == NO_ITEM {
                Reach::Nothing
            } else {
                Reach::Item(item)
            };
        }
        if let Some(item) = self.of_symbol(symbol) {
            return Reach::Item(item);
        }
        let local = resolution.symbol(symbol);
        let Home::Section(section) = local.home else {
            return Reach::Nothing;
        };
        let mut offset = local.value;
        if local.kind == SymbolKind::Section {
            offset = offset.saturating_add_signed(addend);
            // lld picks a piece by the addend as it is, which is why assemblers name the piece itself.
            if !file.object().sections[section]
                .flags
                .contains(SectionFlags::MERGE)
            {
                offset = local
                    .value
                    .saturating_add_signed(addend.saturating_add(shortfall.into()));
            }
        }
        self.at(symbol.file, section, offset)
    }

    /// For a section, that is its start.
    pub fn reach_target(&self, resolution: &Resolution, target: Target) -> Reach {
        match target {
            Target::Global(global) => self.of_global(global).map_or(Reach::Nothing, Reach::Item),
            Target::Symbol(symbol) => self.reach_with(resolution, symbol, 0, 0),
            Target::Section(file, section) => self.at(file, section, 0),
            Target::At(file, section, offset) => self.at(file, section, offset),
        }
    }
}
