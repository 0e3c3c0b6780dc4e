//! The line table of one unit. Only the sequences that are asked about are kept as rows.

use std::cell::OnceCell;

use gimli::{CompleteLineProgram, LineSequence, Range, Unit};

use super::by_address::ByAddress;
use super::reader::Reader;

/// It holds from its address up to that of the next.
#[derive(Clone, Copy)]
pub struct Row {
    address: u64,
    /// An index into the unit's files.
    pub file: u64,
    pub line: u32,
}

pub struct Lines<'a> {
    program: CompleteLineProgram<Reader<'a>>,
    sequences: Vec<(LineSequence<Reader<'a>>, OnceCell<Vec<Row>>)>,
    /// Indexes into `sequences`.
    by_address: ByAddress<usize>,
}

impl<'a> Lines<'a> {
    /// `None` if the unit has none, or they are damaged.
    pub fn new(unit: &Unit<Reader<'a>>) -> Option<Self> {
        let (program, sequences) = unit.line_program.clone()?.sequences().ok()?;
        let mut by_address = ByAddress::default();
        for (index, &LineSequence { start, end, .. }) in sequences.iter().enumerate() {
            by_address.add(Range { begin: start, end }, index);
        }
        by_address.sort();
        let without_rows = |sequence| (sequence, OnceCell::new());
        Some(Self {
            program,
            sequences: sequences.into_iter().map(without_rows).collect(),
            by_address,
        })
    }

    pub fn row_at(&self, address: u64) -> Option<Row> {
        let (sequence, rows) = &self.sequences[self.by_address.find(address)?];
        let rows = rows.get_or_init(|| self.rows_of(sequence));
        let after = rows.partition_point(|row| row.address <= address);
        rows[..after].last().copied()
    }

    fn rows_of(&self, sequence: &LineSequence<Reader<'a>>) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut decoder = self.program.resume_from(sequence);
        while let Ok(Some((_, row))) = decoder.next_row() {
            rows.push(Row {
                address: row.address(),
                file: row.file_index(),
                line: row
                    .line()
                    .and_then(|line| line.get().try_into().ok())
                    .unwrap_or(0),
            });
        }
        rows
    }
}
