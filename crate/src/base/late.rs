//! An index that is built only once it has been asked for often enough to pay for itself.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The command asks a few times and ends. Building an index takes longer than this many scans.
const MOST_SCANS: usize = 4;

pub struct LateIndex<T> {
    index: OnceLock<T>,
    scans: AtomicUsize,
}

impl<T> Default for LateIndex<T> {
    fn default() -> Self {
        Self {
            index: OnceLock::new(),
            scans: AtomicUsize::new(0),
        }
    }
}

impl<T> LateIndex<T> {
    pub fn now(&self, build: impl FnOnce() -> T) -> &T {
        self.index.get_or_init(build)
    }

    /// `None` the first few times, when the caller should scan instead.
    pub fn if_worthwhile(&self, build: impl FnOnce() -> T) -> Option<&T> {
        let is_early = self.index.get().is_none() && self.scans.fetch_add(1, Ordering::Relaxed) < MOST_SCANS;
        (!is_early).then(|| self.now(build))
    }
}
