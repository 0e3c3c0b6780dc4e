//! The tables that a linker makes, whose entries each belong to a symbol: unwind records and dynamic relocations.
//! They are read by their addresses, since lld leaves no relocations for them.

use gimli::{BaseAddresses, CieOrFde, EhFrame, Pointer, RunTimeEndian, UnwindSection};
use object::{Endian, Endianness, elf};

use super::image::{Image, Spot, section_named};
use super::relocations::RawTable;
use crate::native::model::{Object, SectionIndex};

/// The length at the start of a record does not count itself.
const LENGTH_SIZE: u32 = 4;
/// In `.eh_frame_hdr` and in `.ARM.exidx`.
const INDEX_ENTRY_SIZE: u32 = 8;
const ARM_CANNOT_UNWIND: u32 = 1;
/// It marks an entry that holds its unwinding instructions itself.
const ARM_INLINE: u32 = 1 << 31;

#[derive(Default)]
pub struct Tables {
    pub entries: Vec<Entry>,
    /// Functions, each with its exception table.
    pub exception_tables: Vec<(Spot, Spot)>,
    pub personalities: Vec<Spot>,
    /// The resolvers of ifuncs, which run when the program is loaded, in the order of their relocations.
    pub resolvers: Vec<Spot>,
}

pub struct Entry {
    pub table: SectionIndex,
    pub size: u32,
    pub owner: Spot,
}

impl Tables {
    /// A record that cannot be read ends the search. It and the rest stay with the table, so no byte is lost.
    pub fn read_eh_frame(&mut self, object: &Object, image: &Image) {
        let Some(table) = section_named(object, b".eh_frame") else {
            return;
        };
        let endian = match image.endian {
            Endianness::Little => RunTimeEndian::Little,
            Endianness::Big => RunTimeEndian::Big,
        };
        let mut eh_frame = EhFrame::new(object.contents(table), endian);
        eh_frame.set_address_size(if image.is_64_bit { 8 } else { 4 });
        let bases = BaseAddresses::default().set_eh_frame(image.addresses[table]);
        let search_table = section_named(object, b".eh_frame_hdr");
        let spot = |(Pointer::Direct(address) | Pointer::Indirect(address))| image.spot_at(address);

        let mut records = eh_frame.entries(&bases);
        while let Ok(Some(record)) = records.next() {
            let record = match record {
                CieOrFde::Cie(common) => {
                    self.personalities.extend(common.personality().and_then(spot));
                    continue;
                }
                CieOrFde::Fde(record) => record.parse(EhFrame::cie_from_offset),
            };
            let Ok(record) = record else {
                return;
            };
            let Some(owner) = image.code_at(record.initial_address()) else {
                continue;
            };
            let size = (record.entry_len() as u32).saturating_add(LENGTH_SIZE);
            self.entries.push(Entry { table, size, owner });
            self.entries.extend(search_table.map(|table| Entry {
                table,
                size: INDEX_ENTRY_SIZE,
                owner,
            }));
            self.exception_tables
                .extend(record.lsda().and_then(spot).map(|lsda| (owner, lsda)));
        }
    }

    /// Each entry has two words: the function, and how to unwind it or where that is said.
    pub fn read_arm_index(&mut self, object: &Object, image: &Image) {
        let Some(table) = section_named(object, b".ARM.exidx") else {
            return;
        };
        let (words, _) = object.contents(table).as_chunks::<4>();
        let word = |index: usize| image.endian.read_u32(words[index]);
        let target = |index: usize| {
            let distance = (word(index) << 1).cast_signed() >> 1;
            image.code_at(image.add(
                image.addresses[table].wrapping_add(4 * index as u64),
                distance.into(),
            ))
        };
        for first in (0..words.len() / 2).map(|entry| 2 * entry) {
            let Some(owner) = target(first) else {
                continue;
            };
            self.entries.push(Entry {
                table,
                size: INDEX_ENTRY_SIZE,
                owner,
            });
            if word(first + 1) != ARM_CANNOT_UNWIND && word(first + 1) & ARM_INLINE == 0 {
                self.exception_tables
                    .extend(target(first + 1).map(|lsda| (owner, lsda)));
            }
        }
    }

    pub fn read_dynamic_relocations(
        &mut self,
        object: &Object,
        image: &Image,
        table: SectionIndex,
        raw: &RawTable,
    ) {
        let size = object.sections[table].entry_size;
        for relocation in &raw.entries {
            let Some(owner) = image.spot_at(relocation.r_offset) else {
                continue;
            };
            self.entries.push(Entry { table, size, owner });
            let is_for_ifunc = matches!(
                (image.machine, relocation.r_type),
                (elf::EM_X86_64, elf::R_X86_64_IRELATIVE)
                    | (elf::EM_AARCH64, elf::R_AARCH64_IRELATIVE)
                    | (elf::EM_RISCV, elf::R_RISCV_IRELATIVE)
            );
            if is_for_ifunc {
                self.resolvers
                    .extend(image.spot_at(relocation.r_addend.cast_unsigned()));
            }
        }
    }
}
