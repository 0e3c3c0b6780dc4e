//! Abbreviations: record layouts that a file defines for itself.

use super::bits::Bits;
use super::fault::{Fault, Result};
use super::record::Record;
use crate::limits::MAX_ABBREVIATION_OPERANDS;

#[derive(Clone, Copy)]
enum Scalar {
    Literal(u64),
    Fixed(u8),
    Variable(u8),
    /// The most common width, apart so that it is a constant where it is read.
    Variable6,
    Char6,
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
        let operands =
            operands.ok_or(Fault::corrupt(at, "an abbreviation has an operand of no known kind"))?;
        let as_scalar =
            |operand: &Operand| if let Operand::Scalar(scalar) = *operand { Some(scalar) } else { None };
        let mut scalars: Vec<_> = operands.iter().map_while(as_scalar).collect();
        if scalars.is_empty() {
            return Ok(Self { code: Scalar::Literal(0), scalars, tail: Tail::Malformed });
        }
        let tail = match operands[scalars.len()..] {
            [] => Tail::None,
            [Operand::Array, Operand::Scalar(element)] => Tail::Array(element),
            [Operand::Blob] => Tail::Blob,
            _ => Tail::Malformed,
        };
        Ok(Self { code: scalars.remove(0), scalars, tail })
    }

    /// Reads one record of this layout, in a block that ends at bit `end`.
    #[inline]
    pub fn expand(&self, bits: &mut Bits, end: u64, record: &mut Record) -> Result<()> {
        record.set_code(self.code.read(bits));
        record.fields.extend(self.scalars.iter().map(|scalar| scalar.read(bits)));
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
        let width = match element {
            Scalar::Literal(_) => return Err(record.corrupt("an array's elements have no width")),
            Scalar::Fixed(width) | Scalar::Variable(width) => width,
            Scalar::Variable6 | Scalar::Char6 => 6,
        };
        let count = record.read_count(bits, width, end)?;
        match element {
            Scalar::Fixed(..=8) | Scalar::Char6 if self.scalars.is_empty() && record.wants_characters() => {
                record.characters.extend((0..count).map(|_| element.read(bits) as u8));
            }
            Scalar::Variable6 => {
                record.fields.resize(self.scalars.len() + count, 0);
                bits.six_bit_fields(&mut record.fields[self.scalars.len()..]);
            }
            _ => record.fields.extend((0..count).map(|_| element.read(bits))),
        }
        Ok(())
    }
}

impl Operand {
    fn read(bits: &mut Bits) -> Option<Self> {
        if bits.fixed(1) == 1 {
            return Some(Self::Scalar(Scalar::Literal(bits.variable(8))));
        }
        let scalar = match bits.fixed(3) {
            encoding @ (1 | 2) => match (encoding, bits.variable(5)) {
                // Writers size a field by the largest value it can hold, and that may be zero.
                (_, 0) => Scalar::Literal(0),
                (_, 33..) => return None,
                (1, width) => Scalar::Fixed(width as u8),
                (_, 6) => Scalar::Variable6,
                (_, width) => Scalar::Variable(width as u8),
            },
            3 => return Some(Self::Array),
            4 => Scalar::Char6,
            5 => return Some(Self::Blob),
            _ => return None,
        };
        Some(Self::Scalar(scalar))
    }
}

impl Scalar {
    #[inline(always)]
    fn read(self, bits: &mut Bits) -> u64 {
        const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
        match self {
            Self::Literal(value) => value,
            Self::Fixed(width) => bits.fixed(width),
            Self::Variable(width) => bits.variable(width),
            Self::Variable6 => bits.variable(6),
            Self::Char6 => CHAR6[bits.fixed(6) as usize].into(),
        }
    }
}
