//! Position-independent ARM code loads a distance from a constant beside it, and then adds the program counter:
//!
//! ```text
//!         ldr  r0, .Lconstant
//! .Ladd:  add  r0, pc
//! .Lconstant: .long table - (.Ladd + 4)
//! ```
//!
//! No relocation names `.Ladd`, so it is found by the instructions.

use object::Endian;

use crate::native::elf::machine::Patch;

/// How far a load can be from its constant, in bytes.
const REACH: usize = 4096 + 8;

/// What is added to the constant that a relocation patches, as an offset in its section, which starts at a multiple of 4.
pub fn program_counter(patch: &Patch) -> Option<usize> {
    in_thumb_code(patch).or_else(|| in_arm_code(patch))
}

fn in_thumb_code(patch: &Patch) -> Option<usize> {
    let half = |at: usize| Some(patch.endian.read_u16(*patch.contents.get(at..)?.first_chunk()?) as usize);
    let loaded_register = |at: usize| {
        let (register, distance) = match half(at)? {
            short @ 0x4800..=0x4FFF => (short >> 8 & 7, (short & 0xFF) * 4),
            0xF8DF => (half(at + 2)? >> 12, half(at + 2)? & 0xFFF),
            _ => return None,
        };
        ((at + 4) / 4 * 4 + distance == patch.offset).then_some((at, register))
    };
    let (load, register) = places_before(patch.offset, 2).find_map(loaded_register)?;
    let addition = 0x4478 | register >> 3 << 7 | register & 7;
    let mut later = (load..load + REACH).step_by(2);
    Some(later.find(|&at| half(at) == Some(addition))? + 4)
}

fn in_arm_code(patch: &Patch) -> Option<usize> {
    let word = |at: usize| Some(patch.endian.read_u32(*patch.contents.get(at..)?.first_chunk()?) as usize);
    let loaded_register = |at: usize| {
        let load = word(at).filter(|load| load & 0x0FFF_0000 == 0x059F_0000)?;
        (at + 8 + (load & 0xFFF) == patch.offset).then_some((at, load >> 12 & 0xF))
    };
    let (load, register) = places_before(patch.offset, 4).find_map(loaded_register)?;
    // `add r1, pc, r0`, `ldr r1, [pc, r0]` or `ldrb r1, [pc, r0]`.
    let uses = [0x008F_0000, 0x079F_0000, 0x07DF_0000].map(|opcode| opcode | register);
    let is_use = |&at: &usize| word(at).is_some_and(|found| uses.contains(&(found & 0x0FFF_0FFF)));
    Some((load..load + REACH).step_by(4).find(is_use)? + 8)
}

/// Where a load of the constant at an offset can be, nearest first.
fn places_before(offset: usize, step: usize) -> impl Iterator<Item = usize> {
    (offset.saturating_sub(REACH)..offset).step_by(step).rev()
}
