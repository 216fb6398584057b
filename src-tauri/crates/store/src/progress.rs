//! Progress of long work that is Baton's own, such as a first reading of the history.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::git::remote::{Attendant, Line};

/// Tells the attendant how far it has got.
pub struct ProgressCounter<'a> {
    attendant: Option<&'a dyn Attendant>,
    what: &'a str,
    total: usize,
    done: AtomicUsize,
}

impl Line {
    /// It says nothing of work that is over before anybody could read of it.
    pub fn meter<'a>(&'a self, what: &'a str, total: usize) -> ProgressCounter<'a> {
        let attendant = self.attendant.as_deref().filter(|_| total > 1000);
        let meter = ProgressCounter { attendant, what, total, done: AtomicUsize::new(0) };
        meter.add(0);
        meter
    }
}

impl ProgressCounter<'_> {
    pub fn add(&self, steps: usize) {
        let done = self.done.fetch_add(steps, Ordering::Relaxed) + steps;
        let percent = |done: usize| 100 * done / self.total;
        let attendant =
            self.attendant.filter(|_| steps == 0 || percent(done) > percent(done - steps));
        attendant.inspect(|one| one.progress(&format!("{}: {}%", self.what, percent(done))));
    }
}

impl Drop for ProgressCounter<'_> {
    fn drop(&mut self) {
        self.attendant.inspect(|one| one.progress(&format!("{}: done.", self.what)));
    }
}
