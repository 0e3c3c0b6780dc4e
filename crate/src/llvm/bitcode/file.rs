//! The top level of a file: the Darwin wrapper, and where each module and its string table are. See
//! `getBitcodeFileContents` in LLVM's BitcodeReader.cpp.

use std::ops::Range;

use bytes::Bytes;

use super::codes::block;
use super::fault::{Fault, Result};
use super::record::{Record, characters};
use super::stream::{BlockInfo, Extent};
use crate::diagnostic::Corruption;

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

/// The block before a module.
#[derive(Default)]
struct Identification {
    producer: Option<String>,
    epoch: u64,
}

/// Steps over the top-level blocks.
pub fn modules(file: &Bytes) -> Result<Vec<ModuleInFile>> {
    let range = bitstream_range(file)?;
    let bytes = &file[..range.end];
    if !bytes[range.start..].starts_with(MAGIC) {
        return Err(Fault::corrupt(range.start as u64 * 8, Corruption::BadMagic));
    }
    let mut modules: Vec<ModuleInFile> = Vec::new();
    let mut at = range.start;
    // For the next module.
    let mut identification = Identification::default();
    // A string table serves the modules since the previous one.
    let mut first_without_table = 0;
    while bytes.len() - at >= SMALLEST_BLOCK {
        // A linker joins the bitcode sections of its inputs, each with its own magic and padding.
        if bytes[at..].starts_with(MAGIC) || bytes[at..].starts_with(&[0; 4]) {
            at += 4;
            continue;
        }
        let extent = Extent::top_level(bytes, at as u64)?;
        match extent.id {
            block::IDENTIFICATION => identification = identify(bytes, extent)?,
            block::MODULE => {
                let Identification { producer, epoch } = std::mem::take(&mut identification);
                modules.push(ModuleInFile {
                    extent,
                    producer,
                    epoch,
                    string_table: None,
                });
            }
            block::STRING_TABLE => {
                let table = file.slice(blob_in(bytes, extent)?);
                for module in &mut modules[first_without_table..] {
                    module.string_table = Some(table.clone());
                }
                first_without_table = modules.len();
            }
            _ => {}
        }
        at = extent.span().range().end;
    }
    let lacks_module = modules.is_empty() || identification.producer.is_some();
    let ends_in_padding = bytes[at..].iter().all(|byte| matches!(byte, 0 | b'\n'));
    if lacks_module || !ends_in_padding {
        return Err(Fault::corrupt(
            bytes.len() as u64 * 8,
            Corruption::EndsBeforeBlock,
        ));
    }
    Ok(modules)
}

/// The part of the file that is a bitstream: see `SkipBitcodeWrapperHeader`.
fn bitstream_range(file: &[u8]) -> Result<Range<usize>> {
    const OFFSET_FIELD: usize = 8;
    const SIZE_FIELD: usize = 12;
    if !file.starts_with(WRAPPER_MAGIC) {
        return Ok(0..file.len());
    }
    if let Some(start) = word_at(file, OFFSET_FIELD)
        && let Some(size) = word_at(file, SIZE_FIELD)
        && let Some(end) = start.checked_add(size)
        && end <= file.len()
        && start.is_multiple_of(4)
    {
        return Ok(start..end);
    }
    Err(Fault::corrupt(OFFSET_FIELD as u64 * 8, Corruption::BadWrapper))
}

fn word_at(file: &[u8], offset: usize) -> Option<usize> {
    let bytes = file.get(offset..)?.first_chunk()?;
    Some(u32::from_le_bytes(*bytes) as usize)
}

fn identify(bytes: &[u8], extent: Extent) -> Result<Identification> {
    const PRODUCER: u32 = 1;
    const EPOCH: u32 = 2;
    const LONGEST_PRODUCER: usize = 80;
    let no_info = BlockInfo::default();
    let mut block = extent.open(bytes, &no_info);
    let mut record = Record::default();
    let mut identification = Identification::default();
    while block.next_record(&mut record)? {
        match record.code {
            PRODUCER => {
                let length = record.fields.len().min(LONGEST_PRODUCER);
                let name = characters(&record.fields[..length]);
                identification.producer = Some(name.escape_ascii().to_string());
            }
            EPOCH => identification.epoch = record.field(0)?,
            _ => {}
        }
    }
    Ok(identification)
}

fn blob_in(bytes: &[u8], extent: Extent) -> Result<Range<usize>> {
    let mut record = Record::default();
    extent
        .open(bytes, &BlockInfo::default())
        .next_record(&mut record)?;
    Ok(record.blob)
}
