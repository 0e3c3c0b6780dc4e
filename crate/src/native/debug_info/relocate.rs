//! Applies the relocations of an ELF object's debug sections, as if the object were linked alone.

use object::{
    Architecture, File, Object, ObjectKind, ObjectSection, ObjectSymbol, Relocation, RelocationFlags,
    RelocationKind, RelocationTarget, Section, SectionFlags, SymbolKind, elf,
};

/// The address of each section of a file, by its index.
pub struct Layout(Vec<u64>);

impl Layout {
    /// Every section of an object starts at 0, so each allocated one gets a place of its own.
    pub fn new(file: &File) -> Self {
        let mut addresses = Vec::new();
        let mut next = GAP;
        for section in file.sections() {
            addresses.resize(section.index().0, 0);
            if file.kind() == ObjectKind::Relocatable && is_allocated(&section) {
                addresses.push(next);
                next = next.saturating_add(section.size()).saturating_add(GAP);
            } else {
                addresses.push(section.address());
            }
        }
        Self(addresses)
    }

    pub fn address(&self, section: usize, offset: u64) -> Option<u64> {
        self.0.get(section)?.checked_add(offset)
    }
}

/// Keeps the end of one section apart from the start of the next, and the first from the address 0.
const GAP: u64 = 16;

pub fn is_allocated(section: &Section) -> bool {
    matches!(section.flags(), SectionFlags::Elf { sh_flags, .. } if sh_flags.contains(elf::SHF_ALLOC))
}

/// A relocation that is unknown or out of range is left out: at worst, a line is then not found.
pub fn relocate(content: &mut [u8], file: &File, section: &Section, layout: &Layout) {
    for (offset, relocation) in section.relocations() {
        let place = usize::try_from(offset)
            .ok()
            .and_then(|offset| content.get_mut(offset..));
        if let Some(place) = place {
            apply(place, &relocation, file, layout);
        }
    }
}

#[derive(Clone, Copy)]
enum Operation {
    Set,
    Add,
    Subtract,
}

#[derive(Clone, Copy)]
enum Field {
    Bytes(usize),
    /// The low six bits of a byte.
    SixBits,
    Uleb128,
}

fn apply(place: &mut [u8], relocation: &Relocation, file: &File, layout: &Layout) -> Option<()> {
    let (operation, field) = effect(relocation, file.architecture())?;
    let value = target_address(relocation, file, layout)?.wrapping_add_signed(relocation.addend());
    let update = |old: u64| match operation {
        Operation::Set => value,
        Operation::Add => old.wrapping_add(value),
        Operation::Subtract => old.wrapping_sub(value),
    };
    match field {
        Field::Bytes(count) => update_bytes(place.get_mut(..count)?, file.is_little_endian(), update),
        Field::SixBits => {
            let byte = place.first_mut()?;
            *byte = *byte & 0xc0 | update(u64::from(*byte & 0x3f)) as u8 & 0x3f;
        }
        Field::Uleb128 => update_uleb128(place, update)?,
    }
    Some(())
}

fn effect(relocation: &Relocation, architecture: Architecture) -> Option<(Operation, Field)> {
    if relocation.kind() == RelocationKind::Absolute {
        let operation = if relocation.has_implicit_addend() {
            Operation::Add
        } else {
            Operation::Set
        };
        let bytes = usize::from(relocation.size() / 8);
        return (bytes <= size_of::<u64>()).then_some((operation, Field::Bytes(bytes)));
    }
    let (RelocationFlags::Elf { r_type }, Architecture::Riscv32 | Architecture::Riscv64) =
        (relocation.flags(), architecture)
    else {
        return None;
    };
    // The linker may shorten RISC-V code, so even a distance inside a function is a pair of relocations.
    Some(match r_type {
        elf::R_RISCV_ADD8 => (Operation::Add, Field::Bytes(1)),
        elf::R_RISCV_ADD16 => (Operation::Add, Field::Bytes(2)),
        elf::R_RISCV_ADD32 => (Operation::Add, Field::Bytes(4)),
        elf::R_RISCV_ADD64 => (Operation::Add, Field::Bytes(8)),
        elf::R_RISCV_SUB6 => (Operation::Subtract, Field::SixBits),
        elf::R_RISCV_SUB8 => (Operation::Subtract, Field::Bytes(1)),
        elf::R_RISCV_SUB16 => (Operation::Subtract, Field::Bytes(2)),
        elf::R_RISCV_SUB32 => (Operation::Subtract, Field::Bytes(4)),
        elf::R_RISCV_SUB64 => (Operation::Subtract, Field::Bytes(8)),
        elf::R_RISCV_SUB_ULEB128 => (Operation::Subtract, Field::Uleb128),
        elf::R_RISCV_SET6 => (Operation::Set, Field::SixBits),
        elf::R_RISCV_SET8 => (Operation::Set, Field::Bytes(1)),
        elf::R_RISCV_SET16 => (Operation::Set, Field::Bytes(2)),
        elf::R_RISCV_SET32 => (Operation::Set, Field::Bytes(4)),
        elf::R_RISCV_SET_ULEB128 => (Operation::Set, Field::Uleb128),
        _ => return None,
    })
}

fn target_address(relocation: &Relocation, file: &File, layout: &Layout) -> Option<u64> {
    let RelocationTarget::Symbol(index) = relocation.target() else {
        return Some(0);
    };
    let symbol = file.symbol_by_index(index).ok()?;
    let Some(section) = symbol.section_index() else {
        return Some(0);
    };
    // The lowest bit of an ARM function's value says that it is Thumb code.
    let is_arm_function = symbol.kind() == SymbolKind::Text && file.architecture() == Architecture::Arm;
    layout.address(section.0, symbol.address() & !u64::from(is_arm_function))
}

fn update_bytes(field: &mut [u8], is_little_endian: bool, update: impl Fn(u64) -> u64) {
    if !is_little_endian {
        field.reverse();
    }
    let mut word = [0; 8];
    word[..field.len()].copy_from_slice(field);
    word = update(u64::from_le_bytes(word)).to_le_bytes();
    field.copy_from_slice(&word[..field.len()]);
    if !is_little_endian {
        field.reverse();
    }
}

/// The number keeps its length. What overflows in the first relocation of a pair cancels out in the second.
fn update_uleb128(place: &mut [u8], update: impl Fn(u64) -> u64) -> Option<()> {
    let last = place.iter().position(|byte| byte & 0x80 == 0)?;
    let field = &mut place[..=last];
    let old = field
        .iter()
        .rfold(0, |high, byte| high << 7 | u64::from(byte & 0x7f));
    let mut new = update(old);
    for byte in field {
        *byte = *byte & 0x80 | new as u8 & 0x7f;
        new >>= 7;
    }
    Some(())
}
