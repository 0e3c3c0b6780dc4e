//! Splits the sections of one file into atoms.

use super::{Atom, FileItems, NO_ITEM, NO_SECTION, Origin};
use crate::base::{Format, Id};
use crate::diagnostic::Result;
use crate::liveness::ItemId;
use crate::native::model::{
    Binding, Definition, FileId, FileSymbol, GlobalFlags, Home, Object, Resolution, SectionFlags,
    SectionIndex, SymbolIndex, SymbolKind,
};

/// The owners among the atoms count from the file's first.
pub(super) fn file(resolution: &Resolution, file: FileId) -> Result<(Vec<Atom>, FileItems)> {
    let object = resolution.object(file);
    let mut splitter = Splitter {
        resolution,
        file,
        object,
        atoms: Vec::new(),
        items: FileItems {
            of_symbol: vec![NO_ITEM; object.symbols.len()],
            ..FileItems::default()
        },
    };
    if !resolution.files[file].is_loaded() {
        splitter.add_stranded();
    } else if object.format != Format::SharedLibrary {
        let result = splitter.add_loaded();
        result.map_err(|error| resolution.files[file].input.locate(error))?;
    }
    Ok((splitter.atoms, splitter.items))
}

struct Splitter<'a> {
    resolution: &'a Resolution,
    file: FileId,
    object: &'a Object,
    atoms: Vec<Atom>,
    items: FileItems,
}

/// A symbol in a section. Of those at one address, the least owns the bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Placed {
    section: SectionIndex,
    offset: u32,
    has_lost: bool,
    lacks_size: bool,
    is_label: bool,
    is_weak: bool,
    is_local: bool,
    symbol: SymbolIndex,
}

impl Placed {
    fn origin(self) -> Origin {
        if self.has_lost {
            Origin::Loser(self.symbol)
        } else {
            Origin::Symbol(self.symbol)
        }
    }

    /// Whether it is worth an item even where it owns no bytes.
    fn is_notable(self) -> bool {
        !(self.has_lost || self.is_label && self.is_local)
    }
}

