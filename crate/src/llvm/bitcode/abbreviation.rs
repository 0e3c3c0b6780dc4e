//! Abbreviations: record layouts that a file defines for itself. See `ReadAbbrevRecord` and `readRecord` in
//! LLVM's BitstreamReader.cpp.

use super::bits::Bits;
use super::fault::{Fault, FaultKind, Result};
use super::record::Record;
use crate::base::limits::MAX_ABBREVIATION_OPERANDS;
use crate::diagnostic::Corruption;

// `BitCodeAbbrevOp::Encoding`.
const FIXED: u64 = 1;
const VARIABLE: u64 = 2;
const ARRAY: u64 = 3;
const CHAR6: u64 = 4;
const BLOB: u64 = 5;

/// A literal, a fixed-width or a variable-width field. One form serves all, so reading does not branch on the kind.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Scalar {
    literal: u64,
    /// The bit that says that another chunk follows, or 0.
    more: u32,
    width: u8,
    /// The lowest `width` bits.
    mask: u32,
    is_char6: bool,
}

/// What follows the scalars.
#[derive(Clone, Copy)]
enum Tail {
    None,
    Array(Scalar),
    Blob,
    /// An error only if a record uses it: Zig's writer defines one with two arrays.
    Malformed,
}

#[derive(Clone, Copy)]
enum Operand {
    Scalar(Scalar),
    Array,
    Blob,
}

/// A layout, checked once when it is defined.
pub struct Abbreviation {
    code: Scalar,
    scalars: Vec<Scalar>,
    tail: Tail,
}

impl Abbreviation {
    pub fn read(bits: &mut Bits) -> Result<Self> {
        let at = bits.position;
        let count = bits.variable(5);
        if count > MAX_ABBREVIATION_OPERANDS as u64 {
            return Err(Fault::new(at, FaultKind::AbbreviationTooLong));
        }
        let mut operands = Vec::new();
        for _ in 0..count {
            let Some(operand) = Operand::read(bits) else {
                return Err(Fault::corrupt(at, Corruption::BadAbbreviationOperand));
            };
            operands.push(operand);
        }
        let mut scalars = Vec::new();
        while let Some(&Operand::Scalar(scalar)) = operands.get(scalars.len()) {
            scalars.push(scalar);
        }
        if scalars.is_empty() {
            return Ok(Self {
                code: Scalar::default(),
                scalars,
                tail: Tail::Malformed,
            });
        }
        let tail = match operands[scalars.len()..] {
            [] => Tail::None,
            [Operand::Array, Operand::Scalar(element)] => Tail::Array(element),
            [Operand::Blob] => Tail::Blob,
            _ => Tail::Malformed,
        };
        Ok(Self {
            code: scalars.remove(0),
            scalars,
            tail,
        })
    }

    /// Reads one record of this layout, in a block that ends at bit `end`.
    #[inline(always)]
    pub fn expand(&self, bits: &mut Bits, end: u64, record: &mut Record) -> Result<()> {
        record.set_code(self.code.read(bits));
        // With a copy, the cursor can stay in registers.
        let mut cursor = *bits;
        for scalar in &self.scalars {
            record.fields.push(scalar.read(&mut cursor));
        }
        *bits = cursor;
        match self.tail {
            Tail::None => {}
            Tail::Malformed => return Err(record.corrupt(Corruption::MalformedAbbreviation)),
            Tail::Array(element) => self.expand_array(element, bits, end, record)?,
            Tail::Blob => {
                let length = record.read_count(bits, 8, end)?;
                bits.align_to_word();
                let start = (bits.position / 8) as usize;
                record.blob = start..start + length;
                bits.position += length as u64 * 8;
                bits.align_to_word();
            }
        }
        Ok(())
    }

    #[inline]
    fn expand_array(&self, element: Scalar, bits: &mut Bits, end: u64, record: &mut Record) -> Result<()> {
        if element.width == 0 {
            return Err(record.corrupt(Corruption::ZeroWidthArray));
        }
        let count = record.read_count(bits, element.width, end)?;
        // With a copy, the caller's cursor can stay in registers.
        let mut cursor = *bits;
        if element == Scalar::variable(6) {
            record.fields.resize(self.scalars.len() + count, 0);
            cursor.six_bit_fields(&mut record.fields[self.scalars.len()..]);
        } else if self.scalars.is_empty() && record.wants_characters() {
            record
                .characters
                .extend((0..count).map(|_| element.read(&mut cursor) as u8));
        } else {
            record
                .fields
                .extend((0..count).map(|_| element.read(&mut cursor)));
        }
        *bits = cursor;
        Ok(())
    }
}

impl Operand {
    fn read(bits: &mut Bits) -> Option<Self> {
        let is_literal = bits.fixed(1) == 1;
        if is_literal {
            let literal = bits.variable(8);
            return Some(Self::Scalar(Scalar {
                literal,
                ..Scalar::default()
            }));
        }
        let encoding = bits.fixed(3);
        let scalar = match encoding {
            FIXED | VARIABLE => match bits.variable(5) {
                // Writers size a field by the largest value it can hold, and that may be zero.
                0 => Scalar::default(),
                33.. => return None,
                width if encoding == FIXED => Scalar::fixed(width as u8),
                width => Scalar::variable(width as u8),
            },
            CHAR6 => Scalar {
                is_char6: true,
                ..Scalar::fixed(6)
            },
            ARRAY => return Some(Self::Array),
            BLOB => return Some(Self::Blob),
            _ => return None,
        };
        Some(Self::Scalar(scalar))
    }
}

impl Scalar {
    fn fixed(width: u8) -> Self {
        Self {
            width,
            mask: u32::MAX >> (32 - width),
            ..Self::default()
        }
    }

    fn variable(width: u8) -> Self {
        Self {
            more: 1 << (width - 1),
            ..Self::fixed(width)
        }
    }

    #[inline(always)]
    fn read(self, bits: &mut Bits) -> u64 {
        const ALPHABET: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
        let mut value = bits.masked(self.width, self.mask);
        if value & u64::from(self.more) != 0 {
            value = bits.continue_variable(value - u64::from(self.more), self.width);
        }
        if self.is_char6 {
            ALPHABET[value as usize % 64].into()
        } else {
            value | self.literal
        }
    }
}
