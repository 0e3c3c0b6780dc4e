//! Writes an answer to a stream, a device, or a file that gets all of it or stays as it was.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use same_file::Handle;

use super::draft::Draft;

const BUFFER_BYTES: usize = 1 << 16;

pub type Writer<'a> = BufWriter<&'a mut dyn Write>;

pub fn to_stream(
    stream: &mut dyn Write,
    produce: impl FnOnce(&mut Writer) -> io::Result<()>,
) -> io::Result<()> {
    let mut writer = BufWriter::with_capacity(BUFFER_BYTES, stream);
    produce(&mut writer)?;
    writer.flush()
}

pub fn to_path(path: &Path, produce: impl FnOnce(&mut Writer) -> io::Result<()>) -> io::Result<()> {
    // The shell may have sent these streams to a file, which is not this command's to replace.
    if path == Path::new("/dev/stdout") {
        return to_stream(&mut io::stdout().lock(), produce);
    }
    if path == Path::new("/dev/stderr") {
        return to_stream(&mut io::stderr().lock(), produce);
    }
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        if !old.is_file() || names_a_descriptor(path) {
            return to_stream(&mut File::options().append(true).open(path)?, produce);
        }
        check_writable(path, old)?;
    }

    // Through a symbolic link, it is the target that gets the answer.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut draft = Draft::beside(&path)?;
    if let Some(old) = old {
        draft.file.set_permissions(old.permissions())?;
    }
    to_stream(&mut draft.file, produce)?;
    draft.rename_to(&path)
}

/// Whether `path` is, under any name, the regular file that one of these FILE arguments reads.
pub fn is_among(path: &Path, inputs: &[OsString]) -> bool {
    let Some(output) = regular_file(path) else {
        return false;
    };
    inputs.iter().any(|input| {
        let input = if input == "-" {
            Handle::stdin().ok()
        } else {
            regular_file(Path::new(input))
        };
        input.as_ref() == Some(&output)
    })
}

/// Anything else is left unopened, since opening a named pipe waits for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    if !path.is_file() {
        return None;
    }
    Handle::from_path(path).ok()
}

/// Whether `path` is like `/dev/fd/3`, or a symbolic link to such a path.
fn names_a_descriptor(path: &Path) -> bool {
    let is_descriptor = |path: &Path| {
        path.starts_with("/dev/fd") || path.starts_with("/proc") || path.parent() == Some(Path::new("/dev"))
    };
    is_descriptor(path) || fs::read_link(path).is_ok_and(|target| is_descriptor(&target))
}

/// A rename asks only whether the folder may be written to.
fn check_writable(path: &Path, metadata: &Metadata) -> io::Result<()> {
    if metadata.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    File::options().write(true).open(path)?;
    Ok(())
}
