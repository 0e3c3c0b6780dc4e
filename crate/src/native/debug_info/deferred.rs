//! Relocates a value of a debug section when it is read. An answer reads few of them, so that is quicker than `relocate`.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytes::Bytes;
use object::elf::{Rela64, Sym64};
use object::{Architecture, Endianness, File, Object, SectionIndex, pod};

use super::relocate::Layout;

/// From this many sections on, a symbol may have the index of its own in a table apart.
const TOO_MANY_SECTIONS: usize = object::elf::SHN_LORESERVE as usize;

/// The relocations of one section.
pub struct Deferred {
    /// `Rela64`, in order of their offsets.
    entries: Bytes,
    /// `Sym64`.
    symbols: Bytes,
    endian: Endianness,
    layout: Arc<Layout>,
    /// Where the last search ended. Reading mostly goes forward.
    next: AtomicUsize,
}

impl Deferred {
    /// `None` unless the file is of a common sort, whose relocations only ever set an address or an offset.
    pub fn new(bytes: &Bytes, file: &File, section: SectionIndex, layout: &Arc<Layout>) -> Option<Self> {
        let (File::Elf64(elf), Architecture::X86_64 | Architecture::Aarch64) = (file, file.architecture())
        else {
            return None;
        };
        let endian = elf.endian();
        let entries = elf.section_by_index(section).ok()?.elf_linked_rela().ok()?;
        let is_usable = !entries.is_empty()
            && elf.elf_section_table().len() < TOO_MANY_SECTIONS
            && entries.is_sorted_by_key(|entry| entry.r_offset.get(endian));
        is_usable.then(|| Self {
            entries: bytes.slice_ref(pod::bytes_of_slice(entries)),
            symbols: bytes.slice_ref(pod::bytes_of_slice(elf.elf_symbol_table().symbols())),
            endian,
            layout: Arc::clone(layout),
            next: AtomicUsize::new(0),
        })
    }

    /// `None` if no relocation is at that offset.
    pub fn value_at(&self, offset: usize) -> Option<u64> {
        let entries: &[Rela64<Endianness>] = pod::slice_from_all_bytes(&self.entries).ok()?;
        let symbols: &[Sym64<Endianness>] = pod::slice_from_all_bytes(&self.symbols).ok()?;
        let entry = self.find(entries, offset as u64)?;
        let symbol = symbols.get(entry.r_sym(self.endian, false) as usize)?;
        let section = symbol.st_shndx.get(self.endian).0.into();
        let address = self.layout.address(section, symbol.st_value.get(self.endian))?;
        Some(address.wrapping_add_signed(entry.r_addend.get(self.endian)))
    }

    fn find<'a>(&self, entries: &'a [Rela64<Endianness>], offset: u64) -> Option<&'a Rela64<Endianness>> {
        const NEARBY: usize = 16;
        let is_before = |entry: &Rela64<Endianness>| entry.r_offset.get(self.endian) < offset;
        let next = self.next.load(Ordering::Relaxed);
        let is_nearby = entries[..next].last().is_none_or(is_before)
            && !entries.get(next + NEARBY).is_some_and(is_before);
        let index = if is_nearby {
            next + entries[next..]
                .iter()
                .take_while(|entry| is_before(entry))
                .count()
        } else {
            entries.partition_point(is_before)
        };
        self.next.store(index, Ordering::Relaxed);
        entries
            .get(index)
            .filter(|entry| entry.r_offset.get(self.endian) == offset)
    }
}
