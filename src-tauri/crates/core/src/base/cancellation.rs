//! Letting a caller give up on a wait or a test run.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

thread_local! {
    static IS_CANCELLED: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// A wait or a test run within `work` ends soon after the flag is set.
pub fn cancellable<T>(is_cancelled: Arc<AtomicBool>, work: impl FnOnce() -> T) -> T {
    let outer = IS_CANCELLED.replace(Some(is_cancelled));
    let outcome = work();
    IS_CANCELLED.set(outer);
    outcome
}

pub(crate) fn flag() -> Option<Arc<AtomicBool>> {
    IS_CANCELLED.with_borrow(Clone::clone)
}