impl Splitter<'_> {
    /// What a member would bring, apart from the names that the program has anyway.
    fn add_stranded(&mut self) {
        for (index, symbol) in self.object.symbols.entries() {
            let this = FileSymbol {
                file: self.file,
                symbol: index,
            };
            let is_listed = match self.resolution.files[self.file].global(index) {
                Some(global) => {
                    let global = &self.resolution.globals[global];
                    global.definition == Definition::Lazy(this)
                        && !global.flags.contains(GlobalFlags::IN_OBJECT)
                }
                None => {
                    matches!(symbol.kind, SymbolKind::Function | SymbolKind::Variable)
                        && symbol.home != Home::Undefined
                        && !self.object.symbol_name(index).starts_with(b".L")
                }
            };
            if is_listed {
                self.push(Origin::Stranded(index), NO_SECTION, 0, None);
            }
        }
    }

    fn add_loaded(&mut self) -> Result<()> {
        let (mut placed, without_bytes) = self.sort_symbols();
        placed.sort_unstable();
        let mut is_depended_on = vec![false; self.object.sections.len()];
        for parent in self
            .object
            .sections
            .iter()
            .filter_map(|section| section.depends_on)
        {
            is_depended_on[parent.index()] = true;
        }

        let mut rest = placed.as_slice();
        for (index, section) in self.object.sections.entries() {
            self.items.starts.push(self.atoms.len() as u32);
            let count = rest.iter().take_while(|symbol| symbol.section == index).count();
            let (symbols, later) = rest.split_at(count);
            rest = later;
            if !self.is_marked(index) {
                continue;
            }
            if section
                .flags
                .contains(SectionFlags::MERGE | SectionFlags::ALLOCATED)
            {
                self.add_pieces(index, symbols);
            } else if !symbols.is_empty() || is_depended_on[index.index()] || self.needs_atom(index)? {
                self.add_stretches(index, symbols);
            }
        }
        self.items.starts.push(self.atoms.len() as u32);
        self.find_lone_atoms();
        for symbol in without_bytes {
            self.push(Origin::Symbol(symbol), NO_SECTION, 0, None);
        }
        Ok(())
    }

    fn find_lone_atoms(&mut self) {
        let starts = &self.items.starts;
        let count_in = |section: SectionIndex| starts[section.index() + 1] - starts[section.index()];
        let mut has_company = vec![false; self.object.sections.len()];
        for group in &self.object.groups {
            let with_atoms = group.members.iter().filter(|&&member| count_in(member) > 0);
            if with_atoms.count() > 1 {
                for member in &group.members {
                    has_company[member.index()] = true;
                }
            }
        }
        for atom in &mut self.atoms {
            atom.is_alone = count_in(atom.section) == 1 && !has_company[atom.section.index()];
        }
    }

    fn is_marked(&self, section: SectionIndex) -> bool {
        self.object.sections[section].flags.contains(SectionFlags::MARKED)
            && !self.resolution.files[self.file].is_discarded(section)
    }

    /// The symbols that divide sections, and the global definitions that are in none.
    fn sort_symbols(&self) -> (Vec<Placed>, Vec<SymbolIndex>) {
        let mut placed = Vec::new();
        let mut without_bytes = Vec::new();
        for (index, symbol) in self.object.symbols.entries() {
            let is_local = symbol.binding == Binding::Local;
            if symbol.home == Home::Undefined || is_local && !self.divides(index) {
                continue;
            }
            let has_lost = !self.resolution.is_winner(FileSymbol {
                file: self.file,
                symbol: index,
            });
            match symbol.home {
                _ if has_lost && symbol.binding == Binding::Common => {}
                Home::Section(section) if self.is_marked(section) => placed.push(Placed {
                    section,
                    offset: clamped(symbol.value.min(self.object.sections[section].size)),
                    has_lost,
                    lacks_size: symbol.size == 0,
                    is_label: symbol.kind == SymbolKind::Untyped,
                    is_weak: symbol.binding == Binding::Weak,
                    is_local,
                    symbol: index,
                }),
                _ if !is_local && !has_lost => without_bytes.push(index),
                _ => {}
            }
        }
        (placed, without_bytes)
    }

    /// For a local symbol. The compiler's own labels mean nothing in code, nor where pieces divide a section.
    fn divides(&self, index: SymbolIndex) -> bool {
        let symbol = &self.object.symbols[index];
        let Home::Section(section) = symbol.home else {
            return false;
        };
        if matches!(symbol.kind, SymbolKind::Section | SymbolKind::Marker) {
            return false;
        }
        let flags = self.object.sections[section].flags;
        let is_label_in_code = symbol.kind == SymbolKind::Untyped && flags.contains(SectionFlags::CODE);
        let is_private = self.object.symbol_name(index).starts_with(b".L");
        !(is_private && (is_label_in_code || flags.contains(SectionFlags::MERGE)))
    }

    /// For a section without symbols: whether it has bytes, or can keep anything.
    fn needs_atom(&self, index: SectionIndex) -> Result<bool> {
        let section = &self.object.sections[index];
        if section.flags.contains(SectionFlags::COMMON) || section.described_code().is_some() {
            return Ok(false);
        }
        let is_tied = section.flags.contains(SectionFlags::GROUPED) || section.depends_on.is_some();
        if section.flags.contains(SectionFlags::ALLOCATED) && (section.size > 0 || is_tied) {
            return Ok(true);
        }
        let mut relocations = Vec::new();
        self.object
            .decoder
            .relocations(self.object, index, &mut relocations)?;
        Ok(!relocations.is_empty())
    }

    fn add_stretches(&mut self, section: SectionIndex, symbols: &[Placed]) {
        // The last owner, with where it ends. One without a size has no end.
        let mut cover: Option<(ItemId, Option<u64>)> = None;
        for cluster in symbols.chunk_by(|one, next| one.offset == next.offset) {
            let offset = u64::from(cluster[0].offset);
            match cover {
                Some((owner, Some(end))) if offset < end => {
                    self.add_owned(cluster, owner);
                    continue;
                }
                Some((_, Some(end))) => self.add_gap(section, end, offset),
                None if offset > 0 => _ = self.push(Origin::Unnamed, section, 0, None),
                _ => {}
            }
            let owner = self.add_cluster(cluster);
            let sizes = cluster
                .iter()
                .map(|placed| self.object.symbols[placed.symbol].size);
            let size = sizes.max().filter(|&size| size > 0);
            cover = Some((owner, size.map(|size| offset.saturating_add(size))));
        }
        match cover {
            Some((_, Some(end))) => self.add_gap(section, end, self.object.sections[section].size),
            Some(_) => {}
            None => _ = self.push(Origin::Unnamed, section, 0, None),
        }
    }

    /// Padding stays with the atom before it.
    fn add_gap(&mut self, index: SectionIndex, start: u64, end: u64) {
        if end <= start {
            return;
        }
        let section = &self.object.sections[index];
        let bytes = self.object.contents(index).get(start as usize..end as usize);
        let is_filler = section.flags.contains(SectionFlags::CODE)
            || bytes.unwrap_or_default().iter().all(|&byte| byte == 0);
        if !(is_filler && end - start < section.alignment.into()) {
            self.push(Origin::Unnamed, index, clamped(start), None);
        }
    }

    /// See `MergeInputSection::splitIntoPieces` in lld's ELF/InputSection.cpp.
    fn add_pieces(&mut self, index: SectionIndex, mut symbols: &[Placed]) {
        let section = &self.object.sections[index];
        let contents = self.object.contents(index);
        let unit = section.entry_size.max(1) as usize;
        let mut start = 0;
        while start < contents.len() {
            let rest = &contents[start..];
            let length = if section.flags.contains(SectionFlags::STRINGS) {
                string_length(rest, unit)
            } else {
                unit.min(rest.len())
            };
            let end = start + length;
            let is_inside = |placed: &&Placed| (placed.offset as usize) < end || end == contents.len();
            let (inside, later) = symbols.split_at(symbols.iter().take_while(is_inside).count());
            if inside.first().is_some_and(|first| first.offset as usize == start) {
                self.add_cluster(inside);
            } else {
                let owner = self.push(Origin::Piece, index, start as u32, None);
                self.add_owned(inside, owner);
            }
            symbols = later;
            start = end;
        }
        if contents.is_empty() {
            self.add_stretches(index, symbols);
        }
    }

    /// The first symbol owns the rest, unless one of those is its public name, as `puts` is that of `_IO_puts`.
    fn add_cluster(&mut self, cluster: &[Placed]) -> ItemId {
        let first = cluster[0];
        let first_name = self.object.symbol_name(first.symbol);
        let is_public_name = |other: &Placed| {
            let prefix = first_name.strip_suffix(self.object.symbol_name(other.symbol));
            let is_alike =
                other.offset == first.offset && !(other.has_lost || other.lacks_size || other.is_local);
            is_alike && prefix.is_some_and(|prefix| prefix.starts_with(b"_") && prefix.ends_with(b"_"))
        };
        let names = cluster
            .iter()
            .enumerate()
            .filter(|(_, other)| is_public_name(other));
        let shortest = names.min_by_key(|(_, other)| self.object.symbol_name(other.symbol).len());
        let chosen = shortest.map_or(0, |(index, _)| index);
        let owner = self.push(cluster[chosen].origin(), first.section, first.offset, None);
        self.add_owned(&cluster[..chosen], owner);
        self.add_owned(&cluster[chosen + 1..], owner);
        owner
    }

    fn add_owned(&mut self, symbols: &[Placed], owner: ItemId) {
        for placed in symbols.iter().filter(|placed| placed.is_notable()) {
            self.push(placed.origin(), placed.section, placed.offset, Some(owner));
        }
    }

    fn push(&mut self, origin: Origin, section: SectionIndex, offset: u32, owner: Option<ItemId>) -> ItemId {
        let item = ItemId::new(self.atoms.len());
        let atom = Atom {
            file: self.file,
            origin,
            section,
            offset,
            owner: owner.unwrap_or(item),
            is_alone: false,
        };
        if let Some(symbol) = atom.symbol() {
            self.items.of_symbol[symbol.symbol.index()] = item;
        }
        self.atoms.push(atom);
        item
    }
}

/// With its terminator, which is one character of zeros.
fn string_length(bytes: &[u8], character_size: usize) -> usize {
    let characters = if character_size == 1 {
        memchr::memchr(0, bytes)
    } else {
        let mut characters = bytes.chunks_exact(character_size);
        characters.position(|character| character.iter().all(|&byte| byte == 0))
    };
    characters.map_or(bytes.len(), |count| (count + 1) * character_size)
}

/// Only zeroed sections can be longer than 4 GiB.
fn clamped(offset: u64) -> u32 {
    u32::try_from(offset).unwrap_or(u32::MAX)
}
