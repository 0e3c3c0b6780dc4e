//! Sizes. A symbol is charged for what goes when it goes: its bytes and their alignment, its unwind entry, and its
//! entries in the tables that the linker makes. What belongs to no symbol is charged to one item for the linker.

use foldhash::HashMap;

use super::NativeCollection;
use super::layout::unwind_index_end;
use crate::base::Table;
use crate::liveness::{ItemId, ItemKind, LinkerRoot, LinkerTable, RelocationKind, Size};
use crate::native::items::Origin;
use crate::native::model::{Definition, Section, SectionFlags};

/// The most padding that is charged for a section. A stricter alignment is usually shared with its neighbours.
const MOST_PADDING: u64 = 16;

/// What depends on all that is alive.
pub struct Charges {
    uses: Table<ItemId, Uses>,
    unwind_index_bytes: HashMap<ItemId, u64>,
    /// The file bytes that belong to no symbol.
    of_linker: u64,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    struct Uses: u8 {
        const GOT = 1 << 0;
        const CALL = 1 << 1;
        const EXPORT = 1 << 2;
    }
}

impl NativeCollection {
    /// The piece that an item is merged with, and which has the bytes.
    pub fn twin(&self, item: ItemId) -> Option<ItemId> {
        self.twins.get_or_init(|| self.find_twins()).get(&item).copied()
    }

    /// A removed symbol is charged only for its bytes and its FDE.
    pub fn charge(&self, item: ItemId) -> Size {
        let program = &*self.program;
        let is_function = program.kind(item) == ItemKind::Function && program.atom(item).section().is_some();
        let mut size = Size {
            symbols: 1,
            functions: is_function.into(),
            file_bytes: program.ties.unwind_bytes[item].into(),
            ..Size::default()
        };
        if self.twin(item).is_none() {
            size += self.contents(item);
            size.file_bytes = size.file_bytes.saturating_sub(self.shrinkage(item));
        }
        if program.atom(item).origin == Origin::Linker {
            size.file_bytes = self.charges().of_linker;
            size.ram_bytes = program.link.output.fixed_writable_size.into();
        } else if self.is_alive(item) {
            for (table, entries) in self.entries_in_tables(item) {
                // That is counted above, for removed symbols too.
                if table != LinkerTable::UnwindRecords {
                    size += entries;
                }
            }
        }
        size
    }

    /// What the linker saves by shortening an item's calls.
    fn shrinkage(&self, item: ItemId) -> u64 {
        let saving = u64::from(self.program.link.output.call_shrinkage);
        if saving == 0 || !self.is_alive(item) {
            return 0;
        }
        let references = self.program.references_of(item).iter();
        let calls =
            references.filter(|reference| reference.kind == RelocationKind::Call && reference.to != item);
        saving * calls.count() as u64
    }

    fn contents(&self, item: ItemId) -> Size {
        let program = &*self.program;
        let atom = program.atom(item);
        let mut size = Size::default();
        let (Some(index), Some(section)) = (atom.section(), program.section_of(item)) else {
            return size;
        };
        if !section.flags.contains(SectionFlags::ALLOCATED) {
            return size;
        }
        let bytes = self.padded_length(item, section);
        let output = program.link.output.placement(atom.file, index);
        if !section.flags.contains(SectionFlags::ZEROED) && output.is_none_or(|output| output.is_in_file) {
            let elsewhere = self.program.ties.charged_elsewhere.get(&item);
            size.file_bytes = bytes.saturating_sub(elsewhere.copied().unwrap_or(0));
        }
        if section.flags.contains(SectionFlags::WRITABLE) {
            size.ram_bytes = bytes;
        }
        if !section.flags.contains(SectionFlags::CODE) {
            size.bytes = bytes;
        }
        if program.items.in_section(atom.file, index).start == item.0 {
            size.file_bytes = size.file_bytes.saturating_add(section.overhead.into());
        }
        size
    }

