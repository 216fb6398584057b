//! For tests: `BATON_DIE_AT=N` ends a debug build at the Nth point, and kills the process group that it leads.

use std::sync::atomic::{AtomicU32, Ordering};

/// Stands before and after each step that changes a file or runs git.
pub(crate) fn die_if_asked() {
    static PASSED: AtomicU32 = AtomicU32::new(0);
    let wanted = cfg!(debug_assertions).then(|| std::env::var("BATON_DIE_AT").ok()?.parse().ok());
    if wanted.flatten() == Some(PASSED.fetch_add(1, Ordering::Relaxed)) {
        #[cfg(unix)]
        if rustix::process::getpgrp() == rustix::process::getpid() {
            let _ = rustix::process::kill_current_process_group(rustix::process::Signal::KILL);
        }
        std::process::exit(137);
    }
}
