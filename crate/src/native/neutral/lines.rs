//! The source lines of symbols and references, from the debug information of their files.

use crate::base::Format;
use crate::liveness::{Frame, ItemId};
use crate::native::NativeProgram;
use crate::native::debug_info::Address;
use crate::native::model::{FileId, Home, SectionFlags, SectionIndex, SymbolFlags};
use crate::native::wasm::NO_ADDRESS;

impl NativeProgram {
    /// Innermost first. Only code has any.
    pub(super) fn frames_at(&self, file: FileId, section: SectionIndex, offset: u64) -> Vec<Frame> {
        let object = self.resolution().object(file);
        let is_code = object.sections[section].flags.contains(SectionFlags::CODE);
        match self.debug_address(file, section, offset) {
            Some(address) if is_code => self.debug_info[file].frames(&object.bytes, address),
            _ => Vec::new(),
        }
    }

    pub(super) fn line_of_definition(&self, item: ItemId) -> Option<Frame> {
        let atom = self.atom(item);
        let object = self.object_of(item);
        let symbol = atom.symbol().map(|symbol| self.resolution().symbol(symbol));
        let (section, offset) = match (atom.section(), symbol.map(|symbol| (symbol.home, symbol.value))) {
            (Some(section), _) => (section, atom.offset.into()),
            (None, Some((Home::Section(section), offset))) => (section, offset),
            _ => return None,
        };
        let debug_info = &self.debug_info[atom.file];
        let about = &object.sections[section];
        if about.flags.contains(SectionFlags::CODE) {
            // A wasm function starts with its length, which DWARF leaves out.
            let inside = if object.format == Format::Wasm {
                about.size.saturating_sub(1)
            } else {
                offset
            };
            return debug_info.function(&object.bytes, self.debug_address(atom.file, section, inside)?);
        }
        // Nobody defined a string or a compiler's constant, and the search for one would read every unit.
        if symbol?.flags.contains(SymbolFlags::SYNTHETIC) || about.flags.contains(SectionFlags::MERGE) {
            return None;
        }
        debug_info.variable(&object.bytes, self.debug_address(atom.file, section, offset)?)
    }

    fn debug_address(&self, file: FileId, section: SectionIndex, offset: u64) -> Option<Address> {
        let object = self.resolution().object(file);
        let number = object.sections[section].number;
        match object.format {
            Format::Elf => Some(Address::InSection {
                section: number as usize,
                offset,
            }),
            Format::Wasm if number != NO_ADDRESS => {
                Some(Address::Absolute(offset.checked_add(number.into())?))
            }
            _ => None,
        }
    }
}
