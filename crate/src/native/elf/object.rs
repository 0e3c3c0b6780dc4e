//! An ELF file as an `Object`. See `ObjFile::initializeSections` in lld's ELF/InputFiles.cpp.

use bytes::Bytes;
use object::read::elf::{FileHeader, SectionHeader, SectionTable, Sym, SymbolTable};
use object::{Endianness, elf};

use super::relocations::{ElfDecoder, Encoding, RelocationTable};
use super::{OrCorrupt, Reading, corrupt, offset_in, text_in};
use crate::base::{Format, Table};
use crate::diagnostic::Result;
use crate::native::model::{
    Binding, Home, Object, Section, SectionFlags, SectionGroup, SectionIndex, Symbol, SymbolIndex,
    SymbolKind, Text, Visibility,
};

/// What lld reads for its own purposes, or drops by name.
const NEVER_LINKED: [&[u8]; 6] = [
    b".note.GNU-stack",
    b".note.GNU-split-stack",
    b".note.GNU-no-split-stack",
    b".note.gnu.property",
    b".gnu.linkonce.t.__x86.get_pc_thunk.bx",
    b".gnu.linkonce.t.__i686.get_pc_thunk.bx",
];

const PLAIN_FLAGS: [(elf::SectionFlags, SectionFlags); 5] = [
    (
        elf::SHF_ALLOC,
        SectionFlags::ALLOCATED.union(SectionFlags::MARKED),
    ),
    (elf::SHF_EXECINSTR, SectionFlags::CODE),
    (elf::SHF_WRITE, SectionFlags::WRITABLE),
    (elf::SHF_EXCLUDE, SectionFlags::EXCLUDED),
    (
        elf::SHF_GNU_RETAIN,
        SectionFlags::RETAIN.union(SectionFlags::MARKED),
    ),
];

pub fn read<Elf: FileHeader<Endian = Endianness>>(
    bytes: &Bytes,
    header: &Elf,
    endian: Endianness,
    reading: Reading,
) -> Result<Object> {
    let data = &bytes[..];
    let table_offset = header.e_shoff(endian).into().min(data.len() as u64) as usize;
    let headers = header.sections(endian, data).or_corrupt(table_offset)?;
    let is_finished = header.e_type(endian) != elf::ET_REL;
    let mut symbols = headers
        .symbols(endian, data, elf::SHT_SYMTAB)
        .or_corrupt(table_offset)?;
    if is_finished && symbols.is_empty() {
        symbols = headers
            .symbols(endian, data, elf::SHT_DYNSYM)
            .or_corrupt(table_offset)?;
    }
    let mut reader = Reader {
        data,
        endian,
        machine: header.e_machine(endian),
        reading,
        is_finished,
        symbol_table: symbols,
        index_of: vec![None; headers.len()],
        headers,
        sections: Table::default(),
        made_names: Vec::new(),
    };
    reader.read_sections()?;
    let symbols = reader.read_symbols()?;
    let groups = reader.read_groups(&symbols)?;
    let mut tables = reader.read_links()?;
    for symbol in symbols
        .iter()
        .filter(|symbol| symbol.size > 0 && symbol.kind != SymbolKind::Untyped)
    {
        if let Home::Section(section) = symbol.home
            && !reader.sections[section].flags.contains(SectionFlags::MARKED)
        {
            reader.sections[section].flags |= SectionFlags::MARKED | SectionFlags::NEVER_SWEPT;
            tables[section] = RelocationTable::default();
        }
    }
    for section in reader.sections.iter_mut() {
        finish_flags(section);
    }
    reader.sections.shrink_to_fit();
    Ok(Object {
        format: Format::Elf,
        bytes: bytes.clone(),
        made_names: reader.made_names.into(),
        sections: reader.sections,
        symbols,
        groups,
        decoder: Box::new(ElfDecoder {
            endian,
            machine: reader.machine,
            is_64_bit: header.is_type_64(),
            tables,
        }),
    })
}

