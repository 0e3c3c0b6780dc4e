//! A finished ELF program or library, as a link of one object from which nothing is removed.
//!
//! Its references are the relocations that `--emit-relocs` left in it. They are never complete: the assembler resolves
//! a call within one section by itself.

mod arm_literals;
mod ifuncs;
mod image;
mod relocations;
mod roots;
mod symbols;
mod tables;

use std::sync::Arc;

use bytes::Bytes;
use object::Endianness;
use object::elf::{self, FileHeader32, FileHeader64};
use object::read::elf::{Crel, FileHeader, SectionHeader, SectionTable, Sym};

use self::image::{Image, Spot};
use self::relocations::{Decoded, RawTable};
use self::roots::Entrances;
use self::symbols::Covered;
use self::tables::Tables;
use super::{OrCorrupt, Reading, is_64_bit, is_elf, offset_in};
use crate::base::Table;
use crate::diagnostic::{Error, NativeProblem, Result};
use crate::liveness::References;
use crate::native::model::{
    InputFile, Link, Object, Relocation, SectionFlags, SectionIndex, Sweep, TableEntry,
};
use crate::native::resolver::Resolver;

/// The offset of `e_type`.
const FILE_TYPE: usize = 16;

/// Whether this is a program or a shared library, in either byte order.
pub fn is_finished(bytes: &[u8]) -> bool {
    is_elf(bytes) && matches!(bytes.get(FILE_TYPE..FILE_TYPE + 2), Some([2 | 3, 0] | [0, 2 | 3]))
}

/// An error has its offset in `bytes`.
pub fn link(name: &str, bytes: &Bytes) -> Result<Link> {
    let program = if is_64_bit(bytes) {
        Program::read::<FileHeader64<Endianness>>(bytes)?
    } else {
        Program::read::<FileHeader32<Endianness>>(bytes)?
    };
    if !program
        .object
        .sections
        .iter()
        .any(|section| section.flags.contains(SectionFlags::ALLOCATED))
    {
        return Err(Error::new(NativeProblem::NoSections));
    }
    program.into_link(name)
}

/// A program as its file has it.
struct Program {
    object: Object,
    image: Image,
    entrances: Entrances,
    /// Each with the section that it is for.
    emitted_relocations: Vec<(SectionIndex, RawTable)>,
    /// Each with the section that it is.
    dynamic_relocations: Vec<(SectionIndex, RawTable)>,
    /// Whether any section has relocations, if only debug information.
    has_relocations: bool,
}

impl Program {
    fn read<Elf: FileHeader<Endian = Endianness>>(bytes: &Bytes) -> Result<Self> {
        let data = &bytes[..];
        let header = Elf::parse(data).or_corrupt(0)?;
        let endian = header.endian().or_corrupt(0)?;
        let object = super::object::read(bytes, header, endian, Reading { merges: false })?;
        let headers = header.sections(endian, data).or_corrupt(0)?;

        let mut addresses = Table::filled(0, object.sections.len());
        let mut index_of = vec![None; headers.len()];
        for (index, section) in object.sections.entries() {
            let number = section.number as usize;
            addresses[index] = headers
                .section(object::SectionIndex(number))
                .or_corrupt(0)?
                .sh_addr(endian)
                .into();
            index_of[number] =
                Some(index).filter(|_| number > 0 && section.flags.contains(SectionFlags::ALLOCATED));
        }
        let mut program = Self {
            image: Image::new(
                &object,
                addresses,
                header.e_machine(endian),
                endian,
                header.is_type_64(),
            ),
            entrances: entrances(header, &headers, endian, data)?,
            object,
            emitted_relocations: Vec::new(),
            dynamic_relocations: Vec::new(),
            has_relocations: false,
        };
        for (number, header) in headers.enumerate() {
            if !matches!(
                header.sh_type(endian),
                elf::SHT_REL | elf::SHT_RELA | elf::SHT_CREL
            ) {
                continue;
            }
            if let Some(section) = index_of[number.0] {
                program
                    .dynamic_relocations
                    .push((section, raw_table(header, endian, data)?));
                continue;
            }
            program.has_relocations = true;
            if let Some(&Some(section)) = index_of.get(header.sh_info(endian) as usize) {
                program
                    .emitted_relocations
                    .push((section, raw_table(header, endian, data)?));
            }
        }
        Ok(program)
    }

    fn into_link(mut self, name: &str) -> Result<Link> {
        let mut tables = Tables::default();
        tables.read_eh_frame(&self.object, &self.image);
        tables.read_arm_index(&self.object, &self.image);
        for (section, raw) in &self.dynamic_relocations {
            tables.read_dynamic_relocations(&self.object, &self.image, *section, raw);
        }
        self.prepare_object(&tables)?;

        let mut resolver = Resolver::default();
        let object = Arc::new(self.object);
        let file = resolver.add(InputFile {
            name: name.to_owned(),
            input: 0,
            object,
            is_lazy: false,
        });
        let mut link = Link {
            resolution: resolver.finish(),
            sweep: Sweep::Finished,
            references: if self.has_relocations {
                References::Partial
            } else {
                References::None
            },
            ..Link::default()
        };
        roots::add_roots(&mut link, file, &self.image, &self.entrances, &tables);
        roots::add_ties(&mut link, file, &tables);
        let entries = tables.entries.iter().map(|entry| TableEntry {
            file,
            table: entry.table,
            size: entry.size,
            owner: (entry.owner.section, entry.owner.offset),
        });
        link.output.table_entries = entries.collect();
        Ok(link)
    }