    /// The padding before a section changes with its neighbours. That after it does not, and is as much on average.
    fn padded_length(&self, item: ItemId, section: &Section) -> u64 {
        let length = self.program.items.length(self.program.resolution(), item);
        let start = u64::from(self.program.atom(item).offset);
        let alignment = u64::from(section.alignment).clamp(1, MOST_PADDING);
        if section.flags.contains(SectionFlags::BY_SYMBOL) || length == 0 {
            length
        } else if section.flags.contains(SectionFlags::MERGE) {
            length.checked_next_multiple_of(alignment).unwrap_or(length)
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

    /// What an alive item has in each table that the linker makes.
    pub fn entries_in_tables(&self, item: ItemId) -> [(LinkerTable, Size); 5] {
        let output = &self.program.link.output;
        let charges = self.charges();
        let uses = charges.uses[item];
        let is_imported = self.is_imported(item);
        let name_size = || self.program.name(item).len() as u64 + 1;

        let mut slots = u64::from(uses.contains(Uses::GOT));
        let (mut symbol_bytes, mut stub_bytes) = (0, 0);
        if is_imported {
            symbol_bytes += u64::from(output.import_size) + name_size();
        }
        let has_stub = is_imported || output.exports_have_stubs && uses.contains(Uses::EXPORT);
        if has_stub && uses.contains(Uses::CALL) {
            stub_bytes = u64::from(output.stub_size);
            slots += 1;
        }
        if uses.contains(Uses::EXPORT) && output.export_size > 0 {
            symbol_bytes += u64::from(output.export_size) + name_size();
        }
        let relocation_size = |is_imported| {
            u64::from(if is_imported {
                output.import_relocation_size
            } else {
                output.dynamic_relocation_size
            })
        };
        let mut relocation_bytes = slots * relocation_size(is_imported);
        for reference in self.program.references_of(item) {
            if reference.kind == RelocationKind::Pointer {
                relocation_bytes += relocation_size(self.is_imported(reference.to));
            }
        }

        let in_file = |file_bytes| Size {
            file_bytes,
            ..Size::default()
        };
        let slot_bytes = slots * u64::from(output.slot_size);
        let indirections = Size {
            ram_bytes: slot_bytes,
            ..in_file(slot_bytes + stub_bytes)
        };
        let index_bytes = charges.unwind_index_bytes.get(&item).copied().unwrap_or(0);
        [
            (
                LinkerTable::UnwindRecords,
                in_file(self.program.ties.unwind_bytes[item].into()),
            ),
            (LinkerTable::UnwindIndex, in_file(index_bytes)),
            (LinkerTable::DynamicRelocations, in_file(relocation_bytes)),
            (LinkerTable::Indirections, indirections),
            (LinkerTable::DynamicSymbols, in_file(symbol_bytes)),
        ]
    }

    fn is_imported(&self, item: ItemId) -> bool {
        let output = &self.program.link.output;
        let Origin::Declared(global) = self.program.atom(item).origin else {
            return false;
        };
        match self.program.resolution().globals[global].definition {
            Definition::Shared(_) => output.import_size > 0,
            Definition::Assigned => false,
            _ => output.import_size > 0 && output.imports_undefined,
        }
    }

    fn charges(&self) -> &Charges {
        self.charges.get_or_init(|| {
            let placed = self.placed_sections();
            let unwind_index_bytes = self.unwind_index_bytes(&placed);
            let charged = |item| {
                if self.twin(item).is_some() {
                    0
                } else {
                    self.contents(item).file_bytes
                }
            };
            let tables = u64::from(self.program.link.output.fixed_size)
                + unwind_index_end(&unwind_index_bytes)
                + self.program.ties.shared_unwind_bytes;
            let of_linker = i128::from(tables) + self.unpaid_padding(&placed, charged);
            Charges {
                uses: self.uses(),
                of_linker: u64::try_from(of_linker).unwrap_or(0),
                unwind_index_bytes,
            }
        })
    }

    fn uses(&self) -> Table<ItemId, Uses> {
        let program = &*self.program;
        let mut uses = Table::filled(Uses::empty(), self.marks.len());
        for item in self.marks.ids().filter(|&item| self.is_alive(item)) {
            for reference in self.program.references_of(item) {
                uses[reference.to] |= match reference.kind {
                    RelocationKind::Got | RelocationKind::GotCall => Uses::GOT,
                    RelocationKind::Call => Uses::CALL,
                    _ => Uses::empty(),
                };
            }
        }
        for root in program.link.roots.iter().filter(|root| is_export(root.reason)) {
            if let Some(item) = program
                .items
                .reach_target(program.resolution(), root.target)
                .item()
            {
                uses[item] |= Uses::EXPORT;
            }
        }
        uses
    }

    fn find_twins(&self) -> HashMap<ItemId, ItemId> {
        let program = &*self.program;
        let mut twins = HashMap::default();
        let mut first_pieces = HashMap::default();
        for item in self.marks.ids().filter(|&item| self.is_alive(item)) {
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
        twins
    }
}

fn is_export(reason: LinkerRoot) -> bool {
    use LinkerRoot::*;
    matches!(
        reason,
        ExportedWithAll | ExportedByName | ExportedByObject | ExportedToLibrary | ExportedEvenHidden
    )
}
