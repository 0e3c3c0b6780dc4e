//! The relocations that `--emit-relocs` leaves in a program, with their targets as they are after linking.

use object::read::elf::Crel;
use object::{Endian, elf};

use super::arm_literals;
use super::image::{Image, Spot};
use crate::base::Table;
use crate::diagnostic::Result;
use crate::liveness::RelocationKind;
use crate::native::elf::corrupt;
use crate::native::elf::machine::Patch;
use crate::native::model::{
    Decoder, Home, Object, Relocation, SectionFlags, SectionIndex, SymbolIndex, SymbolKind,
};

const ARM_REGISTERS: usize = 16;

/// A table of relocations as the file has it.
pub struct RawTable {
    /// Where it is in the file.
    pub at: usize,
    pub entries: Vec<Crel>,
    pub has_addends: bool,
}

/// All are decoded at once, since their targets decide where items start.
pub struct Decoded(pub Table<SectionIndex, Vec<Relocation>>);

impl Decoder for Decoded {
    fn relocations(&self, _: &Object, section: SectionIndex, found: &mut Vec<Relocation>) -> Result<()> {
        found.extend_from_slice(&self.0[section]);
        Ok(())
    }
}

pub struct Reader<'a> {
    pub object: &'a Object,
    pub image: &'a Image,
    /// The value of `_GLOBAL_OFFSET_TABLE_`.
    pub got: Option<u64>,
}

impl Reader<'_> {
    /// One whose symbol stands for a section gets the offset of its target as its addend, or is left out if that is unknown.
    pub fn read(&self, section: SectionIndex, table: &RawTable) -> Result<Vec<Relocation>> {
        let mut relocations = Vec::with_capacity(table.entries.len());
        let mut low_halves = [None; ARM_REGISTERS];
        for raw in table.entries.iter().filter(|raw| raw.r_sym != 0) {
            let Some(symbol) = self.object.symbols.get(raw.r_sym as usize) else {
                return Err(corrupt(
                    table.at,
                    format!("a relocation names symbol {}, and there is none", raw.r_sym),
                ));
            };
            let offset = raw.r_offset.wrapping_sub(self.image.addresses[section]);
            if offset > self.object.sections[section].size {
                continue;
            }
            let patch = Patch {
                machine: self.image.machine,
                endian: self.image.endian,
                r_type: raw.r_type,
                contents: self.object.contents(section),
                offset: usize::try_from(offset).unwrap_or(usize::MAX),
                is_code: self.object.sections[section].flags.contains(SectionFlags::CODE),
            };
            let addend = match (symbol.kind, symbol.home) {
                (SymbolKind::Section, _) if table.has_addends => {
                    Some(raw.r_addend.saturating_add(patch.shortfall().into()))
                }
                (SymbolKind::Section, Home::Section(target)) => {
                    let address = self.patched_address(&patch, raw.r_offset, &mut low_halves);
                    let spot = address.and_then(|address| self.image.spot_at(address));
                    spot.filter(|spot| spot.section == target)
                        .map(|spot| spot.offset.cast_signed())
                }
                _ => Some(0),
            };
            if let Some(addend) = addend {
                let symbol = SymbolIndex(raw.r_sym);
                relocations.push(Relocation {
                    offset,
                    symbol,
                    addend,
                    shortfall: 0,
                    kind: kind(&patch),
                });
            }
        }
        Ok(relocations)
    }

    /// REL has its addend in the patched bytes, and linking has put the result there. `low_halves` has what the last
    /// `movw` gave each register.
    fn patched_address(
        &self,
        patch: &Patch,
        place: u64,
        low_halves: &mut [Option<u16>; ARM_REGISTERS],
    ) -> Option<u64> {
        let value = patch.implicit_addend()?;
        let base = match (patch.machine, patch.r_type) {
            (elf::EM_386, elf::R_386_32) | (elf::EM_ARM, elf::R_ARM_ABS32 | elf::R_ARM_TARGET1) => 0,
            (elf::EM_386, elf::R_386_GOTOFF) | (elf::EM_ARM, elf::R_ARM_GOTOFF) => self.got?,
            (elf::EM_ARM, elf::R_ARM_MOVW_ABS_NC | elf::R_ARM_THM_MOVW_ABS_NC) => {
                low_halves[arm_register(patch)?] = Some(value as u16);
                return None;
            }
            (elf::EM_ARM, elf::R_ARM_MOVT_ABS | elf::R_ARM_THM_MOVT_ABS) => {
                return Some(u64::from(value as u16) << 16 | u64::from(low_halves[arm_register(patch)?]?));
            }
            (elf::EM_ARM, elf::R_ARM_REL32) if patch.is_code => {
                let section_start = place.wrapping_sub(patch.offset as u64);
                section_start.wrapping_add(arm_literals::program_counter(patch)? as u64)
            }
            (elf::EM_386, elf::R_386_PC32) | (elf::EM_ARM, elf::R_ARM_REL32 | elf::R_ARM_PREL31) => {
                place.wrapping_add(patch.shortfall().into())
            }
            _ if patch.kind() == RelocationKind::Call => place.wrapping_add(patch.shortfall().into()),
            _ => return None,
        };
        Some(self.image.add(base, value))
    }
}

