//! Writes an answer.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

const BUFFER_BYTES: usize = 1 << 16;

pub type Writer<'a> = BufWriter<&'a mut dyn Write>;

pub fn to_stream(
    target: &mut dyn Write,
    produce: impl FnOnce(&mut Writer) -> io::Result<()>,
) -> io::Result<()> {
    let mut writer = BufWriter::with_capacity(BUFFER_BYTES, target);
    produce(&mut writer)?;
    writer.flush()
}

/// Writes beside the file and renames, so that a failure leaves the old content.
pub fn to_path(path: &Path, produce: impl FnOnce(&mut Writer) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe must not be replaced.
        return to_stream(&mut File::create(path)?, produce);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new()
        .prefix(".whyalive")
        .make_in(folder, |draft| File::create_new(draft))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    to_stream(draft.as_file_mut(), produce)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}
