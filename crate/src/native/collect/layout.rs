//! What depends on the order of the sections in the output: the padding between them, and ARM's unwind index.

use foldhash::HashMap;

use super::NativeCollection;
use crate::base::Id;
use crate::liveness::ItemId;
use crate::native::model::{FileId, Object, Output, SectionFlags, SectionIndex};

/// An entry of `.ARM.exidx` is a function's address and a word that says how to unwind it.
const ENTRY_SIZE: usize = 8;
const CANNOT_UNWIND: u32 = 1;
/// Set in a word that holds the instructions itself. Otherwise it points into `.ARM.extab`.
const INLINE: u32 = 1 << 31;

/// An input section that is in the output.
#[derive(Clone, Copy)]
pub struct Placed {
    file: FileId,
    section: SectionIndex,
    /// An index into `Output::sections`.
    output: u32,
}

impl NativeCollection {
    /// In the order of the script's descriptions, and then in that of loading.
    pub(super) fn placed_sections(&self) -> Vec<Placed> {
        let resolution = self.program.resolution();
        let Output {
            sections, placements, ..
        } = &self.program.link.output;
        let mut placed = Vec::new();
        for &file in resolution
            .load_order
            .iter()
            .filter(|file| file.index() < placements.len())
        {
            for (section, &output) in resolution
                .object(file)
                .sections
                .ids()
                .zip(&placements[file.index()])
            {
                let is_in_file = sections
                    .get(output as usize)
                    .is_some_and(|output| output.is_in_file);
                if is_in_file && self.is_section_marked(file, section) {
                    placed.push(Placed {
                        file,
                        section,
                        output,
                    });
                }
            }
        }
        placed.sort_by_key(|placed| sections[placed.output as usize].order);
        placed
    }

    /// How much more padding the file has than its symbols are charged for. `charged` gives an item's bytes.
    pub(super) fn unpaid_padding(&self, placed: &[Placed], charged: impl Fn(ItemId) -> u64) -> i128 {
        let program = &*self.program;
        let mut ends = HashMap::<&[u8], i128>::default();
        let mut unpaid = 0;
        for &Placed {
            file,
            section,
            output,
        } in placed
        {
            let data = &program.resolution().object(file).sections[section];
            let is_rebuilt = SectionFlags::ZEROED | SectionFlags::UNWIND_RECORDS | SectionFlags::UNWIND_INDEX;
            if !data.flags.contains(SectionFlags::ALLOCATED) || data.flags.intersects(is_rebuilt) {
                continue;
            }
            let alive = program
                .items
                .in_section(file, section)
                .ids()
                .filter(|&item| self.is_alive(item));
            let paid: i128 = alive.map(|item| i128::from(charged(item))).sum();
            let size = if data.flags.contains(SectionFlags::MERGE) {
                paid
            } else {
                data.size.into()
            };
            let end = ends
                .entry(&program.link.output.sections[output as usize].name)
                .or_default();
            let padding = (-*end).rem_euclid(data.alignment.max(1).into());
            *end += padding + size;
            unpaid += padding + size - paid;
        }
        unpaid
    }

    /// For the first item of each section of code, its bytes in `.ARM.exidx`. An entry that repeats the one before is
    /// left out, and code without one gets one. See `ARMExidxSyntheticSection::finalizeContents` in lld.
    pub(super) fn unwind_index_bytes(&self, placed: &[Placed]) -> HashMap<ItemId, u64> {
        let resolution = self.program.resolution();
        let mut indexes = HashMap::default();
        for &Placed { file, section, .. } in placed {
            let data = &resolution.object(file).sections[section];
            if let Some(code) = data.described_code() {
                indexes.insert((file, code), section);
            }
        }
        let mut bytes = HashMap::default();
        let mut previous = None;
        for &Placed { file, section, .. } in placed.iter().filter(|_| !indexes.is_empty()) {
            let object = resolution.object(file);
            let data = &object.sections[section];
            if !data.flags.contains(SectionFlags::CODE) || data.size == 0 {
                continue;
            }
            let words = indexes
                .get(&(file, section))
                .map_or(vec![CANNOT_UNWIND], |&index| unwind_words(object, index));
            let repeats =
                |&word: &u32| Some(word) == previous && (word == CANNOT_UNWIND || word & INLINE != 0);
            if !words.iter().all(repeats) {
                previous = words.last().copied();
                let first = self.program.items.in_section(file, section).ids().next();
                bytes.extend(first.map(|item: ItemId| (item, (words.len() * ENTRY_SIZE) as u64)));
            }
        }
        bytes
    }
}

/// The index ends in an entry that marks the end of the code.
pub fn unwind_index_end(bytes: &HashMap<ItemId, u64>) -> u64 {
    if bytes.is_empty() { 0 } else { ENTRY_SIZE as u64 }
}

fn unwind_words(object: &Object, index: SectionIndex) -> Vec<u32> {
    let (entries, _) = object.contents(index).as_chunks::<ENTRY_SIZE>();
    entries
        .iter()
        .map(|&[_, _, _, _, word @ ..]| u32::from_le_bytes(word))
        .collect()
}
