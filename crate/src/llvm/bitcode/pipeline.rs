//! Decodes the entries of a large block on one thread, while another makes sense of them.

use std::ops::Range;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use super::fault::Result;
use super::record::Record;
use super::stream::{Block, Entry, Extent};
use crate::base::{Run, threads};

/// A smaller block is not worth a thread.
const LEAST_BYTES: usize = 1 << 20;
const ENTRIES_IN_BATCH: usize = 512;
const BATCHES_AHEAD: usize = 16;

#[derive(Default)]
struct Batch {
    entries: Vec<Result<Decoded>>,
    /// Those of all its records.
    fields: Vec<u64>,
}

enum Decoded {
    Record {
        code: u32,
        bits: Range<u64>,
        fields: Run,
    },
    Block(Extent),
    End,
}

pub fn is_worthwhile(extent: Extent) -> bool {
    extent.span().range().len() >= LEAST_BYTES && threads::count_for_one_file() > 1
}

/// Does what `Block::for_each_entry` does, for records without a blob.
pub fn for_each_entry(
    mut block: Block,
    record: &mut Record,
    mut take: impl FnMut(Entry, &mut Record) -> Result<()>,
) -> Result<()> {
    let result = thread::scope(|scope| {
        let (sender, batches) = sync_channel(BATCHES_AHEAD);
        let block = &mut block;
        threads::spawn(scope, move || send_batches(block, &sender))?;
        Some(
            batches
                .into_iter()
                .try_for_each(|batch| batch.hand_over(record, &mut take)),
        )
    });
    result.unwrap_or_else(|| block.for_each_entry(record, take))
}

/// Stops after the block's end or a fault, or when nobody listens.
fn send_batches(block: &mut Block, sender: &SyncSender<Batch>) {
    let mut record = Record::default();
    let mut has_more = true;
    while has_more {
        let mut batch = Batch::default();
        while has_more && batch.entries.len() < ENTRIES_IN_BATCH {
            let entry = block.next_entry(&mut record);
            has_more = matches!(entry, Ok(Entry::Record | Entry::Block(_)));
            batch.push(entry, &record);
        }
        has_more &= sender.send(batch).is_ok();
    }
}

impl Batch {
    fn push(&mut self, entry: Result<Entry>, record: &Record) {
        self.entries.push(entry.map(|entry| match entry {
            Entry::Record => Decoded::Record {
                code: record.code,
                bits: record.bit..record.end_bit,
                fields: Run::append(&mut self.fields, &record.fields),
            },
            Entry::Block(extent) => Decoded::Block(extent),
            Entry::End => Decoded::End,
        }));
    }

    fn hand_over(
        self,
        record: &mut Record,
        take: &mut impl FnMut(Entry, &mut Record) -> Result<()>,
    ) -> Result<()> {
        for decoded in self.entries {
            let entry = match decoded? {
                Decoded::Record { code, bits, fields } => {
                    record.start(bits.start);
                    record.end_bit = bits.end;
                    record.code = code;
                    record.fields.extend_from_slice(&self.fields[fields.range()]);
                    Entry::Record
                }
                Decoded::Block(extent) => Entry::Block(extent),
                Decoded::End => Entry::End,
            };
            take(entry, record)?;
        }
        Ok(())
    }
}
