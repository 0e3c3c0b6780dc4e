//! The top level of a file: the Darwin wrapper, and where each module and its string table are.

use std::ops::Range;

use bytes::Bytes;

use super::codes::block;
use super::fault::{Fault, Result};
use super::record::{Record, characters};
use super::stream::{BlockInfo, Extent};

const MAGIC: &[u8] = b"BC\xc0\xde";
const WRAPPER_MAGIC: &[u8] = b"\xde\xc0\x17\x0b";
/// A block takes at least this much. Less is padding, which archivers add.
const SMALLEST_BLOCK: usize = 12;

pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || bytes.starts_with(WRAPPER_MAGIC)
}

pub struct ModuleInFile {
    pub extent: Extent,
    pub producer: Option<String>,
    /// The format's generation; LLVM has only ever written 0.
    pub epoch: u64,
    pub string_table: Option<Bytes>,
}

/// Steps over the top-level blocks.
pub fn modules(file: &Bytes) -> Result<Vec<ModuleInFile>> {
    let range = unwrap(file)?;
    let bytes = &file[..range.end];
    if !bytes[range.start..].starts_with(MAGIC) {
        return Err(Fault::corrupt(
            range.start as u64 * 8,
            "expected the bytes `BC C0 DE`",
        ));
    }
    let mut modules: Vec<ModuleInFile> = Vec::new();
    let (mut at, mut identity, mut served) = (range.start, (None, 0), 0);
    while bytes.len() - at >= SMALLEST_BLOCK {
        // A linker joins the bitcode sections of its inputs, each with its own magic and padding.
        if bytes[at..].starts_with(MAGIC) || bytes[at..].starts_with(&[0; 4]) {
            at += 4;
            continue;
        }
        let extent = Extent::top_level(bytes, at as u64)?;
        match extent.id {
            block::IDENTIFICATION => identity = identify(bytes, extent)?,
            block::MODULE => {
                let (producer, epoch) = std::mem::take(&mut identity);
                modules.push(ModuleInFile {
                    extent,
                    producer,
                    epoch,
                    string_table: None,
                });
            }
            block::STRING_TABLE => {
                let table = file.slice(blob_in(bytes, extent)?);
                modules[served..]
                    .iter_mut()
                    .for_each(|module| module.string_table = Some(table.clone()));
                served = modules.len();
            }
            _ => {}
        }
        at = extent.span().range().end;
    }
    let is_padding = |byte: &u8| matches!(byte, 0 | b'\n');
    if modules.is_empty() || identity.0.is_some() || !bytes[at..].iter().all(is_padding) {
        return Err(Fault::corrupt(
            bytes.len() as u64 * 8,
            "the file ends where a block should be",
        ));
    }
    Ok(modules)
}

/// The part of the file that is a bitstream.
fn unwrap(file: &[u8]) -> Result<Range<usize>> {
    if !file.starts_with(WRAPPER_MAGIC) {
        return Ok(0..file.len());
    }
    let word = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize);
    let range = word(8)
        .zip(word(12))
        .and_then(|(start, length)| Some(start..start.checked_add(length)?));
    range
        .filter(|range| range.end <= file.len() && range.start % 4 == 0)
        .ok_or(Fault::corrupt(
            8 * 8,
            "the wrapper's offset and size do not fit the file",
        ))
}

fn identify(bytes: &[u8], extent: Extent) -> Result<(Option<String>, u64)> {
    const PRODUCER: u32 = 1;
    const EPOCH: u32 = 2;
    const LONGEST: usize = 80;
    let (info, mut record) = (BlockInfo::default(), Record::default());
    let mut block = extent.open(bytes, &info);
    let (mut producer, mut epoch) = (None, 0);
    while block.next_record(&mut record)? {
        match record.code {
            PRODUCER => {
                let name = characters(&record.fields[..record.fields.len().min(LONGEST)]);
                producer = Some(name.escape_ascii().to_string());
            }
            EPOCH => epoch = record.field(0)?,
            _ => {}
        }
    }
    Ok((producer, epoch))
}

fn blob_in(bytes: &[u8], extent: Extent) -> Result<Range<usize>> {
    let mut record = Record::default();
    extent
        .open(bytes, &BlockInfo::default())
        .next_record(&mut record)?;
    Ok(record.blob)
}
