//! Lends the sections to `gimli`, and hides what the linker removed.
//!
//! An ELF linker gives a removed function the address 0. In firmware that is where the live code is.

use std::ops::Range;

use gimli::{DebugAbbrev, DebugInfo, Dwarf, EndianSlice, Relocate, RelocateReader, RunTimeEndian, SectionId};

use super::sections::Sections;

pub type Reader<'a> = RelocateReader<EndianSlice<'a, RunTimeEndian>, Zero<'a>>;

/// What the address 0 means in one section.
#[derive(Debug, Clone, Copy)]
pub enum Zero<'a> {
    Address,
    /// Except in these sorted ranges of the section.
    Removed(&'a [Range<usize>]),
}

impl Relocate for Zero<'_> {
    #[inline]
    fn relocate_address(&self, offset: usize, address: u64) -> gimli::Result<u64> {
        let (0, Self::Removed(exceptions)) = (address, self) else {
            return Ok(address);
        };
        let next = exceptions.partition_point(|range| range.end <= offset);
        let is_excepted = exceptions.get(next).is_some_and(|range| range.contains(&offset));
        // `gimli` and `addr2line` skip a range that starts at the highest address.
        Ok(if is_excepted { 0 } else { u64::MAX })
    }

    #[inline]
    fn relocate_offset(&self, _offset: usize, value: usize) -> gimli::Result<usize> {
        Ok(value)
    }
}

/// The sections, and where in `.debug_info` each unit's first entry is: there, 0 is the base of its ranges.
pub struct Lender {
    sections: Sections,
    unit_entries: Vec<Range<usize>>,
}

impl Lender {
    pub fn new(sections: Sections) -> Self {
        let mut unit_entries = Vec::new();
        // The units before a damaged one can still be used.
        let _ = find_unit_entries(&sections, &mut unit_entries);
        Self {
            sections,
            unit_entries,
        }
    }

    pub fn dwarf(&self) -> gimli::Result<Dwarf<Reader<'_>>> {
        Dwarf::load(|id| {
            let zero = match id {
                _ if !self.sections.zero_is_removed => Zero::Address,
                SectionId::DebugInfo => Zero::Removed(&self.unit_entries),
                SectionId::DebugAddr | SectionId::DebugLine | SectionId::DebugRngLists => Zero::Removed(&[]),
                // These lists end with zeros, so linkers mark removed entries in another way.
                _ => Zero::Address,
            };
            let bytes = EndianSlice::new(self.sections.get(id), self.sections.endian);
            Ok(RelocateReader::new(bytes, zero))
        })
    }
}

fn find_unit_entries(sections: &Sections, entries: &mut Vec<Range<usize>>) -> gimli::Result<()> {
    let abbreviations = DebugAbbrev::new(sections.get(SectionId::DebugAbbrev), sections.endian);
    let mut headers = DebugInfo::new(sections.get(SectionId::DebugInfo), sections.endian).units();
    while let Some(header) = headers.next()? {
        let abbreviations = header.abbreviations(&abbreviations)?;
        let mut cursor = header.entries_raw(&abbreviations, None)?;
        if let Some(root) = cursor.read_abbreviation()? {
            cursor.skip_attributes(root.attributes())?;
        }
        let start = header.offset().0;
        entries.push(start..start + cursor.next_offset().0);
    }
    Ok(())
}
