//! Everything that the page can ask for: one table of [`operations`], which [`dispatch`] runs in a
//! [`Session`]. It knows neither a webview nor how a call has travelled.

mod attendant;
mod automatic_sync;
mod context;
mod deliveries;
mod desktop;
mod dispatch;
mod event;
mod hints;
mod input;
mod notifications;
mod operation;
mod projects;
mod session;
mod table;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use desktop::{Desktop, MenuChoice};
pub use dispatch::{dispatch, permitted};
pub use event::{Event, Topic};
pub use operation::{Describe, Effect, Operation, Role};
pub use projects::Projects;
pub use session::{Guest, Session};
pub use table::operations;

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
