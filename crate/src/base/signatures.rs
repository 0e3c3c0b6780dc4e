//! The first bytes by which every part knows a tar or an archive.

use object::archive::{MAGIC, THIN_MAGIC};

/// Where a tar has `ustar`.
const TAR_MAGIC: std::ops::Range<usize> = 257..262;

/// Of a recorded link or of anything else.
pub fn is_tar(bytes: &[u8]) -> bool {
    bytes.get(TAR_MAGIC) == Some(b"ustar") && bytes[..TAR_MAGIC.start].contains(&0)
}

/// As `ar` writes one, thin or not.
pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC) || bytes.starts_with(&THIN_MAGIC)
}
