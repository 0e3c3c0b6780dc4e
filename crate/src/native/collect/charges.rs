//! Sizes. A symbol is charged for what goes when it goes: its bytes and their alignment, its unwind entry, and its
//! entries in the tables that the linker makes.

use foldhash::HashMap;

use super::{Mark, NativeCollection};
use crate::base::Table;
use crate::liveness::{ItemId, ItemKind, LinkerRoot, RelocationKind, Size};
use crate::native::items::Origin;
use crate::native::model::{Definition, Section, SectionFlags};

/// The most padding that is charged for a section. A stricter alignment is usually shared with its neighbours.
const MOST_PADDING: u64 = 16;

/// What depends on all that is alive.
pub struct Charges {
    uses: Table<ItemId, Uses>,
    /// For a piece, the first one that is alive and has the same bytes.
    twins: HashMap<ItemId, ItemId>,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    struct Uses: u8 {
        const GOT = 1 << 0;
        const CALL = 1 << 1;
    }
}

impl NativeCollection {
    /// The piece that an item is merged with, and which has the bytes.
    pub fn twin(&self, item: ItemId) -> Option<ItemId> {
        if !self.program.section_flags(item).contains(SectionFlags::MERGE) {
            return None;
        }
        self.charges().twins.get(&item).copied()
    }

    /// A removed symbol is charged only for its bytes and its unwind entry.
    pub fn charge(&self, item: ItemId) -> Size {
        let program = &*self.program;
        let is_function = program.kind(item) == ItemKind::Function && program.atom(item).section().is_some();
        let mut size = Size {
            symbols: 1,
            functions: is_function.into(),
            ..Size::default()
        };
        if let Some(section) = program.section_of(item)
            && section.flags.contains(SectionFlags::ALLOCATED)
            && self.twin(item).is_none()
        {
            let bytes = self.padded_length(item, section);
            if !section.flags.contains(SectionFlags::ZEROED) && self.is_loaded_from_file(item) {
                size.file_bytes = bytes;
            }
            if section.flags.contains(SectionFlags::WRITABLE) {
                size.ram_bytes = bytes;
            }
            if !section.flags.contains(SectionFlags::CODE) {
                size.bytes = bytes;
            }
            if self.is_first_of_section(item) {
                size.file_bytes = size.file_bytes.saturating_add(section.overhead.into());
            }
        }
        size.file_bytes = size
            .file_bytes
            .saturating_add(program.ties.unwind_bytes[item].into());
        if self.is_alive(item) {
            size += self.table_entries(item);
        }
        size
    }

    fn is_first_of_section(&self, item: ItemId) -> bool {
        let atom = self.program.atom(item);
        atom.section()
            .is_some_and(|section| self.program.items.in_section(atom.file, section).start == item.0)
    }

    /// False in an output section that a script marks `NOLOAD`.
    fn is_loaded_from_file(&self, item: ItemId) -> bool {
        let atom = self.program.atom(item);
        let output = atom
            .section()
            .and_then(|section| self.program.link.output.placement(atom.file, section));
        output.is_none_or(|output| output.is_in_file)
    }

    /// The padding before a section depends on its neighbours. That after it does not, and is as much on average.
    fn padded_length(&self, item: ItemId, section: &Section) -> u64 {
        let length = self.program.items.length(self.program.resolution(), item);
        let start = u64::from(self.program.atom(item).offset);
        let alignment = u64::from(section.alignment).clamp(1, MOST_PADDING);
        if section.flags.contains(SectionFlags::BY_SYMBOL) || length == 0 {
            length
        } else if section.flags.contains(SectionFlags::MERGE) {
            length.next_multiple_of(alignment)
        } else if start.saturating_add(length) == section.size {
            section
                .size
                .checked_next_multiple_of(alignment)
                .unwrap_or(section.size)
                - start
        } else {
            length
        }
    }

    /// In the dynamic relocations, the GOT, the PLT and the dynamic symbols.
    fn table_entries(&self, item: ItemId) -> Size {
        let program = &*self.program;
        let output = &program.link.output;
        let uses = self.charges().uses[item];
        let is_imported = matches!(program.atom(item).origin, Origin::Declared(global)
            if output.imports_undefined || matches!(program.resolution().globals[global].definition, Definition::Shared(_)));
        let is_exported = matches!(self.marks[item], Some(Mark::Listed(index)) if is_export(program.link.roots[index as usize].reason));
        let name_size = program.name(item).len() as u64 + 1;

        let pointers = self
            .references
            .of(item)
            .iter()
            .filter(|reference| reference.kind == RelocationKind::Pointer);
        let mut slots = u64::from(uses.contains(Uses::GOT));
        let mut size = Size::default();
        if is_imported && output.import_size > 0 {
            size.file_bytes += u64::from(output.import_size) + name_size;
            if uses.contains(Uses::CALL) {
                size.file_bytes += u64::from(output.stub_size);
                slots += 1;
            }
        }
        if is_exported && output.export_size > 0 {
            size.file_bytes += u64::from(output.export_size) + name_size;
        }
        size.ram_bytes = slots * u64::from(output.slot_size);
        size.file_bytes +=
            size.ram_bytes + (pointers.count() as u64 + slots) * u64::from(output.dynamic_relocation_size);
        size
    }

    fn charges(&self) -> &Charges {
        self.charges.get_or_init(|| {
            let program = &*self.program;
            let mut uses = Table::filled(Uses::empty(), self.marks.len());
            let mut twins = HashMap::default();
            let mut first_pieces = HashMap::default();
            for item in self.marks.ids().filter(|&item| self.is_alive(item)) {
                for reference in self.references.of(item) {
                    uses[reference.to] |= match reference.kind {
                        RelocationKind::Got | RelocationKind::GotCall => Uses::GOT,
                        RelocationKind::Call => Uses::CALL,
                        _ => Uses::empty(),
                    };
                }
                if let Some(section) = program.section_of(item)
                    && section.flags.contains(SectionFlags::MERGE)
                    && program.atom(item).owner == item
                {
                    // lld merges strings only with others of their alignment.
                    let is_string = section.flags.contains(SectionFlags::STRINGS);
                    let class = (section.entry_size, is_string.then_some(section.alignment));
                    let first = *first_pieces
                        .entry((class, program.bytes_of(item)))
                        .or_insert(item);
                    if first != item {
                        twins.insert(item, first);
                    }
                }
            }
            Charges { uses, twins }
        })
    }
}

fn is_export(reason: LinkerRoot) -> bool {
    use LinkerRoot::*;
    matches!(
        reason,
        ExportedWithAll | ExportedByName | ExportedByObject | ExportedToLibrary | ExportedEvenHidden
    )
}
