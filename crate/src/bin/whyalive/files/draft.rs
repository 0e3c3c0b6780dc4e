//! The hidden file that takes an answer until it is complete. Neither a failure nor Ctrl-C leaves it behind.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// The path of the one draft, where the thread that waits for signals can reach it. Dropping it deletes the file.
static DRAFT_PATH: Mutex<Option<TempPath>> = Mutex::new(None);

pub struct Draft {
    pub file: File,
}

impl Draft {
    /// In the folder of `destination`, since a rename cannot leave its file system.
    pub fn beside(destination: &Path) -> io::Result<Self> {
        #[cfg(unix)]
        delete_on_interrupt()?;

        let mut draft_path = lock_draft_path();
        let folder = destination.parent().unwrap_or(destination);
        let mut builder = tempfile::Builder::new();
        let draft = builder
            .prefix(".whyalive")
            .make_in(folder, |path| File::create_new(path))?;
        let (file, path) = draft.into_parts();
        *draft_path = Some(path);
        Ok(Self { file })
    }

    pub fn rename_to(self, destination: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        let mut draft_path = lock_draft_path();
        match draft_path.take() {
            Some(path) => Ok(path.persist(destination)?),
            None => Err(io::ErrorKind::Interrupted.into()),
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        *lock_draft_path() = None;
    }
}

fn lock_draft_path() -> MutexGuard<'static, Option<TempPath>> {
    DRAFT_PATH.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn delete_on_interrupt() -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};

    // SIGHUP is left alone, since a handler would undo `nohup`.
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            // The lock is held to the end, so that no draft is made or renamed meanwhile.
            let mut draft_path = lock_draft_path();
            *draft_path = None;
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}
