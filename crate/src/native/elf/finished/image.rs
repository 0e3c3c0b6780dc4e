//! The sections of a finished program by their addresses.

use object::{Endianness, elf};

use crate::base::Table;
use crate::native::model::{Object, SectionFlags, SectionIndex};

/// A byte of a section. Unlike an address it is unique: zeroed thread-local data shares its addresses with what follows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub section: SectionIndex,
    pub offset: u64,
}

pub struct Image {
    pub machine: elf::Machine,
    pub endian: Endianness,
    pub is_64_bit: bool,
    pub addresses: Table<SectionIndex, u64>,
    /// The start, the end and the index of each section that has addresses of its own, in order.
    ranges: Vec<(u64, u64, SectionIndex)>,
}

impl Image {
    pub fn new(
        object: &Object,
        addresses: Table<SectionIndex, u64>,
        machine: elf::Machine,
        endian: Endianness,
        is_64_bit: bool,
    ) -> Self {
        let mut ranges = Vec::new();
        for (index, section) in object.sections.entries() {
            let is_template = is_thread_local(object, index) && section.flags.contains(SectionFlags::ZEROED);
            if section.flags.contains(SectionFlags::ALLOCATED) && section.size > 0 && !is_template {
                ranges.push((
                    addresses[index],
                    addresses[index].saturating_add(section.size),
                    index,
                ));
            }
        }
        ranges.sort_unstable();
        Self {
            machine,
            endian,
            is_64_bit,
            addresses,
            ranges,
        }
    }

    pub fn spot_at(&self, address: u64) -> Option<Spot> {
        let after = self.ranges.partition_point(|&(start, ..)| start <= address);
        let &(start, end, section) = self.ranges[..after].last()?;
        (address < end).then_some(Spot {
            section,
            offset: address - start,
        })
    }

    /// The same for the address of code, whose lowest bit may say that it is Thumb.
    pub fn code_at(&self, address: u64) -> Option<Spot> {
        self.spot_at(if self.machine == elf::EM_ARM {
            address & !1
        } else {
            address
        })
    }

    /// An address and a distance from it, which wraps as on the processor.
    pub fn add(&self, address: u64, distance: i64) -> u64 {
        let sum = address.wrapping_add_signed(distance);
        if self.is_64_bit {
            sum
        } else {
            sum & u64::from(u32::MAX)
        }
    }
}

pub fn is_thread_local(object: &Object, section: SectionIndex) -> bool {
    u64::from(object.sections[section].elf_flags) & elf::SHF_TLS.0 != 0
}

pub fn section_named(object: &Object, name: &[u8]) -> Option<SectionIndex> {
    let is_allocated =
        |section: SectionIndex| object.sections[section].flags.contains(SectionFlags::ALLOCATED);
    object
        .sections
        .ids()
        .find(|&section| object.section_name(section) == name && is_allocated(section))
}
