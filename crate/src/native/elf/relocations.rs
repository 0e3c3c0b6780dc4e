//! Decodes a section's relocations, whether they are REL, RELA or CREL.

use object::elf::{self, Rel32, Rel64, Rela32, Rela64};
use object::read::elf::{Crel, CrelIterator, Rel, Rela};
use object::{Endianness, Pod, pod};

use super::machine::Patch;
use super::{OrCorrupt, corrupt, unwind};
use crate::base::Table;
use crate::diagnostic::Result;
use crate::native::model::{
    Decoder, Object, Relocation, SectionFlags, SectionIndex, SymbolIndex, SymbolKind, UnwindRecord,
};

pub struct ElfDecoder {
    pub endian: Endianness,
    pub machine: elf::Machine,
    pub is_64_bit: bool,
    pub tables: Table<SectionIndex, RelocationTable>,
}

/// Where in the file a section's relocations are.
#[derive(Clone, Copy, Default)]
pub struct RelocationTable {
    pub encoding: Encoding,
    pub offset: u32,
    pub length: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Encoding {
    Rel,
    #[default]
    Rela,
    Crel,
}

impl Decoder for ElfDecoder {
    fn relocations(&self, object: &Object, section: SectionIndex, found: &mut Vec<Relocation>) -> Result<()> {
        let table = self.tables[section];
        if table.length == 0 {
            return Ok(());
        }
        let at = table.offset as usize;
        let contents = object.contents(section);
        let is_code = object.sections[section].flags.contains(SectionFlags::CODE);
        let mut add = |raw: Crel, has_addend: bool| {
            if raw.r_sym == 0 {
                return Ok(());
            }
            let Some(symbol) = object.symbols.get(raw.r_sym as usize) else {
                return Err(corrupt(
                    at,
                    format!("a relocation names symbol {}, and there is none", raw.r_sym),
                ));
            };
            let patch = Patch {
                machine: self.machine,
                endian: self.endian,
                r_type: raw.r_type,
                contents,
                offset: usize::try_from(raw.r_offset).unwrap_or(usize::MAX),
                is_code,
            };
            let mut relocation = Relocation {
                offset: raw.r_offset,
                symbol: SymbolIndex(raw.r_sym),
                addend: raw.r_addend,
                shortfall: 0,
                kind: patch.kind(),
            };
            if symbol.kind == SymbolKind::Section {
                relocation.shortfall = patch.shortfall();
                if !has_addend {
                    relocation.addend = patch.implicit_addend().unwrap_or(0);
                }
            }
            found.push(relocation);
            Ok(())
        };
        let data = &object.bytes[at..][..table.length as usize];
        match (table.encoding, self.is_64_bit) {
            (Encoding::Rel, false) => self.each_rel::<Rel32<Endianness>>(data, at, &mut add),
            (Encoding::Rel, true) => self.each_rel::<Rel64<Endianness>>(data, at, &mut add),
            (Encoding::Rela, false) => self.each_rela::<Rela32<Endianness>>(data, at, &mut add),
            (Encoding::Rela, true) => self.each_rela::<Rela64<Endianness>>(data, at, &mut add),
            (Encoding::Crel, _) => {
                let mut entries = CrelIterator::new(data).or_corrupt(at)?;
                let has_addends = entries.is_rela();
                entries.try_for_each(|entry| add(entry.or_corrupt(at)?, has_addends))
            }
        }
    }

    fn unwind_records(&self, object: &Object) -> Result<Vec<UnwindRecord>> {
        let mut records = Vec::new();
        for (index, section) in object.sections.entries() {
            if section.flags.contains(SectionFlags::UNWIND_RECORDS) {
                unwind::read(object, index, self.endian, &mut records)?;
            }
        }
        Ok(records)
    }
}

impl ElfDecoder {
    fn each_rel<R: Rel<Endian = Endianness>>(
        &self,
        data: &[u8],
        at: usize,
        add: &mut impl FnMut(Crel, bool) -> Result<()>,
    ) -> Result<()> {
        let mut entries = entries::<R>(data, at)?.iter();
        entries.try_for_each(|entry| add(Crel::from_rel(entry, self.endian), false))
    }

    fn each_rela<R: Rela<Endian = Endianness>>(
        &self,
        data: &[u8],
        at: usize,
        add: &mut impl FnMut(Crel, bool) -> Result<()>,
    ) -> Result<()> {
        let is_mips64el = self.machine == elf::EM_MIPS && self.is_64_bit && self.endian == Endianness::Little;
        let mut entries = entries::<R>(data, at)?.iter();
        entries.try_for_each(|entry| add(Crel::from_rela(entry, self.endian, is_mips64el), true))
    }
}

fn entries<T: Pod>(data: &[u8], at: usize) -> Result<&[T]> {
    pod::slice_from_all_bytes(data).map_err(|()| corrupt(at, "a table of relocations ends inside an entry"))
}
