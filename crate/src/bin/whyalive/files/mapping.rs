//! Maps large inputs into memory, and notices when a rebuild changes one during the run.
//!
//! Reading a part that has been cut off raises SIGBUS, and a part that was rewritten reads as something else.
//! Both end in the same message. Windows does not let a mapped file be cut.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, PoisonError};

use memmap2::Mmap;

use crate::failure::Failure;

const HELP: &str = "run the command again when the file is complete";

static MAPPED_FILES: Mutex<Vec<MappedFile>> = Mutex::new(Vec::new());

struct MappedFile {
    path: PathBuf,
    /// From before it was mapped.
    metadata: Metadata,
}

pub fn map(path: &Path, file: &File, metadata: Metadata) -> io::Result<Mmap> {
    static HANDLERS: Once = Once::new();
    HANDLERS.call_once(install_handlers);

    // SAFETY: the mapping is only read. If the file changes meanwhile, the command ends without an answer.
    let mapping = unsafe { Mmap::map(file) }?;
    let mut files = MAPPED_FILES.lock().unwrap_or_else(PoisonError::into_inner);
    files.push(MappedFile {
        path: path.to_owned(),
        metadata,
    });
    Ok(mapping)
}

/// The failure to give in place of any answer, if a mapped file is no longer as it was.
pub fn changed_input() -> Option<Failure> {
    let files = MAPPED_FILES.lock().unwrap_or_else(PoisonError::into_inner);
    let changed = files.iter().find(|file| file.has_changed())?;
    let message = format!("`{}` changed while it was being read", changed.path.display());
    Some(Failure::with_help(message, HELP))
}

impl MappedFile {
    /// A file that was deleted, or replaced by another of its name, keeps its content for the mapping.
    fn has_changed(&self) -> bool {
        let Ok(now) = fs::metadata(&self.path) else {
            return false;
        };
        let before = &self.metadata;
        let differs = now.len() != before.len() || now.modified().ok() != before.modified().ok();
        differs && is_same_inode(&now, before)
    }
}

#[cfg(unix)]
fn is_same_inode(one: &Metadata, other: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt as _;
    one.dev() == other.dev() && one.ino() == other.ino()
}

#[cfg(not(unix))]
fn is_same_inode(_: &Metadata, _: &Metadata) -> bool {
    true
}

fn install_handlers() {
    // The readers rely on bytes that stay as they are, so a change can also end in a panic.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match changed_input() {
        Some(failure) => failure.exit(),
        None => report_panic(panic),
    }));

    #[cfg(unix)]
    // SAFETY: SIGBUS comes from this program's own reading of a mapping, never from within the allocator or under
    // a lock that the handler takes. So the handler may run ordinary code, and it does not return.
    unsafe {
        libc::signal(libc::SIGBUS, on_bus_error as *const () as libc::sighandler_t);
    }
}

#[cfg(unix)]
extern "C" fn on_bus_error(_signal: libc::c_int) {
    // Several threads may fault at once. The others wait here for the first to end the process.
    static FIRST: Mutex<()> = Mutex::new(());
    let _first = FIRST.lock();
    match changed_input() {
        Some(failure) => failure.exit(),
        None => Failure::with_help("a part of an input vanished while it was being read", HELP).exit(),
    }
}
