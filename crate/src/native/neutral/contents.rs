//! What a constant holds, from which it gets its label and by which it is found in another build.

use crate::base::content_digest;
use crate::liveness::{Contents, Field, ItemId, Leaf};
use crate::native::NativeProgram;
use crate::native::model::SectionFlags;

/// In bytes.
const LONGEST_TEXT: usize = 256;
const MOST_FIELDS: usize = 16;
/// The constants of a section with more atoms are known by their bytes alone. Snapshots rely on that.
const MOST_NEIGHBOURS: usize = 64;

impl NativeProgram {
    pub(super) fn start_of_contents(&self, item: ItemId) -> Option<Contents<'_>> {
        let pointers = self.pointers_in(item)?;
        let bytes = self.bytes_of(item);
        let mut fields = Vec::new();
        let mut end = 0;
        for &(offset, target) in pointers.iter().take(MOST_FIELDS) {
            if offset > end {
                fields.push(Field::Bytes);
            }
            fields.push(Field::Pointer(target));
            end = offset + u64::from(self.link.output.slot_size.max(4));
        }
        let flags = self.section_flags(item);
        let is_number = flags.contains(SectionFlags::MERGE)
            && !flags.contains(SectionFlags::STRINGS)
            && bytes.contains(&0);
        let is_text = pointers.is_empty() && !bytes.is_empty() && !is_number;
        Some(Contents {
            text: is_text.then(|| &bytes[..bytes.len().min(LONGEST_TEXT)]),
            is_whole: bytes.len() <= LONGEST_TEXT,
            fields,
        })
    }

    pub(super) fn leaves(&self, item: ItemId) -> Option<Vec<Leaf>> {
        let pointers = self
            .pointers_in(item)?
            .into_iter()
            .map(|(_, target)| Leaf::Pointer(target));
        Some(
            std::iter::once(Leaf::Data(content_digest(self.bytes_of(item))))
                .chain(pointers)
                .collect(),
        )
    }

    /// Each with its offset in the item. `None` for what is not data.
    fn pointers_in(&self, item: ItemId) -> Option<Vec<(u64, ItemId)>> {
        let atom = self.atom(item);
        let section = atom.section()?;
        let flags = self.section_flags(item);
        if flags.contains(SectionFlags::CODE) {
            return None;
        }
        if self.items.in_section(atom.file, section).range().len() > MOST_NEIGHBOURS {
            return Some(Vec::new());
        }
        self.check_references(item).ok()?;
        let references = self.references_of(item).iter();
        let pointers =
            references.map(|pointer| (pointer.offset.saturating_sub(atom.offset).into(), pointer.to));
        Some(pointers.collect())
    }
}
