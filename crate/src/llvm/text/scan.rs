//! Finding the end of a token, sixteen bytes at a time.

use wide::u8x16;

pub type Window = [u8; 16];

/// In a mask with a bit for each byte of a window, the bit after the last.
const PAST_THE_WINDOW: u32 = 1 << 16;

/// The sixteen bytes from `at`, padded with zeros past the end.
#[inline(always)]
pub fn window(text: &[u8], at: usize) -> Window {
    #[cold]
    fn padded(rest: &[u8]) -> u128 {
        let mut bytes = 0;
        for &byte in rest.iter().rev() {
            bytes = bytes << 8 | u128::from(byte);
        }
        bytes
    }
    let rest = text.get(at..).unwrap_or_default();
    match rest.first_chunk() {
        Some(window) => *window,
        None => padded(rest).to_le_bytes(),
    }
}

/// The first `len` bytes of a window, or all of them, as a number.
#[inline(always)]
pub fn head(window: &Window, len: usize) -> u128 {
    static MASKS: [u128; 17] = {
        let mut masks = [u128::MAX; 17];
        let mut len = 0;
        while len < 16 {
            masks[len] = (1 << (8 * len)) - 1;
            len += 1;
        }
        masks
    };
    u128::from_le_bytes(*window) & MASKS[len.min(16)]
}

#[inline(always)]
pub fn is_name_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0u8;
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_' | b'$');
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// What tells the bytes of a name, `[-a-zA-Z$._0-9]`, from others.
struct NameBytes {
    /// Setting this bit makes a letter lower case.
    case_bit: u8x16,
    letters: ByteRange,
    /// In ASCII, `-`, `.`, `/` and the digits are neighbours.
    digits_and_marks: ByteRange,
    slash: u8x16,
    underscore: u8x16,
    dollar: u8x16,
}

static NAME_BYTES: NameBytes = NameBytes {
    case_bit: u8x16::new([0x20; 16]),
    letters: ByteRange::new(b'a', b'z'),
    digits_and_marks: ByteRange::new(b'-', b'9'),
    slash: u8x16::new([b'/'; 16]),
    underscore: u8x16::new([b'_'; 16]),
    dollar: u8x16::new([b'$'; 16]),
};

impl NameBytes {
    #[inline(always)]
    fn leading_in(&self, window: &Window) -> usize {
        let bytes = u8x16::from(*window);
        let letters = self.letters.holds(bytes | self.case_bit);
        let digits_and_marks = self.digits_and_marks.holds(bytes) ^ bytes.simd_eq(self.slash);
        let others = bytes.simd_eq(self.underscore) | bytes.simd_eq(self.dollar);
        (letters | digits_and_marks | others).to_bitmask().trailing_ones() as usize
    }
}

struct ByteRange {
    first: u8x16,
    width: u8x16,
}

impl ByteRange {
    const fn new(first: u8, last: u8) -> Self {
        Self {
            first: u8x16::new([first; 16]),
            width: u8x16::new([last - first; 16]),
        }
    }

    #[inline(always)]
    fn holds(&self, bytes: u8x16) -> u8x16 {
        let distance = bytes - self.first;
        distance.min(self.width).simd_eq(distance)
    }
}

/// How many bytes at the start of a window belong to a name.
#[inline(always)]
pub fn name_len(window: &Window) -> usize {
    name_bytes().leading_in(window)
}

#[inline(always)]
pub fn name_end(text: &[u8], at: usize) -> usize {
    let name_bytes = name_bytes();
    skip(text, at, |window| name_bytes.leading_in(window))
}

/// V8 builds a constant vector with three instructions at each use, even in a loop. Hidden, it is loaded with one.
#[inline(always)]
fn name_bytes() -> &'static NameBytes {
    if cfg!(target_arch = "wasm32") {
        std::hint::black_box(&NAME_BYTES)
    } else {
        &NAME_BYTES
    }
}

/// Moves on from `at` for as long as `run` takes whole windows, and then by what it takes of the last.
#[inline(always)]
fn skip(text: &[u8], mut at: usize, run: impl Fn(&Window) -> usize) -> usize {
    while let Some(window) = text.get(at..).and_then(<[u8]>::first_chunk) {
        let len = run(window);
        if len < 16 {
            return at + len;
        }
        at += 16;
    }
    text.len().min(at + run(&window(text, at)))
}

/// The first of two bytes from `at` on, or the end of the text.
#[inline(always)]
pub fn find_either(text: &[u8], at: usize, one: u8, other: u8) -> usize {
    skip(text, at, |window| {
        (either(window, one, other) | PAST_THE_WINDOW).trailing_zeros() as usize
    })
}

/// The first line break or NUL byte from `at` on, or the end of the text.
#[inline(always)]
pub fn find_line_break_or_nul(text: &[u8], at: usize) -> usize {
    skip(text, at, |window| {
        let stops = either(window, b'\n', b'\r') | either(window, 0, 0);
        (stops | PAST_THE_WINDOW).trailing_zeros() as usize
    })
}

/// Where the run of spaces and line feeds from `at` ends.
#[inline(always)]
pub fn blanks_end(text: &[u8], at: usize) -> usize {
    skip(text, at, |window| {
        either(window, b' ', b'\n').trailing_ones() as usize
    })
}

/// A bit for each byte of the window that is one of the two.
#[inline(always)]
fn either(window: &Window, one: u8, other: u8) -> u32 {
    let bytes = u8x16::from(*window);
    (bytes.simd_eq(u8x16::splat(one)) | bytes.simd_eq(u8x16::splat(other))).to_bitmask()
}

/// The value of up to eight digits at the start of a window, and how many there are.
#[inline(always)]
pub fn digits(window: &Window) -> (u32, usize) {
    // Times a byte, this repeats that byte eight times.
    const EACH: u64 = u64::MAX / 255;
    let values = (u128::from_le_bytes(*window) as u64) ^ (EACH * 0x30);
    // Adding 0x76 sets the top bit of a byte above 9.
    let not_digits = (values.wrapping_add(EACH * 0x76) | values) & (EACH * 0x80);
    let len = not_digits.trailing_zeros() / 8;
    // With the digits moved to the top, the bytes below them act as leading zeros.
    let mut value = values.checked_shl(64 - 8 * len).unwrap_or(0);
    // Each step joins neighbours: digits into pairs, pairs into fours, and those into the number.
    value = (value.wrapping_mul(10) + (value >> 8)) & 0x00FF_00FF_00FF_00FF;
    value = (value.wrapping_mul(100) + (value >> 16)) & 0x0000_FFFF_0000_FFFF;
    value = value.wrapping_mul(10_000) + (value >> 32);
    (value as u32, len as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_end_at_the_first_byte_that_is_no_name_byte() {
        for byte in 0..=u8::MAX {
            for len in [0, 5, 16, 40] {
                let mut text = vec![b'a'; len];
                text.push(byte);
                assert_eq!(
                    name_end(&text, 0),
                    len + usize::from(is_name_byte(byte)),
                    "byte {byte}"
                );
            }
        }
    }

    #[test]
    fn digits_stop_at_any_other_byte() {
        assert_eq!(digits(&window(b"x", 0)), (0, 0));
        assert_eq!(digits(&window(b"123456789", 0)), (12_345_678, 8));
        for byte in (0..=u8::MAX).filter(|byte| !byte.is_ascii_digit()) {
            assert_eq!(
                digits(&window(&[b'9', b'0', b'7', byte, b'1'], 0)),
                (907, 3),
                "byte {byte}"
            );
        }
    }
}
