//! Splits `.eh_frame` into its records. See `EhInputSection::split` in lld's ELF/InputSection.cpp.

use object::{Endian, Endianness};

use super::corrupt;
use crate::diagnostic::Result;
use crate::native::model::{Object, SectionIndex, UnwindRecord};

/// A record starts with its length, and then with 0 if it is a CIE.
const FIELD_SIZE: usize = 4;

pub fn read(
    object: &Object,
    section: SectionIndex,
    endian: Endianness,
    records: &mut Vec<UnwindRecord>,
) -> Result<()> {
    let contents = object.contents(section);
    let mut relocations = Vec::new();
    object.decoder.relocations(object, section, &mut relocations)?;
    relocations.sort_by_key(|relocation| relocation.offset);
    let mut relocations = relocations.as_slice();

    let field = |offset: usize| Some(endian.read_u32(*contents.get(offset..)?.first_chunk()?));
    let mut offset = 0;
    while offset < contents.len() && field(offset) != Some(0) {
        let end = field(offset).and_then(|length| (offset + FIELD_SIZE).checked_add(length as usize));
        let Some(end) = end.filter(|&end| end <= contents.len()) else {
            let at = object.sections[section].offset as usize + offset;
            return Err(corrupt(at, "an unwind record ends past its section"));
        };
        let count = relocations
            .iter()
            .take_while(|relocation| relocation.offset < end as u64)
            .count();
        let (own, later) = relocations.split_at(count);
        let is_cie = field(offset + FIELD_SIZE) == Some(0);
        let record = |function, others: &[_]| UnwindRecord {
            section,
            offset: offset as u32,
            size: (end - offset) as u32,
            function,
            others: others.to_vec(),
        };
        if is_cie {
            records.push(record(None, &own[..own.len().min(1)]));
        } else if let [function, others @ ..] = own {
            records.push(record(Some(*function), others));
        }
        relocations = later;
        offset = end;
    }
    Ok(())
}
