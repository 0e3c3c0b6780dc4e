//! The outside of a snapshot: a signature, a version, and a zlib stream of named columns.

use bytes::Bytes;
use foldhash::HashMap;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::columns::{Reader, write_bytes};
use crate::base::limits::MAX_SNAPSHOT_BYTES;
use crate::diagnostic::SnapshotProblem;

/// No text starts like this.
const SIGNATURE: &[u8] = b"\0whyalive snapshot";

/// Follows the signature, to show whether line ends were converted on the way.
const LINE_ENDS: &[u8] = b"\r\n\n";

const VERSION: u32 = 1;

pub fn is_snapshot(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

pub fn pack(columns: &[(String, Vec<u8>)]) -> Result<Vec<u8>, SnapshotProblem> {
    let mut content = Vec::new();
    for (name, column) in columns {
        write_bytes(&mut content, name.as_bytes());
        write_bytes(&mut content, column);
    }
    if content.len() > MAX_SNAPSHOT_BYTES {
        return Err(SnapshotProblem::TooLarge);
    }
    // A small snapshot may go into a permalink. For a large one, time counts more.
    let level = if content.len() < 4 << 20 { 10 } else { 5 };
    let compressed = compress_to_vec_zlib(&content, level);
    Ok([SIGNATURE, LINE_ENDS, &VERSION.to_le_bytes(), &compressed].concat())
}

/// The columns by their names.
pub fn unpack(file: &[u8]) -> Result<HashMap<String, Bytes>, SnapshotProblem> {
    let after_signature = file.strip_prefix(SIGNATURE).ok_or(SnapshotProblem::Damaged)?;
    let (line_ends, rest) = after_signature
        .split_at_checked(LINE_ENDS.len())
        .ok_or(SnapshotProblem::CutOff)?;
    if line_ends != LINE_ENDS {
        return Err(SnapshotProblem::SavedAsText);
    }
    let (version, compressed) = rest.split_first_chunk().ok_or(SnapshotProblem::CutOff)?;
    match u32::from_le_bytes(*version) {
        VERSION => {}
        0 => return Err(SnapshotProblem::Damaged),
        newer => return Err(SnapshotProblem::Newer(newer)),
    }

    let content = inflate(compressed)?;
    let mut reader = Reader::new(&content);
    let mut columns = HashMap::default();
    while !reader.is_at_end() {
        let name = String::from_utf8_lossy(reader.bytes()?).into_owned();
        columns.insert(name, content.slice_ref(reader.bytes()?));
    }
    Ok(columns)
}

fn inflate(compressed: &[u8]) -> Result<Bytes, SnapshotProblem> {
    // One byte more than the limit tells a stream that just fits from one that goes on.
    match decompress_to_vec_zlib_with_limit(compressed, MAX_SNAPSHOT_BYTES + 1) {
        Ok(content) if content.len() > MAX_SNAPSHOT_BYTES => Err(SnapshotProblem::TooLarge),
        Ok(content) => Ok(content.into()),
        Err(error) => Err(match error.status {
            TINFLStatus::HasMoreOutput => SnapshotProblem::TooLarge,
            TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => SnapshotProblem::CutOff,
            _ => SnapshotProblem::Damaged,
        }),
    }
}
