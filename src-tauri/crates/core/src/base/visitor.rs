//! Somebody who works on a project from a browser, and not at its computer.
//!
//! One open project serves all visitors, and opens further ones for other branches. So the visitor
//! belongs to the call, and not to the project.

use std::cell::RefCell;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use baton_formats::signing::BrowserKey;

use crate::base::error::Result;

/// The visitor's browser, which alone has their private key.
pub trait Browser: Send + Sync + RefUnwindSafe {
    /// Waits for WebCrypto's signature of these bytes.
    fn sign(&self, challenge: Vec<u8>) -> Result<Vec<u8>>;
}

#[derive(Clone)]
#[non_exhaustive]
pub struct Visitor {
    pub name: String,
    /// The report settings that a client's report is made with.
    pub client: Option<String>,
    pub key: Option<BrowserKey>,
    /// There is none during a read.
    pub browser: Option<Arc<dyn Browser>>,
}

thread_local! {
    static CURRENT: RefCell<Option<Visitor>> = const { RefCell::new(None) };
}

impl Visitor {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), client: None, key: None, browser: None }
    }

    /// All that `work` does on this thread is done under the visitor's name, and with no key of this computer.
    pub fn does<T>(&self, work: impl FnOnce() -> T) -> T {
        /// A thread that outlives a panic must not keep the name.
        struct Restore(Option<Visitor>);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0.take());
            }
        }
        let _outer = Restore(CURRENT.replace(Some(self.clone())));
        work()
    }
}

pub(crate) fn current() -> Option<Visitor> {
    CURRENT.with_borrow(Clone::clone)
}

pub(crate) fn name() -> Option<String> {
    CURRENT.with_borrow(|visitor| Some(visitor.as_ref()?.name.clone()))
}

/// Stands for the current visitor in the name of a file.
pub(crate) fn file_name() -> Option<String> {
    name().map(|name| format!("{:.16}", baton_formats::version::digest(name.as_bytes())))
}
