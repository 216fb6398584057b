//! Values that features work out once and keep, each under its own type.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

#[derive(Default)]
pub(crate) struct Cache(Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>);

impl Cache {
    /// `make` runs once, and may ask for values of other types. If it uses the thread pool, no task
    /// of that pool may wait for it here.
    pub fn get_or<T: Send + Sync + 'static>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        let empty = || Arc::new(OnceLock::<Arc<T>>::new());
        let slot = Arc::clone(locked(&self.0).entry(TypeId::of::<T>()).or_insert_with(|| empty()));
        Arc::clone(slot.downcast().unwrap_or_else(|_| empty()).get_or_init(|| Arc::new(make())))
    }

    pub fn get<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        self.get_or(T::default)
    }
}

/// A panic elsewhere leaves nothing here half done that the next refresh would not mend.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What holds for the original need not hold for the copy, so that starts empty.
impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}
