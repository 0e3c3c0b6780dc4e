//! Fixed and variable-width integers in a stream of bits. See `SimpleBitstreamCursor` in LLVM's
//! BitstreamReader.h.

/// A position in the stream. Reading never fails: past the end it yields zeros, and the caller
/// compares `position` with the end of its block once for each record.
#[derive(Clone, Copy)]
pub struct Bits<'a> {
    pub bytes: &'a [u8],
    pub position: u64,
}

impl Bits<'_> {
    /// The next 57 bits at least, in one load.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let byte = usize::try_from(self.position / 8).unwrap_or(usize::MAX);
        let word = match self
            .bytes
            .get(byte..byte.wrapping_add(8))
            .and_then(<[u8]>::first_chunk)
        {
            Some(bytes) => u64::from_le_bytes(*bytes),
            None => padded(self.bytes, byte),
        };
        word >> (self.position % 8)
    }

    /// An integer of `width` bits, at most 32.
    #[inline(always)]
    pub fn fixed(&mut self, width: u8) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.position += u64::from(width);
        value
    }

    /// `fixed`, for a caller that has the mask of the width at hand.
    #[inline(always)]
    pub fn masked(&mut self, width: u8, mask: u32) -> u64 {
        let value = self.peek() & u64::from(mask);
        self.position += u64::from(width);
        value
    }

    /// An integer in chunks of `width` bits, 1 to 32, whose top bit says that another follows.
    #[inline(always)]
    pub fn variable(&mut self, width: u8) -> u64 {
        let more = 1 << (width - 1);
        let chunk = self.fixed(width);
        if chunk < more {
            chunk
        } else {
            self.continue_variable(chunk - more, width)
        }
    }

    /// The rest of such an integer, after a first chunk that held `value`.
    #[inline(always)]
    pub fn continue_variable(&mut self, mut value: u64, width: u8) -> u64 {
        let more = 1 << (width - 1);
        let mut shift = 0;
        for _ in 1..u64::BITS {
            shift += u32::from(width - 1);
            if shift >= u64::BITS {
                break;
            }
            let chunk = self.fixed(width);
            value |= (chunk & (more - 1)) << shift;
            if chunk < more {
                return value;
            }
        }
        // More than 64 bits: leave the stream, so that the check after the record fails.
        self.position = self.bytes.len() as u64 * 8 + 1;
        0
    }

    /// Fills `fields` with integers in six-bit chunks, which is how most of a file is written.
    /// All chunk boundaries of a word are found at once, so a field's length costs no branch.
    #[inline]
    pub fn six_bit_fields(&mut self, fields: &mut [u64]) {
        const TOP_BITS: u64 = 0x8208_2082_0820;
        let mut word = 0;
        // The top bit of each chunk of `word` that ends a field and has not been read.
        let mut ends = 0_u64;
        // How many bits of `word` have been read.
        let mut used = 0;
        for field in fields {
            if ends == 0 {
                self.position += u64::from(used);
                word = self.peek();
                used = 0;
                ends = !word & TOP_BITS;
                if ends == 0 {
                    *field = self.variable(6);
                    continue;
                }
            }
            let end = ends.trailing_zeros() + 1;
            *field = join_six_bit_chunks((word & ((1 << end) - 1)) >> used);
            used = end;
            ends &= ends - 1;
        }
        self.position += u64::from(used);
    }

    pub fn align_to_word(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }
}

/// The last few bytes of the stream, from `start` on, as a word.
#[cold]
#[inline(never)]
fn padded(stream: &[u8], start: usize) -> u64 {
    let rest = stream.get(start..).unwrap_or_default();
    let mut bytes = [0; 8];
    bytes[..rest.len()].copy_from_slice(rest);
    u64::from_le_bytes(bytes)
}

/// Packs the five low bits of each of eight chunks together.
#[inline(always)]
fn join_six_bit_chunks(chunks: u64) -> u64 {
    let pairs = chunks & 0x01f0_1f01_f01f | (chunks & 0x7c07_c07c_07c0) >> 1;
    let fours = pairs & 0x0003_ff00_03ff | (pairs & 0x3ff0_003f_f000) >> 2;
    fours & 0x000f_ffff | (fours & 0x0fff_ff00_0000) >> 4
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encode(values: &[u64], lead: usize) -> (Vec<u8>, u64) {
        let mut bits = vec![true; lead];
        for &value in values {
            let chunks = (u64::BITS - value.leading_zeros()).div_ceil(5).max(1);
            for chunk in 0..chunks {
                bits.extend((0..5).map(|bit| value.checked_shr(chunk * 5 + bit).unwrap_or(0) & 1 == 1));
                bits.push(chunk + 1 < chunks);
            }
        }
        let byte = |bits: &[bool]| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
        (bits.chunks(8).map(byte).collect(), bits.len() as u64)
    }

    #[test]
    fn fields_of_every_length_decode_at_every_alignment() {
        let values: Vec<u64> = (0..64)
            .flat_map(|shift| [u64::MAX >> shift, 3, 1 << shift, 0])
            .collect();
        for lead in 0..8 {
            let (bytes, end) = encode(&values, lead);
            let start = Bits {
                bytes: &bytes,
                position: lead as u64,
            };

            let mut together = start;
            let mut fields = vec![0; values.len()];
            together.six_bit_fields(&mut fields);
            assert_eq!((&fields, together.position), (&values, end));

            let mut singly = start;
            assert!(values.iter().all(|&value| singly.variable(6) == value));
        }
    }

    #[test]
    fn an_endless_integer_leaves_the_stream() {
        for width in [1, 2, 6, 32] {
            let mut bits = Bits {
                bytes: &[0xff; 64],
                position: 0,
            };
            bits.variable(width);
            assert!(bits.position > 64 * 8);
        }
    }
}