struct Reader<'a, Elf: FileHeader> {
    data: &'a [u8],
    endian: Endianness,
    machine: elf::Machine,
    reading: Reading,
    is_finished: bool,
    headers: SectionTable<'a, Elf>,
    symbol_table: SymbolTable<'a, Elf>,
    /// For each section header, its section, unless it only describes others.
    index_of: Vec<Option<SectionIndex>>,
    sections: Table<SectionIndex, Section>,
    made_names: Vec<u8>,
}

impl<Elf: FileHeader<Endian = Endianness>> Reader<'_, Elf> {
    fn read_sections(&mut self) -> Result<()> {
        for (number, header) in self.headers.enumerate() {
            let is_table = matches!(
                header.sh_type(self.endian),
                elf::SHT_NULL
                    | elf::SHT_SYMTAB
                    | elf::SHT_STRTAB
                    | elf::SHT_SYMTAB_SHNDX
                    | elf::SHT_GROUP
                    | elf::SHT_REL
                    | elf::SHT_RELA
                    | elf::SHT_CREL
            );
            // The loader's tables take room in a finished program.
            let is_loaded = self.is_finished && header.sh_flags(self.endian).contains(elf::SHF_ALLOC);
            if !is_table || is_loaded {
                let section = self.section(number.0 as u32, header)?;
                self.index_of[number.0] = Some(self.sections.push(section));
            }
        }
        Ok(())
    }

    fn section(&self, number: u32, header: &Elf::SectionHeader) -> Result<Section> {
        let endian = self.endian;
        let at = offset_in(self.data, header);
        let name = self.headers.section_name(endian, header).or_corrupt(at)?;
        let contents = header.data(endian, self.data).or_corrupt(at)?;
        let entry_size = u32::try_from(header.sh_entsize(endian).into()).unwrap_or(0);
        let mut flags = self.flags(header, name);
        let is_mergeable = header.sh_flags(endian).contains(elf::SHF_MERGE) && self.reading.merges;
        if is_mergeable && entry_size > 0 && !contents.is_empty() {
            flags |= SectionFlags::MERGE;
            flags.set(
                SectionFlags::STRINGS,
                header.sh_flags(endian).contains(elf::SHF_STRINGS),
            );
        }
        Ok(Section {
            name: text_in(self.data, name),
            size: header.sh_size(endian).into(),
            offset: header.sh_offset(endian).into().min(self.data.len() as u64) as u32,
            number,
            alignment: u32::try_from(header.sh_addralign(endian).into()).unwrap_or(0),
            entry_size,
            flags,
            elf_flags: header.sh_flags(endian).0 as u32,
            ..Section::default()
        })
    }

    fn flags(&self, header: &Elf::SectionHeader, name: &[u8]) -> SectionFlags {
        let mut flags = SectionFlags::empty();
        for (theirs, ours) in PLAIN_FLAGS {
            if header.sh_flags(self.endian).contains(theirs) {
                flags |= ours;
            }
        }
        match header.sh_type(self.endian) {
            elf::SHT_NOBITS => flags |= SectionFlags::ZEROED,
            elf::SHT_INIT_ARRAY | elf::SHT_PREINIT_ARRAY => {
                flags |= SectionFlags::RESERVED | SectionFlags::CONSTRUCTORS;
            }
            elf::SHT_FINI_ARRAY => flags |= SectionFlags::RESERVED,
            elf::SHT_NOTE => flags |= SectionFlags::NOTE,
            elf::SHT_ARM_EXIDX if self.machine == elf::EM_ARM => flags |= SectionFlags::UNWIND_INDEX,
            _ => {}
        }
        if name.starts_with(b".ctors") || name.starts_with(b".init_array") {
            flags |= SectionFlags::RESERVED | SectionFlags::CONSTRUCTORS;
        } else if matches!(name, b".init" | b".fini" | b".jcr") || name.starts_with(b".dtors") {
            flags |= SectionFlags::RESERVED;
        } else if name == b".eh_frame" {
            flags |= SectionFlags::UNWIND_RECORDS;
        } else if NEVER_LINKED.contains(&name) {
            flags |= SectionFlags::EXCLUDED;
        }
        flags
    }

    fn read_symbols(&mut self) -> Result<Table<SymbolIndex, Symbol>> {
        let mut symbols = Table::with_capacity(self.symbol_table.len());
        for (index, symbol) in self.symbol_table.enumerate() {
            symbols.push(self.symbol(index, symbol)?);
        }
        Ok(symbols)
    }

    fn symbol(&mut self, index: object::SymbolIndex, raw: &Elf::Sym) -> Result<Symbol> {
        let endian = self.endian;
        let at = offset_in(self.data, raw);
        let name = self.symbol_table.symbol_name(endian, raw).or_corrupt(at)?;
        let mut symbol = Symbol {
            name: text_in(self.data, name),
            value: raw.st_value(endian).into(),
            size: raw.st_size(endian).into(),
            kind: kind(raw, name),
            binding: binding(raw),
            visibility: match raw.st_visibility() {
                elf::STV_DEFAULT => Visibility::Default,
                elf::STV_PROTECTED => Visibility::Protected,
                _ => Visibility::Hidden,
            },
            ..Symbol::default()
        };
        // The lowest bit of a function's address says that it is Thumb code.
        if self.machine == elf::EM_ARM && symbol.kind == SymbolKind::Function {
            symbol.value &= !1;
        }
        if raw.is_common(endian) {
            self.allocate_common(&mut symbol);
        } else if raw.st_shndx(endian) != elf::SHN_UNDEF {
            let number = self
                .symbol_table
                .symbol_section(endian, raw, index)
                .or_corrupt(at)?;
            symbol.home = match number {
                Some(number) => self
                    .section_numbered(number.0, at)?
                    .map_or(Home::Absolute, Home::Section),
                None => Home::Absolute,
            };
        }
        Ok(symbol)
    }

    /// A common symbol's value is its alignment.
    fn allocate_common(&mut self, symbol: &mut Symbol) {
        let section = Section {
            name: Text::made(&mut self.made_names, b"COMMON"),
            size: symbol.size,
            alignment: u32::try_from(symbol.value).unwrap_or(0),
            flags: SectionFlags::MARKED
                | SectionFlags::ALLOCATED
                | SectionFlags::WRITABLE
                | SectionFlags::ZEROED
                | SectionFlags::COMMON,
            elf_flags: (elf::SHF_ALLOC | elf::SHF_WRITE).0 as u32,
            ..Section::default()
        };
        symbol.home = Home::Section(self.sections.push(section));
        symbol.value = 0;
        symbol.binding = Binding::Common;
        symbol.kind = SymbolKind::Variable;
    }

    fn read_groups(&mut self, symbols: &Table<SymbolIndex, Symbol>) -> Result<Vec<SectionGroup>> {
        let mut groups = Vec::new();
        for header in self.headers.iter() {
            let at = offset_in(self.data, header);
            let Some((flags, numbers)) = header.group(self.endian, self.data).or_corrupt(at)? else {
                continue;
            };
            let index = header.sh_info(self.endian);
            let signature = symbols.get(index as usize);
            let signature = signature.ok_or_else(|| corrupt(at, "a group is named by no symbol"))?;
            let mut members = Vec::new();
            for number in numbers {
                members.extend(self.section_numbered(number.get(self.endian) as usize, at)?);
            }
            // A group of nothing but debug information stays whatever happens.
            let is_allocated =
                |&member: &SectionIndex| self.sections[member].flags.contains(SectionFlags::ALLOCATED);
            let keeps_members = members.iter().any(is_allocated);
            for &member in members.iter().filter(|_| keeps_members) {
                self.sections[member].flags |= SectionFlags::GROUPED | SectionFlags::MARKED;
            }
            groups.push(SectionGroup {
                name: match (signature.kind, signature.home) {
                    (SymbolKind::Section, Home::Section(section)) => self.sections[section].name,
                    _ => signature.name,
                },
                signature: Some(SymbolIndex(index)).filter(|_| signature.kind != SymbolKind::Section),
                members,
                is_comdat: flags.contains(elf::GRP_COMDAT),
                keeps_members,
            });
        }
        Ok(groups)
    }

    /// Fills in what sections depend on, and returns where the relocations of each are.
    fn read_links(&mut self) -> Result<Table<SectionIndex, RelocationTable>> {
        let endian = self.endian;
        let mut tables = Table::filled(RelocationTable::default(), self.sections.len());
        for (number, header) in self.headers.enumerate() {
            let at = offset_in(self.data, header);
            if let Some(section) = self.index_of[number.0] {
                if header.sh_flags(endian).contains(elf::SHF_LINK_ORDER) {
                    self.sections[section].flags |= SectionFlags::MARKED;
                    self.sections[section].depends_on =
                        self.section_numbered(header.sh_link(endian) as usize, at)?;
                }
                continue;
            }
            let encoding = match header.sh_type(endian) {
                elf::SHT_REL => Encoding::Rel,
                elf::SHT_RELA => Encoding::Rela,
                elf::SHT_CREL => Encoding::Crel,
                _ => continue,
            };
            let contents = header.data(endian, self.data).or_corrupt(at)?;
            if let Some(section) = self.section_numbered(header.sh_info(endian) as usize, at)?
                && !contents.is_empty()
            {
                tables[section] = RelocationTable {
                    encoding,
                    offset: offset_in(self.data, contents) as u32,
                    length: contents.len() as u32,
                };
            }
        }
        Ok(tables)
    }

    /// `at` is where the number is written.
    fn section_numbered(&self, number: usize, at: usize) -> Result<Option<SectionIndex>> {
        let index = self.index_of.get(number).copied();
        index.ok_or_else(|| corrupt(at, format!("there is no section {number}")))
    }
}

