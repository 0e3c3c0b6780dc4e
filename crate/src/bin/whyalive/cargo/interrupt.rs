//! Lets Ctrl-C end Cargo at once, but this process only after it has put the user's files back.

#[cfg(unix)]
use std::sync::atomic::{AtomicBool, Ordering};

#[cfg(unix)]
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Ctrl-C takes effect when this is dropped. Only on Unix.
pub struct Postponed {
    #[cfg(unix)]
    previous: libc::sighandler_t,
}

impl Postponed {
    #[cfg(unix)]
    pub fn new() -> Self {
        extern "C" fn remember(_: libc::c_int) {
            IS_INTERRUPTED.store(true, Ordering::Relaxed);
        }
        // SAFETY: the handler only stores to an atomic. Unlike `SIG_IGN`, Cargo does not inherit it.
        let previous = unsafe { libc::signal(libc::SIGINT, remember as *const () as libc::sighandler_t) };
        Self { previous }
    }

    #[cfg(not(unix))]
    pub fn new() -> Self {
        Self {}
    }
}

impl Drop for Postponed {
    fn drop(&mut self) {
        // SAFETY: `previous` is what `signal` returned.
        #[cfg(unix)]
        unsafe {
            libc::signal(libc::SIGINT, self.previous);
            if IS_INTERRUPTED.load(Ordering::Relaxed) {
                libc::raise(libc::SIGINT);
            }
        }
    }
}