/// The register that a `movw` or a `movt` writes.
fn arm_register(patch: &Patch) -> Option<usize> {
    let bytes: [u8; 4] = *patch.contents.get(patch.offset..)?.first_chunk()?;
    let register = if matches!(patch.r_type, elf::R_ARM_MOVW_ABS_NC | elf::R_ARM_MOVT_ABS) {
        patch.endian.read_u32(bytes) >> 12
    } else {
        u32::from(patch.endian.read_u16([bytes[2], bytes[3]])) >> 8
    };
    Some(register as usize % ARM_REGISTERS)
}

/// The linker turns `call *f@GOTPCREL(%rip)` into `addr32 call f`, and lld leaves the relocation's type as it was.
fn kind(patch: &Patch) -> RelocationKind {
    let before = patch.contents.get(..patch.offset).unwrap_or_default();
    let is_relaxed = patch.machine == elf::EM_X86_64 && patch.r_type == elf::R_X86_64_GOTPCRELX;
    if is_relaxed && before.ends_with(&[0x67, 0xE8]) {
        RelocationKind::Call
    } else {
        patch.kind()
    }
}

/// Where a relocation leads that names no symbol of its own.
pub fn unnamed_target(object: &Object, relocation: &Relocation) -> Option<Spot> {
    let symbol = &object.symbols[relocation.symbol];
    let (SymbolKind::Section, Home::Section(section)) = (symbol.kind, symbol.home) else {
        return None;
    };
    let offset = u64::try_from(relocation.addend).ok()?;
    (offset < object.sections[section].size).then_some(Spot { section, offset })
}

/// Whether a relocation in data is an entry of a jump table on x86-64.
pub fn is_jump_table_entry(
    object: &Object,
    image: &Image,
    holder: SectionIndex,
    relocation: &Relocation,
) -> bool {
    let is_code = |section: SectionIndex| object.sections[section].flags.contains(SectionFlags::CODE);
    let symbol = &object.symbols[relocation.symbol];
    image.machine == elf::EM_X86_64
        && !is_code(holder)
        && relocation.kind == RelocationKind::Address
        && symbol.kind == SymbolKind::Section
        && matches!(symbol.home, Home::Section(target) if is_code(target))
}

/// An entry of a jump table counts from the table's start, so its addend is too large by its distance from there, and
/// can point into the next function. `starts` has the spots that something refers to, in order.
pub fn correct_jump_table_entry(relocation: &mut Relocation, holder: SectionIndex, starts: &[Spot]) {
    let entry = Spot {
        section: holder,
        offset: relocation.offset,
    };
    let after = starts.partition_point(|&start| start <= entry);
    if let Some(table) = starts[..after].last().filter(|table| table.section == holder) {
        relocation.addend = relocation
            .addend
            .saturating_sub_unsigned(entry.offset - table.offset);
    }
}
