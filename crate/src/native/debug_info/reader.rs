//! Lends the sections to `gimli`, with their deferred relocations, and hides what the linker removed.
//!
//! An ELF linker gives a removed function the address 0. In firmware that is where the live code is.

use std::fmt;
use std::ops::Range;

use gimli::{DebugAbbrev, DebugInfo, Dwarf, EndianSlice, Relocate, RelocateReader, RunTimeEndian, SectionId};

use super::deferred::Deferred;
use super::sections::Sections;

pub type Reader<'a> = RelocateReader<EndianSlice<'a, RunTimeEndian>, Corrections<'a>>;

/// For the addresses and offsets of one section.
#[derive(Clone, Copy)]
pub struct Corrections<'a> {
    relocations: Option<&'a Deferred>,
    zero: Zero<'a>,
}

/// What the address 0 means in one section.
#[derive(Clone, Copy)]
enum Zero<'a> {
    Address,
    /// Except in these sorted ranges of the section.
    Removed(&'a [Range<usize>]),
}

/// `gimli` requires this.
impl fmt::Debug for Corrections<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Corrections")
    }
}

impl Corrections<'_> {
    #[inline]
    fn relocated(&self, offset: usize) -> Option<u64> {
        self.relocations?.value_at(offset)
    }
}

impl Relocate for Corrections<'_> {
    #[inline]
    fn relocate_address(&self, offset: usize, address: u64) -> gimli::Result<u64> {
        let address = self.relocated(offset).unwrap_or(address);
        let (0, Zero::Removed(exceptions)) = (address, self.zero) else {
            return Ok(address);
        };
        let next = exceptions.partition_point(|range| range.end <= offset);
        let is_excepted = exceptions.get(next).is_some_and(|range| range.contains(&offset));
        // A range that starts at the highest address is skipped.
        Ok(if is_excepted { 0 } else { u64::MAX })
    }

    #[inline]
    fn relocate_offset(&self, offset: usize, value: usize) -> gimli::Result<usize> {
        Ok(self.relocated(offset).map_or(value, |value| value as usize))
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
            Ok(reader(&self.sections, id, zero))
        })
    }
}

fn reader<'a>(sections: &'a Sections, id: SectionId, zero: Zero<'a>) -> Reader<'a> {
    let bytes = EndianSlice::new(sections.get(id), sections.endian);
    let relocations = sections.deferred(id);
    RelocateReader::new(bytes, Corrections { relocations, zero })
}

fn find_unit_entries(sections: &Sections, entries: &mut Vec<Range<usize>>) -> gimli::Result<()> {
    let abbreviations = DebugAbbrev::from(reader(sections, SectionId::DebugAbbrev, Zero::Address));
    let mut headers = DebugInfo::from(reader(sections, SectionId::DebugInfo, Zero::Address)).units();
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
