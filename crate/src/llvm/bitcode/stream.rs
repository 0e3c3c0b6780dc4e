//! The bitstream container: nested blocks of records. It knows nothing of what they mean. See
//! `BitstreamCursor` in LLVM's BitstreamReader.h.

use super::abbreviation::Abbreviation;
use super::bits::Bits;
use super::fault::{Fault, Result};
use super::record::{Record, lookup};
use crate::base::Span;
use crate::diagnostic::Corruption;

const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;

/// Where a block is. It can be opened later, or never.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub id: u64,
    id_width: u8,
    /// In bits, as is `end`.
    pub start: u64,
    pub end: u64,
}

impl Extent {
    /// Reads the header of the top-level block that starts at byte `at`.
    pub fn top_level(bytes: &[u8], at: u64) -> Result<Self> {
        let mut bits = Bits {
            bytes,
            position: at * 8,
        };
        if bits.fixed(2) != ENTER_BLOCK {
            return Err(Fault::corrupt(at * 8, Corruption::NoBlockStart));
        }
        Self::read(&mut bits, bytes.len() as u64 * 8, Corruption::EndsInBlock)
    }

    /// `too_long` is the fault if the block ends after bit `limit`.
    fn read(bits: &mut Bits, limit: u64, too_long: Corruption) -> Result<Self> {
        let at = bits.position;
        let id = bits.variable(8);
        let id_width = bits.variable(4);
        bits.align_to_word();
        let words = bits.fixed(32);
        let start = bits.position;
        let end = start + words * 32;
        if end > limit {
            return Err(Fault::corrupt(at, too_long));
        }
        if !(2..=32).contains(&id_width) {
            return Err(Fault::corrupt(at, Corruption::BadAbbreviationWidth));
        }
        Ok(Self {
            id,
            id_width: id_width as u8,
            start,
            end,
        })
    }

    /// The same block in a slice of the file that starts with it.
    pub fn at_start(self) -> Self {
        Self {
            start: 0,
            end: self.end - self.start,
            ..self
        }
    }

    pub fn span(self) -> Span {
        Span::new((self.start / 8) as usize, (self.end / 8) as usize)
    }

    pub fn open<'a>(self, bytes: &'a [u8], info: &'a BlockInfo) -> Block<'a> {
        let shared = match lookup(&info.by_block, self.id) {
            Some(abbreviations) if info.end <= self.start => abbreviations.as_slice(),
            _ => &[],
        };
        Block {
            bits: Bits {
                bytes,
                position: self.start,
            },
            extent: self,
            shared,
            own: Vec::new(),
        }
    }
}

/// The abbreviations that every block of a kind starts with.
#[derive(Default)]
pub struct BlockInfo {
    by_block: [Vec<Abbreviation>; 32],
    /// They hold for the blocks after this bit. Zig's writer puts the module's metadata before it.
    end: u64,
}

impl BlockInfo {
    pub fn read(bytes: &[u8], extent: Extent) -> Result<Self> {
        const SELECT_BLOCK: u32 = 1;
        let mut info = Self {
            end: extent.end,
            ..Self::default()
        };
        let no_info = Self::default();
        let mut block = extent.open(bytes, &no_info);
        let mut record = Record::default();
        let mut selected: Option<usize> = None;
        loop {
            let more = block.next_record(&mut record)?;
            // What was defined since the last record belongs to the block which that record selected.
            let defined = std::mem::take(&mut block.own);
            if let Some(id) = selected
                && let Some(abbreviations) = info.by_block.get_mut(id)
            {
                abbreviations.extend(defined);
            }
            if !more {
                return Ok(info);
            }
            if record.code == SELECT_BLOCK {
                selected = usize::try_from(record.field(0)?).ok();
            }
        }
    }
}

pub enum Entry {
    /// The caller's `Record` has been filled.
    Record,
    /// A nested block, which has been stepped over.
    Block(Extent),
    End,
}

/// A cursor in one block.
pub struct Block<'a> {
    bits: Bits<'a>,
    extent: Extent,
    shared: &'a [Abbreviation],
    own: Vec<Abbreviation>,
}

impl<'a> Block<'a> {
    pub fn file(&self) -> &'a [u8] {
        self.bits.bytes
    }

    /// Reads the next record, stepping over nested blocks. False at the end of the block.
    #[inline]
    pub fn next_record(&mut self, record: &mut Record) -> Result<bool> {
        loop {
            match self.next_entry(record)? {
                Entry::Record => return Ok(true),
                Entry::Block(_) => {}
                Entry::End => return Ok(false),
            }
        }
    }

    pub fn next_entry(&mut self, record: &mut Record) -> Result<Entry> {
        self.next_entry_inline(record)
    }

    /// For the loop over a function's records, which are most of a file.
    #[inline(always)]
    pub fn next_entry_inline(&mut self, record: &mut Record) -> Result<Entry> {
        // A copy stays in registers.
        let mut bits = self.bits;
        let end = self.extent.end;
        let entry = loop {
            let at = bits.position;
            if at >= end {
                return Err(Fault::corrupt(end, Corruption::NoBlockEnd));
            }
            match bits.fixed(self.extent.id_width) {
                END_BLOCK if bits.position.next_multiple_of(32) == end => return Ok(Entry::End),
                END_BLOCK => return Err(Fault::corrupt(at, Corruption::BlockEndsEarly)),
                ENTER_BLOCK => {
                    let nested = Extent::read(&mut bits, end, Corruption::BlockTooLong)?;
                    bits.position = nested.end;
                    break Entry::Block(nested);
                }
                DEFINE_ABBREVIATION => self.own.push(Abbreviation::read(&mut bits)?),
                id => {
                    record.start(at);
                    if id == UNABBREVIATED {
                        read_unabbreviated(&mut bits, end, record)?;
                    } else {
                        let Some(abbreviation) = self.abbreviation((id - FIRST_ABBREVIATION) as usize) else {
                            return Err(record.corrupt(Corruption::UndefinedAbbreviation));
                        };
                        abbreviation.expand(&mut bits, end, record)?;
                    }
                    if bits.position > end {
                        return Err(record.corrupt(Corruption::RecordTooLong));
                    }
                    record.end_bit = bits.position;
                    break Entry::Record;
                }
            }
        };
        self.bits = bits;
        Ok(entry)
    }

    #[inline]
    fn abbreviation(&self, index: usize) -> Option<&Abbreviation> {
        self.shared
            .get(index)
            .or_else(|| self.own.get(index - self.shared.len()))
    }
}

#[inline(always)]
fn read_unabbreviated(bits: &mut Bits, end: u64, record: &mut Record) -> Result<()> {
    record.set_code(bits.variable(6));
    let count = record.read_count(bits, 6, end)?;
    record.fields.resize(count, 0);
    bits.six_bit_fields(&mut record.fields);
    Ok(())
}
