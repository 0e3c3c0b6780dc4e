//! What a relocation's type means on each processor. An unknown type still keeps its target.

use object::{Endian, Endianness, elf};

use crate::liveness::RelocationKind;

/// The bytes that a relocation changes.
pub struct Patch<'a> {
    pub machine: elf::Machine,
    pub endian: Endianness,
    pub r_type: elf::RelocationType,
    /// Of the whole section.
    pub contents: &'a [u8],
    pub offset: usize,
    pub is_code: bool,
}

impl Patch<'_> {
    pub fn kind(&self) -> RelocationKind {
        if self.r_type.0 == 0 {
            return RelocationKind::Marker;
        }
        match self.machine {
            elf::EM_X86_64 => self.x86_64_kind(),
            elf::EM_386 => self.i386_kind(),
            elf::EM_AARCH64 => self.aarch64_kind(),
            elf::EM_ARM => self.arm_kind(),
            elf::EM_RISCV => self.riscv_kind(),
            _ => RelocationKind::Address,
        }
    }

    /// How far past the relocation the address is that an instruction counts from.
    pub fn shortfall(&self) -> u8 {
        if !self.is_code {
            return 0;
        }
        match (self.machine, self.r_type) {
            (elf::EM_X86_64, elf::R_X86_64_PC32) => 4 + self.x86_immediate_size(),
            (elf::EM_X86_64, elf::R_X86_64_PLT32) | (elf::EM_386, elf::R_386_PC32 | elf::R_386_PLT32) => 4,
            (elf::EM_ARM, elf::R_ARM_CALL | elf::R_ARM_JUMP24 | elf::R_ARM_PC24 | elf::R_ARM_PLT32) => 8,
            (elf::EM_ARM, elf::R_ARM_THM_PC22 | elf::R_ARM_THM_JUMP24) => 4,
            _ => 0,
        }
    }

    /// The addend that REL leaves in the patched bytes. See `getImplicitAddend` in lld's ELF/Arch.
    pub fn implicit_addend(&self) -> Option<i64> {
        match (self.machine, self.r_type) {
            _ if self.r_type.0 == 0 => None,
            (elf::EM_ARM, _) => self.arm_addend(),
            (elf::EM_386, elf::R_386_8 | elf::R_386_PC8) => Some(signed(self.bytes::<1>(0)?[0].into(), 8)),
            (elf::EM_386, elf::R_386_16 | elf::R_386_PC16) => Some(signed(self.half(0)?, 16)),
            (elf::EM_X86_64, elf::R_X86_64_64) | (elf::EM_AARCH64, elf::R_AARCH64_ABS64) => {
                Some(self.endian.read_i64(self.bytes(0)?))
            }
            (elf::EM_386 | elf::EM_X86_64, _) => Some(signed(self.word()?, 32)),
            _ if self.is_code => None,
            _ => Some(signed(self.word()?, 32)),
        }
    }

    fn x86_64_kind(&self) -> RelocationKind {
        // `call *f@GOTPCREL(%rip)`, or the same with `jmp`.
        let is_indirect_call = || matches!(self.before(), [.., 0xFF, 0x15 | 0x25]);
        match self.r_type {
            elf::R_X86_64_64 => RelocationKind::Pointer,
            elf::R_X86_64_PLT32 if self.is_code => RelocationKind::Call,
            elf::R_X86_64_PC32 if self.is_x86_branch() => RelocationKind::Call,
            elf::R_X86_64_GOTPCREL if is_indirect_call() => RelocationKind::GotCall,
            elf::R_X86_64_GOTPCREL => RelocationKind::Got,
            // The linker rewrites these to do without the table.
            elf::R_X86_64_GOTPCRELX if is_indirect_call() => RelocationKind::Call,
            _ => RelocationKind::Address,
        }
    }

    fn i386_kind(&self) -> RelocationKind {
        match self.r_type {
            elf::R_386_32 => RelocationKind::Pointer,
            elf::R_386_PC32 | elf::R_386_PLT32 if self.is_x86_branch() => RelocationKind::Call,
            elf::R_386_GOT32 | elf::R_386_GOT32X => RelocationKind::Got,
            _ => RelocationKind::Address,
        }
    }

    fn aarch64_kind(&self) -> RelocationKind {
        match self.r_type {
            elf::R_AARCH64_ABS64 => RelocationKind::Pointer,
            elf::R_AARCH64_CALL26
            | elf::R_AARCH64_JUMP26
            | elf::R_AARCH64_CONDBR19
            | elf::R_AARCH64_TSTBR14 => RelocationKind::Call,
            elf::R_AARCH64_ADR_GOT_PAGE
            | elf::R_AARCH64_LD64_GOT_LO12_NC
            | elf::R_AARCH64_LD64_GOTPAGE_LO15
            | elf::R_AARCH64_GOT_LD_PREL19 => RelocationKind::Got,
            _ => RelocationKind::Address,
        }
    }

    fn arm_kind(&self) -> RelocationKind {
        match self.r_type {
            elf::R_ARM_ABS32 | elf::R_ARM_TARGET1 => RelocationKind::Pointer,
            elf::R_ARM_CALL
            | elf::R_ARM_JUMP24
            | elf::R_ARM_PC24
            | elf::R_ARM_PLT32
            | elf::R_ARM_THM_PC22
            | elf::R_ARM_THM_JUMP24
            | elf::R_ARM_THM_JUMP19
            | elf::R_ARM_THM_PC11
            | elf::R_ARM_THM_PC9 => RelocationKind::Call,
            elf::R_ARM_GOT32 | elf::R_ARM_GOT_PREL => RelocationKind::Got,
            _ => RelocationKind::Address,
        }
    }

    fn riscv_kind(&self) -> RelocationKind {
        match self.r_type {
            elf::R_RISCV_32 | elf::R_RISCV_64 => RelocationKind::Pointer,
            elf::R_RISCV_CALL
            | elf::R_RISCV_CALL_PLT
            | elf::R_RISCV_JAL
            | elf::R_RISCV_BRANCH
            | elf::R_RISCV_RVC_BRANCH
            | elf::R_RISCV_RVC_JUMP => RelocationKind::Call,
            elf::R_RISCV_GOT_HI20 => RelocationKind::Got,
            _ => RelocationKind::Address,
        }
    }

    /// `call`, `jmp`, or a conditional jump.
    fn is_x86_branch(&self) -> bool {
        self.is_code && matches!(self.before(), [.., 0xE8 | 0xE9] | [.., 0x0F, 0x80..=0x8F])
    }

    /// The size of the constant that follows the displacement in an instruction such as `movl $1, x(%rip)`.
    fn x86_immediate_size(&self) -> u8 {
        let [start @ .., opcode, mod_rm] = self.before() else {
            return 0;
        };
        let is_relative_to_rip = mod_rm & 0b1100_0111 == 0b0000_0101;
        let is_test = mod_rm & 0b0011_1000 == 0;
        let operand_size = if start.ends_with(&[0x66]) { 2 } else { 4 };
        match (start, opcode) {
            _ if !is_relative_to_rip => 0,
            ([.., 0x0F, 0x3A], _) | ([.., 0x0F], 0x70 | 0xBA | 0xC2 | 0xC4 | 0xC6) => 1,
            ([.., 0x0F] | [.., 0x0F, 0x38], _) => 0,
            (_, 0x6B | 0x80 | 0x83 | 0xC0 | 0xC1 | 0xC6) => 1,
            (_, 0x69 | 0x81 | 0xC7) => operand_size,
            (_, 0xF6) if is_test => 1,
            (_, 0xF7) if is_test => operand_size,
            _ => 0,
        }
    }

    fn arm_addend(&self) -> Option<i64> {
        Some(match self.r_type {
            elf::R_ARM_PREL31 => signed(self.word()?, 31),
            elf::R_ARM_CALL | elf::R_ARM_JUMP24 | elf::R_ARM_PC24 | elf::R_ARM_PLT32 => {
                signed(self.word()? << 2, 26)
            }
            elf::R_ARM_MOVW_ABS_NC | elf::R_ARM_MOVT_ABS | elf::R_ARM_MOVW_PREL_NC | elf::R_ARM_MOVT_PREL => {
                let word = self.word()?;
                signed((word & 0xF_0000) >> 4 | word & 0xFFF, 16)
            }
            elf::R_ARM_THM_MOVW_ABS_NC
            | elf::R_ARM_THM_MOVT_ABS
            | elf::R_ARM_THM_MOVW_PREL_NC
            | elf::R_ARM_THM_MOVT_PREL => {
                let (high, low) = (self.half(0)?, self.half(2)?);
                signed(
                    (high & 0xF) << 12 | (high & 0x400) << 1 | (low & 0x7000) >> 4 | low & 0xFF,
                    16,
                )
            }
            elf::R_ARM_THM_PC22 | elf::R_ARM_THM_JUMP24 => {
                let (high, low) = (self.half(0)?, self.half(2)?);
                let sign = high >> 10 & 1;
                let first = !(low >> 13 ^ sign) & 1;
                let second = !(low >> 11 ^ sign) & 1;
                signed(
                    sign << 24 | first << 23 | second << 22 | (high & 0x3FF) << 12 | (low & 0x7FF) << 1,
                    25,
                )
            }
            elf::R_ARM_ABS32
            | elf::R_ARM_REL32
            | elf::R_ARM_SBREL32
            | elf::R_ARM_GOTOFF
            | elf::R_ARM_TARGET1
            | elf::R_ARM_TARGET2 => signed(self.word()?, 32),
            _ => return None,
        })
    }

    fn before(&self) -> &[u8] {
        self.contents.get(..self.offset).unwrap_or_default()
    }

    fn bytes<const N: usize>(&self, skipped: usize) -> Option<[u8; N]> {
        self.contents
            .get(self.offset..)?
            .get(skipped..)?
            .first_chunk()
            .copied()
    }

    fn half(&self, skipped: usize) -> Option<u32> {
        Some(self.endian.read_u16(self.bytes(skipped)?).into())
    }

    fn word(&self) -> Option<u32> {
        Some(self.endian.read_u32(self.bytes(0)?))
    }
}

/// The lowest bits of a value, as a signed number.
fn signed(value: u32, bits: u32) -> i64 {
    let unused = u32::BITS - bits;
    i64::from((value << unused).cast_signed() >> unused)
}
