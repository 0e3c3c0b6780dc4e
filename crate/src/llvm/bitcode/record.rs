//! One record, and the encodings of its fields that several blocks share.

use std::ops::Range;

use super::bits::Bits;
use super::fault::{Fault, FaultKind, Result};
use crate::base::{Position, Span};
use crate::diagnostic::{BitcodeConstruct, Corruption};

/// A buffer that is filled again for each record.
#[derive(Default)]
pub struct Record {
    pub code: u32,
    pub fields: Vec<u64>,
    /// In bytes of the file.
    pub blob: Range<usize>,
    /// Where the record starts, in bits.
    pub bit: u64,
    /// Where it ends.
    pub end_bit: u64,
    /// The codes of records that are one string, which can be large: it is kept as bytes.
    string_codes: &'static [u32],
    pub characters: Vec<u8>,
}

impl Record {
    /// A buffer on which records with these codes are read with `string`, not by field.
    pub fn with_strings(string_codes: &'static [u32]) -> Self {
        Self {
            string_codes,
            ..Self::default()
        }
    }

    #[inline]
    pub fn start(&mut self, bit: u64) {
        self.bit = bit;
        self.blob = 0..0;
        self.fields.clear();
        self.characters.clear();
    }

    #[inline]
    pub fn set_code(&mut self, code: u64) {
        self.code = u32::try_from(code).unwrap_or(u32::MAX);
    }

    pub fn wants_characters(&self) -> bool {
        self.string_codes.contains(&self.code)
    }

    /// Reads a number of elements, and refuses it unless that many of `width` bits fit before `end`.
    #[inline]
    pub fn read_count(&self, bits: &mut Bits, width: u8, end: u64) -> Result<usize> {
        let count = bits.variable(6);
        let fits = count.saturating_mul(width.into()) <= end.saturating_sub(bits.position);
        match usize::try_from(count) {
            Ok(count) if fits => Ok(count),
            _ => Err(self.corrupt(Corruption::RecordTooLong)),
        }
    }

    #[inline]
    pub fn field(&self, index: usize) -> Result<u64> {
        self.fields
            .get(index)
            .copied()
            .ok_or_else(|| self.corrupt(Corruption::RecordTooShort))
    }

    /// Fails unless the record has this field.
    #[inline]
    pub fn require_field(&self, index: usize) -> Result<()> {
        self.field(index)?;
        Ok(())
    }

    /// A field that older writers leave out.
    #[inline]
    pub fn field_or_zero(&self, index: usize) -> u64 {
        self.fields.get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub fn fields_from(&self, index: usize) -> &[u64] {
        self.fields.get(index..).unwrap_or_default()
    }

    /// The whole record as a string.
    pub fn string(&mut self) -> &[u8] {
        self.characters
            .extend(self.fields.drain(..).map(|field| field as u8));
        &self.characters
    }

    #[inline]
    pub fn at(&self) -> Position {
        Position((self.bit / 8) as u32)
    }

    /// How many bits of the file it takes.
    #[inline]
    pub fn bit_length(&self) -> u32 {
        u32::try_from(self.end_bit - self.bit).unwrap_or(u32::MAX)
    }

    /// An empty span at its start.
    pub fn span(&self) -> Span {
        Span {
            start: self.at(),
            end: self.at(),
        }
    }

    /// For a record that a newer LLVM or a fork has added, and without which the rest cannot be read.
    #[cold]
    pub fn unknown(&self, construct: BitcodeConstruct) -> Fault {
        Fault::new(self.bit, FaultKind::Unknown(construct, self.code.into()))
    }

    #[cold]
    pub fn corrupt(&self, corruption: Corruption) -> Fault {
        Fault::corrupt(self.bit, corruption)
    }
}

/// The first bit of the byte at a position.
pub fn bit_of(at: Position) -> u64 {
    u64::from(at.0) * 8
}

/// Decodes a field whose low bit is the sign: see `decodeSignRotatedValue`.
#[inline]
pub fn signed(field: u64) -> i64 {
    match field {
        1 => i64::MIN,
        _ if field & 1 == 0 => (field >> 1) as i64,
        _ => -((field >> 1) as i64),
    }
}

/// The low byte of each field.
pub fn characters(fields: &[u64]) -> Vec<u8> {
    fields.iter().map(|&field| field as u8).collect()
}

/// The entry of `table` that a field names.
#[inline]
pub fn lookup<T>(table: &[T], index: u64) -> Option<&T> {
    table.get(usize::try_from(index).ok()?)
}

/// How many of `fields` a range of integers of `width` bits takes: see `readConstantRange`.
pub fn range_length(width: u64, fields: &[u64]) -> usize {
    match fields.first() {
        // Wide bounds take several words each, and one field before them says how many.
        Some(&word_counts) if width > 64 => {
            let lower_words = word_counts & 0xffff_ffff;
            let upper_words = word_counts >> 32;
            1 + (lower_words + upper_words).min(fields.len() as u64) as usize
        }
        _ => 2,
    }
}
