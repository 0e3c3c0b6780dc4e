//! Abbreviations: record layouts that a file defines for itself.

use super::bits::Bits;
use super::fault::{Fault, Result};
use super::record::Record;
use crate::base::limits::MAX_ABBREVIATION_OPERANDS;

/// A literal, a fixed-width or a variable-width field. One form serves all, so reading does not branch on the kind.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Scalar {
    literal: u64,
    /// The bit that says that another chunk follows, or 0.
    more: u32,
    width: u8,
    is_char6: bool,
}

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
            return Err(Fault::corrupt(at, "an abbreviation has too many operands"));
        }
        let operands: Option<Vec<_>> = (0..count).map(|_| Operand::read(bits)).collect();
        let operands = operands.ok_or(Fault::corrupt(
            at,
            "an abbreviation has an operand of no known kind",
        ))?;
        let as_scalar = |operand: &Operand| {
            if let Operand::Scalar(scalar) = *operand {
                Some(scalar)
            } else {
                None
            }
        };
        let mut scalars: Vec<_> = operands.iter().map_while(as_scalar).collect();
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
    #[inline]
    pub fn expand(&self, bits: &mut Bits, end: u64, record: &mut Record) -> Result<()> {
        record.set_code(self.code.read(bits));
        for scalar in &self.scalars {
            record.fields.push(scalar.read(bits));
        }
        match self.tail {
            Tail::None => {}
            Tail::Malformed => return Err(record.corrupt("a record uses a malformed abbreviation")),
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
            return Err(record.corrupt("an array's elements have no width"));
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
        if bits.fixed(1) == 1 {
            return Some(Self::Scalar(Scalar {
                literal: bits.variable(8),
                ..Scalar::default()
            }));
        }
        let scalar = match bits.fixed(3) {
            encoding @ (1 | 2) => match (encoding, bits.variable(5)) {
                // Writers size a field by the largest value it can hold, and that may be zero.
                (_, 0) => Scalar::default(),
                (_, 33..) => return None,
                (1, width) => Scalar::fixed(width as u8),
                (_, width) => Scalar::variable(width as u8),
            },
            3 => return Some(Self::Array),
            4 => Scalar {
                is_char6: true,
                ..Scalar::fixed(6)
            },
            5 => return Some(Self::Blob),
            _ => return None,
        };
        Some(Self::Scalar(scalar))
    }
}

impl Scalar {
    fn fixed(width: u8) -> Self {
        Self {
            width,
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
        const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
        let mut value = bits.fixed(self.width);
        if value & u64::from(self.more) != 0 {
            value = bits.continue_variable(value - u64::from(self.more), self.width);
        }
        if self.is_char6 {
            CHAR6[value as usize % 64].into()
        } else {
            value | self.literal
        }
    }
}
