//! Sizes, in each measure at once.

use std::iter::Sum;
use std::ops::AddAssign;

/// Sizes compare by instructions first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub instructions: u64,
    /// Of data.
    pub bytes: u64,
    pub symbols: u64,
    /// The function definitions among the symbols.
    pub functions: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Instructions,
    Bytes,
    Symbols,
}

impl Size {
    pub fn get(self, measure: Measure) -> u64 {
        match measure {
            Measure::Instructions => self.instructions,
            Measure::Bytes => self.bytes,
            Measure::Symbols => self.symbols,
        }
    }
}

impl AddAssign for Size {
    fn add_assign(&mut self, other: Self) {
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