/// See `isReserved` in lld's ELF/MarkLive.cpp.
fn finish_flags(section: &mut Section) {
    if section.flags.contains(SectionFlags::NOTE) {
        let is_grouped = section.flags.contains(SectionFlags::GROUPED);
        section.flags.set(SectionFlags::RESERVED, !is_grouped);
    }
    if section.flags.contains(SectionFlags::UNWIND_RECORDS) {
        section.flags -= SectionFlags::MARKED;
    }
}

pub fn binding(symbol: &impl Sym) -> Binding {
    match symbol.st_bind() {
        elf::STB_LOCAL => Binding::Local,
        elf::STB_WEAK => Binding::Weak,
        // lld lets a global definition override a unique one, as it does a weak one.
        elf::STB_GNU_UNIQUE => Binding::Weak,
        _ => Binding::Global,
    }
}

pub fn kind(symbol: &impl Sym, name: &[u8]) -> SymbolKind {
    match symbol.st_type() {
        elf::STT_FUNC => SymbolKind::Function,
        elf::STT_OBJECT | elf::STT_TLS | elf::STT_COMMON => SymbolKind::Variable,
        elf::STT_GNU_IFUNC => SymbolKind::Ifunc,
        elf::STT_SECTION => SymbolKind::Section,
        elf::STT_FILE => SymbolKind::Marker,
        _ if symbol.is_local() && is_marker(name) => SymbolKind::Marker,
        _ => SymbolKind::Untyped,
    }
}

/// The mapping symbols of ARM, AArch64 and RISC-V say where code and data start: `$t`, `$d.1`, `$xrv64i`.
/// RISC-V's assembler calls all of its own labels `.L0 `.
fn is_marker(name: &[u8]) -> bool {
    name == b".L0 "
        || matches!(
            name,
            [] | [b'$', b'x', ..] | [b'$', b'a' | b'd' | b't'] | [b'$', b'a' | b'd' | b't', b'.', ..]
        )
}