    fn prepare_object(&mut self, tables: &Tables) -> Result<()> {
        let object = &mut self.object;
        for section in object.sections.iter_mut() {
            let is_allocated = section.flags.contains(SectionFlags::ALLOCATED);
            section
                .flags
                .set(SectionFlags::MARKED | SectionFlags::BY_SYMBOL, is_allocated);
            section.flags -=
                SectionFlags::EXCLUDED | SectionFlags::UNWIND_RECORDS | SectionFlags::UNWIND_INDEX;
            section.depends_on = None;
        }
        object.groups.clear();
        let mut is_table: Table<SectionIndex, bool> = object
            .sections
            .ids()
            .map(|section| roots::is_linker_made(object.section_name(section)))
            .collect();
        for entry in &tables.entries {
            is_table[entry.table] = true;
        }

        let got = object
            .symbols
            .ids()
            .find(|&symbol| object.symbol_name(symbol) == b"_GLOBAL_OFFSET_TABLE_");
        let got = got.map(|symbol| object.symbols[symbol].value);
        symbols::drop_imported_versions(object);
        symbols::make_relative(object, &self.image);
        let covered = Covered::new(object);
        symbols::drop_boundaries(object, &covered, &is_table);

        let reader = relocations::Reader {
            object,
            image: &self.image,
            got,
        };
        let mut decoded = Table::filled(Vec::new(), object.sections.len());
        for (section, raw) in std::mem::take(&mut self.emitted_relocations) {
            if !is_table[section] {
                decoded[section].extend(reader.read(section, &raw)?);
            }
        }
        ifuncs::link_stubs(object, &tables.resolvers, &mut decoded);

        let mut starts = self.referred_spots(&mut decoded, tables);
        starts.retain(|&spot| !covered.contains(spot) && !is_table[spot.section]);
        symbols::add_anonymous(&mut self.object, &starts);
        self.object.decoder = Box::new(Decoded(decoded));
        Ok(())
    }

    /// Where references lead that name no symbol, in order. Knowing those, it also corrects the jump tables.
    fn referred_spots(
        &self,
        decoded: &mut Table<SectionIndex, Vec<Relocation>>,
        tables: &Tables,
    ) -> Vec<Spot> {
        let object = &self.object;
        let is_case = |section, relocation: &Relocation| {
            relocations::is_jump_table_entry(object, &self.image, section, relocation)
        };
        let mut spots: Vec<Spot> = tables.exception_tables.iter().map(|&(_, table)| table).collect();
        for (section, relocations) in decoded.entries() {
            let others = relocations
                .iter()
                .filter(|relocation| !is_case(section, relocation));
            spots.extend(others.filter_map(|relocation| relocations::unnamed_target(object, relocation)));
        }
        spots.sort_unstable();
        spots.dedup();

        let mut starts = spots.clone();
        starts.extend(object.symbols.iter().filter_map(symbols::spot_of));
        starts.sort_unstable();
        for section in decoded.ids() {
            for relocation in decoded[section]
                .iter_mut()
                .filter(|relocation| is_case(section, relocation))
            {
                relocations::correct_jump_table_entry(relocation, section, &starts);
            }
        }
        spots
    }
}

fn entrances<Elf: FileHeader<Endian = Endianness>>(
    header: &Elf,
    headers: &SectionTable<Elf>,
    endian: Endianness,
    data: &[u8],
) -> Result<Entrances> {
    let dynamic = headers.symbols(endian, data, elf::SHT_DYNSYM).or_corrupt(0)?;
    let mut exports = Vec::new();
    for symbol in dynamic
        .iter()
        .filter(|symbol| !symbol.is_undefined(endian) && !symbol.is_local())
    {
        exports.push(
            dynamic
                .symbol_name(endian, symbol)
                .or_corrupt(offset_in(data, symbol))?
                .to_vec(),
        );
    }
    let has_loader = headers.section_by_name(endian, b".interp").is_some();
    let is_library = header.e_type(endian) == elf::ET_DYN && !has_loader;
    Ok(Entrances {
        entry: header.e_entry(endian).into(),
        exports,
        is_library,
    })
}

fn raw_table<Header: SectionHeader<Endian = Endianness>>(
    header: &Header,
    endian: Endianness,
    data: &[u8],
) -> Result<RawTable> {
    let at = offset_in(data, header);
    let mut table = RawTable {
        at,
        entries: Vec::new(),
        has_addends: true,
    };
    if let Some((entries, _)) = header.rel(endian, data).or_corrupt(at)? {
        table.entries = entries
            .iter()
            .map(|entry| Crel::from_rel(entry, endian))
            .collect();
        table.has_addends = false;
    } else if let Some((entries, _)) = header.rela(endian, data).or_corrupt(at)? {
        table.entries = entries
            .iter()
            .map(|entry| Crel::from_rela(entry, endian, false))
            .collect();
    } else if let Some((entries, _)) = header.crel(endian, data).or_corrupt(at)? {
        table.has_addends = entries.is_rela();
        table.entries = entries.collect::<object::Result<_>>().or_corrupt(at)?;
    }
    Ok(table)
}
