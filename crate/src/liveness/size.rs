//! Sizes, in each measure at once.

use std::iter::Sum;
use std::ops::AddAssign;

/// Sizes compare by bytes in the file first, and so for IR by instructions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    /// Of machine code: code, constants and initial data.
    pub file_bytes: u64,
    /// Of machine code: writable data, zeroed too.
    pub ram_bytes: u64,
    pub instructions: u64,
    /// Of data.
    pub bytes: u64,
    pub symbols: u64,
    /// The function definitions among the symbols.
    pub functions: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    File,
    Ram,
    Instructions,
    Bytes,
    Symbols,
}

impl Measure {
    pub fn counts_bytes(self) -> bool {
        matches!(self, Self::File | Self::Ram | Self::Bytes)
    }
}

impl Size {
    /// A key that sorts by one measure, and then by the others.
    pub fn rank(self, measure: Measure) -> (u64, Self) {
        (self.get(measure), self)
    }

    /// What is left without a part of it.
    pub fn without(self, part: Self) -> Self {
        Self {
            file_bytes: self.file_bytes.saturating_sub(part.file_bytes),
            ram_bytes: self.ram_bytes.saturating_sub(part.ram_bytes),
            instructions: self.instructions.saturating_sub(part.instructions),
            bytes: self.bytes.saturating_sub(part.bytes),
            symbols: self.symbols.saturating_sub(part.symbols),
            functions: self.functions.saturating_sub(part.functions),
        }
    }

    pub fn get(self, measure: Measure) -> u64 {
        match measure {
            Measure::File => self.file_bytes,
            Measure::Ram => self.ram_bytes,
            Measure::Instructions => self.instructions,
            Measure::Bytes => self.bytes,
            Measure::Symbols => self.symbols,
        }
    }
}

impl AddAssign for Size {
    fn add_assign(&mut self, other: Self) {
        self.file_bytes = self.file_bytes.saturating_add(other.file_bytes);
        self.ram_bytes = self.ram_bytes.saturating_add(other.ram_bytes);
        self.instructions += other.instructions;
        // One array type can claim nearly all of a `u64`.
        self.bytes = self.bytes.saturating_add(other.bytes);
        self.symbols += other.symbols;
        self.functions += other.functions;
    }
}

impl Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        let mut sum = Self::default();
        for size in sizes {
            sum += size;
        }
        sum
    }
}

/// A part of the output that the linker makes, with entries that are charged to symbols.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LinkerTable {
    /// `.eh_frame` and `.eh_frame_hdr`.
    UnwindRecords,
    /// `.ARM.exidx`.
    UnwindIndex,
    DynamicRelocations,
    /// The GOT and the PLT.
    Indirections,
    /// The symbols that are imported or exported, with their names.
    DynamicSymbols,
}
